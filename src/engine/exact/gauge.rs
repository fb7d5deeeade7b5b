//! The time that a search has left, for its progress line.

use std::time::Instant;

use super::units::{Unit, seconds};
use crate::Control;
use crate::words::duration;

/// Reports the time left: the plan's figure at first, giving way to the pace of the units that are done.
pub struct Gauge<'a> {
    control: &'a Control,
    started: Instant,
    /// The seconds foretold for none, one, two and so on of the units to do.
    foretold: Vec<f64>,
}

impl<'a> Gauge<'a> {
    pub fn new(units: &[Unit], todo: &[usize], control: &'a Control) -> Self {
        let mut foretold = vec![0.0];
        for (done, &unit) in todo.iter().enumerate() {
            foretold.push(foretold[done] + seconds(units[unit].work) / control.threads() as f64);
        }
        Self { control, started: Instant::now(), foretold }
    }

    pub fn report(&self, done: usize) {
        let (spent, total) = (self.foretold[done], self.foretold[self.foretold.len() - 1]);
        let pace = (self.started.elapsed().as_secs_f64() + 1.0) / (spent + 1.0);
        let left = duration(((total - spent) * pace).max(1.0));
        self.control.report(format!("searching, about {left} left"), (total > 0.0).then(|| spent / total));
    }
}
