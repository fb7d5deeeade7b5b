//! Rotated budget ramps over given parts: their cost, and the weights that make it least.

use super::forecast::{self, Stage, stages};
use super::model::Model;
use crate::puzzle::Cover;

pub struct Ramps {
    pub parts: Vec<Vec<usize>>,
    weights: Vec<usize>,
    /// The stages of the case that starts at each part.
    stages: Vec<Vec<Stage>>,
    budget: usize,
    pub work: f64,
}

impl Ramps {
    /// Ramps whose weights follow the seams that each part closes.
    pub fn new(model: &Model, parts: Vec<Vec<usize>>) -> Self {
        let problem = model.problem;
        // A seam within the region is shared by its two cells. One on a pin is its cell's alone.
        let half_seams = |&site: &usize| {
            problem.sites[site].links.len() + 2 * problem.profile(site).pins.iter().flatten().count()
        };
        let weights = parts.iter().map(|part| 4 * part.iter().map(half_seams).sum::<usize>() + 1).collect();
        let from =
            |start: usize| stages(model, parts[start..].iter().chain(&parts[..start]).map(Vec::as_slice));
        let stages = (0..parts.len()).map(from).collect();
        let mut ramps = Self { parts, weights, stages, budget: problem.budget, work: 0.0 };
        ramps.work = ramps.measure();
        ramps
    }

    /// The limit after each part, for the case that starts at `start`.
    pub fn limits(&self, start: usize) -> impl Iterator<Item = usize> {
        let total: usize = self.weights.iter().sum();
        self.weights[start..].iter().chain(&self.weights[..start]).scan(0, move |passed, weight| {
            *passed += weight;
            Some(self.budget * *passed / total)
        })
    }

    fn measure(&self) -> f64 {
        let case = |(start, stages): (usize, &Vec<Stage>)| {
            forecast::work(stages, self.limits(start), self.budget, f64::INFINITY)
        };
        self.stages.iter().enumerate().map(case).sum()
    }

    /// Moves some weight from one part to another at random, and keeps the change unless it costs more.
    pub fn nudge(&mut self, rng: &mut fastrand::Rng) {
        let count = self.parts.len() as u32;
        let from = rng.u32(..count);
        let to = if rng.bool() {
            rng.u32(..count)
        } else {
            (from + if rng.bool() { 1 } else { count - 1 }) % count
        };
        let (from, to) = (from as usize, to as usize);
        let moved = rng.u32(0..=self.weights[from] as u32) as usize >> rng.u32(0..3);
        self.weights[from] -= moved;
        self.weights[to] += moved;
        match self.measure() {
            work if work <= self.work => self.work = work,
            _ => {
                self.weights[to] -= moved;
                self.weights[from] += moved;
            }
        }
    }

    pub fn cover(&self, model: &Model) -> Cover {
        let parts = self.parts.iter().map(|part| model.problem.cells(part)).collect();
        Cover::ramps(parts, &self.weights, self.budget)
    }
}
