//! Seamstress repairs Eternity II boards, proves that regions of them cannot be improved, and searches for
//! new ones.
//!
//! [`puzzle`] has the vocabulary, [`format`](mod@format) reads and writes it, and each other module is one
//! job. A job takes a [`Control`], which sets its time, threads and seed. Nothing here prints or exits.
//!
//! This repairs a region of a board, proves that it can do no better, and checks the proof:
//!
//! ```
//! use seamstress::check::{Certificate, Finding};
//! use seamstress::puzzle::{Puzzle, Verdict};
//! use seamstress::{Control, certify, format, repair};
//!
//! # let scratch = tempfile::tempdir().unwrap();
//! # let path = scratch.path().join("proof.zip");
//! let link = include_str!("../instances/boards/448-hasty.url");
//! let (board, control) = (format::read_board(link.as_bytes(), &Puzzle::eternity2())?, Control::new());
//!
//! let mut options = repair::Options::default();
//! options.region = Some("rect:0,11-4,15".parse()?);
//! let repaired = repair::repair(&board, &options, &control, |_| Ok(()))?;
//! assert!(repaired.optimal && repaired.board.score() > board.score());
//!
//! let claim = certify::cannot_improve(&repaired.board, repaired.region)?;
//! let mut options = certify::Options::default();
//! options.certificate = Some(path.clone());
//! assert_eq!(certify::certify(&claim, &options, &control)?.verdict, Verdict::Proved);
//!
//! let certificate = Certificate::open(&path)?;
//! assert_eq!(certificate.claim()?, &claim);
//! assert!(matches!(certificate.check(&control), Finding::Accepted(_)));
//! # Ok::<(), seamstress::Error>(())
//! ```
//!
//! # Features
//!
//! All are on by default. Without the first two the build is pure Rust.
//!
//! - `cadical`: the SAT solver that writes LRAT proofs. It needs a C++ compiler, and does nothing under MSVC.
//! - `campaign`: the module of that name, and opening a [`store`]. Their SQLite needs a C compiler.
//! - `serve`: the program's workbench, with its HTTP server. The library does not use it.

#![deny(clippy::print_stdout, clippy::print_stderr, clippy::exit)]

pub mod bound;
#[cfg(feature = "campaign")]
pub mod campaign;
pub mod category;
pub mod certify;
pub mod check;
pub mod convert;
mod count;
mod course;
#[doc(hidden)]
pub mod edit;
pub mod encode;
mod engine;
pub mod estimate;
pub mod family;
mod filling;
pub mod format;
pub mod generate;
#[doc(hidden)]
pub mod hint;
pub mod learn;
pub mod list;
mod memory;
mod model;
pub mod puzzle;
mod recipe;
pub mod repair;
pub mod score;
pub mod search;
mod settle;
mod shard;
pub mod show;
pub mod solve;
mod solver_output;
pub mod steer;
pub mod store;
#[cfg(test)]
mod testing;
pub mod tune;
#[doc(hidden)]
pub mod words;

/// The choice of what settles a claim: the native search, or a SAT solver.
pub mod sat {
    pub use crate::settle::{Solver, run_splr_as_child, splr_answer};
}

#[cfg(doctest)]
#[doc = include_str!("../docs/guides/rust.md")]
struct WalkThrough;

pub use filling::Filling;
use seamstress_core::error;
pub use seamstress_core::{Control, Error, ErrorKind, Progress, Result};
pub use shard::Shard;
