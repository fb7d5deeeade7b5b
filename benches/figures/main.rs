//! The project's own benchmarks. `cargo bench` runs them all, and `cargo bench -- NAME...` some.
//!
//! Each prints the rows of a table in `docs/performance.md`. Nothing else should be running.

mod certificates;
mod clauses;
mod hunt;
mod repair;
mod schedule;
mod search;

use seamstress::Result;

type Benchmark = fn() -> Result<()>;

const ALL: [(&str, Benchmark); 8] = [
    ("certificates", certificates::run),
    ("repair", repair::run),
    ("recipes", search::recipes),
    ("techniques", search::techniques),
    ("endgames", clauses::endgames),
    ("strikes", clauses::strikes),
    ("loading", clauses::loading),
    ("schedule", schedule::run),
];

fn main() -> Result<()> {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    if let Some(unknown) = wanted.iter().find(|word| ALL.iter().all(|(name, _)| name != word)) {
        let names = ALL.map(|(name, _)| name).join(", ");
        return Err(seamstress::Error::new(format!("there is no benchmark `{unknown}`. They are {names}")));
    }
    for (name, run) in
        ALL.into_iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|word| word == name))
    {
        println!("\n## {name}\n");
        run()?;
    }
    Ok(())
}
