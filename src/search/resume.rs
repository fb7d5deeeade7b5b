//! The file in which a search keeps its state, so that a later run goes on from it.

use std::fs::File;
use std::io::{ErrorKind as Cause, Read};
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::finds::Finds;
use super::options::Options;
use crate::Control;
use crate::category::Category;
use crate::engine::standing::Standing;
use crate::error::{Error, Result, refuse, refuse_newer};
use crate::format::{to_piece_file, write_whole};
use crate::puzzle::{Board, Layout, Region, digest};
use crate::recipe::Recipe;

const FORMAT: u64 = 1;
const LARGEST: u64 = 64 << 20;
/// Saves are apart by this share of the run so far, within these times. A new best board waits only for the shorter.
const BETWEEN_SAVES: (u32, Duration, Duration) = (100, Duration::from_millis(100), Duration::from_secs(30));

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Saved {
    /// The version of the format, under a name that tells this file from any other.
    seamstress_hunt: u64,
    terms: Terms,
    /// The recipe's text, so that the hunt outlives a change to the default.
    recipe: String,
    /// That of the engine. The standing of another is of no use.
    revision: u32,
    /// Those of all runs.
    pub placements: u64,
    /// The edges of the best board.
    best: Option<String>,
    pub standing: Standing,
}

/// What all runs of one hunt must agree on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Terms {
    /// The SHA-256 of its piece file.
    puzzle: String,
    start: String,
    /// The cells that stay empty.
    holes: Region,
    category: Category,
}

impl Saved {
    /// The hunt in the file that `options` name, with its recipe and its best board, or a new one if there is no such file.
    pub fn open(start: &Board, options: &Options) -> Result<(Self, Recipe, Option<Board>)> {
        let recipe = options.recipe.clone().suited_to(options.goal());
        let fresh = Self {
            seamstress_hunt: FORMAT,
            terms: Terms {
                puzzle: digest(to_piece_file(start.puzzle())),
                start: start.edges(),
                holes: options.holes(start)?,
                category: options.goal(),
            },
            recipe: recipe.text().into(),
            revision: recipe.keys.engine().revision(),
            placements: 0,
            best: None,
            standing: Standing::default(),
        };
        let Some(path) = &options.resume else { return Ok((fresh, recipe, None)) };
        if seamstress_io::is_stream(path) {
            refuse!("{}: a hunt's state needs an ordinary file", path.display());
        }
        let mut bytes = Vec::new();
        match File::open(path).and_then(|file| file.take(LARGEST + 1).read_to_end(&mut bytes)) {
            Err(cause) if cause.kind() != Cause::NotFound => Err(Error::io("read", path, &cause)),
            Err(_) | Ok(0) => Ok((fresh, recipe, None)),
            Ok(_) => Self::parse(&bytes)
                .and_then(|saved| saved.adopt(&fresh, start))
                .map_err(|error| error.at(path.display())),
        }
    }

    fn parse(bytes: &[u8]) -> Result<Self> {
        #[derive(Deserialize)]
        struct Version {
            seamstress_hunt: u64,
        }
        if bytes.len() as u64 > LARGEST {
            refuse!(Limit: "a hunt's state has at most {} MB", LARGEST >> 20);
        }
        let foreign = |cause| Error::new(format!("this is not a hunt's state, or it is damaged: {cause}"));
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let Version { seamstress_hunt } = serde_json::from_slice(bytes).map_err(foreign)?;
        refuse_newer("hunt format", seamstress_hunt, FORMAT)?;
        serde_json::from_slice(bytes).map_err(foreign)
    }

    /// This hunt, if it is the one that is `asked` for. The default recipe gives way to the hunt's own.
    fn adopt(mut self, asked: &Self, start: &Board) -> Result<(Self, Recipe, Option<Board>)> {
        let (own, theirs) = (&self.terms, &asked.terms);
        let is_its_recipe = [self.recipe.as_str(), Recipe::default().suited_to(theirs.category).text()]
            .contains(&asked.recipe.as_str());
        let differences = [
            (own.puzzle != theirs.puzzle, "another puzzle. Give the same --puzzle"),
            (own.start != theirs.start, "another board or other clues. Give the same FILE and --clues"),
            (own.holes != theirs.holes, "other empty cells. Give the same --pin"),
            (own.category != theirs.category, "another goal. Give the same --category"),
            (!is_its_recipe, "another recipe. Leave --recipe out"),
        ];
        if let Some((_, difference)) = differences.iter().find(|(differs, _)| *differs) {
            refuse!("this hunt began with {difference}, or keep a new hunt in another file");
        }
        let recipe = Recipe::parse(&self.recipe, "its recipe")?;
        let revision = recipe.keys.engine().revision();
        if std::mem::replace(&mut self.revision, revision) != revision {
            self.standing = Standing::default();
        }
        let board = |edges: &String| Layout::from_edges(start.grid(), edges)?.to_board(start.puzzle());
        let best = self.best.as_ref().map(board).transpose().map_err(|error| error.at("its best board"))?;
        let is_foreign = |best: &Board| {
            start.grid().cells().any(|it| start.faces(it).is_some() && start.faces(it) != best.faces(it))
                || own.category == Category::Clean && !best.breaks().is_empty()
        };
        if best.as_ref().is_some_and(is_foreign) {
            refuse!("its best board is not one of this hunt");
        }
        Ok((self, recipe, best))
    }

    /// Writes the hunt as it is after so many more `placements`.
    pub fn write(
        &self,
        path: &Path,
        standing: Standing,
        placements: u64,
        best: Option<&Board>,
    ) -> Result<()> {
        let (placements, best) = (self.placements.saturating_add(placements), best.map(Board::edges));
        let now = Self {
            placements,
            best,
            standing,
            terms: self.terms.clone(),
            recipe: self.recipe.clone(),
            ..*self
        };
        let text =
            serde_json::to_string(&now).map_err(|cause| Error::new(cause.to_string()).at(path.display()))?;
        write_whole(path, (text + "\n").as_bytes())
    }
}

/// Does `work`, and calls `save` before it, now and then during it, and after it. A save that fails stops the `job`.
pub(super) fn saving<T>(
    job: &Control,
    finds: &Finds,
    work: impl FnOnce() -> T,
    save: impl Fn() -> Result<()> + Sync,
) -> Result<T> {
    save()?;
    let ((working, ended), started, save) = (mpsc::channel::<()>(), Instant::now(), &save);
    std::thread::scope(|scope| {
        let saver = scope.spawn(move || {
            let (mut saved, mut best) = (started, None);
            while ended.recv_timeout(BETWEEN_SAVES.1) == Err(RecvTimeoutError::Timeout) {
                let (pause, now) =
                    ((started.elapsed() / BETWEEN_SAVES.0).min(BETWEEN_SAVES.2), finds.so_far().1);
                if saved.elapsed() >= pause || now != best {
                    save().inspect_err(|_| job.stop())?;
                    (saved, best) = (Instant::now(), now);
                }
            }
            save()
        });
        // A panic must end the saver too.
        let working = working;
        let done = work();
        drop(working);
        saver.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).map(|()| done)
    })
}
