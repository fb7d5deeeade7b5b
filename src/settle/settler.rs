//! What a job holds: the engine that was chosen, the clauses that it may lean on, and its store.

use std::borrow::Cow;
use std::time::{Duration, Instant};

use super::clauses;
use super::engine::{Attempt, Engine};
use super::native::Native;
use super::plan::{Plan, WithinPlan};
use super::sat::{self, Sat};
use super::solver::Solver;
use crate::check::{Argument, Clauses};
use crate::encode::{Cnf, Encoding};
use crate::engine::exact;
use crate::engine::sat::Backend;
use crate::puzzle::{Board, Claim, Clause, Cover, Region, Verdict, Within};
use crate::store::Visit;
use crate::{Control, Result};

/// Planning takes no more than this share of a run's time, so that even a short run finishes some work.
const PLANNING_SHARE: f64 = 0.3;
/// SAT's turn is this share of the native search's expected time, within these least and most seconds.
const SAT_SHARE: f64 = 0.1;
const SAT_SECONDS: (f64, f64) = (2.0, 30.0);
/// An attempt with this effort looks in the store first, and one that takes this long is kept there.
const WORTH_A_LOOK: u64 = 1_000_000;
const WORTH_KEEPING: Duration = Duration::from_millis(20);

pub(crate) struct Settler<'a> {
    pub(super) solver: Solver,
    pub(super) encoding: Encoding,
    engine: Box<dyn Engine>,
    /// They are taken as true.
    clauses: Vec<&'a Clause>,
    /// Whether they were replayed. If not, nothing that leans on them goes into the store.
    replayed: bool,
    visit: Option<&'a Visit>,
}

impl Default for Settler<'_> {
    /// `Auto`, with no clauses.
    fn default() -> Self {
        Self {
            solver: Solver::Auto,
            encoding: Encoding::default(),
            engine: Box::new(Native),
            clauses: Vec::new(),
            replayed: true,
            visit: None,
        }
    }
}

impl<'a> Settler<'a> {
    /// Refuses a solver that this build lacks.
    pub fn new(solver: &Solver, encoding: Encoding) -> Result<Self> {
        Ok(Self { solver: solver.clone(), encoding, engine: solver.engine(encoding)?, ..Self::default() })
    }

    /// Takes claims from a store, and keeps there those that take real time to prove.
    pub fn visiting(self, visit: Option<&'a Visit>) -> Self {
        Self { visit, ..self }
    }

    pub fn visit(&self) -> Option<&'a Visit> {
        self.visit
    }

    /// Keeps a claim that `cover` has proved, on so many threads since it `started`.
    fn keep(&self, claim: &Claim, cover: &Cover, started: Instant, threads: usize) {
        let is_checked = self.replayed || claim.lemmas().is_empty();
        if let Some(visit) = self.visit.filter(|_| is_checked && !claim.follows_from_lemmas()) {
            visit.keep_claim(
                claim,
                &Clause::new(claim, cover.clone()),
                started.elapsed().as_secs_f64() * threads as f64,
            );
        }
    }

    /// Leans on `clauses` without a replay. Every verdict then rests on them.
    pub fn trusting(self, clauses: impl IntoIterator<Item = &'a Clause>) -> Self {
        Self { clauses: clauses.into_iter().collect(), replayed: false, ..self }
    }

    /// Leans on the clauses that apply to refilling some of the `free` cells of `board`, if their replay ends in time.
    pub fn replaying(
        self,
        clauses: &'a Clauses,
        board: &Board,
        free: &Region,
        control: &Control,
    ) -> Result<Self> {
        Ok(Self {
            clauses: clauses::on_board(clauses, board, free, self.visit, control)?,
            replayed: true,
            ..self
        })
    }

    /// `claim` with the strongest clauses that this engine can use as its lemmas, if their replay ends in time.
    pub fn support(&self, claim: &Claim, clauses: &Clauses, control: &Control) -> Result<Claim> {
        if self.is_sat() {
            clauses.of(claim.puzzle()).map(|_| claim.clone())
        } else {
            clauses::support(clauses, claim, self.visit, control)
        }
    }

    /// How many clauses it leans on.
    pub fn clauses(&self) -> usize {
        self.clauses.len()
    }

    pub fn is_sat(&self) -> bool {
        self.engine.sat().is_some()
    }

    fn helped<'c>(&self, claim: &'c Claim) -> Cow<'c, Claim> {
        match self.clauses.is_empty() {
            true => Cow::Borrowed(claim),
            false => Cow::Owned(claim.clone().helped_by(self.clauses.iter().copied())),
        }
    }

    /// Tries to settle `claim` on this thread, with the effort of about so many placements.
    pub fn attempt(&self, claim: &Claim, effort: u64, control: &Control) -> Result<Attempt> {
        let (claim, started) = (&*self.helped(claim), Instant::now());
        if claim.follows_from_lemmas() || effort >= WORTH_A_LOOK && self.visit.is_some_and(|it| it.has(claim))
        {
            return Ok(Attempt { by_clauses: true, ..Attempt::new(Verdict::Proved) });
        }
        let attempt = self.engine.attempt(claim, effort, control)?;
        if let (Verdict::Proved, Some(cover), true) =
            (&attempt.verdict, &attempt.cover, started.elapsed() >= WORTH_KEEPING)
        {
            self.keep(claim, cover, started, 1);
        }
        Ok(attempt)
    }

    /// Splits `claim` into units, for as long as `control` allows.
    pub fn plan(&self, claim: &Claim, control: &Control) -> Plan {
        self.engine.plan(&self.helped(claim), control)
    }

    /// The same, leaving most of the time for the units.
    fn plan_briefly(&self, claim: &Claim, control: &Control) -> Plan {
        self.plan(claim, &control.share(PLANNING_SHARE))
    }

    /// The same for other processes to follow too, so there is none if the time ended before the planning began.
    pub fn plan_for_others(&self, claim: &Claim, control: &Control) -> Option<Plan> {
        let planning = control.share(PLANNING_SHARE);
        Some(self.plan(claim, &planning)).filter(|plan| !(plan.is_unplanned() && planning.stopped()))
    }

    /// Splits a claim within N cells into units. No clause helps with it.
    pub fn plan_within(&self, claim: &Within, control: &Control) -> Result<WithinPlan> {
        self.engine.plan_within(claim, control)
    }

    /// The plan that had this argument and work, if this engine can follow it. Its cover must be complete.
    pub fn resume(&self, claim: &Claim, argument: Argument, work: Vec<Vec<f32>>) -> Option<Plan> {
        self.engine.resume(&self.helped(claim), argument, work)
    }

    /// Plans `claim`, and has `follow` carry out the plan. `Auto` may first give it SAT's plan, for a short turn.
    ///
    /// The native search is nearly always the faster, and by far when a budget is spent on a pool with no piece to
    /// spare. But it keeps to its orders, so it can be slow to reach a small dead spot that clause learning finds at once.
    pub fn settle(
        &self,
        claim: &Claim,
        control: &Control,
        mut follow: impl FnMut(&Plan, &Control) -> Result<Verdict>,
    ) -> Result<Verdict> {
        let claim = &*self.helped(claim);
        let suits_sat = claim.lemmas().is_empty() && (claim.max_breaks() == 0 || !claim.uses_whole_pool());
        if self.solver != Solver::Auto || !suits_sat {
            return follow(&self.plan_briefly(claim, control), control);
        }
        let brief = control.share(PLANNING_SHARE).with_time(Duration::from_secs_f64(SAT_SECONDS.0));
        let plan = self.plan(claim, &brief);
        let (cut_short, wait) = (brief.stopped(), plan.seconds / control.threads() as f64);
        if cut_short || wait > SAT_SECONDS.0 {
            let turn = Duration::from_secs_f64((wait * SAT_SHARE).max(SAT_SECONDS.0).min(SAT_SECONDS.1));
            // If SAT fails, as on a region too large to encode, the native search may still succeed.
            match follow(&Sat::best(self.encoding).single(claim), &control.step().share(0.5).with_time(turn))
            {
                Ok(Verdict::Unknown) | Err(_) => {}
                settled => return settled,
            }
        }
        follow(&if cut_short { self.plan_briefly(claim, control) } else { plan }, control)
    }

    /// Settles `claim` on all threads, if a plan made in the `planning` time expects that to take no longer than `allowed`.
    ///
    /// Only the native search can foretell its time, so this is its work whatever the solver.
    pub fn settle_if_near(
        &self,
        claim: &Claim,
        planning: Duration,
        allowed: Duration,
        control: &Control,
    ) -> Result<Verdict> {
        let claim = self.helped(claim);
        let allowed = allowed.min(control.time_left().unwrap_or(Duration::MAX));
        let wait =
            Native.plan(&claim, &control.clone().with_time(planning)).seconds / control.threads() as f64;
        if wait > allowed.as_secs_f64() {
            return Ok(Verdict::Unknown);
        }
        // A plan that was cut short may be far out, so the proof does not get all the time there is.
        let control = &control.clone().with_time(allowed.saturating_mul(4));
        let (started, plan) = (Instant::now(), Native.plan(&claim, control));
        let verdict = plan.settle(control)?;
        if verdict == Verdict::Proved {
            self.keep(&claim, &plan.cover, started, control.threads());
        }
        Ok(verdict)
    }

    /// Up to `most` different fillings within the claim's budget, and whether that is all of them.
    pub fn fillings(&self, claim: &Claim, most: usize, control: &Control) -> Result<(Vec<Board>, bool)> {
        exact::fillings(&self.helped(claim), most, control)
    }

    /// If the engine gains by keeping one formula, gives `improved` ever better fillings for as long as there are any.
    ///
    /// It then tells whether it proved that none is better than the last, or that there is none within the budget.
    pub fn minimise(
        &self,
        claim: &Claim,
        control: &Control,
        mut improved: impl FnMut(Board) -> Result<()>,
    ) -> Option<Result<bool>> {
        Some(sat::minimise(self.engine.sat()?, claim, control, &mut improved))
    }

    /// The SAT solver with `cnf` loaded, or the best in this build if the engine is not one.
    pub fn load(&self, cnf: &Cnf, control: &Control) -> Box<dyn Backend> {
        self.engine.sat().unwrap_or(&Sat::best(self.encoding).load)(cnf, control)
    }
}
