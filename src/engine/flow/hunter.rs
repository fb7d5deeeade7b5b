//! Flow as an engine of the search: each thread takes a part, places it, and chooses its children.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use fastrand::Rng;

use super::batch::{Batch, SMALLEST_PART, Stepper};
use super::cut::NO_FLOOR;
use super::debts;
use super::keys::Keys;
use super::levels::{Levels, start};
use super::state::{Large, PAGE, Size, Small, State};
use super::tree::{MEMORY, Task, Tree};
use crate::Control;
use crate::category::Category;
use crate::check::Clauses;
use crate::course::{Course, Slots};
use crate::engine::hunt::{Engine, Hunt, Hunter, Plan, Tally};
use crate::engine::standing::{Bookmark, Cuts, Room, Standing, Turn};
use crate::engine::vectors::Vectors;
use crate::error::Result;
use crate::model::promise;
use crate::puzzle::{Board, Cell};

/// A root wastes cells that a shorter course than this cannot spare. Rounds without one would repeat each other, so
/// there each is wider than the last.
const SHORTEST_WITH_ROOT: usize = 180;
/// The beam that gives the first board.
const HASTY: Room = Room { floor: NO_FLOOR, width: 8, part: SMALLEST_PART };
/// Only a false bookmark has more bytes of batches that wait.
const MOST_RETRACED: usize = 5 * MEMORY.0;
/// In a hunt for a prefix, a batch that dies out gives a board if it came within so many cells of the deepest.
const NEAR_DEEPEST: usize = 16;
/// How long a thread with nothing to do waits before it asks again.
const IDLE: Duration = Duration::from_micros(200);

impl Engine for Keys {
    fn revision(&self) -> u32 {
        0
    }

    fn memory(&self, _: &Plan, _: u64) -> usize {
        MEMORY.0
    }

    fn has_standing(&self) -> bool {
        true
    }

    fn prepare<'a>(&'a self, plan: &'a Plan) -> Result<Box<dyn Hunter + 'a>> {
        let course = course(plan.category, plan.start, &plan.cells_from(0).collect::<Vec<Cell>>());
        let standing = plan.standing.cloned().unwrap_or_default();
        self.hunter(course, plan.category, plan.clauses, standing, Vectors::fastest())
    }

    fn usable_clauses(&self, plan: &Plan) -> Result<Vec<usize>> {
        if plan.category != Category::Matches {
            return Ok(Vec::new());
        }
        let course = plan.course(plan.start);
        Ok(debts::compile(&course, &Slots::new(&course)?, plan.clauses).1)
    }
}

/// The course through those cells of `order` that count in the category.
pub(super) fn course(category: Category, pins: &Board, order: &[Cell]) -> Course {
    if category == Category::Interior { Course::inner(pins, order) } else { Course::new(pins, order) }
}

impl Keys {
    pub(super) fn hunter(
        &self,
        course: Course,
        category: Category,
        clauses: &Clauses,
        standing: Standing,
        vectors: Vectors,
    ) -> Result<Box<dyn Hunter>> {
        let (slots, has_root) = (Slots::new(&course)?, self.root > 0 && course.len() >= SHORTEST_WITH_ROOT);
        let mut levels = Levels::new(&course, &slots, self, category, if has_root { self.root } else { 0 });
        if category == Category::Matches {
            levels.take_clauses(&course, &slots, clauses);
        }
        // A slack lies between its supply and minus the seams that can wait for one colour.
        let fits_a_byte =
            |(supply, slack): (i16, i16)| supply.max(supply - slack + Small::SLOTS as i16) < 120;
        let is_small = course.pool.len() <= PAGE
            && slots.needed <= Small::SLOTS
            && promise::counts_before(&course).into_iter().all(fits_a_byte);
        let flow = if is_small { Flow::<Small>::boxed } else { Flow::<Large>::boxed };
        Ok(flow(category, course, levels, vectors, standing, has_root))
    }
}

struct Flow<S: Size> {
    category: Category,
    course: Course,
    levels: Levels,
    start: State<S>,
    vectors: Vectors,
    tree: Mutex<Tree<S>>,
}

impl<S: Size> Hunter for Flow<S> {
    fn hunt(&self, hunt: &mut dyn Hunt, rng: &mut Rng) -> Result<Tally> {
        let (mut stepper, thread) = (Stepper::new(&self.levels, self.vectors), self.tree().join());
        if !hunt.has_a_board() {
            let board = self.hasty_board(&mut stepper, hunt, rng)?;
            hunt.conclude(board)?;
        }
        // A prefix may have no piece for its first cell. Rounds would then spend nothing, and so never end.
        let can_begin =
            self.course.len() > 0 && stepper.choose(Batch::first(self.start, 0), HASTY).children() > 0;
        while can_begin && let left @ 1.. = hunt.meter().left() {
            let task = self.tree().take(thread);
            let batch = match task {
                None => {
                    std::thread::sleep(IDLE);
                    continue;
                }
                Some(Task::Round) => Batch::first(self.start, rng.u64(..)),
                Some(Task::Part(fork, nth)) if fork.part(nth).len() as u64 > left => {
                    self.tree().finish(thread, [Task::Part(fork, nth)]);
                    break;
                }
                Some(Task::Part(fork, nth)) => {
                    let batch = stepper.place(&fork, nth);
                    hunt.meter()
                        .spend(fork.part(nth).len() as u64, self.course.pins.placed() + batch.lineage.depth);
                    self.go_on(batch, thread, &mut stepper, hunt)?;
                    stepper.recycle(fork);
                    continue;
                }
                Some(Task::Bookmark(bookmark)) => {
                    let parts = self.retrace(&bookmark, &mut stepper, hunt.meter().control);
                    self.tree().finish(thread, parts.unwrap_or_else(|| vec![Task::Bookmark(bookmark)]));
                    continue;
                }
            };
            self.go_on(batch, thread, &mut stepper, hunt)?;
        }
        Ok(Tally { cut_early: self.levels.cut_by_clauses(), ..Tally::default() })
    }

    fn standing(&self) -> Option<(Standing, Cuts)> {
        Some(self.tree().standing())
    }
}

impl<S: Size> Flow<S> {
    fn boxed(
        category: Category,
        course: Course,
        levels: Levels,
        vectors: Vectors,
        standing: Standing,
        has_root: bool,
    ) -> Box<dyn Hunter> {
        let (start, tree) = (start(&course), Tree::new(standing, has_root).into());
        Box::new(Self { category, course, levels, start, vectors, tree })
    }

    fn tree(&self) -> MutexGuard<'_, Tree<S>> {
        self.tree.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Ends the thread's task: the batch's children wait, or its best board is concluded.
    fn go_on(
        &self,
        batch: Batch<S>,
        thread: usize,
        stepper: &mut Stepper<S>,
        hunt: &mut dyn Hunt,
    ) -> Result<()> {
        let Some(level) = self.levels.levels.get(batch.lineage.depth) else {
            hunt.conclude(batch.board(&self.course)?)?;
            self.tree().finish(thread, []);
            return Ok(());
        };
        let room = self.tree().room(level, &batch.lineage);
        let fork = Arc::new(stepper.choose(batch, room));
        if self.category == Category::Prefix && fork.children() == 0 && self.is_deep(fork.batch.lineage.depth)
        {
            hunt.conclude(fork.batch.board(&self.course)?)?;
        }
        let mut tree = self.tree();
        tree.note(level, &fork);
        tree.finish(thread, (0..fork.parts()).rev().map(|nth| Task::Part(fork.clone(), nth)));
        Ok(())
    }

    fn is_deep(&self, depth: usize) -> bool {
        let mut tree = self.tree();
        tree.deepest = tree.deepest.max(depth);
        depth + NEAR_DEEPEST >= tree.deepest
    }

    /// A board from a narrow beam that heeds no cut, and so dies out only where there is neither a break nor a hole.
    fn hasty_board(&self, stepper: &mut Stepper<S>, hunt: &mut dyn Hunt, rng: &mut Rng) -> Result<Board> {
        let mut batch = Batch::first(self.start, rng.u64(..));
        for depth in 0..self.course.len() {
            let fork = stepper.choose(batch, HASTY);
            if fork.children() == 0 {
                return fork.batch.board(&self.course);
            }
            hunt.meter().spend(fork.children() as u64, depth);
            batch = stepper.place(&fork, 0);
        }
        batch.board(&self.course)
    }

    /// The parts that wait at a bookmark, unless the job stops first. This repeats placements, so it counts none.
    fn retrace(
        &self,
        bookmark: &Bookmark,
        stepper: &mut Stepper<S>,
        control: &Control,
    ) -> Option<Vec<Task<S>>> {
        let (mut batch, mut tasks) = (Batch::first(self.start, bookmark.round), Vec::new());
        let mut bytes = 0;
        for Turn(room, onward, waiting) in bookmark.turns.iter().take(self.course.len()) {
            let fork = Arc::new(stepper.choose(batch, *room));
            let parts = waiting.iter().rev().filter(|&&nth| nth < fork.parts());
            tasks.extend(parts.map(|&nth| Task::Part(fork.clone(), nth)));
            bytes += if waiting.is_empty() { 0 } else { fork.bytes() };
            if control.stopped() {
                return None;
            } else if *onward >= fork.parts() || bytes > MOST_RETRACED {
                break;
            }
            batch = stepper.place(&fork, *onward);
        }
        Some(tasks)
    }
}
