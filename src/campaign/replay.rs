//! Running a finished ticket again, to see whether the ledger is right about it.

use serde::{Serialize, Serializer};
use serde_json::json;

use super::folder::Campaign;
use super::ledger::{self, Entry, Handover, Reader, Row, Stored};
use super::ticket::{Ending, Played, Ticket};
use crate::Control;
use crate::error::{Result, refuse};
use crate::format;
use crate::puzzle::Board;

/// What came of running a ticket again.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Replay {
    /// The ticket.
    pub ticket: Ticket,
    /// Whether the ledger has the same result. It is not known if the replay was stopped, or if it differs from
    /// the result of another version of the search.
    pub same: Option<bool>,
    /// Each difference, as a sentence.
    pub differences: Vec<String>,
    /// The replay's best board, kept or not, unless it was stopped.
    pub best: Option<Board>,
}

impl Serialize for Replay {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let (Ticket { number, root, seed, jitter, placements }, best) = (self.ticket, self.best.as_ref());
        json!({
            "verdict": self.same.map_or("unknown", |same| if same { "same" } else { "different" }),
            "differences": self.differences, "ticket": number, "root": root, "seed": seed.to_string(),
            "jitter": f64::from(jitter) / 1000.0, "placements": placements, "score": best.map(Board::score),
            "edges": best.map(Board::edges), "url": best.map(format::to_url),
        })
        .serialize(serializer)
    }
}

impl Campaign {
    /// [Replays](Self::replay) the ticket that is credited with the best board, or if that was cut short, the best finished one.
    pub fn replay_best(&self, control: &Control) -> Result<Replay> {
        let Some(number) = self.status()?.best_finished else {
            refuse!("no ticket is finished, so none can be replayed")
        };
        self.replay(number, control)
    }

    /// Runs a finished ticket again on this thread, and compares. It changes nothing.
    pub fn replay(&self, number: u64, control: &Control) -> Result<Replay> {
        if number >= self.tickets() {
            refuse!("there is no ticket {number}: they count from 0, and the last is {}", self.tickets() - 1);
        }
        let files = ledger::files(&self.folder)?;
        let read = |ledger: &Reader| {
            if ledger.rows(Some(number as i64))?.is_empty() {
                return Ok(None);
            }
            let handover = ledger.handover(number as i64)?.map(|packed| packed.handover()).transpose()?;
            Ok(ledger.entries()?.into_iter().find_map(|entry| match entry {
                Entry::Ticket(row, boards, _) if row.number == number as i64 => {
                    Some(Record { row, boards, handover: handover.clone() })
                }
                _ => None,
            }))
        };
        let found = self.read_each(&files, control, read)?;
        let mut records: Vec<_> =
            files.iter().zip(found).filter_map(|(file, it)| Some((file, it?))).collect();
        if records.is_empty() {
            refuse!("ticket {number} is not finished, so there is nothing to compare with");
        }
        let mut replay =
            Replay { ticket: self.ticket(number), same: None, differences: Vec::new(), best: None };
        let options = self.search_options()?;
        crate::search::ticket::check_memory(&self.roots.board(&self.start, 0)?, &options, 1)?;
        control.report(format!("running ticket {number} again"), None);
        let (mut is_wrong, mut best) = (false, None::<Played>);
        // Runs that began alike are compared with one replay.
        records.sort_by_key(|(_, old)| old.row.start);
        for runs in records.chunk_by(|one, other| one.1.row.start == other.1.row.start) {
            let start = runs[0].1.handover.as_ref().map(|handover| handover.start.clone());
            let start = self.manifest.has_handovers().then(|| start.unwrap_or_default());
            let Ending::Whole(new) = self.play(number, start, &options, control, None)? else {
                return Ok(Replay { differences: Vec::new(), ..replay });
            };
            for (file, old) in runs {
                let (differences, is_ours) = (differences(old, &new), old.row.engine == new.row.engine);
                is_wrong |= is_ours && !differences.is_empty();
                let by = if is_ours { "" } else { ", by another version of the search" };
                replay
                    .differences
                    .extend(differences.iter().map(|it| format!("{}{by}: {it}", file.display())));
            }
            best = best.filter(|best| best.row.best >= new.row.best).or(Some(*new));
        }
        replay.same = (is_wrong || replay.differences.is_empty()).then_some(!is_wrong);
        Ok(Replay { best: best.map(|played| played.best), ..replay })
    }
}

/// One run of a ticket, as a ledger has it.
struct Record {
    row: Row,
    boards: Vec<Stored>,
    handover: Option<Handover>,
}

fn differences(record: &Record, played: &Played) -> Vec<String> {
    let (Record { row: old, boards: old_boards, .. }, Played { row: new, boards, .. }) = (record, played);
    let figures = [
        ("best score", old.best.into(), new.best.into()),
        ("depth", old.depth.into(), new.depth.into()),
        ("number of placements", old.placements, new.placements),
        ("number of boards kept", old_boards.len() as i64, boards.len() as i64),
    ];
    let differing = figures.into_iter().filter(|(_, old, new)| old != new);
    let mut sentences: Vec<String> =
        differing.map(|(what, old, new)| format!("the {what} is {old} there, and {new} now")).collect();
    if old.trace != new.trace {
        sentences.push("the best board is another one".into());
    }
    if record.handover != played.handover {
        sentences.push("it hands on other cuts or bookmarks".into());
    }
    if let Some(board) = old_boards.iter().find(|board| !boards.contains(board)) {
        sentences.push(format!("the board {} did not come again", format::printable(&board.id, 64)));
    }
    sentences
}
