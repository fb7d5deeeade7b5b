//! The boards of many files, folders and links, each with its place.

use std::cell::Cell;
use std::collections::HashSet;
use std::io::{self, Cursor, Read};
use std::num::NonZeroUsize;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use seamstress_core::puzzle::{Board, Layout, Puzzle};
use seamstress_core::{Error, ErrorKind, Result};
use walkdir::{DirEntry, WalkDir};

use crate::{Entry, FileLayout, PieceTable, ReadOptions, Reader};

/// How to read arguments that name boards: paths, folders, links, or `-` for standard input.
#[derive(Clone)]
#[non_exhaustive]
pub struct Inputs {
    /// The puzzle.
    pub table: PieceTable,
    /// The conventions that are fixed.
    pub options: ReadOptions,
    /// The layout of boards that are given in numbers.
    pub layout: Option<FileLayout>,
    /// Of each file, only this board is taken.
    pub pick: Option<NonZeroUsize>,
    /// Opens standard input.
    #[doc(hidden)]
    pub stdin: fn() -> Box<dyn Read>,
    /// Is given each line that says how a file was understood, or what was passed over.
    pub note: Arc<dyn Fn(&str) + Send + Sync>,
}

/// One board of the input, or the reason why it could not be read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Item {
    /// The path, `standard input` or `the link`.
    pub file: Arc<str>,
    /// The line, from 1, of its start or its fault.
    pub line: Option<usize>,
    /// The name that its file gives it.
    pub name: Option<String>,
    /// What its cells show. An error names the place.
    pub layout: Result<Layout>,
    /// The board that the layout is, if it is legal.
    #[doc(hidden)]
    pub legal: Option<Board>,
}

type Items<'a> = Box<dyn Iterator<Item = Item> + 'a>;
type Divert<'a> = &'a dyn Fn(&Path, bool) -> bool;

impl Item {
    /// The file and line.
    pub fn place(&self) -> String {
        self.line.map_or(self.file.to_string(), |line| format!("{}, line {line}", self.file))
    }

    /// The legal board, or an error that names the place.
    pub fn board(&self, puzzle: &Puzzle) -> Result<Board> {
        let layout = self.layout.as_ref().map_err(Error::clone)?;
        self.legal.clone().map_or_else(|| layout.to_board(puzzle), Ok).map_err(|error| error.at(self.place()))
    }
}

impl Inputs {
    /// Boards of the puzzle of `table`, in any format, with no notes.
    pub fn new(table: PieceTable) -> Self {
        let stdin = || Box::new(io::stdin()) as _;
        let note = Arc::new(|_: &str| ());
        Self { table, options: ReadOptions::default(), layout: None, pick: None, stdin, note }
    }

    /// Every board of every argument, read as it is asked for. Each argument gives at least one item.
    ///
    /// A folder is read in order of name, without hidden files, links to folders, or files that have no board.
    pub fn boards<'a>(&self, arguments: &'a [String]) -> impl Iterator<Item = Item> + use<'a> {
        self.boards_except(arguments, &|_, _| false)
    }

    /// The same, without the files and folders that `divert` takes for itself. It is told which are folders.
    #[doc(hidden)]
    pub fn boards_except<'a>(
        &self,
        arguments: &'a [String],
        divert: Divert<'a>,
    ) -> impl Iterator<Item = Item> + use<'a> {
        let reader = self.layout.iter().fold(Reader::new(&self.table, self.options), Reader::with_layout);
        let inputs = self.clone();
        arguments.iter().flat_map(move |file| inputs.clone().of_argument(reader.clone(), file, divert))
    }

    /// The one board that an argument holds, however many times it gives it.
    pub fn only(&self, argument: &str) -> Result<Item> {
        let arguments = [argument.to_owned()];
        let mut items = self.boards(&arguments);
        let first = items.next().expect("every argument gives a board or an error");
        let layout = first.layout.as_ref().map_err(Error::clone)?;
        let second = "this is a second board, and the command takes one. Name one file, and choose in it with --pick N";
        let other = items.find(|other| other.layout.as_ref() != Ok(layout));
        other.map_or(Ok(first), |other| Err(Error::new(second).at(other.place())))
    }

    fn of_argument<'a>(self, reader: Reader, file: &'a str, divert: Divert<'a>) -> Items<'a> {
        let (path, diverted) = (Path::new(file), Rc::new(Cell::new(false)));
        if divert(path, path.is_dir()) {
            return Box::new(std::iter::empty());
        }
        let is_text = file.to_lowercase().contains("board_") && file.contains(['=', '%'])
            || file.len() >= 8
                && file.starts_with(['a', 'A'])
                && file.bytes().all(|byte| byte.is_ascii_alphabetic());
        let too_few = format!("it has fewer than {} boards", self.pick.map_or(1, NonZeroUsize::get));
        let (name, items, none) = if path.is_dir() {
            let diverted = diverted.clone();
            let is_visible = move |entry: &DirEntry| {
                let is_ours = || {
                    let is_taken = divert(entry.path(), entry.file_type().is_dir());
                    diverted.set(diverted.get() || is_taken);
                    !is_taken
                };
                entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.') && is_ours()
            };
            let files = WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_visible);
            let items = files.flat_map(move |entry| match entry.map(DirEntry::into_path) {
                Ok(path) if !path.is_file() => Box::new(std::iter::empty()),
                Ok(path) => {
                    self.of_source(&reader, shown(&path.to_string_lossy()), open(&path, self.stdin), true)
                }
                Err(cause) => failed(shown(file), unlisted(&cause)),
            });
            (shown(file), Box::new(items) as Items, "there is no board in this folder".into())
        } else if is_text && !path.exists() {
            let source = Box::new(Cursor::new(file.to_owned()));
            ("the link".into(), self.of_source(&reader, "the link".into(), Ok(source), false), too_few)
        } else {
            (shown(file), self.of_source(&reader, shown(file), open(path, self.stdin), false), too_few)
        };
        let mut items = items.peekable();
        if items.peek().is_some() || diverted.get() {
            Box::new(items)
        } else {
            failed(name, Error::new(none))
        }
    }

    fn of_source(
        &self,
        reader: &Reader,
        file: Arc<str>,
        source: Result<Box<dyn Read>>,
        in_folder: bool,
    ) -> Items<'static> {
        let entries = match source {
            Ok(source) => reader.boards(source),
            Err(error) => return failed(file, error),
        };
        let (skip, take) = self.pick.map_or((0, usize::MAX), |nth| (nth.get() - 1, 1));
        let (note, mut said) = (self.note.clone(), HashSet::new());
        let item = move |Entry { name, line, layout, board, reading, recognised, .. }| {
            let mut item = Item { file: file.clone(), line, name, layout, legal: board };
            if let Some(reading) = reading.filter(|reading| said.insert(reading.clone())) {
                note(&format!("note: {}: {reading}", item.place()));
            }
            if let Err(error) = item.layout.as_ref().map_err(|error| error.clone().at(item.place())) {
                if in_folder && !recognised {
                    note(&format!("note: passed over {error}"));
                    return None;
                }
                item.layout = Err(error);
            }
            Some(item)
        };
        Box::new(entries.skip(skip).take(take).filter_map(item))
    }
}

fn failed(file: Arc<str>, error: Error) -> Items<'static> {
    Box::new([Item { layout: Err(error.at(&file)), file, line: None, name: None, legal: None }].into_iter())
}

fn unlisted(failure: &walkdir::Error) -> Error {
    let Some((folder, cause)) = failure.path().zip(failure.io_error()) else {
        return Error::new(failure.to_string());
    };
    Error::of(ErrorKind::Io(cause.kind()), format!("cannot list {}: {cause}", folder.display()))
}

/// A file's name as messages give it, with nothing in it that a terminal would obey.
pub fn shown(file: &str) -> Arc<str> {
    if file == "-" { "standard input".into() } else { file.replace(char::is_control, " ").into() }
}

/// A file, or for `-` standard input.
pub fn open(path: &Path, stdin: fn() -> Box<dyn Read>) -> Result<Box<dyn Read>> {
    if path == "-" {
        return Ok(stdin());
    }
    Ok(Box::new(seamstress_io::Awaited::open(path).map_err(|cause| Error::cannot("read", &cause))?))
}
