//! `seamstress certify`.

use std::path::Path;

use seamstress::certify::{Outcome, certify, certify_within, grow};
use seamstress::check::Grade;
use seamstress::format::{id, to_url, write_whole};
use seamstress::puzzle::{Board, RegionSpec, Verdict, Within};
use seamstress::{Control, Filling, Result, Shard};
use serde::Serialize;
use serde_json::json;

use super::claim::{Request, status_of};
use super::clauses::ClausesFlag;
use super::words::{counted, duration};
use super::{Shared, Status, output, progress, store};

/// Prove that a board cannot do better in a region or within N cells, or find one that does
#[derive(clap::Args)]
#[command(after_help = "Examples:
  seamstress certify board.url --region rows:0-2 -o proof.zip
  seamstress certify board.url --within 8 -o proof.zip
  seamstress certify board.url --grow --time 60 -o proof.zip")]
pub struct Args {
    #[command(flatten)]
    request: Request,
    /// Claim that no board which differs in at most N cells, anywhere, scores more
    #[arg(long, value_name = "N", conflicts_with_all = ["region", "max_breaks", "clauses"])]
    within: Option<usize>,
    /// Prove the largest region and the highest N that --time allows [default time: 60 s]
    #[arg(long, conflicts_with_all = [
        "region", "max_breaks", "clauses", "within", "shard", "solver", "proof", "budget_encoding", "parity",
    ])]
    grow: bool,
    /// Do only share I of N, with I from 0. It needs -o. The same command without --shard joins the shares
    #[arg(long, value_name = "I/N", requires = "output")]
    shard: Option<Shard>,
    #[command(flatten)]
    clauses: ClausesFlag,
}

pub fn run(args: &Args, shared: &Shared) -> Result<Status> {
    let control = &shared.control(None);
    match args.within {
        Some(distance) => run_within(args, distance, shared, control),
        None if args.grow => run_grow(&args.request, shared, control),
        None => run_region(args, shared, control),
    }
}

fn run_region(args: &Args, shared: &Shared, control: &Control) -> Result<Status> {
    let (_, claim, mut options) = args.request.read(shared)?;
    options.shard = args.shard;
    options.clauses = args.clauses.read(shared, args.request.output.as_deref())?;
    let outcome = progress::watch(control, || certify(&claim, &options, control))?;
    let mut heading = format!("Claim: {}", claim.sentence());
    if args.clauses.clauses.is_some() {
        heading += &format!("\nClauses that it leans on: {} of {}.", outcome.clauses, options.clauses.len());
        args.clauses.warn_if_unused(outcome.clauses);
    }
    let meaning = if outcome.optimal { ": the board cannot be improved here" } else { "" };
    answer(
        &outcome,
        (&heading, meaning),
        |board| Filling::new(&claim, board.clone()).to_string(),
        &args.request,
        shared,
    )
}

fn run_within(args: &Args, distance: usize, shared: &Shared, control: &Control) -> Result<Status> {
    let (board, pinned, mut options) = args.request.read_whole(shared)?;
    let claim = Within::new(&board, pinned, distance)?;
    options.shard = args.shard;
    let outcome = progress::watch(control, || certify_within(&claim, &options, control))?;
    answer(
        &outcome,
        (&format!("Claim: {claim}"), ""),
        |better| better_lines(&board, better),
        &args.request,
        shared,
    )
}

/// Prints an outcome under its `heading`, with the `meaning` of a proof, and a refutation as `describe` has it.
fn answer<C>(
    outcome: &Outcome<C>,
    (heading, meaning): (&str, &str),
    describe: impl FnOnce(&Board) -> String,
    request: &Request,
    shared: &Shared,
) -> Result<Status>
where
    Outcome<C>: Serialize,
{
    store::warn(&outcome.store);
    request.warn_if_stale(outcome.proof);
    request.warn_if_unchecked(outcome.unchecked);
    if outcome.overruled {
        output::note(format!(
            "warning: {} called this claim true, and the native search refuted it",
            outcome.solver
        ));
    }
    if outcome.resumed > 0 {
        output::note(format!(
            "An earlier run had finished {} of the cubes or units of search.",
            outcome.resumed
        ));
    }
    match (&outcome.saved, outcome.awaited) {
        (Some(folder), None) => output::note(format!(
            "The work so far is in {}. The same command goes on from there.",
            folder.display()
        )),
        (None, None) if outcome.verdict == Verdict::Unknown && request.output.is_some() => {
            output::note("No cube or unit of search was finished, so nothing is kept. Allow more time.");
        }
        _ => {}
    }
    let seconds = outcome.seconds;
    shared.answer(outcome, || {
        let verdict = match (&outcome.verdict, outcome.awaited) {
            (Verdict::Proved, _) => format!("Proved in {seconds:.2} s{meaning}. {}", request.proof_line(outcome.proof)),
            (Verdict::Refuted(board), _) => format!("Refuted in {seconds:.2} s. {}", describe(board)),
            (Verdict::Unknown, Some(awaited)) => format!(
                "Unknown so far: this shard is done after {seconds:.2} s, and the others owe {awaited} of the cubes or \
                 units of search.\nWhen they have ended, run the same command without --shard."
            ),
            (Verdict::Unknown, None) => {
                let left = outcome.seconds_left.map(|left| format!(" It needs roughly {} more.", duration(left)));
                format!("Unknown: stopped after {seconds:.2} s.{}", left.unwrap_or_default())
            }
        };
        format!("{heading}\n{}{verdict}", store::line(&outcome.store))
    })?;
    Ok(status_of(&outcome.verdict))
}

fn run_grow(request: &Request, shared: &Shared, control: &Control) -> Result<Status> {
    let ((board, pinned, options), certificate) = (request.read_whole(shared)?, request.output.as_deref());
    let grown = progress::watch(control, || grow(&board, &pinned, &options, control))?;
    store::warn(&grown.store);
    let (proof, seconds, mut keys) =
        (grown.certificate.as_ref().map(|_| Grade::Replay), grown.seconds, json!(grown));
    request.warn_if_stale(proof);
    let text = if let Verdict::Refuted(better) = &grown.verdict {
        // The id in the name keeps it from replacing any other board.
        let name = format!("{}-{}.url", better.score(), &id(better.layout(), better.puzzle())[..12]);
        let path = certificate
            .filter(|it| it.is_file() || !it.exists())
            .unwrap_or(Path::new(""))
            .with_file_name(name);
        let saved = write_whole(&path, format!("{}\n", to_url(better)).as_bytes());
        let saved = saved.inspect_err(|error| output::note(format!("warning: {error}"))).ok();
        keys["saved"] = saved.map(|()| path.display().to_string()).into();
        let place = saved.map(|()| format!("\nIt is saved as {}.", path.display())).unwrap_or_default();
        format!("Found a better board in {seconds:.2} s. {}{place}", better_lines(&board, better))
    } else {
        let region = grown.region.as_ref().map(|claim| {
            let (held, all) = (claim.max_breaks() + 1, counted(board.breaks().len() as u64, "break"));
            format!("\nRegion, with {held} of the board's {all}: {}", RegionSpec::from(claim.region()))
        });
        let (sentence, region) = (grown.sentence(), region.unwrap_or_default());
        format!(
            "Claim: {sentence}{region}\n{}Proved in {seconds:.2} s. {}",
            store::line(&grown.store),
            request.proof_line(proof)
        )
    };
    shared.answer(&keys, || text).map(|()| status_of(&grown.verdict))
}

fn better_lines(board: &Board, better: &Board) -> String {
    let moved = counted(board.moved(better).len() as u64, "cell");
    format!("This board scores {}, and differs in {moved}:\n{}", better.score(), to_url(better))
}
