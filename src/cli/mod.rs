//! The command line. Each command parses its arguments, calls the library and prints.

mod bench;
mod bound;
#[cfg_attr(not(feature = "campaign"), path = "no_campaign.rs")]
mod campaign;
mod certify;
mod check;
mod claim;
mod clauses;
mod completions;
mod convert;
mod core;
mod count;
mod decode;
mod encode;
mod estimate;
mod generate;
mod input;
mod learn;
mod man;
mod output;
mod progress;
mod repair;
mod schedule;
mod score;
mod search;
mod shared;
mod show;
mod splr;
mod values;
mod words;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use shared::Shared;

/// Repair, certify and search Eternity II boards.
#[derive(Parser)]
#[command(name = "seamstress", version, after_help = STATUSES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    shared: Shared,
}

const STATUSES: &str =
    "Exit status: 0 done or yes, 1 no, 2 unusable request or input, 3 a limit ran out first.";

#[derive(Subcommand)]
enum Command {
    Score(score::Args),
    Convert(convert::Args),
    Show(show::Args),
    Generate(generate::Args),
    Repair(repair::Args),
    Certify(certify::Args),
    Check(check::Args),
    Core(core::Args),
    Encode(encode::Args),
    Decode(decode::Args),
    Bound(bound::Args),
    Search(search::Args),
    Count(count::Args),
    Learn(learn::Args),
    Estimate(estimate::Args),
    Schedule(schedule::Args),
    Campaign(campaign::Args),
    Bench(bench::Args),
    Completions(completions::Args),
    Man(man::Args),
}

/// How a command ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Status {
    Yes = 0,
    No = 1,
    Unusable = 2,
    Unknown = 3,
}

pub fn run() -> ExitCode {
    let outcome = splr::as_child().unwrap_or_else(|| dispatch(Cli::parse()));
    let status = outcome.unwrap_or_else(|error| {
        output::note(format!("error: {error}"));
        Status::Unusable
    });
    ExitCode::from(status as u8)
}

fn dispatch(Cli { command, shared }: Cli) -> seamstress::Result<Status> {
    splr::offer();
    // Past a quota on the size of files, a write then fails with an error and does not kill the program.
    #[cfg(unix)]
    // SAFETY: ignoring a signal installs no handler.
    unsafe {
        libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
    }
    match command {
        Command::Repair(args) => repair::run(&args, &shared),
        Command::Certify(args) => certify::run(&args, &shared),
        Command::Check(args) => check::run(&args, &shared),
        Command::Core(args) => core::run(&args, &shared),
        Command::Encode(args) => encode::run(&args, &shared),
        Command::Decode(args) => decode::run(&args, &shared),
        Command::Score(args) => score::run(&args, &shared),
        Command::Convert(args) => convert::run(&args, &shared),
        Command::Show(args) => show::run(&args, &shared),
        Command::Generate(args) => generate::run(&args, &shared),
        Command::Bound(args) => bound::run(&args, &shared),
        Command::Search(args) => search::run(&args, &shared),
        Command::Count(args) => count::run(&args, &shared),
        Command::Learn(args) => learn::run(&args, &shared),
        Command::Estimate(args) => estimate::run(&args, &shared),
        Command::Schedule(args) => schedule::run(&args, &shared),
        Command::Campaign(args) => campaign::run(&args, &shared),
        Command::Bench(args) => bench::run(&args, &shared),
        Command::Completions(args) => completions::run(&args, &shared),
        Command::Man(args) => man::run(&args, &shared),
    }
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn every_command_has_an_example_that_parses() {
        let program = Cli::command();
        let mut commands = Vec::from_iter(program.get_subcommands());
        while let Some(command) = commands.pop() {
            commands.extend(command.get_subcommands());
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            let examples = Vec::from_iter(help.lines().filter(|line| line.starts_with("  seamstress ")));
            let is_absent = command.get_name() == "campaign" && !cfg!(feature = "campaign");
            assert!(!examples.is_empty() || is_absent, "{}", command.get_name());
            for example in examples {
                let words = shlex::split(example.split(" > ").next().unwrap()).unwrap();
                assert!(Cli::try_parse_from(words).is_ok(), "{example}");
            }
        }
    }
}
