//! A worker: threads that run tickets, while the calling thread records them so that they never wait for a disk.

use std::sync::{Mutex, mpsc};
use std::time::Instant;

use super::dealer::Dealer;
use super::folder::Campaign;
use super::queue::Queue;
use super::recorder::Recorder;
use super::stops::Stops;
use super::worker::{Shift, Worked, Worker};
use crate::Control;
use crate::category::Category;
use crate::error::{Result, refuse};
use crate::search::ticket;
use crate::steer::{Subject, Watch};

/// The most entries that wait to be recorded.
const MOST_WAITING: usize = 4096;

impl Campaign {
    /// Runs the shard's unfinished tickets, one on each thread, until none is allowed or `control` stops.
    ///
    /// `warn` is told of troubles that do not end the work, such as a slip in the allowlist. A ticket that is cut
    /// short leaves no trace, except for a new best if the recipe is flow or the shift has signals. After an error, the
    /// ledger holds what it did at the last save.
    pub fn run(&self, shift: &Shift, control: &Control, warn: impl Fn(&str)) -> Result<Worked> {
        if shift.repair.is_some() && self.manifest.terms.goal() != Category::Matches {
            refuse!(
                "a campaign has nothing to repair unless it hunts for matches. Give its boards to `repair --category {}`",
                self.manifest.terms.goal()
            );
        }
        let (started, options) = (Instant::now(), self.search_options()?);
        let allowed = self.allowlist()?.unwrap_or_else(|| vec![true; self.roots()]);
        let queue = Mutex::new(Queue::new(self, shift.shard, allowed));
        let root = self.roots.board(&self.start, 0)?;
        let at_once = self.tickets().div_ceil(shift.shard.count.into()).min(control.threads() as u64);
        ticket::check_memory(&root, &options, at_once as usize)?;
        self.try_folders()?;
        let version = ticket::version(&root, &options)?;
        let dealer = Dealer::new(shift.shard, at_once.max(1) as usize);
        let dealer = self.manifest.has_handovers().then(|| Mutex::new(dealer));
        let (threads, (sender, entries)) = (control.step(), mpsc::sync_channel(MOST_WAITING));
        let (category, grid, most) = (self.category(), self.start.grid(), Some(self.most()?));
        let subject = Subject { command: "campaign", category, grid, most, shard: Some(shift.shard) };
        let watch = Watch::new(&shift.signals, subject, &threads)?;
        let stops = Stops::new(self, &shift.signals, &watch, &threads);
        let worker = Worker { campaign: self, shift, version, queue, dealer, watch: &watch, stops };
        let mut recorder = Recorder::new(&worker, control, &warn)?;
        let ((), summary) = watch.over(|| {
            let (recorded, worked) = std::thread::scope(|scope| {
                let (worker, options, threads) = (&worker, &options, &threads);
                let running = scope.spawn(move || {
                    let work = |_| worker.work(options, &sender, threads);
                    threads.on_each_thread(work).into_iter().collect::<Result<()>>()
                });
                let recorded = recorder.record(entries);
                threads.stop();
                (recorded, running.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            });
            recorded.map_err(|error| error.and("The ledger is intact, and `run` goes on from it")).and(worked)
        })?;
        let (left, seconds) = (worker.queue().left(), started.elapsed().as_secs_f64());
        let (reached, stopped_by) = (summary.reached, worker.stops.board());
        let best = recorder.worked.best.max(worker.new_best());
        Ok(Worked { shard: shift.shard, left, seconds, best, reached, stopped_by, ..recorder.worked })
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::campaign::Setup;
    use crate::puzzle::{Clues, Puzzle};

    #[test]
    fn a_ticket_of_flow_that_is_cut_short_leaves_its_new_best() {
        let (scratch, control) = (tempfile::tempdir().unwrap(), Control::new().with_threads(1));
        let setup = Setup { tickets: 1, placements: 1_000_000_000_000, ..Setup::default() };
        let start = Clues::All.board(&Puzzle::eternity2());
        let campaign = Campaign::init(&scratch.path().join("hunt"), &start, &setup, &control).unwrap();
        let worked = std::thread::scope(|scope| {
            let worker = scope.spawn(|| campaign.run(&Shift::default(), &control, |_| {}));
            while !worker.is_finished() && !control.progress().message.contains("best") {
                std::thread::sleep(Duration::from_millis(5));
            }
            control.stop();
            worker.join().unwrap().unwrap()
        });
        let status = campaign.status().unwrap();
        assert_eq!((status.done, Some(status.best_board.unwrap().score)), (0, worked.best));
        let refusal = campaign.replay_best(&Control::new()).unwrap_err();
        assert!(refusal.to_string().contains("no ticket is finished"), "{refusal}");
    }
}
