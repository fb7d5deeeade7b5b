//! How long the next scores will take.
//!
//! Unrelated boards come by chance, at a steady rate. Their scores thin out like the tail of a bell curve: the *rarity* of a
//! score, which is the root of minus the logarithm of the share that reaches it, rises by the same *step* with each point. The
//! counts at the top few scores say much about the rate and a little about the step. So the wait is averaged over all
//! steps, each weighed by how well it explains the counts, the lack of any board above the best included.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use crate::words::duration;

/// How many scores are foretold.
const AHEAD: usize = 3;
/// There is no forecast from fewer unrelated boards than this.
const FEWEST: u64 = 5;
/// Lower scores are left out once this part of the families is counted, within these numbers.
const COUNTED: (u64, u64, u64) = (4, 16, 64);
/// The step that hunts of several recipes show on the official puzzle, and the spread of its logarithm.
const STEP: (f64, f64) = (0.55, 0.22);
/// Another puzzle or goal may have quite another step: the chance of that, and the spread then.
const UNUSUAL: (f64, f64) = (0.15, 1.0);
/// The logarithms of the steps that are tried lie this far apart, and so many below and above the usual one.
const GRID: (f64, i32, i32) = (0.08, 40, 20);
/// Unrelated boards still share some luck, so each counts for this much.
const WORTH: f64 = 0.8;

/// The further time until a score is reached, at the present rate.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Forecast {
    /// The score.
    pub score: usize,
    /// The median: it is as likely to come sooner as later.
    pub seconds: f64,
    /// It comes sooner than this one time in ten.
    pub low: f64,
    /// It comes later than this one time in ten.
    pub high: f64,
}

impl fmt::Display for Forecast {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [seconds, low, high] = [self.seconds, self.low, self.high].map(duration);
        write!(f, "{} in {seconds} ({low} to {high})", self.score)
    }
}

/// What a hunt has to show.
pub(crate) struct Evidence<'a> {
    /// The families by their best merit.
    pub unrelated: &'a BTreeMap<usize, u64>,
    /// About how many families there are, with those whose merit is too low to be listed.
    pub families: f64,
    pub best: usize,
    /// The highest merit that a board can have.
    pub most: usize,
    /// The work that gave the families, and other work, of which it is only known that it found nothing above the best.
    pub work: f64,
    pub earlier: f64,
    /// The work in a second.
    pub rate: f64,
}

/// One guess at the step, and what follows from it.
struct Guess {
    weight: f64,
    /// For each score ahead, the finds in as much work again, for each family that was counted.
    rates: [f64; AHEAD],
}

/// The next scores, or none if too little is known.
pub(crate) fn forecast(evidence: &Evidence) -> Vec<Forecast> {
    let Evidence { unrelated, families, best, most, work, earlier, rate } = *evidence;
    let (mut counts, mut counted) = (Vec::new(), 0);
    let listed = unrelated.values().sum::<u64>();
    // The lowest few are the hunt's first, hasty boards. They would make each point look cheap.
    let wanted = (listed / COUNTED.0).clamp(COUNTED.1, COUNTED.2).min((listed * 2 / 3).max(FEWEST));
    for (&score, &count) in unrelated.range(..=best).rev() {
        if counted < wanted {
            counts.push((score, WORTH * count as f64));
            counted += count;
        }
    }
    let is_enough = counted >= FEWEST && work > 0.0 && rate > 0.0 && rate.is_finite();
    let Some(&(lowest, _)) = counts.last().filter(|_| is_enough) else { return Vec::new() };
    let (counted, all) = (counted as f64, earlier + work);
    let rarity = ((families.max(counted) + 0.5) / counted).ln().sqrt();
    let guess = |off: f64| {
        let step = STEP.0 * off.exp();
        let share = |score: usize| (rarity.powi(2) - (rarity + step * (score - lowest) as f64).powi(2)).exp();
        let exposure = (work + earlier * share(best + 1)) / all;
        let fit =
            |&(score, count): &(usize, f64)| count * ((share(score) - share(score + 1)) / exposure).ln();
        let bell = |spread: f64| (-(off / spread).powi(2) / 2.0).exp() / spread;
        let weight = counts.iter().map(fit).sum::<f64>() + (bell(STEP.1) + UNUSUAL.0 * bell(UNUSUAL.1)).ln();
        let rates = std::array::from_fn(|ahead| share(best + 1 + ahead) / exposure / WORTH);
        weight.is_finite().then_some(Guess { weight, rates })
    };
    let mut guesses = Vec::from_iter((-GRID.1..=GRID.2).filter_map(|nth| guess(GRID.0 * f64::from(nth))));
    let likeliest = guesses.iter().map(|guess| guess.weight).fold(f64::MIN, f64::max);
    guesses.iter_mut().for_each(|guess| guess.weight = (guess.weight - likeliest).exp());
    guesses.retain(|guess| guess.weight > 1e-4);
    let foretell = |(ahead, score)| {
        let time = |chance| all / rate * wait(&guesses, ahead, WORTH * counted, chance);
        Forecast { score, seconds: time(0.5), low: time(0.1), high: time(0.9) }
    };
    (0..AHEAD).zip(best + 1..=most).filter(|_| !guesses.is_empty()).map(foretell).collect()
}

/// How many times the work so far it takes for a find to have this `chance`.
///
/// Where the rate is known from n finds, the chance of none is (1 + wait × rate for each find) to the power of −n.
fn wait(guesses: &[Guess], ahead: usize, finds: f64, chance: f64) -> f64 {
    let (mut low, mut high) = (-30.0, 200.0_f64);
    while high - low > 1e-3 {
        let middle = high.midpoint(low);
        let (wait, none) = (middle.exp(), 1.0 - chance);
        let surplus = |it: &Guess| it.weight * (none - (1.0 + wait * it.rates[ahead]).powf(-finds));
        (low, high) =
            if guesses.iter().map(surplus).sum::<f64>() < 0.0 { (middle, high) } else { (low, middle) };
    }
    high.exp()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn from(unrelated: &BTreeMap<usize, u64>, most: usize, earlier: f64) -> Vec<Forecast> {
        let (best, families) = (*unrelated.keys().last().unwrap(), unrelated.values().sum::<u64>() as f64);
        forecast(&Evidence { unrelated, families, best, most, work: families, earlier, rate: 1.0 })
    }

    /// The scores here are normal, which is not the curve that the forecast takes them for.
    #[test]
    fn the_range_holds_the_wait_about_eight_times_in_ten_whatever_the_spread_of_the_scores() {
        let mut rng = fastrand::Rng::with_seed(1);
        for spread in [1.0, 2.0, 5.0] {
            let mut draw = || {
                let normal =
                    (-2.0 * (1.0 - rng.f64()).ln()).sqrt() * (std::f64::consts::TAU * rng.f64()).cos();
                (400.3 + spread * normal) as usize
            };
            let is_held = |_: &usize| {
                let mut counts = BTreeMap::new();
                (0..120).for_each(|_| *counts.entry(draw()).or_default() += 1);
                let Forecast { score, low, high, .. } = from(&counts, 480, 0.0)[0];
                (1..=high.min(3e4) as u64)
                    .find(|_| draw() >= score)
                    .map_or(high > 3e4, |wait| wait as f64 >= low)
            };
            let held = (0..200).filter(is_held).count();
            assert!((130..=185).contains(&held), "{held} of 200 with a spread of {spread}");
        }
    }

    #[test]
    fn a_few_hasty_boards_do_not_make_points_look_cheap() {
        let ahead = from(&[(452, 1), (453, 1), (458, 3), (459, 3), (460, 1), (461, 1)].into(), 480, 0.0);
        assert!(ahead.is_sorted_by(|one, next| 3.0 * one.seconds < next.seconds), "{ahead:?}");
    }

    #[test]
    fn little_gives_none_the_top_is_the_last_and_fruitless_work_lengthens_the_wait() {
        assert_eq!(from(&[(460, 3), (461, 1)].into(), 480, 0.0), []);
        let counts = [(459, 40), (460, 30), (461, 9), (462, 1)].into();
        assert_eq!([480, 464, 462].map(|most| from(&counts, most, 0.0).len()), [3, 2, 0]);
        let (fresh, resumed) = (from(&counts, 480, 0.0), from(&counts, 480, 1e5));
        assert!(fresh.is_sorted_by(|one, next| 3.0 * one.seconds < next.seconds));
        assert!(resumed[0].seconds > 10.0 * fresh[0].seconds, "{resumed:?} {fresh:?}");
    }
}
