//! `seamstress search`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use seamstress::category::Category;
use seamstress::search::{Options, Outcome, Recipe, Savings, search};
use seamstress::{Error, Result, format};
use serde_json::json;

use super::category::GoalFlags;
use super::clauses::ClausesFlag;
use super::folder::{OutFlag, is_folder};
use super::signals::{SignalFlags, forecast_in_words};
use super::store::{self, StoreFlag};
use super::values::{parse_count, recipe};
use super::words::{by_score, counted, duration, rounded};
use super::{Shared, Status, output, progress};

const DEFAULT_TIME: Duration = Duration::from_secs(60);
/// How many of the highest scores the summary counts.
const SCORES_SHOWN: usize = 6;

#[derive(clap::Args)]
pub struct RecipeFlag {
    /// default (each category has its own), beam, five-clue, blackwood, verhaard, or a recipe file
    #[arg(long = "recipe", value_name = "NAME|FILE", default_value = "default")]
    name: String,
}

impl RecipeFlag {
    pub fn read(&self) -> Result<Recipe> {
        recipe(&self.name)
    }
}

/// Search for whole boards, or finish a partial one
#[derive(clap::Args)]
#[command(after_help = "Examples:
  seamstress search --time 5m --keep 460 -o boards/
  seamstress search --time 8h --resume hunt.json -o best.url
  seamstress search --clues centre --category clean --time 10m
  seamstress search --stop-at 464 -o best.url --events hunt.jsonl --on-best ./notify
  seamstress search --clues centre --recipe blackwood --time 2h
  seamstress search --recipe five-clue --print-recipe > mine.toml")]
pub struct Args {
    /// A partial board whose pieces are kept [default: only the clues]
    file: Option<String>,
    #[command(flatten)]
    recipe: RecipeFlag,
    /// Keep every board that scores this or more [default: each that is the best so far]
    #[arg(long, value_name = "SCORE")]
    keep: Option<usize>,
    /// A file for the best board so far, in the format that the extension suggests. Or a folder, such as boards/, for each board that is kept. Give it twice for both
    #[arg(short, long, value_name = "FILE|DIR/")]
    output: Vec<PathBuf>,
    #[command(flatten)]
    out: OutFlag,
    /// Keep the hunt's state in this file, and go on from it if it exists. --time and --placements are for this run
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
    /// Stop after this many placements, such as 30000000 or 3e7, instead of after a minute
    #[arg(long, value_name = "N", value_parser = parse_count)]
    placements: Option<u64>,
    #[command(flatten)]
    goal: GoalFlags,
    #[command(flatten)]
    signals: SignalFlags,
    #[command(flatten)]
    clauses: ClausesFlag,
    #[command(flatten)]
    store: StoreFlag,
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

impl Args {
    /// The file and the folder that `-o` names.
    fn outputs(&self) -> Result<(Option<PathBuf>, Option<PathBuf>)> {
        let (folders, files): (Vec<&PathBuf>, Vec<&PathBuf>) =
            self.output.iter().partition(|path| is_folder(path));
        if folders.len() > 1 || files.len() > 1 {
            return Err(Error::new(
                "-o takes at most one file and one folder. End a new folder's name with a /",
            ));
        }
        Ok((files.first().copied().cloned(), self.out.or(folders.first().copied())?))
    }
}

pub fn run(args: &Args, shared: &Shared) -> Result<Status> {
    let mut options = Options::default();
    options.recipe = args.recipe.read()?.suited_to(args.goal.category());
    if args.print_recipe {
        let text = options.recipe.text();
        return shared.answer(&json!({"recipe": text}), || text.trim_end()).map(|()| Status::Yes);
    }
    (options.keep, options.placements, options.category, options.held) =
        (args.keep, args.placements, args.goal.category(), shared.held());
    let (file, folder) = args.outputs()?;
    options.clauses = args.clauses.read(shared, file.as_deref())?;
    (options.learn, options.compare, options.out) = (!args.no_learn, args.compare, folder.clone());
    (options.output, options.resume) = (file.clone(), args.resume.clone());
    let start = shared.board_or_clues(args.file.as_deref())?;
    let most = options.highest_from(&start)?;
    let has_an_end = args.signals.can_stop(most) || args.placements.is_some();
    let control = shared.control((!has_an_end).then_some(DEFAULT_TIME));
    let inputs = args.file.iter().chain([&args.recipe.name]).map(Path::new);
    let others = [&file, &args.resume, &args.clauses.clauses].into_iter().flatten().map(PathBuf::as_path);
    options.signals = args.signals.read(shared, inputs.chain(others))?;
    if let Some(keep) = args.keep.filter(|&keep| keep > most) {
        output::note(format!(
            "warning: no board will be kept: the most that one can reach is {most}, not {keep}"
        ));
    } else if args.keep.is_some() && folder.is_none() {
        output::note(
            "warning: without a folder, as in --output boards/, the boards that reach --keep are counted but not saved",
        );
    }
    if args.resume.is_some() && args.resume == file {
        return Err(Error::new("--resume and -o need different files"));
    }
    if let Some(target) = &file {
        shared.input.check_target(
            target,
            &args.file.iter().chain([&args.recipe.name]).cloned().collect::<Vec<_>>(),
        )?;
    }
    options.store = args.store.open(shared)?;
    let outcome = progress::watch(&control, || search(&start, &options, &control, |_| Ok(())))?;
    if outcome.known > 0 {
        let (known, all) = (outcome.known, counted(outcome.boards, "board"));
        output::note(format!(
            "note: the folder already had {known} of the {all}. The same --seed repeats a hunt, and another gives a new one"
        ));
    }
    store::warn(&outcome.store);
    args.clauses.warn_if_unused(outcome.savings.applied);
    let was_given = args.clauses.clauses.is_some() || outcome.store.is_some();
    if !shared.json && (was_given || outcome.savings.learned > 0 || args.compare) {
        output::say(store::line(&outcome.store) + &savings_in_words(&outcome.savings))?;
    }
    shared.answer(&outcome, || summary(args, folder.as_deref(), &outcome, most))?;
    Ok(Status::Yes)
}

fn savings_in_words(savings: &Savings) -> String {
    let Savings { applied, cut_early, struck, roots_dropped, endgames, cut, learned, .. } = savings;
    let saving = |(placements, seconds)| {
        format!(" They saved the endgames {} and {seconds:.2} s.", counted(placements, "placement"))
    };
    let mut sentences = vec![format!("Clauses that it could use: {applied}.")];
    if *struck > 0 || *roots_dropped > 0 {
        let (struck, dropped) = (counted(struck, "placement"), counted(roots_dropped, "root"));
        sentences.push(format!("They struck {struck} from the tables, and dropped {dropped}."));
    } else if *applied > 0 {
        sentences
            .push(format!("They cut {} for a break that they foresaw.", counted(cut_early, "placement")));
    }
    if *endgames > 0 {
        let (endgames, learned) = (counted(endgames, "endgame"), counted(learned, "clause"));
        let seconds = savings.learning.seconds;
        sentences
            .push(format!("It learned {learned} in {seconds:.2} s, and clauses cut {cut} of {endgames}."));
    }
    sentences.join(" ") + &savings.saved().map(saving).unwrap_or_default()
}

fn summary(args: &Args, folder: Option<&Path>, outcome: &Outcome, most: usize) -> String {
    let Outcome { best, placements, seconds, .. } = outcome;
    let headline = match outcome.category {
        Category::Matches => format!("Best: {} of {most}", outcome.merit),
        category => format!("Best: {} {}", outcome.merit, category.unit()),
    };
    let found = outcome
        .climb
        .last()
        .map_or("by an earlier run".into(), |rise| format!("after {}", duration(rise.seconds)));
    let stop = match args.signals.stop_at {
        Some(goal) if outcome.reached => format!(" That reaches --stop-at {goal}."),
        Some(goal) => format!(" No board reached --stop-at {goal}."),
        None => String::new(),
    };
    let forecast = (outcome.merit < most).then(|| forecast_in_words(&outcome.forecast) + "\n");
    let kept = match (folder, args.keep) {
        (Some(folder), _) if outcome.known > 0 && outcome.known == outcome.boards => {
            format!(" Nothing new was saved in {}.", folder.display())
        }
        (Some(folder), _) => format!(" Saved {} in {}.", outcome.boards - outcome.known, folder.display()),
        (None, Some(keep)) => {
            format!(" {} reached {keep}: give --output boards/ to save them.", outcome.boards)
        }
        (None, None) => String::new(),
    };
    let in_all = (outcome.total_placements > *placements)
        .then(|| format!(", and {} in all", outcome.total_placements));
    format!(
        "{headline}, found {found}.{stop}\nWork: {} in {}{}, at {} a second.\nBoards finished: {}.{kept}\nUnrelated: {}.\n{}{}",
        counted(placements, "placement"),
        duration(*seconds),
        in_all.unwrap_or_default(),
        rounded(*placements as f64 / seconds),
        by_score(&outcome.by_score, SCORES_SHOWN),
        by_score(&outcome.unrelated, SCORES_SHOWN),
        forecast.unwrap_or_default(),
        format::to_url(best)
    )
}
