//! `seamstress search`.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use seamstress::puzzle::Board;
use seamstress::search::{Options, Outcome, search};
use seamstress::{Error, Result, format};
use serde_json::json;

use super::clauses::{self, ClausesFlag};
use super::values::{parse_count, recipe};
use super::{Shared, Status, output, progress};

const DEFAULT_TIME: Duration = Duration::from_secs(60);
/// How many of the highest scores the summary counts.
const SCORES_SHOWN: usize = 6;

/// Search for whole boards, or finish a partial one
#[derive(clap::Args)]
#[command(after_help = "Examples:
  seamstress search --time 5m --keep 460 --out boards
  seamstress search --clues centre --recipe blackwood --time 2h
  seamstress search --recipe five-clue --print-recipe > mine.toml")]
pub struct Args {
    /// A partial board whose pieces are kept [default: only the clues]
    file: Option<String>,
    /// default, five-clue, blackwood, verhaard, or a recipe file
    #[arg(long, value_name = "NAME|FILE", default_value = "default")]
    recipe: String,
    /// Keep every board that scores this or more [default: each that is the best so far]
    #[arg(long, value_name = "SCORE")]
    keep: Option<usize>,
    /// Save each board that is kept in this folder, as a .url file
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Write the best board here, in the format that the extension suggests
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Stop after this many placements, such as 30000000 or 3e7, instead of after a minute
    #[arg(long, value_name = "N", value_parser = parse_count)]
    placements: Option<u64>,
    /// Hunt for the most pieces with no break, holes allowed. --keep is then a number of pieces
    #[arg(long)]
    clean: bool,
    #[command(flatten)]
    clauses: ClausesFlag,
    /// Learn no clauses from the endgames that fail
    #[arg(long)]
    no_learn: bool,
    /// Play each endgame again with no clause, and report what the clauses saved
    #[arg(long)]
    compare: bool,
    /// Print the recipe instead of searching
    #[arg(long)]
    print_recipe: bool,
}

pub fn run(args: &Args, shared: &Shared) -> Result<Status> {
    let (started, control) =
        (Instant::now(), shared.control(args.placements.is_none().then_some(DEFAULT_TIME)));
    let mut options = Options::default();
    options.recipe = recipe(&args.recipe)?;
    if args.print_recipe {
        let text = options.recipe.text();
        let answer = if shared.json { json!({"recipe": text}).to_string() } else { text.trim_end().into() };
        return output::say(answer).map(|()| Status::Yes);
    }
    (options.keep, options.placements, options.clean, options.held) =
        (args.keep, args.placements, args.clean, shared.held());
    options.clauses = args.clauses.read(shared, args.output.as_deref())?;
    (options.learn, options.compare) = (!args.no_learn, args.compare);
    let start = shared.board_or_clues(args.file.as_deref())?;
    let most = if args.clean { start.grid().area() } else { start.grid().seams().count() };
    if let Some(keep) = args.keep.filter(|&keep| keep > most) {
        output::note(format!(
            "warning: no board will be kept: the most that one can reach is {most}, not {keep}"
        ));
    }
    if let Some(target) = &args.output {
        shared
            .input
            .check_target(target, &args.file.iter().chain([&args.recipe]).cloned().collect::<Vec<_>>())?;
    }
    if let Some(folder) = &args.out {
        let writable = std::fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder));
        writable.map_err(|cause| {
            Error::new(format!("{}: cannot save boards there: {cause}", folder.display()))
        })?;
    }
    let merit = |board: &Board| if args.clean { board.placed() } else { board.score() };
    let on_keep = |board: &Board| {
        let name = format!("{}-{}.url", merit(board), &format::id(board.layout(), board.puzzle())[..16]);
        args.out.as_ref().map_or(Ok(()), |folder| output::save_board(&folder.join(name), board))
    };
    let outcome = progress::watch(&control, || search(&start, &options, &control, on_keep))?;
    if let Some(path) = &args.output {
        output::save_board(path, &outcome.best)?;
    }
    let (best, seconds) = (&outcome.best, started.elapsed().as_secs_f64());
    if shared.json {
        output::say(json!({
            "best": merit(best), "score": best.score(), "placed": best.placed(), "edges": best.edges(),
            "url": format::to_url(best), "boards": outcome.boards, "by_score": outcome.by_score,
            "placements": outcome.placements, "seconds": seconds, "savings": clauses::savings_json(&outcome.savings),
        }))?;
    } else {
        if args.clauses.clauses.is_some() || outcome.savings.learned > 0 || args.compare {
            output::say(clauses::savings_in_words(&outcome.savings))?;
        }
        output::say(summary(args, &outcome, seconds))?;
    }
    Ok(Status::Yes)
}

fn summary(args: &Args, outcome: &Outcome, seconds: f64) -> String {
    let best = &outcome.best;
    let headline = if args.clean {
        format!("Best: {} pieces with no break", best.placed())
    } else {
        format!("Best: {} of {}", best.score(), best.grid().seams().count())
    };
    let counts = outcome
        .by_score
        .iter()
        .rev()
        .take(SCORES_SHOWN)
        .map(|(score, boards)| format!("{boards} at {score}"));
    let kept = match (&args.out, args.keep) {
        (Some(folder), _) => format!(" Saved {} in {}.", outcome.boards, folder.display()),
        (None, Some(keep)) => format!(" {} reached {keep}: give --out to save them.", outcome.boards),
        (None, None) => String::new(),
    };
    format!(
        "{headline}, after {} placements in {seconds:.1} s.\nBoards finished: {}.{kept}\n{}",
        outcome.placements,
        counts.collect::<Vec<_>>().join(", "),
        format::to_url(best)
    )
}
