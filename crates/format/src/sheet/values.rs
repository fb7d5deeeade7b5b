//! A short file as lines of values, with what its headings and keys say.

use seamstress_core::error::{Error, Result, refuse};
use seamstress_core::puzzle::{Grid, Puzzle};
use serde::Deserialize;
use serde_json::{Deserializer, Value};

use crate::layout::{BLANK, Field, FileLayout, SideOrder};
use crate::letters::Letters;
use crate::text::{before_comment, cells, comment, key, number, printable, words};

/// The most bytes of a file that is read whole.
pub(crate) const MAX_FILE: usize = 1 << 20;

/// A number, or the text that is not one.
pub(super) type Word = std::result::Result<i64, String>;

#[derive(Default)]
pub(crate) struct Sheet {
    /// Each line of values: its number, its words, and its columns, blank ones too.
    pub rows: Vec<(usize, Vec<Word>, Vec<Word>)>,
    /// The numbers of the lines of other text.
    pub titles: Vec<usize>,
    pub keys: Vec<(String, Word)>,
    /// What each column holds, if a heading says.
    pub heading: Option<Vec<Field>>,
    /// The order in which a heading or a remark names the sides.
    pub sides: Option<SideOrder>,
    pub has_commas: bool,
    /// Whether the rows are numbered as the pieces of a list, and not as lines.
    pub is_list: bool,
    /// The headings and columns that are not understood.
    pub unread: Vec<String>,
}

impl Sheet {
    /// The text of a piece file, which may also be JSON, or a board in letters.
    pub fn of_pieces(text: &str) -> Result<Self> {
        let lines = Vec::from_iter(text.lines().map(|line| comment(line).map_or(line, |_| "")));
        let mut boards = lines.iter().flat_map(|line| Letters::find(line, Puzzle::eternity2().grid()));
        let (keys, pieces) = if let Some(start) = lines.iter().position(|line| line.trim().starts_with('{')) {
            let json = "\n".repeat(start) + &lines[start..].join("\n");
            let value = Value::deserialize(&mut Deserializer::from_str(&json));
            from_json(&value.map_err(|cause| Error::new(format!("the JSON is damaged: {cause}")))?)?
        } else if let Some(board) = boards.next().filter(|_| lines.len() < 16) {
            let size = board.size.map_or(String::new(), |(rows, cols)| format!("rows={rows}\ncols={cols}"));
            let cells = board.letters.as_bytes().chunks(4).map(|cell| String::from_utf8_lossy(cell) + "\n");
            (size, cells.collect())
        } else {
            return Self::new((1..).zip(text.lines()));
        };
        let lines = keys.lines().map(|line| (0, line)).chain((1..).zip(pieces.lines()));
        Ok(Self { is_list: true, ..Self::new(lines)? })
    }

    pub fn new<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> Result<Self> {
        let is_section = |text: &str| text.starts_with('[') && !text.contains(char::is_numeric);
        let lines = Vec::from_iter(lines.filter(|it| words(it.1).next().is_some() && !is_section(it.1)));
        let is_whole = |text: &str, lettered| values(text, lettered).iter().all(Word::is_ok);
        let content = lines.iter().filter(|it| comment(it.1).is_none()).map(|it| before_comment(it.1));
        let whole = Vec::from_iter(content.filter(|text| is_whole(text, true)));
        let typical = whole.get(whole.len() / 2).copied().unwrap_or_default();
        let (width, lettered) = (words(typical).count(), whole.len() > 2 && !is_whole(typical, false));
        let mut sheet = Self { has_commas: typical.contains(','), ..Self::default() };
        for (at, &(line, text)) in lines.iter().enumerate() {
            let (is_remark, text) = (comment(text).is_some(), comment(text).unwrap_or(before_comment(text)));
            let (count, columns) = (words(text).count(), cells(text));
            let all = values(text, lettered && count == width);
            let numbers = all.iter().flatten().count();
            // A damaged row must be refused, not taken for a title. But a title may hold a number or two.
            let is_headed = numbers > 2 && sheet.heading.as_ref().is_some_and(|it| it.len() == columns.len());
            let is_row = 2 * numbers > all.len() && (all[0].is_ok() || numbers > 2 || count == width);
            let is_rule = all.iter().all(|word| *word == Ok(BLANK)) && (count != width || text.contains('|'));
            let is_above = at < 64 && sheet.rows.len() < 5 && sheet.heading.is_none();
            let pair = text.split_once(['=', ':']).filter(|it| it.0.starts_with(char::is_alphabetic));
            if is_rule
                || is_above && sheet.read_heading(text, is_remark || !is_row, &lines[at + 1..])
                || is_remark
            {
                continue;
            } else if let Some((name, value)) = pair.filter(|_| count < 4) {
                sheet.keys.push((key(name), cell(value, false)));
            } else if (is_row || is_headed) && key(&columns[0]) != "total" {
                sheet.rows.push((line, all, columns.iter().map(|text| cell(text, lettered)).collect()));
            } else {
                sheet.titles.push(line);
            }
        }
        if sheet.rows.len() > 2 * Grid::MAX_CELLS + 8 {
            refuse!(Limit: "there are {} pieces, and a puzzle can have {}", sheet.rows.len(), Grid::MAX_CELLS);
        }
        Ok(sheet)
    }

    /// Whether the line names what the columns hold. One that only names the sides still gives their order.
    fn read_heading(&mut self, text: &str, is_text: bool, below: &[(usize, &str)]) -> bool {
        let (titles, named) = (cells(text), Field::of_titles(&cells(text)));
        let fits =
            below.iter().take(64).any(|it| comment(it.1).is_none() && cells(it.1).len() == titles.len());
        let is_placed = [Field::Turns, Field::Col, Field::Cell].iter().any(|field| named.contains(field));
        let order = SideOrder::of(&Field::of_titles(&Vec::from_iter(words(text)))).filter(|_| is_text);
        if fits && (SideOrder::of(&named).is_some() || is_placed && named.contains(&Field::Piece)) {
            let others = titles.iter().zip(&named).filter(|it| *it.1 == Field::Skip && !it.0.is_empty());
            self.unread.extend(others.map(|(title, _)| format!("the column `{}`", printable(title, 20))));
            (self.sides, self.heading) = (SideOrder::of(&named), Some(named));
        } else if order.is_some() {
            self.sides = order;
        } else if fits && is_text && words(text).count() > 1 {
            self.unread.push(format!("the heading `{}`", printable(text, 60)));
        }
        self.heading.is_some()
    }

    pub fn place(&self, row: usize) -> String {
        format!("{} {row}", if self.is_list { "piece" } else { "line" })
    }

    /// The remark on headings, columns, keys and lines that `layout` does not understand.
    pub fn passed_over(&self, layout: &FileLayout) -> Option<String> {
        let keys = self.keys.iter().filter(|key| !layout.keys.contains(&key.0) && key.0 != "hints");
        let among = self.rows.get(layout.header.len())?.0..self.rows.last()?.0;
        let lines = self.titles.iter().filter(|line| among.contains(line)).map(|line| format!("line {line}"));
        let parts = self.unread.iter().cloned().chain(keys.map(|key| format!("the key `{:.20}`", key.0)));
        let parts = Vec::from_iter(parts.chain(lines).take(12));
        (!parts.is_empty()).then(|| format!("passed over {}", parts.join(", ")))
    }
}

/// The values of a text. `16x16` is two, `1-2-3-4` is four, and sixteen binary ones are grey.
fn values(text: &str, lettered: bool) -> Vec<Word> {
    let signed = |word: &str| {
        let (sign, digits) = word.strip_prefix('-').map_or((1, word), |digits| (-1, digits));
        Some(Ok(sign * i64::from(u32::try_from(number(digits)?).ok()?)))
    };
    let split = |word: &str, marks: &[char], count| {
        word.split(marks).map(signed).collect::<Option<Vec<_>>>().filter(|parts| parts.len() == count)
    };
    let read = |word: &str| match word.as_bytes() {
        [] => Some(Vec::new()),
        b"x" | b"X" | [0xc3, 0x97] if words(text).take(4).count() == 3 => Some(Vec::new()),
        [b'0' | b'1', ..] if word.len() == 16 => Some(vec![Ok(i64::from_str_radix(word, 2).ok()? % 0xffff)]),
        marks if marks.iter().all(|mark| b"-._".contains(mark)) => Some(vec![Ok(BLANK)]),
        letters @ ([_] | [_, _, _, _]) if lettered && letters.iter().all(u8::is_ascii_alphabetic) => {
            Some(letters.iter().map(|letter| Ok((letter.to_ascii_lowercase() - b'a').into())).collect())
        }
        _ => split(word, &[], 1).or_else(|| split(word, &['-'], 4).or(split(word, &['x', 'X', '×'], 2))),
    };
    let parts = words(text).flat_map(|word| word.split(['(', ')', '[', ']', '=']));
    parts
        .flat_map(|word| read(word.trim_matches(':')).unwrap_or_else(|| vec![Err(printable(word, 20))]))
        .collect()
}

fn cell(text: &str, lettered: bool) -> Word {
    let mut all = values(text, lettered);
    if all.len() > 1 { Err(printable(text, 20)) } else { all.pop().unwrap_or(Ok(BLANK)) }
}

/// As lines, the other keys of an object with the heading of its `pieces`, and then the pieces.
fn from_json(value: &Value) -> Result<(String, String)> {
    let (keys, is_list) = (value.as_object().into_iter().flatten(), |name: &str| key(name) == "pieces");
    let pieces = keys.clone().find_map(|(name, value)| value.as_array().filter(|_| is_list(name)));
    let Some(pieces) = pieces else { refuse!("the JSON has no list of `pieces`") };
    let text = |value: &Value| value.to_string().replace("null", "-");
    let count =
        |value: &Value| value.as_array().map_or(words(&text(value)).collect(), |it| it.len().to_string());
    let keys =
        keys.filter(|it| !is_list(it.0)).map(|(name, value)| format!("{}={:.9}\n", key(name), count(value)));
    let names =
        Vec::from_iter(pieces.first().and_then(Value::as_object).into_iter().flat_map(|it| it.keys()));
    let mut names = Vec::from_iter(Field::of_titles(&names).into_iter().zip(names));
    names.sort();
    let names = names.iter().map(|(_, name)| *name);
    let named = |piece: &Value| Vec::from_iter(names.clone().map(|name| text(&piece[name]))).join("\t");
    let lines = pieces.iter().map(|piece| if piece.is_object() { named(piece) } else { text(piece) } + "\n");
    Ok((String::from_iter(keys) + &Vec::from_iter(names.clone().cloned()).join("\t"), lines.collect()))
}
