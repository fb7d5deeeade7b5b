//! A rough size of a tree of break-free fillings, for choosing among orders.
//!
//! It takes one pass over an order, where [`complex`](super::complex) theory multiplies polynomials for each pin.

use crate::course::{TAIL_ROWS, greys, sweeps_with_tail};
use crate::puzzle::{Board, COLOURS, Cell, Region};

/// Of the sweeps with a short or a long tail, the one whose tree of break-free fillings is expected to be smallest.
pub(crate) fn smallest_tree(pins: &Board, region: &Region) -> Vec<Cell> {
    let orders = [0, TAIL_ROWS].into_iter().flat_map(|rows| sweeps_with_tail(pins, region, rows));
    let sized = orders.map(|order| (expected_placements(pins, &order), order));
    sized.min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, order)| order).unwrap_or_default()
}

/// A rough size of the tree: each cell multiplies its width by the choices left, and each seam that closes by the
/// chance that two sides of its sort agree.
fn expected_placements(pins: &Board, order: &[Cell]) -> f64 {
    let grid = pins.grid();
    let (mut left, mut sides) = ([0.0_f64; 5], [[0.0_f64; COLOURS]; 2]);
    for faces in pins.unplaced().iter().map(|piece| pins.puzzle().table()[piece.index()]) {
        let rim = faces.rim();
        left[greys(rim)] += 1.0;
        for side in (0..4).filter(|&side| !rim[side]) {
            sides[usize::from(rim[(side + 1) % 4] || rim[(side + 3) % 4])][faces.0[side].index()] += 1.0;
        }
    }
    let agree = sides.map(|counts| {
        counts.iter().map(|count| count * count).sum::<f64>() / counts.iter().sum::<f64>().powi(2).max(1.0)
    });
    let mut filled: Vec<bool> = grid.cells().map(|cell| pins.get(cell).is_some()).collect();
    let widths = order.iter().scan(1.0, |width, &cell| {
        let sort = greys(grid.rim(cell));
        *width *= left[sort] * if sort == 0 { 4.0 } else { 1.0 };
        left[sort] -= 1.0;
        for (_, other) in grid.neighbours(cell).filter(|&(_, other)| filled[grid.index(other)]) {
            *width *= agree[usize::from(grid.on_ring(cell, other))];
        }
        filled[grid.index(cell)] = true;
        Some(*width)
    });
    widths.sum()
}
