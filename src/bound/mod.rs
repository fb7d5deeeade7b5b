//! Ceilings on a board's score when only a region may change, each with evidence that can be checked.
//!
//! A method proposes a dual or a set of claims. A dual's value is then worked out by [`check`](crate::check) in
//! integers, so floating point can make a ceiling loose but never wrong.
//!
//! ```
//! use seamstress::Control;
//! use seamstress::bound::{Method, bound};
//! use seamstress::puzzle::{Board, Puzzle};
//!
//! let board = Board::empty(&Puzzle::eternity2());
//! assert_eq!(bound(&board, &board.empty_cells(), Method::Supply, &Control::new())?.ceiling.score(), 480);
//! # Ok::<(), seamstress::Error>(())
//! ```

mod assignment;
mod claims;
mod diagnostics;
mod method;
mod pairing;
mod placement;
mod rotations;
#[cfg(test)]
mod tests;

use std::path::Path;

pub(crate) use claims::floors;
pub use diagnostics::{Diagnostics, diagnostics};
pub use method::{Method, Rotations};
pub use rotations::{RotationSet, rotation_set};

use crate::Control;
use crate::check::Ceiling;
use crate::check::ceiling::{Evidence, Multipliers, UNIT, supply};
use crate::error::{Error, Result};
use crate::puzzle::{Board, Claim, Region};
use placement::Goal;

/// Under [`Method::Best`], the placement LP gets at most this share of the time.
const LP_SHARE: f64 = 0.5;

/// A ceiling, and how it was found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Bound {
    /// What is proved.
    pub ceiling: Ceiling,
    /// The method that proved it. This is never [`Method::Best`].
    pub method: Method,
    /// Whether some filling is known to reach the ceiling.
    pub attained: bool,
    /// The LP behind the ceiling, if there is one.
    pub lp: Option<Lp>,
    evidence: Evidence,
}

/// A linear programme that was solved, or partly solved.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Lp {
    /// The value of its dual as a score of the whole board, before it is rounded down.
    pub value: f64,
    /// Whether that is the LP's optimum, to within 0.01. If not, it is higher, and still a ceiling.
    pub solved: bool,
    /// How many placements or pairs of sides it weighs.
    pub variables: usize,
    /// Where the placement LP's fractional board has its matches.
    pub split: Option<Split>,
}

/// The matches of a fractional board by the place of their seams. None of the three is a ceiling on its own.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Split {
    /// Between two cells of the frame.
    pub ring: f64,
    /// Between the frame and the interior.
    pub ring_to_interior: f64,
    /// Between two cells of the interior.
    pub interior: f64,
}

/// A ceiling on the score of `board` when only `region` may change. Empty cells outside it stay empty.
///
/// A job that is stopped gives the best ceiling so far. [`Method::Claims`] and [`Method::Best`] go on until the
/// ceiling is attained, so on a large region they need a deadline.
pub fn bound(board: &Board, region: &Region, method: Method, control: &Control) -> Result<Bound> {
    let claim = &Claim::new(board, region.clone(), 0)?;
    let mut found = match method {
        Method::Supply => by_supply(claim),
        Method::Pairing(rotations) => pairing::solve(claim, rotations, control)?,
        Method::Assignment => assignment::solve(claim)?,
        Method::Placement => placement::solve(claim, Goal::Value, control)?,
        Method::Claims => claims::solve(claim, board, 0, control)?,
        Method::Best => best(claim, board, control)?,
    };
    found.attained |= found.ceiling.score() == board.score();
    Ok(found)
}

/// The cheap methods first, then claims from where they leave off. Pairing is left out: placement is never looser.
fn best(claim: &Claim, board: &Board, control: &Control) -> Result<Bound> {
    let mut best = by_supply(claim).or_lower(assignment::solve(claim)?);
    if best.ceiling.score() > board.score() {
        let goal = Goal::Below { matches: best.ceiling.score() - claim.pins().score() };
        best = best.or_lower(placement::solve(claim, goal, &control.share(LP_SHARE))?);
    }
    let breaks = best.ceiling.claim().map_or(0, |proved| proved.max_breaks() + 1);
    let exact = claims::solve(claim, board, breaks, control)?;
    Ok(Bound { attained: exact.attained, ..best.or_lower(exact) })
}

fn by_supply(claim: &Claim) -> Bound {
    let breaks = claim.seams().len() - supply(claim);
    Bound::new(claim, breaks, Method::Supply, Evidence::Supply {})
}

impl Bound {
    /// Writes a certificate of the ceiling, whole or not at all.
    pub fn save(&self, path: &Path) -> Result<()> {
        self.ceiling.write(&self.evidence, path)
    }

    fn new(claim: &Claim, breaks: usize, method: Method, evidence: Evidence) -> Self {
        Self { ceiling: Ceiling::new(claim, breaks), method, attained: false, lp: None, evidence }
    }

    /// The ceiling from a dual whose exact value is `value`. No LP may match more seams than there are.
    fn of_dual(claim: &Claim, method: Method, value: u64, variables: usize, evidence: Evidence) -> Self {
        let (seams, unit) = (claim.seams().len(), u64::from(UNIT));
        let value = value.min(seams as u64 * unit);
        let score = claim.pins().score() as f64 + value as f64 / unit as f64;
        let lp = Some(Lp { value: score, solved: true, variables, split: None });
        Self { lp, ..Self::new(claim, seams - (value / unit) as usize, method, evidence) }
    }

    fn of_multipliers(claim: &Claim, method: Method, dual: Multipliers, variables: usize) -> Result<Self> {
        let value = dual.value(claim).map_err(faulty)?;
        Ok(Self::of_dual(claim, method, value, variables, Evidence::Placement { value, dual }))
    }

    fn or_lower(self, other: Self) -> Self {
        if other.ceiling.score() < self.ceiling.score() { other } else { self }
    }
}

fn faulty(reason: String) -> Error {
    Error::new(reason).at("the solver's dual is not valid")
}
