//! `seamstress campaign init`.

use std::path::PathBuf;

use seamstress::campaign::{Campaign, Setup};
use seamstress::{Result, hint};

use crate::cli::category::GoalFlags;
use crate::cli::clauses::ClausesFlag;
use crate::cli::folder::{OutFlag, parse_folder};
use crate::cli::search::RecipeFlag;
use crate::cli::store::{self, StoreFlag};
use crate::cli::values::parse_count;
use crate::cli::words::counted;
use crate::cli::{Shared, Status, output, progress};

/// Make a campaign, and fix its puzzle, clues and recipe
#[derive(clap::Args)]
#[command(after_help = "Example:\n  seamstress campaign init hunt --tickets 1e6 --placements 2e9 --keep 462")]
pub struct Args {
    /// The folder to make it in
    dir: PathBuf,
    /// A partial board whose pieces are kept [default: only the clues]
    file: Option<String>,
    /// How many tickets there are
    #[arg(long, value_name = "N", value_parser = parse_count, default_value_t = Setup::default().tickets)]
    tickets: u64,
    /// Each ticket's cap on placements, such as 30000000 or 3e7
    #[arg(long, value_name = "N", value_parser = parse_count, default_value_t = Setup::default().placements)]
    placements: u64,
    #[command(flatten)]
    recipe: RecipeFlag,
    /// Keep every board that scores this or more [default: the best of each ticket]
    #[arg(long, value_name = "SCORE")]
    keep: Option<usize>,
    /// Also save each board that is kept in this folder, as a .url file
    #[arg(short, long, value_name = "DIR", value_parser = parse_folder)]
    output: Option<PathBuf>,
    #[command(flatten)]
    out: OutFlag,
    /// Prune with these clauses from `learn`. The file is copied in
    #[arg(long, value_name = "FILE")]
    clauses: Option<PathBuf>,
    #[command(flatten)]
    store: StoreFlag,
    #[command(flatten)]
    goal: GoalFlags,
    /// The most roots. If there are more, they are a random sample. Flow, the default, draws its own openings instead
    #[arg(long, value_name = "N", default_value_t = Setup::default().roots)]
    roots: usize,
}

pub fn run(args: &Args, shared: &Shared) -> Result<Status> {
    let (control, mut setup) = (shared.control(None), Setup::default());
    (setup.recipe, setup.tickets, setup.placements) = (args.recipe.read()?, args.tickets, args.placements);
    (setup.keep, setup.category, setup.held, setup.roots) =
        (args.keep, args.goal.category(), shared.held(), args.roots);
    (setup.clauses, setup.out) = (args.clauses.clone(), args.out.or(args.output.as_ref())?);
    let start = shared.board_or_clues(args.file.as_deref())?;
    setup.store = args.store.open(shared)?;
    let made = progress::watch(&control, || Campaign::init_report(&args.dir, &start, &setup, &control))?;
    if control.stopped() && made.roots > 1 {
        output::note(
            "note: stopped early, so some roots are unranked. Share this folder: `init` will not make it again",
        );
    }
    store::warn(&made.store);
    ClausesFlag { clauses: args.clauses.clone() }.warn_if_unused(made.clauses);
    let clauses = if made.clauses > 0 {
        format!(", with {} to use", counted(made.clauses, "clause"))
    } else {
        String::new()
    };
    let tickets = counted(made.tickets, "ticket");
    let roots = if made.roots > 1 { format!(", on {} roots", made.roots) } else { String::new() };
    let what =
        format!("{}: {tickets} of {}{roots}", args.dir.display(), counted(made.placements, "placement"));
    shared.answer(&made, || {
        format!(
            "Made a campaign in {what}{clauses}.\nTo work through it: {}",
            hint::command(["campaign", "run", &hint::path(&args.dir)])
        )
    })?;
    Ok(Status::Yes)
}
