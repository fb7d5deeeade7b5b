//! The exact endgame: a board near the target is rewound, and its last cells are refilled by the exact search.

use super::hunter::Hunter;
use super::recipe::Rung;
use crate::error::Result;
use crate::puzzle::{Board, Claim, Region, Verdict};

/// If the search has this few cells to fill, it tries for this many placements to prove a best board the best.
const SETTLED_WHOLE: (usize, u64) = (48, 20_000_000);

impl Hunter<'_> {
    /// The board after each rung of the recipe's ladder that it is near enough to the target for.
    pub(super) fn climb(&mut self, mut board: Board) -> Result<Board> {
        let Some(endgame) = &self.plan.options.recipe.keys.endgame else { return Ok(board) };
        let rungs = endgame.ladder.get_ref().iter().map(|rung| rung.get_ref());
        self.climbed.resize(rungs.len(), None);
        let entry = |rung: &Rung| endgame.target.get_ref().saturating_sub(rung.gap);
        for (nth, rung) in rungs.clone().enumerate() {
            if board.score() < entry(rung) {
                continue;
            }
            let region: Region = self.plan.cells_from(rung.rewind).collect();
            // Boards come in families with one prefix, whose endgame need not be played twice.
            let pins = Some(board.without(&region));
            if self.climbed[nth] != pins {
                self.climbed[nth] = pins;
                // A better board is of no use unless it is kept, or earns a further rung.
                let further = rungs.clone().skip(nth + 1).map(entry).filter(|&score| score > board.score());
                let wanted = further.fold(self.harvest.least_kept(), usize::min);
                (board, _) = self.improve(board, &region, wanted, rung.placements)?;
            }
        }
        Ok(board)
    }

    /// The board, or a better one, and whether it is proved that no filling of the search's cells beats it.
    pub(super) fn settle(&mut self, board: Board) -> Result<(Board, bool)> {
        let region = &self.plan.region;
        if region.len() <= SETTLED_WHOLE.0 && !self.harvest.has_a_board() {
            return self.improve(board, region, 0, SETTLED_WHOLE.1);
        }
        let is_perfect = board.breaks_in(region) == 0;
        Ok((board, is_perfect))
    }

    /// The best refilling of `region` that `placements` find if it scores `wanted` or more, or else the board, and
    /// whether that is proved.
    fn improve(
        &mut self,
        mut board: Board,
        region: &Region,
        wanted: usize,
        placements: u64,
    ) -> Result<(Board, bool)> {
        let end = self.meter.made().saturating_add(placements);
        while let Some(budget) =
            board.breaks_in(region).checked_sub(wanted.saturating_sub(board.score()).max(1))
        {
            let allowed = end.saturating_sub(self.meter.made()).min(self.meter.left());
            if allowed == 0 {
                return Ok((board, false));
            }
            match self.play(&Claim::new(&board, region.clone(), budget)?, allowed)? {
                Verdict::Refuted(better) => board = better,
                Verdict::Proved => break,
                Verdict::Unknown => return Ok((board, false)),
            }
        }
        Ok((board, true))
    }
}
