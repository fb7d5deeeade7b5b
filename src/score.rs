//! Checking and scoring a board as a file gave it.

use serde::{Serialize, Serializer};

use crate::category::{Category, Counts, Standing};
use crate::format::{self, Item};
use crate::puzzle::{Board, Layout, Puzzle};
use crate::{Error, Result};

/// What `score` says of one board.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The path, `standard input` or `the link`.
    pub file: String,
    /// The line where the board starts.
    pub line: Option<usize>,
    /// The name that its file gives it.
    pub name: Option<String>,
    /// Its score and its other counts, which in JSON stand beside the rest.
    #[serde(flatten)]
    pub counts: Counts,
    /// Whether it is a legal board.
    pub valid: bool,
    /// If not, sentences that name the cells.
    pub problems: Vec<String>,
    /// How it stands in each category, if it is a legal board of the official puzzle. JSON has `records`: the counts to beat.
    #[serde(rename = "records", serialize_with = "to_beat")]
    pub standings: Vec<Standing>,
    /// The categories in which it passes every public board.
    pub above: Vec<Category>,
    /// Its [`id`](format::id).
    pub id: String,
    /// Four letters a cell.
    pub edges: String,
}

impl Report {
    /// The report on a legal board that has these `counts`, and no place.
    pub(crate) fn of(board: &Board, counts: Counts) -> Self {
        Self::new(board.layout(), board.puzzle(), Some(board), counts)
    }

    fn new(layout: &Layout, puzzle: &Puzzle, legal: Option<&Board>, counts: Counts) -> Self {
        let problems = if legal.is_some() { Vec::new() } else { layout.problems(puzzle) };
        let standing = |&category: &Category| category.standing_with(counts.get(category), legal?);
        let standings: Vec<Standing> = Category::ALL.iter().filter_map(standing).collect();
        Self {
            file: String::new(),
            line: None,
            name: None,
            counts,
            valid: legal.is_some(),
            problems: problems.iter().map(ToString::to_string).collect(),
            above: standings.iter().filter(|it| it.is_above()).map(|it| it.record.category).collect(),
            standings,
            id: format::id(layout, puzzle),
            edges: layout.edges(),
        }
    }
}

/// The count to beat in each category that the board has the clues for.
fn to_beat<S: Serializer>(standings: &[Standing], serializer: S) -> std::result::Result<S::Ok, S::Error> {
    let records = standings.iter().filter(|standing| standing.eligible).map(|standing| standing.record);
    serializer.collect_map(records.map(|record| (record.category, record.to_beat())))
}

/// Scores a board, legal or not. An item that could not be read gives its error.
pub fn score(item: &Item, puzzle: &Puzzle) -> Result<Report> {
    let (layout, legal) = (item.layout.as_ref().map_err(Error::clone)?, item.legal.as_ref());
    let puzzle = legal.map_or(puzzle, Board::puzzle);
    let report = Report::new(layout, puzzle, legal, Counts::of(layout, puzzle));
    Ok(Report { file: item.file.to_string(), line: item.line, name: item.name.clone(), ..report })
}
