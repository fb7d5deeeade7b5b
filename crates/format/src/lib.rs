//! Boards and puzzles in others' layouts, and pictures.
//!
//! This crate is a part of `seamstress` and promises nothing: any version may change any item. Use `seamstress`.

#![forbid(unsafe_code)]
#![allow(missing_docs)]

mod conventions;
mod id;
mod inputs;
mod layout;
mod letters;
mod link;
mod names;
mod order;
mod picture;
mod pieces;
mod read;
mod sheet;
#[cfg(test)]
mod tests;
mod text;
mod write;

pub use id::id;
pub use inputs::{Inputs, Item, open, shown};
pub use layout::{FileLayout, SideOrder};
pub use link::to_url;
pub use names::{Alphabet, Format, Numbering};
pub use order::{OrderFile, read_order};
pub use picture::{HuntPlot, Picture, Plot, colour_shapes, escape};
pub use pieces::{PieceTable, to_piece_file};
pub use read::{Entry, ReadOptions, Reader, read_board};
pub use write::{Writer, csv_text, is_picture, write_board};
