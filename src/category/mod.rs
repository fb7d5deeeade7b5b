//! What records count, and the published records of the official puzzle.
//!
//! ```
//! use seamstress::category::Category;
//! use seamstress::format::read_board;
//! use seamstress::puzzle::Puzzle;
//!
//! let link = include_str!("../../instances/boards/463-five-clue.url");
//! let board = read_board(link.as_bytes(), &Puzzle::eternity2())?;
//! let interior: Category = "interior".parse()?;
//! assert!(interior.count(&board) < interior.most(board.puzzle()));
//! assert!(Category::Matches.standing(&board).is_some_and(|standing| !standing.is_above()));
//! # Ok::<(), seamstress::Error>(())
//! ```

mod counts;
mod records;
#[cfg(test)]
mod tests;

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

pub use counts::Counts;
pub(crate) use counts::best_scan;
pub use records::{Record, Standing, records};

use crate::error::{Error, Result, refuse};
use crate::puzzle::{Board, Puzzle};

/// What a record counts. More is better in each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Category {
    /// The score: the seams that match.
    #[default]
    Matches,
    /// The pieces that are left when the fewest are lifted to leave no break. Clues that are in place stay.
    Clean,
    /// The cells that are filled with no break among them, row by row from a corner, in the best of the eight scans.
    Prefix,
    /// The matching seams between two cells off the rim.
    Interior,
}

impl Category {
    /// Every category, the default first.
    pub const ALL: &[Self] = &[Self::Matches, Self::Clean, Self::Prefix, Self::Interior];

    /// The name that `--category` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Matches => "matches",
            Self::Clean => "clean",
            Self::Prefix => "prefix",
            Self::Interior => "interior",
        }
    }

    /// The words that follow a count, as in `247 pieces with no break`.
    pub fn unit(self) -> &'static str {
        match self {
            Self::Matches => "matching seams",
            Self::Clean => "pieces with no break",
            Self::Prefix => "cells in a row with no break",
            Self::Interior => "matching interior seams",
        }
    }

    /// The count of `board`, full or not.
    pub fn count(self, board: &Board) -> usize {
        match self {
            Self::Matches => board.score(),
            _ => Counts::of(board.layout(), board.puzzle()).get(self),
        }
    }

    /// The count of a perfect board of `puzzle`.
    pub fn most(self, puzzle: &Puzzle) -> usize {
        match self {
            Self::Matches => counts::seams(puzzle.grid(), 0),
            Self::Clean | Self::Prefix => puzzle.grid().area(),
            Self::Interior => counts::seams(puzzle.grid(), 2),
        }
    }
}

impl Counts {
    /// The count in `category`.
    pub fn get(&self, category: Category) -> usize {
        match category {
            Category::Matches => self.score,
            Category::Clean => self.clean,
            Category::Prefix => self.prefix,
            Category::Interior => self.interior,
        }
    }
}

impl fmt::Display for Category {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Category {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match Self::ALL.iter().find(|category| category.name().eq_ignore_ascii_case(text.trim())) {
            Some(&category) => Ok(category),
            None => refuse!("`{text}` is not a category. Use matches, clean, prefix or interior"),
        }
    }
}
