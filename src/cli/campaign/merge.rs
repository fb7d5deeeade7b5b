//! `seamstress campaign merge`.

use std::path::PathBuf;
use std::time::Instant;

use seamstress::Result;
use serde_json::json;

use super::Folder;
use crate::cli::words::counted;
use crate::cli::{Shared, Status, output, progress};

/// Take in the work of copies from other machines, verifying every board
#[derive(clap::Args)]
#[command(after_help = "Example:\n  seamstress campaign merge hunt from-laptop/hunt from-cluster/hunt")]
pub struct Args {
    #[command(flatten)]
    folder: Folder,
    /// Copies of the campaign's folder, or ledger files from them. They are not changed
    #[arg(value_name = "COPY", required = true)]
    sources: Vec<PathBuf>,
}

pub fn run(args: &Args, shared: &Shared) -> Result<Status> {
    let (started, control) = (Instant::now(), shared.control(None));
    let campaign = args.folder.open(shared)?;
    let outcome = progress::watch(&control, || campaign.merge(&args.sources, &control))?;
    let (is_done, merged) = (outcome.is_some(), outcome.unwrap_or_default());
    output::say(if shared.json {
        let answer = json!({
            "merged": is_done, "added": merged.tickets, "known": merged.known, "verified": merged.verified,
            "seconds": started.elapsed().as_secs_f64(),
        });
        answer.to_string()
    } else if is_done {
        let (added, verified) = (counted(merged.tickets, "ticket"), counted(merged.verified, "board"));
        format!("Verified {verified}, and added {added}. Already here: {}.", counted(merged.known, "result"))
    } else {
        "Stopped. Nothing was merged.".into()
    })?;
    Ok(if is_done { Status::Yes } else { Status::Unknown })
}
