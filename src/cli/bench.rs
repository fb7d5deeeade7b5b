//! `seamstress bench`.

use std::time::Instant;

use seamstress::Result;
use seamstress::puzzle::{Clues, Puzzle};
use seamstress::search::{Options, search};
use serde_json::json;

use super::{Shared, Status, output, progress, values::recipe};

/// Each recipe with its clues and its placements for one thread.
const RUNS: [(&str, Clues, u64); 3] = [
    ("five-clue", Clues::All, 300_000_000),
    ("blackwood", Clues::Centre, 300_000_000),
    ("default", Clues::All, 30_000_000),
];

/// Time the search on fixed work, and print a placement count that changes only when the search does
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  seamstress bench\n  seamstress bench --threads 8")]
pub struct Args {
    /// Do a hundredth of the work
    #[arg(long)]
    quick: bool,
}

pub fn run(args: &Args, shared: &Shared) -> Result<Status> {
    let threads = shared.threads.unwrap_or(1);
    let (control, puzzle) = (shared.control(None).with_threads(threads.into()), Puzzle::eternity2());
    let (mut rows, mut total) = (Vec::new(), 0);
    for (name, clues, work) in RUNS {
        let mut options = Options::default();
        options.recipe = recipe(name)?;
        options.placements = Some(work * u64::from(threads) / if args.quick { 100 } else { 1 });
        let started = Instant::now();
        let outcome =
            progress::watch(&control, || search(&clues.board(&puzzle), &options, &control, |_| Ok(())))?;
        let (placements, seconds, best) =
            (outcome.placements, started.elapsed().as_secs_f64(), outcome.best.score());
        let rate = placements as f64 / seconds;
        if !shared.json {
            output::say(format!(
                "{name:10} {placements:12} placements {seconds:7.2} s {:8.1} million a second, best {best}",
                rate / 1e6
            ))?;
        }
        rows.push(
            json!({"recipe": name, "placements": placements, "seconds": seconds, "rate": rate, "best": best}),
        );
        total += placements;
    }
    let signature = (!control.stopped()).then_some(total);
    if shared.json {
        output::say(json!({"placements": signature, "threads": threads, "runs": rows}))?;
    } else {
        output::say(signature.map_or("Stopped early: no signature.".into(), |total| {
            format!("Signature: {total} placements.")
        }))?;
    }
    Ok(if signature.is_some() { Status::Yes } else { Status::Unknown })
}
