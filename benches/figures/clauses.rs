//! Where break clauses pay: in endgames, and in the tables of the depth-first search.

use std::time::Instant;

use seamstress::check::Clauses;
use seamstress::learn::{self, learn};
use seamstress::puzzle::{Clues, Puzzle};
use seamstress::search::Recipe;
use seamstress::{Control, Result};

use crate::failed;
use crate::hunt::{Hunt, edited, for_seconds, options};

/// The five-clue recipe, in which every partial board that reaches `probe` is asked for 466 from `rewind` on.
fn asking(probe: usize, rewind: usize) -> Result<Recipe> {
    let early = edited("five-clue", &[("probe = 244", &format!("probe = {probe}"))])?;
    let head = early.text().split("ladder =").next().unwrap_or_default();
    Recipe::parse(
        &format!("{head}ladder = [{{ gap = 40, rewind = {rewind}, placements = 1_000_000_000 }}]"),
        "asking",
    )
}

pub fn endgames() -> Result<()> {
    for (probe, rewind, seeds) in [(236, 230, 3), (236, 224, 1), (236, 216, 1)] {
        let mut options = options(asking(probe, rewind)?, 466);
        options.compare = true;
        for seed in 1..=seeds {
            let saved = Hunt::run(Clues::All, &options, &for_seconds(15, 2, seed))?.outcome.savings;
            let (plain, with) = (saved.without_clauses.unwrap_or_default().seconds, saved.spent.seconds);
            let counts = format!("{} | {}", saved.endgames, saved.cut);
            let seconds = format!("{plain:.1} | {with:.1} | {:.1}", saved.learning.seconds);
            println!("| {rewind} | {seed} | {counts} | {seconds} | {:.2} |", plain / with);
        }
    }
    Ok(())
}

fn five_clue_clauses(seconds: u64) -> Result<learn::Outcome> {
    let mut options = learn::Options::default();
    options.recipe = Recipe::named("five-clue");
    learn(&Clues::All.board(&Puzzle::eternity2()), &options, &for_seconds(seconds, 2, 0))
}

pub fn strikes() -> Result<()> {
    let learned = five_clue_clauses(15)?;
    println!(
        "{} clauses; {} of {} roots force a break\n",
        learned.clauses.len(),
        learned.dead_roots,
        learned.roots
    );
    let mut totals = [(0.0, 0, 0, 0); 2];
    for seed in 1..=12 {
        for (total, clauses) in totals.iter_mut().zip([Clauses::default(), learned.clauses.clone()]) {
            let mut options = options(edited("five-clue", &[])?, 0);
            (options.clauses, options.placements) = (clauses, Some(200_000_000));
            let hunt = Hunt::run(Clues::All, &options, &Control::new().with_threads(1).with_seed(seed))?;
            let (seconds, best, boards, _) = *total;
            let struck = hunt.outcome.savings.struck;
            *total = (
                seconds + hunt.seconds,
                best + hunt.outcome.best.score(),
                boards + hunt.at_least(456),
                struck,
            );
        }
    }
    for (seconds, best, boards, struck) in totals {
        println!("| {struck} | {:.1} | {boards} | {:.1} |", 12.0 * 200.0 / seconds, best as f64 / 12.0);
    }
    Ok(())
}

pub fn loading() -> Result<()> {
    let file = tempfile::NamedTempFile::new().map_err(failed)?;
    five_clue_clauses(2)?.clauses.save(file.path())?;
    let text = std::fs::read_to_string(file.path()).map_err(failed)?;
    std::fs::write(file.path(), text.split_inclusive('\n').cycle().take(1_000_000).collect::<String>())
        .map_err(failed)?;
    let started = Instant::now();
    let mut options = options(edited("five-clue", &[])?, 0);
    (options.clauses, options.placements) = (Clauses::open(file.path(), None)?, Some(1));
    let read = started.elapsed().as_secs_f64();
    let compiled = Hunt::run(Clues::All, &options, &Control::new())?.seconds;
    println!("{} clauses: read in {read:.1} s, compiled in {compiled:.1} s", options.clauses.len());
    Ok(())
}
