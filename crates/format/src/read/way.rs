//! One way to understand a board's numbers.

use seamstress_core::puzzle::{Cell, Colour, Faces, Grid, Layout, Puzzle, Turn};

use super::found::other_size;
use super::turns::settle;
use crate::conventions::Renaming;
use crate::layout::{BLANK, Field, FileLayout, Habit};
use crate::sheet::{Fit, Records, misfit};

pub(super) struct Way<'a> {
    pub layout: FileLayout,
    /// Where a record has each field, up to the piece.
    columns: [Option<usize>; Field::Piece as usize + 1],
    /// The pieces that its numbers stand for. Without any, they stand for colours.
    table: &'a [Faces],
    colours: &'a Renaming,
}

impl<'a> Way<'a> {
    pub fn new(layout: FileLayout, table: &'a [Faces], colours: &'a Renaming) -> Self {
        Self { columns: std::array::from_fn(|at| layout.column(Field::ALL[at])), layout, table, colours }
    }

    /// What the cells show, and those whose turn nothing settles. It gives up once over `most` miss the rim.
    pub fn read(&mut self, records: &Records, puzzle: &Puzzle, most: usize) -> Fit<(Layout, Vec<Cell>)> {
        let (grid, count, is_hints) = (puzzle.grid(), records.all.len(), self.layout.is_hints());
        if let Some((rows, cols)) = records.size().filter(|&size| size != (grid.rows(), grid.cols())) {
            misfit!(3, records.line => "the board is {rows}x{cols}, but the puzzle is {grid}. {}", other_size(grid));
        } else if !is_hints && count != grid.area() {
            misfit!(3, records.line => "there are {count} cells, but a {grid} board has {}. {}", grid.area(), other_size(grid));
        }
        let (mut faces, mut lines) = (vec![Faces::EMPTY; grid.area()], vec![0; grid.area()]);
        let (mut open, mut off_rim, mut is_forgiven) = (Vec::new(), Vec::new(), false);
        for (nth, (line, values)) in (0..).zip(&records.all) {
            let Some(cell) = self.cell(nth, values, grid) else {
                misfit!(3, *line => "this cell is off the {grid} board")
            };
            if let other @ 1.. = std::mem::replace(&mut lines[grid.index(cell)], *line) {
                misfit!(3, *line => "this cell is on line {other} too");
            }
            let (mut shown, fits) = (self.faces(*line, values)?, |it: Faces| it.rim() == grid.rim(cell));
            let has_turn =
                self.table.is_empty() || self.get(Field::Turns, values).is_some_and(|turns| turns >= 0);
            // A list of hints has no reason to name an empty cell, or to give a turn that the rim overrules.
            if shown == Faces::EMPTY {
                is_forgiven |= is_hints;
                continue;
            } else if !has_turn || self.layout.has(Habit::RimTurns) && !fits(shown) {
                let mut fitting = shown.kind().distinct_turns().map(|it| it.1).filter(|&it| fits(it));
                (shown, is_forgiven) = (fitting.next().unwrap_or(shown), is_forgiven || has_turn);
                open.extend(fitting.next().map(|_| cell));
            }
            faces[grid.index(cell)] = shown;
            off_rim.extend((!fits(shown)).then_some((*line, cell)));
            if off_rim.len() > most {
                misfit!(3, off_rim[0].0 => "the piece at {} does not fit the rim", off_rim[0].1);
            }
        }
        let unsettled = if open.is_empty() { open } else { settle(&mut faces, &open.into(), puzzle) };
        self.layout.departures += usize::from(is_forgiven);
        Ok((Layout::new(grid, faces).expect("every cell has faces"), unsettled))
    }

    fn get(&self, field: Field, values: &[i64]) -> Option<i64> {
        self.columns[field as usize].map(|at| values[at])
    }

    fn cell(&self, nth: i64, values: &[i64], grid: Grid) -> Option<Cell> {
        let get =
            |field| Some(self.get(field, values)?.max(-1) - i64::from(self.layout.has(Habit::CellsFrom1)));
        let (rows, cols, nth) = (grid.rows() as i64, grid.cols() as i64, get(Field::Cell).unwrap_or(nth));
        let (row, col) = get(Field::Row).zip(get(Field::Col)).unwrap_or((nth / cols, nth % cols));
        let row = if self.layout.has(Habit::BottomUp) { rows - 1 - row } else { row };
        Some(Cell::new(row.try_into().ok()?, col.try_into().ok()?)).filter(|&cell| grid.contains(cell))
    }

    fn faces(&self, line: usize, values: &[i64]) -> Fit<Faces> {
        let Some(piece) = self.get(Field::Piece, values).filter(|_| !self.table.is_empty()) else {
            let values = [0, 1, 2, 3].map(|side| self.get(Field::ALL[side], values).unwrap_or(0));
            let colours =
                values.map(|it| self.colours.get(&it).copied().or((it < 0).then_some(Colour::GREY)));
            let [Some(n), Some(e), Some(s), Some(w)] = colours else {
                misfit!(3, line => "a colour of {values:?} is not the puzzle's")
            };
            return Ok(Faces([n, e, s, w]));
        };
        let index = usize::try_from(piece.max(-1) - i64::from(!self.layout.has(Habit::PiecesFrom0)));
        let way = if self.layout.has(Habit::Anticlockwise) { -1 } else { 1 };
        match (index.map(|index| self.table.get(index)), self.get(Field::Turns, values).unwrap_or(0)) {
            (Err(_), 0..) if piece == BLANK && self.layout.is_hints() => {
                misfit!(3, line => "the piece is missing")
            }
            (Err(_), _) => Ok(Faces::EMPTY),
            (Ok(None), _) => {
                misfit!(3, line => "there is no piece {piece}: the puzzle has {}", self.table.len())
            }
            (Ok(Some(faces)), turns @ -1..4) => Ok(faces.turned(Turn::new((4 + way * turns) as usize))),
            _ => misfit!(3, line => "the turns of piece {piece} must be 0 to 3"),
        }
    }
}
