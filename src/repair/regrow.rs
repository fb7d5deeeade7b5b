//! Regrowing: large regions filled afresh by the beam.
//!
//! Which region and direction will do best is hard to foresee, but a narrow beam shows it cheaply. So many
//! start in a tournament, and each round the best few go on with a wider beam.

use std::time::Instant;

use fastrand::Rng;

use super::Move;
use super::shapes::Shapes;
use super::workshop::Workshop;
use crate::puzzle::{Board, Cell, Claim, Region};
use crate::search::{Effort, Regrower, sweeps};
use crate::{Control, Result};

/// The width of the beam that first fills a partial board.
const FIRST_WIDTH: usize = 300;
/// Each round keeps one entrant in this many, and its beam is this many times as wide.
const CULL: usize = 3;
/// The first round has about this many entrants for each unit of its width.
const ENTRANTS_A_WIDTH: f64 = 0.01;
const MAX_WIDTH: usize = 200_000;
/// Regions smaller than this are left to the exact refills.
const LEAST_CELLS: usize = 30;

/// `board` with `empty` filled, quickly.
pub fn complete(board: &Board, empty: Region, control: &Control) -> Result<Board> {
    let effort = Effort { width: FIRST_WIDTH, fillings: 1, order: None, seed: control.seed() };
    Ok(Regrower::new().regrow(&Claim::new(board, empty, 0)?, effort, control)?.swap_remove(0))
}

/// Which boards a tournament starts from, and how much of them it regrows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// As much as may move, on the boards that have moved least for their score.
    Whole,
    /// Less than that, on the best boards.
    Part,
}

struct Entrant {
    claim: Claim,
    order: Vec<Cell>,
    /// Its scores so far, the later ones counting for more.
    form: f32,
}

/// One thread's tournaments.
pub struct Grower {
    beam: Regrower,
    /// The time that the beam has taken for each cell and unit of width.
    pace: f64,
}

impl Grower {
    pub fn new() -> Self {
        Self { beam: Regrower::new(), pace: 1e-7 }
    }

    /// Holds a tournament of about `seconds`, and returns the best score that it reached.
    pub fn tournament(
        &mut self,
        workshop: &Workshop,
        reach: Reach,
        seconds: f64,
        rng: &mut Rng,
        control: &Control,
    ) -> Result<usize> {
        let (spare, paid) = workshop.allowance(&workshop.best());
        let most = workshop.free.len().min(spare.saturating_add(paid.len())).max(1);
        let size = match reach {
            Reach::Whole => most,
            Reach::Part => rng.usize(LEAST_CELLS.min(most)..=most),
        };
        // Every round costs the same.
        let units = seconds / self.pace / size as f64;
        let rounds = (((units * ENTRANTS_A_WIDTH).sqrt().max(1.0).log(CULL as f64)) as u32 + 1).min(6);
        let count = CULL.pow(rounds - 1);
        let mut width = ((units / f64::from(rounds)) as usize / count).max(8);
        let mut entrants = entrants(workshop, reach, count, size, rng, control)?;
        let mut reached = 0;
        while !entrants.is_empty() {
            for entrant in entrants.iter_mut().take_while(|_| !control.stopped()) {
                let score = self.grow(workshop, entrant, width.min(MAX_WIDTH), rng, control)?;
                (entrant.form, reached) = (entrant.form * 0.6 + score as f32, reached.max(score));
            }
            entrants.sort_by(|a, b| b.form.total_cmp(&a.form));
            entrants.truncate(entrants.len() / CULL);
            width *= CULL;
        }
        Ok(reached)
    }

    fn grow(
        &mut self,
        workshop: &Workshop,
        entrant: &Entrant,
        width: usize,
        rng: &mut Rng,
        control: &Control,
    ) -> Result<usize> {
        let (effort, started) =
            (Effort { width, fillings: 3, order: Some(&entrant.order), seed: rng.u64(..) }, Instant::now());
        let boards = self.beam.regrow(&entrant.claim, effort, control)?;
        self.pace =
            0.9 * self.pace + 0.1 * started.elapsed().as_secs_f64() / (width * entrant.order.len()) as f64;
        let score = boards[0].score();
        boards.into_iter().try_for_each(|board| workshop.offer(board, Move::Regrow).map(drop))?;
        Ok(score)
    }
}

/// The most promising of some random regions, each with one of its better directions.
fn entrants(
    workshop: &Workshop,
    reach: Reach,
    count: usize,
    size: usize,
    rng: &mut Rng,
    control: &Control,
) -> Result<Vec<Entrant>> {
    let mut entrants = Vec::new();
    for _ in (0..count).take_while(|_| !control.stopped()) {
        let base = if reach == Reach::Whole { workshop.thrifty(rng) } else { workshop.good(rng) };
        let region = Shapes::new(workshop, &base).best_of(1 << rng.u8(..5), size, rng);
        if !workshop.is_settled(&base, &region) {
            let claim = Claim::new(&base.board, region, 0)?;
            let order = sweeps(claim.pins(), claim.region()).swap_remove(rng.usize(..8).min(rng.usize(..4)));
            entrants.push(Entrant { claim, order, form: 0.0 });
        }
    }
    Ok(entrants)
}
