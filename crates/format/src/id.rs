//! What identifies a board, legal or not: the name that its turned copies share, and its clues.

use seamstress_core::puzzle::{Layout, Puzzle};

/// A SHA-256, in hexadecimal, that is the same for a turned copy of `layout`.
///
/// It is the hash of the edges in the official orientation. If no centre clue shows which that is, it is the
/// hash of whichever turn of the puzzle's size comes first in the alphabet.
pub fn id(layout: &Layout, puzzle: &Puzzle) -> String {
    layout.id(puzzle)
}

/// How many of the puzzle's clues `layout` has in place.
pub(crate) fn clues_in_place(layout: &Layout, puzzle: &Puzzle) -> usize {
    puzzle.clues().iter().filter(|&&(cell, clue)| layout.faces(cell) == Some(puzzle.faces(clue))).count()
}
