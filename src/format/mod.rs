//! Boards and puzzles as files and pictures.
//!
//! ```
//! use seamstress::format::{Format, Writer, read_board};
//! use seamstress::puzzle::Puzzle;
//!
//! let puzzle = Puzzle::eternity2();
//! let board = read_board(include_str!("../../instances/boards/463-five-clue.url").as_bytes(), &puzzle)?;
//! let grid = Writer::new(&puzzle.clone().into(), Format::Pejic)?.text(&board, None)?;
//! assert_eq!((board.score(), read_board(grid.as_bytes(), &puzzle)?), (463, board));
//! # Ok::<(), seamstress::Error>(())
//! ```

mod clauses;
mod conventions;
mod id;
mod names;
mod order;
mod picture;
mod pieces;
mod read;
#[cfg(test)]
mod tests;
mod text;
mod whole;
mod write;

pub(crate) use clauses::{ClauseFile, clause_lines, write_clauses};
pub use id::id;
pub use names::{Alphabet, Format, Numbering};
pub(crate) use order::{OrderFile, read_order};
pub use picture::{Picture, Plot};
pub use pieces::{PieceTable, SideOrder, to_piece_file};
pub use read::{Entry, ReadOptions, Reader, read_board};
#[cfg(feature = "campaign")]
pub(crate) use text::printable;
pub(crate) use text::{MAX_SHORT, lines_of};
pub use whole::{write_whole, write_whole_with};
pub use write::{Writer, is_picture, to_url, write_board};

/// The version of our JSON for a board, which is the value of its `seamstress` key.
const JSON_VERSION: u64 = 1;
/// The start of a comment that names the numbering of the next board.
const NUMBERING_TAG: &str = "numbering=";
