//! Certificates, clause files and their checkers.
//!
//! Nothing here uses a solver or the native search. A checker takes only the claim on trust, and states it in its
//! answer: it rebuilds each formula, and checks that the proof's cases cover the claim.
//!
//! ```
//! use seamstress::Control;
//! use seamstress::check::{Certificate, Finding, Grade};
//!
//! let certificate = Certificate::read(&include_bytes!("../../certificates/core-lrat.zip")[..])?;
//! assert_eq!(certificate.claim()?.pins().placed(), 4);
//! assert_eq!(certificate.check(&Control::new()), Finding::Accepted(Grade::Lrat));
//! # Ok::<(), seamstress::Error>(())
//! ```

mod archive;
pub(crate) mod ceiling;
mod certificate;
mod clauses;
pub(crate) mod cover;
mod cubes;
pub(crate) mod failure;
mod lrat;
pub(crate) mod replay;
mod steps;
#[cfg(test)]
mod tests;

pub(crate) use archive::write_certificate;
pub use ceiling::Ceiling;
pub(crate) use certificate::Argument;
pub use certificate::{Certificate, Finding, Grade};
pub use clauses::Clauses;
pub(crate) use cubes::verify_cube;
