//! How the planner spends its effort.
//!
//! It works in rounds of growing effort, and stops when that is a fair share of the work that is left. After
//! each round the best cover gets a short trial, which settles easy claims and most false ones.

use fastrand::Rng;

use super::cover_search::{CASE_WORK, CoverSearch};
use super::model::Model;
use super::orders::{self, Lines};
use super::ramps::Ramps;
use super::routes::MAX_BUDGET;
use super::spreads::{self, MAX_PARTS};
use crate::Control;
use crate::engine::exact::search::Search;
use crate::engine::exact::units::{WORK_A_SECOND, seconds};
use crate::engine::exact::watch::Outcome;
use crate::puzzle::{Case, Cover};
use crate::words::duration;

/// The most effort that goes into a plan.
const MAX_EFFORT: f64 = 30.0 * WORK_A_SECOND;
const FIRST_ROUND: f64 = 1e5;
const ROUND_GROWTH: f64 = 1.6;
/// Rounds of this effort or more can afford to sample covers.
const SAMPLING_ROUND: f64 = 1.5e6;
/// Tailoring gets this share of a round, if that is at least the least that pays and enough for a few hunts.
const TAILORING_SHARE: f64 = 0.6;
const LEAST_TAILORING: f64 = 5e6;
const EFFORT_A_SPREAD: f64 = 10.0;
/// Tailoring seldom gains more than this, so it does not start from ramps that are further behind.
const MOST_TAILORING_GAIN: f64 = 3.0;
/// How many sets of ramps stay in the running.
const SHORTLIST: usize = 12;
/// Ramps with more parts than this cost more to plan than they save.
const MAX_RAMP_PARTS: usize = 40;
/// With a larger budget the forecast is too slow, and a search hardly ever ends without finding a filling.
const MAX_RAMP_BUDGET: usize = 60;
/// The most work that is put down for a cover that was never sampled.
const UNPLANNED_WORK: f64 = 1e30;
/// A SAT solver takes about this many times as long over a case as the native search does.
const SAT_SLOWNESS: f64 = 300.0;

/// What a cover is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Planning ends as soon as a trial settles the claim.
    Settling,
    /// The same, for a search in vectors.
    Proving,
    /// Listing fillings, where finding one settles nothing.
    Listing,
    /// SAT cubes. Each costs a formula and a proof, so they are ramps, which are few.
    Cubes,
}

struct Contender {
    ramps: Ramps,
    /// How many times it has been sampled.
    visits: i32,
}

impl Contender {
    /// The lowest goes next. Each visit counts against it, so that others get a turn.
    fn rank(&self) -> f64 {
        self.ramps.work * 1.25f64.powi(self.visits)
    }
}

pub struct Planner<'a> {
    model: &'a Model<'a>,
    control: &'a Control,
    purpose: Purpose,
    search: Search<'a>,
    rng: Rng,
    /// The best cover so far, which is always complete, and its work: foretold at first, and later sampled.
    pub cover: Cover,
    work: f64,
    /// The sampled work at each step of each of its cases.
    sampled: Option<Vec<Vec<f64>>>,
    shortlist: Vec<Contender>,
    /// The best ramps by the model alone, which are rearranged step by step.
    explorer: Option<Ramps>,
    cover_search: Option<CoverSearch<'a>>,
    effort: f64,
    pub placements: u64,
}

impl<'a> Planner<'a> {
    pub fn new(model: &'a Model<'a>, control: &'a Control, purpose: Purpose) -> Self {
        let problem = model.problem;
        let all = if problem.sites.is_empty() { Vec::new() } else { orders::first(model).parts(1).concat() };
        Self {
            model,
            control,
            purpose,
            search: Search::new(problem),
            rng: Rng::with_seed(0),
            cover: Cover::single(problem.cells(&all), problem.budget),
            work: f64::INFINITY,
            sampled: None,
            shortlist: Vec::new(),
            explorer: None,
            cover_search: None,
            effort: 0.0,
            placements: 0,
        }
    }

    /// Improves the cover for a search of at most so much work. The outcome is `Stopped` unless a trial has settled it.
    pub fn plan(&mut self, most_work: f64) -> Outcome {
        let (model, max_effort) = (self.model, MAX_EFFORT.min(fair_effort(most_work, self.purpose)));
        if model.problem.sites.is_empty() || model.problem.budget > MAX_RAMP_BUDGET {
            return Outcome::Stopped;
        }
        let sizes = part_sizes(model);
        let cuts = |lines: Lines| Vec::from_iter(sizes.iter().map(|&size| lines.parts(size)));
        let mut proposals =
            std::iter::once(orders::first(model).parts(sizes[0])).chain(orders::others(model).flat_map(cuts));
        let mut round = FIRST_ROUND;
        loop {
            if self.sampled.is_some() {
                let time = duration((seconds(self.stake()) / self.control.threads() as f64).max(1.0));
                self.control.report(format!("planning, the best plan so far takes about {time}"), None);
            }
            let (until, sampling) = (self.effort + round, round >= SAMPLING_ROUND);
            if self.sampled.is_some() && self.purpose != Purpose::Cubes {
                self.tailor(TAILORING_SHARE * round);
            }
            let share = (until - self.effort).max(round / 4.0) / if sampling { 2.0 } else { 1.0 };
            self.spend(share, |planner| planner.propose(&mut proposals));
            if sampling {
                self.spend(share, Self::sample_ramps);
            }
            if matches!(self.purpose, Purpose::Settling | Purpose::Proving)
                && let settled @ (Outcome::Exhausted | Outcome::Found(_)) = self.trial(round as u64 / 8)
            {
                return settled;
            }
            let enough = |planner: &Self| planner.effort >= fair_effort(planner.stake(), planner.purpose);
            // The model alone is too often wrong to have the last word.
            if enough(self) && self.sampled.is_none() {
                self.judge(self.cover.clone());
            }
            if enough(self) || self.effort >= max_effort || self.control.stopped() {
                return Outcome::Stopped;
            }
            round *= ROUND_GROWTH;
        }
    }

    /// Searches the cover on this thread, for so many placements at most.
    pub fn trial(&mut self, max_placements: u64) -> Outcome {
        let (search, cover) = (&mut self.search, &self.cover);
        let (outcome, placements) =
            Outcome::of(self.control, max_placements, |watch| search.run_all(cover, watch));
        self.placements += placements;
        outcome
    }

    /// The work at each step of each case of the cover. Without a whole sample, a case has one even share.
    pub fn work_by_step(&mut self, trial: &Outcome) -> Vec<Vec<f64>> {
        if *trial == Outcome::Stopped && self.sampled.is_none() && self.work.is_finite() {
            self.judge(self.cover.clone());
        }
        let (cases, settled) = (self.cover.cases.len(), *trial != Outcome::Stopped);
        let work = if settled { self.placements as f64 } else { self.work.min(UNPLANNED_WORK) };
        self.sampled.take().filter(|_| !settled).unwrap_or_else(|| vec![vec![work / cases as f64]; cases])
    }

    /// The work that the best cover will cost whoever runs it.
    fn stake(&self) -> f64 {
        self.work * if self.purpose == Purpose::Cubes { SAT_SLOWNESS } else { 1.0 }
    }

    fn spend(&mut self, effort: f64, mut step: impl FnMut(&mut Self)) {
        let until = self.effort + effort;
        while self.effort < until && !self.control.stopped() {
            step(self);
        }
    }

    /// Tries the next proposal. Once the likely ones are seen, most steps rearrange the best one instead.
    fn propose(&mut self, proposals: &mut impl Iterator<Item = Vec<Vec<usize>>>) {
        let explore = self.sampled.is_some() && self.rng.u8(..4) != 0;
        let (mut ramps, fresh) = match (if explore { None } else { proposals.next() }, &self.explorer) {
            (Some(parts), _) => (Ramps::new(self.model, parts), true),
            (None, Some(explorer)) => (explorer.rearranged(self.model, &mut self.rng), false),
            (None, None) => unreachable!("the first proposal becomes the explorer"),
        };
        self.effort += ramps.effort();
        let to_beat = self.explorer.as_ref().map_or(f64::INFINITY, |explorer| explorer.work);
        // Good weights gain up to about ten times, but not before the first trial, which often ends it all.
        if ramps.work < to_beat * if fresh { 10.0 } else { 1.2 } && self.explorer.is_some() {
            self.effort += ramps.nudge(if fresh { 4 } else { 1 }, &mut self.rng, self.control);
        }
        if ramps.work < self.work && self.sampled.is_none() {
            (self.cover, self.work) = (ramps.cover(self.model), ramps.work);
        }
        if ramps.work <= to_beat {
            self.explorer = Some(ramps.clone());
        }
        // Rearranged ramps are much alike, so only a clear gain earns them a place.
        if fresh || self.shortlist.iter().all(|contender| ramps.work < 0.8 * contender.ramps.work) {
            self.shortlist.push(Contender { ramps, visits: 0 });
            self.shortlist.sort_by(|a, b| a.rank().total_cmp(&b.rank()));
            self.shortlist.truncate(SHORTLIST);
        }
    }

    /// Tunes the weights of the most promising ramps, samples them, and corrects their forecast.
    fn sample_ramps(&mut self) {
        let mut contender = self.shortlist.remove(0);
        self.effort += contender.ramps.nudge(12, &mut self.rng, self.control);
        let sampled = self.judge(contender.ramps.cover(self.model));
        contender.ramps.calibrate(&sampled);
        contender.visits += 1;
        self.shortlist
            .insert(self.shortlist.partition_point(|other| other.rank() <= contender.rank()), contender);
    }

    /// Gives `effort` to a tailored cover, over the parts of the best ramps whose spreads are few enough to hunt.
    fn tailor(&mut self, effort: f64) {
        let (model, budget) = (self.model, self.model.problem.budget);
        let affordable = |contender: &&Contender| {
            let parts = contender.ramps.part_count();
            let hunt = spreads::count(parts, budget) * EFFORT_A_SPREAD;
            (2..=MAX_PARTS).contains(&parts) && budget <= MAX_BUDGET && hunt.max(LEAST_TAILORING) <= effort
        };
        let by_work = |a: &&Contender, b: &&Contender| a.ramps.work.total_cmp(&b.ramps.work);
        let Some(Contender { ramps, .. }) = self.shortlist.iter().filter(affordable).min_by(by_work) else {
            return;
        };
        if ramps.work > MOST_TAILORING_GAIN * self.work {
            return;
        }
        // Tailoring takes a while to pay, so it starts again only from ramps that beat what it has reached.
        let search = match self.cover_search.take() {
            Some(search) if search.promise() <= ramps.work || search.parts() == ramps.parts() => search,
            _ => CoverSearch::new(model, ramps),
        };
        let search = self.cover_search.insert(search);
        self.effort += search.work_for(effort, self.control);
        if search.promise() < self.work
            && let Some((cover, effort)) = search.complete(self.control)
        {
            self.effort += effort;
            let sampled = self.judge(cover);
            self.cover_search.iter_mut().for_each(|search| search.calibrate(&sampled));
        }
    }

    /// Samples a cover, and takes it if it is the best. A winner is sampled twice, in case it was lucky.
    fn judge(&mut self, cover: Cover) -> Vec<Vec<f64>> {
        let total = |steps: &[Vec<f64>]| steps.iter().flatten().sum::<f64>() + CASE_WORK * steps.len() as f64;
        let mut sampled = self.sample(&cover);
        if total(&sampled) < self.work && self.sampled.is_some() {
            let again = self.sample(&cover);
            sampled
                .iter_mut()
                .flatten()
                .zip(again.iter().flatten())
                .for_each(|(work, again)| *work = work.midpoint(*again));
        }
        if (total(&sampled) < self.work || self.sampled.is_none()) && !self.control.stopped() {
            (self.cover, self.work, self.sampled) = (cover, total(&sampled), Some(sampled.clone()));
        }
        sampled
    }

    /// The more work there is at stake, the wider the sample.
    fn sample(&mut self, cover: &Cover) -> Vec<Vec<f64>> {
        let stake = self.stake().min(300.0 * self.effort);
        let width = (stake.sqrt() / (cover.cases.len() as f64).max(8.0)).clamp(50.0, 8000.0) as usize;
        let sample = |case: &Case| match self.control.stopped() {
            true => vec![0.0; case.order.len()],
            false => self.search.sample(case, width, &mut self.rng, &mut self.effort, self.control),
        };
        cover.cases.iter().map(sample).collect()
    }
}

/// The effort that a search of so much work deserves: a quarter, and a smaller share of a fast or a long one.
fn fair_effort(work: f64, purpose: Purpose) -> f64 {
    let parts = if purpose == Purpose::Proving { 12.0 } else { 4.0 };
    (work / parts).min((work * 2e7).sqrt())
}

/// The sizes of part to try. Without a budget there is nothing to ration, and one part is best.
fn part_sizes(model: &Model) -> Vec<usize> {
    let cells = model.problem.sites.len();
    let least = cells.div_ceil(MAX_RAMP_PARTS).max(if cells <= 24 { 2 } else { 3 });
    if model.problem.budget == 0 { vec![cells] } else { vec![least + 1, least + 2, least] }
}
