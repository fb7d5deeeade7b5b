//! One plan for all the shards of a claim.
//!
//! Planning depends on the time allowed, so shards could plan differently, and their shares would not add up. The
//! first to have a plan publishes it under a name that cannot be taken twice, and all follow what is in that file.
//! Soundness does not rest on this: finished work is filed under a hash of its plan, and counts for no other.

use std::io::Write;
use std::path::Path;

use super::earlier::{KeptPlan, for_planning};
use super::saved::Saved;
use super::{Options, Outcome, cubes, searches};
use crate::Control;
use crate::check::Argument;
use crate::encode::Encoding;
use crate::error::{Error, Result, refuse};
use crate::exact::Plan;
use crate::puzzle::{Claim, Verdict};
use crate::sat::Solver;

/// Does the share of `options.shard`. `solver` is the native search or CaDiCaL.
pub(super) fn run(claim: &Claim, solver: &Solver, options: &Options, control: &Control) -> Result<Outcome> {
    let encoding = (!matches!(solver, Solver::Native)).then_some(options.encoding);
    let folder = Saved::folder(options.certificate.as_deref().expect("a shard has a certificate"));
    let path = folder.join(KeptPlan::agreed_name(claim, encoding));
    if !path.exists() {
        let plan = draw_up(claim, encoding, options, control);
        if control.stopped() {
            return Ok(Outcome::bare(Verdict::Unknown));
        }
        publish(&plan, &folder, &path)?;
    }
    match KeptPlan::read(&path, claim, control).map(|plan| (plan.argument, plan.work)) {
        Some((Argument::Lrat { cover, encoding: agreed, .. }, _)) if Some(agreed) == encoding => {
            return cubes::run(claim, &cover, solver, options, control);
        }
        Some((Argument::Replay { cover }, work)) if encoding.is_none() => {
            if let Some(plan) = Plan::from_parts(cover, work) {
                return searches::run(claim, &plan, options, control);
            }
        }
        None if control.stopped() => return Ok(Outcome::bare(Verdict::Unknown)),
        _ => {}
    }
    refuse!("{}: the shards' plan is damaged. Remove this file, and run all the shards again", path.display())
}

/// The plan of an earlier run without shards, so that its work counts, or else a new one.
fn draw_up(claim: &Claim, encoding: Option<Encoding>, options: &Options, control: &Control) -> KeptPlan {
    if let Some(encoding) = encoding {
        let cover = cubes::choose(claim, options, control);
        return KeptPlan::new(
            claim,
            Argument::Lrat { version: Encoding::VERSION, encoding, cover },
            Vec::new(),
        );
    }
    let plan = searches::earlier_plan(claim, options, control)
        .unwrap_or_else(|| Plan::new(claim, &for_planning(control)));
    KeptPlan::new(claim, Argument::Replay { cover: plan.cover().clone() }, plan.work().to_vec())
}

/// Writes `plan` whole to `path`, unless another shard has got there first.
fn publish(plan: &KeptPlan, folder: &Path, path: &Path) -> Result<()> {
    let write = || -> std::io::Result<()> {
        std::fs::create_dir_all(folder)?;
        let mut draft =
            tempfile::Builder::new().suffix(".tmp").make_in(folder, |it| std::fs::File::create_new(it))?;
        draft.write_all(&serde_json::to_vec(plan)?)?;
        draft.as_file().sync_all()?;
        draft.persist_noclobber(path).map(drop).map_err(|refused| refused.error)
    };
    write().or_else(|cause| if path.exists() { Ok(()) } else { Err(Error::io("write", path, &cause)) })
}
