//! Setting a campaign up. Its manifest is written last, so a folder that has one has everything.

use std::path::{Path, PathBuf};

use super::manifest::{self, Manifest, Terms};
use super::roots::{self, Roots};
use super::{Campaign, allowlist, assets, ledger};
use crate::Control;
use crate::check::Clauses;
use crate::error::{Error, Result, refuse};
use crate::format::{to_piece_file, write_whole};
use crate::puzzle::{Board, Held, digest};
use crate::search::{Options, Recipe};

/// What a campaign is after, and how large it is.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Setup {
    /// How each ticket searches.
    pub recipe: Recipe,
    /// How many tickets there are: 10,000 by default.
    pub tickets: u64,
    /// Each ticket's cap on placements: 1,000,000,000 by default.
    pub placements: u64,
    /// The least score of a board that is kept. Without one, the best board of each ticket is.
    pub keep: Option<usize>,
    /// Hunt for the most pieces placed with no break. That number then stands in for the score.
    pub clean: bool,
    /// The clues that the first board must have, and empty cells that stay empty.
    pub held: Held,
    /// A file of learned clauses, which is copied in.
    pub clauses: Option<PathBuf>,
    /// The most roots, 8,192 by default. If there are more, they are a random sample.
    pub roots: usize,
    /// A folder in which each board that is kept is also saved as a link.
    pub out: Option<PathBuf>,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            recipe: Recipe::default(),
            tickets: 10_000,
            placements: 1_000_000_000,
            keep: None,
            clean: false,
            held: Held::default(),
            clauses: None,
            roots: 8192,
            out: None,
        }
    }
}

impl Campaign {
    /// Makes a campaign in `folder` whose tickets fill the empty cells of `start`. No file is ever replaced.
    ///
    /// The seed is that of `control`. If it stops, the roots that are not yet probed stay unranked. Otherwise
    /// the same arguments give the same campaign.
    pub fn init(folder: &Path, start: &Board, setup: &Setup, control: &Control) -> Result<Self> {
        if folder.join(manifest::FILE_NAME).exists() {
            refuse!("{}: there is a campaign here already. `campaign run` goes on with it", folder.display());
        }
        if !ledger::files(folder)?.is_empty() {
            refuse!("{}: it holds the ledger of another campaign. Choose a new folder", folder.display());
        }
        let pieces = to_piece_file(start.puzzle());
        let terms = setup.terms(start, control)?;
        let start = &start.layout().to_board(&assets::puzzle(&pieces)?)?;
        let (clause_file, clauses) = setup.read_clauses(start)?.unzip();
        let (recipe, held) = (setup.recipe.clone(), assets::holding(&terms.holes)?);
        let options = Options {
            recipe,
            clean: setup.clean,
            held,
            clauses: clauses.unwrap_or_default(),
            ..Options::default()
        };
        let roots = Roots::rank(start, &options, setup.roots, &terms, control)?;

        let mut files = vec![
            (assets::PUZZLE, pieces.into_bytes()),
            (assets::CLUES, format!("{}\n", start.edges()).into_bytes()),
            (assets::RECIPE, setup.recipe.text().into()),
            (assets::ROOTS, roots.text().into_bytes()),
        ];
        files.extend(clause_file.map(|bytes| (assets::CLAUSES, bytes)));
        // Those of an `init` that was killed are the same again.
        let in_the_way = |(name, bytes): &&(&str, Vec<u8>)| {
            let path = folder.join(name);
            path.exists() && assets::read(&path, assets::LARGEST).ok().as_ref() != Some(bytes)
        };
        if let Some((name, _)) = files.iter().find(in_the_way) {
            refuse!(
                "{}: the campaign would replace this file. Choose a new folder",
                folder.join(name).display()
            );
        }
        make_folder(folder)?;
        let out = setup.out.as_ref().map(|out| seen_from(folder, out)).transpose()?;
        let hashes = files.iter().map(|(name, bytes)| (name.to_string(), digest(bytes))).collect();
        let manifest = serde_json::to_string_pretty(&Manifest::new(terms, hashes, out))
            .map_err(|cause| Error::new(cause.to_string()).at(folder.display()))?;
        if !folder.join(allowlist::FILE_NAME).exists() {
            files.push((allowlist::FILE_NAME, allowlist::FIRST_TEXT.into()));
        }
        files.push((manifest::FILE_NAME, (manifest + "\n").into_bytes()));
        files.iter().try_for_each(|(name, bytes)| write_whole(&folder.join(name), bytes))?;
        Self::open(folder)
    }
}

impl Setup {
    /// The bytes of the clause file and its clauses, which must be for the puzzle of `start`.
    fn read_clauses(&self, start: &Board) -> Result<Option<(Vec<u8>, Clauses)>> {
        let Some(path) = &self.clauses else { return Ok(None) };
        let bytes = assets::read(path, assets::LARGEST)?;
        let clauses = Clauses::read(&bytes[..], &path.display().to_string(), Some(start.puzzle()))?;
        Ok(Some((bytes, clauses)))
    }

    fn terms(&self, start: &Board, control: &Control) -> Result<Terms> {
        let (empty, grid) = (start.empty_cells(), start.grid());
        let holes = self.held.cells(start)?.within(&empty);
        if holes.len() == empty.len() {
            refuse!("the board has no cell to fill. To improve a full board, use `repair`");
        }
        let most = if self.clean { grid.area() } else { grid.seams().count() };
        if let Some(keep) = self.keep.filter(|&keep| keep > most) {
            refuse!("no board would be kept: the most that one can reach is {most}, not {keep}");
        }
        if !(1..=roots::MOST).contains(&self.roots) {
            refuse!("a campaign has from 1 to {} roots, not {}", roots::MOST, self.roots);
        }
        let Self { tickets, placements, keep, clean, .. } = *self;
        let terms = Terms { tickets, placements, seed: control.seed().to_string(), keep, clean, holes };
        terms.check().map(|()| terms)
    }
}

pub(super) fn make_folder(folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder).map_err(|cause| Error::io("make", folder, &cause))
}

/// Makes the folder `out`, and names it so that it moves with `folder` if it is inside.
fn seen_from(folder: &Path, out: &Path) -> Result<PathBuf> {
    make_folder(out)?;
    let real = |path: &Path| path.canonicalize().map_err(|cause| Error::io("find", path, &cause));
    let out = real(out)?;
    Ok(out.strip_prefix(real(folder)?).unwrap_or(&out).to_owned())
}
