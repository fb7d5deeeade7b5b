//! What the scanner finds.

use seamstress_core::Result;
use seamstress_core::puzzle::Grid;

use crate::layout::{BLANK, FileLayout};
use crate::letters::Letters;
use crate::names::Format;
use crate::sheet::Records;

/// A board as the text has it.
pub(super) struct Found {
    /// From 1, or 0 for the whole file.
    pub line: usize,
    /// The general format that it has, or E555.
    pub format: Format,
    pub name: Option<String>,
    pub in_report: bool,
    /// A line between boards that holds none, which the user should know was not counted.
    pub stray: Option<usize>,
    pub body: Result<Body>,
}

pub(super) enum Body {
    Letters(Letters),
    /// A piece and turns for each cell, with the layout that their syntax suggests.
    Numbered(&'static FileLayout, Records),
}

impl Body {
    pub fn numbered(layout: &str, cells: impl Iterator<Item = (usize, Option<(usize, usize)>)>) -> Self {
        let values =
            |(piece, turns): (usize, usize)| [piece, turns].map(|value| value.try_into().unwrap_or(i64::MAX));
        let all = cells.map(|(line, cell)| (line, cell.map_or([BLANK; 2], values).into())).collect();
        Self::Numbered(
            FileLayout::named(layout).expect("it is in the table"),
            Records { all, ..Records::default() },
        )
    }
}

impl Found {
    pub fn new(line: usize, format: Format, body: Result<Body>) -> Self {
        Self { line, format, name: None, in_report: false, stray: None, body }
    }

    /// The letters, if the board is spelt in them outside JSON, where each object is a board of its own.
    pub fn letters(&self) -> Option<&Letters> {
        match &self.body {
            Ok(Body::Letters(letters)) if self.format != Format::Json => Some(letters),
            _ => None,
        }
    }
}

/// The cure for numbers that do not fill `grid`. Nothing in a piece file shows which of its two sizes is the width.
pub(super) fn other_size(grid: Grid) -> String {
    let turned = ". If the piece file gives its width first, say so with `header=cols,rows` in --layout";
    format!(
        "If it is of another puzzle, give that with --puzzle{}",
        if grid == grid.turned() { "" } else { turned }
    )
}
