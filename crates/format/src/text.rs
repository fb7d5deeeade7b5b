//! From lines to fields.

use std::borrow::Cow;

pub(super) use seamstress_io::{Line, Lines, MAX_LINE, comment, lines_of, printable};

/// A line of numbers without the comment that may follow them.
pub(super) fn before_comment(line: &str) -> &str {
    let start = line.find('#').or_else(|| line.find("//")).filter(|&at| comment(&line[at..]).is_some());
    &line[..start.unwrap_or(line.len())]
}

/// Whether `letter` stands between values, in a file whose values hold no spaces.
pub(super) fn is_gap(letter: char) -> bool {
    letter.is_ascii_whitespace() || matches!(letter, ',' | ';' | '|' | '"' | '\'' | '\x1a' | '\u{fffd}')
}

/// The values of a line, in a file whose values hold no spaces.
pub(super) fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(is_gap).filter(|word| !word.is_empty())
}

/// A whole number, also as a spreadsheet writes one.
pub(super) fn number(word: &str) -> Option<usize> {
    word.parse().ok().or_else(|| {
        let value: f64 = word.parse().ok()?;
        ((0.0..1e9).contains(&value) && value.fract() == 0.0).then_some(value as usize)
    })
}

/// The fields of a CSV line, whose separator is the one that it has most of outside quotes.
pub(super) fn fields(line: &str) -> Vec<Cow<'_, str>> {
    const SEPARATORS: [u8; 4] = [b'|', b',', b';', b'\t'];
    // Most stretches of a long line have only letters, and a loop without an early end is vectorised.
    let has_marks = |part: &[u8]| part.iter().fold(false, |any, byte| any | !byte.is_ascii_lowercase());
    let parts = (0..).step_by(64).zip(line.as_bytes().chunks(64)).filter(|part| has_marks(part.1));
    // An odd quote is of a field that began on another line, or a stray. It must not hide the other fields.
    let (has_pairs, mut quoted, mut marks) = (line.matches('"').count().is_multiple_of(2), false, Vec::new());
    for (at, byte) in parts.flat_map(|(start, part)| (start..).zip(part.iter().copied())) {
        quoted ^= byte == b'"' && has_pairs;
        if SEPARATORS.contains(&byte) && !quoted {
            marks.push((at, byte));
        }
    }
    let separator =
        SEPARATORS.into_iter().max_by_key(|&one| marks.iter().filter(|mark| mark.1 == one).count());
    let ends = marks.iter().filter(|mark| Some(mark.1) == separator).map(|mark| mark.0).chain([line.len()]);
    let mut start = 0;
    let field = |end: usize| {
        let text = line[std::mem::replace(&mut start, end + 1)..end].trim_ascii();
        match text.strip_prefix('"').and_then(|inner| inner.strip_suffix('"')) {
            Some(inner) => Cow::Owned(inner.trim_ascii().replace("\"\"", "\"")),
            None => Cow::Borrowed(text),
        }
    };
    ends.map(field).collect()
}

/// A key or column title in lower case, without spaces or punctuation: `Board Edges` is `boardedges`.
pub(super) fn key(title: &str) -> String {
    key_letters(title).collect()
}

pub(super) fn key_letters(title: &str) -> impl Iterator<Item = char> {
    title.chars().filter(char::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase())
}

/// The fields of a line that has separators, or else its words.
pub(super) fn cells(line: &str) -> Vec<Cow<'_, str>> {
    Some(fields(line))
        .filter(|fields| fields.len() > 1)
        .unwrap_or_else(|| words(line).map(Cow::Borrowed).collect())
}
