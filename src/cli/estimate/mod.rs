//! `seamstress estimate`.

mod report;

use std::fs::File;
use std::path::PathBuf;

use seamstress::estimate::{Breaks, Funnel, Order, Rung, Sample, Tree, rate};
use seamstress::puzzle::{Board, RegionSpec};
use seamstress::{Error, Result, format};

use super::values::{parse_count, recipe};
use super::{Shared, Status, output, progress};

const DEFAULT_ORDER: &str = "scan-bottom-left";
/// The most pairs of a board and an order, whose widths are all held until they are ranked.
const MOST_CASES: usize = 100_000;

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
    #[arg(short, long, value_name = "PATH.svg")]
    output: Option<PathBuf>,
}

/// One board in one order.
struct Case {
    board: Option<String>,
    order: String,
    breaks: Vec<usize>,
    funnel: Funnel,
    sample: Option<Sample>,
    ladder: Option<Vec<Rung>>,
}

/// The orders that the `--order` flags name, for filling the empty cells of `pins`.
pub fn orders(flags: &[String], pins: &Board) -> Result<Vec<(String, Order)>> {
    let is_name = |name: &str| name == "all" || Order::names().any(|known| known == name);
    let names = flags.iter().flat_map(|flag| {
        if flag.split(',').all(is_name) { flag.split(',').collect() } else { vec![flag.as_str()] }
    });
    let read = |name: &str| {
        let file = File::open(name).map_err(|cause| {
            let names = Order::names().collect::<Vec<_>>().join(", ");
            Error::new(format!("{name}: cannot read it: {cause}. The built-in orders are {names}"))
        })?;
        Order::read(file, name, pins)
    };
    let mut orders = Vec::new();
    for name in names {
        if name == "all" {
            // A recipe's order may not suit the puzzle.
            orders.extend(
                Order::names().filter_map(|name| Some((name.into(), Order::named(name, pins).ok()??))),
            );
        } else {
            orders.push((name.into(), Order::named(name, pins)?.map_or_else(|| read(name), Ok)?));
        }
    }
    Ok(orders)
}

impl Args {
    fn plans(&self, pins: &Board) -> Result<Vec<(String, Order, Breaks)>> {
        let default = [DEFAULT_ORDER.to_owned()];
        let flags = if self.order.is_empty() && self.recipe.is_empty() { &default } else { &self.order[..] };
        let mut plans: Vec<_> =
            orders(flags, pins)?.into_iter().map(|(name, order)| (name, order, Breaks::default())).collect();
        for name in &self.recipe {
            let recipe = recipe(name)?;
            plans.push((name.clone(), Order::of(&recipe, pins.grid())?, Breaks::of(&recipe)));
        }
        if !self.breaks.is_empty() {
            plans.iter_mut().for_each(|plan| plan.2.depths.clone_from(&self.breaks));
        }
        Ok(plans)
    }

    fn check_output(&self, shared: &Shared) -> Result<()> {
        let Some(path) = &self.output else { return Ok(()) };
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg")) {
            return Err(Error::new("the plot is SVG, so its name must end in .svg").at(path.display()));
        }
        shared.input.check_target(path, &[&self.files[..], &self.order, &self.recipe].concat())
    }
}

pub fn run(args: &Args, shared: &Shared) -> Result<Status> {
    args.check_output(shared)?;
    let (control, puzzle) = (shared.control(None), shared.input.puzzle()?);
    let clues = args.files.is_empty().then(|| Ok((None, shared.board_or_clues(None)?)));
    let named = shared.input.boards(&args.files)?.map(|item| {
        let board = item.board(&puzzle)?;
        Ok((Some(item.name.clone().unwrap_or_else(|| item.place()).replace(char::is_control, " ")), board))
    });
    let (mut cases, mut status) = (Vec::new(), Status::Yes);
    'boards: for entry in clues.into_iter().chain(named) {
        let (name, board): (Option<String>, Board) = entry?;
        let placed = |error: Error| name.iter().fold(error, Error::at);
        let region = shared.held().free(&board, &args.region).map_err(placed)?;
        if region.is_empty() {
            return Err(placed(Error::new(
                "there is no cell to fill. Give a partial board, or a --region to lift",
            )));
        }
        for (nth, (order_name, order, breaks)) in args.plans(&board.without(&region))?.into_iter().enumerate()
        {
            if cases.len() == MOST_CASES {
                return Err(Error::new(format!("at most {MOST_CASES} boards and orders are ranked at once")));
            }
            let tree = Tree::new(&board, &region, &order, &breaks)?;
            let funnel = if control.stopped() && !cases.is_empty() { None } else { tree.funnel(&control)? };
            let Some(funnel) = funnel else {
                output::note(format!("note: stopped early, after {} of the estimates", cases.len()));
                status = Status::Unknown;
                break 'boards;
            };
            cases.push(Case {
                board: name.clone(),
                order: order_name,
                breaks: breaks.depths,
                funnel,
                sample: args
                    .sample
                    .then(|| progress::watch(&control, || tree.sample(args.probes as usize, &control))),
                ladder: args.scores.filter(|_| nth == 0).map(|breaks| tree.ladder(breaks)).transpose()?,
            });
        }
    }
    if cases.is_empty() {
        return Ok(status);
    }
    let rate = args.rate.map_or_else(rate, |given| Ok(given as f64))?;
    if shared.json {
        cases.iter().try_for_each(|case| output::say(report::json(case, rate)))?;
    }
    cases.sort_by(|one, other| one.cost().partial_cmp(&other.cost()).unwrap_or(std::cmp::Ordering::Equal));
    if !shared.json {
        output::say(report::text(&cases, rate, args.widths))?;
    }
    if let Some(path) = &args.output {
        format::write_whole(path, report::plot(&cases).to_svg().as_bytes())?;
    }
    Ok(status)
}

impl Case {
    /// What cases are ranked by: the nodes for each solution, with the trees that have none last.
    fn cost(&self) -> (f64, f64) {
        let nodes = self.funnel.nodes.log10();
        (nodes - self.funnel.solutions.log10(), nodes)
    }
}
