//! The SAT solvers, behind one trait.

#[cfg(feature = "cadical")]
mod cadical;
mod cubes;
mod minimise;
mod program;
mod solver;
mod splr;
#[cfg(test)]
mod tests;
#[cfg(feature = "cadical")]
mod trace;
mod varisat;

pub(crate) use cubes::{prove_cube, solve_cube};
pub(crate) use minimise::minimise;
pub use solver::Solver;
pub use splr::{run_splr_as_child, splr_answer};

use crate::encode::{Lit, Model};
use crate::error::Result;

/// A solver that holds one formula and obeys one [`Control`](crate::Control).
pub(crate) trait Backend {
    /// Solves the formula with `assumptions` true for this call only.
    fn solve(&mut self, assumptions: &[Lit]) -> Result<Answer>;

    /// Suggests values to try first in the next call. A solver may ignore them.
    fn prefer(&mut self, _phases: &[Lit]) {}

    /// Lets the next call give up after this many conflicts. A solver may ignore it.
    fn limit(&mut self, _conflicts: u64) {}
}

#[derive(Debug)]
pub(crate) enum Answer {
    Model(Model),
    /// There is no model, and these assumptions are enough to rule one out.
    NoModel(Vec<Lit>),
    /// The job was stopped, or the limit ran out.
    Stopped,
}
