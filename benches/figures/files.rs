//! Reading and scoring many boards.

use std::io::Write;
use std::process::{Command, Stdio};

use seamstress::Result;
use seamstress::format::to_url;

use crate::{failed, sample_board, timed};

const LINKS: usize = 100_000;

pub fn run() -> Result<()> {
    let mut file = tempfile::NamedTempFile::new().map_err(failed)?;
    file.write_all(format!("{}\n", to_url(&sample_board()?)).repeat(LINKS).as_bytes()).map_err(failed)?;
    let mut score = Command::new(env!("CARGO_BIN_EXE_seamstress"));
    score.args(["score", "--json"]).arg(file.path()).stdout(Stdio::null());
    let (status, seconds) = timed(|| score.status().map_err(failed))?;
    assert!(status.success());
    println!("{LINKS} links: {seconds:.1} s");
    Ok(())
}
