//! What the line guide weighs a colour by: the change in promise from using it, beside that for a typical colour.
//!
//! With these weights the guide's sum is the promise after the whole line is filled, not just a count of fillings.

use super::keys::Keys;
use super::lanes::Row;
use super::state::WILD;
use crate::course::{Course, greys};
use crate::model::promise::{Effect, LEAST_SLACK, LEVELS, counts_before};
use crate::puzzle::{COLOURS, Cell, Grid, Side};

/// A weight of 1, and the largest, which the product of bytes needs to be below 128.
pub const ONE: f32 = 32.0;
pub const HEAVIEST: u8 = 127;

/// How a side of a cell is weighed. These number the first rows of the guide's memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weighing {
    /// The rim, and the inner side of a frame piece, which promise does not count as supply.
    Even,
    Closing,
    Opening,
    /// A seam between two cells of a chain, which is opened and closed.
    Chain,
}

/// The colours of the frame, or the others.
#[derive(Clone, Copy, Debug, Default)]
pub struct Class {
    pub colours: f32,
    supply: f32,
    slack: f32,
    size_bias: f32,
}

impl Class {
    /// The supply and slack of a typical colour.
    pub fn typical(self) -> (f32, f32) {
        let each =
            |total: f32| (total / self.colours * self.size_bias).min(f32::from(LEVELS as i16 + LEAST_SLACK));
        (each(self.supply).max(1.0), each(self.slack).max(2.0))
    }
}

/// The totals at one depth, which all its states share.
#[derive(Clone, Copy, Debug)]
pub struct Totals {
    grid: Grid,
    inner: Class,
    /// A puzzle may have no colours that only the frame uses.
    ring: Option<Class>,
    /// How many pieces are left with each number of grey sides.
    pieces: [f32; 5],
}

impl Totals {
    pub fn new(course: &Course, size_bias: f32) -> Self {
        let (mut is_inner, mut pieces) = ([false; COLOURS], [0.0; 5]);
        for faces in course.pool.iter().map(|piece| course.pins.puzzle().table()[piece.index()]) {
            pieces[greys(faces.rim())] += 1.0;
            faces.0.iter().for_each(|colour| is_inner[colour.index()] |= greys(faces.rim()) == 0);
        }
        let none = Class { size_bias, ..Class::default() };
        let mut classes = [none; 2];
        for ((supply, slack), is_inner) in counts_before(course).into_iter().zip(is_inner) {
            let class = &mut classes[usize::from(is_inner)];
            class.colours += f32::from(supply > 0);
            (class.supply, class.slack) = (class.supply + f32::from(supply), class.slack + f32::from(slack));
        }
        let [ring, inner] = classes.map(|class| Some(class).filter(|class| class.colours > 0.0));
        let inner = inner.or(ring).unwrap_or(Class { colours: 1.0, ..none });
        Self { grid: course.grid(), inner, ring, pieces }
    }

    fn is_on_ring(&self, cell: Cell, side: Side) -> bool {
        self.grid.on_frame(cell) && self.grid.neighbour(cell, side).is_none_or(|it| self.grid.on_frame(it))
    }

    /// The colours that this side can show.
    pub fn class(&self, cell: Cell, side: Side) -> Class {
        self.ring.filter(|_| self.is_on_ring(cell, side)).unwrap_or(self.inner)
    }

    /// The classes of the [`WILD`] colours.
    pub fn classes(&self) -> [Class; 2] {
        [self.ring.unwrap_or(self.inner), self.inner]
    }

    /// The colour that a hole shows on this side.
    pub fn wild(&self, cell: Cell, side: Side) -> u8 {
        self.grid.neighbour(cell, side).map_or(0, |_| WILD[usize::from(!self.is_on_ring(cell, side))])
    }

    /// About how many fits are left for a cell.
    pub fn fits(&self, cell: Cell) -> f32 {
        self.pieces[greys(self.grid.rim(cell))].max(1.0) * if self.grid.on_frame(cell) { 1.0 } else { 4.0 }
    }

    pub fn fill(&mut self, cell: Cell, effects: [Effect; 4]) {
        self.pieces[greys(self.grid.rim(cell))] -= 1.0;
        for (side, effect) in Side::ALL.into_iter().zip(effects) {
            let is_on_ring = self.is_on_ring(cell, side);
            let class = self.ring.as_mut().filter(|_| is_on_ring).unwrap_or(&mut self.inner);
            class.supply += f32::from(effect.supply);
            class.slack += f32::from(effect.slack + effect.release);
        }
    }
}

/// The weights at one depth.
pub struct Weights {
    /// By level of supply: as a byte, and exactly.
    pub closing: [Row; 2],
    pub closing_exactly: [f32; LEVELS],
    /// The factors by level of supply and by level of slack, whose product is over 64.
    pub opening: [[Row; 2]; 2],
    pub chain: [[Row; 2]; 2],
    /// For each [`Weighing`], the powers of supply and slack.
    powers: [(f32, f32); 4],
    factors: Factors,
}

/// How a colour's weight follows from its counts.
#[derive(Clone, Copy)]
struct Factors {
    /// The supply and slack that weigh 1.
    typical: (f32, f32),
    shifts: (f32, f32),
    shortage: f32,
}

impl Weights {
    pub fn new(keys: &Keys, left: usize, totals: &Totals) -> Self {
        let (guide, by_supply, by_slack) =
            (&keys.guide, keys.promise.supply_weight, keys.promise.slack_weight);
        let powers = [
            (0.0, 0.0),
            (guide.closing_supply.at(left), 0.0),
            (guide.opening_supply.at(left), guide.opening_slack.at(left)),
            (guide.chain_supply.at(left), guide.chain_slack.at(left)),
        ];
        let powers = powers.map(|it| (it.0 * by_supply, it.1 * by_slack));
        let shifts = (*guide.supply_shift, *guide.slack_shift);
        let factors = Factors { typical: totals.inner.typical(), shifts, shortage: *guide.shortage };
        let tables = |weighing: Weighing| {
            let (supply, slack) = powers[weighing as usize];
            [
                Row::table(|level| 48.0 * factors.of_supply(level, supply)),
                Row::table(|level| {
                    ONE * 64.0 / 48.0 * factors.of_slack(level + f32::from(LEAST_SLACK), slack)
                }),
            ]
        };
        let closing_exactly: [f32; LEVELS] = std::array::from_fn(|level| {
            factors.of_supply(level as f32, powers[Weighing::Closing as usize].0)
        });
        let closing = Row::table(|level| (ONE * closing_exactly[level as usize]).min(HEAVIEST.into()));
        let (opening, chain) = (tables(Weighing::Opening), tables(Weighing::Chain));
        Self { closing, closing_exactly, opening, chain, powers, factors }
    }

    /// The weight of a typical colour of `class`, as a byte.
    pub fn typical(&self, weighing: Weighing, class: Class) -> f32 {
        let (powers, (supply, slack)) = (self.powers[weighing as usize], class.typical());
        let weight = self.factors.of_supply(supply, powers.0) * self.factors.of_slack(slack, powers.1);
        (ONE * weight).clamp(1.0, HEAVIEST.into())
    }
}

impl Factors {
    fn of_supply(self, supply: f32, power: f32) -> f32 {
        ((self.typical.0 + self.shifts.0) / (supply + self.shifts.0)).powf(power)
    }

    fn of_slack(self, slack: f32, power: f32) -> f32 {
        let ratio = (slack.max(1.0) + self.shifts.1) / (self.typical.1 + self.shifts.1);
        (power * (ratio.ln() - self.shortage * (2.0 - slack).max(0.0))).exp()
    }
}
