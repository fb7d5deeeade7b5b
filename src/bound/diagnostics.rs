//! Two figures that look like ceilings and are not. A real board can beat either.

use crate::error::Result;
use crate::puzzle::{Board, COLOURS, Cell, Claim, Faces, Region, Side};

/// Figures on the scale of the whole board's score. Neither is a bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostics {
    /// The best pairing of sides if no piece may turn from how it lies on the board, or else in the puzzle's table.
    pub fixed_pairing: usize,
    /// Where the score settles if each cell in turn takes the pool's best piece, however often that is in use.
    pub greedy_reuse: usize,
}

impl Diagnostics {
    /// The warning that goes with them.
    #[doc(hidden)]
    pub const NOTE: &str = "These are diagnostics, not bounds: a real board may beat either.";
}

/// The diagnostics of `board` when only `region` may change.
pub fn diagnostics(board: &Board, region: &Region) -> Result<Diagnostics> {
    let claim = Claim::new(board, region.clone(), 0)?;
    let pins = claim.pins().score();
    Ok(Diagnostics {
        fixed_pairing: pins + fixed_pairing(&claim, board),
        greedy_reuse: pins + greedy_reuse(&claim, board),
    })
}

/// For each colour and axis, the largest matching of sides with different owners. The pins are one owner.
fn fixed_pairing(claim: &Claim, board: &Board) -> usize {
    let unplaced = board.unplaced().into_iter().map(|piece| board.puzzle().table()[piece.index()]);
    let pool = claim.region().cells().filter_map(|cell| board.faces(cell)).chain(unplaced);
    let mut owners = vec![[[0_usize; 4]; COLOURS]];
    for (cell, side) in claim.seams().into_iter().flat_map(|seam| seam.ends()) {
        if let Some(faces) = claim.pins().faces(cell) {
            owners[0][faces[side].index()][side as usize] += 1;
        }
    }
    for faces in pool {
        owners.push(std::array::from_fn(|colour| faces.0.map(|own| usize::from(own.index() == colour))));
    }
    let matches = |colour: usize, axis: usize| {
        let owned = owners.iter().map(|owner| (owner[colour][axis], owner[colour][axis + 2]));
        let (one, other) = owned.clone().fold((0, 0), |sum, own| (sum.0 + own.0, sum.1 + own.1));
        owned.map(|own| one + other - own.0 - own.1).fold(one.min(other), usize::min)
    };
    (1..COLOURS).map(|colour| matches(colour, 0) + matches(colour, 1)).sum()
}

fn greedy_reuse(claim: &Claim, board: &Board) -> usize {
    let grid = claim.grid();
    let turns: Vec<Faces> =
        claim.kinds().iter().flat_map(|kind| kind.0.distinct_turns()).map(|turn| turn.1).collect();
    let mut shown: Vec<Option<Faces>> = grid.cells().map(|cell| board.faces(cell)).collect();
    let colour = |shown: &[Option<Faces>], cell: Cell, side: Side| Some(shown[grid.index(cell)]?[side]);
    // Each change fills a cell or gains a match, so this ends.
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for cell in claim.region().cells() {
            let around = Side::ALL.map(|side| colour(&shown, grid.neighbour(cell, side)?, side.opposite()));
            let matches =
                |faces: Faces| around.iter().zip(faces.0).filter(|&(next, own)| *next == Some(own)).count();
            let fits = turns.iter().copied().filter(|faces| faces.rim() == grid.rim(cell));
            let best = fits.max_by_key(|&faces| matches(faces));
            if best.map(matches) > shown[grid.index(cell)].map(matches) {
                (shown[grid.index(cell)], changed) = (best, true);
            }
        }
    }
    let ends =
        claim.seams().into_iter().map(|seam| seam.ends().map(|(cell, side)| colour(&shown, cell, side)));
    ends.filter(|[one, other]| one == other).count()
}
