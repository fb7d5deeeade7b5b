//! The planner: which cases to search, so that a claim is settled soonest.
//!
//! A cheap model proposes covers, and a sample of the real search judges them. Effort is counted in the units
//! of the search's own work and never timed, so a claim has the same plan on every run.

mod forecast;
mod model;
mod planner;
mod ramps;
mod routes;
mod spine;
mod spreads;
mod tailor;
#[cfg(test)]
mod tests;

use super::Outcome;
use super::problem::Problem;
use super::units::{self, Unit};
use crate::Control;
use crate::puzzle::{Claim, Cover};
use model::Model;
pub(super) use planner::Purpose;
use planner::{Planner, fair_effort};

/// The work that one thread does in a second. Making a state and extending it is one unit.
const WORK_A_SECOND: f64 = 2.5e8;
/// The most effort that goes into a plan.
const MAX_EFFORT: f64 = 30.0 * WORK_A_SECOND;
/// Work is kept in single precision, so it is capped.
const MAX_STEP_WORK: f64 = 1e30;

/// The cases of a claim, sliced into units of work.
pub(crate) struct Plan {
    pub(super) cover: Cover,
    pub(super) units: Vec<Unit>,
    /// What the planner's last trial of the cover came to.
    pub(super) trial: Outcome,
    work: Vec<Vec<f32>>,
}

impl Plan {
    /// Plans for a fair share of the time that the search will take. If the job stops, the plan so far is used.
    pub fn new(claim: &Claim, control: &Control) -> Self {
        let problem = Problem::new(claim);
        let model = Model::new(&problem);
        let mut planner = Planner::new(&model, control, Purpose::Settling);
        let trial = planner.plan(MAX_EFFORT);
        let steps = planner.work_by_step(&trial);
        let rounded = |case: &Vec<f64>| case.iter().map(|work| work.min(MAX_STEP_WORK) as f32).collect();
        let plan = Self::from_parts(planner.cover, steps.iter().map(rounded).collect());
        Self { trial, ..plan.expect("the planner gives the work of every case") }
    }

    /// The plan with this cover, which must be complete, and this [`Plan::work`].
    ///
    /// The work decides only how cases are sliced, and any slices share out the whole of a case.
    pub fn from_parts(cover: Cover, work: Vec<Vec<f32>>) -> Option<Self> {
        let usable = work.len() == cover.cases.len()
            && work.iter().flatten().all(|work| work.is_finite() && *work >= 0.0);
        usable.then(|| Self { cover, units: units::slice(&work), trial: Outcome::Stopped, work })
    }

    /// The work that is expected at each step of each case.
    pub fn work(&self) -> &[Vec<f32>] {
        &self.work
    }

    pub fn cover(&self) -> &Cover {
        &self.cover
    }

    /// How many units there are, whatever the number of threads.
    pub fn units(&self) -> usize {
        self.units.len()
    }

    /// The time that the search is expected to take on one thread.
    pub fn expected_seconds(&self) -> f64 {
        Self::seconds(self.work.iter().flatten().copied().map(f64::from).sum())
    }

    pub(super) fn seconds(work: f64) -> f64 {
        work / WORK_A_SECOND
    }
}

/// Plans in proportion to `max_placements`, then searches on this thread.
pub(super) fn attempt(problem: &Problem, max_placements: u64, control: &Control) -> (Outcome, u64, Cover) {
    let (model, control) = (Model::new(problem), control.clone().silent());
    let mut planner = Planner::new(&model, &control, Purpose::Settling);
    let outcome = match planner.plan(MAX_EFFORT.min(fair_effort(max_placements as f64))) {
        Outcome::Stopped => planner.trial(max_placements.saturating_sub(planner.placements)),
        settled => settled,
    };
    (outcome, planner.placements, planner.cover)
}

/// The cover alone.
pub(super) fn cover(problem: &Problem, purpose: Purpose, control: &Control) -> Cover {
    let model = Model::new(problem);
    let mut planner = Planner::new(&model, control, purpose);
    planner.plan(MAX_EFFORT);
    planner.cover
}
