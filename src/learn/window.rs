//! A window: a few cells whose fillings without a break are one formula, asked about again and again.
//!
//! Some placements are the assumptions of each question. If there is no filling, the solver's core names those that
//! matter. The native search then proves the same claim again, which gives the clause a proof that can be replayed.

use rustc_hash::FxHashSet;

use crate::Control;
use crate::error::{Result, refuse};
use crate::puzzle::{Cell, Claim, Clause, Faces, Region, Verdict};
use crate::settle::{Placed, Placings, Settler};

/// A question that takes SAT more conflicts than this is left to the native search, which is faster on long ones.
const CONFLICTS: u64 = 100;
/// A clause is shrunk if proving it takes no more placements than this.
pub(super) const CHEAP: u64 = 100_000;

pub(super) enum Reply {
    /// The window has a filling with these placements and no break.
    Possible,
    ForcesBreak(Clause),
    /// The effort or the time ran out.
    Open,
}

pub(super) struct Window<'a> {
    claim: Claim,
    placings: Placings,
    /// Every placement of every filling seen so far.
    seen: FxHashSet<(Cell, Faces)>,
    control: &'a Control,
}

impl<'a> Window<'a> {
    /// The window of a claim whose budget is 0.
    pub fn new(claim: Claim, settler: &Settler, control: &'a Control) -> Result<Self> {
        Ok(Self {
            placings: Placings::new(settler, &claim, control)?,
            claim,
            seen: FxHashSet::default(),
            control,
        })
    }

    /// Asks about `placements`, which have no break with each other, within `effort` placements of the native search.
    pub fn ask(&mut self, placements: &[(Cell, Faces)], effort: u64) -> Result<Reply> {
        if matches!(placements, [only] if self.seen.contains(only)) {
            return Ok(Reply::Possible);
        }
        let (needed, impossible) = match self.placings.ask(placements, CONFLICTS)? {
            Placed::Within(filling) => {
                self.seen.extend(filling);
                return Ok(Reply::Possible);
            }
            // A lone placement always stays, so that its clause is one that strikes it.
            Placed::Never(core) => (if placements.len() == 1 { placements.to_vec() } else { core }, true),
            Placed::Unknown => (placements.to_vec(), false),
        };
        let (mut pins, cells) =
            (self.claim.pins().clone(), Region::from_iter(needed.iter().map(|pin| pin.0)));
        needed.into_iter().try_for_each(|(cell, faces)| pins.place_faces(cell, faces))?;
        let claim = Claim::new(&pins, self.claim.region().minus(&cells), 0)?;
        let attempt = Settler::default().attempt(&claim, effort, self.control)?;
        Ok(match (attempt.clause(&claim), attempt.verdict) {
            (Some(clause), _) if attempt.placements > CHEAP => Reply::ForcesBreak(clause),
            (Some(clause), _) => Reply::ForcesBreak(shrunk(clause, claim, &cells, self.control)?),
            (_, Verdict::Refuted(_)) if impossible => {
                refuse!("SAT and the native search disagree on a clause")
            }
            (_, Verdict::Refuted(board)) => {
                self.seen
                    .extend(self.claim.region().cells().filter_map(|cell| Some((cell, board.faces(cell)?))));
                Reply::Possible
            }
            _ => Reply::Open,
        })
    }
}

/// The clause with only as many cells as its search reaches, and if it can, only the pins beside those.
pub(super) fn shrunk(
    mut clause: Clause,
    mut claim: Claim,
    keep: &Region,
    control: &Control,
) -> Result<Clause> {
    let (order, mut fewest) = (clause.order.clone(), 1);
    let mut take = |smaller: Claim, claim: &mut Claim| -> Result<bool> {
        let proved = Settler::default().attempt(&smaller, 2 * CHEAP, control)?.clause(&smaller);
        Ok(proved.map(|proved| (clause, *claim) = (proved, smaller)).is_some())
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
