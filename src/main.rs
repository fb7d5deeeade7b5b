//! The `seamstress` program.

// Parts of the foundation have no caller yet.
#![allow(dead_code)]

mod cli;

fn main() -> std::process::ExitCode {
    cli::run()
}
