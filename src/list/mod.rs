//! One list of all the boards in some files, folders and campaigns. Nothing is kept between two calls.
//!
//! ```
//! use seamstress::category::Category;
//! use seamstress::format::Inputs;
//! use seamstress::puzzle::Puzzle;
//! use seamstress::{Control, list};
//!
//! let (inputs, mut options) = (Inputs::new(Puzzle::eternity2().into()), list::Options::default());
//! (options.category, options.families) = (Category::Clean, true);
//! let listing = list::list(&inputs, &["instances/boards".into()], &options, &Control::new())?;
//! let first = &listing.rows[0];
//! assert_eq!(Category::Clean.count(&listing.board(first)), first.counts.clean);
//! # Ok::<(), seamstress::Error>(())
//! ```

mod collection;
mod job;
mod options;
mod proofs;
mod report;
mod sources;

pub use job::list;
pub use options::Options;
pub use report::{Listing, Proof, Row};
