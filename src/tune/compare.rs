//! Contenders on the same seeds, until one is plainly the best or the runs are used up.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::options::{Contender, Options};
use super::report::{Comparison, Performance};
use super::run::{Purpose, prepare, run, seed};
use super::statistics::{Bets, margin, mean};
use crate::Control;
use crate::error::{Result, refuse};
use crate::puzzle::Board;
use crate::search::Outcome;

/// The runs of each contender, unless the options and the time say otherwise.
const RUNS: usize = 50;
/// Runs overrun their time a little, so they are planned to fill this share of the job's.
const FILL: f64 = 0.9;
/// What work buys is seen from how much less the leader's runs had after this share of them. Boards come in bursts, from
/// rounds that grow up to fourfold, so the span must be well over that.
const EARLY: f64 = 0.1;
const MOST_CONTENDERS: usize = 100;

/// Runs the `contenders` from `start` on the same seeds, and stops early once one is better than all others by more than chance.
///
/// Contenders that are equal have at most one chance in twenty that one is called better. With a limit on placements and none
/// on time, the result depends only on the arguments and the seed.
pub fn compare(
    start: &Board,
    contenders: &[Contender],
    options: &Options,
    control: &Control,
) -> Result<Comparison> {
    play(start, contenders, options, true, control)
}

/// The best of one run, early on and at its end.
#[derive(Clone, Copy)]
struct Bests {
    early: f64,
    last: f64,
}

/// The seeds that count, which are the first ones, so that it does not matter which thread is quicker.
struct Table {
    seeds: Vec<Vec<Bests>>,
    /// The runs of later seeds, by seed and contender.
    waiting: BTreeMap<(usize, usize), Bests>,
    bets: Bets,
}

/// As [`compare`]. A gap that has stopped a comparison early tends to be overstated, so that can be switched off.
pub(super) fn play(
    start: &Board,
    contenders: &[Contender],
    options: &Options,
    stops_early: bool,
    control: &Control,
) -> Result<Comparison> {
    let (started, count) = (Instant::now(), contenders.len());
    if !(1..=MOST_CONTENDERS).contains(&count) {
        refuse!(Limit: "a comparison takes from 1 to {MOST_CONTENDERS} recipes, not {count}");
    }
    let category = contenders[0].search.goal();
    if contenders.iter().any(|other| other.search.goal() != category) {
        refuse!("the searches to compare must have the same category");
    }
    let ready = |contender| prepare(start, contender, options.placements, control);
    let searches = contenders.iter().map(ready).collect::<Result<Vec<_>>>()?;
    let (runs, time_each) = plan(contenders, options, control)?;
    let table = Mutex::new(Table { seeds: Vec::new(), waiting: BTreeMap::new(), bets: Bets::new(count) });
    let (job, next) = (control.step(), AtomicUsize::new(0));
    let work = |_| loop {
        // They take turns to go first, so that a machine that slows down favours none.
        let task = next.fetch_add(1, Relaxed);
        let (nth, who) = (task / count, (task + task / count) % count);
        let time = time_each.and_then(|time| Duration::try_from_secs_f64(time * contenders[who].share).ok());
        let played = (nth < runs)
            .then(|| run(start, &searches[who], (seed(control, Purpose::Compare, nth), time), &job));
        let Some(found) = played.transpose().inspect_err(|_| job.stop())?.flatten() else { return Ok(()) };
        let mut table = table.lock().unwrap_or_else(PoisonError::into_inner);
        table.waiting.insert((nth, who), Bests::of(&found));
        if table.advance(count, stops_early) {
            job.stop();
        }
        control.report(table.line(count), None);
    };
    job.on_each_thread(work).into_iter().collect::<Result<()>>()?;
    let table = table.into_inner().unwrap_or_else(PoisonError::into_inner);
    Ok(Comparison {
        category,
        recipes: table.performances(contenders),
        better: table.bets.winner().map(|winner| contenders[winner].name.clone()),
        time_each,
        placements: options.placements,
        seconds: started.elapsed().as_secs_f64(),
    })
}

/// The most runs of each contender, and the seconds of one.
fn plan(contenders: &[Contender], options: &Options, control: &Control) -> Result<(usize, Option<f64>)> {
    if options.runs.is_some_and(|runs| runs < 2) {
        refuse!("a comparison needs at least 2 runs of each recipe");
    }
    let (runs, time_each) = (options.runs.unwrap_or(RUNS), options.time_each.map(|time| time.as_secs_f64()));
    let is_sized = time_each.is_some() || options.placements.is_some();
    match control.time_left() {
        Some(_) if is_sized => Ok((options.runs.unwrap_or(usize::MAX), time_each)),
        None if is_sized => Ok((runs, time_each)),
        None => refuse!("a comparison needs a time, or the size of a run"),
        Some(left) => {
            let shares = contenders.iter().map(|contender| contender.share);
            let (all, longest) = (shares.clone().sum::<f64>() * runs as f64, shares.fold(0.0, f64::max));
            // A thread may begin the longest run just before the others end.
            let threads = control.threads() as f64;
            Ok((runs, Some(FILL * left.as_secs_f64() / (all / threads + longest * (1.0 - 1.0 / threads)))))
        }
    }
}

impl Bests {
    fn of(found: &Outcome) -> Self {
        let early =
            found.climb.iter().rfind(|rise| rise.placements as f64 <= EARLY * found.placements as f64);
        let early = early.or(found.climb.first()).map_or(found.merit, |rise| rise.best);
        Self { early: early as f64, last: found.merit as f64 }
    }
}

impl Table {
    /// Counts the seeds that have become whole, and says whether that has ended the comparison.
    fn advance(&mut self, count: usize, stops_early: bool) -> bool {
        while !(stops_early && self.bets.winner().is_some()) {
            let keys = (0..count).map(|who| (self.seeds.len(), who));
            if !keys.clone().all(|key| self.waiting.contains_key(&key)) {
                return false;
            }
            let bests = Vec::from_iter(keys.filter_map(|key| self.waiting.remove(&key)));
            self.bets.add(&Vec::from_iter(bests.iter().map(|bests| bests.last)));
            self.seeds.push(bests);
        }
        true
    }

    fn mean(&self, who: usize) -> f64 {
        mean(self.seeds.iter().map(|bests| bests[who].last))
    }

    fn line(&self, count: usize) -> String {
        let means = Vec::from_iter((0..count).map(|who| format!("{:.2}", self.mean(who))));
        if self.seeds.is_empty() {
            "the first runs".into()
        } else {
            format!("seed {} | mean best {}", self.seeds.len(), means.join(", "))
        }
    }

    fn performances(&self, contenders: &[Contender]) -> Vec<Performance> {
        // The points that a factor of e in the work has bought. A gap lies just below the leader's best, and points are
        // dearer there than in the climb of the others.
        let leader = self.bets.leader();
        let slope =
            mean(self.seeds.iter().map(|bests| bests[leader].last - bests[leader].early)) / -EARLY.ln();
        let performance = |(who, contender): (usize, &Contender)| {
            let margin = margin(&Vec::from_iter(self.seeds.iter().map(|bests| bests[who].last)))?;
            let (mean, gap) = (self.mean(who), self.mean(leader) - self.mean(who));
            Some(Performance {
                recipe: contender.name.clone(),
                mean,
                low: mean - margin,
                high: mean + margin,
                runs: self.seeds.len(),
                gap,
                work_ratio: Some(if gap > 0.0 { (gap / slope).exp() } else { 1.0 })
                    .filter(|ratio| ratio.is_finite()),
                worse: self.bets.is_behind(who),
            })
        };
        contenders.iter().enumerate().filter_map(performance).collect()
    }
}
