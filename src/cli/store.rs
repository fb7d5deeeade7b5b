//! `seamstress store`, and the `--store` flag of other commands.

use std::path::PathBuf;

use seamstress::check::Clauses;
use seamstress::store::{Size, Store, Transfer, Usage};
use seamstress::{Error, Result};
use serde_json::json;

use super::words::{counted, duration};
use super::{Shared, Status, output, progress};

const UNITS: [(&str, f64); 5] = [("tb", 1e12), ("gb", 1e9), ("mb", 1e6), ("kb", 1e3), ("b", 1.0)];

#[derive(clap::Args)]
pub struct StoreFlag {
    /// Keep what is proved in this folder, and use what earlier runs have proved
    #[arg(long, value_name = "DIR")]
    store: Option<PathBuf>,
}

impl StoreFlag {
    pub fn open(&self, shared: &Shared) -> Result<Option<Store>> {
        self.store.as_ref().map(|folder| Store::open(folder, &shared.input.puzzle()?)).transpose()
    }
}

/// A line of a report on what the store did, with its end, or nothing if there was no store.
pub fn line(usage: &Option<Usage>) -> String {
    let Some(Usage { applied, added, proof_seconds, .. }) = usage else { return String::new() };
    let saved = if *applied > 0 {
        format!(", which took {} to prove", duration(*proof_seconds))
    } else {
        String::new()
    };
    format!("The store gave {}{saved}, and gained {added}.\n", counted(applied, "clause"))
}

pub fn warn(usage: &Option<Usage>) {
    usage
        .iter()
        .flat_map(|usage| &usage.warnings)
        .for_each(|warning| output::note(format!("warning: {warning}")));
}

/// Show a store of proved claims, limit its size, and move clause files in and out
#[derive(clap::Args)]
#[command(after_help = "Examples:
  seamstress store proofs
  seamstress store proofs --import theirs.clauses --max-size 200MB
  seamstress store proofs -o mine.clauses")]
pub struct Args {
    /// The folder that other commands take as --store
    dir: PathBuf,
    /// Replay the clauses of these files, and keep them
    #[arg(long, value_name = "FILE", num_args = 1..)]
    import: Vec<PathBuf>,
    /// Replay now whatever you have not proved or replayed yourself, as in a store that was copied from elsewhere
    #[arg(long)]
    replay: bool,
    /// The size past which the least useful clauses go, such as 500MB. It is kept, and is 1GB at first
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    max_size: Option<u64>,
    /// Write all its clauses to a clause file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

fn parse_size(text: &str) -> std::result::Result<u64, String> {
    let text = text.trim().to_lowercase();
    let with_unit = |(unit, bytes): (&str, f64)| {
        let count = text.strip_suffix(unit).or(text.strip_suffix(unit.trim_end_matches('b')))?;
        count.trim().parse().ok().map(|count: f64| count * bytes).filter(|bytes| (0.0..1e18).contains(bytes))
    };
    UNITS
        .into_iter()
        .find_map(with_unit)
        .map(|bytes| bytes as u64)
        .ok_or("give a size such as 500MB or 2GB".into())
}

fn size_in_words(bytes: u64) -> String {
    let (unit, size) = UNITS.into_iter().find(|unit| bytes as f64 >= unit.1).unwrap_or(UNITS[4]);
    format!("{:.1} {}", bytes as f64 / size, unit.to_uppercase())
}

pub fn run(args: &Args, shared: &Shared) -> Result<Status> {
    let (control, puzzle) = (&shared.control(None), shared.input.puzzle()?);
    if !args.dir.exists() && args.import.is_empty() && args.max_size.is_none() {
        return Err(Error::new("there is no store here. --store makes one, and so does --import")
            .at(args.dir.display()));
    }
    if let Some(target) = &args.output {
        let listed = args.dir.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let tables = Vec::from_iter(listed.filter(|path| path.extension().is_some_and(|it| it == "sqlite")));
        shared.input.check_target(target, &[])?;
        output::check_target(target, args.import.iter().chain(&tables).filter_map(|path| path.to_str()))?;
    }
    let files =
        args.import.iter().map(|path| Clauses::open(path, Some(&puzzle))).collect::<Result<Vec<_>>>()?;
    let store = Store::open(&args.dir, &puzzle)?;
    args.max_size.map_or(Ok(()), |bytes| store.set_limit(bytes))?;
    let (mut lines, mut keys, mut complete) = (Vec::new(), json!({}), true);
    let mut step = |key: &str,
                    work: &(dyn Fn() -> Result<Transfer> + Sync),
                    words: &dyn Fn(String) -> String| {
        let Transfer { clauses, dropped, complete: ended, warnings, .. } = progress::watch(control, work)?;
        warnings.iter().for_each(|warning| output::note(format!("warning: {warning}")));
        for (key, more) in [(key, clauses), ("dropped", dropped)] {
            keys[key] = (keys[key].as_u64().unwrap_or(0) + more as u64).into();
        }
        lines.push(words(counted(clauses, "clause")) + if ended { "." } else { ", and was stopped." });
        complete &= ended;
        Ok::<usize, Error>(dropped)
    };
    for (path, file) in args.import.iter().zip(&files) {
        step("imported", &|| store.import(file, control), &|many| {
            format!("Took in {many} from {}", path.display())
        })?;
    }
    if args.replay {
        step("replayed", &|| store.replay(control), &|many| format!("Replayed {many}"))?;
    }
    if let Some(path) = &args.output {
        let left = step("exported", &|| store.export(path, control), &|many| {
            format!("Wrote {many} to {}", path.display())
        })?;
        if left > 0 {
            output::note(format!(
                "warning: left out {}, as damaged or too long for a line",
                counted(left, "clause")
            ));
        }
    }
    let Size { clauses, bytes, limit, .. } = store.size()?;
    (keys["clauses"], keys["bytes"]) = (clauses.into(), bytes.into());
    (keys["limit"], keys["complete"]) = (limit.into(), complete.into());
    let (many, [bytes, limit]) = (counted(clauses, "clause"), [bytes, limit].map(size_in_words));
    lines.push(format!(
        "{} holds {many} for {}, in {bytes} of at most {limit}.",
        args.dir.display(),
        puzzle.name()
    ));
    shared.answer(&keys, || lines.join("\n"))?;
    Ok(if complete { Status::Yes } else { Status::Unknown })
}
