//! Claims as problems for SAT, MaxSAT, pseudo-Boolean, MIP and CP solvers, and their models as boards.
//!
//! Certificates name the CNF encoding, so it is a stored format: `encodings/` specifies it, and golden hashes
//! pin it. No clause here comes from a dependency. Any change to the clauses or their order is a new version.

mod answer;
mod cells;
mod choices;
mod cnf;
mod counting;
mod formula;
mod linear;
mod minizinc;
mod options;
mod parity;
mod problem;
#[cfg(test)]
mod tests;

pub(crate) use answer::Printed;
pub(crate) use cnf::{Cnf, Lit, Model};
pub(crate) use formula::Formula;
pub use options::{Budget, Encoding, Parity};
pub use problem::{Language, Problem};
