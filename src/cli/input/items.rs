//! The boards that an argument holds, each with its place.

use std::collections::HashSet;
use std::io::{Cursor, Read};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use seamstress::format::{Entry, Reader};
use seamstress::puzzle::{Board, Layout, Puzzle};
use seamstress::{Error, Result};

use super::files::{open, shown, walk};
use crate::cli::output;

/// One board of the input, or the reason why it could not be read.
pub struct Item {
    /// The path, `standard input` or `the link`.
    pub file: Rc<str>,
    pub line: Option<usize>,
    /// The name that its file gives it.
    pub name: Option<String>,
    /// Its error already names the place.
    pub layout: Result<Layout>,
    /// The board that the layout is, if it is legal.
    pub legal: Option<Board>,
}

impl Item {
    /// The file and line.
    pub fn place(&self) -> String {
        place(&self.file, self.line)
    }

    /// The legal board, or an error that names the place.
    pub fn board(&self, puzzle: &Puzzle) -> Result<Board> {
        let layout = self.layout.as_ref().map_err(Error::clone)?;
        self.legal.clone().map_or_else(|| layout.to_board(puzzle), Ok).map_err(|error| error.at(self.place()))
    }
}

fn place(file: &str, line: Option<usize>) -> String {
    line.map_or(file.to_owned(), |line| format!("{file}, line {line}"))
}

/// The items of a path, a folder or a link. `pick` takes only that board of each file.
pub fn of_argument(
    reader: Reader,
    file: &str,
    pick: Option<NonZeroUsize>,
) -> Box<dyn Iterator<Item = Item> + '_> {
    let path = Path::new(file);
    if path.is_dir() {
        let in_folder = move |path: Result<PathBuf>| match path {
            Ok(path) => of_source(&reader, shown(&path.to_string_lossy()), open(&path), pick, true),
            Err(error) => Box::new([failed(shown(file), error)].into_iter()),
        };
        let none = move || failed(shown(file), Error::new("there is no board in this folder"));
        return Box::new(or_else(walk(path).flat_map(in_folder), none));
    }
    let is_text = file.to_lowercase().contains("board_") && file.contains(['=', '%'])
        || file.len() >= 8
            && file.starts_with(['a', 'A'])
            && file.bytes().all(|byte| byte.is_ascii_alphabetic());
    if is_text && !path.exists() {
        return of_source(
            &reader,
            "the link".into(),
            Ok(Box::new(Cursor::new(file.to_owned()))),
            pick,
            false,
        );
    }
    of_source(&reader, shown(file), open(path), pick, false)
}

/// The items of one file. In a folder, a file that has nothing like a board in it is passed over.
fn of_source(
    reader: &Reader,
    file: Rc<str>,
    source: Result<Box<dyn Read>>,
    pick: Option<NonZeroUsize>,
    in_folder: bool,
) -> Box<dyn Iterator<Item = Item>> {
    let entries = match source {
        Ok(source) => reader.boards(source),
        Err(error) => return Box::new([failed(file, error)].into_iter()),
    };
    let name = file.clone();
    let (skip, take) = pick.map_or((0, usize::MAX), |nth| (nth.get() - 1, 1));
    let mut said = HashSet::new();
    let item = move |Entry { name, line, layout, board, reading, recognised, .. }| {
        let layout = layout.map_err(|error| error.at(place(&file, line)));
        if let Some(reading) = reading.filter(|reading| said.insert(reading.clone())) {
            output::note(format!("note: {}: {reading}", place(&file, line)));
        }
        match layout {
            Err(error) if in_folder && !recognised => output::note(format!("note: passed over {error}")),
            layout => return Some(Item { file: file.clone(), line, name, layout, legal: board }),
        }
        None
    };
    let items = entries.skip(skip).take(take).filter_map(item);
    if in_folder {
        return Box::new(items);
    }
    Box::new(or_else(items, move || {
        failed(name, Error::new(format!("it has fewer than {} boards", skip + 1)))
    }))
}

/// `items`, or `fallback` alone if there are none.
fn or_else(
    mut items: impl Iterator<Item = Item>,
    fallback: impl FnOnce() -> Item,
) -> impl Iterator<Item = Item> {
    let mut fallback = Some(fallback);
    std::iter::from_fn(move || {
        let fallback = fallback.take();
        items.next().or_else(|| fallback.map(|make| make()))
    })
}

fn failed(file: Rc<str>, error: Error) -> Item {
    Item { layout: Err(error.at(&file)), file, line: None, name: None, legal: None }
}
