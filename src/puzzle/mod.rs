//! Pieces, boards, regions and claims. Nothing here reads or writes a file.
//!
//! Rows and columns count from 0 at the top left. Sides are listed north, east, south, west.
//!
//! ```
//! use seamstress::puzzle::{Claim, Clues, Held, Puzzle};
//!
//! let board = Clues::All.board(&Puzzle::eternity2());
//! let region = Held::default().free(&board, &"rect:0,0-2,2".parse()?)?;
//! assert_eq!(region.len(), 8, "the clue at 2,2 is pinned");
//! assert_eq!(Claim::new(&board, region, 0)?.pins().placed(), 5);
//! # Ok::<(), seamstress::Error>(())
//! ```

mod board;
mod claim;
mod clause;
mod clusters;
mod cover;
mod generate;
mod grid;
mod layout;
mod lift;
mod piece;
mod record;
mod region;
mod set;

pub use board::Board;
pub use claim::{Claim, Verdict};
pub(crate) use clause::{Clause, Floor, Lemma};
pub(crate) use cover::{Case, Cover};
pub use generate::{Design, generate};
pub use grid::{Cell, Grid, Seam, Side};
pub use layout::{Layout, Problem};
pub(crate) use piece::COLOURS;
pub use piece::{Colour, Faces, Piece, Placement, Turn};
pub(crate) use record::{PuzzleRecord, Record, digest};
pub use region::{Clues, Held, Region, RegionSpec};
pub use set::Puzzle;
