//! What a search is asked for, and the plan that follows from that.

use std::path::PathBuf;

use crate::category::{Category, best_scan};
use crate::check::Clauses;
use crate::course::sweeps;
use crate::engine::hunt::{Engine, Plan};
use crate::error::{Result, refuse};
use crate::puzzle::{Board, Cell, Held, Region};
use crate::recipe::Recipe;
use crate::steer::Signals;
use crate::store::Store;

/// What a [`search`](super::search) is after.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// How to search.
    pub recipe: Recipe,
    /// The least score of a board that is kept. Without one, each board that beats all before it is kept.
    pub keep: Option<usize>,
    /// The most placements, over all threads. A limit too small for one board is overrun by what that takes.
    pub placements: Option<u64>,
    /// What to hunt for. Its count stands in for the score, and its own recipe for the default.
    pub category: Category,
    /// The same as [`Category::Clean`], whatever [`category`](Self::category) says.
    pub clean: bool,
    /// The clues that the first board must have, and empty cells that stay empty.
    pub held: Held,
    /// Clauses to prune with. They are not replayed: a false one can lose boards, but cannot make a wrong one.
    pub clauses: Clauses,
    /// A store, whose clauses join those, and which keeps the endgames that take real time to settle.
    pub store: Option<Store>,
    /// Learn clauses from the endgames that fail, for their siblings. It is on by default.
    pub learn: bool,
    /// Play each endgame a second time with no clause, to measure what they save.
    pub compare: bool,
    /// A folder in which each board that is kept is saved as a link, named by its score and id.
    pub out: Option<PathBuf>,
    /// The file that always holds the best board so far, in the format that its extension suggests.
    pub output: Option<PathBuf>,
    /// The file that keeps the hunt's state. If it exists, the search goes on from it, and with its recipe if
    /// [`recipe`](Self::recipe) is the default.
    pub resume: Option<PathBuf>,
    /// When to stop, and whom to tell of a new best.
    pub signals: Signals,
}

impl Default for Options {
    fn default() -> Self {
        let (recipe, keep, placements, held, clauses, out, output, resume, signals) = Default::default();
        Self {
            recipe,
            keep,
            placements,
            category: Category::default(),
            clean: false,
            held,
            clauses,
            store: None,
            learn: true,
            compare: false,
            out,
            output,
            resume,
            signals,
        }
    }
}

impl Options {
    pub(crate) fn goal(&self) -> Category {
        if self.clean { Category::Clean } else { self.category }
    }

    /// The most that a board from `start` can reach, where the empty cells that are held stay empty. A higher
    /// [`keep`](Self::keep) keeps nothing.
    pub fn highest_from(&self, start: &Board) -> Result<usize> {
        let (goal, grid, holes) = (self.goal(), start.grid(), self.holes(start)?);
        let counts =
            |cell: &Cell| !(holes.contains(*cell) || goal == Category::Interior && grid.on_frame(*cell));
        Ok(match goal {
            Category::Clean | Category::Prefix => grid.cells().filter(counts).count(),
            _ => grid.seams().filter(|seam| seam.cells().iter().all(counts)).count(),
        })
    }

    /// The cells of `start` that stay empty.
    pub(crate) fn holes(&self, start: &Board) -> Result<Region> {
        Ok(self.held.cells(start)?.within(&start.empty_cells()))
    }

    /// Refuses a recipe that needs more memory than there is for so many `threads` of so many `placements` each.
    pub(crate) fn check_memory(&self, plan: &Plan, placements: u64, threads: usize) -> Result<()> {
        let (keys, hunting) = (&self.recipe.keys, self.recipe.keys.engine());
        let opening = keys.beam.as_ref().filter(|beam| beam.until.is_some()).map(|beam| beam as &dyn Engine);
        let each = opening.into_iter().chain([hunting]).map(|engine| engine.memory(plan, placements)).sum();
        let advice = "Use fewer threads, or give a beam a smaller `width`";
        crate::memory::require("the recipe", each, threads).map_err(|error| error.and(advice))
    }

    /// The plan for filling the empty cells of `start`.
    pub(crate) fn plan<'a>(&'a self, start: &'a Board) -> Result<Plan<'a>> {
        let (recipe, region) = (&self.recipe, start.empty_cells().minus(&self.held.cells(start)?));
        recipe.check_for(start.puzzle())?;
        if let Some(seam) = start.breaks().first().filter(|_| self.goal() == Category::Clean) {
            refuse!(
                "the board has a break at {seam}, so it cannot be made clean. `convert --clean` lifts its breaks"
            );
        }
        let (mut order, clues) = (recipe.order(start.grid())?, start.clues_in_place());
        let mut to_come = order.iter().skip_while(|&&cell| !region.contains(cell));
        let (is_free, is_pin) = (!recipe.keys.engine().counts_depths(), |&cell: &Cell| {
            start.get(cell).is_some() && !clues.contains(cell)
        });
        if is_free && self.goal() == Category::Prefix && order.iter().any(is_pin) {
            order = best_scan(start);
        } else if is_free && to_come.any(is_pin) {
            // The pins are not a prefix of the recipe's order, and nothing ties the engine to that.
            order.retain(|&cell| !region.contains(cell));
            order.append(&mut sweeps(start, &region)[0]);
        }
        // Clauses for another puzzle are refused, whether or not the engine would use them.
        drop(self.clauses.of(start.puzzle())?);
        let endgame_breaks = recipe.keys.endgame.as_ref().map(|endgame| endgame.most_breaks(start.grid()));
        Ok(Plan {
            start,
            region,
            order,
            category: self.goal(),
            clauses: &self.clauses,
            endgame_breaks,
            ticket: None,
            standing: None,
        })
    }
}
