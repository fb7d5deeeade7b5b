//! Estimates that guide a search and prove nothing.

pub(crate) mod promise;
