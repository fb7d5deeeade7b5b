//! `seamstress repair`.

mod report;
mod results;

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use seamstress::puzzle::{Board, Region, RegionSpec};
use seamstress::repair::{self, Move, Options};
use seamstress::sat::Solver;
use seamstress::{Control, Error, Result};

use super::clauses::ClausesFlag;
use super::input::Item;
use super::values::parse_time;
use super::{Shared, Status, output, progress};
use report::Repaired;
use results::Results;

const DEFAULT_TIME: Duration = Duration::from_secs(60);
/// All the boards are read before the first is repaired, so that the time can be shared out.
const MOST_BOARDS: usize = 10_000;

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
    /// The most placed cells that may get another piece or turn [default: 128, or any with --region]
    #[arg(long, value_name = "N")]
    max_moved: Option<usize>,
    /// Make one board from related ones, by refilling the cells where they differ
    #[arg(long)]
    combine: bool,
    /// Take an illegal board: lift its offending pieces, and refill their cells
    #[arg(long, alias = "legalize")]
    legalise: bool,
    /// List up to N fillings of the region that are as good as the result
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
    /// The time for each board. Otherwise the boards share --time, which is a minute without --region
    #[arg(long, value_name = "T", value_parser = parse_time)]
    time_each: Option<Duration>,
    /// Keep the best boards here as they are found, in the format that the extension suggests
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
}

/// A board to repair.
pub struct Job {
    pub place: String,
    pub file: Rc<str>,
    pub line: Option<usize>,
    pub name: Option<String>,
    pub board: Board,
    /// The score as it was given, and the cells that were lifted to make it legal.
    pub before: usize,
    pub lifted: Region,
}

pub fn run(args: &Args, shared: &Shared) -> Result<Status> {
    let has_an_end = args.time_each.is_some() || (args.region.is_some() && args.max_moved.is_none());
    let control = shared.control((!has_an_end).then_some(DEFAULT_TIME));
    if let Some(target) = &args.output {
        shared.input.check_target(target, &args.files)?;
    }
    let mut options = Options::default();
    (options.region, options.held, options.max_moved) = (args.region.clone(), shared.held(), args.max_moved);
    (options.solver, options.moves) = (args.solver.clone(), args.moves.clone().unwrap_or(options.moves));
    options.clauses = args.clauses.read(shared, args.output.as_deref())?;

    let items: Vec<Item> = shared.input.boards(&args.files)?.take(MOST_BOARDS + 1).collect();
    if items.len() > MOST_BOARDS {
        return Err(Error::new(format!("repair takes at most {MOST_BOARDS} boards at once")));
    }
    let jobs: Vec<Result<Job>> = items.iter().map(|item| job(item, args, shared)).collect();
    let groups: Vec<Result<Vec<Job>>> = match args.combine {
        true if jobs.len() < 2 => return Err(Error::new("--combine needs two or more boards")),
        true => vec![jobs.into_iter().collect()],
        false => jobs.into_iter().map(|job| job.map(|job| vec![job])).collect(),
    };
    let (count, mut status) = (groups.len(), Status::Yes);
    let results = Mutex::new(Results::new(args.output.clone(), count, shared)?);
    for (done, group) in groups.into_iter().enumerate() {
        let share = control.time_left().map(|left| left / (count - done) as u32);
        let turn = args.time_each.or(share).map_or(control.clone(), |time| control.clone().with_time(time));
        match group.and_then(|jobs| progress::watch(&turn, || repair(jobs, args, &options, &turn, &results)))
        {
            Ok(repaired) => {
                let mut results = results.lock().unwrap_or_else(PoisonError::into_inner);
                // The answer is printed even if it cannot be saved, so that it is not lost.
                let saved = results.finish(&repaired);
                repaired.print(shared, args.output.as_deref().filter(|_| count == 1 && saved.is_ok()))?;
                saved?;
            }
            Err(error) => {
                output::note(format!("error: {error}"));
                status = Status::Unusable;
            }
        }
    }
    Ok(status)
}

fn job(item: &Item, args: &Args, shared: &Shared) -> Result<Job> {
    let (puzzle, layout) = (shared.input.puzzle()?, item.layout.as_ref().map_err(Error::clone)?);
    let (board, lifted) = match item.board(&puzzle) {
        Ok(board) => (board, Region::default()),
        Err(_) if args.legalise => layout.legalise(&puzzle).map_err(|error| error.at(item.place()))?,
        Err(error) => return Err(Error::new(format!("{error} --legalise lifts the offending pieces."))),
    };
    let (file, line) = (item.file.clone(), item.line);
    Ok(Job {
        place: item.place(),
        file,
        line,
        name: item.name.clone(),
        board,
        before: layout.score(),
        lifted,
    })
}

/// Repairs one board, or combines several.
fn repair(
    mut jobs: Vec<Job>,
    args: &Args,
    options: &Options,
    control: &Control,
    results: &Mutex<Results>,
) -> Result<Repaired> {
    let (started, name) = (Instant::now(), jobs[0].name.clone().filter(|_| !args.combine));
    let save = |board: &Board| {
        let saved = results.lock().unwrap_or_else(PoisonError::into_inner).update(board, name.as_deref());
        saved.map_err(|error| output::with_board(&error, board))
    };
    let mut options = options.clone();
    // Lifted cells must be refilled, and they count as moved.
    let lifted = jobs.iter().fold(Region::default(), |all, job| all.union(&job.lifted));
    if !lifted.is_empty() {
        let with_lifted = |region: &RegionSpec| format!("{region}+{lifted}").parse();
        options.region = options.region.as_ref().map(with_lifted).transpose()?;
        let lifted = lifted.len();
        let limit = args.max_moved.unwrap_or(options.move_limit().max(lifted));
        let too_many =
            || Error::new(format!("making it legal moves {lifted} cells, but at most {limit} may move"));
        options.max_moved = Some(limit.checked_sub(lifted).ok_or_else(|| too_many().at(&jobs[0].place))?);
    }
    let outcome = match args.combine {
        true => repair::combine(
            &Vec::from_iter(jobs.iter().map(|job| job.board.clone())),
            &options,
            control,
            save,
        ),
        false => repair::repair(&jobs[0].board, &options, control, save),
    };
    let outcome = outcome.map_err(|error| error.at(&jobs[0].place))?;
    if let Some(region) = &args.region {
        let outside = outcome.region.minus(&region.resolve(&jobs[outcome.base].board)?);
        if !outside.is_empty() {
            let cells = RegionSpec::from(&outside);
            output::note(format!(
                "note: clues or lifted pieces made it refill cells outside the region: {cells}"
            ));
        }
    }
    if matches!(args.solver, Solver::Program(_)) && (outcome.optimal || !outcome.proved.is_empty()) {
        output::note(format!("note: what is proved here rests on the word of {}", args.solver));
    }
    let list = |most: u32| repair::fillings(&outcome.board, &outcome.region, most as usize, control);
    let fillings = args.list.map(list).transpose()?;
    Ok(Repaired {
        job: jobs.swap_remove(outcome.base),
        outcome,
        fillings,
        seconds: started.elapsed().as_secs_f64(),
    })
}
