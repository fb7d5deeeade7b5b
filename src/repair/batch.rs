//! Boards repaired one after another, which share the time and one file of results.
//!
//! One thread repairs. The caller's thread takes all that has come of that, saves it in one write, and only then reports it.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use seamstress_core::counted;

use super::options::Options;
use super::outcome::{Fillings, Outcome};
use super::report::{Given, Report};
use super::results::Results;
use super::run::{combine, fillings, repair};
use crate::category::Category;
use crate::error::{Result, refuse};
use crate::format::{self, Format, PieceTable};
use crate::puzzle::{Board, Region, RegionSpec, digest};
use crate::steer::{Signals, Subject, Watch};
use crate::{Control, hint};

/// All the boards are read before the first is repaired, so that the time can be shared out.
const MOST_BOARDS: usize = 10_000;
/// After a save, results gather for this many times as long as it took, up to this long.
const PAUSE: (u32, Duration) = (4, Duration::from_millis(100));

/// What to do with a batch.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct BatchOptions {
    /// How each board is repaired.
    pub repair: Options,
    /// Whether to [`combine`] all the boards into one.
    pub combine: bool,
    /// How many of the fillings that are as good as each result to list.
    pub list: Option<usize>,
    /// The time for each board. Without it they share the job's.
    pub time_each: Option<Duration>,
    /// The file that always holds the reported boards with their fillings, and the best so far of the one in hand.
    pub output: Option<PathBuf>,
    /// The flags, such as `--puzzle`, that the commands in a report need to mean the same pieces.
    #[doc(hidden)]
    pub puzzle_flags: Vec<String>,
    /// When the whole batch is to stop, and whom to tell of a board that beats all of it so far.
    pub signals: Signals,
}

impl BatchOptions {
    /// Whether the output gets the listed fillings. A picture or a clue file holds only the result.
    #[doc(hidden)]
    pub fn saves_fillings(&self) -> bool {
        let holds_one = |path| {
            format::is_picture(path) || matches!(Format::for_path(path), Format::Hints | Format::KajfikClues)
        };
        self.list.is_some() && !self.output.as_deref().is_none_or(holds_one)
    }
}

enum Event {
    /// A better board for the one in hand, with its name.
    Better(Board, Option<String>),
    Done(Box<Result<Report>>),
}

/// Repairs up to 10,000 `boards`, and gives `each` the report of each, or the error that came in its place.
///
/// Once `control` stops, the boards that are left are passed on as they came. An error from `each` ends the batch.
pub fn batch(
    boards: impl Iterator<Item = Result<Given>>,
    table: &PieceTable,
    options: &BatchOptions,
    control: &Control,
    each: impl FnMut(Result<Report>) -> Result<()>,
) -> Result<()> {
    let boards = Vec::from_iter(boards.take(MOST_BOARDS + 1));
    let groups: Vec<Result<Vec<Given>>> = match options.combine {
        _ if boards.len() > MOST_BOARDS => {
            refuse!(Limit: "repair takes at most {MOST_BOARDS} boards at once")
        }
        _ if options.list.is_some() && options.repair.category != Category::Matches => {
            refuse!("--list gives fillings that score as well, so it takes no --category")
        }
        true if boards.len() < 2 => refuse!("--combine needs two or more boards"),
        true => vec![boards.into_iter().collect()],
        false => boards.into_iter().map(|given| given.map(|given| vec![given])).collect(),
    };
    let several = groups.len() > 1 || options.saves_fillings();
    let results = options.output.as_deref().map(|path| Results::new(path, several.then_some(table)));
    let (results, job, (sender, events)) = (results.transpose()?, &control.step(), mpsc::channel());
    let (category, grid) = (options.repair.category, table.puzzle().grid());
    let subject = Subject { command: "repair", category, grid, most: None, shard: None };
    let watch = Watch::new(&options.signals, subject, job)?;
    let repairs = || {
        std::thread::scope(|scope| {
            scope.spawn(move || work(groups, options, job, &sender));
            record(events, results, options, &watch, each).inspect_err(|_| job.stop())
        })
    };
    watch.over(repairs).map(drop)
}

fn work(groups: Vec<Result<Vec<Given>>>, options: &BatchOptions, job: &Control, events: &Sender<Event>) {
    let count = groups.len();
    for (nth, group) in groups.into_iter().enumerate() {
        let time = options.time_each.or(job.time_left().map(|time| time / (count - nth) as u32));
        let turn = time.into_iter().fold(job.clone(), Control::with_time);
        let turn = (nth == 0 || !job.stopped()).then_some(&turn);
        drop(events.send(Event::Done(Box::new(group.and_then(|group| one(group, options, turn, events))))));
    }
}

/// The report of one group of boards, which stays as it is without a `turn`. Its commands are yet to be added.
fn one(
    mut group: Vec<Given>,
    options: &BatchOptions,
    turn: Option<&Control>,
    events: &Sender<Event>,
) -> Result<Report> {
    let (started, name) = (Instant::now(), group[0].name.clone().filter(|_| !options.combine));
    // A turn shares the job's stop, so this ends the batch.
    let stop_at = |board: &Board| {
        if options.signals.is_reached_by(options.repair.category.count(board))
            && options.repair.held.missing_clues(board).is_empty()
        {
            turn.inspect(|turn| turn.stop());
        }
    };
    group.iter().for_each(|given| stop_at(&given.board));
    let better = |board: &Board| {
        stop_at(board);
        drop(events.send(Event::Better(board.clone(), name.clone())));
        Ok(())
    };
    let boards = Vec::from_iter(group.iter().map(|given| given.board.clone()));
    let outcome = with_lifted(&options.repair, &group).and_then(|options| match (&boards[..], turn) {
        (_, None) => Ok(Outcome::unchanged(&boards[0])),
        ([board], Some(turn)) => repair(board, &options, turn, better),
        (_, Some(turn)) => combine(&boards, &options, turn, better),
    });
    let outcome = outcome.map_err(|error| error.at(group[0].place()))?;
    let (given, board) = (group.swap_remove(outcome.base), &outcome.board);
    let asked = options.repair.region.as_ref().map(|region| region.resolve(&given.board)).transpose()?;
    let listed = |(most, turn)| {
        let Fillings { mut boards, complete } = fillings(board, &outcome.region, most, turn)?;
        // The result comes first, so that no file of fillings lacks it.
        boards.retain(|other| other.layout() != board.layout());
        Ok(Fillings {
            boards: [board.clone()].into_iter().chain(boards).take(most.max(1)).collect(),
            complete,
        })
    };
    Ok(Report {
        category: options.repair.category,
        moved: given.board.moved(board).union(&given.lifted),
        outside: asked.map_or(Region::default(), |asked| outcome.region.minus(&asked)),
        fillings: options.list.zip(turn).map(listed).transpose()?,
        tried: turn.is_some(),
        reached: options.signals.is_reached_by(options.repair.category.count(board)),
        commands: Vec::new(),
        seconds: started.elapsed().as_secs_f64(),
        given,
        outcome,
    })
}

fn record(
    events: Receiver<Event>,
    mut results: Option<Results>,
    options: &BatchOptions,
    watch: &Watch,
    mut each: impl FnMut(Result<Report>) -> Result<()>,
) -> Result<()> {
    let is_stream = results.as_ref().is_some_and(Results::is_stream);
    for first in &events {
        let (come, started) = (Vec::from_iter([first].into_iter().chain(events.try_iter())), Instant::now());
        let saved = results.as_mut().map_or(Ok(()), |results| {
            enter(&come, results).and_then(|()| if is_stream { Ok(()) } else { results.save() })
        });
        let (pause, file) =
            (PAUSE.1.min(PAUSE.0 * started.elapsed()), results.as_ref().and_then(Results::alone));
        for event in come {
            let report = match event {
                Event::Done(report) => report,
                Event::Better(board, _) => {
                    watch.offer(&board, options.repair.category.count(&board));
                    continue;
                }
            };
            if let Ok(Report { outcome: Outcome { board, .. }, .. }) = &*report {
                let merit = options.repair.category.count(board);
                watch.count(board, merit);
                watch.knows_of(merit);
            }
            let file = file.filter(|_| saved.is_ok());
            each(
                report.map(|report| Report { commands: commands(&report.outcome, file, options), ..report }),
            )?;
        }
        saved?;
        std::thread::sleep(pause);
    }
    results.filter(|_| is_stream).map_or(Ok(()), |results| results.save())
}

fn enter(events: &[Event], results: &mut Results) -> Result<()> {
    for event in events {
        if let Event::Done(report) = event
            && let Ok(Report { given, outcome, fillings, .. }) = &**report
        {
            let boards = fillings.as_ref().map_or(std::slice::from_ref(&outcome.board), |all| &all.boards);
            let boards = if results.holds_several() { boards } else { &boards[..1] };
            boards.iter().try_for_each(|board| results.finish(board, given.name.as_deref()))?;
        }
    }
    match events.last() {
        Some(Event::Better(board, name)) => results.hold(board, name.as_deref()),
        _ => Ok(()),
    }
}

/// For each proved region, the command that certifies it. They name the board by its `file`, or else as a link.
fn commands(
    Outcome { board, proved, .. }: &Outcome,
    file: Option<&Path>,
    options: &BatchOptions,
) -> Vec<String> {
    let command = |region: &Region| {
        let (file, region) =
            (file.map_or_else(|| format::to_url(board), hint::path), RegionSpec::from(region).to_string());
        let certificate = format!("proof-{}-{}.zip", board.score(), &digest(board.edges() + &region)[..8]);
        let words = ["certify", &file, "--region", &region, "--clues", "none"].into_iter();
        hint::command(
            words.chain(options.puzzle_flags.iter().map(String::as_str)).chain(["-o", &certificate]),
        )
    };
    proved.iter().map(command).collect()
}

/// `options` for boards with lifted cells, which must be refilled and count as moved.
fn with_lifted(options: &Options, group: &[Given]) -> Result<Options> {
    let lifted = group.iter().fold(Region::default(), |all, given| all.union(&given.lifted));
    if lifted.is_empty() {
        return Ok(options.clone());
    }
    let region = options.region.as_ref().map(|region| format!("{region}+{lifted}").parse()).transpose()?;
    let (lifted, limit) = (lifted.len(), options.max_moved.unwrap_or(options.move_limit().max(lifted.len())));
    if lifted > limit {
        refuse!("making it legal moves {}, but at most {limit} may move", counted(lifted, "cell"));
    }
    Ok(Options { region, max_moved: Some(limit - lifted), ..options.clone() })
}
