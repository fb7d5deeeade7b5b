//! The estimate for one board in one order.

use serde::{Serialize, Serializer};
use serde_json::json;

use super::sample::{Mean, Sample};
use super::tree::{Funnel, Rung};
use crate::model::magnitude::Magnitude;

/// What every report of an estimate says of itself.
#[doc(hidden)]
pub const NO_BOUNDS: &str = "These are estimates, never bounds: they prove nothing about what exists.";

/// The estimate for one board in one order. In JSON a number past the range of a double is `null`, so the totals come
/// as logarithms too.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Case {
    /// The board's name, if it has one.
    pub board: Option<String>,
    /// The order's name.
    pub order: String,
    /// The depths from which one more break is allowed.
    pub breaks: Vec<usize>,
    /// What the theory expects.
    pub funnel: Funnel,
    /// What probes found, if they were asked for.
    pub sample: Option<Sample>,
    /// The boards at each score, if they were asked for and this is the board's first order.
    pub scores: Option<Vec<Rung>>,
    /// The placements a second that its times are for.
    pub rate: f64,
}

impl Case {
    /// What cases are ranked by: the nodes for each solution, with the trees that have none last.
    pub(super) fn cost(&self) -> (f64, f64) {
        let nodes = self.funnel.nodes.log10();
        (nodes - self.funnel.solutions.log10(), nodes)
    }

    /// The nodes for each solution, if any is expected.
    pub fn nodes_per_solution(&self) -> Option<Magnitude> {
        self.cost().0.is_finite().then(|| self.funnel.nodes / self.funnel.solutions)
    }
}

impl Serialize for Case {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (funnel, per_solution) = (&self.funnel, self.nodes_per_solution().map(Magnitude::to_f64));
        let mut answer = json!({
            "order": self.order, "depths": self.breaks, "solutions": funnel.solutions.to_f64(),
            "nodes": funnel.nodes.to_f64(), "peak_depth": funnel.peak_depth, "peak": funnel.peak.to_f64(),
            "widths": funnel.widths.iter().map(|width| width.to_f64()).collect::<Vec<_>>(),
            "log10_solutions": funnel.solutions.log10(), "log10_nodes": funnel.nodes.log10(),
            "nodes_per_solution": per_solution, "rate": self.rate, "expected_seconds": funnel.nodes.to_f64() / self.rate,
            "note": NO_BOUNDS,
        });
        if let Some(board) = &self.board {
            answer["board"] = board.as_str().into();
        }
        if let Some(sample) = &self.sample {
            let column = |part: fn(&Mean) -> Magnitude| {
                sample.widths.iter().map(|mean| part(mean).to_f64()).collect::<Vec<_>>()
            };
            answer["sample"] = json!({
                "probes": sample.probes, "nodes": sample.nodes.value.to_f64(), "nodes_error": sample.nodes.error.to_f64(),
                "solutions": sample.solutions.map(|mean| mean.value.to_f64()),
                "solutions_error": sample.solutions.map(|mean| mean.error.to_f64()),
                "widths": column(|mean| mean.value), "widths_error": column(|mean| mean.error),
            });
        }
        if let Some(rungs) = &self.scores {
            let rung = |rung: &Rung| json!({"score": rung.score, "breaks": rung.breaks, "owen": rung.owen.to_f64(), "max": rung.max.to_f64()});
            answer["scores"] = rungs.iter().map(rung).collect();
        }
        answer.serialize(serializer)
    }
}
