//! Boards of piece numbers that show by their syntax: `piece/turns` grids and E555 rows.

use std::borrow::Cow;

use seamstress_core::error::{Error, Result, refuse};
use seamstress_core::puzzle::Grid;

use super::found::{Body, other_size};
use crate::text::{before_comment, number, printable, words};

/// The position that E555 gives a piece that is not placed.
pub(crate) const UNPLACED: usize = 999;

/// A piece number and quarter turns, or nothing in an empty cell.
type Item = Option<(usize, usize)>;

/// An E555 row: a name, a score, each piece's position, then each piece's turns.
pub(super) fn from_e555(line: usize, fields: &[Cow<str>], grid: Grid) -> Result<Body> {
    let (area, mut cells) = (grid.area(), vec![None; grid.area()]);
    if fields.len() != 2 + 2 * area {
        refuse!("an E555 row has {} fields, but this one has {}", 2 + 2 * area, fields.len());
    }
    let field = |at: usize| match number(&fields[at]) {
        Some(value) => Ok(value),
        None => refuse!("field {} is `{}`, not a number", at + 1, printable(&fields[at], 20)),
    };
    for piece in 1..=area {
        let Some(position) = Some(field(1 + piece)?).filter(|&it| it != UNPLACED) else { continue };
        let Some(cell) = cells.get_mut(position) else {
            refuse!("piece {piece} is at position {position}, which is off the board")
        };
        if let Some((other, _)) = cell.replace((piece, field(1 + area + piece)?)) {
            refuse!("pieces {other} and {piece} are both at position {position}");
        }
    }
    Ok(Body::numbered("e555", cells.into_iter().map(|cell| (line, cell))))
}

/// One line of a `piece/turns` grid.
pub(super) struct GridRow {
    pub line: usize,
    /// Whether other lines lie between it and the row before.
    pub after_gap: bool,
    /// The layout that its marks and padding suggest, if it has any marks.
    layout: Option<&'static str>,
    cells: Result<Vec<Item>>,
}

fn grid_cell(word: &str) -> Option<Item> {
    let is_blank =
        |part: &[u8]| part == b"-1" || !part.is_empty() && part.iter().all(|mark| b"-._".contains(mark));
    match word.as_bytes() {
        [b'0'..=b'9', .., b'/' | b':', turns @ b'0'..=b'9'] => {
            Some(Some((word[..word.len() - 2].parse().ok()?, (turns - b'0').into())))
        }
        other => other.split(|mark| b"/:".contains(mark)).next().is_some_and(is_blank).then_some(None),
    }
}

impl GridRow {
    /// The row on a line that is mostly cells, and `length` long with its padding. Within a grid, one cell is enough.
    pub fn parse(line: usize, text: &str, length: usize, grid: Grid, within: bool) -> Option<Self> {
        words(text).take(2).find(|word| word.len() < 12 && grid_cell(word).is_some())?;
        let mut all = Vec::from_iter(words(before_comment(text)).map(|word| (word, grid_cell(word))));
        if all.len() == grid.cols() + 1 && number(all[0].0.trim_end_matches(':')).is_some() {
            all.remove(0);
        }
        let good = all.iter().filter(|(_, cell)| cell.is_some()).count();
        let layout = match (text.contains('/'), length) {
            (false, _) => text.contains(':').then_some("kajfik"),
            _ if length > text.len() && length == 6 * grid.cols() => Some("et2"),
            _ if length > text.len() && length + 1 == 7 * grid.cols() => Some("et2-wide"),
            _ => Some("grid"),
        };
        let is_other = layout.is_none() && (all.len(), good) != (grid.cols(), grid.cols());
        if is_other || good == 0 || 2 * good < all.len() || !within && good < grid.cols().min(3) {
            return None;
        }
        let (count, cols) = (all.len(), grid.cols());
        let check = |&(word, cell): &(&str, Option<Item>)| match cell {
            _ if count != cols && count != grid.area() => {
                refuse!("this row has {count} cells, but a {grid} board has {cols}. {}", other_size(grid))
            }
            Some(cell) if cell.is_none_or(|(_, turns)| turns < 4) => Ok(cell),
            _ => refuse!("`{}` is not a piece with 0 to 3 turns", printable(word, 20)),
        };
        Some(Self { line, after_gap: false, layout, cells: all.iter().map(check).collect() })
    }

    /// Whether the line holds a whole board.
    pub fn is_whole(&self, grid: Grid) -> bool {
        self.cells.as_ref().is_ok_and(|cells| cells.len() == grid.area())
    }

    /// The board that rows make, with the line of the first or of the fault. A few rows of mere dashes make none.
    pub fn join(rows: &[Self], grid: Grid) -> Option<(usize, Result<Body>)> {
        let mut layouts = rows.iter().filter_map(|row| row.layout);
        let first = layouts.next().or((rows.len() == grid.rows()).then_some("grid"))?;
        if let Some((line, error)) = rows.iter().find_map(|row| Some((row.line, row.cells.as_ref().err()?))) {
            return Some((line, Err(error.clone())));
        }
        let cells = rows.iter().flat_map(|row| row.cells.iter().flatten().map(|&cell| (row.line, cell)));
        if cells.clone().count() != grid.area() {
            let (count, due) = (rows.len(), grid.rows());
            let cause = format!("the grid that starts here has {count} of the {due} rows of a {grid} board");
            return Some((rows[0].line, Err(Error::new(cause))));
        }
        let layout = if layouts.all(|other| other == first) { first } else { "grid" };
        Some((rows[0].line, Ok(Body::numbered(layout, cells))))
    }
}
