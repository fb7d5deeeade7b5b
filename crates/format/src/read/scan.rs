//! Finding the boards in a file, a line at a time. Nothing here knows the pieces.

use std::borrow::Cow;
use std::collections::VecDeque;

use seamstress_core::error::{Error, Result, refuse};
use seamstress_core::puzzle::Grid;

use super::found::{Body, Found};
use super::grids::{GridRow, from_e555};
use super::json::Splitter;
use crate::letters::{Letters, Pending, Position};
use crate::names::{BOARD_KEYS, Format, NAME_KEYS, NUMBERING_TAG, Numbering};
use crate::sheet::MAX_FILE;
use crate::text::{Line, Lines, MAX_LINE, comment, fields, is_gap, key, number, words};

/// The most text that may go by without a board, so that a wrong file of any size is soon refused.
const MAX_BARREN: usize = 64 << 20;
/// So many lines of other text make a report, which may give its one board several times.
const REPORT_LINES: usize = 2;

pub(super) struct Scanner<'a> {
    lines: Option<Lines<'a>>,
    grid: Grid,
    from: Option<Format>,
    ready: VecDeque<Found>,
    json: Splitter,
    rows: Vec<GridRow>,
    /// A link that may go on, with its line and the label before it.
    pending: Option<(Pending, usize, Option<String>)>,
    header: Option<Header>,
    /// The numbering that a comment gives the next board.
    pub stated: Option<Numbering>,
    /// The text so far, while it may still prove to be one board in a layout of the table.
    pub head: Option<String>,
    /// A board in a comment, which counts only if there is no other.
    pub commented: Option<Found>,
    /// The format of the last board.
    pub last: Option<Format>,
    /// What ended the file early, and its line or else 0.
    pub fault: Option<(usize, Error)>,
    barren: usize,
    /// The lines of other text since the last board.
    prose: usize,
    /// The first such line that comes after a board. The next board tells of it.
    stray: Option<usize>,
    told_of_stray: bool,
}

/// The header of a table with a board on each row.
struct Header {
    width: usize,
    board: usize,
    name: Option<usize>,
}

impl Header {
    fn parse(fields: &[Cow<str>]) -> Option<Self> {
        if fields.len() < 2 || fields.iter().any(|field| field.len() > 64) {
            return None;
        }
        let keys: Vec<String> = fields.iter().map(|field| key(field)).collect();
        let find = |names: &[&str]| names.iter().find_map(|name| keys.iter().position(|key| key == name));
        Some(Self { width: fields.len(), board: find(&BOARD_KEYS)?, name: find(&NAME_KEYS) })
    }
}

impl<'a> Scanner<'a> {
    pub fn new(lines: Lines<'a>, grid: Grid, from: Option<Format>) -> Self {
        Self {
            lines: Some(lines),
            ready: VecDeque::new(),
            last: None,
            fault: None,
            grid,
            from,
            json: Splitter::default(),
            rows: Vec::new(),
            pending: None,
            header: None,
            stated: None,
            head: Some(String::new()),
            commented: None,
            barren: 0,
            prose: 0,
            stray: None,
            told_of_stray: false,
        }
    }

    pub fn next(&mut self) -> Option<Found> {
        self.peek(true);
        self.ready.pop_front()
    }

    /// The next board. Unless `read_on`, only one that has already been found.
    pub fn peek(&mut self, read_on: bool) -> Option<&Found> {
        while read_on && self.ready.is_empty() {
            match self.lines.as_mut()?.next() {
                Ok(Some(line)) => self.fault = self.read(&line).err().map(|error| (line.number, error)),
                Ok(None) => {
                    self.lines = None;
                    self.flush();
                    self.json.abandon().into_iter().for_each(|cut| self.add(cut));
                }
                Err(error) => self.fault = Some((0, error)),
            }
            if self.fault.is_some() {
                self.lines = None;
                self.flush();
            }
        }
        self.ready.front()
    }

    fn add(&mut self, mut found: Found) {
        if self.from.is_none_or(|from| from.takes(found.format)) {
            if let Ok(Body::Numbered(_, records)) = &mut found.body {
                records.numbering = self.stated.take();
            }
            found.stray = self.stray.filter(|_| !self.told_of_stray);
            self.told_of_stray |= found.stray.is_some();
            found.in_report = std::mem::take(&mut self.prose) >= REPORT_LINES;
            (self.last, self.head, self.barren) = (Some(found.format), None, 0);
            self.ready.push_back(found);
        }
    }

    fn add_letters(&mut self, line: usize, name: Option<String>, letters: Result<Letters>) {
        let format = if letters.as_ref().is_ok_and(|it| !it.in_link) { Format::Edges } else { Format::Url };
        self.add(Found { name, ..Found::new(line, format, letters.map(Body::Letters)) });
    }

    fn flush_link(&mut self) {
        if let Some((pending, line, label)) = self.pending.take() {
            let boards = pending.finish(self.grid);
            if !boards.is_empty() {
                self.flush_grid(self.rows.len());
            }
            for letters in boards {
                self.add_letters(line, label.clone(), letters);
            }
        }
    }

    /// Makes a board of the first `count` rows.
    fn flush_grid(&mut self, count: usize) {
        if let Some((line, board)) = GridRow::join(&Vec::from_iter(self.rows.drain(..count)), self.grid) {
            self.add(Found::new(line, Format::Grid, board));
        }
    }

    fn flush(&mut self) {
        self.flush_link();
        self.flush_grid(self.rows.len());
    }

    /// Reads one line. An error ends the file.
    fn read(&mut self, line: &Line) -> Result<()> {
        self.barren += line.text.len() + 16;
        if self.barren > MAX_BARREN {
            refuse!(Limit: "{} MiB of text went by without a board, so the rest was not read", MAX_BARREN >> 20);
        }
        self.head.take_if(|head| head.len() + line.text.len() > MAX_FILE);
        if let Some(head) = &mut self.head {
            head.extend([&line.text, "\n"]);
        }
        // Mail and forums put `>` before a quoted line.
        let text = line.text.trim_start_matches(['>', ' ', '\t']).trim_ascii_end();
        let remark = comment(text).filter(|_| !line.unfinished && line.text.len() < MAX_LINE / 16);
        if remark.is_none() && (self.json.is_open() || Splitter::starts(text)) {
            self.flush();
            let mut found = Vec::new();
            let outcome = self.json.feed(line, self.grid, &mut found);
            found.into_iter().for_each(|found| self.add(found));
            return outcome;
        }
        if line.unfinished {
            refuse!(Limit: "the line is longer than the limit of {} MiB", MAX_LINE >> 20);
        }
        if let Some(remark) = remark {
            self.read_comment(line.number, remark);
        } else if let Some(row) =
            GridRow::parse(line.number, text, line.text.trim_end().len(), self.grid, !self.rows.is_empty())
        {
            self.read_grid_row(row);
        } else if !text.chars().all(is_gap) && !is_caption(text) {
            self.read_fields(line.number, text);
        }
        Ok(())
    }

    fn read_comment(&mut self, line: usize, remark: &str) {
        if let Some(name) = remark.to_ascii_lowercase().strip_prefix(NUMBERING_TAG) {
            self.flush();
            self.stated = words(name).next().and_then(|name| name.parse().ok());
        } else if self.last.is_none() && self.commented.is_none() {
            let link =
                remark.split(' ').flat_map(|word| Letters::find(word, self.grid)).find(|found| found.in_link);
            self.commented = link.map(|link| Found::new(line, Format::Url, Ok(Body::Letters(link))));
        }
    }

    fn read_grid_row(&mut self, mut row: GridRow) {
        self.flush_link();
        row.after_gap = self.rows.last().is_some_and(|before| before.line + 1 != row.line);
        let last_gap = |rows: &[GridRow]| rows.iter().skip(1).rposition(|row| row.after_gap).map(|at| at + 1);
        let is_whole = row.is_whole(self.grid);
        if is_whole || self.rows.len() == self.grid.rows() {
            // If the rows run on past a full grid, the gap in it was the end of a grid with too few.
            let short = last_gap(&self.rows).filter(|_| !row.after_gap && !is_whole);
            self.flush_grid(short.unwrap_or(self.rows.len()));
        }
        self.rows.push(row);
        if is_whole || self.rows.len() == self.grid.rows() && last_gap(&self.rows).is_none() {
            self.flush_grid(self.rows.len());
        }
    }

    fn read_fields(&mut self, line: usize, text: &str) {
        let mut fields = fields(text);
        if self.read_e555(line, text, &mut fields) {
            return;
        }
        if let Some(header) = Header::parse(&fields) {
            self.header = Some(header);
            return;
        }
        let header = self.header.as_ref().filter(|header| header.width == fields.len());
        let Some(&Header { board, name, .. }) = header else {
            let holds_board = |field: &Cow<str>| field.len() >= 4 * self.grid.area() && !field.contains(' ');
            let is_label = !holds_board(&fields[0]) && fields[1..].iter().any(holds_board);
            return self.read_words(line, text, is_label.then(|| fields[0].to_string()));
        };
        // A spreadsheet's apostrophe keeps a name from being taken for a formula.
        let name = name.map(|column| fields[column].strip_prefix('\'').unwrap_or(&fields[column]).to_owned());
        let elsewhere = || fields.iter().find_map(|field| Letters::find(field, self.grid).pop());
        let letters = Letters::find(&fields[board], self.grid).pop().or_else(elsewhere);
        if letters.is_none() && key(&fields[0]) == "total" {
            return;
        }
        self.flush();
        let letters = letters.ok_or_else(|| Error::new(format!("column {} holds no board", board + 1)));
        self.add_letters(line, name, letters);
    }

    /// Whether the line is an E555 row, whole or damaged. Those are of the official size.
    fn read_e555<'t>(&mut self, line: usize, text: &'t str, fields: &mut Vec<Cow<'t, str>>) -> bool {
        let area = self.grid.area();
        if area != 256 {
            return false;
        }
        if fields.len() == 1 && text.bytes().filter(|&byte| byte == b' ').count() > 2 * area {
            *fields = words(text).map(Cow::Borrowed).collect();
        }
        let used = fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1);
        // A row of one number a cell is more likely a log's statistics than a row cut to that length.
        let fewest = if self.last == Some(Format::E555) { 8 } else { area + 8 };
        if used < fewest || fields[2..8].iter().filter_map(|field| number(field)).count() < 4 {
            return false;
        }
        self.flush();
        let board = from_e555(line, &fields[..used], self.grid);
        self.add(Found { name: Some(fields[0].to_string()), ..Found::new(line, Format::E555, board) });
        true
    }

    fn read_words(&mut self, line: usize, text: &str, label: Option<String>) {
        let grid = self.grid;
        let is_cell = |word: &str| word.len() == 4 && word.bytes().all(|letter| letter.is_ascii_alphabetic());
        // A look at the start spares splitting the long first word of a link.
        let starts_short = words(text.get(..16).unwrap_or(text)).next().is_none_or(|word| word.len() <= 4);
        let is_cells = starts_short
            && words(text).all(is_cell)
            && [grid.cols(), grid.area()].contains(&words(text).count());
        let joined: Option<String> = is_cells.then(|| words(text).collect());
        let mut words = joined.as_deref().unwrap_or(text).split_ascii_whitespace().enumerate().peekable();
        let mut is_prose = true;
        while let Some((index, word)) = words.next() {
            let position = Position { first: index == 0, last: words.peek().is_none() };
            if !self.pending.as_mut().is_some_and(|(pending, ..)| pending.extend(word, position, grid)) {
                self.flush_link();
                self.pending = Pending::start(word, grid).map(|pending| (pending, line, label.clone()));
            }
            is_prose &= self.pending.is_none();
        }
        if self.pending.as_ref().is_some_and(|(pending, ..)| !pending.may_go_on(grid)) {
            self.flush_link();
        }
        self.prose += usize::from(is_prose);
        self.stray = self.stray.or((is_prose && self.last.is_some()).then_some(line));
    }
}

/// Whether the line is a title in HTML or SVG, whose words may look like a board.
fn is_caption(text: &str) -> bool {
    ["title>", "text>", "h1>"].iter().any(|end| {
        text.starts_with('<') && text[1..].starts_with(&end[..end.len() - 1]) && text.ends_with(end)
    })
}
