//! Replays: against brute force, shared out and stopped, and leaning on clauses.

use std::time::Duration;

use seamstress_core::Control;
use seamstress_core::puzzle::{Board, Cell, Claim, Clause, Cover, Design, Grid, Puzzle, generate};
use seamstress_core::testing::{clause_and_relative, fewest_breaks, true_clause};

use super::members::Members;
use super::{barely_false, board_of, one_case, one_thread, ramps, stopped, tighter};
use crate::archive::CLAUSES;
use crate::failure::Failure;
use crate::{Clauses, Finding, Grade, clause_lines, replay};

/// Replays one search of the claim's region, in reading order.
fn replayed(claim: &Claim, control: &Control) -> Result<(), Failure> {
    replay::verify(claim, &one_case(claim), control)
}

fn no_perfect_board(puzzle: &Puzzle) -> Claim {
    let board = Board::empty(puzzle);
    Claim::new(&board, board.empty_cells(), 0).unwrap()
}

#[test]
fn exactly_the_true_claims_are_accepted() {
    for (claim, threads) in barely_false(7).zip([1, 1, 2].into_iter().cycle()).take(60) {
        let control = Control::new().with_threads(threads);
        for cover in [one_case, ramps] {
            let found = replay::verify(&claim, &cover(&claim), &control);
            assert!(matches!(found, Err(Failure::Rejected(_))), "{claim:?}");
            assert!(tighter(&claim).is_none_or(|it| replay::verify(&it, &cover(&it), &control).is_ok()));
        }
    }
}

#[test]
fn a_cell_that_comes_after_all_its_neighbours_is_held_to_each() {
    let solved = generate(&Design::new(Grid::new(3, 3).unwrap()), 1).unwrap();
    let cross = [[0, 1], [1, 0], [1, 2], [2, 1], [1, 1]].map(Cell::from).to_vec();
    let perfect = Claim::new(&solved, cross.clone().into(), 0).unwrap();
    let found = replay::verify(&perfect, &Cover::single(cross.clone(), 0), &one_thread());
    assert!(matches!(found, Err(Failure::Rejected(_))));
    // The middle piece has one side of a colour that no other has.
    let spoilt = board_of(3, 3, "abba abcb aabb bcba cccd babc bbaa cbab baab");
    let broken = Claim::new(&spoilt, cross.clone().into(), 0).unwrap();
    assert_eq!(replay::verify(&broken, &Cover::single(cross, 0), &one_thread()), Ok(()));
}

#[test]
fn a_true_clause_hides_no_filling() {
    for (clause, claim) in (0..200).filter_map(clause_and_relative) {
        let claim = claim.with_max_breaks(fewest_breaks(&claim)).helped_by([&clause]);
        assert!(matches!(replayed(&claim, &one_thread()), Err(Failure::Rejected(_))), "{claim:?}");
    }
}

#[test]
fn a_certificate_leans_only_on_clauses_that_it_proves() {
    let claim = barely_false(3).find(|claim| claim.max_breaks() > 0).unwrap();
    let own_clause = |claim: &Claim| {
        let line = clause_lines(claim.puzzle(), [&Clause::new(claim, one_case(claim))].into_iter()).next();
        Members::replay(claim, one_case(claim)).with(CLAUSES, line.unwrap())
    };
    own_clause(&claim).assert_rejected("line 1: the clause is not proved");
    assert_eq!(own_clause(&tighter(&claim).unwrap()).finding(), Finding::Accepted(Grade::Replay));
}

#[test]
fn a_job_is_told_whether_its_clauses_were_confirmed() {
    let (right, claim) = (0..).find_map(true_clause).unwrap();
    let wrong = Clause { max_breaks: right.max_breaks + 1, ..right.clone() };
    let file = tempfile::NamedTempFile::new().unwrap();
    Clauses::new(claim.puzzle(), vec![right, wrong]).save(file.path()).unwrap();
    let clauses = Clauses::open(file.path(), None).unwrap();
    assert_eq!(clauses.of(claim.puzzle()).unwrap().count(), 2);
    assert!(clauses.confirm(&[1], &one_thread()).is_err());
    for positions in [&[0][..], &[0; 20]] {
        assert_eq!(clauses.confirm(positions, &one_thread()), Ok(true));
        assert_eq!(clauses.confirm(positions, &stopped()), Ok(false));
    }
}

#[test]
fn threads_that_share_a_wide_tree_find_its_few_fillings() {
    for seed in 0..12 {
        let solved = generate(&Design::new(Grid::new(5, 5).unwrap()), seed).unwrap();
        let control = Control::new().with_threads(2 + seed as usize % 2);
        let found = replayed(&no_perfect_board(solved.puzzle()), &control);
        assert_eq!(
            found,
            Err(Failure::Rejected("case 0 has a filling within its limits".into())),
            "seed {seed}"
        );
    }
}

#[test]
fn acceptance_needs_every_branch_of_every_case_to_be_finished() {
    let share = |branches, searched| replay::Finished { branches, searched };
    let first = || Ok(vec![share(5, 2), share(0, 0)]);
    let with = |second| replay::conclude(2, vec![first(), second]);
    assert_eq!(with(Ok(vec![share(5, 3), share(0, 0)])), Ok(()));
    for short in [vec![share(5, 2), share(0, 0)], vec![share(6, 3), share(0, 0)], vec![share(5, 3)]] {
        assert_eq!(with(Ok(short)), Err(Failure::Stopped));
    }
    assert_eq!(
        (with(Err(Failure::Stopped)), replay::conclude(1, Vec::new())),
        (Err(Failure::Stopped), Err(Failure::Stopped))
    );
    let filled = Failure::Rejected("filled".into());
    assert_eq!(replay::conclude(2, vec![Err(Failure::Stopped), first(), Err(filled.clone())]), Err(filled));
}

#[test]
fn a_stop_ends_a_case_that_would_never_end() {
    let control = Control::new().with_time(Duration::from_millis(50));
    assert_eq!(replayed(&no_perfect_board(&Puzzle::eternity2()), &control), Err(Failure::Stopped));
}

#[test]
fn a_lemma_spares_the_replay_a_search_that_would_never_end() {
    let claim = no_perfect_board(&Puzzle::eternity2());
    let taken_as_true = Clause::new(&claim, one_case(&claim));
    let control = Control::new().with_time(Duration::from_secs(60));
    assert_eq!(replayed(&claim.helped_by([&taken_as_true]), &control), Ok(()));
}

#[test]
fn one_false_clause_among_many_is_found_on_any_number_of_threads() {
    let (clause, claim) = (0..).find_map(true_clause).unwrap();
    for (count, threads) in [(3, 1), (3, 2), (40, 1), (40, 2)] {
        let mut clauses = vec![clause.clone(); count];
        clauses[count - 2].max_breaks += 1;
        let clauses = Clauses::new(claim.puzzle(), clauses);
        let finding = clauses.check(&Control::new().with_threads(threads));
        assert!(matches!(finding, Finding::Rejected(why) if why.contains(&format!("line {}:", count - 1))));
        assert!(!clauses.is_empty() && Clauses::default().is_empty());
        assert!(clauses.of(&Puzzle::eternity2()).is_err());
    }
}
