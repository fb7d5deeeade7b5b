//! Printing, and the checks on `-o`.

use std::fmt::Display;
use std::io::{ErrorKind, Write};
use std::path::Path;

use seamstress::{Error, Result};

/// Prints a line on standard output. If the reader has gone, as after `| head`, that is no error.
pub fn say(line: impl Display) -> Result<()> {
    stream(&format!("{line}\n")).map(drop)
}

/// Prints `text` as it is, and answers whether anyone is still reading.
pub fn stream(text: &str) -> Result<bool> {
    match std::io::stdout().lock().write_all(text.as_bytes()) {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => {
            Err(Error::new(format!("cannot write to standard output: {cause}")))
        }
        written => Ok(written.is_ok()),
    }
}

/// Prints a line on standard error.
pub fn note(line: impl Display) {
    let _ = writeln!(std::io::stderr().lock(), "{line}");
}

/// Refuses, before any work is done, an output path that is one of the inputs or cannot be a file.
pub fn check_target<'a>(target: &Path, inputs: impl IntoIterator<Item = &'a str>) -> Result<()> {
    let refuse = |cause: &str| Err(Error::new(cause).at(target.display()));
    let same = |input: &str| {
        Path::new(input).canonicalize().is_ok_and(|path| target.canonicalize().ok() == Some(path))
    };
    if inputs.into_iter().any(same) {
        return refuse("this is an input file, which is never changed. Give another name to -o");
    }
    if target.is_dir() {
        return refuse("cannot write it: it is a folder");
    }
    if target.parent().is_some_and(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
        return refuse("cannot write it: its folder does not exist");
    }
    Ok(())
}
