//! What a campaign needs of the search: a probe of each root, and one repeatable hunt from one.

use fastrand::Rng;
use toml::Spanned;

use super::beam::{Beam, Pass};
use super::{Harvest, Hunter, Meter, Options, Outcome, Plan, Sink};
use crate::Control;
use crate::error::Result;
use crate::puzzle::{Board, Cell};
use crate::theory::promise::{self, Count, NAT};

/// Raise this with any change that gives a ticket another result. A test replays a stored campaign to enforce it.
pub(crate) const ENGINE: u32 = 1;

/// A probe fills this many cells at this width, and is judged by this many of its boards.
const PROBE: (usize, usize, usize) = (18, 96, 8);
/// The placements of a probe by the depth-first search.
const DESCENT: u64 = 100_000;
/// With more cells than this to fill, a ticket skips the small rounds and begins with the largest that it can afford.
const NO_WARM_UP: (usize, u32) = (150, 16);

/// How well a narrow beam goes on from `root`, in nats: the mean promise of its best boards, less their breaks.
/// For a recipe with no beam, it is the depth that a short attempt reaches.
///
/// The figure means something only beside those of other roots on the same cells.
pub(crate) fn probe(root: &Board, options: &Options) -> Result<f32> {
    let (plan, control) = (Plan::new(root, options)?, Control::new().silent());
    if let (None, Some(keys)) = (&options.recipe.keys.beam, &options.recipe.keys.depth_first) {
        let harvest = Harvest::new(options, &|_| Ok(()));
        // With a board in hand, an attempt that stalls is not finished.
        harvest.offer(root)?;
        let meter = Meter::new(DESCENT + Hunter::KEPT_FOR_FINISHING, &control, None);
        let mut hunter = Hunter::new(&plan, &harvest, meter);
        hunter.descend(keys, root, &mut Rng::with_seed(0))?;
        return Ok(hunter.deepest as f32);
    }
    let course = &plan.course(root);
    let pass = Pass { cells: PROBE.0.min(course.len()), ..Pass::new(course, &plan.beam, PROBE.1) };
    let mut meter = Meter::new(u64::MAX, &control, None);
    let boards = Beam::new().run(pass, PROBE.2, &mut Rng::with_seed(0), &mut meter)?;
    let (terms, rest) = (promise::terms(), &course.cells()[pass.cells..]);
    let price = super::recipe::along(plan.beam.price.get_ref(), course.len());
    let worth = |board: &Board| {
        let term = |(supply, slack): (i16, i16)| {
            let levels = Count::new(supply.min(127), slack.clamp(-127, 127)).levels();
            f32::from(terms.0[levels.0]) + f32::from(terms.1[levels.1])
        };
        let bonus: f32 = board.grid().cells().filter_map(|cell| board.faces(cell)).map(promise::bonus).sum();
        promise::counts(board, rest).map(term).iter().sum::<f32>() / NAT + bonus
            - price * board.breaks().len() as f32
    };
    Ok(boards.iter().map(worth).sum::<f32>() / boards.len() as f32)
}

/// Searches from `root`, which has `cells` more pieces than the campaign's first board, on this thread.
///
/// `jitter` is added to the beam's noise, in nats. The depth is how far the depth-first search came within its
/// rules, or for a beam, how far the best board goes without a break. Unless `control` stops, the result
/// depends on the arguments alone.
pub(crate) fn hunt(
    (root, cells): (&Board, usize),
    mut options: Options,
    jitter: f32,
    control: &Control,
    sink: Sink,
) -> Result<(Outcome, usize)> {
    if let Some(beam) = &mut options.recipe.keys.beam {
        let noise = beam.noise.get_or_insert_with(|| Spanned::new(0..0, vec![(0, 0.0)]));
        noise.get_mut().iter_mut().for_each(|point| point.1 += jitter);
        if let Some(random) = &mut beam.root {
            *random.get_mut() = random.get_ref().saturating_sub(cells);
        }
    }
    let (plan, harvest) = (Plan::new(root, &options)?, Harvest::new(&options, sink));
    let job = control.step().silent();
    let meter = Meter::new(options.placements.unwrap_or(u64::MAX), &job, Some(&harvest));
    let mut hunter = Hunter::new(&plan, &harvest, meter);
    if plan.region.len() > NO_WARM_UP.0 {
        hunter.first_round = NO_WARM_UP.1;
    }
    let rng = &mut Rng::with_seed(job.seed());
    match (&options.recipe.keys.beam, &options.recipe.keys.depth_first) {
        (None, Some(keys))
            if keys
                .root
                .as_ref()
                .is_none_or(|depth| plan.cells_before(&plan.course(root), *depth.get_ref()) == 0) =>
        {
            // Every attempt has the same tree. One that ends before any of its limits has been through all of it.
            let stalls = keys.stalls.iter().map(|stall| stall.get_ref().placements);
            let shortest = stalls.fold(*keys.restart.get_ref(), u64::min).max(1);
            while hunter.goes_on() {
                let before = hunter.meter.made();
                hunter.descend(keys, root, rng)?;
                if hunter.meter.made() - before < shortest {
                    break;
                }
            }
        }
        _ => hunter.hunt(rng)?,
    }
    let deepest = hunter.deepest;
    drop(hunter);
    let outcome = harvest.finish(root);
    let depth =
        if options.recipe.keys.depth_first.is_some() { deepest } else { unbroken(&plan, &outcome.best) };
    Ok((outcome, depth))
}

/// The depth of the first cell that the search left empty or filled with a break.
fn unbroken(plan: &Plan, board: &Board) -> usize {
    let depth = |cell: Cell| match plan.start.get(cell) {
        None => plan.order.iter().position(|&other| other == cell),
        Some(_) => None,
    };
    let breaks = board.breaks().into_iter().filter_map(|seam| seam.cells().map(depth).into_iter().max()?);
    let holes = plan.region.cells().filter(|&cell| board.get(cell).is_none()).filter_map(depth);
    breaks.chain(holes).min().unwrap_or(plan.order.len())
}
