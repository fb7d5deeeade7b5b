//! Settling a claim, with a certificate if it is true and a board if it is false.

mod cubes;
mod earlier;
mod options;
mod pins;
mod saved;
mod searches;
mod shards;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::time::Duration;

pub use options::{Options, Proof};
pub use pins::{Core, core};

use crate::Control;
use crate::check::Grade;
use crate::error::{Result, refuse};
use crate::exact::Plan;
use crate::puzzle::{Board, Claim, Region, Verdict};
use crate::sat::Solver;
use earlier::for_planning;

/// SAT's turn is this share of the native search's expected time, within these least and most seconds.
const SAT_SHARE: f64 = 0.1;
const SAT_SECONDS: (f64, f64) = (2.0, 30.0);
/// Clauses that take more than this share of the time to replay are not used.
const REPLAY_SHARE: f64 = 0.5;

/// What came of a claim.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// The verdict. If it is `Proved`, the certificate that was asked for has been written.
    pub verdict: Verdict,
    /// The grade of the proof, if one was made.
    pub proof: Option<Grade>,
    /// How many cubes or units of search an earlier run had finished.
    pub resumed: usize,
    /// After a stop, the folder with the finished work. The same request goes on from there.
    pub saved: Option<PathBuf>,
    /// If a shard has finished its share and the verdict is unknown, how many cubes or units the others still owe.
    pub awaited: Option<usize>,
    /// How many clauses it leaned on.
    pub clauses: usize,
}

impl Outcome {
    /// A verdict with no proof and no saved work.
    fn bare(verdict: Verdict) -> Self {
        Self { verdict, proof: None, resumed: 0, saved: None, awaited: None, clauses: 0 }
    }
}

/// The claim that `board` cannot be improved in `region`: its budget is one less than the region's breaks now.
///
/// If the region has empty cells, the budget is 0. A full region without a break is refused.
pub fn cannot_improve(board: &Board, region: Region) -> Result<Claim> {
    let full = region.cells().all(|cell| board.get(cell).is_some());
    match if full { board.breaks_in(&region).checked_sub(1) } else { Some(0) } {
        Some(max_breaks) => Claim::new(board, region, max_breaks),
        None => refuse!(
            "the region has no break and no empty cell, so it cannot be improved: there is nothing to prove"
        ),
    }
}

/// Settles `claim`, and writes its certificate if it is true and `options` names a file.
pub fn certify(claim: &Claim, options: &Options, control: &Control) -> Result<Outcome> {
    let solver = options.engine()?;
    if !matches!(solver, Solver::Auto | Solver::Native) {
        options.clauses.of(claim.puzzle()).map(drop)?;
        return settle(claim, solver, options, control);
    }
    let claim = options.clauses.support(claim, &control.share(REPLAY_SHARE))?;
    let solver = if claim.lemmas().is_empty() { solver } else { Solver::Native };
    Ok(Outcome { clauses: claim.lemmas().len(), ..settle(&claim, solver, options, control)? })
}

fn settle(claim: &Claim, solver: Solver, options: &Options, control: &Control) -> Result<Outcome> {
    // With more budget than seams the claim is false anyway, and this keeps the arithmetic small.
    let claim = &claim.with_max_breaks(claim.max_breaks().min(claim.seams().len()));
    let filling = |board: &Board| {
        claim.region().cells().filter_map(|cell| Some((cell, board.faces(cell)?))).collect::<Vec<_>>()
    };
    if let Some(refuted) =
        options.start.iter().chain([claim.pins()]).find_map(|board| claim.refute(filling(board)).ok())
    {
        return Ok(Outcome::bare(refuted));
    }
    if options.shard.is_some() {
        return shards::run(claim, &solver, options, control);
    }
    if matches!(solver, Solver::Auto | Solver::Native)
        && let Some(plan) = searches::earlier_plan(claim, options, control)
    {
        return searches::run(claim, &plan, options, control);
    }
    match solver {
        Solver::Auto if claim.max_breaks() == 0 || !claim.uses_whole_pool() => {
            either(claim, options, control)
        }
        Solver::Auto | Solver::Native => {
            searches::run(claim, &Plan::new(claim, &for_planning(control)), options, control)
        }
        solver => cubes::run(claim, &cubes::choose(claim, options, control), &solver, options, control),
    }
}

/// Settles a claim by the native search, but if that looks long, gives SAT a turn first.
///
/// The native search is nearly always the faster, and by far when a budget is spent on a pool with no piece to
/// spare. But it keeps to its orders, so it can be slow to reach a small dead spot that clause learning finds at once.
fn either(claim: &Claim, options: &Options, control: &Control) -> Result<Outcome> {
    let brief = for_planning(control).with_time(Duration::from_secs_f64(SAT_SECONDS.0));
    let plan = Plan::new(claim, &brief);
    let (cut_short, wait) = (brief.stopped(), plan.expected_seconds() / control.threads() as f64);
    if cut_short || wait > SAT_SECONDS.0 {
        let turn = Duration::from_secs_f64((wait * SAT_SHARE).max(SAT_SECONDS.0).min(SAT_SECONDS.1));
        let turn = control.step().with_time(control.time_left().map_or(turn, |left| turn.min(left / 2)));
        // If SAT fails, as on a region too large to encode, the native search may still succeed.
        match cubes::run(claim, &cubes::single(claim), &Solver::BEST_SAT, options, &turn) {
            Ok(outcome) if outcome.verdict != Verdict::Unknown => return Ok(outcome),
            _ => {}
        }
    }
    searches::run(
        claim,
        &if cut_short { Plan::new(claim, &for_planning(control)) } else { plan },
        options,
        control,
    )
}
