//! What the threads of a repair have found: the good boards so far, and what has been proved.
//!
//! Every board comes in through [`Standings::offer`], which scores it afresh and holds it to the limits. All
//! the boards kept have the same cells filled, so their scores can be compared.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use fastrand::Rng;

use super::limits::{Candidate, Limits};
use super::options::Move;
use super::outcome::{Outcome, Step};
use super::proofs::Proofs;
use crate::error::{Result, refuse};
use crate::puzzle::{Board, Region};

/// How many boards are kept of each of the two best scores.
const PLATEAU: usize = 24;
/// How many proofs are reported.
pub const REPORTED: usize = 3;

pub type Improved<'a> = &'a (dyn Fn(&Board) -> Result<()> + Sync);

pub struct Standings<'a> {
    pub limits: &'a Limits<'a>,
    pub moves: &'a [Move],
    improved: Improved<'a>,
    started: Instant,
    kept: Mutex<Kept>,
}

struct Kept {
    /// The highest score, and of those the fewest moved.
    best: Candidate,
    /// Boards with the best score or one less.
    good: Vec<Candidate>,
    /// For each score, the board that reaches it with the fewest moved cells, if no better board moves as few.
    thrifty: Vec<Candidate>,
    proofs: Proofs,
    steps: Vec<Step>,
}

impl<'a> Standings<'a> {
    pub fn new(
        first: Board,
        limits: &'a Limits,
        moves: &'a [Move],
        improved: Improved<'a>,
        started: Instant,
    ) -> Result<Self> {
        let (best, mut steps) = (limits.candidate(first), Vec::new());
        if best.board != *limits.input {
            improved(&best.board)?;
            steps.push(step(Move::Regrow, limits.input, &best, started));
        }
        let (good, thrifty) = (vec![best.clone()], vec![best.clone()]);
        let kept = Mutex::new(Kept { best, good, thrifty, proofs: Proofs::default(), steps });
        Ok(Self { limits, moves, improved, started, kept })
    }

    fn kept(&self) -> MutexGuard<'_, Kept> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn seconds(&self) -> f64 {
        self.started.elapsed().as_secs_f64()
    }

    pub fn best(&self) -> Candidate {
        self.kept().best.clone()
    }

    pub fn best_score(&self) -> usize {
        self.kept().best.score
    }

    /// A random board with the best score, or now and then with one less.
    pub fn good(&self, rng: &mut Rng) -> Candidate {
        let kept = self.kept();
        let least = kept.best.score.saturating_sub(usize::from(rng.u8(..4) == 0));
        let good: Vec<&Candidate> = kept.good.iter().filter(|candidate| candidate.score >= least).collect();
        rng.choice(good).unwrap_or(&kept.best).clone()
    }

    /// A random board among those that have gained the most for the cells that they moved.
    pub fn thrifty(&self, rng: &mut Rng) -> Candidate {
        let kept = self.kept();
        rng.choice(&kept.thrifty).unwrap_or(&kept.best).clone()
    }

    /// Takes a board that a move has made. Returns false if it moves too many cells.
    pub fn offer(&self, board: Board, found_by: Move) -> Result<bool> {
        let new = self.limits.candidate(board);
        let mut kept = self.kept();
        if new.board.placed() != kept.best.board.placed()
            || !kept.best.board.moved(&new.board).minus(&self.limits.free).is_empty()
        {
            refuse!("the {found_by} move changed a cell that it must not");
        }
        if new.moved > self.limits.max_moved {
            return Ok(false);
        }
        let beats = |one: &Candidate, other: &Candidate| one.score >= other.score && one.moved <= other.moved;
        if !kept.thrifty.iter().any(|old| beats(old, &new)) {
            kept.thrifty.retain(|old| !beats(&new, old));
            kept.thrifty.push(new.clone());
        }
        if new.score > kept.best.score {
            (self.improved)(&new.board)?;
            let step = step(found_by, &kept.best.board, &new, self.started);
            kept.steps.push(step);
            kept.good.retain(|old| old.score + 1 >= new.score);
        } else if !self.moves.contains(&Move::Sideways) {
            return Ok(true);
        }
        if new.score + 1 >= kept.best.score && kept.good.iter().all(|old| old.board != new.board) {
            let level: Vec<usize> =
                (0..kept.good.len()).filter(|&at| kept.good[at].score == new.score).collect();
            if level.len() >= PLATEAU {
                kept.good.remove(level[0]);
            }
            kept.good.push(new.clone());
        }
        if new.score > kept.best.score || (new.score == kept.best.score && new.moved < kept.best.moved) {
            kept.best = new;
        }
        Ok(true)
    }

    /// Offers each of `boards`.
    pub fn offer_all(&self, boards: Vec<Board>, found_by: Move) -> Result<()> {
        boards.into_iter().try_for_each(|board| self.offer(board, found_by).map(drop))
    }

    /// Records that `region` has no better filling on `candidate`.
    pub fn proved(&self, candidate: &Candidate, region: &Region) {
        let kept = &mut *self.kept();
        kept.proofs.add(candidate.clone(), region.clone(), kept.best.score.saturating_sub(1));
    }

    /// The proved regions that are reported, and those that may come to be.
    pub fn notable(&self) -> Vec<Region> {
        let kept = self.kept();
        kept.proofs.largest(&kept.best, 3 * REPORTED)
    }

    /// Whether `region` is known to have no better filling on `candidate`.
    pub fn is_settled(&self, candidate: &Candidate, region: &Region) -> bool {
        candidate.board.breaks_in(region) == 0 || self.kept().proofs.settle(candidate, region)
    }

    /// Whether the best board is known to be the best there is, or nothing can change.
    pub fn is_final(&self) -> bool {
        self.is_settled(&self.best(), &self.limits.free) || !self.limits.can_move()
    }

    pub fn outcome(&self) -> Outcome {
        let (best, region) = (self.best(), self.limits.free.clone());
        let (optimal, kept) = (self.is_settled(&best, &region), self.kept());
        let (proved, steps) = (kept.proofs.largest(&best, REPORTED), kept.steps.clone());
        Outcome { region, optimal, steps, proved, ..Outcome::unchanged(&best.board) }
    }
}

fn step(found_by: Move, before: &Board, after: &Candidate, started: Instant) -> Step {
    let changed = after.board.moved(before);
    Step { found_by, score: after.score, changed, seconds: started.elapsed().as_secs_f64() }
}
