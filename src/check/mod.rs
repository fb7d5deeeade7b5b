//! Certificates and their checkers.

pub(crate) mod cover;
pub(crate) mod failure;
pub(crate) mod replay;
