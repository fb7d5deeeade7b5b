//! `seamstress schedule`.

use std::path::PathBuf;

use seamstress::estimate::{Order, Rates, Schedule, rate, schedule};
use seamstress::{Error, Result, format};
use serde_json::json;

use super::estimate::orders;
use super::words::{NO_BOUNDS, duration, table};
use super::{Shared, Status, output, progress};

const IN_BURSTS: &str = "These means count rare, large families of like boards, so expect a real run to take much longer for each.";
/// The orders that are compared unless others are given.
const ORDERS: [&str; 6] = ["default", "five-clue", "verhaard", "blackwood", "count", "scan-bottom-left"];

/// Choose the depths at which breaks are released, and write a recipe for `search`
#[derive(clap::Args)]
#[command(after_help = "Examples:
  seamstress schedule --target 460 -o 460.toml
  seamstress search --recipe 460.toml --keep 460 --out boards
  seamstress schedule --target 470 --clues centre --order blackwood --rates theory

The figures are estimates, never bounds.")]
pub struct Args {
    /// A partial board whose pieces are kept [default: only the clues]
    file: Option<String>,
    /// The score that a board must reach
    #[arg(long, value_name = "SCORE")]
    target: usize,
    /// The orders to compare, as for `estimate` [default: the recipes', count and scan-bottom-left]
    #[arg(long, value_name = "NAME|FILE")]
    order: Vec<String>,
    /// Measure the rates of fitting below a beam, or take the theory's for a plain depth-first search
    #[arg(long, value_name = "SOURCE", default_value = "measured", value_parser = ["measured", "theory"])]
    rates: String,
    /// Write the best schedule here, as a recipe
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
}

fn source(schedule: &Schedule) -> &'static str {
    if schedule.handover.is_some() { "measured" } else { "theory" }
}

pub fn run(args: &Args, shared: &Shared) -> Result<Status> {
    let control = shared.control(None);
    if let Some(path) = &args.output {
        shared.input.check_target(path, &[args.file.as_slice(), &args.order].concat())?;
    }
    let start = shared.board_or_clues(args.file.as_deref())?;
    if let Some(cell) = shared.held().cells(&start)?.cells().find(|&cell| start.get(cell).is_none()) {
        return Err(Error::new(format!(
            "a schedule fills the whole board, so the empty cell {cell} cannot be pinned"
        )));
    }
    let defaults = ORDERS.map(String::from);
    let flags = if args.order.is_empty() { &defaults } else { &args.order[..] };
    let (names, orders): (Vec<String>, Vec<Order>) = orders(flags, &start)?.into_iter().unzip();
    let rates = if args.rates == "theory" { Rates::Theory } else { Rates::Measured };
    let all = progress::watch(&control, || schedule(&start, args.target, &orders, rates, &control))?;
    if control.stopped() {
        output::note("note: stopped early, so better depths may have been missed");
    }
    let (best, rate) = (&all[0], rate()?);
    if shared.json {
        let entry = |schedule: &Schedule| {
            json!({
                "order": names[schedule.order], "rates": source(schedule), "handover": schedule.handover,
                "depths": schedule.depths, "nodes_per_board": schedule.nodes_per_board.to_f64(),
                "seconds_per_board": schedule.cost.to_f64() / rate,
            })
        };
        let mut answer = entry(best);
        (answer["target"], answer["note"]) = (args.target.into(), NO_BOUNDS.into());
        (answer["recipe"], answer["compared"]) = (best.recipe.text().into(), all.iter().map(entry).collect());
        output::say(answer)?;
    } else {
        output::say(text(args, &names, &all, rate))?;
    }
    if let Some(path) = &args.output {
        format::write_whole(path, best.recipe.text().as_bytes())?;
    }
    Ok(Status::Yes)
}

fn text(args: &Args, names: &[String], all: &[Schedule], rate: f64) -> String {
    let head = ["order", "rates", "beam until", "first break", "nodes a board", "time a board"];
    let row = |schedule: &Schedule| {
        let depths = [schedule.handover, schedule.depths.first().copied()];
        let [handover, first] = depths.map(|depth| depth.map_or("-".into(), |depth| depth.to_string()));
        let (nodes, time) =
            (format!("{:.2}", schedule.nodes_per_board), duration(schedule.cost.to_f64() / rate));
        vec![names[schedule.order].clone(), source(schedule).into(), handover, first, nodes, time]
    };
    let rows: Vec<_> = [head.map(String::from).to_vec()].into_iter().chain(all.iter().map(row)).collect();
    let depths: Vec<String> = all[0].depths.iter().map(usize::to_string).collect();
    let next =
        args.output.as_ref().map_or("Give -o PATH to save it as a recipe for `search`.".into(), |path| {
            format!("Run it on the same pins with: search --recipe {} --keep {}", path.display(), args.target)
        });
    format!(
        "{}\nTimes are for {:.0} million placements a second.\n\nThe first is the best for {}. Its breaks: {}\n{next}\n\n{IN_BURSTS}\n{NO_BOUNDS}",
        table(&rows),
        rate / 1e6,
        args.target,
        if depths.is_empty() { "none".into() } else { depths.join(",") },
    )
}
