//! A claim's cases, sliced into units and searched on all threads.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::gauge::Gauge;
use super::planner::{Model, Planner, Purpose};
use super::problem::Problem;
use super::search::Search;
use super::units::{self, Unit};
use super::watch::Outcome;
use crate::engine::vectors::Vectors;
use crate::puzzle::{Claim, Cover, Verdict};
use crate::{Control, Result};

/// Work is kept in single precision, so it is capped.
const MAX_STEP_WORK: f64 = 1e30;

pub struct Plan {
    pub cover: Cover,
    /// The work that is expected at each step of each case.
    pub work: Vec<Vec<f32>>,
    /// They are the same for any number of threads.
    pub units: Vec<Unit>,
    /// What the planner's last trial of the cover came to.
    trial: Outcome,
}

impl Plan {
    /// Plans for a fair share of the time that the search will take. If the job stops, the plan so far is used.
    pub fn new(claim: &Claim, control: &Control) -> Self {
        let problem = Problem::new(claim);
        let model = Model::new(&problem);
        let mut planner = Planner::new(&model, control, Purpose::Proving);
        let trial = planner.plan(f64::INFINITY);
        let steps = planner.work_by_step(&trial);
        let rounded = |case: &Vec<f64>| case.iter().map(|work| work.min(MAX_STEP_WORK) as f32).collect();
        let plan = Self::from_parts(planner.cover, steps.iter().map(rounded).collect());
        Self { trial, ..plan.expect("the planner gives the work of every case") }
    }

    /// The plan with this cover, which must be complete.
    ///
    /// The work decides only how cases are sliced, and any slices share out the whole of a case.
    pub fn from_parts(cover: Cover, work: Vec<Vec<f32>>) -> Option<Self> {
        let usable = work.len() == cover.cases.len()
            && work.iter().flatten().all(|work| work.is_finite() && *work >= 0.0);
        usable.then(|| Self { cover, units: units::slice(&work), trial: Outcome::Stopped, work })
    }

    /// The time that the search is expected to take on one thread.
    pub fn expected_seconds(&self) -> f64 {
        units::seconds(self.work.iter().flatten().copied().map(f64::from).sum())
    }

    /// Runs the units in `todo` on all threads, and calls `finished` for each one that has no filling.
    ///
    /// `claim` must be the one that was planned. `Proved` means only that none of `todo` has a filling.
    pub fn run(
        &self,
        claim: &Claim,
        todo: &[usize],
        finished: &(dyn Fn(usize) -> Result<()> + Sync),
        control: &Control,
    ) -> Result<Verdict> {
        if self.trial == Outcome::Exhausted {
            todo.iter().try_for_each(|&unit| finished(unit))?;
        }
        if self.trial != Outcome::Stopped {
            return self.trial.clone().verdict(claim);
        }
        let (problem, crew) =
            (Problem::new(claim), control.step().with_threads(control.threads().min(todo.len())));
        let (taken, exhausted) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let gauge = Gauge::new(&self.units, todo, &crew);
        gauge.report(0);
        let work = |_| -> Result<Option<Verdict>> {
            let mut search = Search::in_vectors(&problem, Vectors::fastest());
            while let Some(&index) =
                todo.get(taken.fetch_add(1, Ordering::Relaxed)).filter(|_| !crew.stopped())
            {
                let (case, slice) = (&self.cover.cases[self.units[index].case], self.units[index].slice);
                match Outcome::of(&crew, u64::MAX, |watch| search.run(case, slice, watch)).0 {
                    Outcome::Exhausted => finished(index).inspect_err(|_| crew.stop())?,
                    Outcome::Found(filling) => {
                        crew.stop();
                        return claim.refute(filling).map(Some);
                    }
                    Outcome::Stopped => break,
                }
                gauge.report(exhausted.fetch_add(1, Ordering::Relaxed) + 1);
            }
            Ok(None)
        };
        let found: Vec<Option<Verdict>> = crew.on_each_thread(work).into_iter().collect::<Result<_>>()?;
        let otherwise = if exhausted.into_inner() == todo.len() { Verdict::Proved } else { Verdict::Unknown };
        Ok(found.into_iter().flatten().next().unwrap_or(otherwise))
    }
}
