//! The command line. Each command parses its arguments, calls the library and prints.

mod allocator;
mod arguments;
mod bench;
mod bound;
#[cfg_attr(not(feature = "campaign"), path = "no_campaign.rs")]
mod campaign;
mod category;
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
mod folder;
mod generate;
mod help;
mod input;
mod layouts;
mod learn;
mod list;
mod man;
mod output;
mod progress;
mod repair;
mod schedule;
mod score;
mod search;
mod serve;
mod shared;
mod show;
mod signals;
mod solve;
mod splr;
mod status;
mod stop;
mod store;
mod tune;
mod values;
mod words;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use shared::Shared;
use status::Status;

/// Repair, certify and search Eternity II boards.
#[derive(Parser)]
#[command(name = "seamstress", version, after_help = STATUSES)]
#[command(help_template = help::template(&Command::augment_subcommands(clap::Command::new("")), Command::HEADINGS))]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    shared: Shared,
}

const STATUSES: &str =
    "Exit status: 0 done or yes, 1 no, 2 unusable request or input, 3 a limit ran out first.";

/// Makes a command of each module's `Args` and `run`. One that describes the program is given it as well.
macro_rules! commands {
    ($($heading:literal { $($name:ident => $module:ident $(($program:expr))?,)* })*) => {
        #[derive(Subcommand)]
        enum Command {
            $($($name($module::Args),)*)*
        }

        impl Command {
            const HEADINGS: &[(&str, &[&str])] = &[$(($heading, &[$(stringify!($module)),*])),*];

            fn run(&self, shared: &Shared) -> seamstress::Result<Status> {
                match self { $($(Self::$name(args) => $module::run(args, shared $(, $program)?),)*)* }
            }
        }
    };
}

// As the help lists them.
commands! {
    "Look at boards" {
        Serve => serve,
        Score => score,
        Show => show,
        List => list,
        Convert => convert,
        Layouts => layouts,
    }
    "Improve and prove" {
        Repair => repair,
        Certify => certify,
        Check => check,
        Bound => bound,
        Core => core,
    }
    "Hunt" {
        Search => search,
        Campaign => campaign,
        Tune => tune,
        Estimate => estimate,
        Schedule => schedule,
    }
    "Solve other puzzles" {
        Solve => solve,
        Count => count,
        Generate => generate,
    }
    "Reuse proofs, and use other solvers" {
        Learn => learn,
        Store => store,
        Encode => encode,
        Decode => decode,
    }
    "Set up" {
        Bench => bench,
        Completions => completions(Cli::command()),
        Man => man(Cli::command()),
    }
}

pub fn run() -> ExitCode {
    allocator::cover_cadical();
    let parse = || arguments::parse(std::env::args_os().collect()).unwrap_or_else(|error| error.exit());
    let outcome = splr::as_child().unwrap_or_else(|| dispatch(parse()));
    let status = outcome.unwrap_or_else(|error| {
        output::note(format!("error: {error}"));
        Status::Unusable
    });
    ExitCode::from(status as u8)
}

fn dispatch(Cli { command, shared }: Cli) -> seamstress::Result<Status> {
    splr::offer();
    stop::obey(shared.time);
    command.run(&shared)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_help_lists_every_command() {
        let mut program = Cli::command();
        let help = program.render_help().to_string();
        for name in program.get_subcommands().map(clap::Command::get_name).filter(|&name| name != "help") {
            assert_eq!(help.matches(&format!("\n  {name} ")).count(), 1, "{name} in {help}");
        }
    }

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
