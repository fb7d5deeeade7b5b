//! One thread of a search: what becomes of the boards that its engine finds.

use fastrand::Rng;

use super::endgame::Endgames;
use super::finds::Finds;
use super::options::Options;
use super::outcome::Savings;
use crate::category::Category;
use crate::engine::beam::Ends;
use crate::engine::hunt::{Hunt, Plan};
use crate::engine::meter::Meter;
use crate::error::Result;
use crate::puzzle::Board;
use crate::store::Visit;

pub(super) struct Thread<'a> {
    plan: &'a Plan<'a>,
    options: &'a Options,
    finds: &'a Finds<'a>,
    /// The most that a board can reach.
    most: usize,
    meter: Meter<'a>,
    ends: Ends<'a>,
    endgames: Endgames<'a>,
}

impl<'a> Thread<'a> {
    pub(super) fn new(
        plan: &'a Plan,
        options: &'a Options,
        finds: &'a Finds,
        meter: Meter<'a>,
    ) -> Result<Self> {
        let (ends, endgames) =
            (Ends::new(plan, options.recipe.keys.beam.as_ref()), Endgames::new(plan, options, finds));
        Ok(Self { plan, options, finds, most: options.highest_from(plan.start)?, meter, ends, endgames })
    }

    /// Has its endgames take claims from a store, and keep their longer proofs there.
    pub(super) fn visit(&mut self, visit: Option<&'a Visit>) {
        self.endgames.learner.visit = visit;
    }

    /// What clauses did for its endgames.
    pub(super) fn savings(self) -> Savings {
        self.endgames.learner.savings
    }
}

impl<'a> Hunt<'a> for Thread<'a> {
    fn meter(&mut self) -> &mut Meter<'a> {
        &mut self.meter
    }

    fn has_a_board(&self) -> bool {
        self.finds.has_a_board()
    }

    fn opening(&mut self, rng: &mut Rng) -> Result<Option<Board>> {
        self.ends.open(rng, &mut self.meter)
    }

    fn offer(&self, board: &Board) -> Result<()> {
        self.finds.offer(board)
    }

    /// Unless boards are being collected, the best possible ends the job.
    fn conclude(&mut self, board: Board) -> Result<()> {
        let Plan { start, category, .. } = *self.plan;
        let (board, is_best) = if category == Category::Matches {
            self.endgames.play(board, &mut self.meter)?
        } else {
            let board = match category {
                Category::Clean => board
                    .cleaned(&start.grid().cells().filter(|&cell| start.get(cell).is_some()).collect())?,
                // The frame does not count, so it is filled only for a board that leaves the search.
                Category::Interior if self.finds.wants(category.count(&board)) => {
                    self.ends.complete(&board, &mut Rng::with_seed(0), &mut self.meter)?
                }
                _ => board,
            };
            let is_best = category.count(&board) == self.most;
            (board, is_best)
        };
        if is_best && self.options.keep.is_none() {
            self.meter.control.stop();
        }
        self.meter.report(self.plan.order.len());
        self.offer(&board)
    }

    fn finish(&mut self, board: &Board, rng: &mut Rng) -> Result<()> {
        let board = self.ends.finish(board, rng, &mut self.meter)?;
        self.conclude(board)
    }
}
