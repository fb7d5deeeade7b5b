//! A recipe applied to a board: what every attempt of one search has in common.

use super::Options;
use super::course::Course;
use super::guide::Guide;
use super::order::sweeps;
use super::recipe::{BeamKeys, Recipe};
use crate::error::{Result, refuse};
use crate::puzzle::{Board, Cell, Region};

pub(super) struct Plan<'a> {
    pub(super) options: &'a Options,
    pub(super) start: &'a Board,
    /// The cells that the search fills.
    pub(super) region: Region,
    /// Every cell of the board. A recipe's depths count along this.
    pub(super) order: Vec<Cell>,
    /// The recipe's beam, or the default one for finishing what the depth-first search leaves.
    pub(super) beam: BeamKeys,
    pub(super) guide: Guide<'a>,
}

impl<'a> Plan<'a> {
    pub(super) fn new(start: &'a Board, options: &'a Options) -> Result<Self> {
        let (recipe, region) = (&options.recipe, start.empty_cells().minus(&options.held.cells(start)?));
        recipe.check_for(start.puzzle())?;
        if let Some(seam) = start.breaks().first().filter(|_| options.clean) {
            refuse!(
                "the board has a break at {seam}, so it cannot be made clean. `convert --clean` lifts its breaks"
            );
        }
        let mut order = recipe.order(start.grid())?;
        let clues = start.clues_in_place();
        let mut to_come = order.iter().skip_while(|&&cell| !region.contains(cell));
        if recipe.keys.depth_first.is_none()
            && to_come.any(|&cell| start.get(cell).is_some() && !clues.contains(cell))
        {
            // The pins are not a prefix of the recipe's order, and a beam has no depths that tie it to that.
            order.retain(|&cell| !region.contains(cell));
            order.append(&mut sweeps(start, &region)[0]);
        }
        // A change to the default recipe's beam changes what other recipes find, and needs a new `ENGINE`.
        let beam = recipe.keys.beam.clone().or_else(|| Recipe::default().keys.beam);
        let guide = Guide::new(start, &region, &order, options)?;
        Ok(Self { options, start, region, order, beam: beam.expect("the default recipe has a beam"), guide })
    }

    /// The course through the cells that `pins` leaves to be filled.
    pub(super) fn course(&self, pins: &Board) -> Course {
        let cells: Vec<Cell> = self.cells_from(0).filter(|&cell| pins.get(cell).is_none()).collect();
        Course::new(pins, &cells)
    }

    /// The cells that the search fills at `depth` and after.
    pub(super) fn cells_from(&self, depth: usize) -> impl Iterator<Item = Cell> + '_ {
        self.order.iter().skip(depth).copied().filter(|&cell| self.region.contains(cell))
    }

    /// How many of the cells of `course` come before `depth`.
    pub(super) fn cells_before(&self, course: &Course, depth: usize) -> usize {
        self.cells_from(0).filter(|&cell| course.pins.get(cell).is_none()).count()
            - self.cells_from(depth).filter(|&cell| course.pins.get(cell).is_none()).count()
    }
}
