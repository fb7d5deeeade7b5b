//! The planner: which cases to search, so that a claim is settled soonest.
//!
//! It improves its cover in rounds of growing effort, and stops when the effort is a fair share of the work
//! that is foretold. After each round the cover gets a short trial, which settles easy and false claims.
//! Effort is counted and never timed, so a claim has the same plan on every run.

mod forecast;
mod model;
mod ramps;
mod spine;

use fastrand::Rng;

use super::Outcome;
use super::problem::Problem;
use super::search::Search;
use super::units::{self, Unit};
use crate::Control;
use crate::puzzle::{Case, Claim, Cover};
use model::Model;
use ramps::Ramps;

/// The work that one thread does in a second, in the model's units.
const WORK_A_SECOND: f64 = 2.5e8;
/// Planning goes on until its effort is this share of the work foretold.
const PLANNING_SHARE: f64 = 0.3;
/// The most effort that goes into a plan.
const MAX_EFFORT: f64 = 20.0 * WORK_A_SECOND;
/// The placements of the first trial, which comes before any planning.
const FIRST_TRIAL: f64 = 20_000.0;

/// The cases of a claim, sliced into units of work.
pub(crate) struct Plan {
    pub(super) cover: Cover,
    pub(super) units: Vec<Unit>,
    /// What the planner's last trial of the cover came to.
    pub(super) trial: Outcome,
    work: f64,
}

impl Plan {
    pub fn new(claim: &Claim, control: &Control) -> Self {
        let problem = Problem::new(claim);
        let model = Model::new(&problem);
        let mut planner = Planner::new(&model, control);
        let trial = planner.improve(MAX_EFFORT, true);
        let by_step = |case: &Case| forecast::work_by_step(&model, case);
        let steps: Vec<Vec<f64>> = match trial {
            Outcome::Stopped => planner.cover.cases.iter().map(by_step).collect(),
            _ => vec![vec![planner.placements as f64]],
        };
        let work = steps.iter().filter_map(|steps| steps.last()).sum();
        Self { cover: planner.cover, units: units::slice(&steps), trial, work }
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
        Self::seconds(self.work)
    }

    pub(super) fn seconds(work: f64) -> f64 {
        work / WORK_A_SECOND
    }
}

/// Plans in proportion to `max_placements`, then searches on this thread.
pub(super) fn attempt(problem: &Problem, max_placements: u64, control: &Control) -> (Outcome, u64) {
    let (model, control) = (Model::new(problem), control.clone().silent());
    let mut planner = Planner::new(&model, &control);
    let outcome = match planner.improve(MAX_EFFORT.min(PLANNING_SHARE * max_placements as f64), true) {
        Outcome::Stopped => planner.trial(max_placements.saturating_sub(planner.placements)),
        settled => settled,
    };
    (outcome, planner.placements)
}

/// A cover for listing fillings, whose planning does not end when one is found.
pub(super) fn without_trials(problem: &Problem, control: &Control) -> Cover {
    let model = Model::new(problem);
    let mut planner = Planner::new(&model, control);
    planner.improve(MAX_EFFORT, false);
    planner.cover
}

struct Planner<'a> {
    model: &'a Model<'a>,
    control: &'a Control,
    search: Search<'a>,
    /// The best cover so far. It is always complete.
    cover: Cover,
    work: f64,
    effort: f64,
    placements: u64,
}

impl<'a> Planner<'a> {
    fn new(model: &'a Model<'a>, control: &'a Control) -> Self {
        let whole = Case { order: Vec::new(), limits: Vec::new() };
        let cover = Cover { parts: Vec::new(), cases: vec![whole], weights: None };
        Self {
            model,
            control,
            search: Search::new(model.problem),
            cover,
            work: f64::INFINITY,
            effort: 0.0,
            placements: 0,
        }
    }

    fn trial(&mut self, max_placements: u64) -> Outcome {
        let (outcome, placements) =
            Outcome::of(self.control, max_placements, |watch| watch.run(&mut self.search, &self.cover));
        self.placements += placements;
        outcome
    }

    fn improve(&mut self, max_effort: f64, with_trials: bool) -> Outcome {
        let model = self.model;
        let (cells, budget) = (model.problem.sites.len(), model.problem.budget);
        if cells == 0 {
            return self.trial(1);
        }
        let mut rng = Rng::with_seed(0);
        let counts: Vec<usize> =
            if budget == 0 { vec![1] } else { vec![cells.div_ceil(4).min(24), cells.div_ceil(3).min(32)] };
        let mut candidates = spine::candidates(model)
            .flat_map(|spine| counts.iter().map(move |&count| spine::cut(&spine, count)));
        let mut round = FIRST_TRIAL;
        loop {
            self.control.report("planning", None);
            let until = self.effort + round;
            while self.effort < until && !(self.control.stopped() && self.work.is_finite()) {
                let Some(parts) = candidates.next() else { return Outcome::Stopped };
                let count = parts.len();
                let mut ramps = Ramps::new(model, parts);
                self.effort += (count * cells * (budget + 10) * 5) as f64;
                if ramps.work < 5.0 * self.work && self.work.is_finite() && budget > 0 {
                    (0..200).for_each(|_| ramps.nudge(&mut rng));
                    self.effort += (200 * count * count * (budget + 5)) as f64;
                }
                if ramps.work < self.work {
                    (self.cover, self.work) = (ramps.cover(model), ramps.work);
                }
            }
            if with_trials
                && let settled @ (Outcome::Exhausted | Outcome::Found(_)) = self.trial(round as u64 / 2)
            {
                return settled;
            }
            if self.effort >= max_effort.min(PLANNING_SHARE * self.work) || self.control.stopped() {
                return Outcome::Stopped;
            }
            round *= 2.0;
        }
    }
}
