//! One thread of a search: attempt after attempt, each ending in full boards.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::beam::{Beam, Pass};
use super::harvest::Harvest;
use super::lessons::Lessons;
use super::meter::Meter;
use super::plan::Plan;
use super::recipe::BeamKeys;
use crate::error::Result;
use crate::puzzle::Board;

/// What the depth-first search leaves is taken back by this many cells, and finished by a beam this wide.
pub(super) const FINISH: (usize, usize) = (8, 400);

pub(super) struct Hunter<'a> {
    pub(super) plan: &'a Plan<'a>,
    pub(super) harvest: &'a Harvest<'a>,
    pub(super) meter: Meter<'a>,
    pub(super) trunk: Beam,
    pub(super) beam: Beam,
    pub(super) lessons: Lessons,
    /// How many of this thread's beams have ended at each score.
    pub(super) merits: BTreeMap<usize, u64>,
    /// For each rung of the endgame's ladder, the last pins that it was played from.
    pub(super) climbed: Vec<Option<Board>>,
    /// The number of the first round. The early ones are small, so that a board comes soon.
    pub(super) first_round: u32,
    /// The most cells of the order that the depth-first search has filled within its rules, pins included.
    pub(super) deepest: usize,
}

impl<'a> Hunter<'a> {
    /// The placements that are left over for finishing the last board.
    pub(super) const KEPT_FOR_FINISHING: u64 = 1 << 15;

    pub(super) fn new(plan: &'a Plan<'a>, harvest: &'a Harvest<'a>, meter: Meter<'a>) -> Self {
        let (trunk, beam) = (Beam::new(), Beam::new());
        let (lessons, merits, climbed) = Default::default();
        Self { plan, harvest, meter, trunk, beam, lessons, merits, climbed, first_round: 0, deepest: 0 }
    }

    /// Whether to begin another attempt: until the meter runs out, and in any case until there is a board.
    pub(super) fn goes_on(&self) -> bool {
        self.meter.left() > Self::KEPT_FOR_FINISHING || !self.harvest.has_a_board()
    }

    pub(super) fn hunt(&mut self, rng: &mut Rng) -> Result<()> {
        let (plan, mut round) = (self.plan, self.first_round);
        let keys = &plan.options.recipe.keys;
        while self.goes_on() {
            let before = self.meter.made();
            match &keys.depth_first {
                Some(depth_first) => {
                    let prefix =
                        keys.beam.as_ref().map_or(Ok(plan.start.clone()), |beam| self.prefix(beam, rng))?;
                    self.descend(depth_first, &prefix, rng)?;
                }
                None => self.round(&plan.beam, round, rng)?,
            }
            if self.meter.made() == before {
                break;
            }
            round = round.saturating_add(1);
        }
        Ok(())
    }

    /// The most promising partial board that a beam finds for the depth-first search to go on from.
    pub(super) fn prefix(&mut self, keys: &BeamKeys, rng: &mut Rng) -> Result<Board> {
        let course = &self.plan.course(self.plan.start);
        let cells = self.plan.cells_before(course, keys.until.as_ref().map_or(0, |depth| *depth.get_ref()));
        let root = keys.root.as_ref().map_or(0, |cells| *cells.get_ref());
        let pass = Pass { root, cells, ..Pass::new(course, keys, *keys.width.get_ref()) };
        Ok(self.beam.run(pass, 1, rng, &mut self.meter)?.swap_remove(0))
    }

    /// Fills the rest of a board that the depth-first search has left, and concludes it.
    pub(super) fn finish(&mut self, board: &Board, rng: &mut Rng) -> Result<()> {
        let filled: Vec<_> = self.plan.cells_from(0).take_while(|&cell| board.get(cell).is_some()).collect();
        if filled.len() == self.plan.region.len() {
            return self.conclude(board.clone());
        }
        let course = &self.plan.course(&board.without(&filled.into_iter().rev().take(FINISH.0).collect()));
        let pass = Pass::new(course, &self.plan.beam, FINISH.1);
        let board = self.beam.run(pass, 1, rng, &mut self.meter)?.swap_remove(0);
        self.conclude(board)
    }

    /// Offers a finished board after its endgame. Unless boards are being collected, the best possible ends the job.
    pub(super) fn conclude(&mut self, board: Board) -> Result<()> {
        let plan = self.plan;
        let (board, is_best) = if plan.options.clean {
            let clean = board.cleaned(
                &plan.start.grid().cells().filter(|&cell| plan.start.get(cell).is_some()).collect(),
            )?;
            let is_full = clean.placed() == plan.start.placed() + plan.region.len();
            (clean, is_full)
        } else {
            let board = self.climb(board)?;
            self.settle(board)?
        };
        if is_best && plan.options.keep.is_none() {
            self.meter.control.stop();
        }
        self.harvest.offer(&board)
    }
}
