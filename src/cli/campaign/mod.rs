//! `seamstress campaign`.

mod boards;
mod init;
mod merge;
mod replay;
mod run;
mod slurm;
mod status;

use std::path::PathBuf;

use seamstress::Result;
use seamstress::campaign::Campaign;

use super::{Shared, Status, output};

/// Run a long hunt in tickets, on one machine or a cluster
#[derive(clap::Args)]
#[command(after_help = "Example:
  seamstress campaign init hunt --tickets 1000 --placements 1e9 --keep 460
  seamstress campaign run hunt
  seamstress campaign status hunt
  seamstress campaign boards hunt --out boards")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Init(init::Args),
    Run(run::Args),
    Status(status::Args),
    Boards(boards::Args),
    Replay(replay::Args),
    Merge(merge::Args),
    Slurm(slurm::Args),
}

#[derive(clap::Args)]
struct Folder {
    /// The campaign's folder
    dir: PathBuf,
}

impl Folder {
    fn open(&self, shared: &Shared) -> Result<Campaign> {
        let campaign = Campaign::open(&self.dir)?;
        let has_puzzle = shared.input.puzzle_argument().is_some();
        if has_puzzle || shared.clues.is_some() || shared.pin.is_some() || shared.seed != 0 {
            output::note(
                "note: `campaign init` fixed --puzzle, --clues, --pin and --seed. Here they do nothing",
            );
        }
        Ok(campaign)
    }
}

pub fn run(args: &Args, shared: &Shared) -> Result<Status> {
    match &args.command {
        Command::Init(args) => init::run(args, shared),
        Command::Run(args) => run::run(args, shared),
        Command::Status(args) => status::run(args, shared),
        Command::Boards(args) => boards::run(args, shared),
        Command::Replay(args) => replay::run(args, shared),
        Command::Merge(args) => merge::run(args, shared),
        Command::Slurm(args) => slurm::run(args, shared),
    }
}
