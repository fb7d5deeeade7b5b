//! Families against a comparison of every pair.

use fastrand::Rng;
use petgraph::unionfind::UnionFind;

use super::*;
use crate::Control;
use crate::puzzle::{Cell, Clues, Design, Grid, Puzzle, generate};
use crate::testing::{random_cells, scrambled};

fn turned(board: &Board, turn: Turn) -> Board {
    board.layout().turned(turn).legal_board(board.puzzle()).unwrap_or_else(|| board.clone())
}

fn shaken(board: &Board, cells: usize, rng: &mut Rng) -> Board {
    scrambled(board, &random_cells(rng, board.grid().cells(), cells), rng)
}

#[test]
fn the_families_are_those_that_every_pair_gives() {
    for (seed, rows, cols, step) in [(1, 5, 5, 5), (2, 4, 6, 7), (3, 5, 5, 2), (4, 6, 6, 11), (5, 3, 3, 9)] {
        let mut rng = Rng::with_seed(seed);
        let mut boards = vec![generate(&Design::new(Grid::new(rows, cols).unwrap()), seed).unwrap()];
        for _ in 0..350 {
            let among = if seed % 2 == 0 { boards.len().min(3) } else { boards.len() };
            let (parent, cells) = (rng.usize(..among), rng.usize(step / 2..step + 6));
            let child = shaken(&boards[parent], cells, &mut rng);
            let holes = random_cells(&mut rng, child.grid().cells(), usize::from(cells % 5 == 0));
            let child = scrambled(&child, &child.empty_cells(), &mut rng).without(&holes);
            boards.push(turned(&child, Turn::new(rng.usize(..4) * rng.usize(..2))));
        }
        let (mut packed, mut sets) = (Packed::new(boards[0].puzzle()), UnionFind::new(boards.len()));
        for (at, board) in boards.iter().enumerate() {
            packed.push(board);
            assert_eq!(packed.board(at), *board);
            let from_it = packed.distance_from(board);
            assert_eq!(from_it(at / 2), distance(board, &boards[at / 2]));
            assert!(packed.holders(&turned(board, Turn::new(2)))(at));
            for near in (0..at).filter(|&other| from_it(other) <= step) {
                sets.union(at, near);
            }
        }
        let found = packed.families(step, &Control::new()).unwrap();
        assert!(step == rows * cols || (5..340).contains(found.iter().max().unwrap()), "{found:?}");
        for (one, other) in (0..boards.len()).flat_map(|one| (0..one).map(move |other| (one, other))) {
            assert_eq!(found[one] == found[other], sets.equiv(one, other), "seed {seed}: {one} and {other}");
        }
    }
}

#[test]
fn a_turned_copy_is_no_distance_away() {
    let (puzzle, mut rng) = (Puzzle::eternity2(), Rng::with_seed(1));
    let clues = Clues::Centre.board(&puzzle);
    let mut random = || scrambled(&clues, &clues.empty_cells(), &mut rng);
    let (one, other) = (random(), random());
    let lifted = Region::from(vec![Cell::new(0, 1), Cell::new(3, 4)]);
    let copy = turned(&one.without(&lifted), Turn::new(1));
    assert_eq!(closest(&one, &copy), (Turn::new(3), lifted));
    let mut packed = Packed::new(&puzzle);
    [&one, &other, &copy].into_iter().for_each(|board| packed.push(board));
    assert_eq!((distance(&copy, &one), packed.families(STEP, &Control::new())), (2, Some(vec![0, 1, 0])));
}
