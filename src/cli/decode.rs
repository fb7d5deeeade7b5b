//! `seamstress decode`.

use std::io::Read;
use std::path::PathBuf;

use seamstress::encode::Problem;
use seamstress::{Error, Result};
use serde_json::json;

use super::claim::{add_filling, filling_lines};
use super::{Shared, Status, output};

/// The claim lies within this many bytes of a problem's start.
const HEAD: u64 = 1 << 20;
const LARGEST_OUTPUT: u64 = 256 << 20;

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
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
}

pub fn run(args: &Args, shared: &Shared) -> Result<Status> {
    if let Some(target) = &args.output {
        output::check_target(target, [args.problem.as_str(), args.answer.as_str()])?;
    }
    let problem =
        Problem::read(&text(&start(&args.problem, HEAD)?)).map_err(|error| error.at(&args.problem))?;
    let answer = start(&args.answer, LARGEST_OUTPUT + 1)?;
    if answer.len() as u64 > LARGEST_OUTPUT {
        return Err(Error::new(format!("it is larger than {} MB", LARGEST_OUTPUT >> 20)).at(&args.answer));
    }
    let Some(board) = problem.decode(&text(&answer)).map_err(|error| error.at(&args.answer))? else {
        let message = "The solver says that there is no filling. That is its word: `certify` gives a proof.";
        output::say(if shared.json { json!({"found": false}).to_string() } else { message.into() })?;
        return Ok(Status::No);
    };
    if let Some(path) = &args.output {
        output::save_board(path, &board)?;
    }
    let mut answer = json!({"found": true});
    add_filling(&mut answer, problem.claim(), &board);
    output::say(if shared.json { answer.to_string() } else { filling_lines(problem.claim(), &board) })?;
    Ok(Status::Yes)
}

/// Up to `limit` bytes from the start of a file, or of standard input.
fn start(file: &str, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = match file {
        "-" => std::io::stdin().take(limit).read_to_end(&mut bytes),
        path => std::fs::File::open(path).and_then(|file| file.take(limit).read_to_end(&mut bytes)),
    };
    read.map(|_| bytes).map_err(|cause| Error::new(format!("{file}: cannot read it: {cause}")))
}

/// All that matters here is ASCII, so UTF-16 from a Windows shell only has to lose its zero bytes and its mark.
fn text(bytes: &[u8]) -> String {
    bytes.iter().filter(|byte| (1..0x80).contains(*byte)).map(|&byte| char::from(byte)).collect()
}
