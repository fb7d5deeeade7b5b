//! `seamstress estimate`.

mod text;

use std::path::PathBuf;

use seamstress::estimate::{Options, estimate};
use seamstress::puzzle::RegionSpec;
use seamstress::{Error, Result, format};

use super::values::{parse_count, recipe};
use super::{Shared, Status, output, progress};

/// Size a search before running it: the width at each depth, the nodes, the solutions and the time
#[derive(clap::Args)]
#[command(after_help = "Examples:
  seamstress estimate --clues centre
  seamstress estimate --order scan-bottom-left --order spiral-in --order five-clue -o funnel.svg
  seamstress estimate --clues centre --recipe blackwood --scores
  seamstress estimate --puzzle clue1 --order all --sample
  seamstress estimate first-rows/

Orders: scan-CORNER and columns-CORNER, where CORNER is bottom-left, bottom-right, top-left or top-right;
spiral-in, spiral-out, frame-first, frame-first-columns, blocks-2x2, blocks-3x3, count, a recipe's name, or all.
A file is a recipe, or lists the cells as row,col.

The figures are estimates, never bounds.")]
pub struct Args {
    /// Partial boards to size and rank [default: only the clues]
    files: Vec<String>,
    /// The order of filling. Give several to compare them [default: scan-bottom-left]
    #[arg(long, value_name = "NAME|FILE")]
    order: Vec<String>,
    /// Allow one more break from each of these depths on, counted as in a recipe
    #[arg(long, value_name = "D,D,...", value_delimiter = ',', value_parser = |text: &str| text.trim().parse::<usize>())]
    breaks: Vec<usize>,
    /// Take an order and its breaks from a recipe. Its quota and its beam are not modelled
    #[arg(long, value_name = "NAME|FILE")]
    recipe: Vec<String>,
    /// The cells to fill
    #[arg(long, value_name = "R", default_value = "empty")]
    region: RegionSpec,
    /// Check the theory with Knuth's estimator on the real tree
    #[arg(long)]
    sample: bool,
    /// How many probes to sample with
    #[arg(long, value_name = "N", default_value = "40", value_parser = parse_count, requires = "sample")]
    probes: u64,
    /// Also give the number of boards at each score, down to this many breaks
    #[arg(long, value_name = "BREAKS", num_args = 0..=1, require_equals = true, default_missing_value = "20")]
    scores: Option<usize>,
    /// Print the width at every depth
    #[arg(long)]
    widths: bool,
    /// The placements a second, such as 2e8 [default: measured on one core]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    rate: Option<u64>,
    /// Write the plot here, as SVG
    #[arg(short, long, value_name = "FILE.svg")]
    output: Option<PathBuf>,
}

pub fn run(args: &Args, shared: &Shared) -> Result<Status> {
    if let Some(path) = &args.output {
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg")) {
            return Err(Error::new("the plot is SVG, so its name must end in .svg").at(path.display()));
        }
        shared.input.check_target(path, &[&args.files[..], &args.order, &args.recipe].concat())?;
    }
    let (control, puzzle, mut options) = (shared.control(None), shared.input.puzzle()?, Options::default());
    options.recipes =
        args.recipe.iter().map(|name| Ok((name.clone(), recipe(name)?))).collect::<Result<_>>()?;
    (options.orders, options.breaks) = (args.order.clone(), args.breaks.clone());
    (options.region, options.held, options.scores) = (Some(args.region.clone()), shared.held(), args.scores);
    (options.probes, options.rate) =
        (args.sample.then_some(args.probes as usize), args.rate.map(|rate| rate as f64));
    let clues = args.files.is_empty().then(|| Ok((None, shared.board_or_clues(None)?)));
    let named = shared.input.boards(&args.files)?.map(|item| {
        let board = item.board(&puzzle)?;
        Ok((Some(item.name.clone().unwrap_or_else(|| item.place()).replace(char::is_control, " ")), board))
    });
    let report = progress::watch(&control, || estimate(clues.into_iter().chain(named), &options, &control))?;
    if !report.complete {
        output::note(format!("note: stopped early, after {} of the estimates", report.cases.len()));
    }
    if shared.json {
        report.cases.iter().try_for_each(|case| output::say(serde_json::json!(case)))?;
    }
    let (status, cases) = (if report.complete { Status::Yes } else { Status::Unknown }, report.ranked());
    if !shared.json && !cases.is_empty() {
        output::say(text::text(&cases, args.widths))?;
    }
    if let Some(path) = args.output.as_ref().filter(|_| !cases.is_empty()) {
        format::write_whole(path, text::plot(&cases).to_svg().as_bytes())?;
    }
    Ok(status)
}
