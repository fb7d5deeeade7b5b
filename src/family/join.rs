//! Finds the families exactly, without comparing every pair of boards.
//!
//! Cut the cells into `step + 1` parts. Two boards within `step` agree on a whole part, so only the boards that agree on
//! one are compared. Each part has some of the cells that vary most, so that unrelated boards seldom agree on any.
//! Boards that are already of one family are not compared, which leaves little to do after the first part.

use petgraph::unionfind::UnionFind;

use super::packed::{Packed, View};
use super::sketches::{Sketches, are_apart};
use crate::Control;

/// The variety of each cell is judged from about so many boards.
const SAMPLE: usize = 2000;
/// Against so few boards, comparing every pair is quicker than sifting. The tests sift sooner.
const FEW: usize = if cfg!(test) { 6 } else { 160 };
/// So many parts are hashed at once, since the boards do not fit in a cache.
const PARTS_A_PASS: usize = 14;

impl Packed {
    /// The family of each board, numbered in the order of their first members, or `None` if it was stopped.
    pub fn families(&self, step: usize, control: &Control) -> Option<Vec<usize>> {
        let views = Vec::from_iter((0..self.len()).flat_map(|index| self.views(index)));
        let cells = self.by_variety();
        let sketches = &Sketches::new(self, &views, &Vec::from_iter(cells.iter().map(|&(_, cell)| cell)));
        let mut joiner = Joiner { packed: self, sketches, step, control, sets: UnionFind::new(self.len()) };
        for (pass, parts) in parts(&cells, step + 1).chunks(PARTS_A_PASS).enumerate() {
            control.report("finding families", Some((pass * PARTS_A_PASS) as f64 / (step + 1) as f64));
            for keys in self.keys(&views, parts) {
                let mut keyed = Vec::from_iter((0..).zip(keys).map(|(at, key)| u64::from(key) << 32 | at));
                keyed.sort_unstable();
                for alike in keyed.chunk_by(|one, other| one >> 32 == other >> 32).filter(|it| it.len() > 1) {
                    joiner
                        .among(&mut Vec::from_iter(alike.iter().map(|&entry| views[entry as u32 as usize])));
                }
                if control.stopped() {
                    return None;
                }
            }
        }
        let (mut numbers, mut next) = (vec![None; self.len()], 0..);
        let number = |root: u32| *numbers[root as usize].get_or_insert_with(|| next.next().unwrap_or(0));
        Some(joiner.sets.into_labeling().into_iter().map(number).collect())
    }

    /// For each part, a hash of what each view shows in it.
    fn keys(&self, views: &[View], parts: &[Vec<usize>]) -> Vec<Vec<u32>> {
        let mut keys = Vec::from_iter(parts.iter().map(|_| Vec::with_capacity(views.len())));
        for shown in views.iter().map(|&view| self.reader(view)) {
            let mix =
                |key: u32, &cell: &usize| key.wrapping_mul(0x9e37_79b1).wrapping_add(shown(cell).into());
            keys.iter_mut().zip(parts).for_each(|(keys, part)| keys.push(part.iter().fold(0, mix)));
        }
        keys
    }

    /// Each cell after its variety, the most varied first.
    fn by_variety(&self) -> Vec<(f64, usize)> {
        let sample =
            (0..self.len()).step_by(self.len() / SAMPLE + 1).flat_map(|index| self.views(index).next());
        let variety = |cell: usize| {
            let mut times = vec![0_usize; self.alphabet()];
            sample.clone().for_each(|view| times[usize::from(self.reader(view)(cell))] += 1);
            let (all, alike) = times.iter().fold((0, 0), |(all, alike), it| (all + it, alike + it * it));
            ((all * all + 1) as f64 / (alike + 1) as f64).ln()
        };
        let mut cells: Vec<(f64, usize)> = (0..self.area()).map(|cell| (variety(cell), cell)).collect();
        cells.sort_by(|one, other| other.0.total_cmp(&one.0));
        cells
    }
}

/// The `cells` in `count` parts of about equal variety. A part may be empty, and then all boards agree on it.
fn parts(cells: &[(f64, usize)], count: usize) -> Vec<Vec<usize>> {
    let mut parts = vec![(0.0_f64, Vec::new()); count];
    for &(variety, cell) in cells {
        let least = parts.iter_mut().min_by(|one, other| one.0.total_cmp(&other.0));
        let least = least.expect("there is a part");
        least.0 += variety;
        least.1.push(cell);
    }
    parts.into_iter().map(|part| part.1).collect()
}

struct Joiner<'a> {
    packed: &'a Packed,
    sketches: &'a Sketches,
    step: usize,
    control: &'a Control,
    sets: UnionFind<u32>,
}

impl Joiner<'_> {
    /// Joins `one` to each of `others` that is within a step.
    fn compare(&mut self, one: View, others: &[View]) {
        for &other in others {
            if self.sets.find_mut(one.board) != self.sets.find_mut(other.board)
                && !are_apart(self.sketches.of(one), self.sketches.of(other), self.step)
                && self.packed.differing(one, other) <= self.step
            {
                self.sets.union(one.board, other.board);
            }
        }
    }

    /// Joins each of `many` to each of `few` that is within a step. Without `many`, it is the pairs among `few`.
    fn compare_all(&mut self, few: &[View], many: Option<&[View]>) {
        let sketches = self.sketches;
        let known =
            Vec::from_iter(few.iter().map(|&view| (self.sets.find_mut(view.board), sketches.of(view))));
        for (nth, &one) in many.unwrap_or(few).iter().enumerate() {
            let (family, own) = (self.sets.find_mut(one.board), sketches.of(one));
            for (at, &(theirs, sketch)) in known[..many.map_or(nth, |_| few.len())].iter().enumerate() {
                if theirs != family && !are_apart(own, sketch, self.step) {
                    self.compare(one, &few[at..=at]);
                }
            }
        }
    }

    /// The family of all of `views`, if they have only one so far.
    fn only_family(&mut self, views: &[View]) -> Option<u32> {
        let family = self.sets.find_mut(views.first()?.board);
        views.iter().all(|view| self.sets.find_mut(view.board) == family).then_some(family)
    }

    /// Sorts `views` by family, and cuts them in two: between families if that is near the middle.
    fn halves<'v>(&mut self, views: &'v mut [View]) -> (&'v mut [View], &'v mut [View]) {
        views.sort_by_cached_key(|view| self.sets.find_mut(view.board));
        let (middle, family) = (views.len() / 2, |at: usize| self.sets.find(views[at].board));
        let between = (1..views.len()).filter(|&at| family(at - 1) != family(at));
        views.split_at_mut(between.min_by_key(|at| at.abs_diff(middle)).unwrap_or(middle))
    }

    /// Joins all the pairs of `views` that are within a step. Two turned views need no look: the same two boards lie
    /// alike with one of them unturned, and that pair comes up too.
    fn among(&mut self, views: &mut [View]) {
        if views.iter().all(|view| view.turn.quarters() > 0) || self.only_family(views).is_some() {
            return;
        }
        self.compare(views[views.len() / 2], views);
        if self.only_family(views).is_some() || self.control.stopped() {
            return;
        }
        if views.len() <= FEW {
            return self.compare_all(views, None);
        }
        let (left, right) = self.halves(views);
        self.among(left);
        self.among(right);
        self.between(left.to_vec(), right.to_vec());
    }

    /// Joins all the pairs with one view from each side that are within a step.
    fn between(&mut self, mut few: Vec<View>, mut many: Vec<View>) {
        for _ in 0..2 {
            if let Some(family) = self.only_family(&few) {
                many.retain(|view| self.sets.find_mut(view.board) != family);
            }
            if few.len().min(many.len()) > FEW {
                self.sift(&mut many, &few);
            }
            std::mem::swap(&mut few, &mut many);
        }
        if few.len() > many.len() {
            std::mem::swap(&mut few, &mut many);
        }
        if few.len() <= 1 {
            few.into_iter().for_each(|view| self.compare(view, &many));
        } else if few.len() <= FEW {
            self.compare_all(&few, Some(&many));
        } else if !self.control.stopped() {
            self.compare(few[0], &many);
            let (left, right) = self.halves(&mut many);
            self.between(few.clone(), left.to_vec());
            self.between(few, right.to_vec());
        }
    }

    /// Drops the views that are too far from all of `others`: in more than a step's cells they show what none of those does.
    fn sift(&self, views: &mut Vec<View>, others: &[View]) {
        let (area, alphabet) = (self.packed.area(), self.packed.alphabet());
        let mut seen = vec![false; area * alphabet];
        for shown in others.iter().map(|&view| self.packed.reader(view)) {
            (0..area).for_each(|cell| seen[cell * alphabet + usize::from(shown(cell))] = true);
        }
        views.retain(|&view| {
            let shown = self.packed.reader(view);
            (0..area).filter(|&cell| !seen[cell * alphabet + usize::from(shown(cell))]).count() <= self.step
        });
    }
}
