//! Views with a byte for each cell, which show at a glance that most pairs are far apart.

use super::packed::{Packed, View};

/// As many cells as a processor compares at once. Cells that differ seldom have the same byte.
pub(super) type Block = [u8; 128];

pub(super) struct Sketches {
    blocks: Vec<Block>,
    /// How many blocks a sketch has.
    each: usize,
    /// For each board and turn, the number of its sketch.
    numbers: Vec<[u32; 4]>,
}

impl Sketches {
    /// Those of `views`, with the cells in this `order`. If those that vary most come first, one block often tells.
    pub fn new(packed: &Packed, views: &[View], order: &[usize]) -> Self {
        let each = order.len().div_ceil(size_of::<Block>());
        let mut blocks = vec![[0; size_of::<Block>()]; each * views.len()];
        let mut numbers = vec![[0; 4]; packed.len()];
        for ((number, &view), sketch) in (0..).zip(views).zip(blocks.chunks_exact_mut(each)) {
            numbers[view.board as usize][view.turn.quarters()] = number;
            let codes = order.iter().copied().map(packed.reader(view));
            sketch.as_flattened_mut().iter_mut().zip(codes).for_each(|(byte, code)| *byte = code as u8);
        }
        Self { blocks, each, numbers }
    }

    #[inline]
    pub fn of(&self, view: View) -> &[Block] {
        let number = self.numbers[view.board as usize][view.turn.quarters()] as usize;
        &self.blocks[number * self.each..][..self.each]
    }
}

/// Whether two sketches differ in more than `step` cells. Their views then do too.
#[inline]
pub(super) fn are_apart(one: &[Block], other: &[Block], step: usize) -> bool {
    let mut differing = 0;
    one.iter().zip(other).any(|(one, other)| {
        let pairs = one.iter().zip(other);
        differing +=
            usize::from(pairs.fold(0_u8, |sum, (one, other)| sum.wrapping_add(u8::from(one != other))));
        differing > step
    })
}
