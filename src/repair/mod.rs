//! Raising a board's score by refilling parts of it.
//!
//! ```
//! use seamstress::puzzle::{Design, Grid, RegionSpec, generate};
//! use seamstress::{Control, repair};
//!
//! let solved = generate(&Design::new(Grid::new(6, 6)?), 1)?;
//! let hole = "rows:4-5".parse::<RegionSpec>()?.resolve(&solved)?;
//! let options = repair::Options::default();
//! let outcome = repair::repair(&solved.without(&hole), &options, &Control::new(), |_| Ok(()))?;
//! assert!(outcome.optimal && outcome.board.score() == 60);
//! # Ok::<(), seamstress::Error>(())
//! ```

mod holes;
mod options;
mod portfolio;
mod refill;
mod region;
mod regrow;
mod shapes;
mod start;
#[cfg(test)]
mod tests;
mod workshop;

pub use options::{Move, Options};

use crate::error::refuse;
use crate::puzzle::{Board, Claim, Region};
use crate::{Control, Result, exact};
use start::Start;
use workshop::Workshop;

/// What a repair came to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// The best board. It is the input itself if that was complete and nothing better was found.
    pub board: Board,
    /// Which of the boards given to [`combine`] it started from, or else 0. Pins and moved cells are reckoned on that.
    pub base: usize,
    /// The cells that were free to change.
    pub region: Region,
    /// Whether it is proved that no filling of those cells is better.
    pub optimal: bool,
    /// The improvements, in the order in which they were found.
    pub steps: Vec<Step>,
    /// The largest regions that were proved to have no better filling on the best board, the largest first.
    pub proved: Vec<Region>,
    /// How many of the clauses applied to the board, and were replayed in time to be used.
    pub clauses: usize,
}

/// One improvement.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Step {
    /// The move that found it.
    pub found_by: Move,
    /// The score that it reached.
    pub score: usize,
    /// The cells that differ from the best board before it.
    pub changed: Region,
    /// When it was found, from the start of the repair.
    pub seconds: f64,
}

/// Some boards that fill a region well.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fillings {
    /// The boards. No two look the same.
    pub boards: Vec<Board>,
    /// Whether it is proved that there are no more.
    pub complete: bool,
}

/// Fills the empty cells of `board` and raises its score, until that is proved best or `control` stops.
///
/// On a large board that proof does not come, so give `control` a time. `on_improve` gets each board that beats all
/// before it, as soon as it is found. An error from it ends the repair.
pub fn repair(
    board: &Board,
    options: &Options,
    control: &Control,
    on_improve: impl Fn(&Board) -> Result<()> + Sync,
) -> Result<Outcome> {
    let start = Start::new(board, options)?;
    let workshop = Workshop::new(board, &start, options, control, &on_improve)?;
    if options.region.is_some() {
        region::optimise(&workshop, control)?;
    } else {
        refill::tidy(&workshop, control)?;
        portfolio::run(&workshop, control)?;
    }
    Ok(workshop.outcome())
}

/// The best board that can be made from the best of `boards` by refilling the cells where they differ.
///
/// With a region in `options`, only those cells within it are refilled.
pub fn combine(
    boards: &[Board],
    options: &Options,
    control: &Control,
    on_improve: impl Fn(&Board) -> Result<()> + Sync,
) -> Result<Outcome> {
    let Some((index, base)) = boards.iter().enumerate().rev().max_by_key(|(_, board)| board.score()) else {
        refuse!("there is no board to combine");
    };
    if boards.iter().any(|board| board.puzzle() != base.puzzle()) {
        refuse!("the boards to combine are of different puzzles");
    }
    let mut differences: Vec<Region> =
        boards.iter().map(|other| base.moved(other).union(&base.empty_cells())).collect();
    differences.sort_by_key(Region::len);
    let mut start = Start::new(base, options)?;
    start.keep_within(&differences.iter().flat_map(Region::cells).collect());
    let workshop = Workshop::new(base, &start, options, control, &on_improve)?;
    refill::each(&workshop, &differences, control)?;
    region::optimise(&workshop, control)?;
    Ok(Outcome { base: index, ..workshop.outcome() })
}

/// Up to `most` boards that fill `region` as well as `board` does or better. An empty cell in the region is refused.
pub fn fillings(board: &Board, region: &Region, most: usize, control: &Control) -> Result<Fillings> {
    if let Some(cell) = region.cells().find(|&cell| board.get(cell).is_none()) {
        refuse!("the region's cell {cell} holds no piece");
    }
    let claim = Claim::new(board, region.clone(), board.breaks_in(region))?;
    exact::fillings(&claim, most, control).map(|(boards, complete)| Fillings { boards, complete })
}
