//! `-o` with a folder.

use std::path::{Path, PathBuf, is_separator};

use seamstress::{Error, Result};

/// Whether `path` stands for a folder: it is one, or it ends with a slash.
pub fn is_folder(path: &Path) -> bool {
    path.is_dir() || path.to_string_lossy().ends_with(is_separator)
}

/// Parses the `-o` of a command that fills a folder, where a name such as `best.csv` is surely a slip.
pub fn parse_folder(text: &str) -> Result<PathBuf> {
    let path = PathBuf::from(text);
    if path.extension().is_some() && !is_folder(&path) {
        return Err(Error::new("this command fills a folder. If that is its name, end it with a /"));
    }
    Ok(path)
}

/// The other spelling of `-o DIR`, which release 1's users keep.
#[derive(clap::Args)]
pub struct OutFlag {
    #[arg(long, hide = true, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl OutFlag {
    /// The folder of this flag, or else that of `-o`.
    pub fn or(&self, output: Option<&PathBuf>) -> Result<Option<PathBuf>> {
        if self.out.is_some() && output.is_some() {
            return Err(Error::new("--out and -o each name a folder. Give only one"));
        }
        Ok(self.out.as_ref().or(output).cloned())
    }
}
