//! The boards of a file, each with its line and how it was understood.

use std::io::Read;

use seamstress_core::error::{Error, Result, refuse};
use seamstress_core::puzzle::{Board, Layout, Puzzle};

use super::choose::{self, Chosen};
use super::context::{Context, ReadOptions};
use super::found::{Body, Found};
use super::scan::Scanner;
use super::whole;
use crate::layout::FileLayout;
use crate::letters::Letters;
use crate::sheet::{Nearest, Records};
use crate::text::{Lines, printable};
use crate::{Format, PieceTable};

/// The most characters of a board's name that are kept.
const MAX_NAME: usize = 200;

/// One board of a file, or the reason why it could not be read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The name that the file gives it, without control characters.
    pub name: Option<String>,
    /// The line, from 1, of its start or its fault. `None` when the fault is the whole file's.
    pub line: Option<usize>,
    /// What its cells show, in the official orientation. It has the puzzle's size, but need not be legal.
    pub layout: Result<Layout>,
    /// The board that the layout is, if it is legal.
    pub board: Option<Board>,
    /// How it was understood, if there was a choice or something was passed over.
    pub reading: Option<String>,
    /// False for the one entry of a file that has nothing like a board in it.
    pub recognised: bool,
}

impl Entry {
    fn new(line: usize, chosen: Result<Chosen>, recognised: bool) -> Self {
        let (layout, board, remarks) = chosen
            .map_or_else(|error| (Err(error), None, Vec::new()), |it| (Ok(it.layout), it.board, it.remarks));
        let reading = (!remarks.is_empty()).then(|| format!("read {}", remarks.join(", ")));
        Self { name: None, line: Some(line).filter(|&line| line > 0), layout, board, reading, recognised }
    }
}

/// Reads boards of one puzzle in any format.
///
/// ```
/// use seamstress_format::{ReadOptions, Reader};
/// use seamstress_core::puzzle::Puzzle;
///
/// let reader = Reader::new(&Puzzle::eternity2().into(), ReadOptions::default());
/// let entry = reader.boards("# piece row col turns\n139 8 7 2\n".as_bytes()).next().unwrap();
/// assert_eq!(entry.board.unwrap().clues_in_place().len(), 1);
/// ```
#[derive(Clone, Debug)]
pub struct Reader(Context);

/// The one legal board in `source`, in any format. Two different boards are refused: a [`Reader`] gives them all.
pub fn read_board(source: impl Read, puzzle: &Puzzle) -> Result<Board> {
    let mut entries = Reader::new(&puzzle.clone().into(), ReadOptions::default()).boards(source);
    let Entry { line, layout, .. } = entries.next().expect("there is always an entry");
    let board = layout.and_then(|layout| layout.to_board(puzzle));
    let board =
        board.map_err(|error| line.iter().map(|line| format!("line {line}")).fold(error, Error::at))?;
    if entries.any(|other| other.board.as_ref() != Some(&board)) {
        refuse!("it holds more than one board");
    }
    Ok(board)
}

impl Reader {
    /// A reader for the puzzle of `table`.
    pub fn new(table: &PieceTable, options: ReadOptions) -> Self {
        Self(Context::new(table, options, None))
    }

    /// With the layout of boards that are given in numbers. One of a piece file changes nothing.
    #[must_use]
    pub fn with_layout(mut self, layout: &FileLayout) -> Self {
        self.0.given = Some(layout.clone()).filter(|layout| !layout.is_pieces).or(self.0.given);
        self
    }

    pub(crate) fn puzzle(&self) -> &Puzzle {
        &self.0.puzzle
    }

    /// Every board in `source`, in order and in constant memory. There is always at least one entry.
    ///
    /// A board that is given several ways in a row, such as a grid and then its link, is one entry.
    pub fn boards<'a, R: Read + 'a>(&self, source: R) -> impl Iterator<Item = Entry> + use<'a, R> {
        let (reader, grid) = (self.clone(), self.0.puzzle.grid());
        let mut unread = Some(Lines::new(source).map(|lines| Scanner::new(lines, grid, self.0.options.from)));
        std::iter::from_fn(move || {
            if let Some(Ok(scanner)) = &mut unread
                && let Some(found) = scanner.next()
            {
                return Some(reader.entry(found, scanner));
            }
            unread.take()?.map_or_else(|error| Some(Entry::new(0, Err(error), false)), |it| reader.last(it))
        })
    }

    /// The fault that ended the file. Or if no board was found, the file as a whole, or else a link in a comment.
    fn last(&self, mut scanner: Scanner) -> Option<Entry> {
        if scanner.fault.is_some() || scanner.last.is_some() {
            return scanner.fault.map(|(line, error)| Entry::new(line, Err(error), scanner.last.is_some()));
        }
        let takes_links = self.0.options.from.is_none_or(|from| from.takes(Format::Url));
        let whole = whole::read(&self.0, scanner.head.as_deref().unwrap_or("..."), scanner.stated);
        Some(match (whole, scanner.commented.take().filter(|_| takes_links)) {
            (Ok((line, chosen)), _) => Entry::new(line, chosen, true),
            (_, Some(found)) => self.entry(found, &mut scanner),
            (Err(error), _) => Entry::new(0, Err(error), false),
        })
    }

    fn entry(&self, found: Found, rest: &mut Scanner) -> Entry {
        let chosen = found.body.as_ref().map_err(Error::clone).and_then(|body| match body {
            Body::Letters(letters) => choose::of_letters(&self.0, letters),
            Body::Numbered(usual, records) => {
                let next = (found.format == Format::Grid).then(|| rest.peek(true)?.letters());
                self.numbered(usual, records, next.flatten())
            }
        });
        chosen.iter().for_each(|chosen| self.skip_repeats(&found, chosen, rest));
        let mut entry = Entry::new(found.line, chosen, true);
        let stray =
            found.stray.map(|line| format!("passed over text that holds no board, first on line {line}"));
        entry.reading = entry.reading.into_iter().chain(stray).reduce(|one, other| format!("{one}; {other}"));
        let name =
            found.name.or(if let Ok(Body::Letters(letters)) = found.body { letters.name } else { None });
        Entry { name: name.map(|name| printable(&name, MAX_NAME)).filter(|name| !name.is_empty()), ..entry }
    }

    /// A board whose syntax suggests the layout `usual`, and which the file may go on to spell as `next`.
    fn numbered(&self, usual: &FileLayout, records: &Records, next: Option<&Letters>) -> Result<Chosen> {
        let witness = next.and_then(|letters| choose::of_letters(&self.0, letters).ok()).map(|it| it.layout);
        let et2 = FileLayout::named("et2")
            .filter(|_| self.0.options.from == Some(Format::Et2) && usual.name == "grid");
        let (mut form, mut nearest) =
            (self.0.given.as_ref().or(et2).unwrap_or(usual).clone(), Nearest::default());
        form.line.clone_from(&usual.line);
        let chosen = choose::of_numbers(&self.0, &[(form, records.clone())], witness.as_ref(), &mut nearest)?;
        chosen.ok_or_else(|| Error::new(nearest.0.map(|(misfit, _)| misfit.2).unwrap_or_default()))
    }

    /// Skips the same board on the same line, and after a grid or in a report, the same board spelt another way.
    /// The equal lines of a list stay separate boards.
    fn skip_repeats(&self, first: &Found, chosen: &Chosen, rest: &mut Scanner) {
        let spelling = |letters: &Letters| (letters.in_link, letters.alphabet);
        let mut spellings: Vec<_> = first.letters().map(spelling).into_iter().collect();
        let may_repeat = first.format == Format::Grid || first.in_report && !spellings.is_empty();
        while let Some((line, letters)) =
            rest.peek(may_repeat).and_then(|next| Some((next.line, next.letters()?)))
        {
            let is_candidate = line == first.line || may_repeat && !spellings.contains(&spelling(letters));
            if !is_candidate
                || !choose::of_letters(&self.0, letters).is_ok_and(|next| next.layout == chosen.layout)
            {
                return;
            }
            spellings.push(spelling(letters));
            rest.next();
        }
    }
}
