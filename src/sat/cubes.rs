//! One cube, which is one case of a cover, settled on one thread.

use std::fs::File;

use super::{Answer, Solver};
use crate::Control;
use crate::encode::{Encoding, Formula};
use crate::error::Result;
use crate::puzzle::{Case, Claim, Verdict};

/// `Proved` means that `case` has no filling.
pub(crate) fn solve_cube(
    claim: &Claim,
    case: &Case,
    encoding: Encoding,
    solver: &Solver,
    control: &Control,
) -> Result<Verdict> {
    let formula = Formula::cube(claim, case, encoding)?;
    let answer = solver.load(&formula.cnf, control)?.solve(&[])?;
    verdict(claim, &formula, answer)
}

/// The same with CaDiCaL, which streams gzipped binary LRAT to `file`. The proof is whole if the answer is `Proved`.
#[cfg(feature = "cadical")]
pub(crate) fn prove_cube(
    claim: &Claim,
    case: &Case,
    encoding: Encoding,
    file: File,
    control: &Control,
) -> Result<Verdict> {
    let formula = Formula::cube(claim, case, encoding)?;
    let answer = super::cadical::Cadical::prove(&formula.cnf, file, control)?;
    verdict(claim, &formula, answer)
}

#[cfg(not(feature = "cadical"))]
pub(crate) fn prove_cube(_: &Claim, _: &Case, _: Encoding, _: File, _: &Control) -> Result<Verdict> {
    Solver::Cadical.available().map(|()| Verdict::Unknown)
}

fn verdict(claim: &Claim, formula: &Formula, answer: Answer) -> Result<Verdict> {
    Ok(match answer {
        Answer::Model(model) => Verdict::Refuted(formula.board(claim, &model)?),
        Answer::NoModel(_) => Verdict::Proved,
        Answer::Stopped => Verdict::Unknown,
    })
}
