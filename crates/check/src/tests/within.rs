//! The check of claims within N cells, against brute force.

use seamstress_core::Control;
use seamstress_core::puzzle::{Cell, Design, Grid, Region, Within, generate};
use seamstress_core::testing::{better_board, within_claims};

use super::{board_of, one_thread};
use crate::failure::Failure;
use crate::{Certificate, Finding, Grade, Proofs, WithinArgument};

#[test]
fn exactly_the_true_claims_are_accepted() {
    let control = Control::new().with_threads(1);
    for seed in 0..200 {
        for (claim, is_true) in within_claims(seed, 3 + seed as usize % 4) {
            assert_eq!(crate::within::verify(&claim, &control).is_ok(), is_true, "seed {seed}");
        }
    }
}

#[test]
fn a_certificate_gives_back_its_claim_and_cannot_vouch_for_a_false_one() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for (claim, is_true) in (0..12).flat_map(|seed| within_claims(seed, 4)) {
        Proofs { region: None, within: Some((&claim, WithinArgument::Replay {}, None)) }
            .write(file.path())
            .unwrap();
        let certificate = Certificate::open(file.path()).unwrap();
        assert_eq!((certificate.within(), certificate.board()), (Some(&claim), Some(claim.board())));
        assert_eq!(certificate.check(&Control::new()) == Finding::Accepted(Grade::Replay), is_true);
    }
}

/// Random boards seldom need all the room that the search leaves: for a second cycle, or for an open cell's worth.
#[test]
fn a_gain_that_only_just_escapes_the_pruning_is_found() {
    for (rows, cols, edges, free) in [
        (2, 4, "aifa adcc abgd aahb bbaa ceaf ghae iaac", [1, 2, 5, 6]),
        (3, 3, "abca adeb aafd cgha eigj faci hkaa lmac caam", [3, 6, 7, 8]),
        (2, 4, "abba abcc abbb aabc cbaa ccac bcac baac", [1, 2, 5, 6]),
    ] {
        let board = board_of(rows, cols, edges);
        let pinned = (0..rows * cols).filter(|at| !free.contains(at)).map(|at| board.grid().cell(at));
        let claim = Within::new(&board, pinned.collect(), free.len()).unwrap();
        assert!(better_board(&claim).is_some());
        assert!(matches!(crate::within::verify(&claim, &one_thread()), Err(Failure::Rejected(_))), "{edges}");
    }
}

#[test]
fn the_last_pieces_of_a_large_board_are_tried_too() {
    let solved = generate(&Design::new(Grid::new(17, 17).unwrap()), 1).unwrap();
    let pair = [Cell::new(16, 3), Cell::new(16, 9)];
    let free = Region::from(pair.to_vec());
    let mut swapped = solved.without(&free);
    for (cell, other) in pair.into_iter().zip(pair.into_iter().rev()) {
        swapped.place(cell, solved.get(other).unwrap()).unwrap();
    }
    let claim = Within::new(&swapped, Region::from_iter(solved.grid().cells()).minus(&free), 2).unwrap();
    assert!(matches!(crate::within::verify(&claim, &one_thread()), Err(Failure::Rejected(_))));
}
