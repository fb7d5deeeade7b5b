//! `seamstress score`.

use seamstress::puzzle::{Layout, Puzzle};
use seamstress::{Result, format};
use serde::Serialize;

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

#[derive(Serialize)]
struct Report<'a> {
    file: &'a str,
    line: Option<usize>,
    name: Option<&'a str>,
    score: usize,
    placed: usize,
    breaks: usize,
    clues: usize,
    valid: bool,
    problems: Vec<String>,
    id: String,
    edges: String,
}

impl<'a> Report<'a> {
    fn new(item: &'a Item, layout: &Layout, puzzle: &Puzzle) -> Self {
        let valid = item.legal.is_some();
        let problems = if valid { Vec::new() } else { layout.problems(puzzle) };
        Self {
            file: &item.file,
            line: item.line,
            name: item.name.as_deref(),
            score: layout.score(),
            placed: layout.placed(),
            breaks: layout.breaks().len(),
            clues: puzzle
                .clues()
                .iter()
                .filter(|&&(cell, clue)| layout.faces(cell) == Some(puzzle.faces(clue)))
                .count(),
            valid,
            problems: problems.iter().map(ToString::to_string).collect(),
            id: format::id(layout, puzzle),
            edges: layout.edges(),
        }
    }

    fn sentence(&self, place: &str, seams: usize) -> String {
        let name = self.name.map(|name| format!(" ({name})")).unwrap_or_default();
        if !self.valid {
            return format!("{place}{name}: not a legal board. {}", self.problems.join(" "));
        }
        let (breaks, clues) = (counted(self.breaks as u64, "break"), counted(self.clues as u64, "clue"));
        format!("{place}{name}: score {}/{seams}, {} placed, {breaks}, {clues}", self.score, self.placed)
    }
}

pub fn run(args: &Args, shared: &Shared) -> Result<Status> {
    let puzzle = shared.input.puzzle()?;
    let seams = puzzle.grid().seams().count();
    // Without a limit, Ctrl-C is left to end the program, even while it waits for standard input.
    let control = shared.time.map(|_| shared.control(None));
    let (mut unreadable, mut illegal) = (false, false);
    for item in shared.input.boards(&args.files)? {
        if control.as_ref().is_some_and(|control| control.stopped()) {
            output::note(format!("stopped before {}", item.place()));
            return Ok(Status::Unknown);
        }
        let report = match &item.layout {
            Ok(layout) => Report::new(&item, layout, &puzzle),
            Err(error) => {
                output::note(format!("error: {error}"));
                unreadable = true;
                continue;
            }
        };
        illegal |= !report.valid;
        let text = if shared.json {
            serde_json::to_string(&report).expect("a report is plain data")
        } else {
            report.sentence(&item.place(), seams)
        };
        if !output::stream(&(text + "\n"))? {
            break;
        }
    }
    Ok(match (unreadable, illegal) {
        (true, _) => Status::Unusable,
        (_, true) => Status::No,
        _ => Status::Yes,
    })
}
