//! The exact endgame: a board near the target is rewound, and its last cells are refilled by the exact search.

use super::finds::Finds;
use super::learning::Learner;
use super::options::Options;
use crate::category::Category;
use crate::engine::hunt::Plan;
use crate::engine::meter::Meter;
use crate::error::Result;
use crate::puzzle::{Board, Claim, Clause, Region, Verdict};
use crate::recipe::{Endgame, Rung};

/// If the search has this few cells to fill, it tries for this many placements to prove a best board the best.
pub(super) const SETTLED_WHOLE: (usize, u64) = (48, 20_000_000);

/// One thread's endgames.
pub(super) struct Endgames<'a> {
    plan: &'a Plan<'a>,
    keys: Option<&'a Endgame>,
    finds: &'a Finds<'a>,
    pub(super) learner: Learner<'a>,
    /// For each rung of the ladder, the last pins that it was played from.
    climbed: Vec<Option<Board>>,
}

/// The plan's clauses that reach the cells of an endgame, with their positions.
pub(super) fn given_clauses<'a>(
    plan: &Plan<'a>,
    options: &Options,
) -> impl Iterator<Item = (usize, &'a Clause)> + use<'a> {
    let rewinds =
        options.recipe.keys.endgame.iter().flat_map(|keys| keys.ladder.iter()).map(|rung| rung.rewind);
    let first = rewinds.min().filter(|_| plan.category == Category::Matches).unwrap_or(plan.order.len());
    let ending: Region = plan.order.iter().skip(first).copied().collect();
    plan.clauses
        .iter()
        .enumerate()
        .filter(move |(_, clause)| clause.order.iter().any(|&cell| ending.contains(cell)))
}

impl<'a> Endgames<'a> {
    pub(super) fn new(plan: &'a Plan, options: &'a Options, finds: &'a Finds) -> Self {
        let keys = options.recipe.keys.endgame.as_ref();
        let rungs = keys.map_or(&[][..], |keys| &keys.ladder);
        let given = given_clauses(plan, options).map(|clause| clause.1).collect();
        let learner = Learner::new(plan, options, finds, given);
        Self { plan, keys, finds, learner, climbed: vec![None; rungs.len()] }
    }

    /// The board, or a better one, and whether it is proved that no filling of the search's cells beats it.
    pub(super) fn play(&mut self, board: Board, meter: &mut Meter) -> Result<(Board, bool)> {
        let (board, region) = (self.climb(board, meter)?, &self.plan.region);
        if region.len() <= SETTLED_WHOLE.0 && !self.finds.has_a_board() {
            return self.improve(board, region, 0, SETTLED_WHOLE.1, meter);
        }
        let is_perfect = board.breaks_in(region) == 0;
        Ok((board, is_perfect))
    }

    /// The board after each rung of the recipe's ladder that it is near enough to the target for.
    fn climb(&mut self, mut board: Board, meter: &mut Meter) -> Result<Board> {
        let Some(Endgame { target, ladder }) = self.keys else { return Ok(board) };
        let entry = |rung: &Rung| target.saturating_sub(rung.gap);
        for (nth, rung) in ladder.iter().enumerate() {
            if board.score() < entry(rung) {
                continue;
            }
            let region: Region = self.plan.cells_from(rung.rewind).collect();
            // Boards come in families with one prefix, whose endgame need not be played twice.
            let pins = Some(board.without(&region));
            if self.climbed[nth] != pins {
                self.climbed[nth] = pins;
                // A better board is of no use unless it is kept, or earns a further rung.
                let further =
                    ladder[nth + 1..].iter().map(|rung| entry(rung)).filter(|&score| score > board.score());
                let wanted = further.fold(self.finds.least_kept(), usize::min);
                (board, _) = self.improve(board, &region, wanted, rung.placements, meter)?;
            }
        }
        Ok(board)
    }

    /// The best refilling of `region` that `placements` find if it scores `wanted` or more, or else the board, and
    /// whether that is proved.
    fn improve(
        &mut self,
        mut board: Board,
        region: &Region,
        wanted: usize,
        placements: u64,
        meter: &mut Meter,
    ) -> Result<(Board, bool)> {
        let end = meter.made().saturating_add(placements);
        while let Some(budget) =
            board.breaks_in(region).checked_sub(wanted.saturating_sub(board.score()).max(1))
        {
            let allowed = end.saturating_sub(meter.made()).min(meter.left());
            if allowed == 0 {
                return Ok((board, false));
            }
            match self.learner.settle(&Claim::new(&board, region.clone(), budget)?, allowed, meter)? {
                Verdict::Refuted(better) => board = better,
                Verdict::Proved => break,
                Verdict::Unknown => return Ok((board, false)),
            }
        }
        Ok((board, true))
    }
}
