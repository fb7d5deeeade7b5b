//! One job's use of a store: what it adds, and the tally of what it took.
//!
//! Changes wait for a thread that writes them once a second. A store that fails is a warning, as the job can do without it.

use std::collections::HashSet;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use seamstress_core::counted;
use serde::Serialize;

use super::folder::Store;
use super::row::{Row, best_filling, hash};
use super::table::Change;
use crate::Control;
use crate::check::Clauses;
use crate::error::{Error, Result, refuse};
use crate::puzzle::{Board, Claim, Clause, Layout, Puzzle};

const BETWEEN_WRITES: Duration = Duration::from_secs(1);
/// A job raises the worth of so many clauses at most, so that it does not rewrite a large store.
const MOST_CREDITED: usize = 2000;

/// What a store did for a job. It serialises as `store` in the job's JSON.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Usage {
    /// How many of its clauses applied.
    pub applied: usize,
    /// The time that proving those had taken, on one thread.
    pub proof_seconds: f64,
    /// How many clauses were added, or made stronger.
    pub added: usize,
    /// How many were thrown out, as they failed their replay.
    pub dropped: usize,
    /// What the user should know, in sentences.
    pub warnings: Vec<String>,
}

#[derive(Default)]
struct Account {
    usage: Usage,
    waiting: Vec<Change>,
    /// The rows that have been counted as applied, or that are the job's own.
    met: HashSet<i64>,
    dropped: HashSet<i64>,
    failure: Option<Error>,
}

pub(crate) struct Visit {
    pub(super) store: Store,
    had_clauses: bool,
    account: Arc<Mutex<Account>>,
    writer: Option<(Sender<()>, JoinHandle<()>)>,
}

fn lock(account: &Mutex<Account>) -> MutexGuard<'_, Account> {
    account.lock().unwrap_or_else(PoisonError::into_inner)
}

fn write(store: &Store, account: &Mutex<Account>) {
    let (changes, sealer) = (std::mem::take(&mut lock(account).waiting), &store.0.sealer);
    let rank = |row: &Row| (row.max_breaks(), sealer.trusts(row));
    if !changes.is_empty() {
        let written = store.table().write(&changes, &|new, old| rank(new) > rank(old));
        match written {
            Ok(added) => lock(account).usage.added += added,
            Err(error) => lock(account).failure = Some(error),
        }
    }
}

impl Visit {
    /// A visit to the `store` of a job on `puzzle`, if it has one.
    pub fn of(store: &Option<Store>, puzzle: &Puzzle) -> Result<Option<Self>> {
        store.as_ref().map(|store| Self::new(store, puzzle)).transpose()
    }

    pub(super) fn new(store: &Store, puzzle: &Puzzle) -> Result<Self> {
        if store.0.puzzle != *puzzle {
            refuse!(
                "{}: this store was opened for another puzzle than {}",
                store.0.path.display(),
                puzzle.name()
            );
        }
        let had_clauses = !store.table().ids_from(i64::MIN, 1)?.is_empty();
        let (account, (stop, stopped)) = (Arc::<Mutex<Account>>::default(), mpsc::channel());
        let shared = (store.clone(), account.clone());
        let writer = std::thread::Builder::new().spawn(move || {
            while stopped.recv_timeout(BETWEEN_WRITES) == Err(RecvTimeoutError::Timeout) {
                write(&shared.0, &shared.1);
            }
        });
        let writer = writer.map_err(|cause| Error::cannot("start the store's thread", &cause))?;
        Ok(Self { store: store.clone(), had_clauses, account, writer: Some((stop, writer)) })
    }

    pub(super) fn puzzle(&self) -> &Puzzle {
        &self.store.0.puzzle
    }

    pub(super) fn change(&self, change: Change) {
        lock(&self.account).waiting.push(change);
    }

    /// What was read, or nothing if the store has failed.
    pub(super) fn or_nothing<T: Default>(&self, read: Result<T>) -> T {
        read.map_err(|error| lock(&self.account).failure = Some(error)).unwrap_or_default()
    }

    /// Keeps a clause that this process has proved in so many `seconds`, leaning on nothing that it had not checked.
    pub fn keep(&self, clause: &Clause, seconds: f64) {
        self.add(clause, Vec::new(), seconds, true);
    }

    /// The same for the clause of `claim`, with the filling that it shows to be best.
    pub fn keep_claim(&self, claim: &Claim, clause: &Clause, seconds: f64) {
        self.add(clause, best_filling(claim), seconds, true);
    }

    /// The same where the proof rests on files, so that it is replayed before its first use.
    pub fn keep_unsealed(&self, claim: &Claim, clause: &Clause, seconds: f64) {
        self.add(clause, best_filling(claim), seconds, false);
    }

    fn add(&self, clause: &Clause, filling: Vec<u8>, seconds: f64, is_checked: bool) {
        let Some((row, filing)) = Row::new(clause, self.puzzle(), seconds) else { return };
        let mut row = Row { filling, ..row };
        if is_checked {
            self.store.0.sealer.seal(&mut row);
        }
        lock(&self.account).met.insert(row.id);
        self.change(Change::Add(row, filing));
    }

    /// Counts a row as applied, once.
    pub(super) fn credit(&self, row: &Row) {
        let account = &mut *lock(&self.account);
        if account.met.insert(row.id) {
            account.usage.applied += 1;
            account.usage.proof_seconds += row.seconds;
            if account.usage.applied <= MOST_CREDITED {
                account.waiting.push(Change::Update(Row { uses: row.uses.saturating_add(1), ..row.clone() }));
            }
        }
    }

    /// Whether a clause of another job has applied.
    pub fn has_given(&self) -> bool {
        lock(&self.account).usage.applied > 0
    }

    pub(super) fn throw_out(&self, row: &Row) {
        let account = &mut *lock(&self.account);
        if account.dropped.insert(row.id) {
            account.waiting.push(Change::Drop(row.id));
        }
    }

    /// Whether a row is known to be true. One without our seal is replayed now, and then sealed or thrown out.
    pub(super) fn vouches(&self, row: &mut Row, control: &Control) -> bool {
        self.store.0.sealer.trusts(row) || !control.stopped() && self.replays(row, control)
    }

    pub(super) fn replays(&self, row: &mut Row, control: &Control) -> bool {
        let replay = |clause| Clauses::new(self.puzzle(), vec![clause]).confirm(&[0], control).ok();
        let (sealer, replayed) = (&self.store.0.sealer, row.proved_clause(self.puzzle()).and_then(replay));
        match replayed {
            Some(true) if !sealer.trusts(row) => {
                sealer.seal(row);
                self.change(Change::Update(row.clone()));
            }
            Some(_) => {}
            None => self.throw_out(row),
        }
        replayed == Some(true)
    }

    /// Replays and keeps those of the clauses at these `positions` that have not come in before. A false one is an error.
    ///
    /// Returns false if it was stopped first.
    pub fn admit(&self, clauses: &Clauses, positions: &[usize], control: &Control) -> Result<bool> {
        let all = Vec::from_iter(clauses.of(self.puzzle())?);
        let one = |position: usize, control: &Control| {
            let is_sealed = |(new, _): (Row, _)| {
                let old = self.or_nothing(self.store.table().rows(&[new.id])).pop();
                let is_same = |old: &Row| (&old.statement, &old.proof) == (&new.statement, &new.proof);
                old.filter(|old| is_same(old) && self.store.0.sealer.trusts(old))
                    .inspect(|old| self.credit(old))
                    .is_some()
            };
            if !(self.had_clauses && Row::new(all[position], self.puzzle(), 0.0).is_some_and(is_sealed)) {
                let started = Instant::now();
                clauses.confirm(&[position], control)?.then_some(()).ok_or(None)?;
                self.keep(all[position], started.elapsed().as_secs_f64() * control.threads() as f64);
            }
            Ok(())
        };
        share_replays(positions.len(), control, |nth, control| one(positions[nth], control))
    }

    /// The best board that was [remembered](Self::remember) for this `request`. It is legal, and nothing else is known of it.
    pub fn repaired(&self, request: &str) -> Option<Board> {
        let edges = self.or_nothing(self.store.table().repaired(hash(request.as_bytes())))?;
        Layout::from_edges(self.puzzle().grid(), &edges).ok()?.legal_board(self.puzzle())
    }

    pub fn remember(&self, request: &str, board: &Board) {
        let (request, score) = (hash(request.as_bytes()), board.score() as u32);
        self.change(Change::Repaired { request, score, edges: board.edges() });
    }

    pub fn warn(&self, sentence: &str) {
        lock(&self.account).usage.warnings.push(sentence.into());
    }

    /// Writes what is waiting, and reports.
    pub fn finish(self) -> Usage {
        let had_clauses = self.had_clauses;
        let (mut usage, failure) = self.close();
        if had_clauses && usage.applied == 0 {
            usage.warnings.push("none of the store's clauses applies here".into());
        }
        usage.warnings.extend(failure.map(|error| format!("the store missed some of this run: {error}")));
        usage
    }

    /// The same for a job that is about the store, and fails with it.
    pub(super) fn close(mut self) -> (Usage, Option<Error>) {
        self.stop_writing();
        let Account { mut usage, dropped, failure, .. } = std::mem::take(&mut *lock(&self.account));
        usage.dropped = dropped.len();
        if usage.dropped > 0 {
            let many = counted(usage.dropped, "clause");
            usage.warnings.push(format!("threw {many} out of the store, as false or damaged"));
        }
        let keyless =
            |why| format!("the store has no key, so each run replays the clauses that it uses: {why}");
        usage.warnings.extend(self.store.0.keyless.as_ref().map(keyless));
        (usage, failure)
    }

    fn stop_writing(&mut self) {
        if let Some((stop, writer)) = self.writer.take() {
            drop(stop);
            drop(writer.join());
            write(&self.store, &self.account);
        }
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        self.stop_writing();
    }
}

/// Runs so `many` replays: each on one thread, or if they are few, each on all. Returns false if it was stopped first.
pub(super) fn share_replays(
    many: usize,
    control: &Control,
    replay: impl Fn(usize, &Control) -> std::result::Result<(), Option<Error>> + Sync,
) -> Result<bool> {
    let ending = if many < 8 * control.threads() {
        (0..many).try_for_each(|nth| replay(nth, control))
    } else {
        control
            .share_out("replaying clause", many, |nth, control| replay(nth, &control.clone().with_threads(1)))
    };
    ending.map(|()| true).or_else(|error| error.map_or(Ok(false), Err))
}
