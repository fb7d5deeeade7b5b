//! Exact refills: the best filling of a region, and other fillings that are as good.

use std::time::{Duration, Instant};

use fastrand::Rng;

use super::Move;
use super::shapes::Shapes;
use super::workshop::{Candidate, Workshop};
use crate::puzzle::{Board, Claim, Region, Verdict};
use crate::sat::{self, Solver};
use crate::{Control, Result, exact};

/// About what the native search makes in a second. It turns a cap on placements into a time for SAT.
const PLACEMENTS_A_SECOND: f64 = 1e8;
/// The caps of the scales that refills work at. Each scale finds the size of region that its cap can settle.
const CAPS: [u64; 5] = [100_000, 1_000_000, 10_000_000, 100_000_000, 1_000_000_000];
/// A scale comes into use once the repair has run this many times as long as one of its refills may take.
const PATIENCE: f64 = 8.0;
/// The size of region that the first scale starts with, and how much larger each next one's is.
const FIRST_SIZES: (f32, f32) = (20.0, 7.0);
/// What a scale's size gains after a refill that ended and after one that did not, so that three in four end.
const SIZE_STEPS: (f32, f32) = (0.4, -1.2);
/// The largest region that is tried before the portfolio starts.
const TIDY_CELLS: usize = 40;
/// How many fillings are listed when looking for a step sideways, or for one that moves fewer cells.
const LISTED: usize = 30;

/// Refills `region` on `candidate` until it is proved best. Returns false if the cap or the time ran out first.
pub fn refill(
    workshop: &Workshop,
    mut candidate: Candidate,
    region: &Region,
    cap: u64,
    control: &Control,
) -> Result<bool> {
    let seconds = Duration::from_secs_f64(0.05 + cap as f64 / PLACEMENTS_A_SECOND);
    let timed = || control.clone().silent().with_time(seconds);
    while !workshop.is_settled(&candidate, region) {
        let claim = workshop.no_better(&candidate.board, region)?;
        let (mut better, mut proved) = (None, false);
        if matches!(workshop.options.solver, Solver::Auto | Solver::Native) {
            match exact::attempt(&claim, cap, control)?.0 {
                Verdict::Refuted(board) => better = Some(board),
                verdict => proved = verdict == Verdict::Proved,
            }
        } else {
            let keep = &mut |board: &Board| better = Some(board.clone());
            proved = sat::minimise(&claim, Some(&candidate.board), &workshop.options.solver, &timed(), keep)?;
        }
        match better {
            Some(board) if !workshop.offer(board.clone(), Move::Refill)? => {
                // That filling moves too many cells, but another may not.
                for board in exact::fillings(&claim, LISTED, &timed())?.0 {
                    workshop.offer(board, Move::Refill)?;
                }
                return Ok(false);
            }
            Some(board) => candidate = workshop.candidate(board),
            None if !proved => return Ok(false),
            None => {}
        }
        if proved {
            workshop.proved(&candidate, region.clone());
        }
    }
    Ok(true)
}

/// Gives each of `regions` a short refill on the best board.
pub fn each(workshop: &Workshop, regions: &[Region], control: &Control) -> Result<()> {
    for region in regions.iter().take_while(|_| !control.stopped()) {
        refill(workshop, workshop.best(), &region.within(&workshop.free), CAPS[2], control)?;
    }
    Ok(())
}

/// Climbs the easy rungs of the ladder for as long as they gain.
///
/// This comes before any other move, so that a board that is a few cells from a better one is mended there,
/// and not regrown into something unrelated.
pub fn tidy(workshop: &Workshop, control: &Control) -> Result<()> {
    let mut score = None;
    while score.replace(workshop.best_score()) != Some(workshop.best_score()) {
        let regions = ladder(workshop, &workshop.best().board);
        for region in regions
            .iter()
            .rev()
            .filter(|region| region.len() <= TIDY_CELLS)
            .take_while(|_| !control.stopped())
        {
            refill(workshop, workshop.best(), region, CAPS[0], control)?;
        }
    }
    Ok(())
}

/// The mismatch clusters alone, then together, then the same with growing margins. The last is to be tried first.
fn ladder(workshop: &Workshop, board: &Board) -> Vec<Region> {
    let (grid, mut groups) = (board.grid(), board.clusters());
    groups.push(board.break_cells());
    let margins: [&dyn Fn(&Region) -> Region; 4] =
        [&Region::clone, &|core| core.diamond(grid, 1), &|core| core.halo(grid, 1), &|core| {
            core.halo(grid, 2)
        }];
    let mut regions: Vec<Region> = margins.iter().flat_map(|grow| groups.iter().map(grow)).collect();
    regions.push(workshop.free.clone());
    regions.iter().rev().map(|region| region.within(&workshop.free)).collect()
}

#[derive(Clone)]
struct Scale {
    cap: u64,
    /// The size of region at which about three refills in four end within the cap.
    size: f32,
    seconds: f64,
    /// The regions of the ladder that are still to be tried, and the best score when it was made.
    ladder: Vec<Region>,
    ladder_score: Option<usize>,
}

/// One thread's exact refills.
pub struct Refiller {
    scales: Vec<Scale>,
}

impl Refiller {
    pub fn new() -> Self {
        let scale = |(step, cap)| Scale {
            cap,
            size: FIRST_SIZES.0 + FIRST_SIZES.1 * step as f32,
            seconds: 0.0,
            ladder: vec![],
            ladder_score: None,
        };
        Self { scales: CAPS.into_iter().enumerate().map(scale).collect() }
    }

    /// Refills the next region of the ladder, or after those a random one, at the scale that has had least time.
    pub fn step(&mut self, workshop: &Workshop, rng: &mut Rng, control: &Control) -> Result<()> {
        let in_use = |scale: &&mut Scale| {
            scale.cap == CAPS[0] || PATIENCE * scale.cap as f64 / PLACEMENTS_A_SECOND <= workshop.seconds()
        };
        let scale = self.scales.iter_mut().filter(in_use).min_by(|a, b| a.seconds.total_cmp(&b.seconds));
        let (scale, started, best) =
            (scale.expect("the first scale is always in use"), Instant::now(), workshop.best());
        if scale.ladder_score.replace(best.score) != Some(best.score) {
            scale.ladder = ladder(workshop, &best.board);
            // Regions that hug the breaks are settled at larger sizes than random ones.
            scale.ladder.retain(|region| region.len() as f32 <= 1.5 * scale.size);
        }
        if let Some(region) = scale.ladder.pop() {
            refill(workshop, best, &region, scale.cap, control)?;
        } else {
            let candidate = match rng.u8(..6) {
                0 => workshop.thrifty(rng),
                1 | 2 => best,
                _ => workshop.good(rng),
            };
            let shapes = Shapes::new(workshop, &candidate).without_limit();
            let region =
                shapes.best_of(1 << rng.u8(..4), (scale.size * (0.85 + 0.3 * rng.f32())) as usize, rng);
            let change = if refill(workshop, candidate, &region, scale.cap, control)? {
                SIZE_STEPS.0
            } else {
                SIZE_STEPS.1
            };
            scale.size = (scale.size + change).clamp(4.0, 1.2 * workshop.free.len().max(4) as f32);
        }
        scale.seconds += started.elapsed().as_secs_f64();
        Ok(())
    }

    /// Lists other fillings of a small region that are as good as the present one, and keeps a few.
    pub fn sideways(&self, workshop: &Workshop, rng: &mut Rng, control: &Control) -> Result<()> {
        let candidate = workshop.good(rng);
        let size = self.scales[0].size * (0.5 + 0.6 * rng.f32());
        let region = Shapes::new(workshop, &candidate).without_limit().best_of(2, size as usize, rng);
        let claim = Claim::new(&candidate.board, region.clone(), candidate.board.breaks_in(&region))?;
        let (mut boards, _) =
            exact::fillings(&claim, LISTED, &control.clone().silent().with_time(Duration::from_millis(20)))?;
        rng.shuffle(&mut boards);
        boards.sort_by_cached_key(|board| std::cmp::Reverse(board.score()));
        boards.into_iter().take(4).try_for_each(|board| workshop.offer(board, Move::Sideways).map(drop))
    }
}
