//! Exact refills: the best filling of a region.

use super::limits::Candidate;
use super::moves::{ladder::ladder, scales::CAPS};
use super::options::Move;
use super::recall::Recall;
use super::standings::Standings;
use crate::puzzle::{Claim, Region, Verdict};
use crate::settle::{PLACEMENTS_A_SECOND, Settler, time_for};
use crate::{Control, Result};

/// The largest region that is tried before the portfolio starts.
const EASY_CELLS: usize = 40;
/// How many fillings are listed when looking for one that moves fewer cells.
const LISTED: usize = 30;

/// What settles the refills, and where their boards and proofs go.
pub struct Refills<'a> {
    pub standings: &'a Standings<'a>,
    pub settler: &'a Settler<'a>,
    pub recall: Option<&'a Recall<'a>>,
}

impl Refills<'_> {
    /// Refills `region` on `candidate` until it is proved best. Returns false if the cap or the time ran out first.
    pub fn refill(
        &self,
        mut candidate: Candidate,
        region: &Region,
        cap: u64,
        control: &Control,
    ) -> Result<bool> {
        let Self { standings, settler, recall } = self;
        loop {
            recall.map_or(Ok(()), |recall| recall.look(standings))?;
            if standings.is_settled(&candidate, region) {
                return Ok(true);
            }
            let claim = Claim::cannot_improve(&candidate.board, region.clone())?;
            let attempt = settler.attempt(&claim, cap, control)?;
            let proved = attempt.best || attempt.verdict == Verdict::Proved;
            match attempt.verdict.clone() {
                Verdict::Refuted(board) if !standings.offer(board.clone(), Move::Refill)? => {
                    // That filling moves too many cells, but another may not.
                    let timed = control.clone().silent().with_time(time_for(cap));
                    standings.offer_all(settler.fillings(&claim, LISTED, &timed)?.0, Move::Refill)?;
                    return Ok(false);
                }
                Verdict::Refuted(board) => candidate = standings.limits.candidate(board),
                Verdict::Unknown => return Ok(false),
                Verdict::Proved => {}
            }
            if proved {
                standings.proved(&candidate, region);
            }
            // However quick its proof, the next run should know what this one reports.
            if let Some(recall) = recall.filter(|_| proved && standings.notable().contains(region))
                && let Some(clause) = attempt.clause(&claim)
            {
                recall.visit.keep_claim(&claim, &clause, attempt.placements as f64 / PLACEMENTS_A_SECOND);
            }
        }
    }

    /// Gives each of `regions` a short refill on the best board.
    pub fn each(&self, regions: &[Region], control: &Control) -> Result<()> {
        for region in regions.iter().take_while(|_| !control.stopped()) {
            self.refill(
                self.standings.best(),
                &region.within(&self.standings.limits.free),
                CAPS[2],
                control,
            )?;
        }
        Ok(())
    }

    /// Climbs the easy rungs of the ladder for as long as they gain.
    ///
    /// This comes before any other move, so that a board that is a few cells from a better one is mended there,
    /// and not regrown into something unrelated.
    pub fn easy_rungs(&self, control: &Control) -> Result<()> {
        let (standings, mut score) = (self.standings, None);
        while score.replace(standings.best_score()) != Some(standings.best_score()) {
            let rungs = ladder(&standings.best().board, &standings.limits.free);
            let easy = rungs.iter().rev().filter(|region| region.len() <= EASY_CELLS);
            for region in easy.take_while(|_| !control.stopped()) {
                self.refill(standings.best(), region, CAPS[0], control)?;
            }
        }
        Ok(())
    }
}
