//! The choice of method.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result, refuse};

/// A way to prove a ceiling.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// The lowest ceiling that the others reach in the time given.
    #[default]
    Best,
    /// The count of sides by colour.
    Supply,
    /// The LP that pairs sides of one colour, wherever their pieces lie.
    Pairing(Rotations),
    /// The LP over (cell, piece, turn), with a flow of each colour across each seam.
    Placement,
    /// The best assignment of pieces against the pins, with every other seam taken to match.
    Assignment,
    /// Exact claims about the region and about disjoint parts of it.
    Claims,
}

/// How the pairing LP treats the turns of a piece.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rotations {
    /// Each side may point anywhere.
    #[default]
    Free,
    /// The four sides of a piece share one mix of turns.
    Consistent,
}

/// Reads a method's name. `pairing` has free rotations.
impl FromStr for Method {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let pairing = Self::Pairing(Rotations::Free);
        let all = [Self::Best, Self::Supply, pairing, Self::Placement, Self::Assignment, Self::Claims];
        match all.into_iter().find(|method| method.to_string().eq_ignore_ascii_case(text)) {
            Some(method) => Ok(method),
            None => {
                refuse!(
                    "`{text}` is not a method. Use best, supply, pairing, placement, assignment or claims"
                )
            }
        }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Best => "best",
            Self::Supply => "supply",
            Self::Pairing(_) => "pairing",
            Self::Placement => "placement",
            Self::Assignment => "assignment",
            Self::Claims => "claims",
        })
    }
}

impl FromStr for Rotations {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.to_lowercase().as_str() {
            "free" => Ok(Self::Free),
            "consistent" => Ok(Self::Consistent),
            "fixed" => {
                refuse!("the pairing with fixed rotations is not a bound. It is among the diagnostics")
            }
            _ => refuse!("`{text}` is not a choice of rotations. Use free or consistent"),
        }
    }
}

impl fmt::Display for Rotations {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Free => "free",
            Self::Consistent => "consistent",
        })
    }
}
