//! A window: a few cells whose fillings without a break are one formula, asked about again and again.
//!
//! Some placements are the assumptions of each question. If there is no filling, the solver's core names those that
//! matter. The native search then proves the same claim again, which gives the clause a proof that can be replayed.

use rustc_hash::FxHashSet;

use crate::Control;
use crate::encode::{Encoding, Formula};
use crate::error::{Result, refuse};
use crate::exact;
use crate::puzzle::{Cell, Claim, Clause, Faces, Region, Verdict};
use crate::sat::{Answer, Backend, Solver};

/// A question that takes SAT more conflicts than this is left to the native search, which is faster on long ones.
const CONFLICTS: u64 = 100;
/// A clause is shrunk if proving it takes no more placements than this.
const CHEAP: u64 = 100_000;

pub(super) enum Reply {
    /// The window has a filling with these placements and no break.
    Possible,
    ForcesBreak(Clause),
    /// The effort or the time ran out.
    Open,
}

pub(super) struct Window<'a> {
    claim: &'a Claim,
    formula: &'a Formula,
    backend: Box<dyn Backend + 'a>,
    /// Every placement of every filling seen so far.
    seen: FxHashSet<(Cell, Faces)>,
    control: &'a Control,
}

impl Window<'_> {
    /// Opens the window of a claim with no budget, for `work` to ask about.
    pub fn open<T>(
        claim: &Claim,
        solver: &Solver,
        control: &Control,
        work: impl FnOnce(&mut Window) -> Result<T>,
    ) -> Result<T> {
        let formula = &Formula::whole(claim, Encoding::default())?;
        let backend = solver.load(&formula.cnf, control)?;
        work(&mut Window { claim, formula, backend, seen: FxHashSet::default(), control })
    }

    /// Asks about `placements`, which have no break with each other, within `effort` placements of the native search.
    pub fn ask(&mut self, placements: &[(Cell, Faces)], effort: u64) -> Result<Reply> {
        if matches!(placements, [only] if self.seen.contains(only)) {
            return Ok(Reply::Possible);
        }
        let placing = |&(cell, faces): &(Cell, Faces)| self.formula.placing(cell, faces);
        let Some(lits) = placements.iter().map(placing).collect::<Option<Vec<_>>>() else {
            refuse!("a placement to learn about breaks with a pin");
        };
        self.backend.limit(CONFLICTS);
        let core = match self.backend.solve(&lits.concat())? {
            Answer::Model(model) => {
                self.seen.extend(self.formula.filling(&model));
                return Ok(Reply::Possible);
            }
            Answer::NoModel(used) => Some(used),
            Answer::Stopped => None,
        };
        let (mut pins, mut needed) = (self.claim.pins().clone(), Vec::new());
        for (&(cell, faces), lits) in placements.iter().zip(&lits) {
            // A lone placement always stays, so that its clause is one that strikes it.
            if placements.len() == 1
                || core.as_ref().is_none_or(|core| lits.iter().any(|lit| core.contains(lit)))
            {
                pins.place_faces(cell, faces)?;
                needed.push(cell);
            }
        }
        let claim = Claim::new(&pins, self.claim.region().minus(&needed.clone().into()), 0)?;
        match exact::attempt_with_cover(&claim, effort, self.control)? {
            (Verdict::Proved, made, cover) if made > CHEAP => {
                Ok(Reply::ForcesBreak(Clause::new(&claim, cover)))
            }
            (Verdict::Proved, _, cover) => {
                self.shrunk(Clause::new(&claim, cover), claim, &needed.into()).map(Reply::ForcesBreak)
            }
            (Verdict::Refuted(_), ..) if core.is_some() => {
                refuse!("SAT and the native search disagree on a clause")
            }
            (Verdict::Refuted(board), ..) => {
                self.seen
                    .extend(self.claim.region().cells().filter_map(|cell| Some((cell, board.faces(cell)?))));
                Ok(Reply::Possible)
            }
            (Verdict::Unknown, ..) => Ok(Reply::Open),
        }
    }

    /// The clause with only as many cells as its search reaches, and if it can, only the pins beside those.
    fn shrunk(&self, mut clause: Clause, mut claim: Claim, keep: &Region) -> Result<Clause> {
        let (order, mut fewest) = (clause.order.clone(), 1);
        let mut take = |smaller: Claim, claim: &mut Claim| -> Result<bool> {
            let (verdict, _, cover) = exact::attempt_with_cover(&smaller, 2 * CHEAP, self.control)?;
            if verdict == Verdict::Proved {
                (clause, *claim) = (Clause::new(&smaller, cover), smaller);
            }
            Ok(verdict == Verdict::Proved)
        };
        while fewest < claim.region().len() {
            let cells = fewest.midpoint(claim.region().len());
            if !take(claim.about(order[..cells].iter().copied().collect()), &mut claim)? {
                fewest = cells + 1;
            }
        }
        let near = claim.region().diamond(claim.grid(), 1).union(keep);
        let far: Region = claim.grid().cells().filter(|&cell| !near.contains(cell)).collect();
        if far.cells().any(|cell| claim.pins().get(cell).is_some()) {
            take(Claim::new(&claim.pins().without(&far), claim.region().clone(), 0)?, &mut claim)?;
        }
        Ok(clause)
    }
}
