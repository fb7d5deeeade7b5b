//! Seamstress repairs Eternity II boards, proves that regions of them cannot be improved, and searches for
//! new ones.
//!
//! [`puzzle`] has the vocabulary, [`format`](mod@format) reads and writes it, and each other module is one
//! job. A job takes a [`Control`], which sets its time, threads and seed. Nothing here prints or exits.

pub mod bound;
#[cfg(feature = "campaign")]
pub mod campaign;
pub mod certify;
pub mod check;
mod control;
pub mod encode;
mod error;
pub mod estimate;
mod exact;
pub mod format;
pub mod learn;
pub mod puzzle;
pub mod repair;
pub mod sat;
pub mod search;
mod shard;
mod share;
#[cfg(test)]
mod testing;
mod theory;

pub use control::{Control, Progress};
pub use error::{Error, Result};
pub use shard::Shard;
