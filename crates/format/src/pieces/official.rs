//! Recognising the official pieces, whatever their order, turns and colour names, and in spite of a few typos.

use std::collections::BTreeSet;

use seamstress_core::puzzle::{COLOURS, Colour, Faces, Puzzle, Turn};

use crate::conventions::Renaming;

/// The most pieces that may differ in a set that is meant to be the official one.
const MOST_STRAYS: usize = 16;

/// How a set differs from the official one.
pub(super) struct Likeness {
    pub colours: Renaming,
    /// The places of its pieces that are not official, and the official ones that it lacks.
    pub strays: Vec<usize>,
    pub missing: Vec<Faces>,
}

/// The company that colours keep only proposes a renaming. It is accepted by comparing the two sets.
pub(super) fn likeness(pieces: &[[i64; 4]]) -> Option<Likeness> {
    let (puzzle, values) = (Puzzle::eternity2(), Vec::from_iter(BTreeSet::from_iter(pieces.concat())));
    if puzzle.table().len().abs_diff(pieces.len()) > MOST_STRAYS || values.len() > COLOURS {
        return None;
    }
    let ranks =
        Vec::from_iter(pieces.iter().map(|it| it.map(|value| values.partition_point(|&it| it < value))));
    let official = Vec::from_iter(puzzle.table().iter().map(|faces| faces.0.map(Colour::index)));
    let mut names = None;
    for _ in 0..3 {
        let wanted = company(&official, names.map(|_| std::array::from_fn(|own| own)));
        names = Some(company(&ranks, names).map(|counts| {
            let gap = |&other: &usize| {
                wanted[other].iter().zip(&counts).map(|it| it.0.abs_diff(*it.1)).sum::<usize>()
            };
            let is_rare = counts.iter().sum::<usize>() <= 3 * MOST_STRAYS;
            (0..COLOURS).filter(|_| !is_rare).min_by_key(gap).unwrap_or(COLOURS - 1)
        }));
    }
    let (names, mut missing) =
        (names?.map(|name| Colour::new(name).unwrap_or_default()), puzzle.table().to_vec());
    let mut take = |at: usize| {
        let piece = puzzle.showing(Faces(ranks[at].map(|rank| names[rank]))).first()?.piece;
        Some(std::mem::take(&mut missing[piece.index()])).filter(|&faces| faces != Faces::EMPTY)
    };
    let strays = Vec::from_iter((0..pieces.len()).filter(|&at| take(at).is_none()));
    missing.retain(|&faces| faces != Faces::EMPTY);
    // Two names for one colour make another puzzle.
    let is_split = values.len() != BTreeSet::from_iter(&names[..values.len()]).len() && strays.is_empty();
    let colours = values.into_iter().zip(names).collect();
    let is_near = strays.len().max(missing.len()) <= MOST_STRAYS && !is_split;
    is_near.then_some(Likeness { colours, strays, missing })
}

/// For each colour, how often each other lies one, two and three sides on. Without their names, the counts are sorted.
fn company(pieces: &[[usize; 4]], names: Option<[usize; COLOURS]>) -> [Vec<usize>; COLOURS] {
    let mut counts = [[[0; COLOURS]; 3]; COLOURS];
    for (piece, side, step) in pieces.iter().flat_map(|piece| (0..12).map(move |at| (piece, at / 3, at % 3)))
    {
        let other = piece[(side + step + 1) % 4];
        counts[piece[side]][step][names.map_or(other, |names| names[other])] += 1;
    }
    counts.iter_mut().flatten().filter(|_| names.is_none()).for_each(|row| row.sort_unstable());
    counts.map(|rows| rows.concat())
}

impl Likeness {
    /// The official piece that `piece` is most likely a typo for: its number, and its values north to west.
    pub fn meant(&self, piece: [i64; 4]) -> Option<(usize, [i64; 4])> {
        let value = |colour| self.colours.iter().find(|pair| *pair.1 == colour).map_or(-1, |pair| *pair.0);
        let turned = self
            .missing
            .iter()
            .flat_map(|faces| Turn::ALL.map(|turn| (faces, faces.turned(turn).0.map(value))));
        let (faces, values) =
            turned.max_by_key(|it| (0..4).filter(|&side| it.1[side] == piece[side]).count())?;
        Some((Puzzle::eternity2().showing(*faces)[0].piece.number(), values))
    }
}
