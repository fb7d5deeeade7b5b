//! Ceilings: each sort of evidence against brute force, and its arithmetic.

use fastrand::Rng;
use seamstress_core::puzzle::{COLOURS, Cell, Claim, Colour, Faces, Region, Side, Turn};
use seamstress_core::testing::fewest_breaks;
use serde_json::json;

use super::members::Members;
use super::{barely_false, board_of, one_case, one_thread, stopped, tighter};
use crate::archive::{CLAIM, PROOF};
use crate::ceiling::{Evidence, Multipliers, Part, SidePrices, UNIT, supply};
use crate::{Argument, Ceiling, Finding, Grade};

/// A certificate that every filling has at least `breaks`.
fn certificate(claim: &Claim, breaks: usize, evidence: Evidence) -> Members {
    Members::default()
        .json(CLAIM, Ceiling::new(claim, breaks).record())
        .json(PROOF, Argument::Bound { evidence })
}

/// A 2x2 board whose top row is the region. Its best filling matches the two pins, and breaks between its own cells.
fn top_row() -> Claim {
    Claim::new(&board_of(2, 2, "abca aade ceaa daae"), row(&[0, 1]), 0).unwrap()
}

fn row(cols: &[u8]) -> Region {
    cols.iter().map(|&col| Cell::new(0, col)).collect()
}

#[test]
fn each_example_proves_its_ceiling_and_no_lower_one() {
    for (name, score) in [("supply-bound", 480), ("pairing-bound", 480), ("placement-bound", 461)] {
        let opened = Members::example(name).open();
        assert_eq!(opened.check(&one_thread()), Finding::Accepted(Grade::Bound));
        assert_eq!(opened.check(&stopped()), Finding::Unknown);
        assert_eq!(opened.ceiling().map(Ceiling::score), Some(score));
        assert!(opened.sentence().ends_with(&format!("gives the board a score above {score}.")));
        let lowered = Members::example(name).edited(CLAIM, |claim| claim["bound"] = json!(score - 1));
        lowered.assert_rejected("disagree");
        let raise = |claim: &mut serde_json::Value| {
            claim["max_breaks"] = json!(claim["max_breaks"].as_i64().unwrap() + 1);
        };
        lowered.edited(CLAIM, raise).assert_rejected("the evidence forces");
    }
}

#[test]
fn a_dual_must_add_up_to_what_is_stated() {
    for name in ["pairing-bound", "placement-bound"] {
        let forged = Members::example(name).edited(PROOF, |proof| proof["evidence"]["value"] = json!(0));
        forged.assert_rejected("adds up to");
    }
}

#[test]
fn a_ceiling_is_about_the_boards_that_reach_it() {
    let opened = certificate(&top_row(), 1, Evidence::Supply {}).open();
    assert_eq!(opened.check(&one_thread()), Finding::Accepted(Grade::Bound));
    assert_eq!(opened.ceiling().map(Ceiling::score), Some(3));
    assert_eq!(opened.ceiling().unwrap().claim(), Some(top_row()));
    assert!(opened.about(top_row().origin()).is_ok());
    assert!(opened.about(board_of(2, 2, "adea aabc ceaa daae").layout()).is_err());
}

#[test]
fn no_count_or_multipliers_go_below_the_best_filling() {
    let rng = &mut Rng::with_seed(1);
    for claim in barely_false(4).take(60) {
        let best = claim.seams().len() - claim.max_breaks();
        assert!((best..=claim.seams().len()).contains(&supply(&claim)), "{claim:?}");
        let seams = claim.seams().iter().map(|_| [(); COLOURS].map(|()| rng.u32(..=UNIT))).collect();
        let prices = claim.kinds().iter().map(|_| rng.u32(..UNIT / 4)).collect();
        assert!(Multipliers { seams, prices }.value(&claim).unwrap() >= best as u64 * u64::from(UNIT));
    }
}

#[test]
fn multipliers_have_the_right_number_and_are_at_most_one() {
    let value = |seams, multiplier, kinds| {
        Multipliers { seams: vec![[multiplier; COLOURS]; seams], prices: vec![7; kinds] }.value(&top_row())
    };
    assert_eq!(value(3, UNIT, 2), Ok(3 * u64::from(UNIT)));
    assert!(value(3, UNIT + 1, 2).unwrap_err().contains("is above"));
    assert!([value(2, 0, 2), value(3, 0, 1)].iter().all(|it| it.as_ref().unwrap_err().contains("must have")));
}

#[test]
fn any_two_sides_that_could_match_must_cost_one_between_them() {
    let claim = Claim::new(&board_of(2, 2, "abca aabb cdaa eaad"), row(&[0, 1]), 0).unwrap();
    let halves = || SidePrices { pieces: vec![[[UNIT / 2; 4]; 4]; 2], pins: vec![UNIT / 2; 2] };
    assert_eq!(halves().value(&claim), Ok(5 * u64::from(UNIT)));
    let pool: Vec<Faces> = claim.kinds().iter().map(|kind| kind.0).collect();
    // Each piece of the pool has `b`, and only one has `c`, which a pin shows to the north.
    let [b, c] = [b'b', b'c'].map(|letter| Colour::from_letter(letter).unwrap());
    for (piece, turn) in [0, 1].into_iter().flat_map(|piece| Turn::ALL.map(|turn| (piece, turn))) {
        for side in Side::ALL {
            let (mut dual, colour) = (halves(), pool[piece].turned(turn)[side]);
            dual.pieces[piece][turn.quarters()][side as usize] -= 1;
            let could_match = colour == b || (colour, side) == (c, Side::South);
            assert_eq!(dual.value(&claim).is_err(), could_match, "{piece} {turn:?} {side:?}");
        }
    }
    for (pins, holds) in [(vec![0, UNIT / 2], false), (vec![UNIT / 2, 0], true), (vec![UNIT], false)] {
        assert_eq!(SidePrices { pins, ..halves() }.value(&claim).is_ok(), holds);
    }
    assert!(SidePrices { pieces: Vec::new(), ..halves() }.value(&claim).is_err());
}

/// The strongest true part on these cells, if they have any break for certain.
fn part(claim: &Claim, region: Region) -> Option<Part> {
    let claim = claim.about(region.clone());
    let claim = tighter(&claim.with_max_breaks(fewest_breaks(&claim)))?;
    Some(Part { region, max_breaks: claim.max_breaks(), cover: one_case(&claim) })
}

#[test]
fn parts_add_up_only_if_they_are_true_and_apart() {
    let cell_by_cell = |claim: Claim| {
        let parts = Vec::from_iter(claim.region().cells().filter_map(|cell| part(&claim, vec![cell].into())));
        (parts.len() > 1).then_some((claim, parts))
    };
    for (claim, parts) in barely_false(3).filter_map(cell_by_cell).take(4) {
        let breaks: usize = parts.iter().map(|part| part.max_breaks + 1).sum();
        let with = |breaks, edit: fn(&mut Vec<Part>)| {
            let mut parts = parts.clone();
            edit(&mut parts);
            certificate(&claim, breaks, Evidence::Claims { parts })
        };
        assert_eq!(with(breaks, |_| ()).finding(), Finding::Accepted(Grade::Bound));
        with(breaks + 1, |_| ()).assert_rejected("");
        with(breaks, |parts| parts[1] = parts[0].clone()).assert_rejected("in an earlier part");
        with(breaks, |parts| parts[1].max_breaks += 1).assert_rejected("part 1");
        with(breaks, |parts| parts[1].max_breaks = usize::MAX)
            .assert_rejected("more breaks than it has seams");
    }
}
