//! The search for whole boards, and exhaustive counts.
//!
//! A [`Recipe`] chooses between two engines, or chains them: a beam ranked by promise, and the table-driven
//! depth-first search that set the records. Either ends with an exact endgame if the recipe has one.
//!
//! ```
//! use seamstress::puzzle::{Clues, Puzzle};
//! use seamstress::{Control, search};
//!
//! let mut options = search::Options::default();
//! options.placements = Some(100_000);
//! let found = search::search(&Clues::All.board(&Puzzle::eternity2()), &options, &Control::new(), |_| Ok(()))?;
//! assert!(found.best.placed() == 256 && found.best.score() > 440);
//! # Ok::<(), seamstress::Error>(())
//! ```

mod beam;
mod count;
mod course;
mod cpu;
mod descent;
mod dfs;
mod endgame;
mod guide;
mod harvest;
mod hunter;
mod lessons;
mod meter;
mod order;
mod plan;
mod prefixes;
mod recipe;
mod regrow;
mod roots;
mod round;
mod slots;
mod strikes;
#[cfg(feature = "campaign")]
pub(crate) mod ticket;

use std::collections::BTreeMap;

use fastrand::Rng;

use crate::Control;
use crate::check::Clauses;
use crate::error::Result;
use crate::puzzle::{Board, Held};
pub use count::{Census, count};
pub use guide::{Savings, Work};
use harvest::Harvest;
use hunter::Hunter;
use meter::Meter;
pub(crate) use order::{smallest_tree, sweeps};
use plan::Plan;
pub(crate) use prefixes::prefixes;
pub use recipe::Recipe;
pub(crate) use regrow::{Effort, Regrower};
pub(crate) use roots::roots;

/// What a [`search`] is after.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// How to search.
    pub recipe: Recipe,
    /// The least score of a board that is kept. Without one, each board that beats all before it is kept.
    pub keep: Option<usize>,
    /// The most placements, over all threads. A limit too small for one board is overrun by what that takes.
    pub placements: Option<u64>,
    /// Hunt for the most pieces placed with no break. That number then stands in for the score.
    pub clean: bool,
    /// The clues that the first board must have, and empty cells that stay empty.
    pub held: Held,
    /// Clauses to prune with. They are not replayed: a false one can lose boards, but cannot make a wrong one.
    pub clauses: Clauses,
    /// Learn clauses from the endgames that fail, for their siblings. It is on by default.
    pub learn: bool,
    /// Play each endgame a second time with no clause, to measure what they save.
    pub compare: bool,
}

impl Default for Options {
    fn default() -> Self {
        let (recipe, held, clauses) = Default::default();
        Self {
            recipe,
            keep: None,
            placements: None,
            clean: false,
            held,
            clauses,
            learn: true,
            compare: false,
        }
    }
}

/// What a [`search`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// The best board.
    pub best: Board,
    /// How many distinct boards were kept.
    pub boards: u64,
    /// How many distinct boards it ended with at each score, kept or not.
    pub by_score: BTreeMap<usize, u64>,
    /// How many pieces it put on the board.
    pub placements: u64,
    /// What clauses did for it.
    pub savings: Savings,
}

type Sink<'a> = &'a (dyn Fn(&Board) -> Result<()> + Sync);

/// Fills the empty cells of `start` again and again, until `control` or the limit on placements ends it, or no
/// better board is possible. However soon that is, there is a board.
///
/// `on_keep` gets each board that is kept, at once and only once. An error from it ends the search. On one thread
/// with a limit on placements, the boards depend only on `start`, the options and the seed.
pub fn search(
    start: &Board,
    options: &Options,
    control: &Control,
    on_keep: impl Fn(&Board) -> Result<()> + Sync,
) -> Result<Outcome> {
    let (plan, harvest, job) = (Plan::new(start, options)?, Harvest::new(options, &on_keep), control.step());
    let share = options.placements.map_or(u64::MAX, |limit| limit / job.threads() as u64);
    let hunts = job.on_each_thread(|thread| {
        let mut seeds = Rng::with_seed(job.seed());
        let mut rng = std::iter::repeat_with(|| seeds.fork()).nth(thread).unwrap_or_default();
        let mut hunter = Hunter::new(&plan, &harvest, Meter::new(share, &job, Some(&harvest)));
        hunter.hunt(&mut rng).inspect_err(|_| job.stop()).map(|()| hunter.lessons.savings)
    });
    let mut savings = Savings { struck: plan.guide.strikes.len(), ..Savings::default() };
    hunts.into_iter().try_for_each(|saved| saved.map(|saved| savings.add(&saved)))?;
    Ok(Outcome { savings, ..harvest.finish(start) })
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;
    use crate::puzzle::{Clues, Puzzle};

    fn boards(recipe: &Recipe, seed: u64) -> Vec<Board> {
        let options = Options {
            recipe: recipe.clone(),
            keep: Some(0),
            placements: Some(700_000),
            ..Options::default()
        };
        let (control, kept) = (Control::new().with_threads(1).with_seed(seed), Mutex::new(Vec::new()));
        let keep = |board: &Board| {
            kept.lock().unwrap().push(board.clone());
            Ok(())
        };
        search(&Clues::All.board(&Puzzle::eternity2()), &options, &control, keep).unwrap();
        kept.into_inner().unwrap()
    }

    #[test]
    fn one_search_leaves_no_trace_in_the_next() {
        // Narrow enough for trunks, branches and second looks to come within the limit.
        let text = r#"
            order = [{ by = "rows" }]
            [beam]
            width = 64
            price = [[0, 5]]
            noise = [[0, 0.5]]
            split = { left = 100, branches = 8 }
            second-looks = [{ top = 0.2, left = 40, width = 200 }]"#;
        let narrow = Recipe::parse(text, "narrow").unwrap();
        let recipes = [narrow, Recipe::named("five-clue").unwrap()];
        let first = recipes.each_ref().map(|recipe| boards(recipe, 1));
        assert!(first[0].len() > 20 && first[0].iter().all(|board| board.placed() == 256));
        assert_ne!(boards(&recipes[0], 2), first[0]);
        assert_eq!(recipes.each_ref().map(|recipe| boards(recipe, 1)), first);
    }

    #[test]
    fn a_board_that_cannot_be_saved_ends_the_search() {
        let full_disk = |_: &Board| Err(crate::Error::new("no space"));
        let outcome =
            search(&Board::empty(&Puzzle::eternity2()), &Options::default(), &Control::new(), full_disk);
        assert_eq!(outcome.unwrap_err().to_string(), "no space");
    }
}
