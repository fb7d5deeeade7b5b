//! The `[flow]` table of a recipe. Every fitted number of the engine is a key here.

use serde::Deserialize;

use crate::engine::key::{Check, Checked, Key, Knob, thousandths};
use crate::model::curve::Curve;
use crate::model::promise::Weights;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Keys {
    /// So many first cells are filled almost at random, so that rounds differ.
    pub(super) root: usize,
    /// The price and the noise there.
    #[serde(default = "thousandths::<14_000>")]
    pub(super) root_price: Key<f32>,
    #[serde(default = "thousandths::<3000>")]
    pub(super) root_noise: Key<f32>,
    /// What the width is multiplied by.
    pub(super) shape: Key<Curve>,
    /// In nats: a break or a hole, and the most that chance adds to a rank.
    pub(super) price: Key<Curve>,
    pub(super) noise: Key<Curve>,
    /// The nats by which a cut falls for e times the placements.
    pub(super) spread: Key<Curve>,
    /// What an open seam beside a hole is worth, as a share of the logarithm of the number of colours that it could show.
    #[serde(default = "thousandths::<1000>")]
    pub(super) hole_side: Key<f32>,
    /// A candidate goes on to its tips if they would lift it to the cut by gaining so many nats each.
    #[serde(default = "thousandths::<300>")]
    pub(super) tip_gain: Key<f32>,
    /// Candidates with a break are looked at if one would reach the cut by costing so many nats less than a typical one.
    #[serde(default = "thousandths::<1000>")]
    pub(super) bargain: Key<f32>,
    pub(super) promise: Key<Weights>,
    pub(super) guide: Guide,
}

/// How the line guide sums the ways to fill the frontier.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Guide {
    /// The most cells in a chain.
    pub cells: Key<Curve>,
    /// What the logarithm of the sum is multiplied by.
    pub weight: Key<Curve>,
    /// What a break counts for beside an average piece: one with the frontier, and one within the chain.
    pub floor: Key<Curve>,
    pub chain_floor: Key<Curve>,
    /// The powers of its terms of promise that weigh a colour, on a side that closes a seam, that opens one, and on a
    /// seam within the chain.
    pub closing_supply: Key<Curve>,
    pub opening_supply: Key<Curve>,
    pub opening_slack: Key<Curve>,
    pub chain_supply: Key<Curve>,
    pub chain_slack: Key<Curve>,
    /// The colours that a cell meets are the commoner ones, by about this factor.
    #[serde(default = "thousandths::<1150>")]
    pub size_bias: Key<f32>,
    /// The guide takes each count as it was before the line, and these soften that. The shifts are added to the counts,
    /// and the shortage is the nats for each half-edge under two.
    #[serde(default = "thousandths::<1400>")]
    pub supply_shift: Key<f32>,
    #[serde(default = "thousandths::<800>")]
    pub slack_shift: Key<f32>,
    #[serde(default = "thousandths::<600>")]
    pub shortage: Key<f32>,
}

impl Check for Keys {
    fn check(&self) -> Checked {
        self.guide.cells.check_curve("cells", 1.0..=32.0)?;
        let speed = [(&self.tip_gain, "tip-gain", 0.0..=8.0), (&self.bargain, "bargain", 0.0..=8.0)];
        self.knobs().iter().chain(&speed.map(|key| Knob::number("flow", key))).try_for_each(Knob::check)
    }

    fn knobs(&self) -> Vec<Knob> {
        let (guide, mut knobs) = (&self.guide, Vec::new());
        let numbers = [
            (&self.root_price, "root-price", 0.5..=30.0),
            (&self.root_noise, "root-noise", 0.0..=20.0),
            (&self.hole_side, "hole-side", 0.0..=3.0),
        ];
        let curves = [
            (&self.shape, "shape", 0.001..=16.0),
            (&self.price, "price", 0.5..=30.0),
            (&self.noise, "noise", 0.0..=20.0),
            (&self.spread, "spread", 0.1..=10.0),
        ];
        knobs.extend(numbers.map(|key| Knob::number("flow", key)));
        knobs.extend(curves.map(|key| Knob::curve("flow", key)));
        knobs.extend(Knob::promise("flow.promise", &self.promise));
        let curves = [
            (&guide.weight, "weight", 0.0..=2.0),
            (&guide.floor, "floor", 0.01..=2.0),
            (&guide.chain_floor, "chain-floor", 0.0..=1.0),
            (&guide.closing_supply, "closing-supply", 0.0..=3.0),
            (&guide.opening_supply, "opening-supply", 0.0..=3.0),
            (&guide.opening_slack, "opening-slack", 0.0..=3.0),
            (&guide.chain_supply, "chain-supply", 0.0..=3.0),
            (&guide.chain_slack, "chain-slack", 0.0..=3.0),
        ];
        let numbers = [
            (&guide.size_bias, "size-bias", 0.25..=4.0),
            (&guide.supply_shift, "supply-shift", 0.1..=20.0),
            (&guide.slack_shift, "slack-shift", 0.0..=20.0),
            (&guide.shortage, "shortage", 0.0..=4.0),
        ];
        knobs.extend(curves.map(|key| Knob::curve("flow.guide", key)));
        knobs.extend(numbers.map(|key| Knob::number("flow.guide", key)));
        knobs
    }
}
