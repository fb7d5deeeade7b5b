//! A claim split into units of work, which can be done in any order, by several runs or several processes.

use std::fs::File;

use crate::check::{Argument, WithinArgument};
use crate::puzzle::{Claim, Cover, Verdict, Within};
use crate::{Control, Result};

type Run = dyn Fn(&Claim, &[usize], &dyn Journal, &Control) -> Result<Verdict> + Send + Sync;
type RunWithin = dyn Fn(&[usize], &dyn Journal, &Control) -> Result<Verdict> + Send + Sync;

/// An engine that cannot tell how long a plan takes puts down more seconds than this.
pub(crate) const MOST_FORETOLD: f64 = 1e20;

/// The claim is true if none of the units has a filling.
pub(crate) struct Plan {
    pub claim: Claim,
    pub cover: Cover,
    /// What a certificate says of the proof.
    pub argument: Argument,
    /// The work that is expected at each step of each case, if the engine needs that to make the same units again.
    pub work: Vec<Vec<f32>>,
    pub units: usize,
    /// The time that it is expected to take on one thread, which is infinite if the engine cannot tell.
    pub seconds: f64,
    pub(super) run: Box<Run>,
}

impl Plan {
    /// Whether it is the plain search with which the native planner begins. That can take years where a plan takes a moment.
    pub fn is_unplanned(&self) -> bool {
        matches!(self.argument, Argument::Replay { .. }) && self.seconds >= MOST_FORETOLD
    }

    /// Works on the units in `todo`, on all threads. `Proved` means only that none of those has a filling.
    pub fn run(&self, todo: &[usize], journal: &dyn Journal, control: &Control) -> Result<Verdict> {
        (self.run)(&self.claim, todo, journal, control)
    }

    /// Settles the claim, and keeps no record.
    pub fn settle(&self, control: &Control) -> Result<Verdict> {
        self.run(&Vec::from_iter(0..self.units), &|_| Ok(()), control)
    }
}

/// The same for a claim within N cells. Its units depend on the claim and the argument alone.
pub(crate) struct WithinPlan {
    pub claim: Within,
    pub argument: WithinArgument,
    pub units: usize,
    /// The time that it is expected to take on one thread, which is infinite if the engine cannot tell.
    pub seconds: f64,
    pub(super) run: Box<RunWithin>,
}

impl WithinPlan {
    /// Works on the units in `todo`, on all threads. `Proved` means only that none of those has a better board.
    pub fn run(&self, todo: &[usize], journal: &dyn Journal, control: &Control) -> Result<Verdict> {
        (self.run)(todo, journal, control)
    }

    /// Settles the claim, and keeps no record.
    pub fn settle(&self, control: &Control) -> Result<Verdict> {
        self.run(&Vec::from_iter(0..self.units), &|_| Ok(()), control)
    }
}

/// Where a run records its finished units. A function of the unit's number is a journal that keeps no proofs.
pub(crate) trait Journal: Sync {
    /// Records that a unit has no filling.
    fn finished(&self, unit: usize) -> Result<()>;

    /// Settles and records a unit whose proof is a stream. `solve` gets a file for that, if it is to be kept.
    fn streamed(
        &self,
        unit: usize,
        solve: &dyn Fn(Option<File>) -> Result<Verdict>,
        _: &Control,
    ) -> Result<Verdict> {
        match solve(None)? {
            Verdict::Proved => self.finished(unit).map(|()| Verdict::Proved),
            other => Ok(other),
        }
    }
}

impl<F: Fn(usize) -> Result<()> + Sync> Journal for F {
    fn finished(&self, unit: usize) -> Result<()> {
        self(unit)
    }
}
