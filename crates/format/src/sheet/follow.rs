//! The one reader that follows any layout, and the layouts that are worth trying on a file.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use seamstress_core::{Error, counted};

use super::values::{Sheet, Word};
use crate::Numbering;
use crate::layout::{BLANK, Field, FileLayout};

/// A list of hints has at most so many lines of other text.
const MAX_TITLES: usize = 6;

/// The values of a file under one layout, before it is known what they refer to.
#[derive(Clone, Default)]
pub(crate) struct Records {
    /// Each piece or cell, with its line, and a value for each of the layout's fields.
    pub all: Vec<(usize, Vec<i64>)>,
    /// What the header and the keys state, and the first line.
    pub stated: BTreeMap<Field, usize>,
    pub line: usize,
    pub has_commas: bool,
    /// The table that a comment names. The board then follows its layout in all else.
    pub numbering: Option<Numbering>,
}

/// How far a file is from a layout, the first line that departs from it or else 0, and how that does.
/// The distance is below 4 if every line has the layout's form, and otherwise 4 for each that has not.
pub(crate) struct Misfit(pub usize, pub usize, pub String);
pub(crate) type Fit<T> = Result<T, Misfit>;

/// Returns a [`Misfit`].
macro_rules! misfit {
    ($distance:expr, $line:expr => $($cause:tt)*) => { return Err($crate::sheet::Misfit($distance, $line, format!($($cause)*))) };
}
pub(crate) use misfit;

/// The layout that has come nearest to fitting.
#[derive(Default)]
pub(crate) struct Nearest(pub Option<(Misfit, FileLayout)>);

impl Nearest {
    /// What `layout` gave, if it fits.
    pub fn note<T>(&mut self, layout: &FileLayout, fit: Fit<T>) -> Option<T> {
        let rank = |it: &Misfit, layout: &FileLayout| {
            (it.0, Reverse(it.1 * usize::from(it.0 > 2)), layout.departures)
        };
        let is_nearer =
            |it: &Misfit| self.0.as_ref().is_none_or(|old| rank(it, layout) < rank(&old.0, &old.1));
        match fit {
            Err(misfit) if is_nearer(&misfit) => self.0 = Some((misfit, layout.clone())),
            fit => return fit.ok(),
        }
        None
    }

    pub fn distance(&self) -> Option<usize> {
        self.0.as_ref().map(|(Misfit(distance, ..), _)| *distance)
    }

    /// The line and the refusal of a file that has no such `thing`.
    pub fn refusal(&self, thing: &str) -> Option<(usize, Error)> {
        let (Misfit(_, line, cause), layout) = self.0.as_ref()?;
        let nearest = format!("There is no {thing} in it as `{layout}`, the nearest layout");
        Some((*line, Error::new(cause.trim_end_matches('.')).and(nearest).and("--layout describes another")))
    }
}

impl Records {
    /// The rows and columns, if the file states them.
    pub fn size(&self) -> Option<(usize, usize)> {
        let get = |field| self.stated.get(&field).or(self.stated.get(&Field::Side)).copied();
        get(Field::Rows).zip(get(Field::Cols))
    }
}

/// The `wanted` rows of the table, or the one that a heading describes, each under every header of its kind.
pub(crate) fn forms(sheet: &Sheet, wanted: impl Fn(&FileLayout) -> bool) -> Vec<FileLayout> {
    let has_keys = |row: &FileLayout| row.keys.iter().all(|name| sheet.keys.iter().any(|key| key.0 == *name));
    let known = Vec::from_iter(FileLayout::known().iter().filter(|row| !row.is_scanned() && has_keys(row)));
    let keys = known.iter().find(|row| wanted(row) && !row.keys.is_empty()).map_or(&[][..], |row| &row.keys);
    let rows = sheet.heading.as_deref().map_or(known.iter().copied().cloned().collect(), FileLayout::headed);
    let mut forms = Vec::new();
    for row in rows.iter().filter(|row| wanted(row)) {
        for other in known.iter().filter(|other| other.is_pieces == row.is_pieces) {
            let mut form = FileLayout { header: other.header.clone(), keys: keys.into(), ..row.clone() };
            form.departures += usize::from(row.header != form.header) + usize::from(row.keys != keys);
            forms.extend((!forms.contains(&form)).then_some(form));
        }
    }
    forms.sort_by_key(|form| form.departures);
    forms
}

/// What the header and the keys state, and the number of rows that they take up, any hints included.
fn header(sheet: &Sheet, layout: &FileLayout) -> Option<(BTreeMap<Field, usize>, usize)> {
    let (mut words, mut taken) = (Vec::<&Word>::new(), 0);
    while words.len() < layout.header.len() {
        words.extend(&sheet.rows.get(taken)?.1);
        taken += 1;
    }
    words
        .extend(layout.keys.iter().filter_map(|name| Some(&sheet.keys.iter().find(|key| key.0 == *name)?.1)));
    let fields = [&layout.header, &[Field::Rows, Field::Cols][..layout.keys.len()]].concat();
    let value = |(field, word): (&Field, &&Word)| Some((*field, usize::try_from(*word.as_ref().ok()?).ok()?));
    let stated: BTreeMap<_, _> = fields.iter().zip(&words).map(value).collect::<Option<_>>()?;
    let end = taken + stated.get(&Field::Hints).unwrap_or(&0);
    let has_hints = sheet.rows.get(taken..end)?.iter().all(|row| matches!(row.1[..], [_, _, _, Ok(0..4)]));
    (has_hints && words.len() == fields.len() && end < sheet.rows.len()).then_some((stated, end))
}

/// Reads `sheet` as `layout` describes it. A line of a board may hold a whole row, or all its cells.
pub(crate) fn follow(sheet: &Sheet, layout: &FileLayout) -> Fit<Records> {
    let line = sheet.rows.first().map_or(0, |row| row.0);
    if let Some((name, _)) =
        sheet.keys.iter().find(|key| layout.keys.contains(&key.0) && !matches!(key.1, Ok(0..)))
    {
        misfit!(3, 0 => "the key `{name}` is not a number of rows or columns");
    }
    let found = header(sheet, layout).filter(|_| !layout.is_hints() || sheet.titles.len() <= MAX_TITLES);
    let Some((stated, taken)) = found else { misfit!(usize::MAX, line => "the header or the keys differ") };
    let mut records = Records { stated, line, has_commas: sheet.has_commas, ..Records::default() };
    let (rows, width) = (&sheet.rows[taken..], layout.line.len());
    // Every piece of a frame has a blank. A line or two that are short are damaged.
    let blanks = rows.iter().filter(|row| row.2.len() < width || row.2[..width].contains(&Ok(BLANK))).count();
    let by_column = layout.grey == Some(BLANK) && blanks >= rows.len().min(6) || layout.is_headed();
    let is_board = !layout.is_pieces && !layout.is_hints() && !by_column;
    let across = if is_board { (rows[rows.len() / 2].1.len() / width).max(1) } else { 1 };
    if across > 1 && rows.len() > 1 && records.size().is_none() {
        records.stated.extend([(Field::Rows, rows.len()), (Field::Cols, across)]);
    }
    let among = rows[0].0..rows[rows.len() - 1].0;
    let strays = sheet.titles.iter().filter(|line| among.contains(line) && !layout.is_hints());
    let mut faults = Vec::from_iter(strays.map(|&line| (line, "this is not like the lines round it".into())));
    for (line, words, columns) in rows {
        let (words, due) = (if by_column { columns } else { words }, across * width);
        let used = words.iter().rposition(|word| !by_column || *word != Ok(BLANK)).map_or(0, |last| last + 1);
        let word = |at: usize| words.get(at).filter(|_| layout.line[at % width] != Field::Skip).cloned();
        match (0..due).map(|at| word(at).unwrap_or(Ok(BLANK))).collect::<Result<Vec<_>, _>>() {
            _ if used > due || used < due && !by_column => {
                faults.push((*line, format!("it has {} where {due} are due", counted(used, "value"))))
            }
            Ok(values) => records.all.extend(values.chunks(width).map(|record| (*line, record.to_vec()))),
            Err(word) => faults.push((*line, format!("`{word}` is not a number"))),
        }
    }
    match (faults.iter().min(), records.stated.get(&Field::Count), records.all.len()) {
        (Some((line, cause)), ..) => misfit!(4 * faults.len(), *line => "{cause}"),
        (_, Some(&count), found) if count != found => {
            misfit!(3, line => "this counts {count}, but {found} follow")
        }
        _ => Ok(records),
    }
}
