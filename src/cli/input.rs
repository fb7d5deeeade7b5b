//! From arguments to puzzles and boards.

use std::collections::HashSet;
use std::fs::File;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::OnceLock;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use seamstress::format::{Alphabet, Entry, Format, Numbering, PieceTable, ReadOptions, Reader, SideOrder};
use seamstress::puzzle::{Board, Layout, Puzzle};
use seamstress::{Error, Result};

use super::output;

const READING: &str = "Reading files (recognised unless given)";

#[derive(clap::Args)]
pub struct Input {
    /// eternity2, clue1 to clue4, or a piece file
    #[arg(long, global = true, value_name = "P", default_value = "eternity2")]
    puzzle: String,
    /// The format: url, edges, json, csv, grid, hints, or a solver's as in `convert --help`
    #[arg(long = "from", global = true, value_name = "NAME", help_heading = READING)]
    read_format: Option<Format>,
    /// Of each file, take only the N-th board, from 1
    #[arg(long, global = true, value_name = "N", help_heading = READING)]
    pick: Option<std::num::NonZeroUsize>,
    /// The alphabet of letters: default, jblackwood, jef or e555
    #[arg(long, global = true, value_name = "NAME", help_heading = READING)]
    alphabet: Option<Alphabet>,
    /// The table behind piece numbers: canonical, second, half-turned, kajfik, e555 or piece-file
    #[arg(long, global = true, value_name = "NAME", help_heading = READING)]
    numbering: Option<Numbering>,
    /// Which way turns are counted
    #[arg(long, global = true, value_name = "WAY", help_heading = READING)]
    #[arg(value_parser = either("clockwise", "anticlockwise"))]
    turn_direction: Option<bool>,
    /// Which row is row 0
    #[arg(long, global = true, value_name = "WAY", help_heading = READING)]
    #[arg(value_parser = either("top-down", "bottom-up"))]
    row_order: Option<bool>,
    /// The number of the first piece in grids and clue files
    #[arg(long, global = true, value_name = "N", help_heading = READING, value_parser = either("1", "0"))]
    first_piece: Option<bool>,
    /// The order of the sides in a piece file, such as NESW or NSWE
    #[arg(long, global = true, value_name = "SIDES", help_heading = READING)]
    side_order: Option<SideOrder>,
    #[arg(skip)]
    table: OnceLock<Result<PieceTable>>,
}

/// Parses `usual` as false and `other` as true.
fn either(usual: &'static str, other: &'static str) -> impl TypedValueParser<Value = bool> {
    PossibleValuesParser::new([usual, other]).map(move |word| word == other)
}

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

impl Input {
    pub fn puzzle(&self) -> Result<Puzzle> {
        Ok(self.table()?.puzzle().clone())
    }

    /// What another command must give to `--puzzle` to mean the same pieces, if anything.
    pub fn puzzle_argument(&self) -> Option<&str> {
        Some(self.puzzle.as_str()).filter(|&puzzle| puzzle != "eternity2")
    }

    /// The puzzle with the conventions of its piece file, which is read once.
    pub fn table(&self) -> Result<&PieceTable> {
        let read = || {
            if let Some(puzzle) = Puzzle::named(&self.puzzle.to_lowercase()) {
                return Ok(puzzle.into());
            }
            let name = shown(&self.puzzle);
            let hint =
                |error| Error::new(format!("{error}. The built-in puzzles are eternity2 and clue1 to clue4"));
            let source = open(Path::new(&self.puzzle)).map_err(hint);
            let table = source.and_then(|source| PieceTable::read(source, &name, self.side_order));
            let table = table.map_err(|error| error.at(&name))?;
            if let Some(reading) = table.reading() {
                output::note(format!("note: {name}: {reading}"));
            }
            Ok(table)
        };
        self.table.get_or_init(read).as_ref().map_err(Error::clone)
    }

    /// The one legal board that a `FILE` argument holds.
    pub fn board(&self, file: &str) -> Result<Board> {
        self.only(file)?.board(&self.puzzle()?)
    }

    /// The one board that a `FILE` argument holds, however many times it gives it.
    pub fn only(&self, file: &str) -> Result<Item> {
        let files = [file.to_owned()];
        let mut items = self.boards(&files)?;
        let first = items.next().expect("every argument gives a board or an error");
        let layout = first.layout.as_ref().map_err(Error::clone)?;
        match items.find(|other| other.layout.as_ref() != Ok(layout)) {
            None => Ok(first),
            Some(other) => Err(Error::new(format!(
                "{}: this is a second board, and the command takes one. Name one file, and choose in it with --pick N",
                other.place()
            ))),
        }
    }

    /// Every board of every file, folder and link, read as it is asked for. Each argument gives at least one
    /// item. How a file was understood is said on standard error.
    pub fn boards<'a>(&'a self, files: &'a [String]) -> Result<impl Iterator<Item = Item> + 'a> {
        let mut options = ReadOptions::default();
        (options.from, options.alphabet, options.numbering) =
            (self.read_format, self.alphabet, self.numbering);
        (options.anticlockwise, options.bottom_up) = (self.turn_direction, self.row_order);
        options.from_zero = self.first_piece;
        let reader = Reader::new(self.table()?, options);
        Ok(files.iter().flat_map(move |file| self.argument(reader.clone(), file)))
    }

    /// Refuses an output path that is an input, the piece file, or a file in a folder of inputs.
    pub fn check_target(&self, target: &Path, files: &[String]) -> Result<()> {
        output::check_target(target, files.iter().chain([&self.puzzle]).map(String::as_str))?;
        let real = |path: &Path| path.canonicalize().ok();
        let holds = |folder: &String| {
            real(folder.as_ref()).zip(real(target)).is_some_and(|(up, it)| it.starts_with(up))
        };
        if files.iter().any(holds) {
            let cause =
                "this file is in a folder of inputs, which are never changed. Give another name to -o";
            return Err(Error::new(cause).at(target.display()));
        }
        Ok(())
    }

    fn argument<'a>(&'a self, reader: Reader, file: &'a str) -> Box<dyn Iterator<Item = Item> + 'a> {
        let path = Path::new(file);
        if path.is_dir() {
            let in_folder = move |path: Result<PathBuf>| match path {
                Ok(path) => self.source(&reader, shown(&path.to_string_lossy()), open(&path), true),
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
            return self.source(
                &reader,
                "the link".into(),
                Ok(Box::new(Cursor::new(file.to_owned()))),
                false,
            );
        }
        self.source(&reader, shown(file), open(path), false)
    }

    /// The items of one file. In a folder, a file that has nothing like a board in it is passed over.
    fn source(
        &self,
        reader: &Reader,
        file: Rc<str>,
        source: Result<Box<dyn Read>>,
        in_folder: bool,
    ) -> Box<dyn Iterator<Item = Item>> {
        let entries = match source {
            Ok(source) => reader.boards(source),
            Err(error) => return Box::new([failed(file, error)].into_iter()),
        };
        let (pick, name) = (self.pick, file.clone());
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

/// A file's name as messages give it, with nothing in it that a terminal would obey.
fn shown(file: &str) -> Rc<str> {
    if file == "-" { "standard input".into() } else { file.replace(char::is_control, " ").into() }
}

fn open(path: &Path) -> Result<Box<dyn Read>> {
    if path == "-" {
        return Ok(Box::new(std::io::stdin()));
    }
    Ok(Box::new(File::open(path).map_err(|cause| Error::new(format!("cannot read it: {cause}")))?))
}

/// The files in and under `folder` by name, without hidden ones. Links to folders are not followed.
fn walk(folder: &Path) -> impl Iterator<Item = Result<PathBuf>> + use<> {
    let mut stack = vec![(folder.to_owned(), true)];
    std::iter::from_fn(move || {
        loop {
            let (path, is_folder) = stack.pop()?;
            if !is_folder {
                return Some(Ok(path));
            }
            let listed = path.read_dir().and_then(|list| list.collect::<std::io::Result<Vec<_>>>());
            let listed = match listed {
                Ok(listed) => listed,
                Err(cause) => {
                    return Some(Err(Error::new(format!("cannot list {}: {cause}", path.display()))));
                }
            };
            let visible = listed.iter().filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
            let sorted =
                visible.map(|entry| (entry.path(), entry.file_type().is_ok_and(|kind| kind.is_dir())));
            let start = stack.len();
            stack.extend(sorted.filter(|(path, is_folder)| *is_folder || path.is_file()));
            stack[start..].sort_unstable_by(|one, other| other.cmp(one));
        }
    })
}
