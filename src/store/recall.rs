//! The questions that jobs ask of a store. Every clause that comes out of here is known to be true.

use std::collections::HashSet;
use std::time::Duration;

use seamstress_core::puzzle::Lemma;

use super::anchor::Showing;
use super::row::{FEW_PINS, Row, id};
use super::visit::Visit;
use crate::Control;
use crate::format::clause_lines;
use crate::puzzle::{Board, Claim, Clause, Cover, Region};

/// However large the store, a question looks at so many anchors, and reads so many rows, so many at a time.
const MOST_ANCHORS: usize = 200_000;
const MOST_READ: usize = 50_000;
const AT_A_TIME: usize = 256;
/// The most clauses that are taken for one board or claim, and the most bytes of those for a search.
const MOST_TAKEN: usize = 300;
const MOST_BYTES: usize = 32 << 20;
/// The replay of a clause that says more than was asked may be far longer than a fresh proof, so it gets only this.
const FOR_A_LARGER_CLAUSE: Duration = Duration::from_secs(5);

/// A clause without its cover, and its row.
pub(crate) struct Found {
    pub clause: Clause,
    row: Row,
}

impl Found {
    fn region(&self) -> Region {
        self.clause.order.to_vec().into()
    }
}

impl Visit {
    fn found(&self, row: Row) -> Option<Found> {
        let clause = row.clause(self.puzzle());
        if clause.is_none() {
            self.throw_out(&row);
        }
        Some(Found { clause: clause?, row })
    }

    /// The rows of these ids, until `control` stops.
    fn read<'a>(&'a self, ids: &'a [i64], control: &'a Control) -> impl Iterator<Item = Found> + 'a {
        let some = ids[..ids.len().min(MOST_READ)].chunks(AT_A_TIME).take_while(|_| !control.stopped());
        some.flat_map(|ids| self.or_nothing(self.store.table().rows(ids))).filter_map(|row| self.found(row))
    }

    /// The ids of the clauses that may apply to `board`, the largest first.
    fn anchored(&self, board: &Board, to_come: &Region) -> Vec<i64> {
        let mut found =
            self.or_nothing(self.store.table().anchored(&Showing::new(board, to_come), MOST_ANCHORS));
        found.sort_unstable_by(|one, other| other.cmp(one));
        found.into_iter().map(|found| found.1).collect()
    }

    /// The clause with the same region, facing colours and pool as `claim`.
    fn alike(&self, claim: &Claim) -> Option<Found> {
        let own = Clause::new(claim, Cover::single(claim.region().cells().collect(), claim.max_breaks()));
        self.found(self.or_nothing(self.store.table().rows(&[id(&own, self.puzzle())])).pop()?)
    }

    /// The same, if it settles the claim.
    fn same(&self, claim: &Claim) -> Option<Found> {
        self.alike(claim).filter(|found| found.clause.subsumes(claim))
    }

    /// The board that the stored filling of this very region makes, if that is within the budget of `claim`.
    pub fn refuting(&self, claim: &Claim) -> Option<Board> {
        let found = self.alike(claim)?;
        claim.filled(found.row.filling(claim.region())).ok().inspect(|_| self.count(&found))
    }

    /// The best board that a stored filling makes of `board`, among those that are better and are `allowed`.
    pub fn better_board(
        &self,
        board: &Board,
        allowed: impl Fn(&Board) -> bool,
        control: &Control,
    ) -> Option<Board> {
        let refilled = |found: Found| {
            let region = Some(&found).filter(|found| !found.row.filling.is_empty())?.region();
            let fewer =
                board.breaks_in(&region).checked_sub(1).filter(|&fewer| fewer > found.clause.max_breaks)?;
            let better =
                Claim::new(board, region.clone(), fewer).ok()?.filled(found.row.filling(&region)).ok()?;
            allowed(&better).then_some((better, found))
        };
        let ids = self.anchored(board, &Region::default());
        let (better, found) = self.read(&ids, control).filter_map(refilled).max_by_key(|it| it.0.score())?;
        self.count(&found);
        Some(better)
    }

    /// Whether this very claim is in the store, with our seal. That takes one look.
    pub fn has(&self, claim: &Claim) -> bool {
        let sealed = self.same(claim).filter(|found| self.store.0.sealer.trusts(&found.row));
        sealed.inspect(|found| self.count(found)).is_some()
    }

    /// Counts a clause as applied, once.
    pub fn count(&self, found: &Found) {
        self.credit(&found.row);
    }

    /// The clause with its cover.
    pub fn with_proof(&self, found: &Found) -> Option<Clause> {
        found.row.proved_clause(self.puzzle())
    }

    /// `claim` with lemmas from which it follows, if the store has any. For a `certificate` they must fit in one.
    ///
    /// If the claim itself is not there, `is_worth` is asked about the seconds that those clauses took.
    pub fn settling(
        &self,
        claim: &Claim,
        certificate: bool,
        is_worth: impl Fn(f64) -> bool,
        control: &Control,
    ) -> Option<Claim> {
        let helped = |chosen: &mut [Found], control: &Control| {
            let mut clauses = Vec::new();
            for found in chosen.iter_mut() {
                let clause = self.vouches(&mut found.row, control).then(|| self.with_proof(found))??;
                if certificate && clause_lines(self.puzzle(), [&clause].into_iter()).next().is_none() {
                    return None;
                }
                clauses.push(clause);
            }
            let helped = Some(claim.clone().helped_by(&clauses)).filter(Claim::follows_from_lemmas);
            helped.inspect(|_| chosen.iter().for_each(|found| self.count(found)))
        };
        if let Some(helped) = self.same(claim).and_then(|found| helped(&mut [found], control)) {
            return Some(helped);
        }
        let (mut ids, brief) = (
            self.anchored(claim.pins(), &Region::default()),
            &control.clone().with_time(FOR_A_LARGER_CLAUSE),
        );
        // A smaller clause has the shorter proof.
        ids.truncate(MOST_READ);
        ids.reverse();
        let applies = |found: &Found| found.clause.floor(claim.pins(), claim.region()).is_some();
        let mut all = Vec::from_iter(self.read(&ids, control).filter(applies).take(MOST_TAKEN));
        loop {
            let lemmas = Lemma::choose(all.iter().map(|found| &found.clause), claim);
            if lemmas.iter().map(|lemma| lemma.1.floor.least).sum::<usize>() <= claim.max_breaks() {
                return None;
            }
            let mut positions = Vec::from_iter(lemmas.iter().map(|lemma| lemma.0));
            positions.sort_unstable();
            let mut chosen = Vec::from_iter(positions.into_iter().rev().map(|position| all.remove(position)));
            if !is_worth(chosen.iter().map(|found| found.row.seconds).sum()) {
                return None;
            }
            if let Some(helped) = helped(&mut chosen, brief) {
                return Some(helped);
            }
        }
    }

    /// The regions among the `free` cells that have a break and no better filling on `board`, the largest first.
    pub fn best_regions(&self, board: &Board, free: &Region, control: &Control) -> Vec<(Region, Found)> {
        let (ids, mut regions) = (self.anchored(board, &Region::default()), Vec::<(Region, Found)>::new());
        let brief = &control.clone().with_time(FOR_A_LARGER_CLAUSE);
        for mut found in self.read(&ids, control) {
            let region = found.region().within(free);
            let is_inside = |(known, _): &(Region, Found)| region.cells().all(|cell| known.contains(cell));
            if region.cells().any(|cell| board.get(cell).is_none()) || regions.iter().any(is_inside) {
                continue;
            }
            let (floor, breaks) =
                (found.clause.floor(&board.without(&region), &region), board.breaks_in(&region));
            let time = if region.len() < found.clause.order.len() { brief } else { control };
            if breaks > 0
                && floor.is_some_and(|floor| floor.least >= breaks)
                && self.vouches(&mut found.row, time)
            {
                regions.push((region, found));
            }
            if regions.len() == MOST_TAKEN {
                break;
            }
        }
        regions.sort_by_key(|(region, _)| std::cmp::Reverse(region.len()));
        regions
    }

    /// The most useful clauses that filling `region` on `start` may come upon. None is counted yet.
    pub fn for_search(&self, start: &Board, region: &Region, control: &Control) -> Vec<Found> {
        let mut ids = if start.placed() > start.clues_in_place().len() {
            self.anchored(start, region)
        } else {
            Vec::new()
        };
        ids.truncate(MOST_READ / 2);
        let anchored = HashSet::<i64>::from_iter(ids.iter().copied());
        let few = self.or_nothing(self.store.table().with_few_pins(MOST_READ));
        ids.extend(few.into_iter().filter(|id| !anchored.contains(id)));
        let may_apply = |Found { clause, .. }: &Found| {
            let to_come = clause.pins.iter().filter(|pin| !start.holds(pin.1));
            clause.order.iter().all(|&cell| region.contains(cell) || start.get(cell).is_some())
                && clause.order.iter().any(|&cell| region.contains(cell))
                && to_come.clone().all(|pin| region.contains(pin.0))
                && to_come.count() <= FEW_PINS
        };
        let (alone, mut bytes) = (&control.clone().silent().with_threads(1), 0);
        let vouched = |mut found: Found| self.vouches(&mut found.row, alone).then_some(found);
        let fits = |found: &Found| {
            bytes += found.row.bytes();
            bytes <= MOST_BYTES
        };
        self.read(&ids, control).filter(may_apply).filter_map(vouched).take_while(fits).collect()
    }
}
