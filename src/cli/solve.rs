//! `seamstress solve`.

use std::path::PathBuf;

use seamstress::format::{is_picture, to_url};
use seamstress::solve::{Answer, Method, Options, Outcome, solve};
use seamstress::{Result, Shard};

use super::values::parse_count;
use super::words::{counted, duration};
use super::{Shared, Status, output, progress};

/// Find a perfect board, list them all, or prove that there is none
#[derive(clap::Args)]
#[command(after_help = "Examples:
  seamstress solve --puzzle clue1
  seamstress solve --puzzle pieces.txt --limit all -o solutions.csv
  seamstress solve partial.url --time 10m -o answer

Exit status: 0 if it is solved, 1 if there is no perfect board, 3 if it was stopped first.")]
pub struct Args {
    /// A partial board, whose pieces stay [default: only the clues]
    file: Option<String>,
    /// List up to N different boards, or all
    #[arg(long, value_name = "N", default_value = "1", value_parser = parse_limit)]
    limit: usize,
    /// Write the boards here, in the format that the extension suggests. If there is none, write a certificate of that
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Do only share I of N, with I from 0. It needs -o. The same command without --shard joins the shares
    #[arg(long, value_name = "I/N", requires = "output")]
    shard: Option<Shard>,
}

fn parse_limit(text: &str) -> std::result::Result<usize, String> {
    if text == "0" || text.eq_ignore_ascii_case("all") {
        return Ok(usize::MAX);
    }
    parse_count(text).map(|count| count.try_into().unwrap_or(usize::MAX)).map_err(|hint| hint + ", or `all`")
}

pub fn run(args: &Args, shared: &Shared) -> Result<Status> {
    let (control, mut options) = (shared.control(None), Options::default());
    if let Some(target) = &args.output {
        shared.input.check_target(target, args.file.as_slice())?;
    }
    (options.limit, options.held) = (Some(args.limit), shared.held());
    (options.output, options.shard) = (args.output.clone(), args.shard);
    let start = shared.board_or_clues(args.file.as_deref())?;
    let outcome = progress::watch(&control, || solve(&start, &options, &control))?;
    let is_written = outcome.output.is_some() || outcome.certificate.is_some();
    if let Some(path) = args.output.as_ref().filter(|path| !is_written && path.is_file()) {
        output::note(format!("warning: nothing was written, so {} is an older file", path.display()));
    }
    if let Some(folder) = outcome.saved.as_ref().filter(|_| outcome.awaited.is_none()) {
        output::note(format!(
            "The work so far is in {}. The same command goes on from there.",
            folder.display()
        ));
    }
    shared.answer(&outcome, || match outcome.verdict {
        Answer::Solved => solved(&outcome, args.limit),
        Answer::None => none(&outcome, args),
        Answer::Unknown => unknown(&outcome),
    })?;
    Ok(match outcome.verdict {
        Answer::Solved => Status::Yes,
        Answer::None => Status::No,
        Answer::Unknown => Status::Unknown,
    })
}

fn solved(Outcome { solutions, complete, output, seconds, .. }: &Outcome, limit: usize) -> String {
    let boards = counted(solutions.len(), "perfect board");
    let extent = match (complete, solutions.len() < limit) {
        _ if limit == 1 => String::new(),
        (true, _) => format!(": {boards}, and there is no other"),
        (false, true) => format!(": {boards}. It ended before the search did, so there may be more"),
        (false, false) => format!(": {boards}. There may be more"),
    };
    let saved = output.as_ref().map(|path| format!(" Saved as {}.", path.display())).unwrap_or_default();
    let shown = solutions.iter().take(if output.is_some() { 1 } else { usize::MAX });
    let links = String::from_iter(shown.map(|board| format!("\n{}", to_url(board))));
    format!("Solved in {seconds:.2} s{extent}.{saved}{links}")
}

fn none(Outcome { method, certificate, seconds, .. }: &Outcome, args: &Args) -> String {
    let reason = if *method == Some(Method::Supply) {
        "its colours cannot all pair up. Is a piece mistyped?"
    } else {
        "an exhaustive search found none."
    };
    let proof = match (certificate, &args.output) {
        (Some(path), _) => format!("The certificate is {}, and `check` verifies it.", path.display()),
        (None, Some(path)) if !is_picture(path) => "The certificate is not finished.".into(),
        (None, _) => "No certificate was written. -o proof.zip writes one.".into(),
    };
    format!("There is no perfect board: {reason} That took {seconds:.2} s.\n{proof}")
}

fn unknown(Outcome { best, awaited, seconds, seconds_left, .. }: &Outcome) -> String {
    if let Some(awaited) = awaited {
        return format!(
            "Unknown so far: this shard is done after {seconds:.2} s, and the others owe {awaited} of the units of \
             search.\nWhen they have ended, run the same command without --shard."
        );
    }
    let left =
        seconds_left.map(|left| format!(" An exhaustive search expects to need {} more.", duration(left)));
    let (left, breaks) = (left.unwrap_or_default(), counted(best.breaks().len(), "break"));
    format!(
        "Unknown: stopped after {seconds:.2} s.{left}\nThe best board scores {}, with {breaks}:\n{}",
        best.score(),
        to_url(best)
    )
}
