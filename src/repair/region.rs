//! The best filling of one region, with the proof that it is the best.

use std::time::Duration;

use super::workshop::Workshop;
use super::{Move, portfolio, refill};
use crate::exact::Plan;
use crate::puzzle::{Board, Claim, Verdict};
use crate::sat::{self, Solver};
use crate::{Control, Result};

/// The cap of the refill that opens each round, which settles most regions.
const QUICK_CAP: u64 = 3_000_000;
const FIRST_ROUND: Duration = Duration::from_millis(50);
/// The proof is begun once it is expected to take no more than this many rounds.
const ROUNDS_A_PROOF: f64 = 20.0;

pub fn optimise(workshop: &Workshop, control: &Control) -> Result<()> {
    let by_sat = !matches!(workshop.options.solver, Solver::Auto | Solver::Native);
    if by_sat && workshop.is_unlimited() { with_sat(workshop, control) } else { in_rounds(workshop, control) }
}

fn with_sat(workshop: &Workshop, control: &Control) -> Result<()> {
    let (start, mut outcome) = (workshop.best().board, Ok(true));
    let Some(fewer) = start.breaks_in(&workshop.free).checked_sub(1) else { return Ok(()) };
    let (claim, solving) = (Claim::new(&start, workshop.free.clone(), fewer)?, control.step());
    let keep = &mut |board: &Board| {
        if let Err(error) = workshop.offer(board.clone(), Move::Refill) {
            outcome = Err(error);
            solving.stop();
        }
    };
    let proved = sat::minimise(&claim, Some(&start), &workshop.options.solver, &solving, keep)?;
    if outcome? && proved {
        workshop.proved(&workshop.best(), workshop.free.clone());
    }
    Ok(())
}

/// Every break that the portfolio removes makes the proof many times shorter. So the two take turns, in rounds
/// that double, until the proof is within reach. If it never is, the portfolio has had nearly all the time.
fn in_rounds(workshop: &Workshop, control: &Control) -> Result<()> {
    let mut round = FIRST_ROUND;
    refill::tidy(workshop, control)?;
    while !refill::refill(workshop, workshop.best(), &workshop.free, QUICK_CAP, control)?
        && !control.stopped()
    {
        portfolio::run(workshop, &control.clone().with_time(round))?;
        if workshop.is_optimal() || !workshop.can_move() {
            break;
        }
        let best = workshop.best();
        let claim = workshop.no_better(&best.board, &workshop.free)?;
        let plan = Plan::new(&claim, &control.clone().with_time(round / 4));
        let wait = plan.expected_seconds() / control.threads() as f64;
        let allowed = round.mul_f64(ROUNDS_A_PROOF).min(control.time_left().unwrap_or(Duration::MAX));
        if wait <= allowed.as_secs_f64() {
            // A plan that was cut short may be far out, so the proof does not get all the time there is.
            match crate::exact::settle(&claim, &control.clone().with_time(allowed.saturating_mul(4)))? {
                Verdict::Proved => workshop.proved(&best, workshop.free.clone()),
                Verdict::Refuted(board) if workshop.offer(board.clone(), Move::Refill)? => continue,
                _ => {}
            }
        }
        round = round.saturating_mul(2);
    }
    Ok(())
}
