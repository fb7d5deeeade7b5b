//! `seamstress repair`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use seamstress::category::Category;
use seamstress::puzzle::RegionSpec;
use seamstress::repair::{BatchOptions, Fillings, Given, Move, Outcome, Report, Step, batch};
use seamstress::sat::Solver;
use seamstress::{Error, Result, format};

use super::category::CategoryFlag;
use super::clauses::ClausesFlag;
use super::input::Item;
use super::signals::SignalFlags;
use super::store::{self, StoreFlag};
use super::values::parse_time;
use super::words::{by_score, counted};
use super::{Shared, Status, output, progress};

const DEFAULT_TIME: Duration = Duration::from_secs(60);
/// How many of the highest scores the summary counts.
const SCORES_SHOWN: usize = 6;

/// Raise the score of boards, and fill their empty cells
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  seamstress repair board.url --time 10 -o better.url\n  \
                        seamstress repair board.url --region rows:12-15\n  \
                        seamstress repair one.url other.url --combine")]
pub struct Args {
    /// Paths, folders, - for standard input, or viewer links
    #[arg(value_name = "FILE", required = true)]
    files: Vec<String>,
    /// Change only these cells, and prove the result best if there is time
    #[arg(long, value_name = "R")]
    region: Option<RegionSpec>,
    #[command(flatten)]
    goal: CategoryFlag,
    /// The most placed cells that may get another piece or turn [default: 128, or any with --region]
    #[arg(long, value_name = "N")]
    max_moved: Option<usize>,
    /// Make one board from related ones, by refilling the cells where they differ
    #[arg(long)]
    combine: bool,
    /// Take an illegal board: lift its offending pieces, and refill their cells
    #[arg(long, alias = "legalize")]
    legalise: bool,
    /// List up to N fillings of the region that are as good as the result, and save them with -o
    #[arg(long, value_name = "N", requires = "region", num_args = 0..=1, default_missing_value = "100")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=100_000))]
    list: Option<u32>,
    /// What settles exact refills: auto, native, cadical, varisat, splr, or the path of a DIMACS solver
    #[arg(long, value_name = "NAME", default_value = "auto")]
    solver: Solver,
    /// The moves to use, of refill, sideways, holes and regrow [default: all but holes]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    moves: Option<Vec<Move>>,
    #[command(flatten)]
    clauses: ClausesFlag,
    #[command(flatten)]
    store: StoreFlag,
    /// The time for each board. Otherwise the boards share --time, which is a minute without --region
    #[arg(long, value_name = "T", value_parser = parse_time)]
    time_each: Option<Duration>,
    /// Keep the best boards here as they are found, in the format that the extension suggests
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    signals: SignalFlags,
}

pub fn run(args: &Args, shared: &Shared) -> Result<Status> {
    let has_an_end = args.time_each.is_some() || (args.region.is_some() && args.max_moved.is_none());
    let control = shared.control((!has_an_end).then_some(DEFAULT_TIME));
    if let Some(target) = &args.output {
        shared.input.check_target(target, &args.files)?;
    }
    let mut options = BatchOptions::default();
    (options.combine, options.list) = (args.combine, args.list.map(|most| most as usize));
    (options.time_each, options.output) = (args.time_each, args.output.clone());
    options.puzzle_flags = shared.input.puzzle_flags();
    let inputs = args.files.iter().map(Path::new);
    let others = [&args.output, &args.clauses.clauses].into_iter().flatten().map(PathBuf::as_path);
    options.signals = args.signals.read(shared, inputs.chain(others))?;
    let each = &mut options.repair;
    (each.region, each.held, each.max_moved) = (args.region.clone(), shared.held(), args.max_moved);
    (each.solver, each.moves) = (args.solver.clone(), args.moves.as_ref().unwrap_or(&each.moves).clone());
    each.category = args.goal.category;
    each.clauses = args.clauses.read(shared, args.output.as_deref())?;
    each.store = args.store.open(shared)?;

    if args.list.is_some() && args.output.is_some() && !options.saves_fillings() {
        output::note("note: that kind of file holds only the result, and not the other fillings");
    }

    let boards = shared.input.boards(&args.files)?.map(|item| given(&item, args, shared));
    let (table, mut status, mut untried) = (shared.input.table()?, Status::Yes, 0);
    let mut tally = Tally::default();
    let print = |report: Result<Report>| {
        progress::aside(|| match report {
            Ok(report) => {
                untried += usize::from(!report.tried);
                tally.add(&report);
                notes(&report, &args.solver);
                store::warn(&report.outcome.store);
                if report.tried {
                    args.clauses.warn_if_unused(report.outcome.clauses);
                }
                shared.answer(&report, || text(&report))
            }
            Err(error) => {
                output::note(format!("error: {error}"));
                status = Status::Unusable;
                Ok(())
            }
        })
    };
    progress::watch(&control, || batch(boards, table, &options, &control, print))?;
    if untried > 0 {
        output::note(format!(
            "note: stopped before the last {}, passed on unchanged",
            counted(untried, "board")
        ));
    }
    match (tally.boards, shared.json) {
        (..2, _) => {}
        (_, true) => output::note(tally.text(args.output.as_deref())),
        (_, false) => output::say(format!("\n{}", tally.text(args.output.as_deref())))?,
    }
    Ok(status)
}

/// What a batch has come to.
#[derive(Default)]
struct Tally {
    boards: usize,
    improved: usize,
    gained: usize,
    by_score: BTreeMap<usize, u64>,
    /// The best score, and the place of the first board that came to it.
    best: Option<(usize, String)>,
}

impl Tally {
    fn add(&mut self, Report { given, outcome, category, .. }: &Report) {
        let before = if *category == Category::Matches { given.score } else { category.count(&given.board) };
        let score = category.count(&outcome.board);
        self.boards += 1;
        self.improved += usize::from(score > before);
        self.gained += score.saturating_sub(before);
        *self.by_score.entry(score).or_default() += 1;
        if self.best.as_ref().is_none_or(|best| score > best.0) {
            self.best = Some((score, given.place()));
        }
    }

    fn text(&self, output: Option<&Path>) -> String {
        let (best, place) = self.best.clone().unwrap_or_default();
        let saved = output.map_or("They were not saved: -o does that".into(), |path| {
            format!("They are in {}", path.display())
        });
        format!(
            "Improved {} of {}, by {} in all.\nBest: {best}, from {place}.\nBoards: {}. {saved}.",
            self.improved,
            counted(self.boards, "board"),
            counted(self.gained, "point"),
            by_score(&self.by_score, SCORES_SHOWN)
        )
    }
}

fn given(item: &Item, args: &Args, shared: &Shared) -> Result<Given> {
    let (puzzle, layout) = (shared.input.puzzle()?, item.layout.as_ref().map_err(Error::clone)?);
    let mut given = match item.board(&puzzle) {
        Ok(board) => Given::new(board, &item.file),
        Err(_) if args.legalise => {
            Given::legalised(layout, &puzzle, &item.file).map_err(|error| error.at(item.place()))?
        }
        Err(error) => return Err(Error::new(format!("{error} --legalise lifts the offending pieces."))),
    };
    (given.line, given.name) = (item.line, item.name.clone());
    Ok(given)
}

fn notes(Report { outside, outcome, .. }: &Report, solver: &Solver) {
    if !outside.is_empty() {
        let cells = RegionSpec::from(outside);
        output::note(format!(
            "note: clues or lifted pieces made it refill cells outside the region: {cells}"
        ));
    }
    if outcome.unchecked {
        output::note(format!("note: what is proved here rests on the word of {solver}"));
    }
}

fn text(
    Report { given, category, outcome, moved, commands, fillings, tried, seconds, .. }: &Report,
) -> String {
    let Outcome { board, optimal, region, steps, proved, .. } = outcome;
    let (place, lifted, after) = (given.place(), &given.lifted, category.count(board));
    let (before, unit) = match category {
        Category::Matches => (given.score, String::new()),
        _ => (category.count(&given.board), format!(" {}", category.unit())),
    };
    if !tried {
        return format!("{place}: {before}{unit}, and not tried.\n{}", format::to_url(board));
    }
    let (cells, free) = (|count: usize| counted(count, "cell"), counted(region.len(), "free cell"));
    let mut lines = vec![match steps.is_empty() {
        true => format!("{place}: {before}{unit}, and nothing better was found in {seconds:.2} s."),
        false => format!("{place}: {before} to {after}{unit} in {seconds:.2} s."),
    }];
    if !lifted.is_empty() {
        lines.push(format!("  Lifted to make it legal: {}", RegionSpec::from(lifted)));
    }
    for Step { found_by, score, changed, seconds, .. } in steps {
        lines.push(format!("  {seconds:7.2} s  {score}  {found_by:8}  {} changed", cells(changed.len())));
    }
    if !moved.is_empty() {
        lines.push(format!("  Moved {}: {}", cells(moved.len()), RegionSpec::from(moved)));
    }
    lines.extend((outcome.clauses > 0).then(|| format!("  Clauses that it leaned on: {}.", outcome.clauses)));
    lines.extend(store::line(&outcome.store).lines().map(|line| format!("  {line}")));
    lines.push(match optimal {
        true => format!("  No filling of the {free} is better."),
        false => format!("  A better filling of the {free} is not ruled out."),
    });
    for (region, command) in proved.iter().zip(commands) {
        lines.push(format!("  Proved best on {}. For a certificate: {command}", cells(region.len())));
    }
    lines.push(format::to_url(board));
    if let Some(Fillings { boards, complete, .. }) = fillings {
        let extent = if *complete { "which is all of them" } else { "and there may be more" };
        lines.push(format!("Fillings that are as good: {}, {extent}.", boards.len()));
        lines.extend(boards.iter().map(format::to_url));
    }
    lines.join("\n")
}
