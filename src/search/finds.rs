//! What the threads of a search share: the best board, the boards kept, and the count of placements.

use std::collections::HashSet;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use super::options::Options;
use super::outcome::Outcome;
use crate::Control;
use crate::engine::meter::Watcher;
use crate::error::Result;
use crate::format;
use crate::puzzle::Board;
use crate::steer::Watch;

/// So many boards that were not kept are remembered, so that a long hunt grows only by the ids of those that are.
const REMEMBERED: usize = 50_000;

/// What takes each board that is kept.
pub(crate) type Sink<'a> = &'a (dyn Fn(&Board) -> Result<()> + Sync);

/// The name of the file for a kept board with this merit and id.
pub(crate) fn link_name(merit: usize, id: &str) -> String {
    format!("{merit}-{}.url", format::printable(id, 64).get(..16).unwrap_or(""))
}

fn short(id: &str) -> u128 {
    u128::from_str_radix(&id[..32], 16).expect("an id is hexadecimal")
}

pub(super) struct Finds<'a> {
    options: &'a Options,
    sink: Sink<'a>,
    watch: Option<&'a Watch<'a>>,
    started: Instant,
    store: Mutex<Store>,
}

#[derive(Default)]
struct Store {
    best: Option<(usize, Board)>,
    /// The ids of the boards that were kept, and of the latest others.
    seen: [HashSet<u128>; 2],
    kept: u64,
    known: u64,
    placements: u64,
}

impl<'a> Finds<'a> {
    pub(super) fn new(options: &'a Options, sink: Sink<'a>, watch: Option<&'a Watch<'a>>) -> Self {
        Self { options, sink, watch, started: Instant::now(), store: Mutex::default() }
    }

    fn store(&self) -> MutexGuard<'_, Store> {
        self.store.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Counts a board unless it or a turned copy has come before, and passes it to the sink if it is to be kept.
    pub(super) fn offer(&self, board: &Board) -> Result<()> {
        let (merit, id) = (self.options.goal().count(board), format::id(board.layout(), board.puzzle()));
        let mut store = self.store();
        if store.seen.iter().any(|seen| seen.contains(&short(&id))) {
            return Ok(());
        }
        let is_best = store.best.as_ref().is_none_or(|&(best, _)| merit > best);
        if is_best {
            store.best = Some((merit, board.clone()));
            let mut file = self.options.output.iter().filter(|path| !seamstress_io::is_stream(path));
            file.try_for_each(|path| format::save_find(path, board))?;
        }
        let is_kept = self.options.keep.map_or(is_best, |keep| merit >= keep);
        if store.seen[1].len() == REMEMBERED {
            store.seen[1].clear();
        }
        store.seen[usize::from(!is_kept)].insert(short(&id));
        if is_kept {
            store.kept += 1;
            if let Some(folder) = &self.options.out {
                let path = folder.join(link_name(merit, &id));
                store.known += u64::from(path.exists());
                format::save_find(&path, board)?;
            }
            (self.sink)(board)?;
        }
        if let Some(watch) = self.watch {
            watch.count(board, merit);
            watch.offer(board, merit);
        }
        Ok(())
    }

    /// Starts from the best board of an earlier run, which is not counted or kept again.
    pub(super) fn remember(&self, board: Board) {
        let mut store = self.store();
        store.seen[0].insert(short(&format::id(board.layout(), board.puzzle())));
        let merit = self.options.goal().count(&board);
        self.watch.inspect(|watch| watch.knows_of(merit));
        store.best = Some((merit, board));
    }

    /// The placements and the best board so far.
    pub(super) fn so_far(&self) -> (u64, Option<Board>) {
        let store = self.store();
        (store.placements, store.best.as_ref().map(|(_, best)| best.clone()))
    }

    /// The lowest score at which a board would be kept.
    pub(super) fn least_kept(&self) -> usize {
        self.options.keep.unwrap_or_else(|| self.store().best.as_ref().map_or(0, |(best, _)| best + 1))
    }

    /// Whether a board of this merit would be the best, or be kept.
    pub(super) fn wants(&self, merit: usize) -> bool {
        merit >= self.least_kept() || self.store().best.as_ref().is_none_or(|&(best, _)| merit > best)
    }

    pub(super) fn has_a_board(&self) -> bool {
        self.store().best.is_some()
    }

    /// The outcome, with `start` as the best board if no other was offered.
    pub(super) fn finish(self, start: &Board) -> Outcome {
        let store = self.store.into_inner().unwrap_or_else(PoisonError::into_inner);
        let best = store.best.map_or_else(|| start.clone(), |(_, best)| best);
        let seconds = self.started.elapsed().as_secs_f64();
        Outcome {
            boards: store.kept,
            known: store.known,
            ..Outcome::new(best, self.options.goal(), store.placements, seconds)
        }
    }
}

impl Watcher for Finds<'_> {
    /// Adds to the placements, and shows how the search stands.
    fn report(&self, placements: u64, depth: usize, control: &Control) {
        let mut store = self.store();
        store.placements += placements;
        self.watch.inspect(|watch| watch.spend(placements));
        if let Some(line) = self.watch.map(Watch::line) {
            let done = self.options.placements.map(|limit| store.placements as f64 / limit as f64);
            control.report(format!("{line} | depth {depth}"), done);
        }
    }
}
