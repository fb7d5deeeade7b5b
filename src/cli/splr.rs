//! Splr in a process of its own, which can be ended at any time. This is no command, so no help or completion has it.

use std::path::PathBuf;

use seamstress::{Result, sat};

use super::{Status, output};

const ARGUMENT: &str = "splr-child";

/// Has the library start this program whenever it needs splr.
pub fn offer() {
    if let Ok(program) = std::env::current_exe() {
        sat::run_splr_as_child(program, ARGUMENT);
    }
}

/// Prints splr's answer, if this process was started for that.
pub fn as_child() -> Option<Result<Status>> {
    let mut args = std::env::args_os().skip(1);
    let file = PathBuf::from(args.next().filter(|first| first == ARGUMENT).and(args.next())?);
    Some(sat::splr_answer(&file).and_then(output::say).map(|()| Status::Yes))
}
