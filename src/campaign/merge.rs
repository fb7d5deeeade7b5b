//! Joining the ledgers of copies of a campaign. Nothing is taken in until all of it is verified.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use rustc_hash::FxHashSet;
use seamstress_io::Scratch;

use super::files::{LEDGER, make_folder};
use super::folder::Campaign;
use super::ledger::{self, Entry, Reader, Writer};
use crate::error::{Error, Result, refuse};
use crate::{Control, Shard};

/// What a merge brought.
#[derive(Clone, Debug, Default, serde::Serialize)]
#[non_exhaustive]
pub struct Merged {
    /// Whether it was done. One that is stopped brings nothing.
    #[doc(hidden)]
    pub merged: bool,
    /// How many tickets were not finished here before.
    #[serde(rename = "added")]
    pub tickets: u64,
    /// How many boards were verified, new or not.
    pub verified: u64,
    /// How many results of tickets and repairs were here already.
    pub known: u64,
    /// The time that it took.
    pub seconds: f64,
}

/// What the campaign has, and the drafts of what it is to gain.
struct Intake {
    tickets: FxHashSet<i64>,
    seals: FxHashSet<(i64, i64)>,
    repairs: HashSet<(String, String)>,
    drafts: Writer,
    merged: Merged,
}

impl Intake {
    fn take(&mut self, entry: &Entry) -> Result<()> {
        let mut is_repeat = false;
        let is_new = match entry {
            Entry::Ticket(row, boards, _) => {
                self.merged.verified += boards.len() as u64;
                is_repeat = !self.tickets.insert(row.number);
                self.merged.tickets += u64::from(!is_repeat);
                self.seals.insert((row.number, row.seal))
            }
            Entry::Repair { of, board, .. } => {
                self.merged.verified += 1;
                self.repairs.insert((of.clone(), board.id.clone()))
            }
        };
        self.merged.known += u64::from(!is_new);
        if is_new { self.drafts.add(entry, is_repeat) } else { Ok(()) }
    }
}

impl Campaign {
    /// Adds what `sources` have and this campaign lacks. Each is a copy's folder or one of its ledger files.
    ///
    /// Another campaign, a changed asset or a forged board is refused by name, and then nothing is added. Nor is
    /// anything if `control` stops, which gives `None`. The sources are never changed, and may be at work.
    pub fn merge(&self, sources: &[PathBuf], control: &Control) -> Result<Option<Merged>> {
        Ok(Some(self.merge_report(sources, control)?).filter(|report| report.merged))
    }

    /// Does what [`merge`](Self::merge) does, and reports on it even if it is stopped.
    #[doc(hidden)]
    pub fn merge_report(&self, sources: &[PathBuf], control: &Control) -> Result<Merged> {
        let started = Instant::now();
        let files =
            sources.iter().map(|source| self.ledgers_of(source)).collect::<Result<Vec<_>>>()?.concat();
        let folder = self.folder.join(LEDGER);
        make_folder(&folder)?;
        let scratch = Scratch::in_folder(&folder).map_err(|cause| Error::io("write", &folder, &cause))?;
        let intake = Mutex::new(self.intake(&scratch.path(), control)?);
        let outcome = control.share_out("verifying ledger", files.len(), |file, _| {
            let entries = Reader::with(&files[file], self.id(), |ledger| {
                let entries = ledger.entries()?;
                entries.iter().try_for_each(|entry| self.verify_entry(entry).map(drop))?;
                Ok(entries)
            })?;
            let mut intake = intake.lock().unwrap_or_else(PoisonError::into_inner);
            Ok(entries.iter().try_for_each(|entry| intake.take(entry))?)
        });
        match outcome {
            Err(Some(error)) => return Err(error.and("Nothing was merged")),
            Err(None) => return Ok(Merged { seconds: started.elapsed().as_secs_f64(), ..Merged::default() }),
            Ok(()) => {}
        }
        let Intake { mut drafts, merged, .. } = intake.into_inner().unwrap_or_else(PoisonError::into_inner);
        drafts.save()?;
        let kept = |draft: &PathBuf| folder.join(draft.file_name().unwrap_or_default());
        for draft in &drafts.files {
            std::fs::rename(draft, kept(draft)).map_err(|cause| Error::io("write", &kept(draft), &cause))?;
        }
        // Not every system can sync a folder.
        let _ = std::fs::File::open(&folder).and_then(|folder| folder.sync_all());
        for draft in drafts.files.iter().filter(|_| self.manifest.out.is_some()) {
            let entries = Reader::with(&kept(draft), self.id(), Reader::entries)?;
            entries
                .iter()
                .try_for_each(|entry| self.save_links(entry))
                .map_err(|error| error.and("The merge is done"))?;
        }
        Ok(Merged { merged: true, seconds: started.elapsed().as_secs_f64(), ..merged })
    }

    fn ledgers_of(&self, source: &Path) -> Result<Vec<PathBuf>> {
        if source.is_file() {
            return Ok(vec![source.to_owned()]);
        }
        let other = Self::open(source)?;
        if other.id() != self.id() {
            let differences = self.manifest.differences(&other.manifest).join(", ");
            refuse!(
                "{}: this is another campaign than {}. They differ in: {differences}",
                source.display(),
                self.folder.display()
            );
        }
        ledger::files(source)
    }

    fn intake(&self, scratch: &Path, control: &Control) -> Result<Intake> {
        let (tickets, seals, repairs, merged) = Default::default();
        let drafts = Writer::new(scratch, self.id(), Shard::default(), self.manifest.has_handovers());
        let mut intake = Intake { tickets, seals, repairs, drafts, merged };
        let read = |ledger: &Reader| Ok((ledger.rows(None)?, ledger.repairs()?));
        for (rows, repairs) in self.read_each(&ledger::files(&self.folder)?, control, read)? {
            intake.tickets.extend(rows.iter().map(|row| row.number));
            intake.seals.extend(rows.iter().map(|row| (row.number, row.seal)));
            intake.repairs.extend(repairs);
        }
        Ok(intake)
    }
}
