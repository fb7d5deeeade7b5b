//! Brendan Owen's complex theory: the partial boards at a depth are the ways to lay pieces in its cells, times the
//! chance that their seams match if the half-edges are dealt at random.
//!
//! Seams on the ring never break. With only clues for pins, their half-edges are dealt like the pool's, which is the
//! convention of the published figures. Any other pins wait for their own colours, so that prefixes differ.

use super::magnitude::{Factorials, Magnitude};
use super::urn::{self, Stock};
use crate::Control;
use crate::course::greys;
use crate::error::{Result, refuse};
use crate::puzzle::{Board, COLOURS, Cell, Faces, Grid, Puzzle, Side};

const NO_STOCK: Stock = [0; COLOURS];

/// What the theory expects once one more cell is filled.
pub(crate) struct Level {
    /// How many seams off the ring that cell closes.
    pub(crate) seams: usize,
    /// For each number of breaks, the partial boards in which so many given seams are broken, and no others.
    pub(crate) boards: Vec<Magnitude>,
}

/// Which way a side points round the ring, or `None` if it is not on the ring.
pub(crate) fn hand(rim: [bool; 4], side: Side) -> Option<usize> {
    let [after, before] = [1, 3].map(|turn| rim[(side as usize + turn) % 4]);
    (after != before).then_some(usize::from(after))
}

/// The half-edges that are dealt.
struct Supply {
    ring: [Stock; 2],
    inner: Stock,
}

impl Supply {
    fn of(pool: &[Faces]) -> Self {
        let mut supply = Self { ring: [NO_STOCK; 2], inner: NO_STOCK };
        for &faces in pool {
            Side::ALL
                .into_iter()
                .filter(|&side| !faces.rim()[side as usize])
                .for_each(|side| supply.add(faces, side));
        }
        supply
    }

    fn add(&mut self, faces: Faces, side: Side) {
        let stock = hand(faces.rim(), side).map_or(&mut self.inner, |hand| &mut self.ring[hand]);
        stock[faces[side].index()] += 1;
    }
}

/// The seams of one kind that are closed at a depth.
#[derive(Clone, Copy)]
struct Closed {
    /// On the ring, by hand. Off it, those that must match and those that may break.
    pinned: [Stock; 2],
    open: usize,
    /// How many of the open ones may break.
    loose: usize,
}

/// The levels for filling `cells` in order around `pins`, with up to `breaks` breaks from the cell at `first_break` on.
///
/// There are none if the job is stopped first.
pub(crate) fn levels(
    pins: &Board,
    cells: &[Cell],
    first_break: usize,
    breaks: usize,
    control: &Control,
) -> Result<Option<Vec<Level>>> {
    let levels = levels_from(0, pins, cells, (first_break, breaks), control)?;
    Ok((levels.len() == cells.len()).then_some(levels))
}

/// The level of the last cell, with breaks allowed anywhere. Its `seams` are those of all the cells.
pub(crate) fn last_level(pins: &Board, cells: &[Cell], breaks: usize) -> Result<Option<Level>> {
    Ok(levels_from(cells.len().saturating_sub(1), pins, cells, (0, breaks), &Control::new())?.pop())
}

/// The levels from the cell at `first` on, which is credited with the seams of those before it.
fn levels_from(
    first: usize,
    pins: &Board,
    cells: &[Cell],
    (first_break, breaks): (usize, usize),
    control: &Control,
) -> Result<Vec<Level>> {
    let most = most_breaks(pins.puzzle());
    if breaks > most {
        refuse!(Limit: "{breaks} breaks are too many: with these pieces the theory is accurate for up to {most}");
    }
    let (grid, table) = (pins.grid(), Factorials::up_to(4 * pins.grid().area() + breaks));
    let pool: Vec<Faces> = pins.unplaced().iter().map(|piece| pins.puzzle().table()[piece.index()]).collect();
    let mut supply = Supply::of(&pool);
    let only_clues = pins.placed() == pins.clues_in_place().len();
    let mut filled = vec![false; grid.area()];
    let [mut ring, mut inner] = [Closed { pinned: [NO_STOCK; 2], open: 0, loose: 0 }; 2];
    let (mut rings, mut inners, mut seams) = (Vec::new(), Vec::new(), vec![0; cells.len()]);
    for (depth, &cell) in cells.iter().enumerate() {
        filled[grid.index(cell)] = true;
        for (side, other) in grid.neighbours(cell) {
            let (pin, hand) = (pins.faces(other), hand(grid.rim(cell), side));
            if pin.is_none() && !filled[grid.index(other)] {
                continue;
            }
            let (closed, loose) =
                (if hand.is_some() { &mut ring } else { &mut inner }, usize::from(depth >= first_break));
            seams[depth.saturating_sub(first)] += usize::from(hand.is_none());
            match pin {
                Some(pin) if !only_clues => {
                    closed.pinned[hand.unwrap_or(loose)][pin[side.opposite()].index()] += 1
                }
                _ => {
                    pin.into_iter().for_each(|pin| supply.add(pin, side.opposite()));
                    (closed.open, closed.loose) = (closed.open + 1, closed.loose + loose);
                }
            }
        }
        rings.push(ring);
        inners.push(inner);
    }

    // The polynomials change only when a pinned seam closes.
    let same_pins = |one: &Closed, next: &Closed| one.pinned == next.pinned;
    let ring_chances = rings[first..].chunk_by(same_pins).flat_map(|run| {
        let chances = urn::ring(&supply.ring, &run[0].pinned, run[run.len() - 1].open, &table);
        run.iter().map(move |closed| chances[closed.open])
    });
    // The first run is always worked out, so a board with only clues gets its answer however soon it is stopped.
    let mut begun = false;
    let is_in_time = |_: &&[Closed]| !std::mem::replace(&mut begun, true) || !control.stopped();
    let inner_chances = inners[first..].chunk_by(same_pins).take_while(is_in_time).flat_map(|run| {
        let (table, open) = (&table, run[run.len() - 1].open);
        let chances = urn::inner(&supply.inner, &run[0].pinned, open, breaks, table);
        run.iter().map(move |closed| by_breaks(closed, &chances, breaks, table))
    });
    let level = |(((ways, ring), inner), seams): (((Magnitude, Magnitude), Vec<Magnitude>), usize)| Level {
        seams,
        boards: inner.into_iter().map(|chance| ways * ring * chance).collect(),
    };
    Ok(layings(grid, &pool, cells)
        .skip(first)
        .zip(ring_chances)
        .zip(inner_chances)
        .zip(seams)
        .map(level)
        .collect())
}

/// The most breaks that [`levels`] takes for a puzzle.
pub(crate) fn most_breaks(puzzle: &Puzzle) -> usize {
    urn::most_breaks(&Supply::of(puzzle.table()).inner)
}

/// For each number of breaks, the chance that so many given loose seams are broken and that all others match. It is
/// the mean over the choices of those seams, as pinned and open ones differ.
fn by_breaks(
    closed: &Closed,
    chances: &[Vec<Magnitude>],
    breaks: usize,
    table: &Factorials,
) -> Vec<Magnitude> {
    let loose = closed.loose + closed.pinned[1].iter().sum::<usize>();
    let mean = |left_out: usize| {
        let splits = (0..chances.len().min(left_out + 1)).filter(|pinned| left_out - pinned <= closed.loose);
        let term = |pinned: usize| {
            table.choose(closed.loose, left_out - pinned) * chances[pinned][closed.open - (left_out - pinned)]
        };
        splits.map(term).sum::<Magnitude>() / table.choose(loose, left_out)
    };
    let mut broken = urn::broken(&(0..=breaks.min(loose)).map(mean).collect::<Vec<_>>(), table);
    broken.resize(breaks + 1, Magnitude::ZERO);
    broken
}

/// At each depth, the ways to lay pieces so that they suit the rim, whatever their colours.
fn layings(grid: Grid, pool: &[Faces], cells: &[Cell]) -> impl Iterator<Item = Magnitude> {
    let mut left = [0_usize; 5];
    pool.iter().for_each(|faces| left[greys(faces.rim())] += 1);
    cells.iter().scan(Magnitude::ONE, move |ways, &cell| {
        let rim = grid.rim(cell);
        let turns = (0..4).filter(|turn| (0..4).all(|side| rim[side] == rim[(side + turn) % 4])).count();
        *ways = *ways * (left[greys(rim)] * turns) as f64;
        left[greys(rim)] -= 1;
        Some(*ways)
    })
}
