//! `seamstress show`.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use seamstress::check::Certificate;
use seamstress::format::Picture;
use seamstress::puzzle::{Board, RegionSpec};
use seamstress::{Error, Result};
use serde_json::json;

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
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
}

pub fn run(args: &Args, shared: &Shared) -> Result<Status> {
    if let Some(path) = &args.output {
        let files: Vec<String> = args.after.iter().chain([&args.file]).cloned().collect();
        shared.input.check_target(path, &files)?;
    }
    let (picture, board, title) =
        if is_zip(&args.file) { of_certificate(args)? } else { of_boards(args, shared)? };
    let picture = picture.with_title(args.title.as_ref().unwrap_or(&title));
    let mut answer = json!({"score": board.score(), "placed": board.placed(), "edges": board.edges()});
    match &args.output {
        Some(path) => {
            picture.save(path)?;
            answer["output"] = path.to_string_lossy().into();
        }
        None if shared.json => answer["text"] = picture.to_terminal(usize::MAX, false).into(),
        None => {
            let columns =
                console::Term::stdout().size_checked().map_or(usize::MAX, |(_, columns)| columns.into());
            output::stream(&picture.to_terminal(columns, output::wants_colour()))?;
        }
    }
    if shared.json {
        output::say(answer)?;
    }
    Ok(Status::Yes)
}

/// Looks at the start of a file without using it up, which rules out named pipes.
fn is_zip(file: &str) -> bool {
    let starts =
        |source: &mut dyn BufRead| source.fill_buf().is_ok_and(|head| head.starts_with(b"PK\x03\x04"));
    match file {
        "-" => starts(&mut std::io::stdin().lock()),
        path => {
            Path::new(path).is_file() && File::open(path).is_ok_and(|file| starts(&mut BufReader::new(file)))
        }
    }
}

/// The picture of the claim, its pins and its default title.
fn of_certificate(args: &Args) -> Result<(Picture, Board, String)> {
    let name = if args.file == "-" { "standard input" } else { &args.file };
    if args.after.is_some() || args.region.is_some() {
        return Err(Error::new("a certificate has its own region, and is drawn alone").at(name));
    }
    let certificate = match args.file.as_str() {
        "-" => Certificate::read(std::io::stdin()).map_err(|error| error.at(name))?,
        path => Certificate::open(Path::new(path))?,
    };
    let claim = certificate.claim().map_err(|error| error.at(name))?;
    Ok((Picture::of_claim(claim), claim.pins().clone(), base_name(name)))
}

/// The picture, its last board and its default title.
fn of_boards(args: &Args, shared: &Shared) -> Result<(Picture, Board, String)> {
    let read = |file: &str| -> Result<(Board, String)> {
        let item = shared.input.only(file)?;
        Ok((item.board(&shared.input.puzzle()?)?, item.name.unwrap_or_else(|| base_name(&item.file))))
    };
    let (first, name) = read(&args.file)?;
    let region = args.region.as_ref().map(|spec| shared.held().free(&first, spec)).transpose()?;
    let (picture, last, title) = match args.after.as_deref().map(read).transpose()? {
        Some((after, later)) => {
            (Picture::new(&after).with_before(&first)?, after, format!("{name} to {later}"))
        }
        None => (Picture::new(&first), first, name),
    };
    Ok((region.into_iter().fold(picture, Picture::with_region), last, title))
}

/// A picture may be passed on, so it does not say which folder its board was in.
fn base_name(file: &str) -> String {
    file.rsplit(std::path::is_separator).next().unwrap_or(file).into()
}
