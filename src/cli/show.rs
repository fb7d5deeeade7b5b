//! `seamstress show`.

use std::path::PathBuf;

use seamstress::Result;
use seamstress::puzzle::RegionSpec;
use seamstress::show::{Options, show};

use super::{Shared, Status, output};

const EXAMPLES: &str = "\
Examples:
  seamstress show best.url --region diamond:1
  seamstress show old.url better.url -o repair.svg
  seamstress show core.zip -o core.html";

/// Draw a board, a certificate, or what moved between two boards
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A board in any format, or a certificate
    file: String,
    /// A later board, to draw beside the first with the cells that differ marked
    after: Option<String>,
    /// Mark this region of the first board. The other pieces are its pins
    #[arg(long, value_name = "R")]
    region: Option<RegionSpec>,
    /// The heading [default: the board's name, or its file's]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Write a .svg, .png or .html file instead of printing
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(args: &Args, shared: &Shared) -> Result<Status> {
    if let Some(path) = &args.output {
        let files: Vec<String> = args.after.iter().chain([&args.file]).cloned().collect();
        shared.input.check_target(path, &files)?;
    }
    let mut options = Options::default();
    (options.after, options.region, options.held) = (args.after.clone(), args.region.clone(), shared.held());
    (options.title, options.output) = (args.title.clone(), args.output.clone());
    let report = show(&shared.input.inputs()?, &args.file, &options)?;
    if shared.json {
        output::say(output::json(&report))?;
    } else if args.output.is_none() {
        let columns =
            console::Term::stdout().size_checked().map_or(usize::MAX, |(_, columns)| columns.into());
        output::stream(&report.picture.to_terminal(columns, output::wants_colour()))?;
    }
    if let Some(distance) = report.distance.filter(|_| !shared.json) {
        output::say(format!("Distance: {}.", super::words::counted(distance, "cell")))?;
    }
    Ok(Status::Yes)
}
