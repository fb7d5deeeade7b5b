//! Boards spelt in letters: viewer links and bare `edges`, as they come out of logs, mail and forums.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;

use crate::Alphabet;
use seamstress_core::counted;
use seamstress_core::error::{Error, Result, refuse};
use seamstress_core::puzzle::Grid;

const KEY: &str = "board_edges=";
/// A run of so many letters is not a word of any language.
const NO_WORD: usize = 32;
/// The narrowest that lines are taken to be wrapped.
const MIN_WRAP: usize = 12;
/// A link that stops within so many characters was more likely wrapped than cut.
const USUAL_WRAP: usize = 80;
/// More than the longest link, with every optional key, percent-encoded.
const MAX_LINK: usize = 1 << 15;
/// The most lines or words that the longest link, and its part before the edges, can be wrapped into.
const MAX_JOINS: usize = 800;
const MAX_EARLY_JOINS: usize = 24;

/// The letters of one board, unchecked, with what their link says about them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Letters {
    pub letters: String,
    pub in_link: bool,
    pub alphabet: Option<Alphabet>,
    pub name: Option<String>,
    pub size: Option<(usize, usize)>,
    /// Nothing follows the letters, so the next line may hold more.
    pub open: bool,
}

impl Letters {
    /// Letters that are known to be a board, whatever they look like.
    pub fn bare(text: &str) -> Self {
        Self::of_run(&String::from_iter(text.split_ascii_whitespace()))
    }

    fn of_run(run: &str) -> Self {
        Self { letters: run.to_ascii_lowercase(), ..Self::default() }
    }

    /// Every board in a word.
    pub fn find(word: &str, grid: Grid) -> Vec<Self> {
        let plain = unescape(word);
        let lower = plain.to_ascii_lowercase();
        let mut found: Vec<Self> = Vec::new();
        if lower.contains(KEY) {
            let links = lower.split(|mark| {
                matches!(mark, '"' | '\'' | '<' | '>' | '[' | ']' | '(' | ')' | '|' | ',' | ';')
            });
            found.extend(links.filter_map(Self::from_link));
        } else {
            let runs = plain.split(|letter: char| !letter.is_ascii_alphanumeric());
            found.extend(runs.filter(|run| looks_like_edges(run, grid)).map(Self::of_run));
        }
        if let Some(last) = found.last_mut() {
            last.open = lower.ends_with(&last.letters) && (!last.letters.is_empty() || lower.ends_with(KEY));
        }
        if let [only] = &mut found[..] {
            // The name is cut out before it is decoded, since it may hold an encoded `&`.
            let name =
                value(word, "puzzle=").filter(|_| word.contains('&')).or_else(|| value(&plain, "puzzle="));
            only.name = name.map(|name| percent_decode_str(name).decode_utf8_lossy().into_owned());
        }
        found
    }

    fn from_link(link: &str) -> Option<Self> {
        let rest = &link[link.find(KEY)? + KEY.len()..];
        let length = rest.bytes().position(|byte| !byte.is_ascii_alphanumeric()).unwrap_or(rest.len());
        let side = |key| {
            let digits = value(link, key)?.split(|digit: char| !digit.is_ascii_digit()).next()?;
            (!digits.is_empty()).then(|| digits.parse().unwrap_or(usize::MAX))
        };
        let size =
            side("board_h=").zip(side("board_w=")).or_else(|| side("puzzle_size=").map(|side| (side, side)));
        let alphabet = value(link, "motifs_order=").and_then(|stated| {
            let names = |known: &&Alphabet| known.names().iter().any(|name| stated.starts_with(name));
            Alphabet::ALL.iter().find(names).copied()
        });
        Some(Self { letters: rest[..length].into(), in_link: true, alphabet, size, ..Self::default() })
    }

    fn missing(&self, grid: Grid) -> usize {
        let area = self.size.and_then(|(rows, cols)| Grid::new(rows, cols).ok()).unwrap_or(grid).area();
        (4 * area).saturating_sub(self.letters.len())
    }

    /// The size that the letters fill exactly: the puzzle's, or that turned on its side.
    pub fn checked_grid(&self, puzzle: Grid) -> Result<Grid> {
        let grid = self.size.map_or(Ok(puzzle), |(rows, cols)| Grid::new(rows, cols))?;
        if grid != puzzle && grid != puzzle.turned() {
            refuse!("the board is {grid}, but the puzzle is {puzzle}. Give its pieces with --puzzle");
        }
        if self.letters.bytes().fold(false, |any, letter| any | !letter.is_ascii_lowercase()) {
            let (at, bad) =
                self.letters.char_indices().find(|it| !it.1.is_ascii_lowercase()).unwrap_or_default();
            refuse!("letter {} of the edges is {bad:?}, which is not a colour", at + 1);
        }
        let (found, needed) = (self.letters.len(), 4 * grid.area());
        let what = if self.in_link { "link" } else { "board" };
        let other =
            if self.size.is_none() { ". If it is of another puzzle, give that with --puzzle" } else { "" };
        match needed.checked_sub(found) {
            Some(0) => Ok(grid),
            Some(missing) => {
                let missing = counted(missing, "letter") + if missing == 1 { " is" } else { " are" };
                refuse!(
                    "the {what} is cut short: {missing} missing, of the {needed} that a {grid} board has{other}"
                )
            }
            None => {
                refuse!("the {what} has {found} letters, {} more than a {grid} board{other}", found - needed)
            }
        }
    }
}

/// The value of `key` in a link, in whichever case the key is.
fn value<'a>(link: &'a str, key: &str) -> Option<&'a str> {
    let is_key = |end: &usize| {
        end.checked_sub(key.len())
            .and_then(|start| link.get(start..*end))
            .is_some_and(|found| found.eq_ignore_ascii_case(key))
    };
    let start = link.match_indices('=').map(|(at, _)| at + 1).find(is_key)?;
    link[start..].split('&').next()
}

/// Undoes the escapes of addresses, HTML, JSON and Markdown.
fn unescape(word: &str) -> Cow<'_, str> {
    if !word.bytes().fold(false, |escaped, byte| escaped | matches!(byte, b'%' | b';' | b'\\' | b'<')) {
        return word.into();
    }
    let mut text = word.to_owned();
    // A link that went through a redirector is encoded twice.
    for _ in 0..2 {
        text = percent_decode_str(&text).decode_utf8_lossy().into_owned();
    }
    for ampersand in ["&amp;", "&AMP;", "&#38;", "\\u0026"] {
        text = text.replace(ampersand, "&");
    }
    for nothing in ["<wbr>", "<wbr/>", "<br>", "<br/>", "\\", " ", "\r", "\n"] {
        text = text.replace(nothing, "");
    }
    text.into()
}

fn is_one_case(run: &str) -> bool {
    let any = |test: fn(&u8) -> bool| run.bytes().fold(false, |found, byte| found | test(&byte));
    !(any(u8::is_ascii_lowercase) && any(u8::is_ascii_uppercase))
}

/// Whether a run of letters and digits is a board or the start of one, and not a word, hash or number.
fn looks_like_edges(run: &str, grid: Grid) -> bool {
    let length = run.len();
    let at_corner = matches!(run.as_bytes(), [b'a' | b'A', _, _, b'a' | b'A', ..]);
    let whole_rows = length == 4 * grid.area() || length >= MIN_WRAP && length == 4 * grid.cols();
    let along_top =
        length >= MIN_WRAP && [4, 8].iter().all(|&north| run.as_bytes()[north].eq_ignore_ascii_case(&b'a'));
    (length >= NO_WORD || at_corner && (whole_rows || along_top))
        && 20 * run.bytes().filter(u8::is_ascii_digit).count() < length
        && (is_one_case(run) || at_corner && length == 4 * grid.area())
}

/// A link or bare edges that may go on in the next word, as after wrapping.
pub(crate) struct Pending {
    text: String,
    found: Vec<Letters>,
    joins: usize,
}

/// Where a word stands on its line.
#[derive(Clone, Copy)]
pub(crate) struct Position {
    pub first: bool,
    pub last: bool,
}

impl Pending {
    /// Starts at `word`, if it holds a board or the start of a link.
    pub fn start(word: &str, grid: Grid) -> Option<Self> {
        if word.len() < "aaaaaaaa".len() {
            return None;
        }
        let found = Letters::find(word, grid);
        let starts_link = || {
            let lower = word.to_ascii_lowercase();
            ["://", "%3a%2f", "puzzle=", "board_"].iter().any(|mark| lower.contains(mark))
        };
        (!found.is_empty() || starts_link()).then(|| Self { text: word.into(), found, joins: 0 })
    }

    /// Whether the next line could add to it.
    pub fn may_go_on(&self, grid: Grid) -> bool {
        self.joins > 0 || self.found.last().is_none_or(|last| last.open && last.missing(grid) > 0)
    }

    /// Takes `word` if it goes on from the text so far.
    pub fn extend(&mut self, word: &str, position: Position, grid: Grid) -> bool {
        let has_room = self.joins < if self.found.is_empty() { MAX_EARLY_JOINS } else { MAX_JOINS };
        let fits =
            has_room && self.text.len() + word.len() <= MAX_LINK && self.goes_on_with(word, position, grid);
        if fits {
            self.text.push_str(word);
            (self.found, self.joins) = (Letters::find(&self.text, grid), self.joins + 1);
        }
        fits
    }

    fn goes_on_with(&self, word: &str, position: Position, grid: Grid) -> bool {
        let has_keys = || word.contains(['=', '&', '%', '_']) && !word.contains("://");
        let Some(last) = self.found.last() else { return has_keys() };
        let missing = last.missing(grid);
        if missing == 0 {
            // Only `motifs_order` still matters, and it may come after the digits of `board_pieces`.
            let lower = word.to_ascii_lowercase();
            let is_new = lower.contains("board_edges") || lower.contains("puzzle=");
            let ends_value = position.last && last.alphabet.is_none() && word.len() < MIN_WRAP;
            let in_keys =
                !last.open && (has_keys() || ends_value || word.bytes().all(|digit| digit.is_ascii_digit()));
            return last.in_link && position.first && !is_new && (word.starts_with(['&', '%']) || in_keys);
        }
        let (run, rest) = word.split_at(word.bytes().take_while(u8::is_ascii_alphabetic).count());
        if !last.open || run.is_empty() || !is_one_case(run) || rest.starts_with([':', '=', '_']) {
            return false;
        }
        let alone = position.first && position.last;
        let wrapped = self.joins > 0 || position.first && self.text.len() <= USUAL_WRAP;
        match missing.checked_sub(run.len()) {
            None => false,
            Some(0) => run.len() >= MIN_WRAP || wrapped || position.first,
            Some(_) => run.len() >= NO_WORD || alone && (run.len() >= MIN_WRAP || wrapped && rest.is_empty()),
        }
    }

    /// The boards. A shortened link beside a whole one is only the text that a page shows for it.
    pub fn finish(mut self, grid: Grid) -> Vec<Result<Letters>> {
        if self.found.is_empty() {
            let lower = unescape(&self.text).to_ascii_lowercase();
            let is_link = ["&board_w=", "#board_w=", "&board_pieces=", "#board_pieces="]
                .iter()
                .any(|key| lower.contains(key));
            let cause = format!("the link has no board_edges: all {} letters are missing", 4 * grid.area());
            return is_link.then(|| Err(Error::new(cause))).into_iter().collect();
        }
        if self.found.iter().any(|letters| letters.in_link && letters.missing(grid) == 0) {
            self.found.retain(|letters| letters.missing(grid) == 0);
        }
        self.found.into_iter().map(Ok).collect()
    }
}
