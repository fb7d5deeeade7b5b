//! The exhaustive search of one case.
//!
//! It is depth first over batches: a few hundred partial fillings go through each step together. One filling
//! at a time, nearly every placement costs a mispredicted branch. In a batch, a candidate is always written
//! and the end of the output moves on only if it fits, so the loops have no branch that depends on the data.

use std::collections::HashMap;
use std::ops::ControlFlow::{self, Continue};

use super::packing::{Field, Packing, SPENT, Seams};
use super::problem::{Problem, Profile};
use super::table::{CHUNK, FIT_BITS, MAX_ROOM, Table};
use crate::puzzle::{Case, Cell, Faces, Side};

/// A step hands on its output once it has this many states.
const BATCH: usize = 256;
/// A pair is an entry of a candidate list with the index of its parent state above these bits.
const ENTRY_BITS: u32 = FIT_BITS + 2;
/// The watcher is asked whether to go on after about this many placements.
const POLL: u64 = 1 << 15;

/// One of `count` shares of a case, which are told apart by a hash of the state after `depth` steps.
#[derive(Clone, Copy, Debug)]
pub struct Slice {
    pub depth: usize,
    pub index: u64,
    pub count: u64,
}

impl Slice {
    pub const WHOLE: Self = Self { depth: 0, index: 0, count: 1 };

    fn holds(self, state: &[u64]) -> bool {
        let mix = |hash: u64, word: &u64| (hash ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
        (mix(state.iter().fold(0, mix), &0) >> 8) % self.count == self.index
    }
}

/// Receives what a search finds, and may end it.
pub trait Watcher {
    /// Called now and then with the placements made since the last call.
    fn tick(&mut self, placements: u64) -> ControlFlow<()>;
    fn found(&mut self, filling: Vec<(Cell, Faces)>) -> ControlFlow<()>;
}

/// One thread's search, whose candidate tables serve every case of a problem.
pub struct Search<'a> {
    problem: &'a Problem,
    tables: Vec<Table>,
    table_of: HashMap<(usize, [Option<Side>; 2]), usize>,
}

impl<'a> Search<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        Self { problem, tables: Vec::new(), table_of: HashMap::new() }
    }

    /// Shows `watcher` every filling in a slice of `case`. `Continue` means that none was left out.
    pub fn run(&mut self, case: &Case, slice: Slice, watcher: &mut dyn Watcher) -> ControlFlow<()> {
        let order: Vec<usize> = case.order.iter().map(|&cell| self.problem.site(cell)).collect();
        let Some(limits) = self.capped(&order, &case.limits) else { return Continue(()) };
        let packing = Packing::new(self.problem, &order);
        let walk =
            Walk { search: self, order, limits, packing, slice, watcher, pairs: Vec::new(), unreported: 0 };
        match walk.packing.words() {
            ..=2 => walk.start::<2>(),
            3..=4 => walk.start::<4>(),
            5..=8 => walk.start::<8>(),
            9..=32 => walk.start::<32>(),
            _ => walk.start::<256>(),
        }
    }

    /// The limits, lowered to leave room for the breaks that later cells must make with their pins.
    ///
    /// Those seams are not closed yet, so their breaks come on top. They come off the whole budget and never
    /// off a case's limit, which rations only the seams that are closed. `None` if they exceed the budget.
    fn capped(&self, order: &[usize], limits: &[usize]) -> Option<Vec<usize>> {
        let (mut capped, mut cap) = (limits.to_vec(), self.problem.budget);
        for (limit, &site) in capped.iter_mut().zip(order).rev() {
            *limit = cap.min(*limit);
            cap = cap.checked_sub(self.problem.profile(site).floor)?;
        }
        Some(capped)
    }

    fn table(&mut self, site: usize, seams: &Seams) -> usize {
        let keyed = [0, 1].map(|at| seams.closed.get(at).map(|&(side, _)| side));
        *self.table_of.entry((self.problem.sites[site].profile, keyed)).or_insert_with(|| {
            self.tables.push(Table::new(keyed));
            self.tables.len() - 1
        })
    }
}

/// A fit, ready to be added to a state.
struct Move<const WORDS: usize> {
    /// Its breaks with pins, one more of its kind, and its colours on the seams that it opens.
    add: [u64; WORDS],
    counter: u64,
    counter_word: u16,
    /// Its colours on the third and fourth closed seams, by which the table is not keyed.
    unkeyed: [u8; 2],
}

/// One step of the order, with the batch that it has made.
struct Level<const WORDS: usize> {
    table: usize,
    /// The fields of the closed seams. Where there are fewer than four, the rest read as 0.
    closed: [Field; 4],
    moves: Vec<Move<WORDS>>,
    states: Vec<[u64; WORDS]>,
    /// The pair that each state came from.
    trail: Vec<u32>,
    /// How many of `states` are real, and how many of the previous level's have been extended.
    len: usize,
    parents_done: usize,
}

struct Walk<'a, 'b> {
    search: &'b mut Search<'a>,
    order: Vec<usize>,
    limits: Vec<usize>,
    packing: Packing,
    slice: Slice,
    watcher: &'b mut dyn Watcher,
    pairs: Vec<u32>,
    unreported: u64,
}

impl Walk<'_, '_> {
    fn start<const WORDS: usize>(mut self) -> ControlFlow<()> {
        let problem = self.search.problem;
        let longest = problem.profiles.iter().map(|profile| profile.fits.len()).max().unwrap_or(0);
        self.pairs = vec![0; 2 * BATCH + longest + CHUNK];
        let mut root = Level::<WORDS>::new(0, [Field::default(); 4], Vec::new());
        (root.states, root.len) = (vec![self.packing.start(problem)], 1);
        let outcome = self.descend(&mut vec![root]);
        let _ = self.watcher.tick(self.unreported);
        outcome
    }

    /// `levels[depth]` holds states with `depth` pieces laid. A level is set up when it is first reached.
    fn descend<const WORDS: usize>(&mut self, levels: &mut Vec<Level<WORDS>>) -> ControlFlow<()> {
        let mut depth = 0;
        loop {
            if depth == self.order.len() {
                (0..levels[depth].len).try_for_each(|at| self.watcher.found(self.filling(levels, at)))?;
            } else {
                if levels.len() == depth + 1 {
                    levels.push(self.level(depth));
                }
                let [parents, children] = &mut levels[depth..depth + 2] else { unreachable!() };
                if children.parents_done < parents.len {
                    self.extend(depth, &parents.states[..parents.len], children);
                    if self.unreported >= POLL {
                        self.watcher.tick(std::mem::take(&mut self.unreported))?;
                    }
                    depth += usize::from(children.len > 0);
                    continue;
                }
                children.parents_done = 0;
            }
            let Some(above) = depth.checked_sub(1) else { return Continue(()) };
            depth = above;
        }
    }

    /// Makes the next batch of `children` from the parents that have not been extended yet.
    fn extend<const WORDS: usize>(
        &mut self,
        step: usize,
        parents: &[[u64; WORDS]],
        children: &mut Level<WORDS>,
    ) {
        let (profile, limit) = (self.search.problem.profile(self.order[step]), self.limits[step]);
        let table = &mut self.search.tables[children.table];
        children.len = 0;
        while children.parents_done < parents.len() && children.len < BATCH {
            let count = children.pair_up(parents, table, profile, limit, &mut self.pairs);
            match self.packing.steps[step].closed.len() {
                ..=2 => children.lay::<0>(parents, &self.pairs[..count], limit),
                3 => children.lay::<1>(parents, &self.pairs[..count], limit),
                _ => children.lay::<2>(parents, &self.pairs[..count], limit),
            }
        }
        self.unreported += children.len as u64;
        if self.slice.count > 1 && self.slice.depth == step + 1 {
            children.keep(self.slice);
        }
    }

    fn level<const WORDS: usize>(&mut self, step: usize) -> Level<WORDS> {
        let (site, seams) = (self.order[step], &self.packing.steps[step]);
        let moves = self.search.problem.profile(site).fits.iter().map(|fit| {
            let counter = self.packing.counters[fit.kind];
            let mut add = [0; WORDS];
            add[0] = fit.pin_breaks as u64;
            add[counter.word] |= 1 << counter.shift;
            for &(side, field) in &seams.opened {
                add[field.word] |= (fit.faces[side].index() as u64) << field.shift;
            }
            let shown =
                |at: usize| seams.closed.get(at).map_or(0, |&(side, _)| fit.faces[side].index() as u8);
            Move { add, counter: counter.mask, counter_word: counter.word as u16, unkeyed: [2, 3].map(shown) }
        });
        let closed =
            [0, 1, 2, 3].map(|at| seams.closed.get(at).map_or(Field::default(), |&(_, field)| field));
        let moves = moves.collect();
        Level::new(self.search.table(site, seams), closed, moves)
    }

    /// Follows the trail back from a state of the last level.
    fn filling<const WORDS: usize>(&self, levels: &[Level<WORDS>], mut at: usize) -> Vec<(Cell, Faces)> {
        let problem = self.search.problem;
        let back = |(&site, level): (&usize, &Level<WORDS>)| {
            let pair = level.trail[at] as usize;
            at = pair >> ENTRY_BITS;
            (problem.sites[site].cell, problem.profile(site).fits[pair % (1 << FIT_BITS)].faces)
        };
        self.order.iter().zip(&levels[1..]).rev().map(back).collect()
    }
}

impl<const WORDS: usize> Level<WORDS> {
    fn new(table: usize, closed: [Field; 4], moves: Vec<Move<WORDS>>) -> Self {
        Self { table, closed, moves, states: Vec::new(), trail: Vec::new(), len: 0, parents_done: 0 }
    }

    /// Pairs the next parents with their candidates, and returns how many pairs that made.
    fn pair_up(
        &mut self,
        parents: &[[u64; WORDS]],
        table: &mut Table,
        profile: &Profile,
        limit: usize,
        pairs: &mut [u32],
    ) -> usize {
        let [first, second, ..] = self.closed;
        let (mut count, mut parent) = (0, self.parents_done);
        while parent < parents.len() && count < 2 * BATCH {
            let state = &parents[parent];
            let room = (limit - (state[0] & SPENT) as usize).min(MAX_ROOM);
            let list = table.list(profile, [first.read(state), second.read(state)], room);
            let (mut copied, tag) = (0, (parent as u32) << ENTRY_BITS);
            loop {
                let from = &table.entries[list.start as usize + copied..][..CHUNK];
                let tagged: [u32; CHUNK] = std::array::from_fn(|at| from[at] | tag);
                pairs[count + copied..][..CHUNK].copy_from_slice(&tagged);
                copied += CHUNK;
                if copied >= list.len as usize {
                    break;
                }
            }
            count += list.len as usize;
            parent += 1;
        }
        self.parents_done = parent;
        count
    }

    /// Appends the state of each pair whose piece is free and whose breaks are within `limit`.
    fn lay<const UNKEYED: usize>(&mut self, parents: &[[u64; WORDS]], pairs: &[u32], limit: usize) {
        let mut keep = [u64::MAX; WORDS];
        self.closed.iter().for_each(|field| keep[field.word] &= !field.mask);
        let (mut len, room) = (self.len, self.len + pairs.len());
        if self.states.len() < room {
            self.states.resize(room, [0; WORDS]);
            self.trail.resize(room, 0);
        }
        let (states, trail) = (&mut self.states[..room], &mut self.trail[..room]);
        let (moves, closed) = (&self.moves[..], self.closed);
        for &pair in pairs {
            let (state, laid) =
                (&parents[(pair >> ENTRY_BITS) as usize], &moves[pair as usize % (1 << FIT_BITS)]);
            let mut fits = !state[usize::from(laid.counter_word) % WORDS] & laid.counter != 0;
            // A counter that is full overflows here, but that state is not kept.
            let mut child: [u64; WORDS] =
                std::array::from_fn(|at| (state[at] & keep[at]).wrapping_add(laid.add[at]));
            let mut breaks = u64::from(pair >> FIT_BITS & 3);
            for at in 0..UNKEYED {
                breaks += u64::from(closed[2 + at].read(state) != usize::from(laid.unkeyed[at]));
            }
            child[0] = child[0].wrapping_add(breaks);
            fits &= UNKEYED == 0 || (child[0] & SPENT) as usize <= limit;
            (states[len], trail[len]) = (child, pair);
            len += usize::from(fits);
        }
        self.len = len;
    }

    fn keep(&mut self, slice: Slice) {
        let mut len = 0;
        for at in 0..self.len {
            (self.states[len], self.trail[len]) = (self.states[at], self.trail[at]);
            len += usize::from(slice.holds(&self.states[at]));
        }
        self.len = len;
    }
}
