//! An engine's settings as a recipe gives them: each with its place, so that a refusal can name the line.

use std::ops::{Deref, RangeInclusive};

use crate::model::curve::Curve;
use crate::model::promise::Weights;
use crate::puzzle::{Grid, Puzzle};

/// A value, and the bytes of the recipe that hold it.
#[derive(Clone, Debug, serde::Deserialize)]
#[serde(transparent)]
pub struct Key<T> {
    spanned: toml::Spanned<T>,
}

/// Why a recipe cannot work.
#[derive(Debug)]
pub struct Fault {
    /// Where in the recipe, in bytes.
    pub offset: usize,
    pub cause: String,
}

pub type Checked = Result<(), Fault>;

/// A table of a recipe.
pub trait Check {
    /// The checks that need no puzzle.
    fn check(&self) -> Checked;

    /// The checks that do.
    fn check_for(&self, _puzzle: &Puzzle) -> Checked {
        Ok(())
    }

    /// The keys that `tune --fit` may change. It compares equal placements, so none of them may trade speed for quality.
    fn knobs(&self) -> Vec<Knob> {
        Vec::new()
    }
}

/// A key whose best value is found by trial.
#[derive(Clone, Debug)]
pub struct Knob {
    /// Its table, such as `flow.guide`, and its name there.
    pub table: &'static str,
    pub name: &'static str,
    /// What the recipe gives it, or else its default.
    pub value: Key<Setting>,
    pub range: RangeInclusive<f32>,
}

#[derive(Clone, Debug)]
pub enum Setting {
    Number(f32),
    Curve(Curve),
}

impl Knob {
    pub fn number(
        table: &'static str,
        (key, name, range): (&Key<f32>, &'static str, RangeInclusive<f32>),
    ) -> Self {
        Self { table, name, value: key.holding(Setting::Number(**key)), range }
    }

    pub fn curve(
        table: &'static str,
        (key, name, range): (&Key<Curve>, &'static str, RangeInclusive<f32>),
    ) -> Self {
        Self { table, name, value: key.holding(Setting::Curve((**key).clone())), range }
    }

    /// The keys of a table of the numbers in promise.
    pub fn promise(table: &'static str, promise: &Key<Weights>) -> [Self; 8] {
        [
            (promise.supply_weight, "supply-weight", 0.0..=3.0),
            (promise.supply_shift, "supply-shift", 0.0..=20.0),
            (promise.slack_weight, "slack-weight", 0.0..=3.0),
            (promise.slack_shift, "slack-shift", 0.0..=20.0),
            (promise.shortage_price, "shortage-price", 0.0..=4.0),
            (promise.odd_price, "odd-price", 0.0..=2.0),
            (promise.odd_range, "odd-range", 0.1..=50.0),
            (promise.repeat_bonus, "repeat-bonus", 0.0..=0.5),
        ]
        .map(|(value, name, range)| Self::number(table, (&promise.holding(value), name, range)))
    }

    /// Checks that it is in its range.
    pub fn check(&self) -> Checked {
        let Self { name, value: key, range, .. } = self;
        match &**key {
            Setting::Curve(curve) => key.holding(curve.clone()).check_curve(name, range.clone()),
            Setting::Number(value) => key.require(
                range.contains(value),
                format!("`{name}` is from {} to {}, not {value}", range.start(), range.end()),
            ),
        }
    }
}

impl<T> Deref for Key<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.spanned.get_ref()
    }
}

impl<T> Key<T> {
    /// The default `value` of a key that is left out.
    pub fn unwritten(value: T) -> Self {
        Self { spanned: toml::Spanned::new(0..0, value) }
    }

    /// Another value in the same place.
    pub fn holding<U>(&self, value: U) -> Key<U> {
        Key { spanned: toml::Spanned::new(self.spanned.span(), value) }
    }

    pub fn offset(&self) -> usize {
        self.spanned.span().start
    }

    pub fn fault(&self, cause: impl Into<String>) -> Fault {
        Fault { offset: self.offset(), cause: cause.into() }
    }

    pub fn require(&self, holds: bool, cause: impl Into<String>) -> Checked {
        if holds { Ok(()) } else { Err(self.fault(cause)) }
    }

    /// Checks a `depth` that this key gives.
    pub fn check_depth(&self, depth: usize, grid: Grid) -> Checked {
        let advice = "The default recipe suits any puzzle";
        self.require(
            depth < grid.area(),
            format!("depth {depth} is past the last cell of the {grid} board. {advice}"),
        )
    }
}

impl Key<Curve> {
    /// Checks the curve whose key is `name`, and whose values must be in `range`.
    pub fn check_curve(&self, name: &str, range: RangeInclusive<f32>) -> Checked {
        let Curve(points) = &**self;
        let in_order = !points.is_empty() && points.is_sorted_by(|one, next| one.0 < next.0);
        self.require(
            in_order,
            format!("`{name}` needs at least one point, and their first numbers must rise"),
        )?;
        let Some((_, value)) = points.iter().find(|point| !range.contains(&point.1)) else { return Ok(()) };
        self.require(value.is_finite(), format!("{value} in `{name}` is not a finite number"))?;
        let (side, end) =
            if value < range.start() { ("under", range.start()) } else { ("over", range.end()) };
        Err(self.fault(format!("{value} in `{name}` is {side} {end}")))
    }
}

/// The value of a key that is left out.
pub fn thousandths<const N: u16>() -> Key<f32> {
    Key::unwritten(f32::from(N) / 1000.0)
}

/// The number in a key that may be left out.
pub fn number(key: &Option<Key<usize>>) -> Option<usize> {
    key.as_deref().copied()
}
