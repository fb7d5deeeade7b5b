//! Promise: the logarithm of the number of ways in which the unplaced pieces' half-edges can pair up.
//!
//! If a colour has a *supply* of n half-edges and the frontier waits for f of them, its *slack* is g = n − f,
//! and they pair up in n! / g!! ways. So promise is a sum of one term for each supply and one for each slack.
//! The inner side of a frame piece can only meet an inner piece, so it counts as waiting, not as supply.
//!
//! Promise only ranks partial boards. Nothing that is counted or proved depends on it.

use crate::course::{Course, greys};
use crate::puzzle::{Board, COLOURS, Cell, Colour, Faces, Grid, Side};

/// Promise is held in whole numbers, so that every processor ranks alike. This many make one nat.
pub(crate) const NAT: f32 = 64.0;
/// The colours, padded to the lanes of a vector.
pub(crate) const LANES: usize = 32;
/// The entries of a table of terms. Larger counts share the last.
pub(crate) const LEVELS: usize = 64;
/// The slack that the first entry of a table stands for.
pub(crate) const LEAST_SLACK: i16 = -16;

/// The numbers in promise. Theory has weights of 1 and no shifts. Fitted to the final scores of searches, the weights favour
/// what lasts, the supply, and the shifts allow for breaks, which make a rare colour less hopeless.
#[derive(Clone, Copy, Debug, serde::Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Weights {
    pub supply_weight: f32,
    pub supply_shift: f32,
    pub slack_weight: f32,
    pub slack_shift: f32,
    /// The nats lost for each half-edge that the frontier waits for in vain.
    pub shortage_price: f32,
    /// An odd slack forces a break. That costs these nats, fading over this much slack, as other breaks may mend it.
    pub odd_price: f32,
    pub odd_range: f32,
    /// Half-edges of one piece cannot meet, so a piece that repeats a colour is worth less than the counts say. Placing
    /// it gains these nats for each pair of like sides.
    pub repeat_bonus: f32,
}

/// The beam's if its recipe has none, which its stored tickets depend on.
pub(crate) const BEAM: Weights = Weights {
    supply_weight: 1.6,
    supply_shift: 2.4,
    slack_weight: 1.07,
    slack_shift: 1.9,
    shortage_price: 1.0,
    odd_price: 0.45,
    odd_range: 5.0,
    repeat_bonus: 0.09,
};

impl Weights {
    /// The term for this supply, less that for one fewer.
    pub(crate) fn supply_step(&self, supply: i16) -> f32 {
        self.supply_weight * (f32::from(supply) + self.supply_shift).ln()
    }

    pub(crate) fn slack_step(&self, slack: i16) -> f32 {
        if slack > 0 {
            -self.slack_weight * 0.5 * (f32::from(slack) + self.slack_shift).ln()
        } else {
            self.shortage_price
        }
    }

    /// What is taken from the term for this slack.
    pub(crate) fn odd_dent(&self, slack: i16) -> f32 {
        if slack % 2 == 1 { self.odd_price * (-f32::from(slack) / self.odd_range).exp() } else { 0.0 }
    }
}

/// A table of terms, by supply or by slack.
pub(crate) type Terms = [i16; LEVELS];

/// One colour's supply, in the low byte, and its slack, in the high byte. Changes to them are the same type.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub(crate) struct Count(i16);

impl Count {
    pub(crate) fn new(supply: i16, slack: i16) -> Self {
        Self(slack * 256 + supply)
    }

    pub(crate) fn add(&mut self, change: Self) {
        self.0 = self.0.wrapping_add(change.0);
    }

    pub(crate) fn supply(self) -> i16 {
        self.0 & 255
    }

    pub(crate) fn slack(self) -> i16 {
        self.0 >> 8
    }

    /// Its places in the table by supply and in the table by slack.
    pub(crate) fn levels(self) -> (usize, usize) {
        let last = LEVELS as i16 - 1;
        (self.supply().min(last) as usize, (self.slack() - LEAST_SLACK).clamp(0, last) as usize)
    }
}

/// What one side of a placement does to the counts.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Effect {
    /// The change in the supply of the colour that it shows.
    pub(crate) supply: i16,
    /// The change in the slack of the colour that it shows.
    pub(crate) slack: i16,
    /// The change in the slack of the colour that was waiting for it, if one was.
    pub(crate) release: i16,
}

impl Effect {
    /// The effect of `side` of `cell`. It `opens` a seam if the cell across it is filled later.
    pub(crate) fn of(grid: Grid, cell: Cell, side: Side, opens: bool) -> Self {
        let Some(other) = grid.neighbour(cell, side) else { return Self::default() };
        let (supply, slack, release) = match (grid.on_frame(cell), grid.on_frame(other), opens) {
            (true, false, true) => (0, 0, 0),
            (true, false, false) => (0, 1, -1),
            (false, true, true) => (-1, 0, 0),
            (_, _, true) => (-1, -2, 0),
            (_, _, false) => (-1, -1, 1),
        };
        Self { supply, slack, release }
    }
}

/// Each colour's supply and slack when the pieces on `pins` are placed and `cells` are to be filled.
pub(crate) fn counts(pins: &Board, cells: &[Cell]) -> [(i16, i16); COLOURS] {
    let (grid, pool) = (pins.grid(), pins.unplaced());
    let facing = cells.iter().flat_map(|&cell| {
        let shown =
            move |(side, other): (Side, Cell)| Some((cell, side, pins.faces(other)?[side.opposite()]));
        grid.neighbours(cell).filter_map(shown)
    });
    count(grid, pool.iter().map(|piece| pins.puzzle().table()[piece.index()]), facing)
}

/// The same before a course's first cell. One that keeps off the frame has no use for the frame's pieces.
pub(crate) fn counts_before(course: &Course) -> [(i16, i16); COLOURS] {
    let (grid, table) = (course.grid(), course.pins.puzzle().table());
    let has_frame = course.steps.iter().any(|step| grid.on_frame(step.cell));
    let pool = course.pool.iter().map(|piece| table[piece.index()]);
    let facing = course.steps.iter().flat_map(|step| step.pins().map(|(side, pin)| (step.cell, side, pin)));
    count(grid, pool.filter(|faces| has_frame || !faces.rim().contains(&true)), facing)
}

/// `facing` has each side of an empty cell that must match a pin, with the pin's colour.
fn count(
    grid: Grid,
    pool: impl Iterator<Item = Faces>,
    facing: impl Iterator<Item = (Cell, Side, Colour)>,
) -> [(i16, i16); COLOURS] {
    let (has_interior, mut counts) = (grid.rows().min(grid.cols()) > 2, [(0, 0); COLOURS]);
    for faces in pool {
        let rim = faces.rim();
        let on_an_edge = has_interior && greys(rim) == 1;
        for side in Side::ALL.into_iter().filter(|&side| !rim[side as usize]) {
            let (supply, slack) = &mut counts[faces[side].index()];
            if on_an_edge && rim[side.opposite() as usize] {
                *slack -= 1;
            } else {
                (*supply, *slack) = (*supply + 1, *slack + 1);
            }
        }
    }
    for (cell, side, pin) in facing {
        counts[pin.index()].1 -= Effect::of(grid, cell, side, false).release;
    }
    counts
}

/// The terms of promise, by supply and by slack.
///
/// All partial boards of one depth have the same total supply and slack, so a slope can be taken out of either
/// table for free. The one taken out makes the table level at its end, where larger counts are clamped.
pub(crate) fn terms(weights: &Weights) -> (Terms, Terms) {
    let (mut supply, mut slack) = ([0.0; LEVELS], [0.0; LEVELS]);
    for level in 1..LEVELS {
        supply[level] = supply[level - 1] + weights.supply_step(level as i16);
        slack[level] = slack[level - 1] + weights.slack_step(level as i16 + LEAST_SLACK);
    }
    let levelled = |terms: [f32; LEVELS]| {
        let slope = terms[LEVELS - 1] - terms[LEVELS - 2];
        std::array::from_fn(|level| ((terms[level] - slope * level as f32) * NAT).round() as i16)
    };
    let (supply, mut slack): (Terms, Terms) = (levelled(supply), levelled(slack));
    for count in (1..LEVELS as i16 + LEAST_SLACK).step_by(2) {
        slack[(count - LEAST_SLACK) as usize] -= (weights.odd_dent(count) * NAT) as i16;
    }
    (supply, slack)
}

/// The promise of `board` when `cells` are left to fill, in nats.
pub(crate) fn of(board: &Board, cells: &[Cell], weights: &Weights) -> f32 {
    let terms = terms(weights);
    let term = |(supply, slack): (i16, i16)| {
        let levels = Count::new(supply.min(127), slack.clamp(-127, 127)).levels();
        f32::from(terms.0[levels.0]) + f32::from(terms.1[levels.1])
    };
    let bonus: f32 =
        board.grid().cells().filter_map(|cell| board.faces(cell)).map(|faces| bonus(weights, faces)).sum();
    counts(board, cells).map(term).iter().sum::<f32>() / NAT + bonus
}

/// How much each term changes when its count changes `by` so much.
pub(crate) fn changes(terms: &Terms, by: i16) -> Terms {
    let after = |level: usize| level.saturating_add_signed(by.into()).min(LEVELS - 1);
    std::array::from_fn(|level| terms[after(level)] - terms[level])
}

/// What placing a piece adds to promise apart from the counts, in nats.
pub(crate) fn bonus(weights: &Weights, faces: Faces) -> f32 {
    weights.repeat_bonus * like_pairs(faces)
}

/// The pairs of like sides of an inner piece.
pub(crate) fn like_pairs(faces: Faces) -> f32 {
    let pairs = (0..4).map(|side| faces.0[..side].iter().filter(|&&other| other == faces.0[side]).count());
    if faces.rim().contains(&true) { 0.0 } else { pairs.sum::<usize>() as f32 }
}
