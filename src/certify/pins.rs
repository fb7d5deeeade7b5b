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
/// The conflicts allowed for each question in the first round, and their growth from round to round.
const FIRST_EFFORT: u64 = 500;
const EFFORT_GROWTH: u64 = 8;
/// The native search makes this many placements in less time than a SAT solver takes for a conflict.
const PLACEMENTS_A_CONFLICT: u64 = 1000;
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
    let verdict_only = Options { proof: Proof::None, certificate: None, shard: None, ..options.clone() };
    let verdict = certify(claim, &verdict_only, control)?.verdict;
    let mut core = Core { verdict, claim: claim.clone(), minimal: false, proof: None };
    if core.verdict != Verdict::Proved {
        return Ok(core);
    }
    let dropping = control.share(if options.wants_proof() { SHARE_FOR_DROPPING } else { 1.0 });
    let formula = match options.solver {
        Solver::Native => None,
        Solver::Auto => Formula::with_loose_pins(claim, options.encoding).ok(),
        _ => Some(Formula::with_loose_pins(claim, options.encoding)?),
    };
    let mut judge =
        Judge { solver: &options.solver, formula: formula.as_ref(), backend: None, control: &dropping };
    core.minimal = shrink(&mut core.claim, keep, &mut judge)?;
    if options.wants_proof() {
        let grace = Control::new().with_threads(control.threads()).with_time(GRACE);
        core.proof = certify(&core.claim, options, if control.stopped() { &grace } else { control })?.proof;
    }
    Ok(core)
}

/// Settles the claim again and again, with fewer pins.
struct Judge<'a> {
    solver: &'a Solver,
    /// The formula in which the pins are assumptions, unless only the native search is used.
    formula: Option<&'a Formula>,
    /// The one incremental solver, loaded when it is first needed.
    backend: Option<Box<dyn Backend + 'a>>,
    control: &'a Control,
}

impl Judge<'_> {
    /// The verdict on `claim` within `effort`, in conflicts, and any pins that its proof is known not to use.
    fn settle(&mut self, claim: &Claim, effort: u64) -> Result<(Verdict, Region)> {
        if matches!(self.solver, Solver::Auto | Solver::Native) {
            let (verdict, _) =
                exact::attempt(claim, effort.saturating_mul(PLACEMENTS_A_CONFLICT), self.control)?;
            if verdict != Verdict::Unknown {
                return Ok((verdict, Region::default()));
            }
        }
        self.by_sat(claim, effort)
    }

    fn by_sat(&mut self, claim: &Claim, effort: u64) -> Result<(Verdict, Region)> {
        let Some(formula) = self.formula else { return Ok((Verdict::Unknown, Region::default())) };
        let backend = match &mut self.backend {
            Some(backend) => backend,
            none => none.insert(self.solver.load(&formula.cnf, self.control)?),
        };
        let assumed =
            |(&cell, &keep): (&Cell, &Lit)| if claim.pins().get(cell).is_some() { keep } else { -keep };
        backend.limit(effort);
        Ok(match backend.solve(&formula.keeps.iter().map(assumed).collect::<Vec<Lit>>())? {
            Answer::Model(model) => (Verdict::Refuted(formula.board(claim, &model)?), Region::default()),
            Answer::NoModel(used) => {
                let unused = formula.keeps.iter().filter(|keep| !used.contains(keep.1));
                (Verdict::Proved, unused.map(|keep| *keep.0).collect())
            }
            Answer::Stopped => (Verdict::Unknown, Region::default()),
        })
    }
}

fn without(claim: &Claim, pins: &Region) -> Result<Claim> {
    Claim::new(&claim.pins().without(pins), claim.region().clone(), claim.max_breaks())
}

/// Tries to drop each pin, the farthest from the region first, and returns whether it got through them all.
///
/// It drops twice as many at once after a success, and half as many after a failure. To show that a pin is needed
/// is to fill the region, which may be hopeless. So a hard pin waits for a later round with more effort, and the
/// easy ones go first.
fn shrink(claim: &mut Claim, keep: &Region, judge: &mut Judge<'_>) -> Result<bool> {
    let distance = |pin: &Cell| {
        claim.region().cells().map(|cell| cell.offset(*pin)).map(|(rows, cols)| rows + cols).min()
    };
    let mut untried: Vec<Cell> = claim
        .grid()
        .cells()
        .filter(|&cell| claim.pins().get(cell).is_some() && !keep.contains(cell))
        .collect();
    untried.sort_by_cached_key(distance);
    let (mut hard, mut at_once, mut effort, mut trimmed) = (Vec::new(), 1, FIRST_EFFORT, false);
    while !untried.is_empty() {
        let (pins, open) = (claim.pins().placed(), untried.len() + hard.len());
        judge.control.report(format!("{pins} pins remain, of which {open} may still go"), None);
        at_once = untried.len().min(at_once);
        let fewer = without(claim, &untried.iter().copied().rev().take(at_once).collect())?;
        match judge.settle(&fewer, effort)? {
            (Verdict::Proved, unused) => {
                *claim = without(&fewer, &unused.minus(keep))?;
                at_once *= 2;
            }
            (Verdict::Unknown, _) if judge.control.stopped() => return Ok(false),
            // Before any slow work, SAT says which pins the true claim uses. The native search cannot.
            (Verdict::Unknown, _) if !std::mem::replace(&mut trimmed, true) => {
                *claim = without(claim, &judge.by_sat(claim, effort)?.1.minus(keep))?;
            }
            _ if at_once > 1 => at_once /= 2,
            (Verdict::Refuted(_), _) => drop(untried.pop()),
            (Verdict::Unknown, _) => hard.extend(untried.pop()),
        }
        for cells in [&mut untried, &mut hard] {
            cells.retain(|&cell| claim.pins().get(cell).is_some());
        }
        if untried.is_empty() {
            untried.extend(hard.drain(..).rev());
            (effort, trimmed) = (effort.saturating_mul(EFFORT_GROWTH), false);
        }
    }
    Ok(true)
}
