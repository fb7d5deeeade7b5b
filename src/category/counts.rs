//! A board's count in every category, from one look at its seams.

use serde::Serialize;

use crate::puzzle::{Board, Cell, Grid, Layout, Puzzle, Region, Seam};

/// What is counted on one board, legal or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Counts {
    /// The seams that match: its count in [`Matches`](super::Category::Matches).
    pub score: usize,
    /// Its count in [`Clean`](super::Category::Clean).
    pub clean: usize,
    /// Its count in [`Prefix`](super::Category::Prefix).
    pub prefix: usize,
    /// Its count in [`Interior`](super::Category::Interior).
    pub interior: usize,
    /// The cells that hold a piece.
    pub placed: usize,
    /// The seams that do not match.
    pub breaks: usize,
    /// The clues that are in place.
    pub clues: usize,
}

impl Counts {
    pub(crate) fn of(layout: &Layout, puzzle: &Puzzle) -> Self {
        let (grid, breaks, placed) = (layout.grid(), layout.breaks(), layout.placed());
        let in_place =
            puzzle.clues().iter().filter(|clue| layout.faces(clue.0) == Some(puzzle.faces(clue.1)));
        let clues: Region = in_place.map(|clue| clue.0).collect();
        let is_empty = |&cell: &Cell| layout.faces(cell).is_none();
        let holes: Vec<Cell> = grid.cells().filter(is_empty).take(grid.area() - placed).collect();
        // Every seam that does not match is a break, or else is counted here once: from its first empty cell.
        let open = holes.iter().flat_map(|&hole| {
            let others = grid.neighbours(hole).filter(move |(_, next)| *next > hole || !is_empty(next));
            others.map(move |(_, next)| Seam::between(hole, next))
        });
        let (mut score, mut interior) = (seams(grid, 0), seams(grid, 2));
        for seam in breaks.iter().copied().chain(open) {
            score -= 1;
            interior -= usize::from(seam.cells().iter().all(|&cell| !grid.on_frame(cell)));
        }
        Self {
            score,
            clean: placed - grid.least_cover(&breaks, &clues).len(),
            prefix: longest_run(grid, &breaks, &holes).0,
            interior,
            placed,
            breaks: breaks.len(),
            clues: clues.len(),
        }
    }
}

/// The seams of a grid that has `less` rows and columns fewer.
pub(super) fn seams(grid: Grid, less: usize) -> usize {
    let (rows, cols) = (grid.rows().saturating_sub(less), grid.cols().saturating_sub(less));
    rows * cols.saturating_sub(1) + cols * rows.saturating_sub(1)
}

/// Every cell, in the scan that gives `board` its longest prefix.
pub(crate) fn best_scan(board: &Board) -> Vec<Cell> {
    let (grid, holes) = (board.grid(), Vec::from_iter(board.empty_cells().cells()));
    let (_, scan) = longest_run(grid, &board.breaks(), &holes);
    let mut cells: Vec<Cell> = grid.cells().collect();
    cells.sort_by_key(|&cell| rank(grid, scan, cell));
    cells
}

/// The place of `cell` in one of the eight scans.
fn rank(grid: Grid, scan: usize, cell: Cell) -> usize {
    let row = if scan & 1 == 0 { cell.row() } else { grid.rows() - 1 - cell.row() };
    let col = if scan & 2 == 0 { cell.col() } else { grid.cols() - 1 - cell.col() };
    if scan & 4 == 0 { row * grid.cols() + col } else { col * grid.rows() + row }
}

/// The longest prefix, and its scan as [`rank`] numbers them. A scan ends at its first empty cell, or at the later cell of its first break.
fn longest_run(grid: Grid, breaks: &[Seam], holes: &[Cell]) -> (usize, usize) {
    let (rows, cols, mut runs) = (grid.rows(), grid.cols(), [grid.area(); 8]);
    for [first, second] in breaks.iter().map(|seam| seam.cells()).chain(holes.iter().map(|&hole| [hole; 2])) {
        let later = [[second.row(), rows - 1 - first.row()], [second.col(), cols - 1 - first.col()]];
        for (scan, run) in runs.iter_mut().enumerate() {
            let (row, col) = (later[0][scan & 1], later[1][scan >> 1 & 1]);
            *run = (*run).min(if scan & 4 == 0 { row * cols + col } else { col * rows + row });
        }
    }
    runs.into_iter().zip(0..).fold((0, 0), Ord::max)
}
