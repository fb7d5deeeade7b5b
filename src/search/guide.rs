//! What a search takes from its clauses, and what they bought.

use std::time::Instant;

use super::Options;
use super::strikes::{Strikes, pins_to_come};
use crate::error::Result;
use crate::puzzle::{Board, Cell, Clause, Floor, Region};

/// What clauses did for a search.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Savings {
    /// How many placements were struck from the depth-first search's candidate tables.
    pub struck: usize,
    /// How many roots were drawn and dropped.
    pub roots_dropped: u64,
    /// How many claims the endgame posed.
    pub endgames: u64,
    /// How many of those a clause settled with no search.
    pub cut: u64,
    /// How many clauses were learned during the run.
    pub learned: u64,
    /// The work of the endgames, learning included.
    pub spent: Work,
    /// The part of that which went on learning.
    pub learning: Work,
    /// With [`Options::compare`], the work of the same endgames with no clause.
    pub without_clauses: Option<Work>,
}

/// An amount of searching.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Work {
    /// The pieces put on the board.
    pub placements: u64,
    /// The time, added up over all threads.
    pub seconds: f64,
}

impl Work {
    pub(super) fn since(started: Instant, placements: u64) -> Self {
        Self { placements, seconds: started.elapsed().as_secs_f64() }
    }

    pub(super) fn add(&mut self, other: Self) {
        (self.placements, self.seconds) = (self.placements + other.placements, self.seconds + other.seconds);
    }
}

impl Savings {
    /// Adds what another thread saved.
    pub(super) fn add(&mut self, other: &Self) {
        self.roots_dropped += other.roots_dropped;
        self.endgames += other.endgames;
        self.cut += other.cut;
        self.learned += other.learned;
        self.spent.add(other.spent);
        self.learning.add(other.learning);
        other.without_clauses.inspect(|&work| self.without_clauses.get_or_insert_default().add(work));
    }
}

/// The clauses of a search, sorted by where they are used.
#[derive(Default)]
pub(super) struct Guide<'a> {
    pub(super) strikes: Strikes,
    /// Those that wait for pins, all of them in the root.
    roots: Vec<&'a Clause>,
    /// Those with a cell that an endgame refills.
    pub(super) endgames: Vec<&'a Clause>,
    /// For each cell of the board, the breaks that the recipe allows once it is filled, if it is before the probe.
    allowed: Vec<Option<usize>>,
}

impl<'a> Guide<'a> {
    /// `order` has every cell of the board, and `region` those that the search fills.
    pub(super) fn new(start: &Board, region: &Region, order: &[Cell], options: &'a Options) -> Result<Self> {
        let (keys, clauses) = (&options.recipe.keys, options.clauses.of(start.puzzle())?);
        let mut guide = Self { allowed: vec![None; order.len()], ..Self::default() };
        let rungs = keys.endgame.iter().flat_map(|endgame| endgame.ladder.get_ref());
        let first = rungs.map(|rung| rung.get_ref().rewind).min().unwrap_or(order.len());
        let ending: Region = order.iter().skip(first).copied().collect();
        guide
            .endgames
            .extend(clauses.clone().filter(|clause| clause.order.iter().any(|&cell| ending.contains(cell))));

        let Some(keys) = &keys.depth_first else { return Ok(guide) };
        let probe = keys.probe.as_ref().map_or(order.len(), |depth| *depth.get_ref());
        for (depth, &cell) in order.iter().enumerate().take(probe) {
            guide.allowed[start.grid().index(cell)] =
                Some(keys.breaks.get_ref().partition_point(|&at| at <= depth));
        }
        guide.strikes = Strikes::new(&options.clauses, start, region, |cell, floor| {
            guide.is_over_budget(start, [cell], floor)
        })?;
        let root: Region =
            order.iter().take(keys.root.as_ref().map_or(0, |depth| *depth.get_ref())).copied().collect();
        let waits_for_the_root = |clause: &&Clause| {
            pins_to_come(clause, region).all(|pin| root.contains(pin.0))
                && pins_to_come(clause, region).count() > 0
        };
        guide.roots.extend(clauses.filter(waits_for_the_root));
        Ok(guide)
    }

    /// Whether `floor` forces more breaks than the recipe allows by the time that its cells and `pins` are filled.
    fn is_over_budget(&self, board: &Board, pins: impl IntoIterator<Item = Cell>, floor: &Floor) -> bool {
        let mut allowed = floor.cells.cells().chain(pins).map(|cell| self.allowed[board.grid().index(cell)]);
        allowed.all(|breaks| breaks.is_some_and(|breaks| breaks < floor.least))
    }

    /// Whether the depth-first search cannot get to its goal from `root`, with `region` the cells that it fills.
    pub(super) fn rules_out(&self, root: &Board, region: &Region) -> bool {
        let floors = self.roots.iter().filter_map(|clause| clause.floor(root, region));
        floors.into_iter().any(|floor| self.is_over_budget(root, [], &floor))
    }
}
