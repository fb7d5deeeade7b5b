//! What a repair must keep to: the cells that may change, and how many of them may move.

use seamstress_core::counted;

use super::options::{Move, Options};
use crate::error::{Result, refuse};
use crate::puzzle::{Board, Held, Region};

pub struct Limits<'a> {
    /// The board that was given, against which moved cells are counted.
    pub input: &'a Board,
    /// The input with its missing clues put in. The cells that they came from are empty.
    pub start: Board,
    pub free: Region,
    pub max_moved: usize,
}

/// A board with its score and the number of the input's cells that it has moved.
#[derive(Clone)]
pub struct Candidate {
    pub board: Board,
    pub score: usize,
    pub moved: usize,
}

impl<'a> Limits<'a> {
    /// Only cells `within` that region are free, apart from those that the clues came from.
    pub fn new(input: &'a Board, options: &Options, within: Option<&Region>) -> Result<Self> {
        if options.moves.iter().all(|&chosen| chosen == Move::Store) {
            refuse!("a repair needs at least one move");
        }
        let pinned = options.held.pin.as_ref().map(|pin| pin.resolve(input)).transpose()?.unwrap_or_default();
        let mut board = input.clone();
        for (cell, clue) in options.held.missing_clues(input) {
            let holds_clue = |&other: &_| board.get(other).is_some_and(|there| there.piece == clue.piece);
            let disturbed: Region = input.grid().cells().filter(holds_clue).chain([cell]).collect();
            if let Some(kept) =
                disturbed.cells().find(|&cell| pinned.contains(cell) && input.get(cell).is_some())
            {
                refuse!("the clue at {cell} (piece {}) cannot be put in while {kept} is pinned", clue.piece);
            }
            board = board.without(&disturbed);
            board.place(cell, clue)?;
        }
        let (needed, limit) = (input.moved(&board).len(), options.move_limit());
        if needed > limit {
            refuse!("putting the clues in moves {}, but at most {limit} may move", counted(needed, "cell"));
        }
        let vacated = board.empty_cells().minus(&input.empty_cells());
        let clues = Held::new(options.held.clues, None).cells(&board)?;
        let wanted = match &options.region {
            Some(region) => region.resolve(input)?.union(&vacated),
            None => input.grid().cells().collect(),
        };
        let free = wanted.minus(&clues).minus(&pinned);
        let free = within.map_or(free.clone(), |region| free.within(&region.union(&vacated)));
        Ok(Self { input, start: board, free, max_moved: limit })
    }

    pub fn candidate(&self, board: Board) -> Candidate {
        Candidate { score: board.score(), moved: self.input.moved(&board).len(), board }
    }

    /// How many more cells `candidate` may move, and the cells that it can change at no further cost.
    pub fn allowance(&self, candidate: &Candidate) -> (usize, Region) {
        (
            self.max_moved - candidate.moved,
            self.input.moved(&candidate.board).union(&self.input.empty_cells()),
        )
    }

    /// Whether the limit on moved cells leaves any cell that could change.
    pub fn can_move(&self) -> bool {
        self.max_moved > 0 || !self.input.empty_cells().within(&self.free).is_empty()
    }
}
