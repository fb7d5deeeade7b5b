//! Settling a claim, with a certificate if it is true and a board if it is false.

mod core;
mod follow;
mod grow;
mod kept_plan;
mod lock;
mod options;
mod outcome;
mod posed;
mod run;
mod saved;
#[cfg(test)]
mod tests;
mod work;

pub use grow::{Grown, grow};
pub(crate) use kept_plan::folder as work_folder;
pub use options::Options;
pub use outcome::{Core, Outcome};
#[doc(hidden)]
pub use posed::region_to_refill;
pub use run::{cannot_improve, certify, certify_within};

pub use self::core::core;
pub use crate::settle::Proof;
