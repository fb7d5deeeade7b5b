//! How far apart boards are, and the families that near ones form.
//!
//! The *distance* between two boards is the number of cells in which they differ, by piece or by turn. Unless both have the
//! centre clue, it is the least over the turns of the whole board. A *family* is the boards that are joined by steps of
//! at most [`STEP`]. Boards of different families are *unrelated*. [`list`](crate::list) finds them.

mod join;
mod packed;
mod sketches;
#[cfg(test)]
mod tests;

pub(crate) use packed::Packed;
use packed::{is_upright, turns};

use crate::puzzle::{Board, Region, Turn};

/// The longest step between two boards of a family.
pub const STEP: usize = 80;

/// The distance between two boards of one puzzle.
pub fn distance(one: &Board, other: &Board) -> usize {
    closest(one, other).1.len()
}

/// The turn that brings `other` closest to `one`, and the cells in which they then differ.
pub fn closest(one: &Board, other: &Board) -> (Turn, Region) {
    let (puzzle, one, other) = (one.puzzle(), one.layout(), other.layout());
    let differing = |turn: Turn| {
        let turned = other.turned(turn);
        (turn, one.grid().cells().filter(|&cell| one.faces(cell) != turned.faces(cell)).collect::<Region>())
    };
    let turns = if is_upright(one, puzzle) && is_upright(other, puzzle) { &[] } else { turns(one.grid()) };
    let nearer =
        |best: (Turn, Region), next: (Turn, Region)| if next.1.len() < best.1.len() { next } else { best };
    turns.iter().copied().map(differing).fold(differing(Turn::default()), nearer)
}
