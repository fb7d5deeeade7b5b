//! The native exact search: a planner splits a claim into cases, and each is searched to the end.

mod level;
mod packing;
mod plan;
mod problem;
mod sample;
mod search;
mod table;
#[cfg(test)]
mod tests;
mod units;

use std::collections::HashSet;
use std::ops::ControlFlow::{self, Break, Continue};

pub(crate) use plan::Plan;
use plan::Purpose;
use problem::Problem;
use search::{Search, Slice, Watcher};

use crate::puzzle::{Board, Cell, Claim, Cover, Faces, Verdict};
use crate::{Control, Result};

type Filling = Vec<(Cell, Faces)>;

/// Settles a claim on all of the job's threads.
pub(crate) fn settle(claim: &Claim, control: &Control) -> Result<Verdict> {
    let plan = Plan::new(claim, control);
    plan.run(claim, control, &Vec::from_iter(0..plan.units()), &|_| Ok(()))
}

/// Tries to settle a claim on this thread within about `max_placements`, and returns the placements made.
///
/// Unless the job is stopped, the outcome depends on the arguments alone.
pub(crate) fn attempt(claim: &Claim, max_placements: u64, control: &Control) -> Result<(Verdict, u64)> {
    attempt_with_cover(claim, max_placements, control).map(|(verdict, placements, _)| (verdict, placements))
}

/// The same, with the cases that were searched. They are the proof if the verdict is `Proved`.
pub(crate) fn attempt_with_cover(
    claim: &Claim,
    max_placements: u64,
    control: &Control,
) -> Result<(Verdict, u64, Cover)> {
    let (outcome, placements, cover) = plan::attempt(&Problem::new(claim), max_placements, control);
    Ok((outcome.verdict(claim)?, placements, cover))
}

/// Cases for a SAT solver to settle.
pub(crate) fn cubes(claim: &Claim, control: &Control) -> Cover {
    plan::cover(&Problem::new(claim), Purpose::Cubes, control)
}

/// Up to `most` different fillings within the claim's budget, and whether that is all of them.
pub(crate) fn fillings(claim: &Claim, most: usize, control: &Control) -> Result<(Vec<Board>, bool)> {
    let problem = Problem::new(claim);
    let mut seen: HashSet<Filling> = HashSet::new();
    let mut found = |mut filling: Filling| {
        filling.sort_unstable();
        seen.insert(filling);
        if seen.len() > most { Break(()) } else { Continue(()) }
    };
    let cover = plan::cover(&problem, Purpose::Listing, control);
    let mut watch = Watch { control, placements: 0, max_placements: u64::MAX, found: &mut found };
    let complete = watch.run(&mut Search::new(&problem), &cover).is_continue();
    let mut fillings = Vec::from_iter(seen);
    fillings.sort_unstable();
    let boards = fillings.into_iter().take(most).map(|filling| claim.filled(filling));
    Ok((boards.collect::<Result<_>>()?, complete))
}

/// How a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Outcome {
    Exhausted,
    Found(Filling),
    Stopped,
}

impl Outcome {
    /// Runs `search` until it finds a filling, and returns the placements that it made too.
    fn of(
        control: &Control,
        max_placements: u64,
        search: impl FnOnce(&mut Watch) -> ControlFlow<()>,
    ) -> (Self, u64) {
        let mut first = None;
        let mut found = |filling: Filling| {
            first = Some(filling);
            Break(())
        };
        let mut watch = Watch { control, placements: 0, max_placements, found: &mut found };
        let (flow, placements) = (search(&mut watch), watch.placements);
        (
            if flow.is_continue() { Self::Exhausted } else { first.map_or(Self::Stopped, Self::Found) },
            placements,
        )
    }

    fn verdict(self, claim: &Claim) -> Result<Verdict> {
        match self {
            Self::Exhausted => Ok(Verdict::Proved),
            Self::Found(filling) => claim.refute(filling),
            Self::Stopped => Ok(Verdict::Unknown),
        }
    }
}

/// Ends a search when the job stops or the placements run out, and hands its fillings on.
struct Watch<'a> {
    control: &'a Control,
    placements: u64,
    max_placements: u64,
    found: &'a mut dyn FnMut(Filling) -> ControlFlow<()>,
}

impl Watch<'_> {
    /// Searches every case in turn.
    fn run(&mut self, search: &mut Search, cover: &Cover) -> ControlFlow<()> {
        cover.cases.iter().try_for_each(|case| {
            self.tick(0)?;
            search.run(case, Slice::WHOLE, self)
        })
    }
}

impl Watcher for Watch<'_> {
    fn tick(&mut self, placements: u64) -> ControlFlow<()> {
        self.placements += placements;
        if self.placements > self.max_placements || self.control.stopped() { Break(()) } else { Continue(()) }
    }

    fn found(&mut self, filling: Filling) -> ControlFlow<()> {
        (self.found)(filling)
    }
}
