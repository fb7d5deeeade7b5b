//! `seamstress count`.

use std::time::Instant;

use seamstress::Result;
use seamstress::check::Clauses;
use seamstress::puzzle::RegionSpec;
use seamstress::search::count;
use serde::Serialize;

use super::clauses::ClausesFlag;
use super::{Shared, Status, output, progress};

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
    #[command(flatten)]
    clauses: ClausesFlag,
    /// Count again without the clauses, and report what they saved
    #[arg(long, requires = "clauses")]
    compare: bool,
}

/// A struct, because a JSON value cannot hold a count past 64 bits.
#[derive(Serialize)]
struct Answer {
    solutions: Option<u128>,
    at_least: u128,
    placements: u64,
    seconds: f64,
    struck: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    saved: Option<Saved>,
}

/// The work without clauses less the work with them, their replay included. It may be below 0.
#[derive(Serialize)]
struct Saved {
    placements: i128,
    seconds: f64,
}

pub fn run(args: &Args, shared: &Shared) -> Result<Status> {
    let (started, control) = (Instant::now(), shared.control(None));
    let board = shared.board_or_clues(args.file.as_deref())?;
    let region = shared.held().free(&board, &args.region)?;
    let run = |clauses: &Clauses| progress::watch(&control, || count(&board, &region, clauses, &control));
    let census = run(&args.clauses.read(shared, None)?)?;
    let (solutions, at_least, placements) = (census.solutions, census.at_least, census.placements);
    let seconds = started.elapsed().as_secs_f64();
    let plain = args.compare.then(|| run(&Clauses::default())).transpose()?;
    let saved = plain.filter(|plain| plain.solutions.is_some()).map(|plain| Saved {
        placements: i128::from(plain.placements) - i128::from(placements),
        seconds: started.elapsed().as_secs_f64() - 2.0 * seconds,
    });
    if shared.json {
        let answer = Answer { solutions, at_least, placements, seconds, struck: census.struck, saved };
        output::say(serde_json::to_string(&answer).expect("numbers can be written as JSON"))?;
    } else {
        let found = solutions.map_or(format!("unknown, stopped at {at_least}"), |all| all.to_string());
        let cells = region.len();
        output::say(format!(
            "Fillings of {cells} cells with no break: {found} ({placements} placements, {seconds:.2} s)."
        ))?;
        if args.clauses.clauses.is_some() {
            let saving = |saved: Saved| {
                format!(" They saved {} placements and {:.2} s.", saved.placements, saved.seconds)
            };
            let saving = saved.map(saving).unwrap_or_default();
            output::say(format!(
                "Placements that the clauses struck from the tables: {}.{saving}",
                census.struck
            ))?;
        }
    }
    Ok(if solutions.is_some() { Status::Yes } else { Status::Unknown })
}
