//! Ceilings on a board's score when only a region may change, each with evidence that can be checked.
//!
//! A method proposes a dual or a set of claims. A dual's value is then worked out by [`check`](crate::check) in
//! integers, so floating point can make a ceiling loose but never wrong.
//!
//! ```
//! use seamstress::Control;
//! use seamstress::bound::{Method, bound};
//! use seamstress::puzzle::{Board, Puzzle};
//!
//! let board = Board::empty(&Puzzle::eternity2());
//! assert_eq!(bound(&board, &board.empty_cells(), Method::Supply, &Control::new())?.ceiling.score(), 480);
//! # Ok::<(), seamstress::Error>(())
//! ```

mod assignment;
mod claims;
mod diagnostics;
mod found;
mod method;
mod pairing;
mod placement;
mod report;
mod rotations;
mod run;
#[cfg(test)]
mod tests;

pub(crate) use claims::floors;
pub use diagnostics::{Diagnostics, diagnostics};
pub use found::{Bound, Lp, Split};
pub use method::{Method, Rotations};
#[doc(hidden)]
pub use report::{Question, Report, report};
pub use rotations::{RotationSet, rotation_set};
pub use run::bound;
