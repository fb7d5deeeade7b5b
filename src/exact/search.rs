//! The exhaustive search of one case: depth first, over batches of partial fillings.

use std::collections::HashMap;
use std::ops::ControlFlow::{self, Continue};

use super::Filling;
use super::level::{Level, Pairs, split};
use super::packing::{Packing, Seams};
use super::problem::Problem;
use super::table::{Table, code};
use crate::puzzle::{Case, Side};

/// A step hands on its output once it has this many states.
const BATCH: usize = 512;
/// The watcher is asked whether to go on after about this many candidates.
const POLL: usize = 1 << 16;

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
    fn found(&mut self, filling: Filling) -> ControlFlow<()>;
}

/// One thread's search, whose candidate tables serve every case of a problem.
pub struct Search<'a> {
    problem: &'a Problem,
    packing: Packing,
    tables: Vec<Table>,
    table_of: HashMap<(usize, [Option<Side>; 2]), usize>,
    pairs: Pairs,
}

/// A case, made ready to run.
pub struct Course {
    order: Vec<usize>,
    pub limits: Vec<usize>,
    seams: Vec<Seams>,
    pub words: usize,
}

/// Calls a method that is generic in the size of a state, with the least size that holds `$words`.
macro_rules! by_words {
    ($words:expr, $search:ident.$method:ident$arguments:tt) => {
        match $words {
            ..=2 => $search.$method::<2>$arguments,
            3..=4 => $search.$method::<4>$arguments,
            5..=8 => $search.$method::<8>$arguments,
            9..=32 => $search.$method::<32>$arguments,
            _ => $search.$method::<256>$arguments,
        }
    };
}
pub(super) use by_words;

impl<'a> Search<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        Self {
            problem,
            packing: Packing::new(problem),
            tables: Vec::new(),
            table_of: HashMap::new(),
            pairs: Pairs::new(),
        }
    }

    /// Shows `watcher` every filling in a slice of `case`. `Continue` means that none was left out.
    pub fn run(&mut self, case: &Case, slice: Slice, watcher: &mut dyn Watcher) -> ControlFlow<()> {
        let Some(course) = self.course(case) else { return Continue(()) };
        let mut placements = 0;
        let outcome = by_words!(course.words, self.descend(&course, slice, watcher, &mut placements));
        let _ = watcher.tick(placements);
        outcome
    }

    /// Lowers the limits to leave room for the breaks that later cells must make with their pins, and those that
    /// a lemma forces among cells that are all still to come.
    ///
    /// Those seams are not closed yet, so their breaks come on top. They come off the whole budget and never
    /// off a case's limit, which rations only the seams that are closed. `None` if they exceed the budget.
    pub fn course(&self, case: &Case) -> Option<Course> {
        let order: Vec<usize> = case.order.iter().map(|&cell| self.problem.site(cell)).collect();
        let (mut limits, mut cap) = (case.limits.clone(), self.problem.budget);
        let mut owed: Vec<usize> = order.iter().map(|&site| self.problem.profile(site).floor).collect();
        for (sites, more) in &self.problem.lemmas {
            owed[order.iter().position(|site| sites.contains(site)).expect("a lemma has cells")] += more;
        }
        for (limit, owed) in limits.iter_mut().zip(owed).rev() {
            *limit = cap.min(*limit);
            cap = cap.checked_sub(owed)?;
        }
        let (seams, words) = self.packing.seams(self.problem, &order);
        Some(Course { order, limits, seams, words })
    }

    pub fn start<const WORDS: usize>(&self) -> [u64; WORDS] {
        self.packing.start(self.problem)
    }

    /// The code of the fit that a step's cell has on the board that the claim was made about.
    pub fn own_code(&self, course: &Course, step: usize) -> Option<usize> {
        let site = course.order[step];
        let own = self
            .problem
            .profile(site)
            .fits
            .iter()
            .find(|fit| Some(fit.faces) == self.problem.sites[site].origin);
        own.map(|fit| code(&self.packing, fit))
    }

    /// Sets up a step, and returns it with the number of its table.
    pub fn level<const WORDS: usize>(&mut self, course: &Course, step: usize) -> (Level<WORDS>, usize) {
        let (site, seams) = (&self.problem.sites[course.order[step]], &course.seams[step]);
        let profile = &self.problem.profiles[site.profile];
        let keyed = [0, 1].map(|at| seams.closed.get(at).map(|&(side, _)| side));
        let table = *self.table_of.entry((site.profile, keyed)).or_insert_with(|| {
            self.tables.push(Table::new(profile, &self.packing, keyed));
            self.tables.len() - 1
        });
        (Level::new(profile, &self.packing, seams, course.limits[step]), table)
    }

    /// Has a step extend more of `parents` until it has `enough` states. Returns the candidates tried.
    pub fn extend<const WORDS: usize>(
        &mut self,
        (level, table): &mut (Level<WORDS>, usize),
        parents: &[[u64; WORDS]],
        enough: usize,
    ) -> usize {
        let mut tried = 0;
        level.len = 0;
        while level.parents_done < parents.len() && level.len < enough {
            tried += level.extend(parents, &mut self.tables[*table], &mut self.pairs);
        }
        tried
    }

    fn descend<const WORDS: usize>(
        &mut self,
        course: &Course,
        slice: Slice,
        watcher: &mut dyn Watcher,
        placements: &mut u64,
    ) -> ControlFlow<()> {
        let mut root = Level::default();
        (root.states, root.len) = (vec![self.start::<WORDS>()], 1);
        // The level at `depth` holds states with so many pieces laid. It is set up when it is first reached.
        let (mut levels, mut depth, mut tried) = (vec![(root, 0)], 0, 0);
        // Large states are for large regions, where full batches at every depth would take too much memory.
        let batch = if WORDS > 8 { 1 } else { BATCH };
        loop {
            if depth == course.order.len() {
                (0..levels[depth].0.len)
                    .try_for_each(|at| watcher.found(self.filling(course, &levels, at)))?;
            } else {
                if levels.len() == depth + 1 {
                    levels.push(self.level(course, depth));
                }
                let [(parents, _), step] = &mut levels[depth..depth + 2] else { unreachable!() };
                if step.0.parents_done < parents.len {
                    tried += self.extend(step, &parents.states[..parents.len], batch);
                    *placements += step.0.len as u64;
                    if slice.count > 1 && slice.depth == depth + 1 {
                        step.0.retain(|state| slice.holds(state));
                    }
                    if tried >= POLL {
                        tried = 0;
                        watcher.tick(std::mem::take(placements))?;
                    }
                    depth += usize::from(step.0.len > 0);
                    continue;
                }
                step.0.parents_done = 0;
            }
            let Some(above) = depth.checked_sub(1) else { return Continue(()) };
            depth = above;
        }
    }

    /// Follows the trail back from a state of the last level.
    fn filling<const WORDS: usize>(
        &self,
        course: &Course,
        levels: &[(Level<WORDS>, usize)],
        mut at: usize,
    ) -> Filling {
        let back = |(&site, (level, _)): (&usize, &(Level<WORDS>, usize))| {
            let laid;
            (at, laid) = split(level.trail[at]);
            let fit = self.problem.profile(site).fits.iter().find(|fit| code(&self.packing, fit) == laid);
            (self.problem.sites[site].cell, fit.expect("the code is of one of the cell's fits").faces)
        };
        course.order.iter().zip(&levels[1..]).rev().map(back).collect()
    }
}
