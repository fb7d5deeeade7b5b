//! Boards and puzzles as files and pictures.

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
pub use read::{Entry, ReadOptions, Reader};
#[cfg(feature = "campaign")]
pub(crate) use text::{lines_of, printable};
pub use whole::{write_whole, write_whole_with};
pub use write::{Writer, is_picture, to_url, write_board};

/// The version of our JSON for a board, which is the value of its `seamstress` key.
const JSON_VERSION: u64 = 1;
/// The start of a comment that names the numbering of the next board.
const NUMBERING_TAG: &str = "numbering=";
