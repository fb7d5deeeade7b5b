//! The checkers, on proofs that must not pass.

mod archives;
mod ceilings;
mod covers;
mod formulas;
mod members;
mod proofs;
mod prover;
mod replays;
mod statements;
mod versions;
mod within;

use seamstress_core::Control;
use seamstress_core::puzzle::{Board, Claim, Cover, Grid, Layout, Puzzle};
use seamstress_core::testing::{fewest_breaks, random_region};

fn one_thread() -> Control {
    Control::new().with_threads(1)
}

fn stopped() -> Control {
    let control = one_thread();
    control.stop();
    control
}

/// The board with these edges, on the puzzle made of its own pieces.
fn board_of(rows: usize, cols: usize, edges: &str) -> Board {
    let layout = Layout::from_edges(Grid::new(rows, cols).unwrap(), &edges.replace(' ', "")).unwrap();
    let pieces = layout.grid().cells().filter_map(|cell| layout.faces(cell)).collect();
    layout.to_board(&Puzzle::new("example", layout.grid(), pieces).unwrap()).unwrap()
}

/// Claims about few cells whose budget is the fewest breaks of any filling: false, and true with any less.
fn barely_false(most_cells: usize) -> impl Iterator<Item = Claim> {
    let small = (0..).map(random_region).filter(move |(_, region)| region.len() <= most_cells);
    let claims = small.map(|(board, region)| Claim::new(&board, region, 0).unwrap());
    claims.map(|claim| claim.with_max_breaks(fewest_breaks(&claim)))
}

/// The claim with a budget of one break fewer, if there is one.
fn tighter(claim: &Claim) -> Option<Claim> {
    Some(claim.with_max_breaks(claim.max_breaks().checked_sub(1)?))
}

/// One search of the region, in reading order.
fn one_case(claim: &Claim) -> Cover {
    Cover::single(claim.region().cells().collect(), claim.max_breaks())
}

/// Ramps with a part for each cell.
fn ramps(claim: &Claim) -> Cover {
    let parts = claim.region().cells().map(|cell| vec![cell]).collect();
    Cover::ramps(parts, &vec![1; claim.region().len()], claim.max_breaks())
}
