//! Learning break clauses: frontiers, placements and roots that force a break, and the fewest breaks of an endgame.
//!
//! ```
//! use seamstress::puzzle::{Board, Design, Grid, generate};
//! use seamstress::{Control, learn::learn, search::count};
//!
//! let (solved, control) = (generate(&Design::new(Grid::new(4, 4)?), 1)?, Control::new());
//! let empty = Board::empty(solved.puzzle());
//! let clauses = learn(&empty, &Default::default(), &control)?.clauses;
//! let plain = count(&empty, &empty.empty_cells(), &Default::default(), &control)?;
//! let pruned = count(&empty, &empty.empty_cells(), &clauses, &control)?;
//! assert!(pruned.solutions == plain.solutions && pruned.placements < plain.placements);
//! # Ok::<(), seamstress::Error>(())
//! ```

mod aim;
mod floors;
mod placements;
mod roots;
mod saver;
mod subsume;
#[cfg(test)]
mod tests;
mod window;

use std::path::PathBuf;
use std::time::Instant;

use serde::{Serialize, Serializer};

use self::saver::Saver;
use self::subsume::without_subsumed;
use crate::certify::region_to_refill;
use crate::check::Clauses;
use crate::course::pins_to_come;
use crate::puzzle::{Board, Claim, Clause, Held, RegionSpec};
use crate::search::Recipe;
use crate::settle::{Settler, Solver};
use crate::store::{Store, Usage, Visit};
use crate::{Control, Result};

/// The share of the time left that goes to replaying stored clauses, to the search's frontiers, which come last, to
/// listing roots, to floors, and to placements if roots are to follow.
const REPLAY_SHARE: f64 = 0.25;
const AIM_SHARE: f64 = 0.3;
const LISTING_SHARE: f64 = 0.1;
const FLOORS_SHARE: f64 = 0.9;
const PLACEMENTS_SHARE: f64 = 0.7;
/// So many stored clauses about the region itself are compared with the new ones.
const MOST_FLOORS: usize = 300;

/// What to learn about.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The cells to fill: by default the empty ones, or on a full board those at and beside its breaks.
    pub region: Option<RegionSpec>,
    /// The clues and cells that are kept out of the region.
    pub held: Held,
    /// The recipe to aim at, whose roots are also tried. Without one it aims at the default recipe, and tries no roots.
    pub recipe: Option<Recipe>,
    /// The SAT solver. `Auto` and `Native` stand for the best in this build.
    pub solver: Solver,
    /// The file that holds the clauses so far, and all of them at the end.
    pub output: Option<PathBuf>,
    /// A store that keeps the clauses too. What it has already is part of the outcome.
    pub store: Option<Store>,
}

/// What was learned. It serialises as the JSON of `seamstress learn`.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// The clauses, each with a proof that the native search has run.
    #[serde(serialize_with = "how_many")]
    pub clauses: Clauses,
    /// How many of them foresee a break that a short run of the recipe met.
    pub aimed: usize,
    /// How many placements they show to force a break.
    pub dead_placements: usize,
    /// How many breaks they show that every filling of the region has.
    pub least_breaks: usize,
    /// How many of the recipe's roots were tried.
    pub roots: usize,
    /// How many of those force a break.
    pub dead_roots: usize,
    /// What the store did, if there was one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub store: Option<Usage>,
    /// The time taken.
    pub seconds: f64,
}

fn how_many<S: Serializer>(clauses: &Clauses, serializer: S) -> std::result::Result<S::Ok, S::Error> {
    clauses.len().serialize(serializer)
}

/// Proves clauses about filling a region of `board`, until `control` stops or no more are within reach.
pub fn learn(board: &Board, options: &Options, control: &Control) -> Result<Outcome> {
    let (started, settler) = (Instant::now(), &Settler::new(&options.solver, Default::default())?);
    let default = if board.empty_cells().is_empty() { "diamond:1" } else { "empty" };
    let spec = options.region.clone().map_or_else(|| default.parse(), Ok)?;
    let whole = Claim::new(board, region_to_refill(board, &options.held, &spec)?, 0)?;
    let visit = Visit::of(&options.store, board.puzzle())?;
    let mut known = Vec::new();
    if let Some(visit) = &visit {
        let found = visit.for_search(whole.pins(), whole.region(), &control.share(REPLAY_SHARE));
        known.extend(
            found.iter().inspect(|found| visit.count(found)).filter_map(|found| visit.with_proof(found)),
        );
    }
    let (mut outcome, has_frontiers) = (Outcome::default(), aim::suits(&whole));
    let saver = Saver::new(board.puzzle(), options.output.as_deref(), visit.as_ref());
    let early = &control.share(if has_frontiers { 1.0 - AIM_SHARE } else { 1.0 });
    let list = |recipe: &Recipe| roots::list(&whole, recipe, &early.share(LISTING_SHARE));
    let (roots, mut clauses) = (options.recipe.as_ref().map_or(Ok(Vec::new()), list)?, Vec::new());
    if whole.pins().placed() > whole.pins().clues_in_place().len() {
        let (time, least) = (early.share(FLOORS_SHARE), |it: &Clause| {
            it.floor(whole.pins(), whole.region()).map(|it| it.least)
        });
        (clauses, outcome.least_breaks) = floors::learn(&whole, board, &options.solver, &saver, &time)?;
        outcome.least_breaks = known.iter().filter_map(least).fold(outcome.least_breaks, usize::max);
        clauses.extend(known.iter().filter(|clause| least(clause).is_some()).take(MOST_FLOORS).cloned());
        clauses = without_subsumed(clauses, &whole)?;
    }
    // Where a break is certain, it says nothing new that a placement forces one.
    if outcome.least_breaks == 0 {
        let time = early.share(if roots.is_empty() { 1.0 } else { PLACEMENTS_SHARE });
        clauses = placements::learn(&whole, &known, settler, &saver, &time)?;
        outcome.dead_placements = clauses.len();
        (outcome.roots, outcome.dead_roots) =
            roots::learn(&whole, &roots, &mut clauses, settler, &saver, early)?;
    }
    // Those of the store that wait for several pins, so that a second run's file has all that the first found.
    clauses.extend(known.iter().filter(|clause| pins_to_come(clause, whole.region()).count() > 1).cloned());
    let (saver, mut clauses) = (saver.after(clauses)?, Vec::new());
    if has_frontiers && !control.stopped() {
        clauses = aim::learn(
            &whole,
            &options.recipe.clone().unwrap_or_default(),
            &known,
            settler,
            &saver,
            control,
        )?;
        outcome.aimed = clauses.len();
    }
    let clauses = saver.save(clauses)?;
    drop(saver);
    Ok(Outcome {
        clauses,
        store: visit.map(Visit::finish),
        seconds: started.elapsed().as_secs_f64(),
        ..outcome
    })
}
