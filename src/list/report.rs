//! What `list` reports.

use std::sync::Arc;

use serde::Serialize;

use crate::category::{Category, Counts};
use crate::error::{Result, refuse};
use crate::family::Packed;
use crate::puzzle::Board;
use crate::{Error, score};

/// The boards that were found, in 0.7 kB each for the official puzzle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Listing {
    /// Those that were asked for, in order.
    pub rows: Vec<Row>,
    /// How many different boards passed the filters.
    pub boards: usize,
    /// How many more were one of those again, turned or not.
    pub repeats: usize,
    /// How many families they form, if that was asked.
    pub families: Option<usize>,
    /// What could not be read, each with its place.
    pub damaged: Vec<Error>,
    /// The illegal boards, those of another puzzle and the rejected certificates, each with its place.
    pub refused: Vec<Error>,
    /// Whether it was stopped before it had read, grouped and checked everything.
    pub stopped: bool,
    pub(super) packed: Packed,
}

/// One board of a [`Listing`], which gives its pieces.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Row {
    /// The first file or campaign that has it.
    pub file: Arc<str>,
    /// The line where it starts.
    pub line: Option<usize>,
    /// The name that its file gives it.
    pub name: Option<String>,
    /// Its score and its other counts, taken from its pieces as it was read.
    pub counts: Counts,
    /// The category that it was ranked in.
    pub category: Category,
    /// The number of its family: 1 for that of the best board, and so on.
    pub family: Option<usize>,
    /// How many boards that family has.
    pub members: Option<usize>,
    /// Its distance from [`nearest`](super::Options::nearest).
    pub distance: Option<usize>,
    /// The certificates about it that were checked and accepted.
    pub certificates: Vec<Proof>,
    /// Its place among the packed boards.
    pub(super) index: usize,
}

/// What an accepted certificate proves of a board: that it cannot be improved in a region, or nearby, or both.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Proof {
    /// The certificate's path.
    pub file: String,
    /// The number of cells in the region.
    pub cells: Option<usize>,
    /// The N of a claim within N cells.
    pub within: Option<usize>,
    /// The claim in words, with its pins.
    pub claim: String,
}

impl Row {
    /// Whether a certificate about it was accepted.
    pub fn proved(&self) -> bool {
        !self.certificates.is_empty()
    }
}

#[derive(Serialize)]
struct Keys<'a> {
    #[serde(flatten)]
    score: score::Report,
    category: Category,
    best: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    family: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    members: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    distance: Option<usize>,
    proved: bool,
    certificates: &'a [Proof],
}

impl Listing {
    /// The board of one of its rows.
    pub fn board(&self, row: &Row) -> Board {
        self.packed.board(row.index)
    }

    /// The distance of each row from `board`.
    #[doc(hidden)]
    pub fn distances(&self, board: &Board) -> Result<Vec<usize>> {
        let Some(board) = board.layout().legal_board(self.packed.puzzle()) else {
            refuse!("the board to measure from is of another puzzle than those in the list");
        };
        let distance = self.packed.distance_from(&board);
        Ok(self.rows.iter().map(|row| distance(row.index)).collect())
    }

    /// One of its rows as the JSON of `seamstress list`.
    pub fn json<'a>(&self, row: &'a Row) -> impl Serialize + use<'a> {
        let (board, &Row { line, category, family, members, distance, .. }) = (self.board(row), row);
        let (file, name) = (row.file.to_string(), row.name.clone());
        let score = score::Report { file, line, name, ..score::Report::of(&board, row.counts) };
        let (best, proved, certificates) = (row.counts.get(category), row.proved(), &row.certificates[..]);
        Keys { score, category, best, family, members, distance, proved, certificates }
    }
}
