//! `seamstress campaign` in a build without SQLite.

use seamstress::{Error, Result};

use super::{Shared, Status};

/// Run a long hunt in tickets (not in this build)
#[derive(clap::Args)]
pub struct Args {
    #[arg(hide = true, trailing_var_arg = true, allow_hyphen_values = true)]
    rest: Vec<std::ffi::OsString>,
}

pub fn run(_: &Args, _: &Shared) -> Result<Status> {
    Err(Error::new(
        "this build has no campaigns. Build with the `campaign` feature, which needs a C compiler",
    ))
}
