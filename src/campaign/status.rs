//! How a campaign stands. A ticket or a board counts once, however many ledger files have it.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::boards::{Find, credited};
use super::folder::Campaign;
use super::ledger::{self, Reader, Row};
use super::roots::Root;
use crate::error::{Error, Result};
use crate::steer::{Evidence, Forecast, Rise, forecast};
use crate::{Control, format};

/// The pace is taken over the last so many tickets' time, and at least so many seconds.
const LATELY: (f64, f64) = (8.0, 5.0);

/// The ledger does not say how many families the tickets ended with. Flow and the beam end with one in about so many placements.
const WORK_A_FAMILY: f64 = 7e5;

/// How a campaign stands.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Status {
    /// The campaign's [id](Campaign::id).
    pub campaign: String,
    /// How many tickets it has.
    pub tickets: u64,
    /// How many tickets are finished.
    pub done: u64,
    /// How many of the others the allowlist holds back.
    pub held_back: u64,
    /// How many distinct boards are kept.
    pub boards: u64,
    /// How many of them there are at each score.
    pub by_score: BTreeMap<usize, u64>,
    /// How many families have their best board at each of the higher scores. A ticket with no kept board counts as one.
    pub unrelated: BTreeMap<usize, u64>,
    /// How many of the kept boards came from repair.
    pub repaired: u64,
    /// The best score, kept or not.
    pub best: Option<usize>,
    /// The ticket that it is credited to.
    pub best_ticket: Option<u64>,
    /// That ticket if it is finished, or else the best that is.
    pub(super) best_finished: Option<u64>,
    /// The best board that is kept.
    pub best_board: Option<Find>,
    /// Each ticket that beat all that had ended before it, with the time on one core until its end.
    pub climb: Vec<Rise>,
    /// The next three scores, on as many cores as were last at work, or none if too little is known.
    pub forecast: Vec<Forecast>,
    /// How many tickets reached each depth: for the depth-first search within its rules, and otherwise
    /// without a break in the best board.
    pub by_depth: BTreeMap<usize, u64>,
    /// One for each root, in order.
    pub roots: Vec<RootYield>,
    /// The tickets that were run twice by one version of the search and from the same start, with different results.
    pub conflicts: Vec<u64>,
    /// The placements of the finished tickets.
    pub placements: u128,
    /// The time that they took, on one core.
    pub core_seconds: f64,
    /// The time that the unfinished and allowed tickets will take on one core, once there is a ticket to go by.
    pub core_seconds_left: Option<f64>,
    /// The same on as many cores as were last at work.
    pub seconds_left: Option<f64>,
    /// How many that is.
    pub(super) cores: f64,
    /// What is wrong with the allowlist, which is then left out of account.
    pub allowlist_error: Option<Error>,
    /// Set this to list every root in [`by_root`](Self::by_root), and so in its JSON.
    #[doc(hidden)]
    pub all_roots: bool,
}

/// What one root has been given, and what it gave.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RootYield {
    /// Its number.
    pub root: usize,
    /// How far its probe fell short of the best, if it was probed: in nats for a beam, or else in cells.
    pub probe: Option<f32>,
    /// Whether the allowlist has it.
    pub allowed: bool,
    /// How many of the campaign's tickets are its.
    pub tickets: u64,
    /// How many of them are finished.
    pub done: u64,
    /// How many boards they are credited with.
    pub boards: u64,
    /// Their best score.
    pub best: Option<usize>,
}

impl Campaign {
    /// Reads the ledger, and changes nothing. Workers may be running.
    pub fn status(&self) -> Result<Status> {
        let files = ledger::files(&self.folder)?;
        let read = |ledger: &Reader| {
            let (rows, listed) = (ledger.rows(None)?, ledger.listed(0)?);
            let mut named = rows.iter().map(|row| row.number).chain(listed.iter().map(|board| board.ticket));
            named.try_for_each(|number| self.known_ticket(number).map(drop))?;
            Ok((rows, listed))
        };
        let (rows, listed): (Vec<Vec<Row>>, Vec<_>) =
            self.read_each(&files, &Control::new(), read)?.into_iter().unzip();
        let (mut status, mut order) =
            (self.blank_status(), Vec::with_capacity(rows.iter().map(Vec::len).sum()));
        order.extend(rows.iter().flatten().map(|row| (row.number, row)));
        order.sort_unstable_by_key(|&(number, _)| number);
        let mut counted = Vec::new();
        for runs in order.chunk_by_mut(|one, other| one.0 == other.0) {
            runs.sort_unstable_by_key(|(_, row)| (row.engine, row.start, row.seal));
            // Runs from different starts are all true, and the best counts.
            let best = runs.iter().min_by_key(|(_, row)| row.start.map(|_| Reverse(row.best)));
            let (number, row) = *best.unwrap_or(&runs[0]);
            status.count_ticket(row, self.roots.of(number as u64));
            counted.push(row);
            if runs.array_windows().any(|[(_, one), (_, other)]| {
                (one.engine, one.start) == (other.engine, other.start) && one.seal != other.seal
            }) {
                status.conflicts.push(number as u64);
            }
        }
        let boards = credited(&listed);
        for (_, board) in &boards {
            *status.by_score.entry(board.score.into()).or_default() += 1;
            status.repaired += u64::from(board.repaired);
            status.roots[self.roots.of(board.ticket as u64)].boards += 1;
        }
        status.boards = boards.len() as u64;
        status.best_board = boards
            .iter()
            .find_map(|(file, board)| self.fetch(&files[*file], board).transpose())
            .transpose()?;
        status.best_finished = status.best_ticket;
        // Once a board is kept, the best score is that of its pieces and not a ticket's word.
        if let Some(find) = &status.best_board {
            (status.best, status.best_ticket) = (Some(find.score), Some(find.ticket));
            if counted.iter().any(|row| row.number as u64 == find.ticket) {
                status.best_finished = status.best_ticket;
            }
        }
        status.unrelated = self.unrelated(&files, &boards, &counted)?;
        status.climb = climb(counted, status.best);
        let held_back = status.roots.iter().filter(|root| !root.allowed);
        status.held_back = held_back.map(|root| root.tickets - root.done).sum();
        if status.done > 0 {
            let each = status.core_seconds / status.done as f64;
            let left = each * (self.tickets() - status.done - status.held_back) as f64;
            let (cores, work) = (cores_at_work(&rows, each), status.placements as f64);
            (status.core_seconds_left, status.seconds_left) = (Some(left), Some(left / cores));
            let families = (work / WORK_A_FAMILY).max(status.unrelated.values().sum::<u64>() as f64);
            status.cores = cores;
            let (unrelated, best, rate) =
                (&status.unrelated, status.best.unwrap_or(0), cores * work / status.core_seconds);
            status.forecast = forecast(&Evidence {
                unrelated,
                families,
                best,
                most: self.most()?,
                earlier: 0.0,
                work,
                rate,
            });
        }
        Ok(status)
    }

    fn blank_status(&self) -> Status {
        let allowlist = self.allowlist();
        let allowed = allowlist.as_ref().ok().and_then(Option::as_ref);
        let roots = self.roots.list().iter().zip(self.roots.shares(self.tickets())).enumerate();
        let blank = |(number, (root, tickets)): (usize, (&Root, u64))| RootYield {
            root: number,
            probe: root.probe,
            allowed: allowed.is_none_or(|allowed| allowed[number]),
            tickets,
            ..RootYield::default()
        };
        let (campaign, tickets, roots) = (self.id().into(), self.tickets(), roots.map(blank).collect());
        Status { campaign, tickets, roots, allowlist_error: allowlist.err(), ..Status::default() }
    }
}

impl Status {
    /// The roots that have a finished ticket, or all of them if [`all_roots`](Self::all_roots) is set.
    #[doc(hidden)]
    pub fn by_root(&self) -> impl Iterator<Item = &RootYield> {
        self.roots.iter().filter(|root| self.all_roots || root.done > 0)
    }

    /// How many roots have a finished ticket.
    #[doc(hidden)]
    pub fn roots_covered(&self) -> usize {
        self.roots.iter().filter(|root| root.done > 0).count()
    }

    fn count_ticket(&mut self, row: &Row, root: usize) {
        let (root, best) = (&mut self.roots[root], usize::from(row.best));
        (root.done, root.best) = (root.done + 1, root.best.max(Some(best)));
        if Some(best) > self.best {
            (self.best, self.best_ticket) = (Some(best), Some(row.number as u64));
        }
        self.done += 1;
        *self.by_depth.entry(row.depth.into()).or_default() += 1;
        self.placements += row.placements.max(0) as u128;
        self.core_seconds += row.micros.max(0) as f64 / 1e6;
    }
}

impl Serialize for Status {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let root = |root: &RootYield| {
            json!({
                "root": root.root, "probe": root.probe.map(|nats| (f64::from(nats) * 100.0).round() / 100.0),
                "allowed": root.allowed, "tickets": root.tickets, "done": root.done, "boards": root.boards,
                "best": root.best,
            })
        };
        let best = self.best_board.as_ref().map(|find| &find.board);
        json!({
            "campaign": self.campaign, "tickets": self.tickets, "done": self.done, "held_back": self.held_back,
            "boards": self.boards, "by_score": self.by_score, "repaired": self.repaired, "best": self.best,
            "best_ticket": self.best_ticket, "edges": best.map(|board| board.edges()), "url": best.map(format::to_url),
            "by_depth": self.by_depth, "roots": self.roots.len(), "roots_covered": self.roots_covered(),
            "by_root": Value::from_iter(self.by_root().map(root)), "conflicts": self.conflicts,
            "placements": u64::try_from(self.placements).map_or(json!(self.placements as f64), Value::from),
            "core_seconds": self.core_seconds, "core_seconds_left": self.core_seconds_left,
            "seconds_left": self.seconds_left, "unrelated": self.unrelated, "climb": self.climb,
            "forecast": self.forecast,
        }).serialize(serializer)
    }
}

/// The rises of the best score. If the `best` is no ticket's, it comes at the end.
fn climb(mut rows: Vec<&Row>, best: Option<usize>) -> Vec<Rise> {
    rows.sort_unstable_by_key(|row| (row.ended, row.number));
    let (mut climb, mut seconds, mut placements) = (Vec::<Rise>::new(), 0.0, 0_u64);
    let steps = rows.iter().map(|row| (row.best.into(), row.micros.max(0), row.placements.max(0)));
    for (best, micros, made) in steps.chain(best.map(|best| (best, 0, 0))) {
        (seconds, placements) =
            (seconds + micros as f64 / 1e6, placements.saturating_add(made.cast_unsigned()));
        if climb.last().is_none_or(|last| best > last.best) {
            climb.push(Rise { best, seconds, placements });
        }
    }
    climb
}

/// How many tickets were running at once, on average, shortly before the last one ended.
fn cores_at_work(rows: &[Vec<Row>], seconds_each: f64) -> f64 {
    let spans = rows
        .iter()
        .flatten()
        .map(|row| (row.ended as f64 / 1e3 - row.micros as f64 / 1e6, row.ended as f64 / 1e3));
    let last = spans.clone().map(|span| span.1).fold(f64::MIN, f64::max);
    let since = last - (LATELY.0 * seconds_each).max(LATELY.1);
    let recent = spans.filter(|span| span.1 > since).map(|(start, end)| (start.max(since), end));
    let (first, busy) =
        recent.fold((last, 0.0), |(first, busy), (start, end)| (start.min(first), busy + end - start));
    (busy / (last - first)).max(1.0)
}
