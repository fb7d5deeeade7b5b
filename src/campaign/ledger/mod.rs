//! The ledger: SQLite files in one folder, each with a single writer.
//!
//! No lock is taken and no file is changed in place. A writer keeps its database in memory, and saves it whole
//! beside its file before renaming it. So whatever a reader, a crash or a copying tool meets is a finished
//! database, and a ticket is never in it without its boards. A file only ever gains rows.

mod reader;
mod writer;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

pub(super) use reader::{Listed, Reader};
pub(super) use writer::Writer;

use super::Campaign;
use super::ticket::short_hash;
use crate::error::{Error, Result};
use crate::{Control, Shard};

pub(super) const FOLDER: &str = "ledger";
const EXTENSION: &str = "sqlite";
/// SQLite's `user_version` and `application_id`.
const FORMAT: i64 = 1;
const APPLICATION: i64 = i32::from_be_bytes(*b"SEAM") as i64;

/// The index lets boards be counted without reading their edges.
const SCHEMA: &str = "
CREATE TABLE about (campaign TEXT NOT NULL, program TEXT NOT NULL);
CREATE TABLE tickets (number INTEGER PRIMARY KEY, engine INTEGER NOT NULL, best INTEGER NOT NULL,
    depth INTEGER NOT NULL, placements INTEGER NOT NULL, trace INTEGER NOT NULL, seal INTEGER NOT NULL,
    micros INTEGER NOT NULL, ended INTEGER NOT NULL);
CREATE TABLE boards (ticket INTEGER NOT NULL, id TEXT NOT NULL, score INTEGER NOT NULL, repair_of TEXT,
    edges TEXT NOT NULL);
CREATE INDEX listed ON boards (score, id, ticket, repair_of);";

/// A finished ticket.
#[derive(Clone, Copy, Debug)]
pub(super) struct Row {
    pub number: i64,
    /// The version of the search that ran it.
    pub engine: u32,
    pub best: u16,
    pub depth: u16,
    pub placements: i64,
    /// A hash of the best board's id, whether or not the board was kept.
    pub trace: i64,
    /// A hash of all the above and the boards, so equal results have equal seals.
    pub seal: i64,
    /// How long the search took.
    pub micros: i64,
    /// When it ended, in milliseconds since 1970.
    pub ended: i64,
}

impl Row {
    /// The seal of this result with `boards`, which are in the order of their ids. It is part of the format.
    pub fn seal_with(&self, campaign: &str, boards: &[Stored]) -> i64 {
        let Self { number, engine, best, depth, placements, trace, .. } = self;
        let ids: String = boards.iter().map(|board| board.id.as_str()).collect();
        short_hash(&format!("{campaign} {number} {engine} {best} {depth} {placements} {trace} {ids}"))
    }
}

/// A board as it is written. Nothing in it is believed until it is verified.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Stored {
    pub id: String,
    pub score: u16,
    pub edges: String,
}

/// What goes into a ledger in one piece.
#[derive(Clone, Debug)]
pub(super) enum Entry {
    Ticket(Row, Vec<Stored>),
    /// What came of repairing the board whose id is `of`: that board again, if nothing did.
    Repair {
        ticket: i64,
        of: String,
        board: Stored,
    },
}

/// The ledger files of the campaign in `folder`, by name.
pub(super) fn files(folder: &Path) -> Result<Vec<PathBuf>> {
    let folder = folder.join(FOLDER);
    let listing = folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = match listing {
        Err(cause) if cause.kind() == std::io::ErrorKind::NotFound => Vec::new(),
        listing => listing.map_err(|cause| Error::io("list", &folder, &cause))?,
    };
    paths.retain(|path| path.extension().is_some_and(|it| it == EXTENSION) && !name(path).starts_with('.'));
    paths.sort();
    Ok(paths)
}

fn name(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}

/// Whether a file can hold tickets of `shard`, going by its name. This spares each of thousands of workers from
/// opening the files of all the others.
pub(super) fn concerns(path: &Path, shard: Shard) -> bool {
    let named = name(path).split_once('-').and_then(|(shard, _)| shard.replace("of", "/").parse().ok());
    let other: Shard = named.unwrap_or_default();
    let (mut divisor, mut rest) = (shard.count, other.count);
    while rest > 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    shard.index % divisor == other.index % divisor
}

impl Campaign {
    /// What `read` makes of each of `files`, on the threads of `control`. A stop does not cut this short.
    pub(super) fn read_each<T: Send + Sync>(
        &self,
        files: &[PathBuf],
        control: &Control,
        read: impl Fn(&Reader) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let results: Vec<OnceLock<T>> = files.iter().map(|_| OnceLock::new()).collect();
        let crew = Control::new().with_threads(control.threads());
        let outcome = crew.share_out("", files.len(), |file, _| {
            let result = Reader::with(&files[file], self.id(), &read)?;
            results[file].get_or_init(|| result);
            Ok(())
        });
        match outcome {
            Err(Some(error)) => Err(error),
            _ => Ok(results.into_iter().filter_map(OnceLock::into_inner).collect()),
        }
    }
}
