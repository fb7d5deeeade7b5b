//! Settling a claim by the native search, for a proof of the `replay` grade.

use super::saved::Saved;
use super::{Options, Outcome};
use crate::Control;
use crate::check::{Argument, Grade};
use crate::error::Result;
use crate::exact::Plan;
use crate::puzzle::{Claim, Verdict};

pub(super) fn run(claim: &Claim, plan: &Plan, options: &Options, control: &Control) -> Result<Outcome> {
    let Some(certificate) = &options.certificate else {
        let verdict = plan.run(claim, control, &Vec::from_iter(0..plan.units()), &|_| Ok(()))?;
        let proof = (verdict == Verdict::Proved && options.wants_proof()).then_some(Grade::Replay);
        return Ok(Outcome { proof, ..verdict.into() });
    };
    let argument = Argument::Replay { cover: plan.cover().clone() };
    // Another version of the planner may slice the same cover in another way.
    let slicing = format!("{} {} {}", env!("CARGO_PKG_VERSION"), plan.units(), plan.expected_seconds());
    let saved = Saved::new(Some(certificate), claim, &argument, &slicing)?;
    let todo = saved.units_left(plan.units());
    let verdict = plan.run(claim, control, &todo, &|unit| saved.finish_unit(unit))?;
    saved.conclude(claim, &argument, verdict, plan.units() - todo.len())
}
