//! Estimates that guide a search and prove nothing.

pub(crate) mod complex;
pub(crate) mod magnitude;
pub(crate) mod promise;
mod urn;
