//! What a repair finds.

use super::options::Move;
use crate::puzzle::{Board, Region};
use crate::store::Usage;

/// What a repair came to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// The best board. It is the input itself if that was complete and nothing better was found.
    pub board: Board,
    /// Which of the boards given to [`combine`](super::combine) it started from, or else 0. Pins and moved cells are reckoned on that.
    pub base: usize,
    /// The cells that were free to change.
    pub region: Region,
    /// Whether it is proved that no filling of those cells is better.
    pub optimal: bool,
    /// Whether `optimal` and `proved` rest on the word of an outside solver alone.
    pub unchecked: bool,
    /// The improvements, in the order in which they were found.
    pub steps: Vec<Step>,
    /// The largest regions that were proved to have no better filling on the best board, the largest first.
    pub proved: Vec<Region>,
    /// How many of the clauses applied to the board, and were replayed in time to be used.
    pub clauses: usize,
    /// What the store did, if there was one.
    pub store: Option<Usage>,
}

impl Outcome {
    pub(super) fn unchanged(board: &Board) -> Self {
        let (base, region, optimal, unchecked, steps, proved, clauses, store) = Default::default();
        Self { board: board.clone(), base, region, optimal, unchecked, steps, proved, clauses, store }
    }
}

/// One improvement.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Step {
    /// The move that found it.
    pub found_by: Move,
    /// The count that it reached, in the category of the repair.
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
