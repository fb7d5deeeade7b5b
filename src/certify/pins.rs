//! Cores: true claims with as few pins as possible.
//!
//! Dropping a pin takes seams away from the region and adds a piece to the pool, so it can only make fillings
//! easier. A pin that was once found to be needed therefore stays needed, however many others go.

use std::time::Duration;

use super::{Options, Proof, certify};
use crate::Control;
use crate::check::Grade;
use crate::encode::{Formula, Lit};
use crate::error::Result;
use crate::exact;
use crate::puzzle::{Cell, Claim, Region, Verdict};
use crate::sat::{Answer, Backend, Solver};

/// The share of the time that is spent on dropping pins when a certificate must follow.
const SHARE_FOR_DROPPING: f64 = 0.75;
/// How long a certificate may still take after the job was stopped.
const GRACE: Duration = Duration::from_millis(600);

/// A claim with some of its pins dropped.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Core {
    /// The verdict on the claim as it was given.
    pub verdict: Verdict,
    /// The claim with the pins that remain. It is true if the verdict is `Proved`.
    pub claim: Claim,
    /// Whether dropping any one more pin, other than those to keep, is known to make the claim false.
    pub minimal: bool,
    /// The grade of the core's proof. It is `None` if none was asked for, or the time ran out before it.
    pub proof: Option<Grade>,
}

/// Drops pins, other than those in `keep`, for as long as `claim` stays true. The certificate is of what remains.
pub fn core(claim: &Claim, keep: &Region, options: &Options, control: &Control) -> Result<Core> {
    options.engine()?;
    let verdict_only = Options { proof: Proof::None, certificate: None, ..options.clone() };
    let verdict = certify(claim, &verdict_only, control)?.verdict;
    let mut core = Core { verdict, claim: claim.clone(), minimal: false, proof: None };
    if core.verdict != Verdict::Proved {
        return Ok(core);
    }
    let dropping = match control.time_left().filter(|_| options.wants_proof()) {
        Some(left) => control.clone().with_time(left.mul_f64(SHARE_FOR_DROPPING)),
        None => control.clone(),
    };
    core.minimal = if options.solver == Solver::Native {
        shrink(&mut core.claim, keep, &dropping, |fewer| {
            Ok((exact::settle(fewer, &dropping.clone().silent())?, Region::default()))
        })?
    } else {
        let formula = Formula::with_loose_pins(claim, options.encoding)?;
        let mut backend = options.solver.load(&formula.cnf, &dropping)?;
        shrink(&mut core.claim, keep, &dropping, |fewer| ask(&formula, &mut *backend, fewer))?
    };
    if options.wants_proof() {
        let grace = Control::new().with_threads(control.threads()).with_time(GRACE);
        core.proof = certify(&core.claim, options, if control.stopped() { &grace } else { control })?.proof;
    }
    Ok(core)
}

/// The verdict on `claim`, whose pins are assumptions, and the pins that its proof did not use.
fn ask(formula: &Formula, backend: &mut dyn Backend, claim: &Claim) -> Result<(Verdict, Region)> {
    let assumed = |(&cell, &keep): (&Cell, &Lit)| if claim.pins().get(cell).is_some() { keep } else { -keep };
    Ok(match backend.solve(&formula.keeps.iter().map(assumed).collect::<Vec<Lit>>())? {
        Answer::Model(model) => (Verdict::Refuted(formula.board(claim, &model)?), Region::default()),
        Answer::NoModel(used) => (
            Verdict::Proved,
            formula.keeps.iter().filter(|keep| !used.contains(keep.1)).map(|keep| *keep.0).collect(),
        ),
        Answer::Stopped => (Verdict::Unknown, Region::default()),
    })
}

/// Tries to drop each pin, the farthest from the region first, and returns whether it got through them all.
///
/// It drops twice as many at once after a success, and half as many after a failure.
fn shrink(
    claim: &mut Claim,
    keep: &Region,
    control: &Control,
    mut settle: impl FnMut(&Claim) -> Result<(Verdict, Region)>,
) -> Result<bool> {
    let without = |claim: &Claim, pins: &Region| {
        Claim::new(&claim.pins().without(pins), claim.region().clone(), claim.max_breaks())
    };
    let distance = |pin: &Cell| {
        claim.region().cells().map(|cell| cell.offset(*pin)).map(|(rows, cols)| rows + cols).min()
    };
    let mut untried: Vec<Cell> = claim
        .grid()
        .cells()
        .filter(|&cell| claim.pins().get(cell).is_some() && !keep.contains(cell))
        .collect();
    untried.sort_by_cached_key(distance);
    let (pins, mut at_once) = (untried.len(), 1);
    while !untried.is_empty() {
        let message = format!("{} pins remain, {} of them untried", claim.pins().placed(), untried.len());
        control.report(message, Some(1.0 - untried.len() as f64 / pins as f64));
        at_once = untried.len().min(at_once);
        let fewer = without(claim, &untried.iter().copied().rev().take(at_once).collect())?;
        match settle(&fewer)? {
            (Verdict::Proved, unused) => {
                *claim = without(&fewer, &unused.minus(keep))?;
                untried.retain(|&cell| claim.pins().get(cell).is_some());
                at_once *= 2;
            }
            (Verdict::Refuted(_), _) if at_once == 1 => drop(untried.pop()),
            (Verdict::Refuted(_), _) => at_once /= 2,
            (Verdict::Unknown, _) => return Ok(false),
        }
    }
    Ok(true)
}
