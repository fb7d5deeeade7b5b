//! The words of a layout: what a value is, the order of the sides, and how a board counts.

use std::{fmt, str::FromStr};

use heck::ToSnakeCase;
use seamstress_core::error::{Error, Result, refuse};
use seamstress_core::puzzle::Turn;

use crate::names::named;

/// Titles past so many are not read.
const MAX_COLUMNS: usize = 64;

named! {
    /// What a value is. Those up to `Piece` may head a column, by any of their names.
    Field, "a field" {
        North = ["n", "north", "top", "up"],
        East = ["e", "east", "right"],
        South = ["s", "south", "bottom", "down"],
        West = ["w", "west", "left"],
        Turns = ["turns", "turn", "rot", "rotation", "orientation"],
        Row = ["row", "r", "y"],
        Col = ["col", "column", "x"],
        Cell = ["cell", "pos", "position"],
        Piece = ["piece", "pieceid", "id", "tile", "number"],
        Slashed = ["piece/turns"],
        Colon = ["piece:turns"],
        Packed = ["packed"],
        ByPiece = ["by-piece"],
        Rows = ["rows"],
        Cols = ["cols"],
        Side = ["side"],
        Count = ["count"],
        Hints = ["hints"],
        Breaks = ["breaks"],
        Framed = ["framed"],
        Signed = ["signed"],
        Skip = ["_"],
    }
}

named! {
    /// A way in which a board departs from ours.
    Habit, "a trait of a board" {
        PiecesFrom0 = ["pieces-from-0"],
        CellsFrom1 = ["cells-from-1"],
        Anticlockwise = ["anticlockwise"],
        BottomUp = ["bottom-up"],
        RimTurns = ["rim-turns"],
        Commas = ["commas"],
        RowALine = ["row-a-line"],
    }
}

impl Field {
    pub fn is_side(self) -> bool {
        (self as usize) < 4
    }

    /// What each column holds, by the words of its title, as in `north_color` or `edgeN`. Of two titles for one
    /// field, the one that says it with the longer word has it, or else the first.
    pub fn of_titles(titles: &[impl AsRef<str>]) -> Vec<Self> {
        let named = |word: &str| Some((word.parse().ok().filter(|&it| it <= Self::Piece)?, word.len() > 1));
        let meaning = |title: &str| {
            let words = title.to_snake_case();
            words.split(|letter: char| !letter.is_alphabetic()).filter_map(named).min_by_key(|it| it.0)
        };
        let all = Vec::from_iter(titles.iter().take(MAX_COLUMNS).map(|title| meaning(title.as_ref())));
        let owner = |field| {
            [true, false].iter().find_map(|&long| all.iter().position(|it| *it == Some((field, long))))
        };
        let owned = |at: usize| all.get(at)?.map(|it| it.0).filter(|&field| owner(field) == Some(at));
        (0..titles.len()).map(|at| owned(at).unwrap_or(Self::Skip)).collect()
    }
}

/// The order in which a piece file lists the sides. It is parsed from four letters, such as `NSWE`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SideOrder([usize; 4]);

impl SideOrder {
    /// Every order that starts from the north. The others differ from these only by a turn of each piece.
    pub(crate) const ALL: [Self; 6] = [
        Self([0, 1, 2, 3]),
        Self([0, 2, 3, 1]),
        Self([0, 2, 1, 3]),
        Self([0, 3, 2, 1]),
        Self([0, 1, 3, 2]),
        Self([0, 3, 1, 2]),
    ];

    /// The order of the sides among `fields`, if each is there once.
    pub(crate) fn of(fields: &[Field]) -> Option<Self> {
        let sides =
            Vec::from_iter(fields.iter().filter(|field| field.is_side()).map(|&field| field as usize));
        sides.try_into().ok().map(Self).filter(|order| (0..4).all(|side| order.0.contains(&side)))
    }

    pub(crate) fn fields(self) -> [Field; 4] {
        self.0.map(|side| Field::ALL[side])
    }

    /// The order that reads the same columns as turned pieces.
    pub(crate) fn turned(self, turn: Turn) -> Self {
        Self(self.0.map(|side| (side + turn.quarters()) % 4))
    }

    /// North, east, south and west of each piece.
    pub(crate) fn arrange(self, pieces: &[[i64; 4]]) -> Vec<[i64; 4]> {
        let columns = [0, 1, 2, 3].map(|side| self.0.iter().position(|&own| own == side).unwrap_or(side));
        pieces.iter().map(|piece| columns.map(|column| piece[column])).collect()
    }
}

impl FromStr for SideOrder {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let letters = text.matches(|letter: char| letter.is_ascii_alphabetic());
        let fields = Vec::from_iter(letters.map(|letter| letter.parse().unwrap_or(Field::Skip)));
        match Self::of(&fields) {
            Some(order) if fields.len() == 4 => Ok(order),
            _ => refuse!("`{text}` is not a side order. Give N, E, S and W once each, such as NSWE"),
        }
    }
}

impl fmt::Display for SideOrder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.map(|side| ["N", "E", "S", "W"][side]).concat())
    }
}
