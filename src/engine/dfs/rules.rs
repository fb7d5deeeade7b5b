//! What a depth-first search may place.

use crate::puzzle::{Colour, Faces};

/// What is allowed once the cell at one depth is filled.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limit {
    /// The most breaks so far.
    pub breaks: u8,
    /// The fewest half-edges of the quota's colours so far.
    pub quota: u16,
    /// Whether a seam between two frame cells may break here.
    pub ring_breaks: bool,
}

/// How close together breaks may lie.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Adjacent {
    /// One placement may make two.
    #[default]
    Allowed,
    /// One placement makes at most one.
    NotAtOnce,
    /// No cell of the course has two.
    Never,
}

impl Adjacent {
    /// The most breaks that one placement may make.
    pub(super) fn at_once(self) -> u8 {
        if self == Self::Allowed { 2 } else { 1 }
    }
}

/// The rules of a search. The default, with a default limit for each depth, is every filling without a break.
#[derive(Clone, Debug, Default)]
pub struct Rules {
    /// One for each depth.
    pub limits: Vec<Limit>,
    pub quota_colours: Vec<Colour>,
    pub adjacent: Adjacent,
    /// From this depth on, cut partial boards that cannot end with this many breaks or fewer.
    pub tail_bound: Option<(usize, usize)>,
    /// For each depth, what clauses have struck from its candidates, in order. Depths past the end have nothing struck.
    pub struck: Vec<Vec<Faces>>,
}
