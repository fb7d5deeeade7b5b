//! `seamstress decode`.

use std::path::{Path, PathBuf};

use seamstress::{Result, encode, format};

use super::input::open;
use super::{Shared, Status, output};

const NO_FILLING: &str =
    "The solver says that there is no filling. That is its word: `certify` gives a proof.";
const GAVE_UP: &str =
    "Unknown: the solver stopped with no filling. Any values that it gave are not those of a solution.";

/// Turn another solver's answer into a board
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  cbc row.lp solve solution row.sol\n  seamstress decode row.lp row.sol -o better.url"
)]
pub struct Args {
    /// The file that `encode` wrote
    problem: String,
    /// The solver's output or solution file, or - for standard input
    #[arg(default_value = "-")]
    answer: String,
    /// Write the board here, in the format that the extension suggests
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(args: &Args, shared: &Shared) -> Result<Status> {
    if let Some(target) = &args.output {
        output::check_target(target, [args.problem.as_str(), args.answer.as_str()])?;
    }
    let opened = |file: &str| open(Path::new(file)).map_err(|error| error.at(file));
    let report =
        encode::decode((opened(&args.problem)?, &args.problem), (opened(&args.answer)?, &args.answer))?;
    if let (Some(path), Some(filling)) = (&args.output, &report.filling) {
        format::save_find(path, &filling.board)?;
    }
    let (text, status) = match (&report.filling, report.found) {
        (Some(filling), _) => (filling.to_string(), Status::Yes),
        (None, Some(_)) => (NO_FILLING.into(), Status::No),
        (None, None) => (GAVE_UP.into(), Status::Unknown),
    };
    shared.answer(&report, || text).map(|()| status)
}
