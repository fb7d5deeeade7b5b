//! The beam's inner loop: rank each state's children, and keep those that reach the cut.
//!
//! This is the plain form, for any processor. `avx2` and `avx512` give the same children in the same order.

use std::ops::Range;

use super::holes::WILD;
use super::menu::{Menu, ROOM, Ranking};
use super::state::State;
use crate::search::cpu::Vectors;
use crate::theory::promise::{LANES, Terms};

/// The children that reached the cut, one field to a column. Only the first `len` entries count.
pub(super) struct Brood {
    pub(super) parents: Vec<u16>,
    pub(super) candidates: Vec<u16>,
    pub(super) gains: Vec<i16>,
    pub(super) len: usize,
    /// The address where the children will be written out. It is only a hint for the cache.
    pub(super) bound_for: usize,
}

impl Brood {
    pub(super) fn new() -> Self {
        Self { parents: Vec::new(), candidates: Vec::new(), gains: Vec::new(), len: 0, bound_for: 0 }
    }

    /// Makes room for all the children of one more parent, and for a whole vector after the last.
    #[inline(always)]
    pub(super) fn reserve(&mut self) {
        if self.len + ROOM > self.gains.len() {
            self.grow();
        }
    }

    /// A wide layer is far out of the cache. The next batch and this one's children are fetched meanwhile.
    #[cfg(target_arch = "x86_64")]
    #[inline]
    #[target_feature(enable = "sse")]
    pub(super) fn prefetch<T>(&self, batch: &[T], parent: usize) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        for start in [batch.as_ptr_range().end.addr(), self.bound_for] {
            for line in [0, 64] {
                _mm_prefetch::<_MM_HINT_T0>(std::ptr::without_provenance(
                    start + parent * size_of::<T>() + line,
                ));
            }
        }
    }

    #[cold]
    fn grow(&mut self) {
        let room = 2 * (self.len + ROOM);
        self.parents.resize(room, 0);
        self.candidates.resize(room, 0);
        self.gains.resize(room, 0);
    }
}

/// Which children are wanted.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bar {
    /// The least rank that is kept.
    pub(super) cut: i32,
    /// About the most that a placement gains before its breaks are paid for.
    pub(super) reach: i32,
}

/// What one parent must do to have a child kept.
pub(super) struct Task {
    /// The least gain that reaches the cut.
    pub(super) need: i16,
    /// How many breaks with its first two neighbours it can afford: 0, 1 or 2.
    pub(super) breaks: u8,
    /// Times a candidate's tag, this gives its noise.
    pub(super) salt: u16,
}

impl Task {
    #[inline(always)]
    pub(super) fn new(rank: i32, bar: Bar, ranking: &Ranking) -> Self {
        let need = bar.cut - rank;
        Self {
            need: need.clamp(ranking.least.into(), i16::MAX.into()) as i16,
            breaks: u8::from(need + ranking.price < bar.reach)
                + u8::from(need + 2 * ranking.price < bar.reach),
            salt: ((rank as u32 ^ ranking.seed).wrapping_mul(0x9E37_79B1) >> 16) as u16,
        }
    }
}

/// Which form of the inner loop runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Kernel(pub(super) Vectors);

impl Kernel {
    pub(super) fn fastest() -> Self {
        Self(Vectors::fastest())
    }

    /// Sets `ranks` to each state's promise and credit, less the price of its breaks.
    pub(super) fn rank<const W: usize, const S: usize>(
        self,
        states: &[State<W, S>],
        terms: &(Terms, Terms),
        price: i32,
        ranks: &mut Vec<i32>,
    ) {
        ranks.clear();
        ranks.extend(states.iter().map(|state| state.credit - price * i32::from(state.breaks)));
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Vectors::Avx512(detected) => detected.add_promise(states, terms, ranks),
            #[cfg(target_arch = "x86_64")]
            Vectors::Avx2(detected) => detected.add_promise(states, terms, ranks),
            Vectors::Plain => {
                for (rank, state) in ranks.iter_mut().zip(states) {
                    let levels = state.counts.iter().map(|count| count.levels());
                    *rank += levels
                        .map(|(supply, slack)| i32::from(terms.0[supply] + terms.1[slack]))
                        .sum::<i32>();
                }
            }
        }
    }

    /// Sets `brood` to the children of `states` that clear `bar`.
    pub(super) fn expand<const W: usize, const S: usize>(
        self,
        (states, ranks): (&[State<W, S>], &[i32]),
        (menu, ranking): (&Menu, &Ranking),
        bar: Bar,
        brood: &mut Brood,
    ) {
        brood.len = 0;
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Vectors::Avx512(detected) => detected.expand((states, ranks), (menu, ranking), bar, brood),
            #[cfg(target_arch = "x86_64")]
            Vectors::Avx2(detected) => detected.expand((states, ranks), (menu, ranking), bar, brood),
            Vectors::Plain => {
                for (parent, (state, &rank)) in states.iter().zip(ranks).enumerate() {
                    brood.reserve();
                    expand_one(state, parent as u16, &Task::new(rank, bar, ranking), menu, ranking, brood);
                }
            }
        }
    }
}

/// The lists that hold the candidates that a parent can afford. Those of the second list that show the returned
/// colour on the first side are in the first list too.
#[inline(always)]
pub(super) fn lists<const W: usize, const S: usize>(
    state: &State<W, S>,
    task: &Task,
    menu: &Menu,
) -> (Range<usize>, Range<usize>, usize) {
    let (first, second) = (state.colour(menu.sides[0].read), state.colour(menu.sides[1].read));
    if menu.holes {
        let fitting = match (first, second) {
            (WILD, WILD) => menu.all(),
            (WILD, _) => menu.matching_second(second),
            (_, WILD) => menu.matching_first(first),
            _ => menu.matching_both(first, second),
        };
        (fitting, menu.candidates.len() - 1..menu.candidates.len(), LANES)
    } else if task.breaks == 0 {
        (menu.matching_both(first, second), 0..0, first)
    } else if task.breaks == 1 && menu.matched >= 2 {
        (menu.matching_first(first), menu.matching_second(second), first)
    } else {
        (menu.all(), 0..0, first)
    }
}

fn expand_one<const W: usize, const S: usize>(
    state: &State<W, S>,
    parent: u16,
    task: &Task,
    menu: &Menu,
    ranking: &Ranking,
    brood: &mut Brood,
) {
    let (list, more, repeated) = lists(state, task, menu);
    for (list, left_out) in [(list, LANES), (more, repeated)] {
        for (at, candidate) in list.clone().zip(&menu.candidates[list]) {
            let first = usize::from(candidate.colours[0]);
            if (state.has_used(candidate.piece) && first != WILD) || first == left_out {
                continue;
            }
            let noise = ((task.salt.wrapping_mul(menu.columns.tag[at]) >> 11) * ranking.noise) >> 5;
            let mut gain = menu.columns.gain[at] + noise as i16;
            for ((rule, pairs), colour) in menu.sides.iter().zip(&ranking.pairs).zip(candidate.colours) {
                let colour = usize::from(colour) % LANES;
                let (supply, slack) = state.counts[colour].levels();
                gain += rule.by_slack[slack] + ranking.by_supply[supply] * i16::from(rule.draws_on_supply);
                gain += pairs.iter().map(|&(slot, pairs)| pairs[state.colour(slot)][colour]).sum::<i16>();
            }
            let len = brood.len;
            (brood.parents[len], brood.candidates[len], brood.gains[len]) = (parent, at as u16, gain);
            brood.len += usize::from(gain >= task.need);
        }
    }
}
