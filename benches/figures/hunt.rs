//! Running a search, and counting the unrelated boards that it finds.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use seamstress::puzzle::{Board, Clues, Puzzle};
use seamstress::search::{Options, Outcome, Recipe, search};
use seamstress::{Control, Result};

/// Two boards are unrelated if they differ in more cells than this.
const UNRELATED: usize = 80;

pub struct Hunt {
    pub outcome: Outcome,
    pub seconds: f64,
    /// The best board of each family that was kept, the best first.
    pub boards: Vec<Board>,
}

impl Hunt {
    pub fn run(clues: Clues, options: &Options, control: &Control) -> Result<Self> {
        let (started, kept) = (Instant::now(), Mutex::new(Vec::new()));
        let outcome = search(&clues.board(&Puzzle::eternity2()), options, control, |board| {
            kept.lock().unwrap_or_else(PoisonError::into_inner).push(board.clone());
            Ok(())
        })?;
        let seconds = started.elapsed().as_secs_f64();
        let (mut kept, mut boards) = (kept.into_inner().unwrap_or_else(PoisonError::into_inner), Vec::new());
        kept.sort_by_cached_key(|board| std::cmp::Reverse(board.score()));
        for board in kept {
            if boards.iter().all(|other| board.moved(other).len() > UNRELATED) {
                boards.push(board);
            }
        }
        Ok(Self { outcome, seconds, boards })
    }

    pub fn at_least(&self, score: usize) -> usize {
        self.boards.iter().filter(|board| board.score() >= score).count()
    }

    /// Millions of placements a second.
    pub fn rate(&self) -> f64 {
        self.outcome.placements as f64 / self.seconds / 1e6
    }
}

pub fn options(recipe: Recipe, keep: usize) -> Options {
    let mut options = Options::default();
    (options.recipe, options.keep) = (recipe, Some(keep));
    options
}

pub fn for_seconds(seconds: u64, threads: usize, seed: u64) -> Control {
    Control::new().with_threads(threads).with_seed(seed).with_time(Duration::from_secs(seconds))
}

/// A built-in recipe with some of its text replaced.
pub fn edited(name: &str, edits: &[(&str, &str)]) -> Result<Recipe> {
    let mut text = Recipe::named(name).expect("it is built in").text().to_owned();
    for (old, new) in edits {
        assert!(text.contains(old), "the {name} recipe has no `{old}`");
        text = text.replace(old, new);
    }
    Recipe::parse(&text, name)
}
