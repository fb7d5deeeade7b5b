//! The threads of a worker, which run tickets and repairs.

use std::path::PathBuf;
use std::sync::mpsc::SyncSender;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use serde::{Serialize, Serializer};

use super::boards::Find;
use super::dealer::{Dealer, Hand, Source};
use super::folder::{Campaign, holding};
use super::ledger::{BookmarkId, Entry, Packed, Reader, Start};
use super::queue::{Job, Queue};
use super::stops::Stops;
use super::ticket::{Ending, Played};
use crate::engine::standing::{Bookmark, Standing};
use crate::error::Result;
use crate::puzzle::{Board, Cell};
use crate::search::Options;
use crate::steer::{Signals, Watch};
use crate::{Control, Shard, repair};

/// How long a thread with nothing to do waits before it asks again.
const IDLE: Duration = Duration::from_millis(20);

/// What one worker is to do.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Shift {
    /// Its share of the tickets: all by default.
    pub shard: Shard,
    /// Repair each kept board that is the shard's best so far, or ties with it, for this long on one thread.
    pub repair: Option<Duration>,
    /// When all workers in the folder are to stop, and whom to tell when this one beats the campaign's best.
    pub signals: Signals,
}

/// What a worker did.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Worked {
    /// Its share of the tickets.
    #[serde(serialize_with = "as_text")]
    pub shard: Shard,
    /// How many tickets it finished.
    pub ran: u64,
    /// How many tickets of its shard are not finished, because it was stopped or the allowlist holds them back.
    pub left: u64,
    /// The best score of its tickets and repairs.
    pub best: Option<usize>,
    /// How many boards it repaired.
    pub repairs: u64,
    /// The placements of its tickets.
    pub placements: u64,
    /// The time that they took, summed over the threads.
    pub search_seconds: f64,
    /// The time that it worked for.
    pub seconds: f64,
    /// Whether the campaign has a board that reaches [`stop_at`](Signals::stop_at).
    pub reached: bool,
    /// The file of the board that stopped it: one that reached its goal, or another worker's.
    pub stopped_by: Option<PathBuf>,
}

fn as_text<S: Serializer>(shard: &Shard, serializer: S) -> std::result::Result<S::Ok, S::Error> {
    serializer.collect_str(shard)
}

/// What the threads of a worker share.
pub(super) struct Worker<'a> {
    pub campaign: &'a Campaign,
    pub shift: &'a Shift,
    /// The version of the search that runs the tickets.
    pub version: u32,
    pub queue: Mutex<Queue<'a>>,
    /// With flow, what its tickets begin with.
    pub dealer: Option<Mutex<Dealer>>,
    pub watch: &'a Watch<'a>,
    pub stops: Stops<'a>,
}

/// A thread leaves when all is done, or after an error or a panic. Either way the others must not wait for it.
struct StopOnDrop<'a>(&'a Control);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.stop();
    }
}

impl<'a> Worker<'a> {
    pub fn queue(&self) -> MutexGuard<'_, Queue<'a>> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn dealer(&self) -> Option<MutexGuard<'_, Dealer>> {
        self.dealer.as_ref().map(|dealer| dealer.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Takes job after job.
    pub fn work(&self, options: &Options, entries: &SyncSender<Entry>, threads: &Control) -> Result<()> {
        let _leaving = StopOnDrop(threads);
        while !threads.stopped() {
            let job = self.queue().next_job();
            let entry = match job {
                Job::Ticket(number) => self.play(number, options, threads)?,
                Job::Repair(find) => self.repair(&find, threads)?,
                Job::Wait => {
                    std::thread::sleep(IDLE);
                    continue;
                }
                Job::Leave => break,
            };
            self.queue().busy -= 1;
            if entry.is_some_and(|entry| entries.send(entry).is_err()) {
                break;
            }
        }
        Ok(())
    }

    fn play(&self, number: u64, options: &Options, threads: &Control) -> Result<Option<Entry>> {
        let start = self.start();
        let given = start.as_ref().map(|start| start.took.clone()).unwrap_or_default();
        let Played { row, boards, handover, .. } =
            match self.campaign.play(number, start, options, threads, Some(self.watch))? {
                Ending::Whole(played) => *played,
                Ending::CutShort(best) => {
                    self.queue().give_back(number);
                    return self.rescue(number, &best);
                }
            };
        if let Some((mut dealer, handover)) = self.dealer().zip(handover.as_ref()) {
            dealer.finish(&given, &row, handover);
        }
        let entry = Entry::Ticket(row, boards, handover.as_ref().map(Packed::new));
        if self.shift.repair.is_some() {
            self.campaign.verify_entry(&entry)?.into_iter().for_each(|find| self.queue().offer(find));
        }
        Ok(Some(entry))
    }

    /// The best that this worker has found, if it must outlast its ticket: because it was signalled, or because a ticket of
    /// flow may go another way when it begins again.
    pub fn new_best(&self) -> Option<usize> {
        self.watch.signalled().filter(|_| self.shift.signals.are_set() || self.dealer.is_some())
    }

    /// A ticket that is cut short leaves nothing but a [new best](Self::new_best).
    fn rescue(&self, number: u64, best: &Board) -> Result<Option<Entry>> {
        let terms = &self.campaign.manifest.terms;
        let merit = self.campaign.category().count(best);
        if self.new_best() != Some(merit) {
            return Ok(None);
        }
        self.stops.offer(best)?;
        let entry =
            Entry::Repair { ticket: number as i64, of: String::new(), board: self.campaign.stored(best)? };
        Ok(terms.keep.is_none_or(|keep| merit >= keep).then_some(entry))
    }

    /// With flow, what the next ticket begins with.
    fn start(&self) -> Option<Start> {
        let left = self.queue().left();
        let Hand { cuts, bookmarks, ways } = self.dealer()?.deal(left);
        let found = bookmarks.into_iter().filter_map(|(id, source)| Some((id, self.bookmark(id, source)?)));
        let (took, bookmarks) = found.filter(|(_, bookmark)| bookmark.is_plausible()).unzip();
        Some(Start { standing: Standing { cuts, bookmarks }, took, ways })
    }

    /// One that cannot be read stays open in the ledger, for a later run.
    fn bookmark(&self, id: BookmarkId, source: Source) -> Option<Bookmark> {
        let path = match source {
            Source::Own(bookmark) => return Some(bookmark),
            Source::File(path) => path,
        };
        let packed = Reader::with(&path, self.campaign.id(), |ledger| ledger.handover(id.ticket)).ok()??;
        packed.handover().ok()?.left.into_iter().nth(id.nth.into())
    }

    /// A repair that is cut short is recorded only if it has gained, so that otherwise it is made again.
    fn repair(&self, find: &Find, threads: &Control) -> Result<Option<Entry>> {
        let campaign = self.campaign;
        let is_fixed = |&cell: &Cell| campaign.start.get(cell).is_some() || find.board.get(cell).is_none();
        let fixed = find.board.grid().cells().filter(is_fixed).collect();
        let options = repair::Options { held: holding(&fixed)?, ..repair::Options::default() };
        let job = threads.step().silent().with_threads(1).with_seed(campaign.ticket(find.ticket).seed);
        let job = job.with_time(self.shift.repair.unwrap_or_default());
        let signal = |board: &Board| {
            self.watch.offer(board, campaign.category().count(board));
            Ok(())
        };
        let repaired = repair::repair(&find.board, &options, &job, signal)?.board;
        self.stops.offer(&repaired)?;
        let has_gained = repaired.score() > find.score;
        let board = campaign.stored(if has_gained { &repaired } else { &find.board })?;
        let entry = Entry::Repair { ticket: find.ticket as i64, of: find.id.clone(), board };
        Ok((has_gained || !threads.stopped()).then_some(entry))
    }
}
