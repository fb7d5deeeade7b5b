//! Settling a claim by the native search, for a proof of the `replay` grade.

use super::earlier::KeptPlan;
use super::saved::Saved;
use super::{Options, Outcome};
use crate::Control;
use crate::check::{Argument, Grade};
use crate::error::Result;
use crate::exact::Plan;
use crate::puzzle::{Claim, Verdict};

/// The plan that a stopped run was following.
pub(super) fn earlier_plan(claim: &Claim, options: &Options, control: &Control) -> Option<Plan> {
    KeptPlan::find(options.certificate.as_deref(), claim, control).into_iter().find_map(|kept| {
        match kept.argument {
            Argument::Replay { cover } => Plan::from_parts(cover, kept.work),
            _ => None,
        }
    })
}

pub(super) fn run(claim: &Claim, plan: &Plan, options: &Options, control: &Control) -> Result<Outcome> {
    let Some(certificate) = &options.certificate else {
        let verdict = plan.run(claim, control, &Vec::from_iter(0..plan.units()), &|_| Ok(()))?;
        let proof = (verdict == Verdict::Proved && options.wants_proof()).then_some(Grade::Replay);
        return Ok(Outcome { proof, ..Outcome::bare(verdict) });
    };
    let argument = Argument::Replay { cover: plan.cover().clone() };
    // Another version of the search may slice the same cover in another way.
    let slicing = format!("{} {:?}", env!("CARGO_PKG_VERSION"), plan.work());
    let kept = KeptPlan::new(claim, argument.clone(), plan.work().to_vec());
    let saved = Saved::new(Some(certificate), claim, &argument, &slicing)?.shared_as(options.shard);
    let mut todo = saved.units_left(plan.units());
    let resumed = plan.units() - todo.len();
    todo.retain(|&unit| saved.is_own(unit));
    let finished = |unit| saved.finish_unit(unit).and_then(|()| saved.keep(&kept));
    let verdict = saved.refutation(claim).map_or_else(|| plan.run(claim, control, &todo, &finished), Ok)?;
    if verdict == Verdict::Proved && options.shard.is_some() {
        // That was said of this shard's units alone.
        let awaited = saved.units_left(plan.units()).len();
        if awaited > 0 {
            return saved.wait(claim, &argument, resumed, awaited);
        }
    }
    saved.conclude(claim, &argument, verdict, resumed)
}
