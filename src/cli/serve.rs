//! `seamstress serve`.

use std::path::PathBuf;

use seamstress::Result;

use super::folder::{OutFlag, parse_folder};
use super::{Shared, Status};

/// Open a workbench in the browser: look at boards, edit, repair, prove and hunt
#[derive(clap::Args)]
#[cfg_attr(not(feature = "serve"), allow(dead_code))]
#[command(after_help = "Examples:
  seamstress serve
  seamstress serve best.url runs/ hunt/
  seamstress serve hunt/ --port 8480 --no-open

It runs until Ctrl-C or --time. Only this machine can reach it, and only with the link that it prints.")]
pub struct Args {
    /// The boards, folders, campaigns and events files to list and watch. A first that is a board is opened
    #[arg(value_name = "PATH")]
    paths: Vec<String>,
    /// The port to listen on. 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = 0)]
    port: u16,
    /// Print the link, and start no browser
    #[arg(long)]
    no_open: bool,
    /// The folder for the boards and proofs that are found. It is made when it is first needed [default: workbench]
    #[arg(short, long, value_name = "DIR", value_parser = parse_folder)]
    output: Option<PathBuf>,
    #[command(flatten)]
    out: OutFlag,
}

#[cfg(feature = "serve")]
pub fn run(args: &Args, shared: &Shared) -> Result<Status> {
    use super::{output, stop};
    use crate::serve::{Options, Server};

    let control = shared.control(None);
    let options = Options {
        inputs: shared.input.inputs()?,
        puzzle_flags: shared.input.puzzle_flags(),
        held: shared.held(),
        paths: args.paths.clone(),
        out: args.out.or(args.output.as_ref())?.unwrap_or("workbench".into()),
    };
    let server = Server::listen(args.port, options, &control)?;
    stop::a_job_begins();
    let url = server.url();
    shared.answer(&serde_json::json!({"url": url}), || &url)?;
    output::note("The workbench is at that link. Ctrl-C ends it.");
    if !args.no_open
        && let Err(cause) = open::that_detached(&url)
    {
        output::note(format!("note: no browser could be started ({cause}). Open the link yourself"));
    }
    if let Some(path) = server.run(&control)? {
        output::note(format!("The board that you were editing is saved as {}.", path.display()));
    }
    Ok(Status::Yes)
}

#[cfg(not(feature = "serve"))]
pub fn run(_: &Args, _: &Shared) -> Result<Status> {
    Err(seamstress::Error::new("this build has no workbench. Build with the `serve` feature"))
}
