//! Fitting a recipe by the covariance matrix adaptation evolution strategy (CMA-ES), and judging it on fresh seeds.
//!
//! A run's best is mostly luck, so each generation has many recipes with one short run each, and their luck averages out. The
//! runs grow longer as the generations close in. The answer is the mean of the last generations, and not the luckiest recipe.

use std::cell::Cell;
use std::time::{Duration, Instant};

use basin::{CmaEs, CostFunction, DenseMatrix, PopulationProgress, Problem, Solver};

use super::compare::play;
use super::options::{Contender, Options};
use super::report::{Comparison, Fit};
use super::run::{Purpose, prepare, run, seed};
use super::space::Space;
use super::statistics::mean;
use crate::Control;
use crate::error::{Error, Result, refuse};
use crate::format::printable;
use crate::puzzle::Board;
use crate::recipe::Recipe;
use crate::search::{self, Outcome};

const GENERATIONS: usize = 30;
/// The fewest and the most recipes in a generation.
const POPULATION: (usize, usize) = (8, 240);
/// The placements of the first runs, and how many times as long as the first generation the last one takes.
const SHORTEST: u64 = 60_000;
const LENGTHENING: f64 = 3.0;
/// The first generation's spread in each coordinate.
const SPREAD: f64 = 0.3;
/// The points that a recipe loses for the square of its distance from the given one, so that a key that does nothing stays near.
const TETHER: f64 = 0.01;
/// In the worth of a run, each unrelated board counts for this much of the one that ranks before it.
const FADING: f64 = 0.7;
/// The final comparison has this share of the time, in runs so many times the shortest or more, and between so many of each.
const JUDGING: (f64, f64, (usize, usize)) = (0.2, 3.0, (10, 150));
/// What begins the line of a recipe that says how it was fitted.
const MARK: &str = "# Fitted by `seamstress tune --fit`";

/// Fits the weights and curves of the `given` recipe to hunts from `start`. The result is called `name` in the comparison.
///
/// It takes the job's time, or else needs the placements and the runs. It gives `None` if it is stopped before the first generation ends.
pub fn fit(
    start: &Board,
    given: &Contender,
    name: &str,
    options: &Options,
    control: &Control,
) -> Result<Option<Fit>> {
    let started = Instant::now();
    if control.time_left().is_none() && options.placements.zip(options.runs).is_none() {
        refuse!("a fit needs a time, or both the placements and the number of its runs");
    }
    if options.runs.is_some_and(|runs| !(POPULATION.0..=100_000).contains(&runs)) {
        refuse!("a fit needs from {} to 100000 runs in each generation", POPULATION.0);
    }
    let given = Contender { share: 1.0, ..given.clone() };
    let search = prepare(start, &given, options.placements, control)?;
    let (space, job) = (Space::around(&search.recipe, &given.name)?, control.step().share(1.0 - JUDGING.0));
    let (size, count) = (Cell::new(options.placements.unwrap_or(SHORTEST)), Cell::new(0));
    let trials = Trials { start, search, space: &space, job: &job, size, count };
    let Some((means, shortest)) = trials.evolve(options)? else { return Ok(None) };

    let last = &means[means.len() * 2 / 3..];
    let point = Vec::from_iter((0..space.dimensions()).map(|nth| mean(last.iter().map(|point| point[nth]))));
    let (text, mut fitted) = (space.text(&point), Contender { name: name.into(), ..given.clone() });
    fitted.search.recipe = Recipe::parse(&text, name)?;
    let affordable =
        control.time_left().unwrap_or_default().div_duration_f64(shortest) * control.threads() as f64;
    let runs = ((affordable / 2.0 / JUDGING.1) as usize).clamp(JUDGING.2.0, JUDGING.2.1);
    let judging = Options { runs: options.runs.or(Some(runs)), ..options.clone() };
    let comparison = play(start, &[given.clone(), fitted], &judging, false, control)?;

    let gain =
        if let [before, after] = &comparison.recipes[..] { Some(after.mean - before.mean) } else { None };
    let (fitted, trials, given) =
        (gain.is_none_or(|gain| gain > 0.0), trials.count.get(), trials.search.recipe);
    let recipe =
        if fitted { Recipe::parse(&headed(&text, start, trials, &comparison), name)? } else { given };
    let comparison = Comparison { seconds: started.elapsed().as_secs_f64(), ..comparison };
    Ok(Some(Fit { recipe, fitted, gain, generations: means.len(), trials, comparison }))
}

/// `text` under a line that says how it was fitted, in place of any that it had.
fn headed(text: &str, start: &Board, trials: usize, comparison: &Comparison) -> String {
    let result = match &comparison.recipes[..] {
        [before, after] => {
            format!("Mean best on {} fresh seeds: {:.2}, from {:.2}", after.runs, after.mean, before.mean)
        }
        _ => "It was stopped before it was judged".into(),
    };
    let (puzzle, pins, category) =
        (printable(start.puzzle().name(), 80), start.placed(), comparison.category);
    let rest = String::from_iter(text.split_inclusive('\n').filter(|line| !line.starts_with(MARK)));
    format!(
        "{MARK} in {trials} runs, for {category} on {puzzle} with {pins} of its pieces fixed. {result}.\n{rest}"
    )
}

/// The runs that tell the optimiser what a recipe is worth.
struct Trials<'a> {
    start: &'a Board,
    search: search::Options,
    space: &'a Space,
    job: &'a Control,
    /// The placements of a run now, and the runs so far.
    size: Cell<u64>,
    count: Cell<usize>,
}

impl Trials<'_> {
    /// The mean of each generation and the time of one of the first runs, unless the job stops before there is one.
    fn evolve(&self, options: &Options) -> Result<Option<(Vec<Vec<f64>>, Duration)>> {
        let (origin, started) = (vec![0.0; self.space.dimensions()], Instant::now());
        if let Err(ending) = (0..3).try_for_each(|_| self.cost(&origin).map(drop)) {
            return ending.map_or(Ok(None), Err);
        }
        let weight = |nth: usize| 1.0 + (LENGTHENING - 1.0) * nth as f64 / (GENERATIONS - 1) as f64;
        let allowed = |nth: usize| {
            let share = weight(nth) / (nth..=GENERATIONS).map(weight).sum::<f64>();
            self.job.time_left().map(|left| left.as_secs_f64() * share)
        };
        let shortest = started.elapsed() / 3;
        let affordable = (allowed(0).unwrap_or(0.0) / shortest.as_secs_f64()) as usize;
        let population = options.runs.unwrap_or(affordable.clamp(POPULATION.0, POPULATION.1));
        let mut solver = CmaEs::<Vec<f64>, DenseMatrix>::new(self.job.seed(), SPREAD).with_lambda(population);
        let (mut problem, mut state) = (Problem::new(self), PopulationProgress::from_point(origin));
        let (mut means, mut took) = (Vec::new(), shortest.as_secs_f64() * population as f64);
        for nth in 0..=GENERATIONS {
            if let Some(time) = allowed(nth).filter(|_| options.placements.is_none()) {
                self.size
                    .set(((self.size.get() as f64 * (time / took).min(LENGTHENING)) as u64).max(SHORTEST));
            }
            // A step moves the mean by the last generation, and then tries the next. The last has no need of that.
            if nth == GENERATIONS {
                self.job.stop();
            }
            let started = Instant::now();
            let step = match nth {
                0 => solver.init(&mut problem, &mut state).map(drop),
                _ => solver.next_iter(&mut problem, &mut state).map(drop),
            };
            means.extend(solver.mean().filter(|_| nth > 0).cloned());
            match step {
                Err(Some(error)) => return Err(error),
                Err(None) => break,
                Ok(()) => took = started.elapsed().as_secs_f64(),
            }
            let worth = -state.costs()[population / 2];
            self.job
                .report(format!("generation {} of {GENERATIONS} | typical board {worth:.2}", nth + 1), None);
        }
        Ok((!means.is_empty()).then_some((means, shortest)))
    }
}

impl CostFunction for &Trials<'_> {
    type Param = Vec<f64>;
    type Output = f64;
    /// `None` is a stop.
    type Error = Option<Error>;

    /// Minus the mean worth of one run on each thread.
    fn cost(&self, point: &Vec<f64>) -> std::result::Result<f64, Option<Error>> {
        let Trials { start, job, .. } = **self;
        // Keys that are each in their range can still be too much together.
        let Ok(recipe) = Recipe::parse(&self.space.text(point), "") else { return Ok(f64::INFINITY) };
        let search = search::Options { recipe, placements: Some(self.size.get()), ..self.search.clone() };
        let first = self.count.replace(self.count.get() + job.threads());
        let runs =
            job.on_each_thread(|nth| run(start, &search, (seed(job, Purpose::Fit, first + nth), None), job));
        let runs = runs.into_iter().collect::<Result<Option<Vec<Outcome>>>>()?.ok_or(None)?;
        Ok(TETHER * point.iter().map(|it| it * it).sum::<f64>() - mean(runs.iter().map(worth)))
    }
}

/// The mean score of a run's unrelated boards, the best counting most. It moves with the best, and has under half its variance.
///
/// If cousins counted, a recipe could gain by making many of them, which lowers its best.
fn worth(found: &Outcome) -> f64 {
    let (mut sum, mut rest) = (0.0, 1.0);
    for (&score, &boards) in found.unrelated.iter().rev() {
        let after = rest * FADING.powf(boards as f64);
        (sum, rest) = (sum + score as f64 * (rest - after), after);
    }
    sum / (1.0 - rest)
}
