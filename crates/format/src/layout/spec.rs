//! A layout, and its notation of one line.

use std::sync::LazyLock;
use std::{fmt, str::FromStr};

use seamstress_core::error::{Error, Result, refuse};

use super::fields::{Field, Habit, SideOrder};
use crate::names::{Format, Numbering};
use crate::text::{key, printable};

/// The value of a field that is blank, left off the end of its line, or only dashes.
pub(crate) const BLANK: i64 = i64::MIN;
/// As grey, the highest value of the file.
pub(crate) const HIGHEST: i64 = i64::MAX;

const HEADED: &str = "headed";
/// The habits that change what a board's numbers mean, in words. They are the first of [`Habit::ALL`].
const COUNTING: [&str; 4] =
    ["pieces counted from 0", "cells counted from 1", "anticlockwise turns", "the bottom row first"];

static KNOWN: LazyLock<Vec<FileLayout>> = LazyLock::new(|| {
    let row = |line: &'static str| {
        let [name, notation, programs] = [0, 1, 2].map(|at| line.split('|').nth(at).unwrap_or("").trim());
        FileLayout { name, programs, ..FileLayout::parse(notation).expect("the table is sound") }
    };
    include_str!("known.txt").lines().filter(|line| !line.starts_with('#')).map(row).collect()
});

/// How a piece file, a board or a list of hints is laid out.
///
/// It is parsed from a known name, or from one line such as `pieces header=side line=n,s,w,e grey=highest`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FileLayout {
    pub(crate) name: &'static str,
    pub(crate) programs: &'static str,
    pub(crate) is_pieces: bool,
    pub(crate) header: Vec<Field>,
    /// The keys that give the rows and the columns.
    pub(crate) keys: Vec<String>,
    pub(crate) line: Vec<Field>,
    pub(crate) grey: Option<i64>,
    pub(crate) numbering: Option<Numbering>,
    /// The order in which the board's program reads its piece file.
    pub(crate) sides: Option<SideOrder>,
    pub(crate) habits: [bool; Habit::ALL.len()],
    /// In how many traits it differs from the row of its name.
    pub(crate) departures: usize,
}

impl FileLayout {
    /// The layouts that are recognised without being named.
    pub fn known() -> &'static [Self] {
        &KNOWN
    }

    /// The name of a known layout. Any other has an empty one.
    pub fn name(&self) -> &str {
        self.name
    }

    /// The programs that write a known layout.
    pub fn programs(&self) -> &str {
        self.programs
    }

    /// Whether it is of a piece file, and not of a board or hints.
    #[doc(hidden)]
    pub fn is_of_pieces(&self) -> bool {
        self.is_pieces
    }

    pub(crate) fn named(name: &str) -> Option<&'static Self> {
        KNOWN.iter().find(|known| known.name == name)
    }

    pub(crate) fn has(&self, habit: Habit) -> bool {
        self.habits[habit as usize]
    }

    pub(crate) fn column(&self, field: Field) -> Option<usize> {
        let line = if self.is_scanned() { &[Field::Piece, Field::Turns] } else { &self.line[..] };
        line.iter().position(|&own| own == field)
    }

    /// Whether each line names its cell.
    pub(crate) fn is_hints(&self) -> bool {
        !self.is_pieces
            && (self.column(Field::Cell).or(self.column(Field::Row).and(self.column(Field::Col)))).is_some()
    }

    /// Whether its syntax shows by itself, so that the scanner finds it anywhere in a file.
    pub(crate) fn is_scanned(&self) -> bool {
        matches!(self.line[..], [Field::Slashed | Field::Colon | Field::Packed | Field::ByPiece])
    }

    /// Whether its cells are given by the numbers of pieces, and not by colours.
    pub(crate) fn has_pieces(&self) -> bool {
        let has = |field| self.column(field).is_some();
        !self.is_pieces && has(Field::Piece) && (has(Field::Turns) || !has(Field::North))
    }

    /// Whether two layouts of a board differ in nothing that matters but their numbering.
    pub(crate) fn counts_like(&self, other: &Self) -> bool {
        let counting = ..COUNTING.len();
        self.line == other.line
            && self.sides == other.sides
            && self.habits[counting] == other.habits[counting]
    }

    /// The layouts that a heading may describe: pieces, pieces whose labels are not their numbers, and a board.
    pub(crate) fn headed(line: &[Field]) -> Vec<Self> {
        let pieces = Self { name: HEADED, is_pieces: true, line: line.into(), ..Self::default() };
        let sides = line.iter().map(|&field| if field.is_side() { field } else { Field::Skip }).collect();
        vec![Self { is_pieces: false, ..pieces.clone() }, pieces.departing(|it| it.line = sides), pieces]
    }

    /// Whether a heading has placed its fields, column by column.
    pub(crate) fn is_headed(&self) -> bool {
        self.name == HEADED
    }

    /// How a board in it is read, as parts of a sentence.
    pub(crate) fn in_words(&self) -> Vec<String> {
        let mut parts =
            Vec::from_iter(self.numbering.map(|numbering| format!("in the {numbering} numbering")));
        parts.extend(COUNTING.iter().zip(self.habits).filter(|it| it.1).map(|it| format!("with {}", it.0)));
        if self.has_pieces() && self.column(Field::Turns).is_none() {
            parts.push("with the turns that match best".into());
        }
        parts.push(format!("as {}", self.described()));
        parts
    }

    /// The layout with one trait changed.
    pub(crate) fn departing(&self, change: impl FnOnce(&mut Self)) -> Self {
        let mut other = Self { departures: self.departures + 1, ..self.clone() };
        change(&mut other);
        other
    }

    /// Its notation, after its name if it is a known one.
    pub(crate) fn described(&self) -> String {
        Self::named(self.name)
            .filter(|_| self.departures == 0)
            .map_or(format!("`{self}`"), |it| format!("the layout {} (`{self}`)", it.name))
    }

    /// The same layout with the sides of its line in `order`.
    pub(crate) fn with_order(&self, order: SideOrder) -> Self {
        let mut sides = order.fields().into_iter();
        let side = |&field: &Field| if field.is_side() { sides.next().unwrap_or(field) } else { field };
        Self { line: self.line.iter().map(side).collect(), ..self.clone() }
    }

    fn parse(text: &str) -> Result<Self> {
        let mut layout = Self::default();
        for word in text.to_lowercase().split_whitespace() {
            let fields = |list: &str| list.split(',').map(str::parse).collect::<Result<_>>();
            match word.split_once('=').unwrap_or((word, "")) {
                ("pieces" | "board" | "hints", "") => layout.is_pieces = word == "pieces",
                ("header", list) => layout.header = fields(list)?,
                ("line", list) => layout.line = fields(list)?,
                ("keys", list) if list.split(',').count() == 2 => {
                    layout.keys = list.split(',').map(key).collect()
                }
                ("grey", "blank") => layout.grey = Some(BLANK),
                ("grey", "highest") => layout.grey = Some(HIGHEST),
                ("grey", value) if value.parse::<i32>().is_ok() => layout.grey = value.parse().ok(),
                ("numbering", name) => layout.numbering = Some(name.parse()?),
                ("sides", order) => layout.sides = Some(order.parse()?),
                (habit, "") if !layout.line.is_empty() => {
                    layout.habits[habit.parse::<Habit>()? as usize] = true
                }
                _ => refuse!(
                    "`{}` is not understood. `seamstress layouts --help` has the notation",
                    printable(word, 40)
                ),
            }
        }
        if !layout.has_pieces() && SideOrder::of(&layout.line).is_none() {
            refuse!("a layout needs a `line=` with n, e, s and w once each, or for a board with a piece");
        }
        Ok(layout)
    }
}

impl Format {
    /// The table of the solver that this format belongs to, if it belongs to one.
    pub(crate) fn numbering(self) -> Option<Numbering> {
        match self {
            // Its row names none, since that program's boards of other puzzles go by their piece files.
            Self::Anjou => Some(Numbering::HalfTurned),
            Self::Libblackwood => Self::Blackwood.numbering(),
            _ => FileLayout::named(self.names()[0])?.numbering,
        }
    }
}

impl FromStr for FileLayout {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::named(text.trim()).cloned().map_or_else(|| Self::parse(text), Ok)
    }
}

impl fmt::Display for FileLayout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |fields: &[Field]| Vec::from_iter(fields.iter().map(Field::to_string)).join(",");
        let named = |grey| [(BLANK, "blank"), (HIGHEST, "highest")].into_iter().find(|word| word.0 == grey);
        let traits = [
            ("header", Some(list(&self.header))),
            ("keys", Some(self.keys.join(","))),
            ("line", Some(list(&self.line))),
            ("grey", self.grey.map(|grey| named(grey).map_or(grey.to_string(), |word| word.1.into()))),
            ("numbering", self.numbering.as_ref().map(Numbering::to_string)),
            ("sides", self.sides.as_ref().map(SideOrder::to_string)),
        ];
        let of_cells = if self.is_hints() { "hints" } else { "board" };
        f.write_str(if self.is_pieces { "pieces" } else { of_cells })?;
        for (name, value) in traits {
            value.filter(|value| !value.is_empty()).map_or(Ok(()), |value| write!(f, " {name}={value}"))?;
        }
        Habit::ALL.iter().filter(|&&habit| self.has(habit)).try_for_each(|habit| write!(f, " {habit}"))
    }
}
