//! `seamstress campaign boards`.

use std::path::PathBuf;

use seamstress::{Result, format};

use super::folder::Folder;
use crate::cli::folder::{OutFlag, parse_folder};
use crate::cli::words::counted;
use crate::cli::{Shared, Status, output};

/// List the boards that were kept as links, the best first
#[derive(clap::Args)]
#[command(after_help = "Example:\n  seamstress campaign boards hunt --keep 463 -o best/")]
pub struct Args {
    #[command(flatten)]
    folder: Folder,
    /// Only those that score this or more
    #[arg(long, value_name = "SCORE", default_value_t = 0, hide_default_value = true)]
    keep: usize,
    /// Save each in this folder, as a .url file
    #[arg(short, long, value_name = "DIR", value_parser = parse_folder)]
    output: Option<PathBuf>,
    #[command(flatten)]
    out: OutFlag,
}

pub fn run(args: &Args, shared: &Shared) -> Result<Status> {
    let (control, mut count, mut cut_short) = (shared.control(None), 0, false);
    let out = args.out.or(args.output.as_ref())?;
    out.as_deref().map_or(Ok(()), seamstress_io::try_folder)?;
    args.folder.open(shared)?.boards(args.keep, |find| {
        cut_short = control.stopped();
        if cut_short {
            return Ok(false);
        }
        out.iter().try_for_each(|folder| find.save(folder))?;
        count += 1;
        let line = match &out {
            _ if shared.json => serde_json::json!(find).to_string(),
            Some(_) => return Ok(true),
            None => format::to_url(&find.board),
        };
        Ok(output::stream(&format!("{line}\n"))? || out.is_some())
    })?;
    if let Some(folder) = out.as_ref().filter(|_| !shared.json) {
        output::say(format!("Saved {} in {}.", counted(count, "board"), folder.display()))?;
    }
    if cut_short {
        output::note("Stopped before the last board.");
    }
    Ok(if cut_short { Status::Unknown } else { Status::Yes })
}
