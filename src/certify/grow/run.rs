//! The job: ever larger N, then ever larger regions, and one certificate of the best of each.

use std::time::{Duration, Instant};

use super::regions::Regions;
use super::report::Grown;
use crate::Control;
use crate::certify::options::Options;
use crate::check::Proofs;
use crate::error::{Result, refuse};
use crate::puzzle::{Board, Region, Verdict, Within};
use crate::settle::{Proof, Settler, Solver, WithinPlan};
use crate::store::Visit;

/// N is raised for as long as the next one is expected to end within this share of the time.
const WITHIN_SHARE: f64 = 0.4;
/// A stored clause without a seal is passed over if its replay takes more than this share of the rest.
const REPLAY_SHARE: f64 = 0.5;
/// The time that it takes if `control` has no deadline.
const DEFAULT_TIME: Duration = Duration::from_secs(60);
/// Each further cell takes about this many times as long.
const GROWTH: u32 = 6;

/// Proves the strongest statements about a full `board` that it can before the deadline, or within a minute if there is none.
///
/// It ends early if it finds a better board. Otherwise it has a statement, however soon it is stopped.
///
/// Of `options` it uses the certificate, and the store, from whose best region it goes on. The native search does all the
/// work in one run, so another solver, an LRAT proof or a shard is refused.
pub fn grow(board: &Board, pinned: &Region, options: &Options, control: &Control) -> Result<Grown> {
    let is_native = matches!(options.solver, Solver::Auto | Solver::Native) && options.proof != Proof::Lrat;
    if !is_native || options.shard.is_some() {
        refuse!("only the native search can grow a proof, and not in shards");
    }
    let (started, visit) = (Instant::now(), Visit::of(&options.store, board.puzzle())?);
    let control = &control.clone().with_time(control.time_left().unwrap_or(DEFAULT_TIME));
    let mut nearby = Settler::default().plan_within(&Within::new(board, pinned.clone(), 0)?, control)?;
    let mut regions = Regions::new(board, &nearby.claim.free());
    let mut better = raise(&mut nearby, &control.share(WITHIN_SHARE))?;
    if better.is_none() {
        if let Some(visit) = &visit {
            regions.recall(visit, &nearby.claim.free(), &control.share(REPLAY_SHARE))?;
        }
        better = regions.grow(visit.as_ref(), control)?;
    }
    let region = regions.best.map(|best| best.0);
    let certificate = options.certificate.clone().filter(|_| better.is_none());
    if let Some(path) = &certificate {
        let region = region.as_ref().map(|plan| (&plan.claim, &plan.argument, &[][..]));
        Proofs { region, within: Some((&nearby.claim, nearby.argument, None)) }.write(path)?;
    }
    Ok(Grown {
        verdict: better.map_or(Verdict::Proved, Verdict::Refuted),
        within: nearby.claim,
        region: region.map(|plan| plan.claim),
        certificate,
        store: visit.map(Visit::finish),
        seconds: started.elapsed().as_secs_f64(),
    })
}

/// Replaces `proved` by plans for ever larger N that are proved too. Returns a better board if it finds one.
fn raise(proved: &mut WithinPlan, control: &Control) -> Result<Option<Board>> {
    let (board, pinned) = (proved.claim.board().clone(), proved.claim.pinned().clone());
    let mut last = Duration::ZERO;
    for distance in 1..=Within::MAX_DISTANCE.min(proved.claim.free().len()) {
        // One cell takes a moment on any board, and a statement about none would say nothing.
        let step = if distance == 1 { Control::new().with_threads(1) } else { control.clone().silent() };
        if step.time_left().is_some_and(|left| left <= last * GROWTH) {
            break;
        }
        control.report(format!("trying within {}", seamstress_core::counted(distance, "cell")), None);
        let started = Instant::now();
        let plan = Settler::default().plan_within(&Within::new(&board, pinned.clone(), distance)?, &step)?;
        match plan.settle(&step)? {
            Verdict::Proved => (*proved, last) = (plan, started.elapsed()),
            Verdict::Refuted(better) => return Ok(Some(better)),
            Verdict::Unknown => break,
        }
    }
    Ok(None)
}
