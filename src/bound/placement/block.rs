//! The placements of a few cells with the same rim, side by side so that the hot loop is plain vector arithmetic.

use crate::puzzle::{COLOURS, Cell, Claim, Side};

/// How many cells a block holds.
pub const LANES: usize = 8;
/// The cost in a lane that holds no cell, which keeps its weights at 0.
const UNUSED: f32 = 1e6;

pub type Lanes = [f32; LANES];
/// A number for each side and colour.
pub type BySide = [[Lanes; COLOURS]; 4];

/// A kind of piece in a turn that fits the block's rim.
#[derive(Clone, Copy)]
pub struct Fit {
    pub kind: u16,
    pub colours: [u8; 4],
}

/// How an iteration mixes the stepped point, the current one and the one at the last restart.
#[derive(Clone, Copy)]
pub struct Blend {
    pub stepped: f32,
    pub current: f32,
    pub anchor: f32,
}

impl Blend {
    #[inline]
    pub fn of(self, stepped: f32, current: f32, anchor: f32) -> f32 {
        self.stepped * stepped + self.current * current + self.anchor * anchor
    }
}

pub struct Block {
    pub cells: Vec<Cell>,
    pub fits: Vec<Fit>,
    /// The weight of each fit in each cell, now and at the last restart.
    weights: Vec<Lanes>,
    anchors: Vec<Lanes>,
    /// What it costs to show a colour on a side. The northern ones include the cost of filling the cell at all.
    pub costs: BySide,
    /// The weight that shows each colour on each side.
    pub flows: BySide,
}

impl Block {
    /// The blocks of a claim's region, with each cell's weight spread evenly.
    pub fn all(claim: &Claim) -> Vec<Self> {
        let (grid, kinds) = (claim.grid(), claim.kinds());
        let mut cells = Vec::from_iter(claim.region().cells());
        cells.sort_by_key(|&cell| grid.rim(cell));
        let block = |cells: &[Cell]| {
            let mut fits = Vec::new();
            for (kind, (piece, _)) in (0..).zip(&kinds) {
                let turns = piece.distinct_turns().filter(|(_, faces)| faces.rim() == grid.rim(cells[0]));
                fits.extend(turns.map(|(_, faces)| Fit { kind, colours: faces.0.map(|c| c.index() as u8) }));
            }
            let even: Lanes = std::array::from_fn(|lane| f32::from(lane < cells.len()) / fits.len() as f32);
            let (weights, flows) = (vec![even; fits.len()], [[[0.0; LANES]; COLOURS]; 4]);
            let mut costs = flows;
            costs[0].iter_mut().for_each(|costs| costs[cells.len()..].fill(UNUSED));
            Self { cells: cells.to_vec(), fits, anchors: weights.clone(), weights, costs, flows }
        };
        let alike = cells.chunk_by(|&one, &other| grid.rim(one) == grid.rim(other));
        alike.flat_map(|cells| cells.chunks(LANES)).map(block).collect()
    }

    /// How many fits show `colour` on `side`.
    pub fn showing(&self, side: Side, colour: usize) -> usize {
        self.fits.iter().filter(|fit| usize::from(fit.colours[side as usize]) == colour).count()
    }

    /// Steps the weights against their costs and blends them. `flows` and `uses` get the step taken twice over.
    pub fn step(&mut self, size: f32, blend: Blend, prices: &[f32], uses: &mut [Lanes]) {
        self.flows = [[[0.0; LANES]; COLOURS]; 4];
        for ((fit, weights), anchors) in self.fits.iter().zip(&mut self.weights).zip(&self.anchors) {
            let mut cost = [prices[usize::from(fit.kind)]; LANES];
            for (costs, &colour) in self.costs.iter().zip(&fit.colours) {
                add(&mut cost, costs[usize::from(colour)]);
            }
            let (current, anchors) = (*weights, *anchors);
            let stepped: Lanes = std::array::from_fn(|lane| positive(current[lane] - size * cost[lane]));
            *weights = std::array::from_fn(|lane| blend.of(stepped[lane], current[lane], anchors[lane]));
            let twice = std::array::from_fn(|lane| 2.0 * stepped[lane] - current[lane]);
            spread(*fit, twice, &mut self.flows, uses);
        }
    }

    /// Anchors the weights where they are, and sums them into `flows` and `uses`.
    pub fn restart(&mut self, uses: &mut [Lanes]) {
        self.flows = [[[0.0; LANES]; COLOURS]; 4];
        self.anchors.copy_from_slice(&self.weights);
        for (&fit, &weights) in self.fits.iter().zip(&self.weights) {
            spread(fit, weights, &mut self.flows, uses);
        }
    }
}

#[inline]
fn spread(fit: Fit, weights: Lanes, flows: &mut BySide, uses: &mut [Lanes]) {
    add(&mut uses[usize::from(fit.kind)], weights);
    for (flows, colour) in flows.iter_mut().zip(fit.colours) {
        add(&mut flows[usize::from(colour)], weights);
    }
}

#[inline]
fn add(sum: &mut Lanes, more: Lanes) {
    *sum = std::array::from_fn(|lane| sum[lane] + more[lane]);
}

/// `f32::max` would spend instructions on NaN.
#[inline]
fn positive(number: f32) -> f32 {
    if number > 0.0 { number } else { 0.0 }
}
