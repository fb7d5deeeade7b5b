//! What a picture shows, and its captions.

use seamstress_core::counted;
use seamstress_core::puzzle::{Board, Region};

/// The most characters of a title that are kept.
pub(super) const MAX_TITLE: usize = 200;

#[derive(Clone, Debug)]
pub(super) struct Subject {
    pub board: Board,
    pub title: Option<String>,
    pub region: Option<Region>,
    pub max_breaks: Option<usize>,
    pub ceiling: Option<usize>,
    pub before: Option<Board>,
}

/// One board of a picture, and what is marked on it.
pub(super) struct Panel<'a> {
    pub board: &'a Board,
    pub caption: String,
    pub region: Region,
    /// The cells that differ between the two boards, if there are two.
    pub changed: Option<Region>,
}

impl Subject {
    pub fn title(&self) -> &str {
        self.title.as_deref().unwrap_or(self.board.puzzle().name())
    }

    pub fn changed(&self) -> Option<Region> {
        self.before.as_ref().map(|before| before.moved(&self.board).union(&self.board.moved(before)))
    }

    pub fn panels(&self) -> Vec<Panel<'_>> {
        let panel = |board, caption| Panel {
            board,
            caption,
            region: self.region.clone().unwrap_or_default(),
            changed: self.changed(),
        };
        let Some(before) = &self.before else { return vec![panel(&self.board, self.caption())] };
        let moved = before.moved(&self.board).len();
        vec![
            panel(before, format!("Before: {}", summary(before))),
            panel(&self.board, format!("After: {}, {moved} moved", summary(&self.board))),
        ]
    }

    fn caption(&self) -> String {
        let Some(region) = &self.region else { return format!("Score {}", summary(&self.board)) };
        let (cells, pins) =
            (counted(region.len(), "cell"), counted(self.board.without(region).placed(), "pin"));
        if let Some(score) = self.ceiling {
            return format!("Ceiling: with {pins}, no filling of {cells} scores above {score}");
        }
        match self.max_breaks {
            Some(0) => format!("Claim: with {pins}, no filling of {cells} is free of breaks"),
            Some(most) => format!("Claim: with {pins}, no filling of {cells} has {most} or fewer breaks"),
            None => {
                let breaks = counted(self.board.breaks_in(region), "break");
                format!("Score {}. Region: {cells}, {breaks}, {pins}", summary(&self.board))
            }
        }
    }
}

fn summary(board: &Board) -> String {
    let grid = board.grid();
    let mut parts =
        vec![format!("{}/{}", board.score(), grid.seams().count()), counted(board.breaks().len(), "break")];
    parts.extend((board.placed() < grid.area()).then(|| format!("{} placed", board.placed())));
    parts.extend((!board.puzzle().clues().is_empty()).then(|| counted(board.clues_in_place().len(), "clue")));
    parts.join(", ")
}
