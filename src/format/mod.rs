//! Boards and puzzles as files.

mod link;
mod pieces;
mod whole;

pub use link::{read_link, to_url};
pub use pieces::{read_pieces, to_piece_file};
pub use whole::write_whole;
pub(crate) use whole::write_whole_with;
