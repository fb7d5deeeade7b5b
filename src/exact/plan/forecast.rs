//! The work of a case, foretold from the model.
//!
//! Counts of partial fillings are polynomials whose j-th coefficient is for j breaks.
//!
//! Chance alone gives a count that is often a thousand times too low on a good board, because the board's own
//! filling is among the candidates, with long runs that have no break. So two counts are kept: the fillings
//! whose latest cells are as on that board, and the *strays*. A filling can stray at any cell, and can rejoin
//! at the start of a stage if the seams that it comes in by match.

use super::model::{Filled, Model};
use crate::exact::problem::pin_breaks;
use crate::puzzle::Case;

/// Counts are clamped here so that sums and products of them stay finite.
const HUGE: f64 = 1e100;
/// The work of trying a candidate, where making and extending a state is 1.
const CANDIDATE_WORK: f64 = 0.6;
/// How many pieces a filling that has rejoined the board's own has typically taken from cells still to come.
const BORROWED: f64 = 2.0;

/// The length of a stage where a case's parts do not set it.
const STAGE_CELLS: usize = 2;

/// A run of cells under one limit, as it acts on the counts that enter it.
pub struct Stage {
    from_stray: Effect,
    from_own: Effect,
    /// The breaks that the board's own filling has on the run's seams. `None` if a cell is empty there.
    own_breaks: Option<usize>,
}

/// What becomes of one filling that enters a stage, by the breaks that it adds.
struct Effect {
    stray: Vec<f64>,
    own: Vec<f64>,
    /// The work inside the stage, by the breaks that the filling may still spend.
    work: Vec<f64>,
}

/// The stages of runs that are filled one after another.
pub fn stages<'a>(model: &Model, runs: impl IntoIterator<Item = &'a [usize]>) -> Vec<Stage> {
    let mut filled = model.nothing_filled();
    runs.into_iter().map(|run| Stage::new(model, &mut filled, run)).collect()
}

impl Stage {
    fn new(model: &Model, filled: &mut Filled, run: &[usize]) -> Self {
        let problem = model.problem;
        let none = vec![0.0; (4 * run.len()).min(problem.budget) + 1];
        let mut one = none.clone();
        one[0] = 1.0;
        let rejoined = if filled.is_empty() { none.clone() } else { one.clone() };
        let mut from_stray = Effect { stray: one.clone(), own: rejoined, work: none.clone() };
        let mut from_own = Effect { stray: none.clone(), own: one, work: none };
        let mut own_breaks = Some(0);
        for (step, &site) in run.iter().enumerate() {
            let here = &problem.sites[site];
            let closed =
                here.links.iter().zip(model.chances(site)).filter(|&(&(_, next), _)| filled.has(next));
            let (free_share, free) = model.free(filled, site);
            from_own.stray.iter_mut().zip(&from_own.own).for_each(|(stray, own)| *stray += own);
            for effect in [&mut from_stray, &mut from_own] {
                effect.lay_at_random(model.fits(site), closed.clone().map(|(_, chance)| chance), free_share);
            }
            let Some(faces) = here.origin else {
                own_breaks = None;
                from_stray.own.fill(0.0);
                from_own.own.fill(0.0);
                model.fill(filled, site);
                continue;
            };
            let mut breaks = pin_breaks(problem.profile(site).pins, faces);
            shift(&mut from_stray.own, breaks, free_share);
            for (&(side, next), chance) in closed {
                let broken =
                    problem.sites[next].origin.is_some_and(|there| there[side.opposite()] != faces[side]);
                breaks += usize::from(broken);
                if run[..step].contains(&next) {
                    shift(&mut from_stray.own, broken.into(), 1.0);
                } else {
                    multiply(&mut from_stray.own, &[chance, 1.0 - chance]);
                }
            }
            shift(&mut from_own.own, breaks, free / (free + BORROWED));
            own_breaks = own_breaks.map(|sum| sum + breaks);
            model.fill(filled, site);
        }
        for work in [&mut from_stray.work, &mut from_own.work] {
            (1..work.len()).for_each(|room| work[room] += work[room - 1]);
        }
        Self { from_stray, from_own, own_breaks }
    }
}

impl Effect {
    fn lay_at_random(&mut self, fits: &[f64; 5], mut chances: impl Iterator<Item = f64>, free_share: f64) {
        multiply(&mut self.stray, fits);
        // The candidate tables know two of the seams. The others are tested on each candidate.
        chances.by_ref().take(2).for_each(|chance| multiply(&mut self.stray, &[chance, 1.0 - chance]));
        self.work
            .iter_mut()
            .zip(&self.stray)
            .for_each(|(work, candidates)| *work += CANDIDATE_WORK * candidates);
        chances.for_each(|chance| multiply(&mut self.stray, &[chance, 1.0 - chance]));
        for (work, count) in self.work.iter_mut().zip(&mut self.stray) {
            *count = (*count * free_share).min(HUGE);
            *work += *count;
        }
    }

    /// Adds what becomes of `count` fillings to the counts from their own breaks on, and returns their work.
    #[inline]
    fn apply(&self, count: f64, stray: &mut [f64], own: &mut [f64]) -> f64 {
        for (((stray, own), to_stray), to_own) in stray.iter_mut().zip(own).zip(&self.stray).zip(&self.own) {
            *stray += count * to_stray;
            *own += count * to_own;
        }
        count * self.work[stray.len().min(self.work.len()) - 1]
    }
}

/// The work of a case, given each stage's limit. Once it is past `enough`, any figure past that is returned.
pub fn work(stages: &[Stage], limits: impl IntoIterator<Item = usize>, budget: usize, enough: f64) -> f64 {
    let mut total = 0.0;
    pass(stages, limits, budget, |work| {
        total = work;
        work <= enough
    });
    total
}

/// The work of a case up to and including each of its steps.
pub fn work_by_step(model: &Model, case: &Case) -> Vec<f64> {
    let order: Vec<usize> = case.order.iter().map(|&cell| model.problem.site(cell)).collect();
    let limits = case.limits.chunks(STAGE_CELLS).map(|limits| limits[limits.len() / 2]);
    let mut steps = Vec::new();
    pass(&stages(model, order.chunks(STAGE_CELLS)), limits, model.problem.budget, |work| {
        steps.extend([work; STAGE_CELLS]);
        true
    });
    steps.truncate(order.len());
    steps
}

/// Takes the counts through the stages, for as long as `go_on` accepts the work so far.
#[inline]
fn pass(
    stages: &[Stage],
    limits: impl IntoIterator<Item = usize>,
    budget: usize,
    mut go_on: impl FnMut(f64) -> bool,
) {
    let mut counts = vec![0.0; 2 * (budget + 1)];
    let (stray, own) = counts.split_at_mut(budget + 1);
    // The breaks so far of the board's own filling, for as long as the limits allow it.
    let (mut original, mut work) = (Some(0), 0.0);
    for (stage, limit) in stages.iter().zip(limits) {
        if let Some(breaks) = original {
            own[breaks] = f64::max(own[breaks], 1.0);
        }
        for spent in (0..=limit).rev() {
            let (stray, own) = (&mut stray[spent..=limit], &mut own[spent..=limit]);
            let entering = [&mut stray[0], &mut own[0]].map(|count| std::mem::take(count).min(HUGE));
            work += stage.from_stray.apply(entering[0], stray, own)
                + stage.from_own.apply(entering[1], stray, own);
        }
        original = original.zip(stage.own_breaks).map(|(sum, more)| sum + more).filter(|&sum| sum <= limit);
        if !go_on(work) {
            break;
        }
    }
}

/// Multiplies one polynomial by another, dropping the terms that do not fit.
#[inline]
fn multiply<const TERMS: usize>(counts: &mut [f64], factor: &[f64; TERMS]) {
    let mut latest = [0.0; TERMS];
    for count in counts {
        latest = std::array::from_fn(|back| if back == 0 { *count } else { latest[back - 1] });
        *count = latest.iter().zip(factor).map(|(count, by)| count * by).sum();
    }
}

/// Gives every filling `breaks` more breaks, and scales the counts.
fn shift(counts: &mut [f64], breaks: usize, scale: f64) {
    for degree in (0..counts.len()).rev() {
        counts[degree] = degree.checked_sub(breaks).map_or(0.0, |from| counts[from] * scale);
    }
}
