//! The plan of a stopped run, kept beside its finished work so that the next run follows the same one.
//!
//! Planning again would waste time, and a plan that a short `--time` cut off would not come out the same.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::saved::Saved;
use crate::Control;
use crate::check::{Argument, cover};
use crate::encode::Encoding;
use crate::puzzle::{Claim, Record, digest};

pub(super) const FILE_NAME: &str = "plan.json";
const AGREED: &str = "agreed-plan.json";
const LARGEST: u64 = 64 << 20;
/// Planning takes no more than this share of a run's time, so that even a short run finishes some work.
const PLANNING_SHARE: f64 = 0.3;

#[derive(Serialize, Deserialize)]
pub(super) struct KeptPlan {
    /// A hash of the claim and of this program's version, which may slice a cover in its own way.
    made_for: String,
    pub argument: Argument,
    /// For a replay, the work that was expected at each step of each case.
    pub work: Vec<Vec<f32>>,
}

impl KeptPlan {
    pub fn new(claim: &Claim, argument: Argument, work: Vec<Vec<f32>>) -> Self {
        Self { made_for: made_for(claim), argument, work }
    }

    /// The plans for `claim` that earlier runs left beside `certificate`, with those that shards agreed on first.
    pub fn find(certificate: Option<&Path>, claim: &Claim, control: &Control) -> Vec<Self> {
        let entries = certificate.and_then(|path| Saved::folder(path).read_dir().ok()).into_iter().flatten();
        let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
        paths.retain(|path| path.to_string_lossy().ends_with(FILE_NAME));
        paths.sort_by_key(|path| !path.to_string_lossy().ends_with(AGREED));
        paths.iter().filter_map(|path| Self::read(path, claim, control)).collect()
    }

    /// The plan in a file, unless it is for another claim or its cover has a gap.
    pub fn read(path: &Path, claim: &Claim, control: &Control) -> Option<Self> {
        let plan: Self =
            serde_json::from_reader(BufReader::new(File::open(path).ok()?.take(LARGEST))).ok()?;
        let is_sound = matches!(&plan.argument, Argument::Lrat { cover, .. } | Argument::Replay { cover }
            if plan.made_for == made_for(claim) && cover::verify(claim, cover, control).is_ok());
        is_sound.then_some(plan)
    }

    /// The name of the plan that all shards of `claim` follow: for cubes in `encoding`, or for the native search.
    pub fn agreed_name(claim: &Claim, encoding: Option<Encoding>) -> String {
        format!("{}-{AGREED}", &digest(serde_json::json!([made_for(claim), encoding]).to_string())[..16])
    }
}

fn made_for(claim: &Claim) -> String {
    digest(serde_json::json!([Record::new(claim), env!("CARGO_PKG_VERSION")]).to_string())
}

/// The control under which a new plan is made.
pub(super) fn for_planning(control: &Control) -> Control {
    control.share(PLANNING_SHARE)
}
