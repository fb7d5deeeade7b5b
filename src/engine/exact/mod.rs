//! The native exact search: a planner splits a claim into cases, and each is searched to the end.

mod gauge;
mod level;
mod packing;
#[cfg(target_arch = "x86_64")]
mod pairing;
mod plan;
mod planner;
mod problem;
mod sample;
mod search;
mod table;
#[cfg(test)]
mod tests;
mod units;
mod watch;

pub use plan::Plan;
use planner::{Model, Planner, Purpose};
use problem::Problem;
use search::Search;
use watch::{Outcome, Watch};

use crate::puzzle::{Board, Claim, Cover, Verdict};
use crate::{Control, Result};

/// Tries to settle a claim on this thread within about `max_placements`, of which a fair share goes to planning.
///
/// Returns the placements made and the cases that were searched. Unless the job is stopped, all three depend on the
/// arguments alone.
pub fn attempt(claim: &Claim, max_placements: u64, control: &Control) -> Result<(Verdict, u64, Cover)> {
    let (problem, control) = (Problem::new(claim), control.clone().silent());
    let model = Model::new(&problem);
    let mut planner = Planner::new(&model, &control, Purpose::Settling);
    let outcome = match planner.plan(max_placements as f64) {
        Outcome::Stopped => planner.trial(max_placements.saturating_sub(planner.placements)),
        settled => settled,
    };
    Ok((outcome.verdict(claim)?, planner.placements, planner.cover))
}

/// Cases for a SAT solver to settle.
pub fn cubes(claim: &Claim, control: &Control) -> Cover {
    cover(&Problem::new(claim), Purpose::Cubes, control)
}

/// Up to `most` different fillings within the claim's budget, and whether that is all of them.
pub fn fillings(claim: &Claim, most: usize, control: &Control) -> Result<(Vec<Board>, bool)> {
    let (problem, mut watch) = (Problem::new(claim), Watch::new(control, u64::MAX, most));
    let flow = Search::new(&problem).run_all(&cover(&problem, Purpose::Listing, control), &mut watch);
    let boards = watch.fillings.into_iter().take(most).map(|filling| claim.filled(filling));
    Ok((boards.collect::<Result<_>>()?, flow.is_continue()))
}

fn cover(problem: &Problem, purpose: Purpose, control: &Control) -> Cover {
    let model = Model::new(problem);
    let mut planner = Planner::new(&model, control, purpose);
    planner.plan(f64::INFINITY);
    planner.cover
}
