//! `seamstress count`.

use std::time::Instant;

use seamstress::Result;
use seamstress::puzzle::RegionSpec;
use seamstress::search::count;
use serde::Serialize;

use super::{Shared, Status, output, progress, search::first_board};

/// Count the fillings of a region that have no break
#[derive(clap::Args)]
#[command(after_help = "Examples:
  seamstress count --puzzle clue3
  seamstress count --clues none --region rect:0,0-1,1

Turned boards, identical pieces and each turn of a symmetric piece count separately.")]
pub struct Args {
    /// A board whose pieces outside the region are pinned [default: only the clues]
    file: Option<String>,
    /// The cells to fill
    #[arg(long, value_name = "R", default_value = "empty")]
    region: RegionSpec,
}

/// A struct, because a JSON value cannot hold a count past 64 bits.
#[derive(Serialize)]
struct Answer {
    solutions: Option<u128>,
    at_least: u128,
    placements: u64,
    seconds: f64,
}

pub fn run(args: &Args, shared: &Shared) -> Result<Status> {
    let (started, control) = (Instant::now(), shared.control(None));
    let board = first_board(args.file.as_deref(), shared)?;
    let region = shared.held().free(&board, &args.region)?;
    let census = progress::watch(&control, || count(&board, &region, &control))?;
    let (solutions, at_least, placements) = (census.solutions, census.at_least, census.placements);
    let seconds = started.elapsed().as_secs_f64();
    if shared.json {
        let answer = Answer { solutions, at_least, placements, seconds };
        output::say(serde_json::to_string(&answer).expect("numbers can be written as JSON"))?;
    } else {
        let found = solutions.map_or(format!("unknown, stopped at {at_least}"), |all| all.to_string());
        let cells = region.len();
        output::say(format!(
            "Fillings of {cells} cells with no break: {found} ({placements} placements, {seconds:.2} s)."
        ))?;
    }
    Ok(if solutions.is_some() { Status::Yes } else { Status::Unknown })
}
