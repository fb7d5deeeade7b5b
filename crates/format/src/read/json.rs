//! Boards in JSON and JSON Lines.
//!
//! Each element of a list is parsed as soon as it closes, and forgotten if it held a board. So a list of any
//! length needs the memory of one element, every board has its line, and a damaged one spoils no other.

use seamstress_core::error::{Error, Result, refuse, refuse_newer};
use seamstress_core::puzzle::{Colour, Faces, Grid, Turn};
use serde_json::Value;

use super::found::{Body, Found};
use crate::letters::Letters;
use crate::names::{BOARD_KEYS, Format, JSON_VERSION, NAME_KEYS};
use crate::text::{Line, key_letters, number};

/// The most bytes of JSON that are held at once.
const MAX_HELD: usize = 8 << 20;
const MAX_DEPTH: usize = 32;

#[derive(Default)]
pub(super) struct Splitter {
    text: Vec<u8>,
    open: Vec<Open>,
    /// Where the string that is being read starts.
    string: Option<usize>,
    escaped: bool,
}

struct Open {
    start: usize,
    line: usize,
    /// Whether it has our version key. Then it is read whole, so that no board of a newer format is used.
    versioned: bool,
}

impl Splitter {
    /// Whether a line starts JSON, and not a log entry with a time in brackets.
    pub fn starts(line: &str) -> bool {
        let next = |rest: &str| rest.trim_start().bytes().next();
        if let Some(rest) = line.strip_prefix('{') {
            return matches!(next(rest), None | Some(b'"'));
        }
        let is_numbers =
            |rest: &str| rest.contains(',') && rest.bytes().all(|byte| b"0123456789-, []".contains(&byte));
        line.strip_prefix('[')
            .is_some_and(|rest| matches!(next(rest), None | Some(b'"' | b'{')) || is_numbers(rest))
    }

    pub fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    /// Reads a line. An error is past a limit, and ends the file.
    pub fn feed(&mut self, line: &Line, grid: Grid, found: &mut Vec<Found>) -> Result<()> {
        if line.text.starts_with("{\"") && self.is_one_line_object(line.number - 1) {
            // The line before was cut short, and this is the next of the JSON Lines.
            found.extend(self.abandon());
        }
        for &byte in line.text.as_bytes() {
            if let Some(start) = self.string {
                self.text.push(byte);
                let closes = byte == b'"' && !self.escaped;
                self.escaped = byte == b'\\' && !self.escaped;
                if closes {
                    self.string = None;
                    self.complete(start, line.number, grid, found);
                }
                continue;
            }
            if matches!(byte, b',' | b'}' | b']') {
                self.mend_number();
            }
            let last = self.text.last().copied().unwrap_or(b'[');
            match byte {
                b'{' | b'[' if self.open.len() == MAX_DEPTH => {
                    refuse!(Limit: "the JSON is nested over {MAX_DEPTH} deep")
                }
                b'{' | b'[' => {
                    self.open.push(Open { start: self.text.len(), line: line.number, versioned: false });
                    self.text.push(byte);
                }
                _ if self.open.is_empty() => {}
                b'}' | b']' => {
                    self.text.pop_if(|last| *last == b',');
                    self.text.push(byte);
                    let Open { start, line, .. } = self.open.pop().expect("something is open");
                    self.complete(start, line, grid, found);
                }
                b'"' => {
                    self.string = Some(self.text.len());
                    self.text.push(byte);
                }
                b':' if self.text.ends_with(b"\"seamstress\"") => {
                    self.open.last_mut().expect("something is open").versioned = true;
                    self.text.push(byte);
                }
                b',' if last == b'[' => {}
                b' ' | b'\t' if !last.is_ascii_alphanumeric() => {}
                _ => self.text.push(byte),
            }
        }
        if self.text.len() > MAX_HELD {
            refuse!(Limit: "the JSON has over {} MiB that is not a list of boards", MAX_HELD >> 20);
        }
        if self.string.is_some() && !line.unfinished {
            found.extend(self.abandon().map(|cut| Found { line: line.number, ..cut }));
        }
        Ok(())
    }

    /// Python writes numbers that JSON does not have. One in a statistic should not cost the board.
    fn mend_number(&mut self) {
        let odd =
            ["NaN", "-Infinity", "Infinity"].into_iter().find(|odd| self.text.ends_with(odd.as_bytes()));
        if let Some(odd) = odd {
            self.text.splice(self.text.len() - odd.len().., *b"null");
        }
    }

    /// Whether an object began on `line`, and has not just opened a list.
    fn is_one_line_object(&self, line: usize) -> bool {
        let Some(outer) = self.open.first() else { return false };
        self.text[outer.start] == b'{' && outer.line == line && self.text.last() != Some(&b'[')
    }

    /// Gives up on what is open, if anything is.
    pub fn abandon(&mut self) -> Option<Found> {
        let line = std::mem::take(self).open.first()?.line;
        Some(Found::new(line, Format::Json, Err(Error::new("the JSON is cut short"))))
    }

    /// Looks for boards in the value that has just ended, if it stands alone or in a list.
    fn complete(&mut self, start: usize, line: usize, grid: Grid, found: &mut Vec<Found>) {
        let alone = self.open.is_empty();
        let in_list =
            self.open.last().is_some_and(|open| self.text[open.start] == b'[') && self.text[start] != b'[';
        if !alone && (!in_list || self.open.iter().any(|open| open.versioned)) {
            return;
        }
        let before = found.len();
        let mut add = |name, body| found.push(Found { name, ..Found::new(line, Format::Json, body) });
        match serde_json::from_slice(&self.text[start..]) {
            Ok(value) => match packed(&value, "anjou", grid) {
                Some(Ok(body)) => add(None, Ok(body)),
                _ => walk(&value, None, grid, &mut add),
            },
            Err(cause) => {
                // The position in the message is in the compacted text, so it is left out.
                let cause = cause.to_string();
                let cause = cause.split(" at line").next().unwrap_or_default();
                add(None, Err(Error::new(format!("the JSON that starts here is damaged: {cause}"))));
            }
        }
        if alone || found.len() > before {
            self.text.truncate(start);
            // The comma before it goes too, and the one after it takes its place.
            self.text.pop_if(|last| *last == b',');
        }
    }
}

fn walk(value: &Value, name: Option<&str>, grid: Grid, add: &mut impl FnMut(Option<String>, Result<Body>)) {
    match value {
        Value::String(text) => {
            for letters in text.split_ascii_whitespace().flat_map(|word| Letters::find(word, grid)) {
                add(name.map(str::to_owned), Ok(Body::Letters(letters)));
            }
        }
        Value::Array(list) => list.iter().for_each(|element| walk(element, None, grid, add)),
        Value::Object(map) => {
            let own = NAME_KEYS.iter().find_map(|name| get(value, name));
            let own = own.filter(|own| own.is_string() || own.is_number()).map(plain);
            match board(value, grid) {
                Some(body) => add(own.or(name.map(str::to_owned)), body),
                None => {
                    map.iter().for_each(|(key, inner)| walk(inner, own.as_deref().or(Some(key)), grid, add))
                }
            }
        }
        _ => {}
    }
}

/// The value of a key, which is found in any case and with any punctuation.
fn get<'a>(object: &'a Value, name: &str) -> Option<&'a Value> {
    let mut pairs = object.as_object()?.iter().filter(|(_, value)| !value.is_null());
    pairs.find(|(own, _)| key_letters(own).eq(name.chars())).map(|(_, value)| value)
}

/// A string without its quotes, or any other value as JSON has it.
fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// An object's own board. Letters need no table, so they are trusted before numbers.
fn board(object: &Value, grid: Grid) -> Option<Result<Body>> {
    let (get, text) = (|name| get(object, name), |name| get(object, name)?.as_str());
    let version = get("seamstress").and_then(Value::as_u64).unwrap_or(0);
    if let Err(newer) = refuse_newer("board format", version, JSON_VERSION) {
        return Some(Err(newer));
    }
    let link = |name| Letters::find(text(name)?, grid).into_iter().find(|letters| letters.in_link);
    let edges = |name| {
        let letters = link(name).unwrap_or(Letters::bare(text(name)?));
        let stated = text("motifsorder").or(text("alphabet")).and_then(|name| name.parse().ok());
        Some(Letters { alphabet: letters.alphabet.or(stated), ..letters })
    };
    let (of_edges, of_links) = BOARD_KEYS.split_at(2);
    let linked = || of_links.iter().copied().find_map(link);
    if let Some(letters) = of_edges.iter().copied().find_map(edges).or_else(linked) {
        return Some(Ok(Body::Letters(letters)));
    }
    let layout = get("discoverername").or(get("bucasurl")).map_or("anjou", |_| "eternityathome");
    let hints = get("hints").and_then(Value::as_array).filter(|hints| !hints.is_empty());
    let hints = || Some(hinted(get("pieces")?, hints?, grid));
    get("board").and_then(|board| packed(board, layout, grid)).or_else(hints)
}

/// A list with `4 * (piece - 1) + turns` for each cell, or a list of such rows. An empty cell is negative.
fn packed(value: &Value, layout: &str, grid: Grid) -> Option<Result<Body>> {
    let rows = value.as_array()?.iter();
    let codes = rows.flat_map(|row| row.as_array().map_or(std::slice::from_ref(row), Vec::as_slice));
    let cell = |code: &Value| match &*plain(code) {
        empty if empty == "null" || empty.starts_with('-') => Some(None),
        code => number(code).map(|code| Some((code / 4 + 1, code % 4))),
    };
    let cells: Vec<_> = codes.map(cell).collect::<Option<_>>()?;
    Some(match cells.len() {
        count if count == grid.area() => Ok(Body::numbered(layout, cells.into_iter().map(|cell| (0, cell)))),
        count => {
            Err(Error::new(format!("`board` has {count} cells, but a {grid} board has {}", grid.area())))
        }
    })
}

/// The `hints` of a puzzle, which refer to the `pieces` beside them.
fn hinted(pieces: &Value, hints: &[Value], grid: Grid) -> Result<Body> {
    let mut cells = vec![Faces::EMPTY; grid.area()];
    for (index, hint) in hints.iter().enumerate() {
        let mut place = || {
            let [position, piece, turns] =
                ["pos", "piece", "rot"].map(|name| number(&plain(get(hint, name)?)));
            let colour = |side| Colour::new(number(&plain(&pieces[piece?][side]))?);
            let cell = cells.get_mut(position?).filter(|cell| **cell == Faces::EMPTY)?;
            *cell = Faces([colour(0)?, colour(1)?, colour(2)?, colour(3)?]).turned(Turn::new(turns?));
            Some(())
        };
        if place().is_none() {
            refuse!("hint {} does not give a free `pos`, a `piece` and a `rot` on a {grid} board", index + 1);
        }
    }
    Ok(Body::Letters(Letters::bare(&cells.iter().map(Faces::to_string).collect::<String>())))
}
