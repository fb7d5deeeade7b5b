//! The jobs that are about a store itself: its size, clause files in and out, and replaying it.

use std::io::{BufWriter, Write};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::folder::Store;
use super::row::{Row, id};
use super::table::{Change, Size};
use super::visit::{Visit, share_replays};
use crate::Control;
use crate::check::Clauses;
use crate::error::{Error, Result, refuse};
use crate::format::clause_lines;

/// An empty store takes a third of this.
const LEAST_LIMIT: u64 = 100_000;
/// Other processes can write between pages of so many rows.
const PAGE: usize = 1024;

/// What came of an import, an export or a replay.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Transfer {
    /// How many clauses were added, written or sealed.
    pub clauses: usize,
    /// How many were thrown out of the store as false or damaged, or left out of a file as too long for a line.
    pub dropped: usize,
    /// Whether it got through them all before it was stopped.
    pub complete: bool,
    /// What the user should know, in sentences.
    pub warnings: Vec<String>,
}

impl Store {
    /// How large it is.
    pub fn size(&self) -> Result<Size> {
        self.table().size()
    }

    /// Sets the size past which its least useful clauses go, for every process that uses it. At first that is 1 GB.
    pub fn set_limit(&self, bytes: u64) -> Result<()> {
        if bytes < LEAST_LIMIT {
            refuse!("a store's limit is at least {LEAST_LIMIT} bytes, not {bytes}");
        }
        self.table().write(&[Change::Limit(bytes)], &|_, _| false).map(drop)
    }

    /// Replays the clauses that are new to it, and keeps them. A false one is an error, and those replayed by then stay.
    pub fn import(&self, clauses: &Clauses, control: &Control) -> Result<Transfer> {
        let (visit, puzzle) = (Visit::new(self, &self.0.puzzle)?, &self.0.puzzle);
        // In the order of the table, each write touches few of its pages.
        let mut positions = Vec::from_iter(clauses.of(puzzle)?.map(|clause| id(clause, puzzle)).zip(0..));
        positions.sort_unstable();
        let complete =
            visit.admit(clauses, &Vec::from_iter(positions.into_iter().map(|it| it.1)), control)?;
        let (usage, failure) = visit.close();
        failure.map_or(
            Ok(Transfer { clauses: usage.added, dropped: 0, complete, warnings: usage.warnings }),
            Err,
        )
    }

    /// Writes its clauses as a clause file, whole or not at all. Like any such file, that proves nothing until it is replayed.
    pub fn export(&self, path: &Path, control: &Control) -> Result<Transfer> {
        seamstress_io::try_file(path)?;
        let (puzzle, mut done) = (&self.0.puzzle, Transfer::default());
        let (failed, stopped) =
            (|cause: std::io::Error| Error::io("write", path, &cause), Error::new("stopped"));
        let written = seamstress_io::write_whole_with(path, |file| {
            let mut out = BufWriter::new(file);
            done.complete = self.each_page(control, |rows| {
                let clauses = Vec::from_iter(rows.iter().filter_map(|row| row.proved_clause(puzzle)));
                let lines = Vec::from_iter(clause_lines(puzzle, clauses.iter()));
                (done.clauses, done.dropped) =
                    (done.clauses + lines.len(), done.dropped + rows.len() - lines.len());
                lines.iter().try_for_each(|line| writeln!(out, "{line}")).map_err(failed).map(|()| true)
            })?;
            if done.clauses == 0 {
                writeln!(out, "# no clauses").map_err(failed)?;
            }
            if done.complete { out.flush().map_err(failed) } else { Err(stopped.clone()) }
        });
        match written {
            Err(error) if error == stopped => Ok(Transfer::default()),
            written => written.map(|()| done),
        }
    }

    /// Replays every clause that lacks this user's seal, and seals it or throws it out.
    pub fn replay(&self, control: &Control) -> Result<Transfer> {
        let (visit, sealed) = (Visit::new(self, &self.0.puzzle)?, AtomicUsize::new(0));
        let complete = self.each_page(control, |mut rows| {
            rows.retain(|row| !self.0.sealer.trusts(row));
            share_replays(rows.len(), control, |nth, control| {
                sealed.fetch_add(visit.replays(&mut rows[nth].clone(), control).into(), Ordering::Relaxed);
                if control.stopped() { Err(None) } else { Ok(()) }
            })
        })?;
        let (usage, failure) = visit.close();
        let done = Transfer {
            clauses: sealed.into_inner(),
            dropped: usage.dropped,
            complete,
            warnings: usage.warnings,
        };
        failure.map_or(Ok(done), Err)
    }

    /// Gives `take` all the rows, for as long as it says to go on. Returns whether it came to the end.
    fn each_page(&self, control: &Control, mut take: impl FnMut(Vec<Row>) -> Result<bool>) -> Result<bool> {
        let mut next = Some(i64::MIN);
        while let Some(first) = next {
            let ids = self.table().ids_from(first, PAGE)?;
            let rows = self.table().rows(&ids)?;
            if control.stopped() || !take(rows)? {
                return Ok(false);
            }
            next = ids.last().filter(|&&last| last >= first).and_then(|last| last.checked_add(1));
        }
        Ok(true)
    }
}
