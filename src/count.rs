//! Counting every filling of a region that has no break. Nothing is cut that could lead to one.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::time::Instant;

use serde::Serialize;

use crate::Control;
use crate::check::Clauses;
use crate::course::{Course, Strikes};
use crate::engine::dfs::{Event, LARGE, Limit, Node, Rules, SMALL, Tree, Walk};
use crate::error::{Error, ErrorKind, Result};
use crate::model::rough::smallest_tree;
use crate::puzzle::{Board, Claim, Region};
use crate::settle::Settler;

/// The top of the tree is split until it has this many nodes for the threads to share.
const ROOTS: usize = 256;
/// How many placements are made between two looks at the clock.
const BETWEEN_LOOKS: u64 = 1 << 20;

/// The result of [`count`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// The number of fillings, or `None` if the job was stopped first.
    pub solutions: Option<u128>,
    /// How many fillings had been found when it ended.
    pub at_least: u128,
    /// How many pieces it put on the board.
    pub placements: u64,
    /// How many placements the clauses struck from its candidate tables.
    pub struck: usize,
}

/// The result of [`count_report`]. A count may be past the 64 bits that a `serde_json::Value` can hold.
#[doc(hidden)]
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CountReport {
    /// As in [`Census`].
    pub solutions: Option<u128>,
    /// As in [`Census`].
    pub at_least: u128,
    /// As in [`Census`].
    pub placements: u64,
    /// The time that it took.
    pub seconds: f64,
    /// As in [`Census`].
    pub struck: usize,
    /// What the clauses saved, if that was measured.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub saved: Option<Saved>,
}

/// The work of a count without clauses less its work with them, their replay included. It may be below 0.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Saved {
    /// In placements.
    pub placements: i128,
    /// In time.
    pub seconds: f64,
}

/// Times a [`count`]. To `compare`, it then counts again without the clauses.
#[doc(hidden)]
pub fn count_report(
    board: &Board,
    region: &Region,
    clauses: &Clauses,
    compare: bool,
    control: &Control,
) -> Result<CountReport> {
    let started = Instant::now();
    let Census { solutions, at_least, placements, struck } = count(board, region, clauses, control)?;
    let seconds = started.elapsed().as_secs_f64();
    let plain = compare.then(|| count(board, region, &Clauses::default(), control)).transpose()?;
    let saved = plain.filter(|plain| plain.solutions.is_some()).map(|plain| Saved {
        placements: i128::from(plain.placements) - i128::from(placements),
        seconds: started.elapsed().as_secs_f64() - 2.0 * seconds,
    });
    Ok(CountReport { solutions, at_least, placements, seconds, struck, saved })
}

/// Counts the fillings of `region` that have no break on its seams, with every other piece on `board` pinned.
///
/// Turned boards, identical pieces and each turn of a symmetric piece count separately. Each of `clauses` that is
/// used is replayed first, so they change only the work.
pub fn count(board: &Board, region: &Region, clauses: &Clauses, control: &Control) -> Result<Census> {
    let claim = Claim::new(board, region.clone(), 0)?;
    if Settler::default().support(&claim, clauses, control)?.follows_from_lemmas() {
        return Ok(Census::without_search(Some(0)));
    }
    let (pins, turns) = fix_a_corner(&claim)?;
    let rest: Region = region.cells().filter(|&cell| pins.get(cell).is_none()).collect();
    if rest.is_empty() {
        return Ok(Census::without_search(Some(1)));
    }
    let strikes = Strikes::new(clauses, &pins, &rest, |_, _| true)?;
    if !clauses.confirm(&strikes.clauses(), control)? {
        return Ok(Census::without_search(None));
    }
    let order = smallest_tree(&pins, &rest);
    let (course, limits) = (Course::new(&pins, &order), vec![Limit::default(); order.len()]);
    let struck = order.iter().map(|&cell| strikes.at(cell)).collect();
    let tree = Tree::new(&course, Rules { limits, struck, ..Rules::default() }, None)?;
    let weights = Weights::new(&course, turns);
    let census = if tree.is_small() {
        enumerate::<{ SMALL.0 }, { SMALL.1 }>(&tree, order.len(), &weights, control)
    } else {
        enumerate::<{ LARGE.0 }, { LARGE.1 }>(&tree, order.len(), &weights, control)
    };
    Ok(Census { struck: strikes.len(), ..census? })
}

impl Census {
    fn without_search(solutions: Option<u128>) -> Self {
        Self { solutions, at_least: solutions.unwrap_or(0), placements: 0, struck: 0 }
    }
}

/// On an empty square board, a corner piece that has no twin lies in each corner equally often, since a quarter
/// turn maps solutions to solutions. Returns the pins with it in one corner, and how many boards each stands for.
pub(crate) fn fix_a_corner(claim: &Claim) -> Result<(Board, u128)> {
    let (mut pins, grid, puzzle) = (claim.pins().clone(), claim.grid(), claim.puzzle());
    if grid.rows() == grid.cols() && claim.region().len() == grid.area() {
        let mut fits = puzzle.pieces().flat_map(|piece| puzzle.fits(piece, grid.cell(0)));
        if let Some((placement, _)) = fits.find(|&(_, faces)| puzzle.showing(faces).len() == 1) {
            pins.place(grid.cell(0), placement)?;
            return Ok((pins, 4));
        }
    }
    Ok((pins, 1))
}

/// How many fillings one that the walk finds stands for. The walk takes identical pieces in order, and only the turns
/// that look different.
struct Weights {
    /// The pieces that stand for more than themselves: their like turns, times the copies not placed before them.
    pieces: Vec<(u16, u128)>,
    turns: u128,
}

impl Weights {
    fn new(course: &Course, turns: u128) -> Self {
        let mut copies = vec![1; course.pool.len()];
        for (piece, twin) in course.twins().into_iter().enumerate().rev() {
            if let Some(twin) = twin {
                copies[usize::from(twin)] = copies[piece] + 1;
            }
        }
        let table = course.pins.puzzle().table();
        let like_turns =
            course.pool.iter().map(|piece| 4 / table[piece.index()].distinct_turns().count() as u128);
        let weights = like_turns.zip(copies).map(|(turns, copies)| turns * copies);
        Self { pieces: (0..).zip(weights).filter(|&(_, weight)| weight > 1).collect(), turns }
    }

    fn add<const W: usize, const S: usize>(&self, total: u128, fillings: &[Node<W, S>]) -> Option<u128> {
        fillings.iter().try_fold(total, |total, filling| {
            let mut used = self.pieces.iter().filter(|&&(piece, _)| filling.has_used(piece));
            total.checked_add(used.try_fold(self.turns, |product, &(_, weight)| product.checked_mul(weight))?)
        })
    }
}

fn enumerate<const W: usize, const S: usize>(
    tree: &Tree,
    cells: usize,
    weights: &Weights,
    control: &Control,
) -> Result<Census> {
    let (mut walk, mut roots, mut depth) = (Walk::<W, S>::new(tree), vec![Node::EMPTY], 0);
    while roots.len() < ROOTS && depth + 1 < cells {
        for root in std::mem::take(&mut roots) {
            walk.start(root, depth, depth + 1);
            while walk.run(u64::MAX) == Event::Arrived {
                roots.extend(walk.arrivals());
            }
        }
        depth += 1;
    }
    let (taken, finished, placements) =
        (AtomicUsize::new(0), AtomicUsize::new(0), AtomicU64::new(walk.placements));
    let job = control.step();
    let totals = job.on_each_thread(|_| {
        let (mut walk, mut total) = (None, 0);
        while let Some(&root) = roots.get(taken.fetch_add(1, Ordering::Relaxed)).filter(|_| !job.stopped()) {
            let walk = walk.get_or_insert_with(|| Walk::<W, S>::new(tree));
            walk.start(root, depth, cells);
            let mut event = Event::Paused;
            while event != Event::Exhausted && !job.stopped() {
                walk.placements = 0;
                event = walk.run(BETWEEN_LOOKS);
                while event == Event::Arrived {
                    let Some(sum) = weights.add(total, walk.arrivals()) else {
                        job.stop();
                        return None;
                    };
                    (total, event) = (sum, walk.run(BETWEEN_LOOKS));
                }
                let made = placements.fetch_add(walk.placements, Ordering::Relaxed) + walk.placements;
                let done = finished.fetch_add(usize::from(event == Event::Exhausted), Ordering::Relaxed);
                job.report(format!("{made} placements"), Some(done as f64 / roots.len() as f64));
            }
        }
        Some(total)
    });
    let total = totals.into_iter().try_fold(0_u128, |sum, total| sum.checked_add(total?));
    let at_least = total
        .ok_or_else(|| Error::of(ErrorKind::Limit, "there are 2^128 fillings or more, too many to count"))?;
    let solutions = (finished.into_inner() == roots.len()).then_some(at_least);
    Ok(Census { solutions, at_least, placements: placements.into_inner(), struck: 0 })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Design, Grid, generate};
    use crate::testing::{for_each_filling, random_region};

    fn brute_force(board: &Board, region: &Region) -> u128 {
        let mut total = 0;
        for_each_filling(&Claim::new(board, region.clone(), 0).unwrap(), |filled| {
            let like_turns = |cell| 4 / filled.faces(cell).unwrap().distinct_turns().count() as u128;
            total +=
                u128::from(filled.breaks_in(region) == 0) * region.cells().map(like_turns).product::<u128>();
        });
        total
    }

    #[test]
    fn counts_agree_with_brute_force() {
        let whole = |seed| {
            let mut design = Design::new(Grid::new(3, 3).unwrap());
            (design.frame_colours, design.inner_colours) = (2, 2);
            (generate(&design, seed).unwrap(), design.grid.cells().collect())
        };
        for (seed, (board, region)) in (0..300).map(random_region).chain((0..20).map(whole)).enumerate() {
            let census =
                count(&board, &region, &Clauses::default(), &Control::new().with_threads(1 + seed % 2))
                    .unwrap();
            assert_eq!(census.solutions, Some(brute_force(&board, &region)), "case {seed}");
        }
    }

    #[test]
    fn a_stopped_count_is_no_count() {
        let (board, control) = (Board::empty(&crate::puzzle::Puzzle::eternity2()), Control::new());
        control.stop();
        assert_eq!(
            count(&board, &board.empty_cells(), &Clauses::default(), &control).unwrap().solutions,
            None
        );
    }
}
