//! `seamstress convert`.

use std::collections::HashSet;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use seamstress::format::{self, Format, Writer};
use seamstress::puzzle::{Board, Puzzle};
use seamstress::{Control, Error, Result};
use serde_json::json;

use super::input::Item;
use super::{Shared, Status, output};

const HELP: &str = "\
Formats:
  url, edges, json, csv    A viewer link, bare letters, or a record with the score and id
  grid, hints              Rows of piece/turns, or lines of `piece row col turns`
  blackwood, libblackwood, pejic, et2, kajfik, kajfik-clues, e555, eternityathome, anjou
                           As that program saves it, in its own numbering

Examples:
  seamstress convert better.url --to pejic -o board.txt
  seamstress convert runs/ --unique -o boards.csv";

/// Write boards in another format
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Args {
    /// Files in any format, folders, viewer links, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<String>,
    /// The format to write [default: by the extension of -o, or else url]
    #[arg(long, value_name = "FORMAT")]
    to: Option<Format>,
    /// Drop repeats, turned copies included
    #[arg(long)]
    unique: bool,
    /// Lift the fewest pieces that leave no break. Pinned clues and cells stay
    #[arg(long)]
    clean: bool,
    /// Write here instead of printing
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
}

struct Job<'a> {
    args: &'a Args,
    shared: &'a Shared,
    puzzle: Puzzle,
    format: Format,
    control: Option<Control>,
    written: usize,
    repeats: usize,
    failed: usize,
}

pub fn run(args: &Args, shared: &Shared) -> Result<Status> {
    let by_default = if shared.json { Format::Json } else { Format::Url };
    let format = args.to.or(args.output.as_deref().map(Format::for_path)).unwrap_or(by_default);
    // Ctrl-C is caught only where there is a draft to remove.
    let control = (shared.time.is_some() || args.output.is_some()).then(|| shared.control(None));
    let puzzle = shared.input.puzzle()?;
    let mut job = Job { args, shared, puzzle, format, control, written: 0, repeats: 0, failed: 0 };
    let outcome = match &args.output {
        Some(path) => job.save(path),
        None => job.print(),
    };
    match outcome {
        Err(error) if job.stopped() => {
            output::note(error);
            return Ok(Status::Unknown);
        }
        outcome => outcome?,
    }
    if job.repeats > 0 {
        output::note(format!(
            "note: kept {} of {} boards; the others were repeats",
            job.written,
            job.written + job.repeats
        ));
    }
    Ok(if job.failed > 0 { Status::Unusable } else { Status::Yes })
}

impl Job<'_> {
    fn stopped(&self) -> bool {
        self.control.as_ref().is_some_and(Control::stopped)
    }

    fn print(&mut self) -> Result<()> {
        let is_json = matches!(self.format, Format::Json | Format::Anjou | Format::EternityAtHome);
        let (wrap, format) = (self.shared.json && !is_json, self.format.to_string());
        self.convert(|text, board| {
            if !wrap {
                return output::stream(text);
            }
            let (edges, url) = (board.edges(), format::to_url(board));
            let object =
                json!({"format": format, "text": text, "score": board.score(), "edges": edges, "url": url});
            output::stream(&format!("{object}\n"))
        })
    }

    fn save(&mut self, path: &Path) -> Result<()> {
        self.shared.input.check_target(path, &self.args.files)?;
        if format::is_picture(path) {
            return Err(Error::new("`convert` writes text. `show` draws pictures").at(path.display()));
        }
        let failed =
            |cause: std::io::Error| Error::new(format!("cannot write it: {cause}")).at(path.display());
        format::write_whole_with(path, |file| {
            let mut file = BufWriter::new(file);
            self.convert(|text, _| file.write_all(text.as_bytes()).map(|()| true).map_err(failed))?;
            if self.written == 0 {
                return Err(Error::new("not written, since there is no board for it").at(path.display()));
            }
            file.flush().map_err(failed)
        })?;
        if self.shared.json {
            let (path, format) = (path.to_string_lossy(), self.format.to_string());
            output::say(json!({"output": path, "format": format, "boards": self.written}))?;
        }
        Ok(())
    }

    /// Hands each board and its text to `emit`, for as long as that answers true.
    fn convert(&mut self, mut emit: impl FnMut(&str, &Board) -> Result<bool>) -> Result<()> {
        let mut writer = Writer::new(self.shared.input.table()?, self.format)?;
        let mut seen = HashSet::new();
        for item in self.shared.input.boards(&self.args.files)? {
            if self.stopped() {
                return Err(Error::new(format!("stopped before {}", item.place())));
            }
            match self.prepare(&item) {
                Err(error) => {
                    output::note(format!("error: {error}"));
                    self.failed += 1;
                }
                Ok(board) if self.args.unique && !seen.insert(format::id(board.layout(), &self.puzzle)) => {
                    self.repeats += 1
                }
                Ok(board) => {
                    let text =
                        writer.text(&board, item.name.as_deref()).map_err(|error| error.at(item.place()))?;
                    self.written += 1;
                    if !emit(&text, &board)? {
                        break;
                    }
                }
            }
        }
        Ok(())
    }

    fn prepare(&self, item: &Item) -> Result<Board> {
        let board = item.board(&self.puzzle)?;
        if !self.args.clean {
            return Ok(board);
        }
        let clean = self.shared.held().cells(&board).and_then(|pinned| board.cleaned(&pinned));
        let clean = clean.map_err(|error| error.at(item.place()))?;
        let (left, lifted) = (clean.placed(), board.placed() - clean.placed());
        output::note(format!(
            "note: {}: lifted {lifted}, which leaves {left} pieces and no break",
            item.place()
        ));
        Ok(clean)
    }
}
