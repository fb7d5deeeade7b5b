//! Settling a claim by cube and conquer, with or without a proof of the `lrat` grade.

use std::fs::File;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::earlier::{KeptPlan, for_planning};
use super::saved::Saved;
use super::{Options, Outcome};
use crate::Control;
use crate::check::{Argument, verify_cube};
use crate::encode::Encoding;
use crate::error::{Error, Result};
use crate::exact::{self, Plan};
use crate::puzzle::{Case, Claim, Cover, Verdict};
use crate::sat::{Solver, prove_cube, solve_cube};

/// A claim that the native search settles sooner than this is no harder for SAT in one piece.
const EASY_SECONDS: f64 = 0.001;

/// The cubes of a claim: the planner's cases, unless there is no budget to ration or the claim is easy.
///
/// If a stopped run has proved some cubes with this encoding, they are its cubes.
pub(super) fn choose(claim: &Claim, options: &Options, control: &Control) -> Cover {
    for kept in KeptPlan::find(options.certificate.as_deref(), claim, control) {
        if let Argument::Lrat { encoding, cover, .. } = kept.argument
            && encoding == options.encoding
        {
            return cover;
        }
    }
    let control = &for_planning(control);
    match (claim.max_breaks() > 0).then(|| Plan::new(claim, control)) {
        Some(plan) if plan.expected_seconds() > EASY_SECONDS => exact::cubes(claim, control),
        _ => single(claim),
    }
}

/// The whole claim as one cube.
pub(super) fn single(claim: &Claim) -> Cover {
    Cover::single(claim.region().cells().collect(), claim.max_breaks())
}

pub(super) fn run(
    claim: &Claim,
    cover: &Cover,
    solver: &Solver,
    options: &Options,
    control: &Control,
) -> Result<Outcome> {
    let encoding = options.encoding;
    if !options.wants_proof() {
        let solve = |_, case: &Case, control: &Control| solve_cube(claim, case, encoding, solver, control);
        return conquer(cover, &Vec::from_iter(0..cover.cases.len()), control, solve).map(Outcome::bare);
    }
    let argument = Argument::Lrat { version: Encoding::VERSION, encoding, cover: cover.clone() };
    let (saved, resumed) = (
        Saved::new(options.certificate.as_deref(), claim, &argument, "")?.shared_as(options.shard),
        AtomicUsize::new(0),
    );
    if let Some(refuted) = saved.refutation(claim) {
        return saved.conclude(claim, &argument, refuted, 0);
    }
    let settle = |index, case: &Case, control: &Control| {
        let path = saved.cube(index);
        if File::open(&path).is_ok_and(|proof| verify_cube(claim, case, encoding, proof, control).is_ok()) {
            resumed.fetch_add(1, Ordering::Relaxed);
            return Ok(Verdict::Proved);
        }
        let (draft, failed) = (saved.draft()?, |cause| Error::io("write", &path, &cause));
        let file = draft.as_file().try_clone().map_err(failed)?;
        let verdict =
            prove_cube(claim, case, encoding, file, control).map_err(|error| error.at(path.display()))?;
        if verdict == Verdict::Proved {
            draft.persist(&path).map_err(|refused| failed(refused.error))?;
            saved.keep(&KeptPlan::new(claim, argument.clone(), Vec::new()))?;
        }
        Ok(verdict)
    };
    let (own, others): (Vec<usize>, Vec<usize>) =
        (0..cover.cases.len()).partition(|&cube| saved.is_own(cube));
    let mut verdict = conquer(cover, &own, control, settle)?;
    if verdict == Verdict::Proved && !others.is_empty() {
        let awaited = others.iter().filter(|&&cube| !saved.cube(cube).exists()).count();
        if awaited > 0 {
            return saved.wait(claim, &argument, resumed.into_inner(), awaited);
        }
        // The others' proofs are checked like any that were saved, and a damaged one is made again.
        verdict = conquer(cover, &others, control, settle)?;
    }
    saved.conclude(claim, &argument, verdict, resumed.into_inner())
}

/// Settles each of `cubes`, on all threads. The first filling or error ends the rest.
fn conquer(
    cover: &Cover,
    cubes: &[usize],
    control: &Control,
    settle: impl Fn(usize, &Case, &Control) -> Result<Verdict> + Sync,
) -> Result<Verdict> {
    let outcome = control.share_out("solving cube", cubes.len(), |nth, control| {
        match settle(cubes[nth], &cover.cases[cubes[nth]], control) {
            Ok(Verdict::Proved) => Ok(()),
            Ok(Verdict::Unknown) => Err(None),
            ending => Err(Some(ending)),
        }
    });
    outcome.map_or_else(|ending| ending.unwrap_or(Ok(Verdict::Unknown)), |()| Ok(Verdict::Proved))
}
