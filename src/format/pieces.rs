//! Piece files: the size, then four colours a piece.

use crate::error::{Error, Result, refuse};
use crate::puzzle::{Colour, Faces, Grid, Puzzle};

/// Reads `ROWS COLS`, then north, east, south and west for each piece.
pub fn read_pieces(text: &str, name: &str) -> Result<Puzzle> {
    let words = text.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace);
    let number = |word: &str| word.parse().map_err(|_| Error::new(format!("`{word}` is not a number")));
    let numbers: Vec<usize> = words.map(number).collect::<Result<_>>()?;
    let [rows, cols, colours @ ..] = numbers.as_slice() else { refuse!("the size is missing") };
    let colour =
        |&number: &usize| Colour::new(number).ok_or_else(|| Error::new(format!("{number} is not a colour")));
    let colours: Vec<Colour> = colours.iter().map(colour).collect::<Result<_>>()?;
    Puzzle::new(name, Grid::new(*rows, *cols)?, colours.as_chunks().0.iter().copied().map(Faces).collect())
}

/// The text of a piece file for `puzzle`.
pub fn to_piece_file(puzzle: &Puzzle) -> String {
    let line = |faces: &Faces| faces.0.map(|colour| colour.index().to_string()).join(" ") + "\n";
    let grid = puzzle.grid();
    format!("{} {}\n{}", grid.rows(), grid.cols(), puzzle.table().iter().map(line).collect::<String>())
}
