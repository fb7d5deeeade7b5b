//! Sizing a search before it is run, and choosing the depths at which it releases breaks.
//!
//! Everything here is an estimate: a mean over puzzles with the same colours, or over samples. None of it is a bound.

mod chain;
mod measure;
mod order;
mod probe;
mod rate;
mod releases;
mod sample;
mod schedule;
#[cfg(test)]
mod tests;
mod tree;

pub use crate::theory::magnitude::Magnitude;
pub use order::Order;
pub use rate::rate;
pub use sample::{Mean, Sample};
pub use schedule::{Rates, Schedule, schedule};
pub use tree::{Breaks, Funnel, Rung, Tree};
