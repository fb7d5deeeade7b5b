//! A repair from start to end.

use std::time::Instant;

use super::limits::Limits;
use super::moves::regrow;
use super::options::Options;
use super::outcome::{Fillings, Outcome};
use super::recall::Recall;
use super::refill::Refills;
use super::standings::{Improved, Standings};
use super::{category, portfolio, region};
use crate::Control;
use crate::category::Category;
use crate::error::{Result, refuse};
use crate::puzzle::{Board, Claim, Region};
use crate::settle::Settler;
use crate::store::Visit;

/// Clauses that take more than this share of the time to replay are not used.
const REPLAY_SHARE: f64 = 0.25;

/// Fills the empty cells of `board` and raises its score, until that is proved best or `control` stops.
///
/// On a large board that proof does not come, so give `control` a time. `on_improve` gets each board that beats all
/// before it, as soon as it is found. An error from it ends the repair.
pub fn repair(
    board: &Board,
    options: &Options,
    control: &Control,
    on_improve: impl Fn(&Board) -> Result<()> + Sync,
) -> Result<Outcome> {
    run(&Limits::new(board, options, None)?, options, control, &on_improve, |refills| match options.region {
        Some(_) => region::optimise(refills, control),
        None => refills.easy_rungs(control).and_then(|()| portfolio::run(refills, control)),
    })
}

/// The best board that can be made from the best of `boards` by refilling the cells where they differ.
///
/// With a region in `options`, only those cells within it are refilled.
pub fn combine(
    boards: &[Board],
    options: &Options,
    control: &Control,
    on_improve: impl Fn(&Board) -> Result<()> + Sync,
) -> Result<Outcome> {
    let Some((index, base)) =
        boards.iter().enumerate().rev().max_by_key(|(_, board)| options.category.count(board))
    else {
        refuse!("there is no board to combine");
    };
    if boards.iter().any(|board| board.puzzle() != base.puzzle()) {
        refuse!("the boards to combine are of different puzzles");
    }
    let mut differences: Vec<Region> =
        boards.iter().map(|other| base.moved(other).union(&base.empty_cells())).collect();
    differences.sort_by_key(Region::len);
    let limits = Limits::new(base, options, Some(&differences.iter().flat_map(Region::cells).collect()))?;
    let improve = |refills: &Refills| {
        refills.each(&differences, control).and_then(|()| region::optimise(refills, control))
    };
    Ok(Outcome { base: index, ..run(&limits, options, control, &on_improve, improve)? })
}

/// Up to `most` boards that fill `region` as well as `board` does or better. An empty cell in the region is refused.
pub fn fillings(board: &Board, region: &Region, most: usize, control: &Control) -> Result<Fillings> {
    if let Some(cell) = region.cells().find(|&cell| board.get(cell).is_none()) {
        refuse!("the region's cell {cell} holds no piece");
    }
    let claim = Claim::new(board, region.clone(), board.breaks_in(region))?;
    Settler::default().fillings(&claim, most, control).map(|(boards, complete)| Fillings { boards, complete })
}

/// Makes a complete board to start from, and has `improve` work on it.
fn run(
    limits: &Limits,
    options: &Options,
    control: &Control,
    on_improve: Improved,
    improve: impl FnOnce(&Refills) -> Result<()>,
) -> Result<Outcome> {
    let visit = Visit::of(&options.store, limits.input.puzzle())?;
    let outcome = match options.category {
        Category::Matches => raise_score(limits, options, visit.as_ref(), control, on_improve, improve)?,
        other => category::run(limits, other, control, on_improve)?,
    };
    Ok(Outcome { store: visit.map(Visit::finish), ..outcome })
}

fn raise_score(
    limits: &Limits,
    options: &Options,
    visit: Option<&Visit>,
    control: &Control,
    on_improve: Improved,
    improve: impl FnOnce(&Refills) -> Result<()>,
) -> Result<Outcome> {
    let recall = visit.map(|visit| Recall::new(visit, limits, control));
    let remember = |board: &Board| recall.iter().for_each(|recall| recall.remember(board));
    let on_improve = &|board: &Board| on_improve(board).map(|()| remember(board));
    let (started, settler) = (Instant::now(), Settler::new(&options.solver, Default::default())?);
    let first = regrow::complete(&limits.start, &limits.free, control)?;
    let standings = &Standings::new(first.clone(), limits, &options.moves, on_improve, started)?;
    let settler = &settler.visiting(visit).replaying(
        &options.clauses,
        &first,
        &limits.free,
        &control.share(REPLAY_SHARE),
    )?;
    if let Some(recall) = &recall {
        recall.best_board(standings)?;
        recall.look(standings)?;
    }
    improve(&Refills { standings, settler, recall: recall.as_ref() })?;
    remember(&standings.best().board);
    let mut outcome = Outcome { clauses: settler.clauses(), ..standings.outcome() };
    recall.iter().for_each(|recall| recall.add_earlier(&mut outcome.proved, standings));
    outcome.unchecked = options.solver.is_outside() && (outcome.optimal || !outcome.proved.is_empty());
    Ok(outcome)
}
