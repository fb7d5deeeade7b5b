//! Plans on disk, beside the work that was done by them, so that the next run and all the shards follow the same one.
//!
//! Planning depends on the time allowed, so it would not come out the same again, and shares would not add up.
//! Soundness does not rest on this: finished work is filed under a hash of its plan, and counts for no other.

use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::Control;
use crate::check::{Argument, cover};
use crate::encode::Encoding;
use crate::error::{Error, Result};
use crate::puzzle::{Claim, Record, digest};
use crate::settle::{Plan, Settler};

pub(super) const FILE_NAME: &str = "plan.json";
const AGREED: &str = "agreed-plan.json";
const LARGEST: u64 = 64 << 20;

#[derive(Serialize, Deserialize)]
struct KeptPlan {
    /// A hash of the claim and of this program's version, which may slice a cover in its own way.
    made_for: String,
    argument: Argument,
    work: Vec<Vec<f32>>,
}

fn made_for(claim: &Claim) -> String {
    digest(serde_json::json!([Record::new(claim), env!("CARGO_PKG_VERSION")]).to_string())
}

/// The folder that holds the work towards a certificate.
pub(crate) fn folder(certificate: &Path) -> PathBuf {
    certificate.with_added_extension("resume")
}

/// Whether work can be kept beside `certificate`, as it cannot beside a device or a pipe.
pub(super) fn has_folder(certificate: &Path) -> bool {
    certificate.is_file() || !certificate.exists()
}

pub(super) fn to_bytes(Plan { claim, argument, work, .. }: &Plan) -> Vec<u8> {
    let kept = KeptPlan { made_for: made_for(claim), argument: argument.clone(), work: work.clone() };
    serde_json::to_vec(&kept).expect("a plan is plain data")
}

/// The plan in a file, unless it is for another claim or engine, or its cover has a gap.
fn read(path: &Path, claim: &Claim, settler: &Settler, control: &Control) -> Option<Plan> {
    let kept: KeptPlan =
        serde_json::from_reader(BufReader::new(File::open(path).ok()?.take(LARGEST))).ok()?;
    let is_sound = matches!(&kept.argument, Argument::Lrat { cover, .. } | Argument::Replay { cover }
        if kept.made_for == made_for(claim) && cover::verify(claim, cover, control).is_ok());
    is_sound.then(|| settler.resume(claim, kept.argument, kept.work))?
}

/// A plan that an earlier run left beside `certificate`. One that shards agreed on comes first.
pub(super) fn earlier(
    certificate: &Path,
    claim: &Claim,
    settler: &Settler,
    control: &Control,
) -> Option<Plan> {
    let mut paths = Vec::from_iter(folder(certificate).read_dir().ok()?.flatten().map(|entry| entry.path()));
    paths.retain(|path| path.to_string_lossy().ends_with(FILE_NAME));
    paths.sort_by_key(|path| !path.to_string_lossy().ends_with(AGREED));
    paths.iter().find_map(|path| read(path, claim, settler, control))
}

/// The name of the plan that all shards of `claim` follow: for cubes in `encoding`, or for the native search.
pub(super) fn agreed_name(claim: &Claim, encoding: Option<Encoding>) -> String {
    format!("{}-{AGREED}", &digest(serde_json::json!([made_for(claim), encoding]).to_string())[..16])
}

/// The plan that all shards follow, unless the job is stopped first.
///
/// The first shard to have one publishes it, under a name that cannot be taken twice. That is the plan of an earlier run
/// without shards if there is one, so that its work counts.
pub(super) fn agreed(
    certificate: &Path,
    claim: &Claim,
    settler: &Settler,
    encoding: Encoding,
    control: &Control,
) -> Result<Option<Plan>> {
    let folder = folder(certificate);
    let path = folder.join(agreed_name(claim, settler.is_sat().then_some(encoding)));
    if !path.exists() {
        let earlier = earlier(certificate, claim, settler, control).filter(|plan| !plan.is_unplanned());
        let plan = earlier.or_else(|| settler.plan_for_others(claim, control));
        let Some(plan) = plan.filter(|_| !control.stopped()) else { return Ok(None) };
        publish(&plan, &folder, &path)
            .or_else(|cause| if path.exists() { Ok(()) } else { Err(Error::io("write", &path, &cause)) })?;
    }
    match read(&path, claim, settler, control) {
        None if !control.stopped() => {
            Err(Error::new("the shards' plan is damaged. Remove this file, and run all the shards again")
                .at(path.display()))
        }
        plan => Ok(plan),
    }
}

/// Writes `plan` whole to `path`, and fails if that exists.
fn publish(plan: &Plan, folder: &Path, path: &Path) -> io::Result<()> {
    std::fs::create_dir_all(folder)?;
    let mut draft = seamstress_io::Draft::in_folder(folder)?;
    draft.file.write_all(&to_bytes(plan))?;
    draft.file.sync_all()?;
    draft.keep_as_new(path)
}
