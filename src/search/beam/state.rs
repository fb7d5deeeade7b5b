//! A partial board as the beam holds it: only what its future depends on, in whole cache lines.

use crate::search::slots::Slot;
use crate::theory::promise::{Count, LANES};

/// `WORDS` of 16 bits have a bit for each piece of the pool, and `SLOTS` hold the colours on the frontier.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub(super) struct State<const WORDS: usize, const SLOTS: usize> {
    pub(super) counts: [Count; LANES],
    pub(super) used: [u16; WORDS],
    /// The part of its rank that the counts and breaks do not give.
    pub(super) credit: i32,
    pub(super) breaks: u16,
    pub(super) slots: [u8; SLOTS],
}

impl<const WORDS: usize, const SLOTS: usize> State<WORDS, SLOTS> {
    pub(super) fn has_used(&self, piece: u16) -> bool {
        self.used[usize::from(piece / 16) % WORDS] >> (piece % 16) & 1 == 1
    }

    /// The colour in a slot, as an index.
    pub(super) fn colour(&self, slot: Slot) -> usize {
        usize::from(self.slots[slot.index::<SLOTS>()]) % LANES
    }
}
