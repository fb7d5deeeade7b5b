//! Refusing a recipe that cannot work, with the line that is at fault.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use toml::Spanned;

use super::Recipe;
use super::keys::{BeamKeys, Curve, DepthFirstKeys, Part, QuotaKeys};
use crate::error::Result;
use crate::puzzle::{COLOURS, Faces, Puzzle};

/// The most states in a layer, which takes about 400 bytes for each.
const WIDEST: usize = 20_000_000;
const MOST_BREAKS: usize = 255;

impl Recipe {
    /// The checks that need no puzzle.
    pub(super) fn check(&self) -> Result<()> {
        let keys = &self.keys;
        if let Some(turn) = &keys.turn {
            self.require(turn, [0, 90, 180, 270].contains(turn.get_ref()), "`turn` is 0, 90, 180 or 270")?;
        }
        let mut seen = HashSet::new();
        for part in keys.order.get_ref() {
            if let &Part::Cell(row, col) = part.get_ref() {
                self.require(
                    part,
                    seen.insert((row, col)),
                    format!("the cell {row},{col} is repeated in the order"),
                )?;
            }
        }
        match (&keys.beam, &keys.depth_first) {
            (None, None) => {
                return Err(self.refusal(0..0, "a recipe needs a [beam] or a [depth-first] table"));
            }
            (Some(BeamKeys { until: Some(until), .. }), None) => {
                self.require(until, false, "`until` needs a [depth-first] table to go on from there")?;
            }
            (Some(BeamKeys { until: None, width, .. }), Some(_)) => {
                self.require(
                    width,
                    false,
                    "with a [depth-first] table, [beam] needs `until`: the depth at which it hands over",
                )?;
            }
            _ => {}
        }
        keys.beam.iter().try_for_each(|beam| self.check_beam(beam))?;
        keys.depth_first.iter().try_for_each(|keys| self.check_depth_first(keys))?;
        keys.endgame.iter().try_for_each(|endgame| {
            self.require(
                &endgame.ladder,
                !endgame.ladder.get_ref().is_empty(),
                "`ladder` needs at least one rung",
            )
        })
    }

    fn check_beam(&self, beam: &BeamKeys) -> Result<()> {
        self.check_curve("price", &beam.price, 0.5..=20.0)?;
        beam.shape.iter().try_for_each(|shape| self.check_curve("shape", shape, 0.001..=16.0))?;
        let bulge =
            beam.shape.iter().flat_map(|shape| shape.get_ref()).fold(1.0, |most, point| point.1.max(most));
        let fits = |width: usize| width > 0 && width as f32 * bulge <= WIDEST as f32;
        let limit = |what: &str| format!("{what} must be at least 1, and with the shape at most {WIDEST}");
        self.require(&beam.width, fits(*beam.width.get_ref()), limit("`width`"))?;
        if let Some(split) = &beam.split {
            let trunk = beam.width.get_ref().saturating_mul(split.get_ref().branches);
            self.require(split, fits(trunk), limit("`width` times `branches`"))?;
            self.require(split, beam.until.is_none(), "a beam that hands over at `until` cannot `split`")?;
        }
        for look in &beam.second_looks {
            self.require(look, fits(look.get_ref().width), limit("`width`"))?;
            self.require(look, (0.0..=1.0).contains(&look.get_ref().top), "`top` is a share, from 0 to 1")?;
        }
        beam.noise.iter().try_for_each(|noise| self.check_curve("noise", noise, 0.0..=20.0))?;
        beam.look_ahead
            .iter()
            .try_for_each(|cells| self.require(cells, *cells.get_ref() <= 2, "`look-ahead` is 0, 1 or 2"))
    }

    fn check_depth_first(&self, keys: &DepthFirstKeys) -> Result<()> {
        let breaks = keys.breaks.get_ref();
        self.require(&keys.breaks, breaks.is_sorted(), "the depths in `breaks` must not fall")?;
        self.require(
            &keys.breaks,
            breaks.len() <= MOST_BREAKS,
            format!("there are at most {MOST_BREAKS} `breaks`"),
        )?;
        self.require(&keys.restart, *keys.restart.get_ref() > 0, "`restart` is at least 1")?;
        let Some(quota) = &keys.quota else { return Ok(()) };
        let real = quota.colours.get_ref().iter().all(|colour| (1..COLOURS).contains(colour));
        self.require(
            &quota.colours,
            real,
            format!("the quota's colours are numbers from 1 to {}", COLOURS - 1),
        )?;
        self.check_curve("ramp", &quota.ramp, 0.0..=f32::MAX)?;
        let rises = quota.ramp.get_ref().is_sorted_by(|one, next| one.1 <= next.1);
        self.require(
            &quota.ramp,
            rises,
            "the quota counts what has been placed, so its `ramp` must not fall",
        )?;
        quota
            .scale
            .iter()
            .try_for_each(|scale| self.require(scale, *scale.get_ref() >= 0.0, "`scale` is 0 or more"))
    }

    fn check_curve(&self, key: &str, curve: &Curve, range: RangeInclusive<f32>) -> Result<()> {
        let points = curve.get_ref();
        let in_order = !points.is_empty() && points.is_sorted_by(|one, next| one.0 < next.0);
        self.require(
            curve,
            in_order,
            format!("`{key}` needs at least one point, and their first numbers must rise"),
        )?;
        match points.iter().find(|point| !range.contains(&point.1)) {
            Some((_, value)) if value < range.start() => {
                self.require(curve, false, format!("{value} in `{key}` is under {}", range.start()))
            }
            Some((_, value)) => {
                self.require(curve, false, format!("{value} in `{key}` is over {}", range.end()))
            }
            None => Ok(()),
        }
    }

    /// The checks that depend on the puzzle, apart from those on the order.
    pub(in crate::search) fn check_for(&self, puzzle: &Puzzle) -> Result<()> {
        let (grid, keys) = (puzzle.grid(), &self.keys);
        let mut depths = Vec::new();
        let mut note = |depth: &Spanned<usize>| depths.push((*depth.get_ref(), depth.span()));
        keys.beam.iter().flat_map(|beam| &beam.until).for_each(&mut note);
        if let Some(keys) = &keys.depth_first {
            [&keys.ring_breaks, &keys.tail_bound, &keys.root, &keys.probe]
                .into_iter()
                .flatten()
                .for_each(&mut note);
            depths.extend(keys.breaks.get_ref().iter().map(|&depth| (depth, keys.breaks.span())));
            depths.extend(keys.stalls.iter().map(|stall| (stall.get_ref().depth, stall.span())));
        }
        if let Some(endgame) = &keys.endgame {
            depths.extend(endgame.ladder.get_ref().iter().map(|rung| (rung.get_ref().rewind, rung.span())));
        }
        if let Some((depth, span)) = depths.into_iter().find(|&(depth, _)| depth >= grid.area()) {
            return Err(self.refusal(span, format!("depth {depth} is past the last cell of the {grid} board. The default recipe suits any puzzle")));
        }
        if let Some(endgame) = &keys.endgame {
            let seams = grid.seams().count();
            self.require(
                &endgame.target,
                *endgame.target.get_ref() <= seams,
                format!("no board scores more than {seams}"),
            )?;
        }
        keys.depth_first
            .iter()
            .flat_map(|keys| &keys.quota)
            .try_for_each(|quota| self.check_quota(quota, puzzle))
    }

    /// No pieces bring more half-edges than the richest do.
    fn check_quota(&self, quota: &QuotaKeys, puzzle: &Puzzle) -> Result<()> {
        let counted = |faces: &Faces| {
            faces.0.iter().filter(|colour| quota.colours.get_ref().contains(&colour.index())).count()
        };
        let mut riches: Vec<usize> = puzzle.table().iter().map(counted).collect();
        riches.sort_unstable_by(|one, other| other.cmp(one));
        let last = quota.ramp.get_ref().last().map_or(0, |point| point.0);
        self.require(
            &quota.ramp,
            last < riches.len(),
            format!("depth {last} is past the last cell of the {} board", puzzle.grid()),
        )?;
        let mut most = 0;
        riches.iter().enumerate().try_for_each(|(depth, rich)| {
            most += rich;
            let cause = format!(
                "the quota is impossible: it asks for {} half-edges by depth {depth}, and no {} pieces have more than {most}",
                quota.at(depth),
                depth + 1
            );
            self.require(&quota.ramp, quota.at(depth) <= most, cause)
        })
    }

    fn require<T>(&self, value: &Spanned<T>, holds: bool, cause: impl AsRef<str>) -> Result<()> {
        if holds { Ok(()) } else { Err(self.refusal(value.span(), cause)) }
    }
}
