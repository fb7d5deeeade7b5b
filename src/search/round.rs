//! One round of a beam recipe: a wide trunk, the branches that finish it, and second looks at the best boards.
//!
//! One wide beam reaches better states than many narrow ones do for the same work, but it ends in one family of
//! boards. Split before the breaks begin, it ends in as many families as it has branches.

use fastrand::Rng;

use super::beam::Pass;
use super::course::Course;
use super::hunter::Hunter;
use super::order::sweeps;
use super::recipe::BeamKeys;
use crate::error::Result;
use crate::puzzle::{Board, Cell};

/// The first round has one branch, this wide. Each is this much more work than the last, until it is the recipe's.
const FIRST_WIDTH: usize = 256;
const GROWTH: usize = 4;
/// A trunk needs this many cells to be worth having.
const SHORTEST_TRUNK: usize = 48;
/// Without a trunk and its random root, this much more noise keeps one round from repeating the last.
const JITTER: f32 = 0.4;
/// Without a trunk, the beam grows to the width of this many branches.
const UNSPLIT_BRANCHES: usize = 16;

impl Hunter<'_> {
    /// Plays round number `round`, from 0, of a recipe that has only a beam.
    pub(super) fn round(&mut self, keys: &BeamKeys, round: u32, rng: &mut Rng) -> Result<()> {
        let plan = self.plan;
        let (width, work) = (*keys.width.get_ref(), FIRST_WIDTH.saturating_mul(GROWTH.saturating_pow(round)));
        let course = &plan.course(plan.start);
        let root = keys.root.as_ref().map_or(0, |cells| *cells.get_ref());
        let pass = Pass { root, holes: plan.options.clean, ..Pass::new(course, keys, width.min(work)) };
        let Some(split) = keys.split.as_ref().map(|split| *split.get_ref()) else {
            let board = self.beam.run(pass, 1, rng, &mut self.meter)?.swap_remove(0);
            return self.review(board, pass, rng);
        };
        let cells = course.len().saturating_sub(split.left);
        if cells < SHORTEST_TRUNK {
            // The likeliest order has the rounds in which the beam grows. Then each has its turn.
            let (orders, widest) =
                (sweeps(plan.start, &plan.region), width * split.branches.min(UNSPLIT_BRANCHES));
            let grown = (widest / FIRST_WIDTH).max(1).ilog(GROWTH) + 1;
            let course =
                &Course::new(plan.start, &orders[round.saturating_sub(grown) as usize % orders.len()]);
            let pass = Pass { course, width: work.min(widest), root: 0, jitter: JITTER, ..pass };
            let board = self.beam.run(pass, 1, rng, &mut self.meter)?.swap_remove(0);
            return self.conclude(board);
        }
        let affordable = (self.meter.left() / pass.cost(0)).try_into().unwrap_or(usize::MAX);
        let branches = split.branches.min(work / width).min(affordable).max(1);
        if branches == 1 {
            let board = self.beam.run(pass, 1, rng, &mut self.meter)?.swap_remove(0);
            return self.review(board, pass, rng);
        }
        self.trunk.run(Pass { width: width * branches, cells, ..pass }, 0, rng, &mut self.meter)?;
        for nth in 0..branches {
            if self.goes_on() {
                let board = self.beam.branch(&self.trunk, (nth, branches), pass, rng, &mut self.meter)?;
                self.review(board, pass, rng)?;
            }
        }
        Ok(())
    }

    /// Concludes the board that `pass` made, after the second looks that it earns.
    fn review(&mut self, mut board: Board, pass: Pass, rng: &mut Rng) -> Result<()> {
        *self.merits.entry(self.harvest.merit(&board)).or_default() += 1;
        for look in pass.keys.second_looks.iter().map(|look| look.get_ref()) {
            let merit = self.harvest.merit(&board);
            let as_good: u64 = self.merits.range(merit..).map(|(_, boards)| boards).sum();
            if as_good.max(1) as f64 > look.top * self.merits.values().sum::<u64>() as f64 {
                continue;
            }
            // A second look takes a while, and the board is saved at once.
            self.harvest.offer(&board)?;
            let cells: Vec<Cell> = pass.course.cells().split_off(pass.course.len().saturating_sub(look.left));
            let course = &Course::new(&board.without(&cells.iter().copied().collect()), &cells);
            let wider = Pass { holes: pass.holes, ..Pass::new(course, pass.keys, look.width) };
            let other = self.beam.run(wider, 1, rng, &mut self.meter)?.swap_remove(0);
            if self.harvest.merit(&other) > merit {
                board = other;
            }
        }
        self.conclude(board)
    }
}
