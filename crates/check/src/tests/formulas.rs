//! The `lrat` grade: its formulas against brute force and their frozen hashes, and proofs that are of other formulas.

use seamstress_core::ErrorKind;
use seamstress_core::puzzle::{Case, Cell, Claim, Cover, Design, Grid, Within, digest, generate};
use seamstress_core::testing::within_claims;
use serde_json::json;

use super::members::Members;
use super::prover::refutation;
use super::{barely_false, board_of, one_case, ramps, stopped, tighter};
use crate::archive::{CLAIM, PROOF, WITHIN, WITHIN_PROOF, cube_member};
use crate::encode::choices::Choices;
use crate::encode::{Cnf, Encoding, Formula};
use crate::{Argument, Finding, Grade, Record};

/// A certificate with a proof of each case, unless one has a filling.
fn proved(claim: &Claim, cover: Cover, encoding: Encoding) -> Option<Members> {
    let mut members = Members::default().json(CLAIM, Record::new(claim));
    for (index, case) in cover.cases.iter().enumerate() {
        let proof = refutation(&Formula::cube(claim, case, encoding).unwrap().cnf)?;
        members = members.with(&cube_member(index), proof);
    }
    Some(members.json(PROOF, Argument::Lrat { version: 1, encoding, cover }))
}

#[test]
fn exactly_the_true_claims_about_a_region_have_a_proof() {
    for (claim, encoding) in barely_false(3).zip(Encoding::all().cycle()).take(18) {
        assert!(proved(&claim, ramps(&claim), encoding).is_none(), "{claim:?}");
        let Some(claim) = tighter(&claim) else { continue };
        let members = proved(&claim, one_case(&claim), encoding).unwrap();
        assert_eq!(members.finding(), Finding::Accepted(Grade::Lrat), "{claim:?}");
    }
}

#[test]
fn exactly_the_true_claims_within_n_cells_have_a_proof() {
    let claims = (0..).flat_map(|seed| within_claims(seed, 2)).filter(|it| it.0.free().len() <= 4);
    for ((claim, is_true), encoding) in claims.zip(Encoding::all()) {
        let proof = refutation(&Formula::within(&claim, encoding).unwrap().cnf);
        assert_eq!(proof.is_some(), is_true, "{claim:?}");
    }
}

#[test]
fn every_cube_needs_its_own_proof_and_the_cubes_must_cover_the_claim() {
    let false_one = barely_false(2).find(|it| it.region().len() == 2 && it.max_breaks() > 0).unwrap();
    let claim = tighter(&false_one).unwrap();
    let right = || proved(&claim, ramps(&claim), Encoding::default()).unwrap();
    assert_eq!(right().finding(), Finding::Accepted(Grade::Lrat));
    assert_eq!(right().open().check(&stopped()), Finding::Unknown);
    for cube in [0, 1].map(cube_member) {
        right().without(&cube).assert_rejected("the proof of a cube is missing");
        right().with(&cube, "").assert_rejected(&cube);
    }
    right().edited(PROOF, |proof| proof["version"] = json!(0)).assert_rejected("no encoding 0");
    let raised = right().json(CLAIM, Record::new(&false_one));
    raised.assert_rejected("allows");
    raised.edited(PROOF, |proof| proof["cover"] = json!(ramps(&false_one))).assert_rejected(".lrat.gz");
}

#[test]
fn a_proof_within_n_cells_is_of_its_own_formula() {
    let right = || Members::example("within-lrat");
    assert_eq!(right().finding(), Finding::Accepted(Grade::Lrat));
    assert_eq!(right().open().check(&stopped()), Finding::Unknown);
    right().without(WITHIN_PROOF).assert_rejected(WITHIN_PROOF);
    right().edited(CLAIM, |claim| claim["within"] = json!(9)).assert_rejected(WITHIN_PROOF);
    right().edited(WITHIN, |proof| proof["version"] = json!(0)).assert_rejected("no encoding 0");
}

#[test]
fn a_choice_may_break_with_no_more_pins_than_its_limit() {
    let claim = Claim::new(&board_of(1, 3, "abaa acab aaac"), vec![Cell::new(0, 1)].into(), 0).unwrap();
    let choices = [0, 1, 2].map(|limit| Choices::of(&claim.with_max_breaks(limit)).unwrap().list.len());
    assert_eq!(choices, [1, 1, 2]);
}

#[test]
fn a_region_with_too_many_choices_has_no_formula() {
    let solved = generate(&Design::new(Grid::new(20, 20).unwrap()), 1).unwrap();
    let claim = Claim::new(&solved, solved.grid().cells().collect(), 0).unwrap();
    assert_eq!(Choices::of(&claim).unwrap_err().kind(), ErrorKind::Limit);
}

/// Whether `encodings/{table}` has the hash of `formulas` in the row that begins with `key`.
fn is_frozen(table: &str, key: &str, formulas: &[Cnf]) -> bool {
    let mut text = Vec::new();
    formulas.iter().for_each(|cnf| cnf.write_dimacs(&mut text).unwrap());
    let row = format!("{key}\t{}", digest(text));
    let path = format!("{}/../../encodings/{table}", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(path).unwrap().lines().any(|line| line.eq_ignore_ascii_case(&row))
}

#[test]
fn a_puzzle_with_twins_has_its_frozen_formulas() {
    let board =
        board_of(4, 4, "abba abcb abcb aacb bcba cccc cdcd cabc bdba ccdd ccdd cabd bbaa dbab dbab baab");
    let cells = Vec::from_iter(board.grid().cells().take(12));
    let claim = Claim::new(&board, cells.clone().into(), 3).unwrap();
    let ramp = Cover::ramps(cells.chunks(4).map(<[_]>::to_vec).collect(), &[1; 3], 3).cases.remove(1);
    let within = Within::new(&board, vec![Cell::new(0, 1)].into(), 3).unwrap();
    // Every fourth of the nine gives each budget and each parity once.
    assert_eq!(Encoding::all().count(), 9);
    for encoding in Encoding::all().step_by(4) {
        let key = format!("twins\t{:?}\t{:?}", encoding.budget, encoding.parity);
        let cubes = [&Case::whole(&claim), &ramp].map(|it| Formula::cube(&claim, it, encoding).unwrap().cnf);
        assert!(is_frozen("cnf-v1.tsv", &key, &cubes), "{key}");
        let formula = Formula::within(&within, encoding).unwrap().cnf;
        assert!(is_frozen("within-v1.tsv", &key, &[formula]), "{key}");
    }
}

#[test]
fn at_most_has_its_frozen_clauses() {
    let mut cnf = Cnf::default();
    for (size, limit) in (0..=50).flat_map(|size| (0..6).map(move |limit| (size, limit))) {
        let inputs = cnf.fresh_many(size);
        cnf.at_most(&inputs, limit);
    }
    assert!(is_frozen("counts-v1.tsv", "at most", &[cnf]));
}
