//! `seamstress score`.

use seamstress::Result;
use seamstress::category::Counts;
use seamstress::score::{Report, score};

use super::input::Item;
use super::words::counted;
use super::{Shared, Status, output};

/// Check and score boards
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  seamstress score best.url\n  seamstress score runs/ history.log --json\n\n\
    Exit status: 0 if every board is legal, 1 if one is not, 2 if one cannot be read."
)]
pub struct Args {
    /// Files in any format, folders, viewer links, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<String>,
}

fn sentence(report: &Report, item: &Item) -> String {
    let (place, seams) = (
        item.place(),
        item.layout.as_ref().map_or(0, |it| 2 * it.grid().area() - it.grid().rows() - it.grid().cols()),
    );
    let name = report.name.as_ref().map(|name| format!(" ({name})")).unwrap_or_default();
    if !report.valid {
        return format!("{place}{name}: not a legal board. {}", report.problems.join(" "));
    }
    let Counts { score, placed, clean, prefix, interior, breaks, clues, .. } = report.counts;
    let (breaks, clues) = (counted(breaks, "break"), counted(clues, "clue"));
    let others = format!("clean {clean}, prefix {prefix}, interior {interior}");
    let line = format!("{place}{name}: score {score}/{seams}, {placed} placed, {breaks}, {clues}; {others}");
    line + &standings(report, true)
}

/// A line for each category in which the board is past the announced record, or else for each in which it is not.
fn standings(report: &Report, past: bool) -> String {
    let chosen = report.standings.iter().filter(|it| it.eligible && past == (it.count > it.record.count));
    chosen.map(|standing| format!("\n  {standing}")).collect()
}

pub fn run(args: &Args, shared: &Shared) -> Result<Status> {
    let puzzle = shared.input.puzzle()?;
    let control = shared.control(None);
    let (mut unreadable, mut illegal) = (false, false);
    let mut alone = None;
    for (nth, item) in shared.input.boards(&args.files)?.enumerate() {
        if control.stopped() {
            output::note(format!("stopped before {}", item.place()));
            return Ok(Status::Unknown);
        }
        let report = match score(&item, &puzzle) {
            Ok(report) => report,
            Err(error) => {
                output::note(format!("error: {error}"));
                unreadable = true;
                continue;
            }
        };
        illegal |= !report.valid;
        let text = if shared.json { output::json(&report) } else { sentence(&report, &item) };
        if !output::stream(&(text + "\n"))? {
            break;
        }
        alone = Some(report).filter(|_| nth == 0 && !shared.json);
    }
    if let Some(lines) = alone.map(|report| standings(&report, false)).as_deref().and_then(|it| it.get(1..)) {
        output::say(lines)?;
    }
    Ok(match (unreadable, illegal) {
        (true, _) => Status::Unusable,
        (_, true) => Status::No,
        _ => Status::Yes,
    })
}
