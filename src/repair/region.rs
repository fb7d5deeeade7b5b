//! The best filling of one region, with the proof that it is the best.

use std::time::Duration;

use super::options::Move;
use super::portfolio;
use super::refill::Refills;
use crate::puzzle::{Claim, Verdict};
use crate::{Control, Result};

/// The cap of the refill that opens each round, which settles most regions.
const QUICK_CAP: u64 = 3_000_000;
const FIRST_ROUND: Duration = Duration::from_millis(50);
/// The proof is begun once it is expected to take no more than this many rounds.
const ROUNDS_A_PROOF: u32 = 20;

pub fn optimise(refills: &Refills, control: &Control) -> Result<()> {
    let Refills { standings, settler, .. } = refills;
    let (best, free) = (standings.best(), &standings.limits.free);
    let (spare, paid) = standings.limits.allowance(&best);
    // If no filling can move too many cells, an engine that minimises needs no help.
    let offer = |board| standings.offer(board, Move::Refill).map(drop);
    if free.minus(&paid).len() <= spare
        && !standings.is_settled(&best, free)
        && let Some(ended) =
            settler.minimise(&Claim::cannot_improve(&best.board, free.clone())?, control, offer)
    {
        if ended? {
            standings.proved(&standings.best(), free);
        }
        return Ok(());
    }
    in_rounds(refills, control)
}

/// Every break that the portfolio removes makes the proof many times shorter. So the two take turns, in rounds
/// that double, until the proof is within reach. If it never is, the portfolio has had nearly all the time.
fn in_rounds(refills: &Refills, control: &Control) -> Result<()> {
    let Refills { standings, settler, .. } = refills;
    let (free, mut round) = (&standings.limits.free, FIRST_ROUND);
    refills.easy_rungs(control)?;
    while !refills.refill(standings.best(), free, QUICK_CAP, control)? && !control.stopped() {
        portfolio::run(refills, &control.clone().with_time(round))?;
        if standings.is_final() {
            break;
        }
        let best = standings.best();
        let claim = Claim::cannot_improve(&best.board, free.clone())?;
        match settler.settle_if_near(&claim, round / 4, round.saturating_mul(ROUNDS_A_PROOF), control)? {
            Verdict::Proved => standings.proved(&best, free),
            Verdict::Refuted(board) if standings.offer(board.clone(), Move::Refill)? => continue,
            _ => {}
        }
        round = round.saturating_mul(2);
    }
    Ok(())
}
