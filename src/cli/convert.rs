//! `seamstress convert`.

use std::path::PathBuf;

use seamstress::Result;
use seamstress::convert::{self, Converted, Options};
use seamstress::format::{FileLayout, Format};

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
    /// The format to write, or a board's layout as in `seamstress layouts` [default: by the extension of -o, or else url]
    #[arg(long, value_name = "FORMAT", value_parser = parse_target)]
    to: Option<(Option<Format>, Option<FileLayout>)>,
    /// Drop repeats, turned copies included
    #[arg(long)]
    unique: bool,
    /// Lift the fewest pieces that leave no break. Pinned clues and cells stay
    #[arg(long)]
    clean: bool,
    /// Write here instead of printing
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

fn parse_target(text: &str) -> Result<(Option<Format>, Option<FileLayout>)> {
    match (text.parse(), text.parse()) {
        (Ok(format), _) => Ok((Some(format), None)),
        (_, Ok(layout)) => Ok((None, Some(layout))),
        (Err(format), Err(layout)) => Err(if text.contains('=') { layout } else { format }),
    }
}

pub fn run(args: &Args, shared: &Shared) -> Result<Status> {
    let control = shared.control(None);
    let (inputs, mut options) = (shared.input.inputs()?, Options::default());
    (options.to, options.layout) = args.to.clone().unwrap_or_default();
    (options.unique, options.clean) = (args.unique, args.clean.then(|| shared.held()));
    let report = if let Some(path) = &args.output {
        shared.input.check_target(path, &args.files)?;
        convert::save(&inputs, &args.files, &options, &control, path)?
    } else {
        options.to = options.to.or((shared.json && args.to.is_none()).then_some(Format::Json));
        let wrap =
            shared.json && !matches!(options.to, Some(Format::Json | Format::Anjou | Format::EternityAtHome));
        let print =
            |board: Converted| output::stream(&if wrap { output::json(&board) + "\n" } else { board.text });
        convert::convert(&inputs, &args.files, &options, &control, print)?
    };
    if let Some(place) = &report.stopped_before {
        output::note(format!("stopped before {place}"));
        return Ok(Status::Unknown);
    }
    if shared.json && args.output.is_some() {
        output::say(output::json(&report))?;
    }
    if report.repeats > 0 {
        let (kept, all) = (report.boards, report.boards + report.repeats);
        output::note(format!("note: kept {kept} of {all} boards; the others were repeats"));
    }
    Ok(if report.failed > 0 { Status::Unusable } else { Status::Yes })
}
