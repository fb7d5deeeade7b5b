//! Setting a campaign up. Its manifest is written last, so a folder that has one has everything.

use std::path::{Path, PathBuf};
use std::time::Instant;

use super::files::{self, make_folder};
use super::folder::{Campaign, holding, puzzle};
use super::manifest::{Manifest, Terms};
use super::roots::{self, Roots};
use super::{allowlist, ledger};
use crate::Control;
use crate::category::Category;
use crate::check::Clauses;
use crate::error::{Error, Result, refuse};
use crate::format::{clause_lines, to_piece_file, write_whole};
use crate::puzzle::{Board, Held, digest};
use crate::search::{Options, Recipe, stock, ticket};
use crate::store::{Store, Usage, Visit};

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
    /// What to hunt for. Its count stands in for the score, and its own recipe for the default.
    pub category: Category,
    /// The same as [`Category::Clean`], whatever [`category`](Self::category) says.
    pub clean: bool,
    /// The clues that the first board must have, and empty cells that stay empty.
    pub held: Held,
    /// A file of learned clauses, which is copied in.
    pub clauses: Option<PathBuf>,
    /// A store. The clauses of it that the search can use are copied in too, so tickets do not depend on it.
    pub store: Option<Store>,
    /// The most roots, 8,192 by default. If there are more, they are a random sample. Flow has one empty root.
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
            category: Category::default(),
            clean: false,
            held: Held::default(),
            clauses: None,
            store: None,
            roots: 8192,
            out: None,
        }
    }
}

/// A campaign that has just been made.
#[derive(Clone, Debug, serde::Serialize)]
#[doc(hidden)]
#[non_exhaustive]
pub struct Made {
    /// Its [id](Campaign::id).
    pub campaign: String,
    /// How many tickets it has.
    pub tickets: u64,
    /// Each ticket's cap on placements.
    pub placements: u64,
    /// How many roots it has.
    pub roots: usize,
    /// How many clauses its search can use.
    pub clauses: usize,
    /// What the store gave, if there was one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub store: Option<Usage>,
    /// The time that making it took.
    pub seconds: f64,
}

impl Campaign {
    /// Does what [`init`](Self::init) does, and reports on it.
    #[doc(hidden)]
    pub fn init_report(folder: &Path, start: &Board, setup: &Setup, control: &Control) -> Result<Made> {
        let (started, visit) = (Instant::now(), Visit::of(&setup.store, start.puzzle())?);
        let (made, clauses) = Self::make(folder, start, setup, visit.as_ref(), control)?;
        let store = visit.map(Visit::finish);
        let (tickets, placements, seconds) =
            (setup.tickets, setup.placements, started.elapsed().as_secs_f64());
        Ok(Made {
            campaign: made.id().into(),
            tickets,
            placements,
            roots: made.roots(),
            clauses,
            store,
            seconds,
        })
    }

    /// Makes a campaign in `folder` whose tickets fill the empty cells of `start`. No file is ever replaced.
    ///
    /// The seed is that of `control`. If it stops, the roots that are not yet probed stay unranked. Otherwise
    /// the same arguments give the same campaign.
    pub fn init(folder: &Path, start: &Board, setup: &Setup, control: &Control) -> Result<Self> {
        Ok(Self::make(folder, start, setup, Visit::of(&setup.store, start.puzzle())?.as_ref(), control)?.0)
    }

    /// The campaign, and how many clauses its search can use.
    fn make(
        folder: &Path,
        start: &Board,
        setup: &Setup,
        visit: Option<&Visit>,
        control: &Control,
    ) -> Result<(Self, usize)> {
        if folder.join(files::MANIFEST).exists() {
            refuse!("{}: there is a campaign here already. `campaign run` goes on with it", folder.display());
        }
        if !ledger::files(folder)?.is_empty() {
            refuse!("{}: it holds the ledger of another campaign. Choose a new folder", folder.display());
        }
        setup.out.as_deref().into_iter().chain([folder]).try_for_each(seamstress_io::try_folder)?;
        let pieces = to_piece_file(start.puzzle());
        let terms = setup.terms(start, control)?;
        let start = &start.layout().to_board(&puzzle(&pieces)?)?;
        let (mut clause_file, clauses) = setup.read_clauses(start)?.unzip();
        let (recipe, held, clauses) = (
            setup.recipe.clone().suited_to(terms.goal()),
            holding(&terms.holes)?,
            clauses.unwrap_or_default(),
        );
        let options = Options { recipe, category: terms.goal(), held, clauses, ..Options::default() };
        let (clauses, usable) = stock(start, &options, visit, true, control)?;
        if clauses.len() > options.clauses.len() {
            let text =
                String::from_iter(clause_lines(start.puzzle(), clauses.iter()).map(|line| line + "\n"));
            if text.len() as u64 > files::LARGEST {
                refuse!(Limit: "a campaign has at most {} MB of clauses, and the store gives more", files::LARGEST >> 20);
            }
            clause_file = Some(text.into_bytes());
        }
        let options = Options { clauses, ..options };
        let has_handovers = ticket::has_standing(&options);
        if let Some(category) = terms.category.filter(|_| !has_handovers) {
            refuse!(
                "a campaign in the category `{category}` needs a recipe with a [flow] table. Leave --recipe out"
            );
        }
        let roots = if has_handovers {
            // Cuts compare ranks along one course, so every ticket has the same start, and flow draws its own openings.
            options.plan(start).map(|_| Roots::empty())?
        } else {
            Roots::rank(start, &options, setup.roots, &terms, control)?
        };

        let mut texts = vec![
            (files::PUZZLE, pieces.into_bytes()),
            (files::CLUES, format!("{}\n", start.edges()).into_bytes()),
            (files::RECIPE, options.recipe.text().into()),
            (files::ROOTS, roots.text().into_bytes()),
        ];
        texts.extend(clause_file.map(|bytes| (files::CLAUSES, bytes)));
        // Those of an `init` that was killed are the same again.
        let in_the_way = |(name, bytes): &&(&str, Vec<u8>)| {
            let path = folder.join(name);
            path.exists() && files::read(&path, files::LARGEST).ok().as_ref() != Some(bytes)
        };
        if let Some((name, _)) = texts.iter().find(in_the_way) {
            refuse!(
                "{}: the campaign would replace this file. Choose a new folder",
                folder.join(name).display()
            );
        }
        make_folder(folder)?;
        let out = setup.out.as_ref().map(|out| seen_from(folder, out)).transpose()?;
        let hashes = texts.iter().map(|(name, bytes)| (name.to_string(), digest(bytes))).collect();
        let manifest = serde_json::to_string_pretty(&Manifest::new(terms, hashes, out, has_handovers))
            .map_err(|cause| Error::new(cause.to_string()).at(folder.display()))?;
        if !folder.join(files::ALLOWLIST).exists() {
            texts.push((files::ALLOWLIST, allowlist::first_text(has_handovers).into()));
        }
        texts.push((files::MANIFEST, (manifest + "\n").into_bytes()));
        texts.iter().try_for_each(|(name, bytes)| write_whole(&folder.join(name), bytes))?;
        Ok((Self::open(folder)?, usable))
    }
}

impl Setup {
    /// The bytes of the clause file and its clauses, which must be for the puzzle of `start`.
    fn read_clauses(&self, start: &Board) -> Result<Option<(Vec<u8>, Clauses)>> {
        let Some(path) = &self.clauses else { return Ok(None) };
        let bytes = files::read(path, files::LARGEST)?;
        let clauses = Clauses::read(&bytes[..], &path.display().to_string(), Some(start.puzzle()))?;
        Ok(Some((bytes, clauses)))
    }

    fn terms(&self, start: &Board, control: &Control) -> Result<Terms> {
        let options = Options {
            category: self.category,
            clean: self.clean,
            held: self.held.clone(),
            ..Options::default()
        };
        let (holes, most) = (options.holes(start)?, options.highest_from(start)?);
        if holes.len() == start.empty_cells().len() {
            refuse!("the board has no cell to fill. To improve a full board, use `repair`");
        }
        if let Some(keep) = self.keep.filter(|&keep| keep > most) {
            refuse!("no board would be kept: the most that one can reach is {most}, not {keep}");
        }
        if !(1..=roots::MOST).contains(&self.roots) {
            refuse!(Limit: "a campaign has from 1 to {} roots, not {}", roots::MOST, self.roots);
        }
        let Self { tickets, placements, keep, .. } = *self;
        let clean = options.goal() == Category::Clean;
        let category = Some(options.goal()).filter(|&goal| !clean && goal != Category::Matches);
        let terms =
            Terms { tickets, placements, seed: control.seed().to_string(), keep, clean, category, holes };
        terms.check().map(|()| terms)
    }
}

/// Makes the folder `out`, and names it so that it moves with `folder` if it is inside.
fn seen_from(folder: &Path, out: &Path) -> Result<PathBuf> {
    make_folder(out)?;
    let real = |path: &Path| path.canonicalize().map_err(|cause| Error::io("find", path, &cause));
    let out = real(out)?;
    Ok(out.strip_prefix(real(folder)?).unwrap_or(&out).to_owned())
}
