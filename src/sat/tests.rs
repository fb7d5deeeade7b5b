//! Every solver and encoding against brute force.

use std::time::Duration;

use super::*;
use crate::Control;
use crate::encode::{Encoding, Formula};
use crate::puzzle::{Board, Case, Claim, Cover, Puzzle, Verdict};
use crate::testing::{for_each_filling, random_region, tight_claim};

fn solvers() -> impl Iterator<Item = Solver> {
    [Solver::Cadical, Solver::Varisat, Solver::Splr].into_iter().filter(|solver| solver.available().is_ok())
}

fn settle(claim: &Claim, encoding: Encoding, solver: &Solver) -> Verdict {
    solve_cube(claim, &Case::whole(claim), encoding, solver, &Control::new()).unwrap()
}

fn agrees_with_brute_force(seed: u64, encoding: Encoding, solver: &Solver) {
    let claim = tight_claim(seed);
    assert!(matches!(settle(&claim, encoding, solver), Verdict::Refuted(_)), "{seed} {encoding:?} {solver}");
    if let Some(fewer) = claim.max_breaks().checked_sub(1) {
        let verdict = settle(&claim.with_max_breaks(fewer), encoding, solver);
        assert_eq!(verdict, Verdict::Proved, "{seed} {encoding:?} {solver}");
    }
}

#[test]
fn every_encoding_agrees_with_brute_force() {
    for (seed, encoding) in (0..900).zip(Encoding::all().cycle()) {
        agrees_with_brute_force(seed, encoding, &Solver::BEST_SAT);
    }
}

#[test]
fn every_solver_agrees_with_brute_force() {
    for solver in solvers() {
        (1000..1100).for_each(|seed| agrees_with_brute_force(seed, Encoding::default(), &solver));
    }
}

#[test]
fn a_cube_has_a_model_exactly_when_its_case_has_a_filling() {
    for (seed, encoding) in (0..200).zip(Encoding::all().cycle()) {
        let (claim, rng) = (tight_claim(seed), &mut fastrand::Rng::with_seed(seed));
        let mut cells: Vec<_> = claim.region().cells().collect();
        rng.shuffle(&mut cells);
        let parts: Vec<Vec<_>> = cells.chunks(rng.usize(1..=3)).map(<[_]>::to_vec).collect();
        let weights: Vec<usize> = parts.iter().map(|_| rng.usize(1..=3)).collect();
        let case = rng.choice(Cover::ramps(parts, &weights, claim.max_breaks()).cases).unwrap();
        let steps = case.closed_seams(&claim);
        let within = |board: &Board| {
            let mut spent = 0;
            steps.iter().zip(&case.limits).all(|(seams, &limit)| {
                spent += seams.iter().filter(|&&seam| board.layout().agrees(seam) == Some(false)).count();
                spent <= limit
            })
        };
        match solve_cube(&claim, &case, encoding, &Solver::BEST_SAT, &Control::new()).unwrap() {
            Verdict::Refuted(board) => assert!(within(&board), "{seed}"),
            _ => for_each_filling(&claim, |board| assert!(!within(board), "{seed}")),
        }
    }
}

#[test]
fn minimising_ends_at_the_fewest_breaks() {
    for solver in solvers() {
        for seed in 0..60 {
            let ((start, region), tight) = (random_region(seed), tight_claim(seed));
            let mut found = Vec::new();
            let mut note = |board: &Board| found.push(board.breaks_in(&region));
            assert!(
                minimise(&tight.with_max_breaks(99), Some(&start), &solver, &Control::new(), &mut note)
                    .unwrap()
            );
            assert!(found.is_sorted_by(|earlier, later| earlier > later));
            assert_eq!(found.last(), Some(&tight.max_breaks()), "{seed} {solver}");
        }
    }
}

#[test]
fn a_solver_that_is_stopped_gives_no_verdict() {
    let board = Board::empty(&Puzzle::eternity2());
    let claim = Claim::new(&board, board.grid().cells().filter(|cell| cell.row() < 2).collect(), 0).unwrap();
    for solver in solvers() {
        let control = Control::new().with_time(Duration::ZERO);
        let verdict = solve_cube(&claim, &Case::whole(&claim), Encoding::default(), &solver, &control);
        assert_eq!(verdict, Ok(Verdict::Unknown));
        assert!(
            !minimise(&claim, None, &solver, &control, &mut |_| panic!("a board after the stop")).unwrap()
        );
    }
}

#[test]
fn the_phases_and_placings_of_a_board_lead_to_that_board() {
    for seed in 0..60 {
        let board = crate::testing::random_board(&mut fastrand::Rng::with_seed(seed));
        let claim = Claim::new(&board, board.grid().cells().skip(1).collect(), 99).unwrap();
        let formula = Formula::whole(&claim, Encoding::default()).unwrap();
        let placings = claim
            .region()
            .cells()
            .flat_map(|cell| formula.placing(cell, board.faces(cell).unwrap()).unwrap());
        for assumed in [formula.phases(&board), placings.collect()] {
            let answer =
                Solver::BEST_SAT.load(&formula.cnf, &Control::new()).unwrap().solve(&assumed).unwrap();
            let Answer::Model(model) = answer else { panic!("seed {seed}") };
            assert_eq!(formula.board(&claim, &model).unwrap(), board, "seed {seed}");
        }
    }
}
