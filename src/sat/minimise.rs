//! The filling with the fewest breaks, from one incremental formula.

use super::{Answer, Solver};
use crate::Control;
use crate::encode::{Encoding, Formula};
use crate::error::Result;
use crate::puzzle::{Board, Claim};

/// Finds ever better fillings, from the claim's budget down, and gives each to `improved`.
///
/// Returns true if it proved that none is better than the last, or that there is none within the budget. The
/// search starts near `start`. `Auto` and `Native` stand for the best SAT solver in this build.
pub(crate) fn minimise(
    claim: &Claim,
    start: Option<&Board>,
    solver: &Solver,
    control: &Control,
    improved: &mut dyn FnMut(&Board),
) -> Result<bool> {
    let formula = Formula::whole(claim, Encoding::default())?;
    let mut backend = solver.load(&formula.cnf, control)?;
    if let Some(start) = start {
        backend.prefer(&formula.phases(start));
    }
    let mut budget = claim.max_breaks();
    loop {
        control.report(format!("looking for a filling with {budget} or fewer breaks"), None);
        let within = formula.more_than.get(budget).map(|over| -over);
        let board = match backend.solve(within.as_slice())? {
            Answer::Model(model) => formula.board(&claim.with_max_breaks(budget), &model)?,
            Answer::NoModel(_) => return Ok(true),
            Answer::Stopped => return Ok(false),
        };
        improved(&board);
        let Some(fewer) = board.breaks_in(claim.region()).checked_sub(1) else { return Ok(true) };
        budget = fewer;
    }
}
