//! The hidden command that runs splr in a process of its own, which can be ended at any time.

use std::path::PathBuf;

use seamstress::{Result, sat};

use super::{Status, output};

pub const NAME: &str = "splr-child";

#[derive(clap::Args)]
pub struct Args {
    file: PathBuf,
}

/// Has the library start this command whenever it needs splr.
pub fn offer() {
    if let Ok(program) = std::env::current_exe() {
        sat::run_splr_as_child(program, NAME);
    }
}

pub fn run(args: &Args) -> Result<Status> {
    output::say(sat::splr_answer(&args.file)?).map(|()| Status::Yes)
}
