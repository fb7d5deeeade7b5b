//! The folder for what is found. It may lie among the given paths, so no file in it is ever replaced by another.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use seamstress::format::{id, to_url, write_whole};
use seamstress::puzzle::Board;
use seamstress::{Error, Result};

use super::wire::locked;

pub struct Folder {
    path: PathBuf,
    /// Held from the choice of a name until the file has it.
    naming: Mutex<()>,
}

impl Folder {
    /// Refuses a folder that could not be written in, and does not make it yet.
    pub fn new(path: PathBuf) -> Result<Self> {
        seamstress_io::try_folder(&path)
            .map_err(|error| error.and("-o names another folder for what is found"))?;
        Ok(Self { path, naming: Mutex::default() })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Saves `board` as a link, named by its score and id. An error holds the board, so that it is not lost.
    pub fn keep(&self, board: &Board) -> Result<PathBuf> {
        let (stem, url) = (stem(board), to_url(board));
        self.keep_text(&stem, ".url", &format!("{url}\n"))
            .map_err(|error| error.and(format!("The board was {url}")))
    }

    /// The file that holds `text`, which is written unless it is there already.
    pub fn keep_text(&self, stem: &str, ending: &str, text: &str) -> Result<PathBuf> {
        let _naming = locked(&self.naming);
        let path = self.first(stem, ending, |path| {
            path.is_file() && fs::read(path).is_ok_and(|old| old == text.as_bytes())
        })?;
        if !path.exists() {
            write_whole(&path, text.as_bytes())?;
        }
        Ok(path)
    }

    /// A name that nothing has.
    pub fn unused(&self, stem: &str, ending: &str) -> Result<PathBuf> {
        self.first(stem, ending, |_| false)
    }

    /// Makes a new folder in this one.
    pub fn new_folder(&self, stem: &str) -> Result<PathBuf> {
        let _naming = locked(&self.naming);
        let path = self.unused(stem, "")?;
        fs::create_dir(&path).map_err(|cause| Error::io("make", &path, &cause)).map(|()| path)
    }

    /// The first of `stem`, `stem-2` and so on that is free, or that `will_do`.
    fn first(&self, stem: &str, ending: &str, will_do: impl Fn(&Path) -> bool) -> Result<PathBuf> {
        fs::create_dir_all(&self.path).map_err(|cause| Error::io("make", &self.path, &cause))?;
        let stems = std::iter::once(stem.to_owned()).chain((2u64..).map(|nth| format!("{stem}-{nth}")));
        let mut paths = stems.map(|stem| self.path.join(stem + ending));
        Ok(paths.find(|path| path.symlink_metadata().is_err() || will_do(path)).expect("the names never end"))
    }
}

/// How the files about `board` begin.
pub fn stem(board: &Board) -> String {
    format!("{}-{}", board.score(), &id(board.layout(), board.puzzle())[..8])
}
