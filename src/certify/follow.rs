//! Following a plan: this run's share of the units that no earlier run has finished, and then the certificate.

use std::fs::File;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use super::options::Options;
use super::outcome::Outcome;
use super::saved::Saved;
use super::work::Work;
use crate::check::Grade;
use crate::puzzle::Verdict;
use crate::settle::{Journal, MOST_FORETOLD, Proof};
use crate::{Control, Result};

/// Units are uneven, so the pace of a run says more than its plan only once this share of them is finished.
const SHARE_FOR_A_PACE: f64 = 0.05;

/// Returns the verdict, and fills in what else `outcome` says of the work.
pub(super) fn follow<C>(
    plan: &dyn Work,
    options: &Options,
    outcome: &mut Outcome<C>,
    control: &Control,
) -> Result<Verdict> {
    let started = Instant::now();
    let (mut verdict, own, done): (Verdict, Vec<usize>, usize);
    if options.certificate.is_none() && options.proof != Proof::Lrat {
        own = Vec::from_iter(0..plan.units());
        (verdict, done) = counted(plan, &own, &|_| Ok(()), control)?;
    } else {
        let saved = Saved::new(options.certificate.as_deref(), plan, options.shard)?;
        let is_own = |unit: &usize| options.shard.is_none_or(|shard| shard.holds(*unit as u64));
        let mut others: Vec<usize>;
        (own, others) = saved.units_left().into_iter().partition(is_own);
        let listed = plan.units() - own.len() - others.len();
        (verdict, done) =
            saved.refutation().map_or_else(|| counted(plan, &own, &saved, control), |it| Ok((it, 0)))?;
        // That was said of this shard's units alone.
        if verdict == Verdict::Proved && !others.is_empty() {
            others = saved.units_left().into_iter().filter(|unit| !is_own(unit)).collect();
            let awaited = others.iter().filter(|&&unit| !saved.cube(unit).exists()).count();
            outcome.awaited = (awaited > 0).then_some(awaited);
            // The others' proofs are checked like any that were saved, and a damaged one is made again.
            verdict = if awaited > 0 { Verdict::Unknown } else { plan.run(&others, &saved, control)? };
        }
        if verdict == Verdict::Unknown && plan.grade() == Grade::Replay {
            saved.keep_plan()?;
        }
        (outcome.resumed, outcome.saved) = (listed + saved.cubes_checked(), saved.conclude(&verdict)?);
    }
    outcome.proof = (verdict == Verdict::Proved && options.wants_proof()).then_some(plan.grade());
    let (threads, spent) = (control.threads(), started.elapsed().as_secs_f64());
    let (pace, planned) = (spent / (done + threads) as f64, plan.seconds() / (plan.units() * threads) as f64);
    let each = if done > threads && done as f64 > SHARE_FOR_A_PACE * own.len() as f64 {
        pace
    } else {
        pace.max(planned)
    };
    let left = each * (own.len() - done) as f64;
    let is_known = plan.seconds() < MOST_FORETOLD && done < own.len();
    outcome.seconds_left = (verdict == Verdict::Unknown && is_known).then_some(left);
    Ok(verdict)
}

/// Runs the units in `todo`, and counts those that a search finishes.
fn counted(
    plan: &dyn Work,
    todo: &[usize],
    journal: &dyn Journal,
    control: &Control,
) -> Result<(Verdict, usize)> {
    let counter = Counter { journal, done: AtomicUsize::new(0) };
    Ok((plan.run(todo, &counter, control)?, counter.done.into_inner()))
}

struct Counter<'a> {
    journal: &'a dyn Journal,
    done: AtomicUsize,
}

impl Journal for Counter<'_> {
    fn finished(&self, unit: usize) -> Result<()> {
        self.done.fetch_add(1, Ordering::Relaxed);
        self.journal.finished(unit)
    }

    fn streamed(
        &self,
        unit: usize,
        solve: &dyn Fn(Option<File>) -> Result<Verdict>,
        control: &Control,
    ) -> Result<Verdict> {
        self.journal.streamed(unit, solve, control)
    }
}
