//! `seamstress encode`.

use std::path::PathBuf;

use seamstress::encode::{Language, Problem};
use seamstress::puzzle::Claim;
use seamstress::{Result, format};
use serde_json::json;

use super::claim::Posed;
use super::{Shared, Status, output};

/// Write a claim as a problem for another solver
#[derive(clap::Args)]
#[command(after_help = "Example:
  seamstress encode board.url --region rows:14 --to lp -o row.lp

cnf asks for any filling within the budget. The other formats ask for the fewest breaks on the region's seams,
and have a budget only if --max-breaks gives one.")]
pub struct Args {
    #[command(flatten)]
    posed: Posed,
    /// cnf, wcnf, opb, lp or mzn
    #[arg(long, value_name = "FORMAT")]
    to: Language,
    /// Write the problem here instead of printing it
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
}

pub fn run(args: &Args, shared: &Shared) -> Result<Status> {
    if let Some(target) = &args.output {
        shared.input.check_target(target, std::slice::from_ref(&args.posed.file))?;
    }
    let (board, region) = args.posed.board(shared)?;
    let limited = args.to == Language::Cnf || args.posed.max_breaks.is_some();
    let claim =
        if limited { args.posed.claim(&board, region)? } else { Claim::new(&board, region, usize::MAX)? };
    let problem = Problem::new(&claim, args.to).encode(args.posed.encoding())?;
    if let Some(path) = &args.output {
        format::write_whole(path, &problem)?;
    }
    let text = args.output.is_none().then(|| String::from_utf8_lossy(&problem));
    if shared.json {
        let path = args.output.as_ref().map(|path| path.display().to_string());
        let (cells, max_breaks) = (claim.region().len(), limited.then_some(claim.max_breaks()));
        output::say(json!({"cells": cells, "max_breaks": max_breaks, "output": path, "text": text}))?;
    } else if let Some(text) = text {
        output::say(text.trim_end())?;
    }
    Ok(Status::Yes)
}
