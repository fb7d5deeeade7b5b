//! Lifting the fewest pieces: to make a layout legal, or to leave a board without breaks.

use std::cmp::Reverse;

use super::{Board, Cell, Grid, Layout, Puzzle, Region, Seam};
use crate::error::{Result, refuse};

impl Layout {
    /// The legal board that is left when the fewest pieces are lifted, and the cells that they were in.
    ///
    /// Foreign pieces go, and so do those that do not fit the rim. Of a repeated piece, the copy that stays is
    /// the clue in place, or else the one with more matching seams. A layout of another size is refused.
    pub fn legalise(&self, puzzle: &Puzzle) -> Result<(Board, Region)> {
        let grid = puzzle.grid();
        if self.grid() != grid {
            refuse!("the board is {}, but the puzzle is {grid}", self.grid());
        }
        let mut placed: Vec<_> = grid.cells().filter_map(|cell| Some((cell, self.faces(cell)?))).collect();
        placed.sort_by_cached_key(|&(cell, faces)| {
            let is_clue =
                puzzle.clues().iter().any(|&(own, clue)| own == cell && puzzle.faces(clue) == faces);
            let seams = grid.neighbours(cell).map(|(_, next)| Seam::between(cell, next));
            Reverse((is_clue, seams.filter(|&seam| self.agrees(seam) == Some(true)).count()))
        });
        let mut board = Board::empty(puzzle);
        let refused = placed.into_iter().filter(|&(cell, faces)| board.place_faces(cell, faces).is_err());
        let lifted = refused.map(|(cell, _)| cell).collect();
        Ok((board, lifted))
    }
}

impl Board {
    /// The board with no breaks that is left when the fewest pieces are lifted, none of them from `pinned`.
    ///
    /// It is refused if a break lies between two pinned cells.
    pub fn cleaned(&self, pinned: &Region) -> Result<Self> {
        let breaks = self.breaks();
        let is_stuck = |cells: &[Cell; 2]| cells.iter().all(|&cell| pinned.contains(cell));
        if let Some([one, other]) = breaks.iter().map(|seam| seam.cells()).find(is_stuck) {
            refuse!("there is a break between the pinned cells {one} and {other}");
        }
        Ok(self.without(&self.grid().least_cover(&breaks, pinned).into()))
    }
}

impl Grid {
    /// The fewest cells that touch all of `seams`, with no pinned one unless a seam has two.
    ///
    /// The cells across from pins must go. Each other seam joins a light and a dark cell of a chessboard, so König's
    /// theorem applies. Walk from the light cells that a maximum matching leaves out, to dark by any seam and back by
    /// a matched one. The dark cells reached and the light cells not reached touch every seam, one for each matched one.
    #[doc(hidden)]
    pub fn least_cover(self, seams: &[Seam], pinned: &Region) -> Vec<Cell> {
        let mut cells = vec![Vertex::default(); self.area()];
        pinned
            .cells()
            .filter(|&cell| self.contains(cell))
            .for_each(|cell| cells[self.index(cell)].is_pinned = true);
        for [one, other] in seams.iter().map(|seam| seam.cells().map(|cell| self.index(cell))) {
            cells[other].goes |= cells[one].is_pinned;
            cells[one].goes |= cells[other].is_pinned && !cells[one].is_pinned;
        }
        let mut lights = Vec::with_capacity(seams.len());
        for [one, other] in seams.iter().map(|seam| seam.cells()) {
            let is_light = (one.row() + one.col()).is_multiple_of(2);
            let [light, dark] = if is_light { [one, other] } else { [other, one] }.map(|it| self.index(it));
            if cells[light].goes || cells[dark].goes {
                continue;
            }
            let Vertex { darks, degree, .. } = &mut cells[light];
            lights.extend((*degree == 0).then_some(light));
            darks[usize::from(*degree)] = dark as u16;
            *degree += 1;
        }
        let walks = (1..).zip(&lights);
        let unmatched: Vec<_> = walks.filter(|&(walk, &light)| !augment(&mut cells, light, walk)).collect();
        // No walk gains now, so these only mark what they reach.
        unmatched.iter().for_each(|&(_, &light)| _ = augment(&mut cells, light, u16::MAX));
        let lifted = |(at, cell): (usize, &Vertex)| {
            let matched = cell.mate.map(|light| if cell.walk == u16::MAX { at } else { light.into() });
            cell.goes.then_some(at).or(matched).map(|at| self.cell(at))
        };
        cells.iter().enumerate().filter_map(lifted).collect()
    }
}

/// A cell in a matching. A light one has its dark neighbours, and a dark one its mate and the last walk that reached it.
#[derive(Clone, Copy, Default)]
struct Vertex {
    is_pinned: bool,
    /// It lies across a seam from a pin.
    goes: bool,
    darks: [u16; 4],
    degree: u8,
    mate: Option<u16>,
    walk: u16,
}

impl Vertex {
    fn darks(self) -> impl Iterator<Item = usize> {
        self.darks.into_iter().take(self.degree.into()).map(usize::from)
    }
}

/// Finds a mate for `light`, by finding others for the cells that it displaces.
fn augment(cells: &mut [Vertex], light: usize, walk: u16) -> bool {
    let free = cells[light].darks().find(|&dark| cells[dark].mate.is_none());
    let found = free.or_else(|| {
        cells[light].darks().find(|&dark| {
            std::mem::replace(&mut cells[dark].walk, walk) != walk
                && cells[dark].mate.is_some_and(|mate| augment(cells, mate.into(), walk))
        })
    });
    found.inspect(|&dark| cells[dark].mate = Some(light as u16)).is_some()
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::puzzle::{Clues, Turn};
    use crate::testing::{random_board, random_cells};

    /// The size of the smallest set of `cells` that passes `test`.
    fn smallest(cells: &[Cell], test: impl Fn(&Region) -> bool) -> Option<usize> {
        let subset = |mask: u32| {
            cells.iter().enumerate().filter(|(at, _)| mask >> at & 1 == 1).map(|c| *c.1).collect()
        };
        (0..1 << cells.len()).map(subset).filter(test).map(|region| region.len()).min()
    }

    fn small_boards() -> impl Iterator<Item = (Board, Rng)> {
        let boards = (0..250).map(Rng::with_seed).map(|mut rng| (random_board(&mut rng), rng));
        boards.filter(|(board, _)| board.grid().area() <= 12)
    }

    #[test]
    fn cleaning_lifts_as_few_as_brute_force() {
        for (board, mut rng) in small_boards() {
            let count = rng.usize(0..=2);
            let pinned = random_cells(&mut rng, board.grid().cells(), count);
            let free: Vec<Cell> = board.grid().cells().filter(|&cell| !pinned.contains(cell)).collect();
            let breaks = board.breaks();
            let fewest = smallest(&free, |lifted| breaks.iter().all(|&seam| lifted.touches(seam)));
            let clean = board.cleaned(&pinned).ok();
            assert_eq!(clean.as_ref().map(|clean| board.moved(clean).len()), fewest);
            assert!(clean.is_none_or(
                |clean| clean.breaks().is_empty() && pinned.cells().all(|c| clean.get(c).is_some())
            ));
        }
    }

    #[test]
    fn legalising_lifts_as_few_as_brute_force() {
        for (board, mut rng) in small_boards().filter(|(board, _)| board.grid().area() <= 9) {
            let (cells, mut layout): (Vec<Cell>, _) =
                (board.grid().cells().collect(), board.layout().clone());
            for _ in 0..3 {
                let faces = rng.choice(board.puzzle().table()).unwrap().turned(Turn::new(rng.usize(..4)));
                layout.set(*rng.choice(&cells).unwrap(), faces);
            }
            let without = |lifted: &Region| {
                let mut rest = layout.clone();
                lifted.cells().for_each(|cell| rest.set(cell, crate::puzzle::Faces::EMPTY));
                rest
            };
            let (legal, lifted) = layout.legalise(board.puzzle()).unwrap();
            assert_eq!(*legal.layout(), without(&lifted));
            assert_eq!(
                Some(lifted.len()),
                smallest(&cells, |lifted| without(lifted).legal_board(board.puzzle()).is_some())
            );
        }
    }

    #[test]
    fn of_a_repeated_piece_the_clue_stays() {
        let clues = Clues::All.board(&Puzzle::eternity2());
        let (mut layout, copy) = (clues.layout().clone(), Cell::new(1, 1));
        layout.set(copy, clues.faces(Cell::new(13, 13)).unwrap());
        assert_eq!(layout.legalise(clues.puzzle()).unwrap(), (clues, vec![copy].into()));
    }
}
