//! One thread of a search: attempt after attempt, each ending in full boards.

use fastrand::Rng;

use super::beam::{Beam, Pass};
use super::harvest::Harvest;
use super::meter::Meter;
use super::plan::Plan;
use crate::error::Result;
use crate::puzzle::Board;

/// The first pass is this wide, and each is this much wider until the recipe's width, so a short run has a board.
const FIRST_WIDTH: usize = 256;
const WIDENING: usize = 4;
/// What the depth-first search leaves is taken back by this many cells, and finished by a beam this wide.
const FINISH: (usize, usize) = (8, 400);

pub(super) struct Hunter<'a> {
    pub(super) plan: &'a Plan<'a>,
    pub(super) harvest: &'a Harvest<'a>,
    pub(super) meter: Meter<'a>,
    beam: Beam,
    /// For each rung of the endgame's ladder, the last pins that it was played from.
    pub(super) climbed: Vec<Option<Board>>,
}

impl<'a> Hunter<'a> {
    /// The placements that the depth-first search leaves for finishing its last board.
    pub(super) const KEPT_FOR_FINISHING: u64 = 1 << 15;

    pub(super) fn new(plan: &'a Plan<'a>, harvest: &'a Harvest<'a>, meter: Meter<'a>) -> Self {
        Self { plan, harvest, meter, beam: Beam::new(), climbed: Vec::new() }
    }

    /// Makes attempts until the meter runs out, and one at least if there is no board yet.
    pub(super) fn hunt(&mut self, rng: &mut Rng) -> Result<()> {
        let (plan, mut width) = (self.plan, FIRST_WIDTH);
        let (keys, course) = (&plan.options.recipe.keys, plan.course(plan.start));
        while self.meter.left() > Self::KEPT_FOR_FINISHING || !self.harvest.has_a_board() {
            let (mut board, before) = (plan.start.clone(), self.meter.made());
            if let Some(beam) = &keys.beam {
                width = width.min(*beam.width.get_ref());
                let cells = beam
                    .until
                    .as_ref()
                    .map_or(course.len(), |depth| plan.cells_before(&course, *depth.get_ref()));
                let pass = Pass { course: &course, keys: beam, width, cells, boards: 1 };
                board = self.beam.run(pass, rng, &mut self.meter)?.swap_remove(0);
                width *= WIDENING;
            }
            match &keys.depth_first {
                Some(keys) => self.descend(keys, &board, rng)?,
                None => self.conclude(board)?,
            }
            if self.meter.made() == before {
                break;
            }
        }
        Ok(())
    }

    /// Fills the rest of a board that the depth-first search has left, and concludes it.
    pub(super) fn finish(&mut self, board: &Board, rng: &mut Rng) -> Result<()> {
        let filled: Vec<_> = self.plan.cells_from(0).take_while(|&cell| board.get(cell).is_some()).collect();
        if filled.len() == self.plan.region.len() {
            return self.conclude(board.clone());
        }
        let course = &self.plan.course(&board.without(&filled.into_iter().rev().take(FINISH.0).collect()));
        let pass = Pass { course, keys: &self.plan.beam, width: FINISH.1, cells: course.len(), boards: 1 };
        let board = self.beam.run(pass, rng, &mut self.meter)?.swap_remove(0);
        self.conclude(board)
    }

    /// Offers a full board, and ends the search if nothing could be better.
    pub(super) fn conclude(&mut self, board: Board) -> Result<()> {
        let board = self.climb(board)?;
        let (board, is_best) = self.settle(board)?;
        if is_best && self.plan.options.keep.is_none() {
            self.meter.control.stop();
        }
        if self.plan.options.clean {
            return self.harvest.offer(&board.cleaned(
                &board.grid().cells().filter(|&cell| !self.plan.region.contains(cell)).collect(),
            )?);
        }
        self.harvest.offer(&board)
    }
}
