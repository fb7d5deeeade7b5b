//! The fewest breaks of an endgame and of its parts, and the few pins that already force one.

use super::{Options, without_subsumed};
use crate::Control;
use crate::bound::floors;
use crate::certify::{self, Proof};
use crate::check::ceiling::Part;
use crate::error::Result;
use crate::exact;
use crate::puzzle::{Board, Claim, Clause, Region, Verdict};

/// The share of the time that goes to the core, which is the clause that holds on most other boards.
const CORE_SHARE: f64 = 0.1;
/// The most placements for showing that a core is to be had, and for its proof.
const CORE_PLACEMENTS: u64 = 20_000_000;

/// Clauses about the region of `whole`, with the number of breaks that they force between them.
pub(super) fn learn(
    whole: &Claim,
    board: &Board,
    options: &Options,
    control: &Control,
) -> Result<(Vec<Clause>, usize)> {
    let mut clauses = Vec::from_iter(core(whole, options, &control.share(CORE_SHARE), control)?);
    let (parts, least) = floors(whole, board, control)?;
    let least = least.max(clauses.len());
    let clause =
        |part: Part| Clause::new(&whole.about(part.region).with_max_breaks(part.max_breaks), part.cover);
    clauses.extend(parts.into_iter().map(clause));
    Ok((without_subsumed(clauses, whole)?, least))
}

/// If the region cannot be filled without a break, the same claim with as few pins as `shrinking` has time for.
fn core(whole: &Claim, options: &Options, shrinking: &Control, control: &Control) -> Result<Option<Clause>> {
    if exact::attempt(whole, CORE_PLACEMENTS, shrinking)?.0 != Verdict::Proved {
        return Ok(None);
    }
    let settings =
        certify::Options { solver: options.solver.clone(), proof: Proof::None, ..Default::default() };
    let core = certify::core(whole, &Region::default(), &settings, shrinking)?.claim;
    let (verdict, _, cover) = exact::attempt_with_cover(&core, CORE_PLACEMENTS, control)?;
    Ok((verdict == Verdict::Proved).then(|| Clause::new(&core, cover)))
}
