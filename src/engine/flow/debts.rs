//! Clauses as debts: a break that is certain is charged at the placement that makes it so.
//!
//! A state owes one break at most. It keeps that as a *mark*, which stands for the depth of the charge, and the debt is paid by
//! the next break in any region that is charged for there. The clause's own break is one of those, so a state's breaks and
//! its debt are never more than the breaks of a board that comes from it.

mod compile;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use rustc_hash::FxHashMap;

use super::state::{Child, Known, Origin, PAGE, Size, State};
use crate::course::Slot;
pub use compile::compile;

/// Where a child has the colour of an open seam: in its parent's slot, or on this side of its piece.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Seam {
    Slot(usize),
    Side(usize),
}

/// The pieces that must have left the pool, and the position of the clause that says so.
type Lacking = (Box<[u16]>, usize);
/// By the colours on some seams.
type Test = FxHashMap<u64, Vec<Lacking>>;

/// One of the course's fits.
struct Fit {
    piece: u16,
    faces: [u8; 4],
    /// Whether it makes a first break certain.
    is_first: bool,
}

/// The debts of one level.
pub struct Debts {
    fits: Vec<Fit>,
    /// The sides that face a filled cell.
    filled: Vec<(usize, Known)>,
    mark: u8,
    /// By mark, whether a break here pays the debt.
    pays: [bool; 256],
    tests: Vec<(Vec<Seam>, Test)>,
    twins: Arc<[Option<u16>]>,
    /// How many children fell below the cut for their debt.
    pub cut: AtomicU64,
}

fn key(colours: impl Iterator<Item = u8>) -> u64 {
    colours.fold(0, |key: u64, colour| key.wrapping_mul(31).wrapping_add(colour.into()))
}

impl Debts {
    /// The mark of a child of `parent`, or 0 if it owes nothing.
    fn owed<S: Size>(&self, parent: &State<S>, origin: Origin) -> u8 {
        let (slots, fit) = (parent.slots.as_ref(), &self.fits[usize::from(origin.fit)]);
        let wanted = |known: Known| match known {
            Known::Pin(colour) => colour,
            Known::Slot(slot) => slots[S::index(slot)],
        };
        let breaks = || self.filled.iter().any(|&(side, known)| wanted(known) != fit.faces[side]);
        let old = slots[S::index(Slot::SPARE)];
        if old != 0 && !(self.pays[usize::from(old)] && breaks()) {
            return old;
        }
        let colour = |seam: &Seam| match *seam {
            Seam::Slot(slot) => slots[slot],
            Seam::Side(side) => fit.faces[side],
        };
        let is_met = |(seams, test): &(Vec<Seam>, Test)| {
            let mut pools = test.get(&key(seams.iter().map(colour))).into_iter().flatten();
            pools.any(|(pieces, _)| self.lacks(parent, fit, pieces))
        };
        let is_first = fit.is_first && parent.breaks == 0 && !breaks();
        if is_first || self.tests.iter().any(is_met) { self.mark } else { 0 }
    }

    /// Whether all of `pieces` are gone once `fit` is placed. Of identical pieces it takes the first that is left.
    fn lacks<S: Size>(&self, parent: &State<S>, fit: &Fit, pieces: &[u16]) -> bool {
        let has = |piece: u16| {
            let piece = usize::from(piece);
            parent.pool.as_ref()[piece / PAGE].0[piece / 8 % 32] >> (piece % 8) & 1 == 1
        };
        let copies = std::iter::successors(Some(fit.piece), |&piece| self.twins[usize::from(piece)]);
        let taken = copies.take_while(|&piece| has(piece)).last();
        pieces.iter().all(|&piece| !has(piece) || Some(piece) == taken)
    }

    /// Charges the children from `first` on this `price` for a debt, and drops those that no longer rank above `cut`.
    #[inline(never)]
    pub fn charge<S: Size>(
        &self,
        price: i32,
        parents: &[State<S>],
        children: &mut Vec<Child>,
        first: usize,
        cut: i32,
    ) {
        let mut kept = first;
        for nth in first..children.len() {
            let Child { rank, origin } = children[nth];
            let owes = self.owed(&parents[usize::from(origin.parent)], origin) != 0;
            let rank = rank - price * i32::from(owes);
            children[kept] = Child { rank, origin };
            kept += usize::from(rank > cut);
        }
        if kept < children.len() {
            self.cut.fetch_add((children.len() - kept) as u64, Ordering::Relaxed);
            children.truncate(kept);
        }
    }

    /// Writes the debts of `children` into their `states`.
    #[inline(never)]
    pub fn note<S: Size>(&self, parents: &[State<S>], children: &[Child], states: &mut [State<S>]) {
        for (state, &Child { origin, .. }) in states.iter_mut().zip(children) {
            state.slots.as_mut()[S::index(Slot::SPARE)] =
                self.owed(&parents[usize::from(origin.parent)], origin);
        }
    }
}
