//! A course: the cells to fill in order, what lies across each of their sides, and the pieces that fit them.
//!
//! The engines of the search and `count` run on a course, so pins, holes and the turn of the board are settled here once.

use crate::error::Result;
use crate::puzzle::{Board, Cell, Colour, Faces, Grid, Piece, Side};

/// How many sides are on the rim, which tells the corners, the edges and the inner cells or pieces apart.
pub fn greys(rim: [bool; 4]) -> usize {
    rim.iter().filter(|&&grey| grey).count()
}

/// What lies across one side of a cell when its turn comes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Across {
    /// The rim, or a cell that stays empty.
    Nothing,
    /// A pin that shows this colour.
    Pin(Colour),
    /// The cell that was filled at this depth.
    Earlier(usize),
    /// The cell that will be filled at this depth.
    Later(usize),
}

/// One piece of the pool, turned to fit a rim.
#[derive(Clone, Copy, Debug)]
pub struct Fit {
    /// The piece's position in the pool.
    pub piece: u16,
    pub faces: Faces,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub cell: Cell,
    /// By side.
    pub across: [Across; 4],
    /// Which of the course's lists of fits is this cell's.
    rim: usize,
}

impl Step {
    /// The sides that face an earlier cell, each with that cell's depth.
    pub fn earlier(&self) -> impl Iterator<Item = (Side, usize)> + Clone + '_ {
        Side::ALL.into_iter().filter_map(|side| match self.across[side as usize] {
            Across::Earlier(depth) => Some((side, depth)),
            _ => None,
        })
    }

    /// The sides that face a later cell, each with that cell's depth.
    pub fn later(&self) -> impl Iterator<Item = (Side, usize)> + Clone + '_ {
        Side::ALL.into_iter().filter_map(|side| match self.across[side as usize] {
            Across::Later(depth) => Some((side, depth)),
            _ => None,
        })
    }

    /// The sides that face a pin, each with the pin's colour.
    pub fn pins(&self) -> impl Iterator<Item = (Side, Colour)> + Clone + '_ {
        Side::ALL.into_iter().filter_map(|side| match self.across[side as usize] {
            Across::Pin(colour) => Some((side, colour)),
            _ => None,
        })
    }

    /// How many breaks `faces` would make with pins.
    pub fn pin_breaks(&self, faces: Faces) -> u8 {
        (0..4)
            .map(|side| u8::from(matches!(self.across[side], Across::Pin(pin) if pin != faces.0[side])))
            .sum()
    }
}

#[derive(Clone, Debug)]
pub struct Course {
    pub pins: Board,
    pub pool: Vec<Piece>,
    pub steps: Vec<Step>,
    /// For each pattern of rim sides, the pool's pieces in each turn that fits it and looks different.
    fits: [Vec<Fit>; 16],
}

impl Course {
    /// The course through `order`, whose cells must be distinct and empty on `pins`.
    pub fn new(pins: &Board, order: &[Cell]) -> Self {
        let (grid, pool) = (pins.grid(), pins.unplaced());
        let pattern = |rim: [bool; 4]| rim.iter().fold(0, |bits, &grey| bits * 2 + usize::from(grey));
        let mut fits: [Vec<Fit>; 16] = Default::default();
        for (position, piece) in pool.iter().enumerate() {
            for (_, faces) in pins.puzzle().table()[piece.index()].distinct_turns() {
                fits[pattern(faces.rim())].push(Fit { piece: position as u16, faces });
            }
        }
        let mut depths = vec![None; grid.area()];
        for (depth, &cell) in order.iter().enumerate() {
            depths[grid.index(cell)] = Some(depth);
        }
        let step = |(depth, &cell): (usize, &Cell)| {
            let across = Side::ALL.map(|side| {
                let Some(other) = grid.neighbour(cell, side) else { return Across::Nothing };
                match (pins.faces(other), depths[grid.index(other)]) {
                    (Some(pin), _) => Across::Pin(pin[side.opposite()]),
                    (None, Some(theirs)) if theirs < depth => Across::Earlier(theirs),
                    (None, Some(theirs)) => Across::Later(theirs),
                    (None, None) => Across::Nothing,
                }
            });
            Step { cell, across, rim: pattern(grid.rim(cell)) }
        };
        Self { pins: pins.clone(), pool, steps: order.iter().enumerate().map(step).collect(), fits }
    }

    /// The course through those cells of `order` that are off the frame, as if the frame were not there.
    pub fn inner(pins: &Board, order: &[Cell]) -> Self {
        let grid = pins.grid();
        let frame = grid.cells().filter(|&cell| grid.on_frame(cell)).collect();
        let order: Vec<Cell> = order.iter().copied().filter(|&cell| !grid.on_frame(cell)).collect();
        Self { pins: pins.clone(), ..Self::new(&pins.without(&frame), &order) }
    }

    pub fn grid(&self) -> Grid {
        self.pins.grid()
    }

    pub fn len(&self) -> usize {
        self.steps.len()
    }

    pub fn cells(&self) -> Vec<Cell> {
        self.steps.iter().map(|step| step.cell).collect()
    }

    /// Everything that fits the rim of the cell at `depth`.
    pub fn fits(&self, depth: usize) -> &[Fit] {
        &self.fits[self.steps[depth].rim]
    }

    /// For each piece of the pool, the position of the last identical piece before it.
    pub fn twins(&self) -> Vec<Option<u16>> {
        let mut last = std::collections::HashMap::new();
        let kind = |piece: &Piece| self.pins.puzzle().table()[piece.index()].kind();
        (0..).zip(&self.pool).map(|(position, piece)| last.insert(kind(piece), position)).collect()
    }

    /// The pins with `shown` in the course's first cells. An engine's fault is an error here, not a board.
    pub fn board(&self, shown: impl IntoIterator<Item = Faces>) -> Result<Board> {
        let mut board = self.pins.clone();
        for (step, faces) in self.steps.iter().zip(shown).filter(|&(_, faces)| faces != Faces::EMPTY) {
            board.place_faces(step.cell, faces).map_err(|error| error.at("the search's board is illegal"))?;
        }
        Ok(board)
    }
}
