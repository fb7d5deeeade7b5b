//! What a certificate says of itself: each part must be right, and each claim proved.

use seamstress_core::puzzle::{Board, Cell, Claim, Region, Turn, Within};
use serde_json::{Value, json};

use super::members::Members;
use super::{board_of, one_case, one_thread, stopped};
use crate::archive::{CLAIM, PROOF, WITHIN};
use crate::board_claims::{BoardClaims, BoardRecord};
use crate::{Argument, Finding, Grade, WithinArgument};

/// A strip with two breaks. No change of one cell gains, but a swap of the second and third mends both.
fn strip() -> Board {
    board_of(1, 4, "abaa acad abac aaad")
}

fn cells(cols: &[u8]) -> Region {
    cols.iter().map(|&col| Cell::new(0, col)).collect()
}

/// A certificate that the strip cannot be improved in these columns, nor within so many cells.
fn both(cols: &[u8], distance: usize) -> Members {
    let claim = Claim::cannot_improve(&strip(), cells(cols)).unwrap();
    let within = Within::new(&strip(), cells(&[0, 3]), distance).unwrap();
    let proof = Argument::Replay { cover: one_case(&claim) };
    let record = BoardRecord::new(&BoardClaims { board: strip(), region: Some(claim), within: Some(within) });
    Members::default().json(CLAIM, record).json(PROOF, proof).json(WITHIN, WithinArgument::Replay {})
}

#[test]
fn each_of_two_claims_must_be_proved() {
    assert_eq!(both(&[0], 0).finding(), Finding::Accepted(Grade::Replay));
    assert_eq!(both(&[0], 0).open().check(&stopped()), Finding::Unknown);
    both(&[1, 2], 0).assert_rejected("has a filling");
    both(&[0], 2).assert_rejected("a better board");
    both(&[0], 0).without(PROOF).assert_rejected("proof.json is missing");
    both(&[0], 0).without(WITHIN).assert_rejected("within.json is missing");
    let ceiling = json!({"grade": "bound", "evidence": {"method": "supply"}});
    both(&[1, 2], 0).json(PROOF, ceiling).assert_rejected("has no `bound`");
}

#[test]
fn all_that_is_said_of_a_named_board_must_be_so() {
    let null = |keys: &[&str]| Value::from_iter(keys.iter().map(|&key| (key, Value::Null)));
    for (edit, reason) in [
        (json!({"board": "abaaacadabacaaaa"}), "the board is empty at 0,3"),
        (json!({"board": "abaaacadacadaaad"}), "not a legal board"),
        (json!({"score": 3}), "and not 3"),
        (json!({"id": "0"}), "`id` is not"),
        (json!({"edges": "aaaaacabacadaaad"}), "the pins are not the board"),
        (json!({"max_breaks": 1}), "K cannot be 1"),
        (json!({"within": 33}), "at most 32"),
        (json!({"bound": 3}), "unknown field"),
        (null(&["edges"]), "`max_breaks` go together"),
        (null(&["pinned"]), "`pinned` go together"),
        (null(&["edges", "region", "max_breaks", "within", "pinned"]), "it has neither"),
    ] {
        let apply =
            |claim: &mut Value| claim.as_object_mut().unwrap().extend(edit.as_object().unwrap().clone());
        both(&[0], 0).edited(CLAIM, apply).assert_rejected(reason);
    }
    let region_only = both(&[0], 0).edited(CLAIM, |it| (it["within"], it["pinned"]) = Default::default());
    assert_eq!(region_only.finding(), Finding::Accepted(Grade::Replay));
}

#[test]
fn a_claim_about_a_region_must_be_well_formed() {
    let claim = Claim::new(&strip(), cells(&[0]), 0).unwrap();
    for (key, value, reason) in [
        ("region", json!([[0, 0], [0, 1]]), "0,1 holds a pin"),
        ("region", json!([[0, 0], [1, 0]]), "outside the 1x4 board"),
        ("max_breaks", json!(-1), "no claim about breaks"),
        ("puzzle", json!("eternity3"), "there is no puzzle"),
        ("puzzle", json!({"rows": 1, "cols": 4, "pieces": "abaaacadacabaaadb"}), "not four letters each"),
    ] {
        Members::replay(&claim, one_case(&claim)).edited(CLAIM, |it| it[key] = value).assert_rejected(reason);
    }
}

#[test]
fn a_certificate_tells_what_it_claims() {
    let (claim, named) = (Claim::new(&strip(), cells(&[0]), 0).unwrap(), both(&[0], 1).open());
    let plain = Members::replay(&claim, one_case(&claim)).open();
    for certificate in [&named, &plain] {
        assert_eq!((certificate.claim(), certificate.puzzle()), (Ok(&claim), Some(claim.puzzle())));
    }
    assert!(
        named.sentence().contains("the region's 1 cell, nor by changing any 1 cell, with 2 cells pinned")
    );
    assert!(plain.sentence().contains("region's 1 cell from the other 1 piece has 0 or fewer breaks"));
}

#[test]
fn a_certificate_is_about_its_own_board_in_any_turn_and_no_other() {
    let other = |edges: &str| board_of(1, 4, edges).layout().clone();
    let claim = Claim::cannot_improve(&strip(), cells(&[1, 2])).unwrap();
    let (named, plain) = (both(&[0], 0).open(), Members::replay(&claim, one_case(&claim)).open());
    for certificate in [&named, &plain] {
        assert_eq!(certificate.about(&strip().layout().turned(Turn::new(1))), Ok(strip()));
        assert!(certificate.about(&other("abaa acab adac aaad")).is_err());
    }
    let fault = |layout| plain.about(layout).unwrap_err().to_string();
    assert!(fault(strip().without(&cells(&[0])).layout()).contains("does not have its pins"));
    let (holed, worse) = (strip().without(&cells(&[1])), other("abaa acad acab aaad"));
    assert!(plain.about(holed.layout()).unwrap_err().to_string().contains("empty at 0,1"));
    assert!(plain.about(&worse).unwrap_err().to_string().contains("are 3 here, and not 2"));
}

#[test]
fn only_an_accepted_proof_with_formulas_is_exported() {
    let folder = tempfile::tempdir().unwrap();
    let export = |members: Members| members.open().check_and_export(folder.path(), &one_thread());
    for name in ["small-replay", "within-replay", "supply-bound"] {
        assert!(export(Members::example(name)).unwrap_err().to_string().contains("no formulas"));
    }
    let forged = Members::example("within-lrat").edited(CLAIM, |claim| claim["within"] = json!(9));
    assert!(matches!(export(forged), Ok(Finding::Rejected(_))));
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    assert_eq!(export(Members::example("within-lrat")), Ok(Finding::Accepted(Grade::Lrat)));
    assert!(folder.path().join("within.cnf").exists());
}
