//! What the moves of a repair share: the limits, the good boards so far, and what has been proved.
//!
//! Every board comes in through [`Workshop::offer`], which scores it afresh and holds it to the limits. All
//! the boards kept have the same cells filled, so their scores can be compared.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use fastrand::Rng;

use super::start::Start;
use super::{Move, Options, Outcome, Step, regrow};
use crate::Control;
use crate::error::{Result, refuse};
use crate::puzzle::{Board, Claim, Clause, Region};

/// How many boards are kept of each of the two best scores.
const PLATEAU: usize = 24;
/// How many proofs are remembered, and how many are reported.
const PROOFS: usize = 300;
const REPORTED_PROOFS: usize = 3;
/// Clauses that take more than this share of the time to replay are not used.
const REPLAY_SHARE: f64 = 0.25;

type Improved<'a> = &'a (dyn Fn(&Board) -> Result<()> + Sync);

pub struct Workshop<'a> {
    pub options: &'a Options,
    pub free: Region,
    /// The board that was given, against which moved cells are counted.
    input: &'a Board,
    /// The clauses that apply to the first board, each replayed.
    clauses: Vec<&'a Clause>,
    improved: Improved<'a>,
    started: Instant,
    stock: Mutex<Stock>,
}

/// A board with its score and the number of the input's cells that it has moved.
#[derive(Clone)]
pub struct Candidate {
    pub board: Board,
    pub score: usize,
    pub moved: usize,
}

/// No filling of `region` around the other pieces of `on` beats it.
struct Proof {
    region: Region,
    on: Candidate,
}

impl Proof {
    /// Whether this shows that `region` cannot be improved on `candidate`.
    fn settles(&self, candidate: &Candidate, region: &Region) -> bool {
        let same =
            |cell| self.region.contains(cell) || candidate.board.faces(cell) == self.on.board.faces(cell);
        candidate.score >= self.on.score
            && region.cells().all(|cell| self.region.contains(cell))
            && candidate.board.grid().cells().all(same)
    }
}

struct Stock {
    /// The highest score, and of those the fewest moved.
    best: Candidate,
    /// Boards with the best score or one less.
    good: Vec<Candidate>,
    /// For each score, the board that reaches it with the fewest moved cells, if no better board moves as few.
    thrifty: Vec<Candidate>,
    proofs: Vec<Proof>,
    steps: Vec<Step>,
}

impl<'a> Workshop<'a> {
    /// Fills the free cells that are empty, to have a board to start from.
    pub fn new(
        input: &'a Board,
        start: &Start,
        options: &'a Options,
        control: &Control,
        improved: Improved<'a>,
    ) -> Result<Self> {
        let started = Instant::now();
        let empty = start.board.empty_cells().within(&start.free);
        let board = if empty.is_empty() {
            start.board.clone()
        } else {
            regrow::complete(&start.board, empty, control)?
        };
        let best = Candidate { score: board.score(), moved: input.moved(&board).len(), board };
        let mut stock = Stock {
            good: vec![best.clone()],
            thrifty: vec![best.clone()],
            proofs: vec![],
            steps: vec![],
            best,
        };
        if stock.best.board != *input {
            improved(&stock.best.board)?;
            stock.steps.push(step(Move::Regrow, input, &stock.best, started));
        }
        let (free, replaying) = (start.free.clone(), &control.share(REPLAY_SHARE));
        let clauses = options.clauses.true_of(&stock.best.board, &free, replaying)?;
        Ok(Self { options, free, input, clauses, improved, started, stock: Mutex::new(stock) })
    }

    /// The claim that `board`, which has a break in `region`, cannot be improved there.
    pub fn no_better(&self, board: &Board, region: &Region) -> Result<Claim> {
        let claim = Claim::new(board, region.clone(), board.breaks_in(region) - 1)?;
        Ok(claim.helped_by(self.clauses.iter().copied()))
    }

    fn stock(&self) -> MutexGuard<'_, Stock> {
        self.stock.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn seconds(&self) -> f64 {
        self.started.elapsed().as_secs_f64()
    }

    pub fn best(&self) -> Candidate {
        self.stock().best.clone()
    }

    pub fn best_score(&self) -> usize {
        self.stock().best.score
    }

    /// A random board with the best score, or now and then with one less.
    pub fn good(&self, rng: &mut Rng) -> Candidate {
        let stock = self.stock();
        let least = stock.best.score.saturating_sub(usize::from(rng.u8(..4) == 0));
        let good: Vec<&Candidate> = stock.good.iter().filter(|candidate| candidate.score >= least).collect();
        rng.choice(good).unwrap_or(&stock.best).clone()
    }

    /// A random board among those that have gained the most for the cells that they moved.
    pub fn thrifty(&self, rng: &mut Rng) -> Candidate {
        let stock = self.stock();
        rng.choice(&stock.thrifty).unwrap_or(&stock.best).clone()
    }

    /// How many more cells `candidate` may move, and the cells that it can change at no further cost.
    pub fn allowance(&self, candidate: &Candidate) -> (usize, Region) {
        let paid = self.input.moved(&candidate.board).union(&self.input.empty_cells());
        (self.options.move_limit() - candidate.moved, paid)
    }

    /// Whether any filling of the free cells keeps within the limit on moved cells.
    pub fn is_unlimited(&self) -> bool {
        let best = self.best();
        let (spare, paid) = self.allowance(&best);
        self.free.minus(&paid).len() <= spare
    }

    /// Whether the limit on moved cells leaves any cell that could change.
    pub fn can_move(&self) -> bool {
        self.options.move_limit() > 0 || !self.input.empty_cells().within(&self.free).is_empty()
    }

    pub fn candidate(&self, board: Board) -> Candidate {
        Candidate { score: board.score(), moved: self.input.moved(&board).len(), board }
    }

    /// Takes a board that a move has made. Returns false if it moves too many cells.
    pub fn offer(&self, board: Board, found_by: Move) -> Result<bool> {
        let new = self.candidate(board);
        let mut stock = self.stock();
        if new.board.placed() != stock.best.board.placed()
            || !stock.best.board.moved(&new.board).minus(&self.free).is_empty()
        {
            refuse!("the {found_by} move changed a cell that it must not");
        }
        if new.moved > self.options.move_limit() {
            return Ok(false);
        }
        let beats = |one: &Candidate, other: &Candidate| one.score >= other.score && one.moved <= other.moved;
        if !stock.thrifty.iter().any(|old| beats(old, &new)) {
            stock.thrifty.retain(|old| !beats(&new, old));
            stock.thrifty.push(new.clone());
        }
        if new.score > stock.best.score {
            (self.improved)(&new.board)?;
            let step = step(found_by, &stock.best.board, &new, self.started);
            stock.steps.push(step);
            stock.good.retain(|old| old.score + 1 >= new.score);
        } else if !self.options.moves.contains(&Move::Sideways) {
            return Ok(true);
        }
        if new.score + 1 >= stock.best.score && stock.good.iter().all(|old| old.board != new.board) {
            let level: Vec<usize> =
                (0..stock.good.len()).filter(|&at| stock.good[at].score == new.score).collect();
            if level.len() >= PLATEAU {
                stock.good.remove(level[0]);
            }
            stock.good.push(new.clone());
        }
        if new.score > stock.best.score || (new.score == stock.best.score && new.moved < stock.best.moved) {
            stock.best = new;
        }
        Ok(true)
    }

    /// Records that `region` has no better filling on `candidate`.
    pub fn proved(&self, candidate: &Candidate, region: Region) {
        let (proof, mut stock) = (Proof { region, on: candidate.clone() }, self.stock());
        let least = stock.best.score.saturating_sub(1);
        stock.proofs.retain(|old| old.on.score >= least && !proof.settles(&old.on, &old.region));
        let at = stock.proofs.partition_point(|old| old.region.len() >= proof.region.len());
        stock.proofs.insert(at, proof);
        stock.proofs.truncate(PROOFS);
    }

    /// Whether `region` is known to have no better filling on `candidate`.
    pub fn is_settled(&self, candidate: &Candidate, region: &Region) -> bool {
        candidate.board.breaks_in(region) == 0
            || self.stock().proofs.iter().any(|proof| proof.settles(candidate, region))
    }

    /// Whether the best board is known to be the best there is.
    pub fn is_optimal(&self) -> bool {
        self.is_settled(&self.best(), &self.free)
    }

    pub fn outcome(self) -> Outcome {
        let optimal = self.is_optimal();
        let Stock { best, proofs, steps, .. } =
            self.stock.into_inner().unwrap_or_else(PoisonError::into_inner);
        let holds =
            |proof: &Proof| proof.settles(&best, &proof.region) && best.board.breaks_in(&proof.region) > 0;
        let proved =
            proofs.into_iter().filter(holds).map(|proof| proof.region).take(REPORTED_PROOFS).collect();
        Outcome {
            board: best.board,
            base: 0,
            region: self.free,
            optimal,
            steps,
            proved,
            clauses: self.clauses.len(),
        }
    }
}

fn step(found_by: Move, before: &Board, after: &Candidate, started: Instant) -> Step {
    let changed = after.board.moved(before);
    Step { found_by, score: after.score, changed, seconds: started.elapsed().as_secs_f64() }
}
