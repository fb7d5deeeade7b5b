//! A board that fills a claim's region, as reports give it.

use std::fmt;

use serde::{Serialize, Serializer};
use serde_json::json;

use crate::format::to_url;
use crate::puzzle::{Board, Claim};

/// A claim's pins with its region filled. In JSON it has `edges`, `url`, `score` and `breaks`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Filling {
    /// The whole board.
    pub board: Board,
    /// The breaks on the region's seams.
    pub breaks: usize,
}

impl Filling {
    /// `board` as a filling of the region of `claim`.
    #[doc(hidden)]
    pub fn new(claim: &Claim, board: Board) -> Self {
        Self { breaks: board.breaks_in(claim.region()), board }
    }
}

impl Serialize for Filling {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { board, breaks } = self;
        json!({"edges": board.edges(), "url": to_url(board), "score": board.score(), "breaks": breaks})
            .serialize(serializer)
    }
}

impl fmt::Display for Filling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (score, breaks, url) = (self.board.score(), self.breaks, to_url(&self.board));
        write!(
            f,
            "This board scores {score}, with {} on the region's seams:\n{url}",
            seamstress_core::counted(breaks, "break")
        )
    }
}
