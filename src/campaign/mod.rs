//! A long hunt in tickets, which survives crashes and spreads over machines that share nothing but files.
//!
//! A campaign is a folder. Its assets never change, and a ticket's result depends on them, its number, and what the
//! ledger says that it began with. So work may be lost or done twice, and every result can still be checked.
//!
//! ```
//! use seamstress::Control;
//! use seamstress::campaign::{Campaign, Setup, Shift};
//! use seamstress::puzzle::{Board, Puzzle};
//!
//! # let scratch = tempfile::tempdir().unwrap();
//! # let folder = scratch.path().join("hunt");
//! let mut setup = Setup::default();
//! (setup.tickets, setup.placements) = (3, 50_000);
//! let start = Board::empty(&Puzzle::named("clue1").unwrap());
//! let campaign = Campaign::init(&folder, &start, &setup, &Control::new())?;
//! campaign.run(&Shift::default(), &Control::new(), |_| {})?;
//! assert_eq!(campaign.status()?.done, 3);
//! # Ok::<(), seamstress::Error>(())
//! ```

mod allowlist;
mod boards;
mod dealer;
mod families;
mod files;
mod folder;
mod init;
mod ledger;
mod manifest;
mod merge;
mod plot;
mod queue;
mod recorder;
mod replay;
mod roots;
mod run;
mod slurm;
mod status;
mod stops;
mod ticket;
mod worker;

pub use boards::Find;
pub use folder::Campaign;
#[doc(hidden)]
pub use init::Made;
pub use init::Setup;
pub use merge::Merged;
pub use replay::Replay;
pub use slurm::Array;
#[doc(hidden)]
pub use slurm::Script;
pub use status::{RootYield, Status};
pub use ticket::Ticket;
pub use worker::{Shift, Worked};
