//! The published records of the official puzzle, and how a board stands against them.
//!
//! The messages of the mailing list are cited as the digests in `raphael-anjou/eternity2` give them.

use std::cmp::Ordering;
use std::fmt;

use super::Category;
use crate::puzzle::{Board, Puzzle};

/// The best published count in one category, with so many clues in place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// What it counts.
    pub category: Category,
    /// The clues that a board needs: 1 for the centre clue, or 5.
    pub clues: usize,
    /// The record as it was announced.
    pub count: usize,
    /// Who set it.
    pub holder: &'static str,
    /// Where it is published.
    pub source: &'static str,
    /// A higher count that a public board has, though nobody announced it, and where that board is.
    pub unannounced: Option<(usize, &'static str)>,
}

const fn record(
    category: Category,
    clues: usize,
    count: usize,
    holder: &'static str,
    source: &'static str,
) -> Record {
    Record { category, clues, count, holder, source, unannounced: None }
}

static RECORDS: [Record; 6] = [
    record(Category::Matches, 1, 470, "Joshua Blackwood", "https://groups.io/g/eternity2/message/10117"),
    record(
        Category::Matches,
        5,
        466,
        "Jef, in the Eternity@Home library",
        "data/record466.json in https://github.com/gearashi/EternityIISolver",
    ),
    record(Category::Clean, 1, 249, "Louis Verhaard", "https://groups.io/g/eternity2/message/9890"),
    Record {
        unannounced: Some((247, "a 465 in the Eternity@Home library")),
        ..record(Category::Clean, 5, 245, "Patrick Hegland", "https://groups.io/g/eternity2/message/11229")
    },
    record(Category::Prefix, 1, 230, "Joshua Blackwood", "https://groups.io/g/eternity2/message/10544"),
    record(Category::Interior, 1, 358, "Peter McGavin", "https://groups.io/g/eternity2/message/10550"),
];

/// The published records, as they stood when this release was made.
pub fn records() -> &'static [Record] {
    &RECORDS
}

impl Record {
    /// The most that any public board has: a board must pass this to be new.
    pub fn to_beat(&self) -> usize {
        self.unannounced.map_or(self.count, |(count, _)| count)
    }

    pub(crate) fn clues_in_words(&self) -> &'static str {
        if self.clues == 1 { "the centre clue" } else { "five clues" }
    }
}

/// How a board's count stands against the record for its clues. It is displayed as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing {
    /// The board's count.
    pub count: usize,
    /// Whether the board has the clues that the record needs.
    pub eligible: bool,
    /// The record that it is held against.
    pub record: &'static Record,
}

impl Standing {
    /// Whether it would be a new record: it has the clues, and passes every public board.
    pub fn is_above(&self) -> bool {
        self.eligible && self.count > self.record.to_beat()
    }
}

impl Category {
    /// How `board` stands in this category, if it is of the official puzzle.
    ///
    /// Where five clues have no record of their own, it is held against that of the centre clue.
    pub fn standing(self, board: &Board) -> Option<Standing> {
        self.standing_with(self.count(board), board)
    }

    /// The same, for a board whose `count` is known.
    pub(crate) fn standing_with(self, count: usize, board: &Board) -> Option<Standing> {
        let (in_place, clues) = (board.clues_in_place(), board.puzzle().clues());
        let eligible = clues.first().is_some_and(|centre| in_place.contains(centre.0));
        let open = RECORDS.iter().filter(|it| it.category == self && it.clues <= in_place.len().max(1));
        let record = open.max_by_key(|record| record.clues)?;
        (*board.puzzle() == Puzzle::eternity2()).then_some(Standing { count, eligible, record })
    }
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (count, Record { category, count: announced, holder, unannounced, .. }) =
            (self.count, *self.record);
        let record =
            format!("the published record with {}, {announced} ({holder})", self.record.clues_in_words());
        write!(f, "{count} {} ", category.unit())?;
        match count.cmp(&announced) {
            _ if !self.eligible => {
                return write!(f, "without the centre clue cannot count against {record}.");
            }
            Ordering::Less => write!(f, "is {} short of {record}.", announced - count)?,
            Ordering::Equal => write!(f, "equals {record}.")?,
            Ordering::Greater => write!(f, "is ABOVE {record}.")?,
        }
        if let Some((held, place)) = unannounced {
            write!(f, " The most that a public board holds is {held} ({place}).")?;
        }
        if self.is_above() {
            write!(
                f,
                " This may be a new record: keep the board, and see whether others have passed it since."
            )?;
        }
        Ok(())
    }
}
