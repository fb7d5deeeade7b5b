//! `seamstress campaign`.

mod boards;
mod folder;
mod init;
mod merge;
mod replay;
mod run;
mod slurm;
mod status;

use seamstress::Result;

use super::{Shared, Status};

/// Run a long hunt in tickets, on one machine or a cluster
#[derive(clap::Args)]
#[command(after_help = "Examples:
  seamstress campaign init hunt --tickets 1000 --placements 1e9 --keep 460
  seamstress campaign run hunt
  seamstress campaign status hunt
  seamstress campaign boards hunt -o boards/")]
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
