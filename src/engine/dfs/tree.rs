//! The tree of a search: a course, its rules, and the tables for both.

use fastrand::Rng;

use super::node::SMALL;
use super::rules::{Adjacent, Limit, Rules};
use super::table::{Shape, Stage, Table};
use crate::course::{Course, Slot, Slots};
use crate::error::Result;
use crate::puzzle::Side;

pub struct Tree<'a> {
    pub(super) course: &'a Course,
    pub(super) slots: Slots,
    pub(super) rules: Rules,
    pub(super) stages: Vec<Stage>,
    pub(super) tables: Vec<Table>,
    /// For each piece of the pool, an identical one that must be placed before it, so that no board comes twice.
    pub(super) twins: Option<Vec<Option<u16>>>,
}

impl<'a> Tree<'a> {
    /// With an `rng`, candidates that tie are tried in a random order, which does not depend on what is struck.
    pub fn new(course: &'a Course, mut rules: Rules, rng: Option<&mut Rng>) -> Result<Self> {
        let (grid, slots, twins) = (course.grid(), Slots::new(course)?, course.twins());
        // Parity and demand count the whole pool's colours, which says nothing if some pieces stay off the board.
        rules.tail_bound = rules.tail_bound.filter(|_| course.len() == course.pool.len());
        let seed = rng.map(|rng| rng.u64(..));
        let (mut shapes, mut tables, mut stages) = (Vec::new(), Vec::new(), Vec::new());
        for (depth, (step, &limit)) in course.steps.iter().zip(&rules.limits).enumerate() {
            let on_ring =
                |side| grid.neighbour(step.cell, side).is_some_and(|other| grid.on_ring(step.cell, other));
            let at_once = limit.breaks.min(rules.adjacent.at_once());
            let shape = Shape {
                rim: grid.rim(step.cell),
                pins: step.pins().collect(),
                keyed: step.earlier().map(|(side, _)| side).take(2).collect(),
                shown: step.later().map(|(side, _)| side).take(2).collect(),
                may_break: Side::ALL.map(|side| at_once > 0 && (limit.ring_breaks || !on_ring(side))),
                at_once,
                struck: rules.struck.get(depth).cloned().unwrap_or_default(),
            };
            let slots_of = |sides: &[Side], none| {
                [0, 1].map(|nth| sides.get(nth).map_or(none, |&side| slots.of(depth, side)))
            };
            let (reads, writes) = (slots_of(&shape.keyed, Slot::GREY), slots_of(&shape.shown, Slot::SPARE));
            let table = shapes.iter().position(|known| *known == shape).unwrap_or_else(|| {
                tables.push(Table::new(&shape, step, course.fits(depth), &rules.quota_colours, seed));
                shapes.push(shape);
                tables.len() - 1
            });
            let irregular = step.earlier().count().max(step.later().count()) > 2
                || (rules.adjacent == Adjacent::Never && at_once > 0)
                || rules.tail_bound.is_some_and(|(from, _)| depth >= from);
            // A quota that has not risen is already met.
            let risen = rules.limits[..depth].last().is_none_or(|last| limit.quota > last.quota);
            let limit = Limit { quota: if risen { limit.quota } else { 0 }, ..limit };
            stages.push(Stage { table, limit, reads, writes, irregular });
        }
        Ok(Self {
            course,
            slots,
            rules,
            stages,
            tables,
            twins: twins.iter().any(Option::is_some).then_some(twins),
        })
    }

    /// Whether its nodes fit the [`SMALL`] sizes.
    pub fn is_small(&self) -> bool {
        self.course.pool.len() <= 64 * SMALL.0 && self.slots.needed <= SMALL.1
    }
}
