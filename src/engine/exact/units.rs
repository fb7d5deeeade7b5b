//! Units: slices of cases, of about equal work, that threads take in turn and a stopped run can skip.

use super::search::Slice;

/// The work that one thread does in a second. Making a state and extending it is one unit.
pub const WORK_A_SECOND: f64 = 2.5e8;
/// Below this much work, setting a unit up again costs more than sharing it out gains.
const LEAST_UNIT_WORK: f64 = 1e6;
const MAX_UNITS: f64 = 50_000.0;
/// A case is sliced where it is this many times as wide as its slices are many, so that they come out even.
const STATES_A_SLICE: f64 = 300.0;

#[derive(Clone, Copy, Debug)]
pub struct Unit {
    pub case: usize,
    pub slice: Slice,
    pub work: f64,
}

/// Slices cases, given the work at each of their steps.
///
/// The cases are interleaved, so that a filling that is easy to find in one is not held up by the others.
pub fn slice(work_by_step: &[Vec<f32>]) -> Vec<Unit> {
    let work_by_step: Vec<Vec<f64>> =
        work_by_step.iter().map(|steps| steps.iter().copied().map(f64::from).collect()).collect();
    let whole = |steps: &Vec<f64>| steps.iter().sum::<f64>();
    let total: f64 = work_by_step.iter().map(whole).sum();
    // Every slice repeats the top of its tree, so slices grow in size as well as in number.
    let size = (total * 1e5).sqrt().max(LEAST_UNIT_WORK).max(total / MAX_UNITS);
    let mut units = Vec::new();
    for (case, steps) in work_by_step.iter().enumerate() {
        // A case whose steps were not sampled has no known place to slice it.
        let count = if steps.len() > 1 { (whole(steps) / size).ceil().max(1.0) } else { 1.0 };
        let widest = steps.iter().copied().fold(0.0, f64::max);
        let depth =
            1 + steps.iter().position(|&work| work >= widest.min(count * STATES_A_SLICE)).unwrap_or(0);
        let unit = |index: u64| Unit {
            case,
            slice: Slice { depth, index, count: count as u64 },
            work: whole(steps) / count,
        };
        units.extend((0..count as u64).map(unit));
    }
    let turn = |unit: &Unit| unit.slice.index as f64 / unit.slice.count as f64;
    units.sort_by(|a, b| turn(a).total_cmp(&turn(b)).then(a.work.total_cmp(&b.work)));
    units
}

pub fn seconds(work: f64) -> f64 {
    work / WORK_A_SECOND
}
