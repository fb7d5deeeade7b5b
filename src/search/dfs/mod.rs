//! The depth-first search: candidate tables, a quota, and breaks that are released late.
//!
//! A [`Tree`] fixes what is searched. A [`Walk`] goes through it.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod table;
mod tail;
#[cfg(test)]
mod tests;
mod walk;

use fastrand::Rng;

use super::course::Course;
use super::slots::{MOST_SLOTS, Slot, Slots};
use crate::error::Result;
use crate::puzzle::{Colour, Faces, Side};
use table::{Shape, Table};
pub(super) use walk::{Event, Node, Walk};

/// The words and slots of a node for up to 256 pieces, in an order that sweeps the board: one cache line.
pub(super) const SMALL: (usize, usize) = (4, 28);
/// Those for any course.
pub(super) const LARGE: (usize, usize) = (16, MOST_SLOTS);

/// What is allowed once the cell at one depth is filled.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Limit {
    /// The most breaks so far.
    pub(super) breaks: u8,
    /// The fewest half-edges of the quota's colours so far.
    pub(super) quota: u16,
    /// Whether a seam between two frame cells may break here.
    pub(super) ring_breaks: bool,
}

/// How close together breaks may lie.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Adjacent {
    /// One placement may make two.
    #[default]
    Allowed,
    /// One placement makes at most one.
    NotAtOnce,
    /// No cell of the course has two.
    Never,
}

/// The rules of a search. The default, with a default limit for each depth, is every filling without a break.
#[derive(Clone, Debug, Default)]
pub(super) struct Rules {
    /// One for each depth.
    pub(super) limits: Vec<Limit>,
    pub(super) quota_colours: Vec<Colour>,
    pub(super) adjacent: Adjacent,
    /// From this depth on, cut partial boards that cannot end with this many breaks or fewer.
    pub(super) tail_bound: Option<(usize, usize)>,
    /// For each depth, what clauses have struck from its candidates, in order. Depths past the end have nothing struck.
    pub(super) struck: Vec<Vec<Faces>>,
}

/// What the walk needs at one depth.
struct Stage {
    table: usize,
    limit: Limit,
    /// The slots of the first two sides that face earlier cells, and of the first two that face later ones.
    reads: [Slot; 2],
    writes: [Slot; 2],
    /// Whether there is more to do here than the table has done.
    irregular: bool,
}

pub(super) struct Tree<'a> {
    course: &'a Course,
    slots: Slots,
    rules: Rules,
    stages: Vec<Stage>,
    tables: Vec<Table>,
    /// For each piece of the pool, an identical one that must be placed before it, so that no board comes twice.
    twins: Option<Vec<Option<u16>>>,
}

impl<'a> Tree<'a> {
    /// With an `rng`, candidates that tie are tried in a random order, which does not depend on what is struck.
    pub(super) fn new(course: &'a Course, mut rules: Rules, rng: Option<&mut Rng>) -> Result<Self> {
        let (grid, slots, twins) = (course.grid(), Slots::new(course)?, course.twins());
        // Parity and demand count the whole pool's colours, which says nothing if some pieces stay off the board.
        rules.tail_bound = rules.tail_bound.filter(|_| course.len() == course.pool.len());
        let seed = rng.map(|rng| rng.u64(..));
        let (mut shapes, mut tables, mut stages) = (Vec::new(), Vec::new(), Vec::new());
        for (depth, (step, &limit)) in course.steps.iter().zip(&rules.limits).enumerate() {
            let on_ring =
                |side| grid.neighbour(step.cell, side).is_some_and(|other| grid.on_ring(step.cell, other));
            let at_once = limit.breaks.min(if rules.adjacent == Adjacent::Allowed { 2 } else { 1 });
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
    pub(super) fn is_small(&self) -> bool {
        self.course.pool.len() <= 64 * SMALL.0 && self.slots.needed <= SMALL.1
    }
}
