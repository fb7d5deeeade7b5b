//! The portfolio: every thread takes turns among the moves, giving more time to those that pay.

use std::time::Instant;

use fastrand::Rng;

use super::refill::Refiller;
use super::regrow::{Grower, Reach};
use super::workshop::Workshop;
use super::{Move, holes};
use crate::{Control, Result};

/// The first tournament takes about this many seconds. Later ones take these shares of the time so far.
const FIRST_TOURNAMENT: f64 = 0.01;
const WHOLE_TOURNAMENT: f64 = 0.5;
const PART_TOURNAMENT: f64 = 0.03;
/// The favour that a gain deserves, and what it is multiplied by for each further point that a turn falls short.
const FAVOUR: (f64, f64) = (3.0, 0.6);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Refill,
    Sideways,
    Holes,
    Regrow(Reach),
}

struct Arm {
    kind: Kind,
    share: f64,
    /// What its share is multiplied by: more after it has gained, and less while it falls far short.
    favour: f64,
    /// Its time so far, with each turn divided by its share then. The arm with the least goes next.
    used: f64,
}

/// Runs on all threads, until the best board is proved best or `control` stops.
pub fn run(workshop: &Workshop, control: &Control) -> Result<()> {
    let (crew, started) = (control.step(), workshop.seconds());
    let work = |thread: usize| {
        let rng = Rng::with_seed(control.seed() ^ ((thread as u64) << 48) ^ started.to_bits());
        let outcome = take_turns(workshop, rng, &crew);
        crew.stop();
        outcome
    };
    crew.on_each_thread(work).into_iter().collect()
}

fn take_turns(workshop: &Workshop, mut rng: Rng, control: &Control) -> Result<()> {
    // Each move's share of the time, before favour.
    let all = [
        (Move::Refill, Kind::Refill, 0.25),
        (Move::Sideways, Kind::Sideways, 0.04),
        (Move::Holes, Kind::Holes, 0.02),
        (Move::Regrow, Kind::Regrow(Reach::Whole), 0.45),
        (Move::Regrow, Kind::Regrow(Reach::Part), 0.25),
    ];
    let chosen = all.into_iter().filter(|(name, ..)| workshop.options.moves.contains(name));
    let mut arms: Vec<Arm> =
        chosen.map(|(_, kind, share)| Arm { kind, share, favour: 1.0, used: 0.0 }).collect();
    let (mut refiller, mut grower, rng) = (Refiller::new(), Grower::new(), &mut rng);
    while !control.stopped() && !workshop.is_optimal() && workshop.can_move() {
        let Some(arm) = arms.iter_mut().min_by(|a, b| a.used.total_cmp(&b.used)) else { break };
        let (before, started) = (workshop.best_score(), Instant::now());
        control.report(format!("best so far: {before}"), None);
        let mut shortfall = 0;
        match arm.kind {
            Kind::Refill => refiller.step(workshop, rng, control)?,
            Kind::Sideways => refiller.sideways(workshop, rng, control)?,
            Kind::Holes => holes::step(workshop, rng)?,
            Kind::Regrow(reach) => {
                let share = if reach == Reach::Whole { WHOLE_TOURNAMENT } else { PART_TOURNAMENT };
                let left = control.time_left().map_or(f64::MAX, |left| left.as_secs_f64() / 2.0);
                let seconds =
                    (workshop.seconds() * share * arm.favour.min(1.0)).min(left).max(FIRST_TOURNAMENT);
                shortfall = before.saturating_sub(grower.tournament(workshop, reach, seconds, rng, control)?);
            }
        }
        arm.used += started.elapsed().as_secs_f64() / (arm.share * arm.favour);
        let deserved = if workshop.best_score() > before {
            FAVOUR.0
        } else {
            FAVOUR.1.powi(shortfall.saturating_sub(1).min(4) as i32)
        };
        arm.favour = arm.favour.midpoint(deserved);
    }
    Ok(())
}
