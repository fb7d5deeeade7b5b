//! The beam: fill a course one cell at a time, keeping the partial boards with the most promise.
//!
//! A break is never forbidden, only priced, so every pass ends with full boards.

#[cfg(target_arch = "x86_64")]
mod avx512;
mod engine;
mod kernel;
mod layer;
mod menu;
mod outlook;
mod state;
#[cfg(test)]
mod tests;
mod trail;

use fastrand::Rng;

use super::course::Course;
use super::meter::Meter;
use super::recipe::{BeamKeys, along};
use super::slots::{MOST_SLOTS, Slots};
use crate::error::Result;
use crate::puzzle::Board;
use crate::theory::promise;
use engine::{Engine, Stride};
use kernel::Kernel;

/// The words and slots of a state for up to 256 pieces, in an order that sweeps the board: two cache lines.
const SMALL: (usize, usize) = (16, 26);
/// Those for any course.
const LARGE: (usize, usize) = (64, MOST_SLOTS);

/// One run of the beam along a course.
#[derive(Clone, Copy)]
pub(super) struct Pass<'a> {
    pub(super) course: &'a Course,
    pub(super) keys: &'a BeamKeys,
    /// The width where the recipe's shape is 1.
    pub(super) width: usize,
    /// How many of the course's cells are filled.
    pub(super) cells: usize,
    /// How many boards are wanted.
    pub(super) boards: usize,
}

/// The memory of a beam, which is kept from one pass to the next. Nothing else is.
pub(super) struct Beam {
    kernel: Kernel,
    small: Option<Engine<{ SMALL.0 }, { SMALL.1 }>>,
    large: Option<Engine<{ LARGE.0 }, { LARGE.1 }>>,
}

impl Beam {
    pub(super) fn new() -> Self {
        Self { kernel: Kernel::fastest(), small: None, large: None }
    }

    /// Returns at least one board, the best first. The beam narrows to fit what the meter has left.
    pub(super) fn run(&mut self, pass: Pass, rng: &mut Rng, meter: &mut Meter) -> Result<Vec<Board>> {
        let slots = Slots::new(pass.course)?;
        if pass.course.pool.len() <= 16 * SMALL.0 && slots.needed <= SMALL.1 {
            pass.run(self.small.get_or_insert_with(|| Engine::new(self.kernel)), &slots, rng, meter)
        } else {
            let narrower = Pass { width: pass.width.div_ceil(4), ..pass };
            narrower.run(self.large.get_or_insert_with(|| Engine::new(self.kernel)), &slots, rng, meter)
        }
    }
}

impl Pass<'_> {
    fn run<const W: usize, const S: usize>(
        self,
        engine: &mut Engine<W, S>,
        slots: &Slots,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<Vec<Board>> {
        let Self { course, keys, .. } = self;
        let shape = |left: usize| keys.shape.as_ref().map_or(1.0, |shape| along(shape.get_ref(), left));
        let widths: Vec<u64> = (0..self.cells)
            .map(|depth| (self.width as f32 * shape(course.len() - depth)).ceil() as u64)
            .collect();
        let table = course.pins.puzzle().table();
        let bonus: Vec<f32> = course.pool.iter().map(|piece| promise::bonus(table[piece.index()])).collect();
        let mut planned: u64 = widths.iter().map(|&width| layer::capacity(width as usize) as u64).sum();
        engine.restart(course);
        for (depth, width) in widths.into_iter().enumerate() {
            let (left, spare) =
                (course.len() - depth, meter.left().saturating_sub((self.cells - depth) as u64));
            let stride = Stride {
                width: (width * spare.min(planned) / planned).max(1) as usize,
                price: along(keys.price.get_ref(), left),
                noise: keys.noise.as_ref().map_or(0.0, |noise| along(noise.get_ref(), left)),
                look_ahead: keys.look_ahead.as_ref().map_or(2, |cells| *cells.get_ref()),
                bonus: &bonus,
            };
            meter.spend(engine.advance(course, slots, stride, rng) as u64, course.pins.placed() + depth);
            planned -= layer::capacity(width as usize) as u64;
        }
        let best =
            engine.best(course, along(keys.price.get_ref(), course.len() - self.cells), self.boards.max(1));
        best.into_iter().map(|state| course.board(engine.path(course, state).1)).collect()
    }
}
