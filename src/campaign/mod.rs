//! A long hunt in tickets, which survives crashes and spreads over machines that share nothing but files.
//!
//! A campaign is a folder. Its assets never change, and a ticket's result depends on them and its number alone. So
//! work may be lost or done twice, and the ledger still comes to the same thing.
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
mod assets;
mod clerk;
mod desk;
mod harvest;
mod init;
mod ledger;
mod manifest;
mod merge;
mod replay;
mod roots;
mod run;
mod slurm;
mod status;
mod ticket;

use std::path::{Path, PathBuf};

pub use harvest::Find;
pub use init::Setup;
use manifest::Manifest;
pub use merge::Merged;
pub use replay::Replay;
use roots::Roots;
pub use run::{Shift, Worked};
pub use slurm::Array;
pub use status::{RootYield, Status};
pub use ticket::Ticket;

use crate::error::Result;
use crate::puzzle::Board;

/// A campaign whose assets have been checked against their hashes.
#[derive(Clone, Debug)]
pub struct Campaign {
    folder: PathBuf,
    manifest: Manifest,
    start: Board,
    roots: Roots,
}

impl Campaign {
    /// Opens the campaign in `folder`. A changed or missing asset is refused by name.
    pub fn open(folder: &Path) -> Result<Self> {
        let manifest = Manifest::read(folder)?;
        manifest.check_assets(folder)?;
        let start = assets::start(folder, &manifest)?;
        let roots = assets::parse(folder, &manifest, assets::ROOTS, Roots::parse)?;
        Ok(Self { folder: folder.to_owned(), manifest, start, roots })
    }

    /// The SHA-256 of all that decides the tickets' results. Campaigns that were set up alike have the same one.
    pub fn id(&self) -> &str {
        &self.manifest.id
    }

    /// How many tickets there are. They count from 0.
    pub fn tickets(&self) -> u64 {
        self.manifest.terms.tickets
    }

    /// How many roots there are. They count from 0, the best probed first.
    pub fn roots(&self) -> usize {
        self.roots.len()
    }

    /// Whether writing to `path` would harm the campaign: it is one of its files, or lies among its ledgers.
    pub fn owns(&self, path: &Path) -> bool {
        let names =
            assets::NAMES.into_iter().chain([manifest::FILE_NAME, allowlist::FILE_NAME, ledger::FOLDER]);
        let own: Vec<PathBuf> = names.filter_map(|name| self.folder.join(name).canonicalize().ok()).collect();
        let places = [path.to_owned(), path.with_file_name(".")];
        places.iter().filter_map(|place| place.canonicalize().ok()).any(|place| own.contains(&place))
    }

    /// What the hunt is after: the score, or in a hunt for clean boards the number of pieces.
    fn merit(&self, board: &Board) -> usize {
        if self.manifest.terms.clean { board.placed() } else { board.score() }
    }
}
