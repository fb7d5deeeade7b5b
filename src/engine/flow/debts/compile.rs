//! From clauses to the debts of each depth.
//!
//! A state holds only its pool and its frontier. So a clause whose region is all ahead becomes a test of those, at two depths at
//! most. One whose region has been entered is of use only if it waits for a single placement and there has been no break.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Debts, Fit, Seam, Test, key};
use crate::check::Clauses;
use crate::course::{Across, Course, Slots, pins_to_come};
use crate::engine::flow::state::Known;
use crate::puzzle::{Board, Cell, Clause, Faces, Region, Side};

/// A depth tests so many sets of seams at most, and so many pools for each way to colour one.
const MOST_TESTS: usize = 8;
const MOST_POOLS: usize = 16;

fn mark(depth: usize) -> u8 {
    (1 + depth % 255) as u8
}

/// What the clauses so far ask of one depth.
#[derive(Default)]
struct Draft {
    /// With the position of a clause for each.
    first: BTreeMap<Faces, usize>,
    tests: BTreeMap<Vec<Seam>, Test>,
    /// The depths at which what is charged here may be paid.
    due: BTreeSet<usize>,
}

struct Compiler<'a> {
    course: &'a Course,
    slots: &'a Slots,
    region: Region,
    depths: FxHashMap<Cell, usize>,
    drafts: Vec<Draft>,
}

impl Compiler<'_> {
    /// Enters a clause, given the `board` that has the course's pins and those that it waits for.
    fn add(
        &mut self,
        position: usize,
        clause: &Clause,
        to_come: &[(Cell, Faces)],
        board: &Board,
    ) -> Option<()> {
        let (floor, depth) = (clause.floor(board, &self.region)?, |cell: Cell| self.depths[&cell]);
        let (entered, last_pin) =
            (floor.cells.cells().map(depth).min()?, to_come.iter().map(|pin| depth(pin.0)).max()?);
        let mut facing = Vec::new();
        for &(cell, faces) in to_come {
            let sides = board.grid().neighbours(cell).filter(|&(_, next)| floor.cells.contains(next));
            facing.extend(sides.map(|(side, _)| (depth(cell), side, faces[side].index() as u8)));
        }
        let (shown, due) = (facing.iter().map(|seam| seam.0).max(), floor.cells.cells().map(depth));
        if floor.cells.len() < clause.order.len() || entered <= shown.unwrap_or(0) {
            let [(_, faces)] = to_come else { return None };
            self.drafts[last_pin].first.insert(*faces, position);
            self.drafts[last_pin].due.extend(due.filter(|&later| later > last_pin));
            return Some(());
        }
        let in_pool =
            |pin: &(Cell, Faces)| Some(self.course.pool.binary_search(&board.get(pin.0)?.piece).ok()? as u16);
        let pieces: Box<[u16]> = to_come.iter().map(in_pool).collect::<Option<_>>()?;
        // As soon as its colours are shown, since its pieces may have gone elsewhere, and when they have gone where it has them.
        for at in BTreeSet::from_iter(shown.into_iter().chain([last_pin.min(entered - 1)])) {
            let seam = |&(depth, side, _): &(usize, _, u8)| match depth == at {
                true => Seam::Side(side as usize),
                false => Seam::Slot(self.slots.of(depth, side).index::<256>()),
            };
            let test = self.drafts[at].tests.entry(facing.iter().map(seam).collect()).or_default();
            let pools = test.entry(key(facing.iter().map(|seam| seam.2))).or_default();
            pools.extend((pools.len() < MOST_POOLS).then(|| (pieces.clone(), position)));
            self.drafts[at].due.extend(due.clone());
        }
        Some(())
    }
}

/// The debts of each depth that `clauses` touch, and the positions of the clauses that can apply.
pub fn compile(course: &Course, slots: &Slots, clauses: &Clauses) -> (Vec<Option<Box<Debts>>>, Vec<usize>) {
    if clauses.is_empty() {
        return Default::default();
    }
    let (cells, mut board) = (course.cells(), course.pins.clone());
    let drafts = cells.iter().map(|_| Draft::default()).collect();
    let depths = cells.iter().copied().zip(0..).collect();
    let mut compiler = Compiler { course, slots, region: cells.into(), depths, drafts };
    for (position, clause) in clauses.iter().enumerate() {
        let to_come = Vec::from_iter(pins_to_come(clause, &compiler.region));
        if to_come.iter().all(|&(cell, faces)| board.place_faces(cell, faces).is_ok()) {
            compiler.add(position, clause, &to_come, &board);
        }
        for (cell, _) in to_come {
            board.lift(cell);
        }
    }
    let (mut pays, mut used) = (vec![[false; 256]; course.len()], BTreeSet::new());
    for (depth, draft) in compiler.drafts.iter().enumerate() {
        draft.due.iter().for_each(|&later| pays[later][usize::from(mark(depth))] = true);
    }
    let (twins, mut owed_until) = (Arc::<[_]>::from(course.twins()), None);
    let level = |(depth, Draft { first, tests, due }): (usize, Draft)| {
        owed_until = owed_until.max(due.last().copied());
        owed_until.filter(|&last| last >= depth)?;
        let mut tests = Vec::from_iter(tests);
        tests.sort_by_key(|(_, test)| std::cmp::Reverse(test.len()));
        tests.truncate(MOST_TESTS);
        used.extend(tests.iter().flat_map(|(_, test)| test.values().flatten()).map(|lacking| lacking.1));
        used.extend(first.values().copied());
        let fits = course.fits(depth).iter().map(|fit| Fit {
            piece: fit.piece,
            faces: fit.faces.0.map(|colour| colour.index() as u8),
            is_first: first.contains_key(&fit.faces),
        });
        let known = |side: Side| match course.steps[depth].across[side as usize] {
            Across::Pin(colour) => Some((side as usize, Known::Pin(colour.index() as u8))),
            Across::Earlier(_) => Some((side as usize, Known::Slot(slots.of(depth, side)))),
            Across::Later(_) | Across::Nothing => None,
        };
        let (fits, filled) = (fits.collect(), Side::ALL.into_iter().filter_map(known).collect());
        let (mark, pays, twins) = (mark(depth), pays[depth], twins.clone());
        Some(Box::new(Debts { fits, filled, mark, pays, tests, twins, cut: 0.into() }))
    };
    (compiler.drafts.into_iter().enumerate().map(level).collect(), used.into_iter().collect())
}
