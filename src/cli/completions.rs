//! `seamstress completions`.

use clap::CommandFactory;
use clap_complete::Shell;
use seamstress::Result;
use serde_json::json;

use super::{Cli, Shared, Status, output};

/// Print a script that makes your shell complete commands and flags
#[derive(clap::Args)]
#[command(after_help = "Example:\n  seamstress completions bash > seamstress.bash")]
pub struct Args {
    /// The shell
    shell: Shell,
}

pub fn run(args: &Args, shared: &Shared) -> Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "seamstress", &mut script);
    let text = String::from_utf8_lossy(&script);
    output::say(if shared.json { json!({"text": text}).to_string() } else { text.trim_end().into() })?;
    Ok(Status::Yes)
}
