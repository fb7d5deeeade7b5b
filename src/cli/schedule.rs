//! `seamstress schedule`.

use std::path::{Path, PathBuf};

use seamstress::estimate::{NO_BOUNDS, Rates, Schedule, ScheduleReport, schedule_report};
use seamstress::{Result, format, hint};

use super::words::{duration, table};
use super::{Shared, Status, output, progress};

const IN_BURSTS: &str = "These means count rare, large families of like boards, so expect a real run to take much longer for each.";

/// Choose the depths at which breaks are released, and write a recipe for `search`
#[derive(clap::Args)]
#[command(after_help = "Examples:
  seamstress schedule --target 460 -o 460.toml
  seamstress search --recipe 460.toml --keep 460 -o boards/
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
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(args: &Args, shared: &Shared) -> Result<Status> {
    let control = shared.control(None);
    if let Some(path) = &args.output {
        shared.input.check_target(path, &[args.file.as_slice(), &args.order].concat())?;
    }
    let start = shared.board_or_clues(args.file.as_deref())?;
    let (held, rates) = (shared.held(), if args.rates == "theory" { Rates::Theory } else { Rates::Measured });
    let report = progress::watch(&control, || {
        schedule_report(&start, &held, args.target, &args.order, rates, &control)
    })?;
    if control.stopped() {
        output::note("note: stopped early, so better depths may have been missed");
    }
    shared.answer(&report, || text(args, shared, &report))?;
    if let Some(path) = &args.output {
        format::write_whole(path, report.schedules[0].recipe.text().as_bytes())?;
    }
    Ok(Status::Yes)
}

fn text(
    args: &Args,
    shared: &Shared,
    ScheduleReport { orders, schedules: all, rate, .. }: &ScheduleReport,
) -> String {
    let head = ["order", "rates", "beam until", "first break", "nodes a board", "time a board"];
    let row = |schedule: &Schedule| {
        let depths = [schedule.handover, schedule.depths.first().copied()];
        let [handover, first] = depths.map(|depth| depth.map_or("-".into(), |depth| depth.to_string()));
        let (nodes, time) =
            (format!("{:.2}", schedule.nodes_per_board), duration(schedule.cost.to_f64() / rate));
        let rates = schedule.handover.map_or("theory", |_| "measured");
        vec![orders[schedule.order].clone(), rates.into(), handover, first, nodes, time]
    };
    let rows: Vec<_> = [head.map(String::from).to_vec()].into_iter().chain(all.iter().map(row)).collect();
    let depths: Vec<String> = all[0].depths.iter().map(usize::to_string).collect();
    let next =
        args.output.as_ref().map_or("Give -o FILE to save it as a recipe for `search`.".into(), |path| {
            // A bare name might be that of a built-in recipe.
            let (recipe, keep) = (Path::new(".").join(path).display().to_string(), args.target.to_string());
            let words = ["search".into()].into_iter().chain(args.file.iter().map(hint::path));
            let flags = ["--recipe", &recipe, "--keep", &keep, "-o", "boards/"].map(String::from);
            format!("To run it: {}", hint::command(words.chain(flags).chain(shared.pin_flags())))
        });
    format!(
        "{}\nTimes are for {:.0} million placements a second.\n\nThe first is the best for {}. Its breaks: {}\n{next}\n\n{IN_BURSTS}\n{NO_BOUNDS}",
        table(&rows),
        rate / 1e6,
        args.target,
        if depths.is_empty() { "none".into() } else { depths.join(",") },
    )
}
