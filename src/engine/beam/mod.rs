//! The beam: fill a course one cell at a time, keeping the partial boards with the most promise.
//!
//! A break is never forbidden, only priced, so every pass ends with full boards. A hunt for clean boards prices holes instead.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod candidates;
mod children;
mod ends;
mod holes;
mod kernel;
mod keys;
mod layer;
mod look_ahead;
mod pass;
mod regrow;
mod rounds;
mod state;
mod stepper;
#[cfg(test)]
mod tests;
mod trail;
mod tuning;

pub use ends::Ends;
pub use keys::Keys;
pub use regrow::{Effort, Regrower};
pub use rounds::REVISION;
