//! The `--clauses` flag, which several commands take, and the report of what clauses bought.

use std::path::{Path, PathBuf};

use seamstress::Result;
use seamstress::check::Clauses;
use seamstress::search::Savings;
use serde_json::{Value, json};

use super::{Shared, output};

#[derive(clap::Args)]
pub struct ClausesFlag {
    /// Prune with the break clauses in this file, which `learn` writes
    #[arg(long, value_name = "FILE")]
    pub clauses: Option<PathBuf>,
}

impl ClausesFlag {
    /// The clauses, or none without the flag. It is refused if they are the file that the command is to write.
    pub fn read(&self, shared: &Shared, target: Option<&Path>) -> Result<Clauses> {
        let Some(path) = &self.clauses else { return Ok(Clauses::default()) };
        target.map_or(Ok(()), |target| output::check_target(target, path.to_str()))?;
        Clauses::open(path, Some(&shared.input.puzzle()?))
    }
}

/// The placements and seconds that clauses saved the endgames, if that was measured. Either may be below 0.
fn saved(savings: &Savings) -> Option<(f64, f64)> {
    let (plain, spent) = (savings.without_clauses?, savings.spent);
    Some((plain.placements as f64 - spent.placements as f64, plain.seconds - spent.seconds))
}

pub fn savings_json(savings: &Savings) -> Value {
    let (placements_saved, seconds_saved) = saved(savings).unzip();
    json!({
        "struck": savings.struck, "roots_dropped": savings.roots_dropped, "endgames": savings.endgames,
        "cut": savings.cut, "learned": savings.learned, "endgame_seconds": savings.spent.seconds,
        "learning_seconds": savings.learning.seconds, "seconds_saved": seconds_saved,
        "placements_saved": placements_saved.map(|placements| placements as i64),
    })
}

pub fn savings_in_words(savings: &Savings) -> String {
    let Savings { struck, roots_dropped, endgames, cut, learned, .. } = savings;
    let saving = |(placements, seconds)| {
        format!(" They saved the endgames {placements} placements and {seconds:.2} s.")
    };
    format!(
        "Clauses struck {struck} placements from the tables, dropped {roots_dropped} roots, and cut {cut} of \
         {endgames} endgames. {learned} were learned, in {:.2} s.{}",
        savings.learning.seconds,
        saved(savings).map(saving).unwrap_or_default()
    )
}
