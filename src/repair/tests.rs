//! Repairs of tiny boards, against brute force.

use std::sync::Mutex;
use std::time::Duration;

use fastrand::Rng;

use super::moves::holes;
use super::*;
use crate::Control;
use crate::puzzle::{Board, Cell, Claim, Clues, Design, Grid, Puzzle, Region, RegionSpec, generate};
use crate::settle::Solver;
use crate::testing::{fewest_breaks, for_each_filling, random_board, random_cells, random_region, scrambled};

fn run(board: &Board, options: &Options, control: &Control) -> Outcome {
    repair(board, options, control, |_| Ok(())).unwrap()
}

fn within(region: &Region) -> Options {
    Options { region: Some(region.into()), ..Options::default() }
}

fn briefly() -> Control {
    Control::new().with_time(Duration::from_millis(15))
}

fn planted(size: usize, seed: u64) -> Board {
    generate(&Design::new(Grid::new(size, size).unwrap()), seed).unwrap()
}

#[test]
fn a_region_gets_its_best_filling_from_every_engine() {
    for seed in 0..120 {
        let (board, region) = random_region(seed);
        let fewest = fewest_breaks(&Claim::new(&board, region.clone(), 0).unwrap());
        for solver in [Solver::Native, Solver::BEST_SAT] {
            let outcome =
                run(&board, &Options { solver, ..within(&region) }, &Control::new().with_threads(1));
            assert_eq!((outcome.board.breaks_in(&region), outcome.optimal), (fewest, true), "seed {seed}");
            assert_eq!(outcome.board.without(&region), board.without(&region), "seed {seed}");
            assert_eq!(outcome.steps.is_empty(), outcome.board == board, "seed {seed}");
        }
    }
}

#[test]
fn the_portfolio_keeps_its_limits_and_its_proofs_are_true() {
    let mut proofs = 0;
    for seed in 0..80 {
        let rng = &mut Rng::with_seed(seed);
        let board = random_board(rng);
        let board = board.without(&random_cells(rng, board.grid().cells(), seed as usize % 3));
        let pin = random_cells(rng, board.grid().cells(), 2);
        let mut options = Options { max_moved: Some(rng.usize(0..8)), ..Options::default() };
        options.moves.push(Move::Holes);
        options.held.pin = Some((&pin).into());
        let saved = Mutex::new(Vec::new());
        let save = |board: &Board| {
            saved.lock().unwrap().push(board.score());
            Ok(())
        };
        let outcome = repair(&board, &options, &briefly().with_seed(seed), save).unwrap();
        assert!(outcome.board.score() >= board.score(), "seed {seed}");
        assert!(board.moved(&outcome.board).len() <= options.move_limit(), "seed {seed}");
        assert!(pin.cells().all(|cell| board.faces(cell) == outcome.board.faces(cell)), "seed {seed}");
        assert!(outcome.board.empty_cells().minus(&pin).is_empty(), "seed {seed}");
        assert_eq!(*saved.lock().unwrap(), Vec::from_iter(outcome.steps.iter().map(|step| step.score)));
        let whole = outcome.optimal.then_some(&outcome.region);
        for region in outcome.proved.iter().chain(whole).filter(|region| region.len() <= 8) {
            let claim = Claim::new(&outcome.board, region.clone(), 0).unwrap();
            assert_eq!(fewest_breaks(&claim), outcome.board.breaks_in(region), "seed {seed}");
            proofs += 1;
        }
    }
    assert!(proofs > 10, "{proofs}");
}

#[test]
fn a_repair_with_no_move_to_make_is_refused() {
    for moves in [Vec::new(), vec![Move::Store]] {
        assert!(
            repair(&planted(3, 1), &Options { moves, ..Options::default() }, &briefly(), |_| Ok(())).is_err()
        );
    }
}

#[test]
fn a_scrambled_small_puzzle_is_solved() {
    let (rng, solved) = (&mut Rng::with_seed(1), planted(6, 1));
    let outcome =
        run(&scrambled(&solved, &solved.grid().cells().collect(), rng), &Options::default(), &Control::new());
    assert_eq!((outcome.board.score(), outcome.optimal), (60, true));
}

#[test]
fn holes_get_their_best_pieces() {
    for seed in 0..150 {
        let (board, region) = random_region(seed);
        let holes: Region = region.cells().filter(|cell| (cell.row() + cell.col()) % 2 == 0).collect();
        if !holes.is_empty() {
            let refilled = holes::assigned(&board, &holes, &mut Rng::with_seed(seed)).unwrap();
            let fewest = fewest_breaks(&Claim::new(&board, holes.clone(), 0).unwrap());
            assert_eq!(refilled.breaks_in(&holes), fewest, "seed {seed}");
        }
    }
}

#[test]
fn related_boards_combine_into_one_that_beats_them_all() {
    let (rng, solved) = (&mut Rng::with_seed(2), planted(12, 2));
    let mut spoil =
        |text: &str| scrambled(&solved, &text.parse::<RegionSpec>().unwrap().resolve(&solved).unwrap(), rng);
    let boards = [spoil("rect:0,0-3,3"), spoil("rect:8,8-9,10")];
    let outcome = combine(&boards, &Options::default(), &Control::new(), |_| Ok(())).unwrap();
    assert_eq!((outcome.base, outcome.board.score(), outcome.optimal), (1, solved.score(), true));
    assert_eq!(outcome.region, boards[0].moved(&boards[1]));
}

#[test]
fn equally_good_fillings_are_all_listed() {
    for seed in 0..40 {
        let (board, region) = random_region(seed);
        let best = run(&board, &within(&region), &Control::new()).board;
        let mut expected = std::collections::HashSet::new();
        for_each_filling(&Claim::new(&best, region.clone(), 0).unwrap(), |filled| {
            expected.extend((filled.score() == best.score()).then(|| filled.edges()));
        });
        let Fillings { boards, complete } = fillings(&best, &region, 3, &Control::new()).unwrap();
        assert_eq!((boards.len(), complete), (expected.len().min(3), expected.len() <= 3), "seed {seed}");
        assert!(boards.iter().all(|board| expected.contains(&board.edges())), "seed {seed}");
    }
}

#[test]
fn missing_clues_are_put_in_unless_a_limit_forbids_it() {
    let puzzle = Puzzle::eternity2();
    let board = scrambled(&Board::empty(&puzzle), &puzzle.grid().cells().collect(), &mut Rng::with_seed(3));
    let mut options = Options { max_moved: Some(10), ..Options::default() };
    options.held.clues = Some(Clues::All);
    let repaired = run(&board, &options, &briefly()).board;
    assert_eq!((repaired.clues_in_place().len(), repaired.placed()), (5, 256));
    assert!(board.moved(&repaired).len() <= 10);

    let refusal =
        |options: &Options| repair(&board, options, &briefly(), |_| Ok(())).unwrap_err().to_string();
    assert!(refusal(&Options { max_moved: Some(3), ..options.clone() }).contains("at most 3 may move"));
    options.held.pin = Some((&Region::from(vec![Cell::new(8, 7)])).into());
    assert!(refusal(&options).contains("8,7 is pinned"));
}

#[test]
fn a_stopped_repair_fills_the_board_and_claims_nothing() {
    let (puzzle, stopped) = (Puzzle::eternity2(), Control::new());
    stopped.stop();
    for options in [Options::default(), within(&puzzle.grid().cells().collect())] {
        let outcome = run(&Board::empty(&puzzle), &options, &stopped);
        assert_eq!((outcome.board.placed(), outcome.optimal, outcome.proved.len()), (256, false, 0));
    }
}

#[test]
fn a_failure_to_save_ends_the_repair() {
    let solved = planted(6, 4);
    let board = scrambled(&solved, &solved.grid().cells().collect(), &mut Rng::with_seed(4));
    let full = |_: &Board| Err(crate::Error::new("the disk is full"));
    for options in [Options::default(), Options { solver: Solver::BEST_SAT, ..within(&board.break_cells()) }]
    {
        assert_eq!(
            repair(&board, &options, &Control::new(), full).unwrap_err().to_string(),
            "the disk is full"
        );
    }
}
