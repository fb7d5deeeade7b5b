//! Settling a claim, with a certificate if it is true and a board if it is false.

mod cubes;
mod options;
mod pins;
mod saved;
mod searches;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

pub use options::{Options, Proof};
pub use pins::{Core, core};

use crate::Control;
use crate::check::Grade;
use crate::error::{Result, refuse};
use crate::exact::Plan;
use crate::puzzle::{Board, Claim, Region, Verdict};
use crate::sat::Solver;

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
}

impl From<Verdict> for Outcome {
    fn from(verdict: Verdict) -> Self {
        Self { verdict, proof: None, resumed: 0, saved: None }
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
    // With more budget than seams the claim is false anyway, and this keeps the arithmetic small.
    let claim = &claim.with_max_breaks(claim.max_breaks().min(claim.seams().len()));
    let filling = |board: &Board| {
        claim.region().cells().filter_map(|cell| Some((cell, board.faces(cell)?))).collect::<Vec<_>>()
    };
    if let Some(refuted) =
        options.start.iter().chain([claim.pins()]).find_map(|board| claim.refute(filling(board)).ok())
    {
        return Ok(refuted.into());
    }
    match solver {
        Solver::Native => searches::run(claim, &Plan::new(claim, control), options, control),
        Solver::Auto => searches::run(claim, &Plan::new(claim, control), options, control),
        solver => cubes::run(claim, &cubes::choose(claim, control), &solver, options, control),
    }
}
