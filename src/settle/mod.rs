//! Settling claims. Every job comes here, so this alone knows which engines there are and how clauses help them.
//!
//! A job holds a [`Settler`]. Behind it is the trait in `engine.rs`, which `native.rs` and `sat.rs` implement, and the
//! list of engines is in `solver.rs`.

mod clauses;
mod engine;
mod frontier;
mod loose_pins;
mod native;
mod placings;
mod plan;
mod proof;
mod sat;
mod settler;
mod solver;
#[cfg(test)]
mod tests;

pub(crate) use engine::{Attempt, PLACEMENTS_A_SECOND, time_for};
pub(crate) use frontier::Frontiers;
pub(crate) use loose_pins::LoosePins;
pub(crate) use placings::{Placed, Placings};
pub(crate) use plan::{Journal, MOST_FORETOLD, Plan, WithinPlan};
pub use proof::Proof;
pub(crate) use settler::Settler;
pub use solver::Solver;

pub(crate) use crate::engine::sat::Answer;
pub use crate::engine::sat::splr::{run_splr_as_child, splr_answer};
