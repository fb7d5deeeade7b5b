//! What an engine of the search for whole boards is given, and what it must do.
//!
//! Its table in a recipe is an [`Engine`]. For one [`Plan`] that makes a [`Hunter`], which all threads share. Each
//! thread calls it once, with a [`Hunt`] that takes the boards.

use fastrand::Rng;

use super::key::Check;
use super::meter::Meter;
use super::standing::{Cuts, Standing};
use crate::category::Category;
use crate::check::Clauses;
use crate::course::Course;
use crate::error::Result;
use crate::puzzle::{Board, Cell, Region};

/// [`Hunt::finish`] takes back this many cells of a partial board.
pub const TAKEN_BACK: usize = 8;
/// The placements that are left over for finishing the last board.
pub const KEPT_FOR_FINISHING: u64 = 1 << 15;

/// An engine, as the keys of its table in a recipe.
pub trait Engine: Check {
    /// How often a change has given the same keys and seed another result. A test replays stored tickets to enforce it.
    fn revision(&self) -> u32;

    /// Whether its keys count depths along the recipe's order, which must then be kept whatever the pins.
    fn counts_depths(&self) -> bool {
        false
    }

    /// About the most bytes that one thread takes within so many `placements`, if its keys can make that large.
    fn memory(&self, _plan: &Plan, _placements: u64) -> usize {
        0
    }

    /// Whether its work builds on earlier work, through a [`Standing`].
    fn has_standing(&self) -> bool {
        false
    }

    /// The positions of the plan's clauses that it can use.
    fn usable_clauses(&self, _plan: &Plan) -> Result<Vec<usize>> {
        Ok(Vec::new())
    }

    fn prepare<'a>(&'a self, plan: &'a Plan) -> Result<Box<dyn Hunter + 'a>>;
}

/// An engine that is set up for one plan.
pub trait Hunter: Sync {
    /// Finds boards on this thread, while the hunt [goes on](Hunt::goes_on) and there is anything left to try.
    fn hunt(&self, hunt: &mut dyn Hunt, rng: &mut Rng) -> Result<Tally>;

    /// How well a short run goes on from the plan's start. It means something only beside the figures of other starts
    /// on the same cells. An engine with a standing has one start, so it need not tell them apart.
    fn probe(&self, _hunt: &mut dyn Hunt, _rng: &mut Rng) -> Result<f32> {
        Ok(0.0)
    }

    /// Where the hunt stands now, and the part of its cuts that it has added to the plan's.
    fn standing(&self) -> Option<(Standing, Cuts)> {
        None
    }
}

/// One thread of a search, as an engine sees it.
pub trait Hunt<'a> {
    fn meter(&mut self) -> &mut Meter<'a>;

    /// Whether any thread has offered a board.
    fn has_a_board(&self) -> bool;

    /// Whether to begin another attempt: until the meter runs out, and in any case until there is a board.
    fn goes_on(&mut self) -> bool {
        self.meter().left() > KEPT_FOR_FINISHING || !self.has_a_board()
    }

    /// A fresh partial board to go on from, if the recipe has a beam that hands over.
    fn opening(&mut self, rng: &mut Rng) -> Result<Option<Board>>;

    /// Counts a full board, and saves it if it is to be kept.
    fn offer(&self, board: &Board) -> Result<()>;

    /// Offers a full board after its endgame.
    fn conclude(&mut self, board: Board) -> Result<()>;

    /// Fills the rest of a board whose pieces are a prefix of the plan's order, and concludes it.
    fn finish(&mut self, board: &Board, rng: &mut Rng) -> Result<()>;
}

/// What an engine has to say of one thread's hunt, apart from its boards.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    /// The most cells of the order that it filled within its rules, pins included, if it has such rules.
    pub deepest: Option<usize>,
    /// How many placements clauses struck from its tables, and how many roots they ruled out.
    pub struck: usize,
    pub roots_dropped: u64,
    /// How many placements all threads have cut so far, for a break that a clause foresaw.
    pub cut_early: u64,
}

/// What sets a campaign's ticket apart from a search with the same recipe.
#[derive(Clone, Copy, Debug, Default)]
pub struct Variation {
    /// How many pieces of the start are the ticket's root.
    pub root_cells: usize,
    /// Noise on top of the recipe's, in nats.
    pub jitter: f32,
}

/// A recipe applied to a board: what every attempt of one search has in common.
pub struct Plan<'a> {
    pub start: &'a Board,
    /// The cells that the search fills.
    pub region: Region,
    /// Every cell of the board. A recipe's depths count along this.
    pub order: Vec<Cell>,
    /// What counts. An engine that knows no better hunts for a score.
    pub category: Category,
    pub clauses: &'a Clauses,
    /// The most breaks of a board that earns an endgame, if the recipe has one.
    pub endgame_breaks: Option<usize>,
    pub ticket: Option<Variation>,
    /// Where earlier work left the hunt.
    pub standing: Option<&'a Standing>,
}

impl Plan<'_> {
    /// The course through the cells that `pins` leaves to be filled.
    pub fn course(&self, pins: &Board) -> Course {
        let cells: Vec<Cell> = self.cells_from(0).filter(|&cell| pins.get(cell).is_none()).collect();
        Course::new(pins, &cells)
    }

    /// The cells that the search fills at `depth` and after.
    pub fn cells_from(&self, depth: usize) -> impl Iterator<Item = Cell> + '_ {
        self.order.iter().skip(depth).copied().filter(|&cell| self.region.contains(cell))
    }

    /// How many of the cells of `course` come before `depth`.
    pub fn cells_before(&self, course: &Course, depth: usize) -> usize {
        self.cells_from(0).filter(|&cell| course.pins.get(cell).is_none()).count()
            - self.cells_from(depth).filter(|&cell| course.pins.get(cell).is_none()).count()
    }
}
