//! `seamstress encode`.

use std::path::PathBuf;

use seamstress::Result;
use seamstress::encode::{self, Language, Options};

use super::claim::Posed;
use super::{Shared, Status, output};

/// Write a claim as a problem for another solver
#[derive(clap::Args)]
#[command(after_help = "Example:
  seamstress encode board.url --region rows:14 --to lp -o row.lp

cnf asks for any filling within the budget. The other formats ask for the fewest breaks on the region's seams,
and have a budget only if --max-breaks gives one. wcnf is the form of 2022 and since. wcnf-old has the line
`p wcnf VARIABLES CLAUSES TOP` that older MaxSAT solvers need.")]
pub struct Args {
    #[command(flatten)]
    posed: Posed,
    /// cnf, wcnf, wcnf-old, opb, lp or mzn
    #[arg(long, value_name = "FORMAT")]
    to: Language,
    /// Write the problem here instead of printing it
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(args: &Args, shared: &Shared) -> Result<Status> {
    if let Some(target) = &args.output {
        shared.input.check_target(target, std::slice::from_ref(&args.posed.file))?;
    }
    let (board, region) = args.posed.board(shared)?;
    let mut options = Options::default();
    (options.max_breaks, options.encoding) = (args.posed.max_breaks, args.posed.encoding());
    options.output = args.output.clone();
    let Some(report) = encode::encode(&board, region, args.to, &options, &shared.control(None))? else {
        output::note("stopped before the end");
        return Ok(Status::Unknown);
    };
    if shared.json || report.text.is_some() {
        shared.answer(&report, || report.text.as_deref().unwrap_or_default().trim_end())?;
    }
    Ok(Status::Yes)
}
