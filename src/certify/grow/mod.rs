//! The strongest statements about a board that can be proved in a given time.

mod chains;
mod regions;
mod report;
mod run;

pub use report::Grown;
pub use run::grow;
