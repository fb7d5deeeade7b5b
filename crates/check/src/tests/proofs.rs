//! LRAT proofs about all four clauses on two variables.

use std::io::Write;

use fastrand::Rng;
use seamstress_core::Control;

use crate::encode::{Cnf, Lit};
use crate::lrat::{MOST_BYTES, Steps, verify};

const CLAUSES: [[Lit; 2]; 4] = [[1, 2], [1, -2], [-1, 2], [-1, -2]];
const RIGHT: &str = "a 5 1 0 1 2 0  d 1 2 0  a 6 0 5 3 4 0";

/// A proof as it is stored. In `proof`, `a` and `d` begin steps, and numbers are small. `\x01` is −0.
fn gzipped(proof: &str) -> Vec<u8> {
    let byte = |word: &str| {
        word.parse::<i8>().map_or(word.as_bytes()[0], |n| 2 * n.unsigned_abs() + u8::from(n < 0))
    };
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::none());
    gzip.write_all(&proof.split_whitespace().map(byte).collect::<Vec<u8>>()).unwrap();
    gzip.finish().unwrap()
}

fn check_with(
    clauses: [[Lit; 2]; 4],
    proof: &str,
    most_bytes: usize,
    control: &Control,
) -> Result<(), String> {
    let mut cnf = Cnf::default();
    cnf.fresh_many(2);
    clauses.into_iter().for_each(|clause| cnf.add(clause));
    verify(&cnf, Steps::new(&gzipped(proof)[..], control), most_bytes).map_err(|error| error.to_string())
}

fn check(proof: &str) -> Result<(), String> {
    check_with(CLAUSES, proof, MOST_BYTES, &Control::new())
}

#[test]
fn a_right_proof_passes() {
    assert_eq!(check(RIGHT), Ok(()));
}

#[test]
fn each_wrong_step_is_named() {
    for (proof, reason) in [
        ("", "ends before the empty clause"),
        ("a 5 1 0 1 2 0", "ends before the empty clause"),
        ("a 5 1 0 1", "cut short"),
        ("a 5 0 0", "no conflict"),
        ("a 5 1 0 1 0", "no conflict"),
        ("a 5 0 1 2 0", "the hint 1 forces nothing"),
        ("a 5 1 0 3 0", "the hint 3 forces nothing"),
        ("a 5 1 0 1 1 2 0", "the hint 1 forces nothing"),
        ("a 5 1 0 1 2 3 0", "after its conflict"),
        ("a 5 1 0 5 0", "no such clause"),
        ("a 5 1 0 -1 2 0", "no such clause"),
        ("d 2 0  a 5 1 0 1 2 0", "no such clause"),
        ("a 5 1 0 1 2 0  d 5 0  a 6 0 5 3 4 0", "no such clause"),
        ("d 9 0", "no such clause"),
        ("a 4 1 0 1 2 0", "should come next"),
        ("a 5 3 0 1 2 0", "the formula lacks"),
        ("a 5 1 -1 0 1 2 0", "repeats a variable"),
        ("a 5 1 \x01 0 1 2 0", "no conflict"),
        ("x", "neither"),
        ("a 5 1 0 1 2 0  a 6 0 5 3 4 0  d 1 0", "goes on"),
    ] {
        assert!(check(proof).unwrap_err().contains(reason), "{proof}: {:?}", check(proof));
    }
}

#[test]
fn no_edit_makes_it_a_proof_of_a_formula_that_has_a_model() {
    let (rng, control) = (&mut Rng::with_seed(1), Control::new());
    for _ in 0..3000 {
        let (mut clauses, mut words) = (CLAUSES, Vec::from_iter(RIGHT.split_whitespace()));
        clauses[rng.usize(..4)][rng.usize(..2)] *= -1;
        for _ in 0..rng.usize(0..3) {
            let at = rng.usize(..words.len());
            words.splice(
                at..at + rng.usize(0..2),
                rng.choice(["0", "1", "-1", "2", "-2", "3", "4", "5", "a", "d"]),
            );
        }
        assert!(
            check_with(clauses, &words.join(" "), MOST_BYTES, &control).is_err(),
            "{clauses:?} {words:?}"
        );
    }
}

#[test]
fn only_the_live_clauses_count_towards_the_limit_on_memory() {
    // Three clauses of 84 bytes are alive at the most, and only after a deletion.
    let proof = "a 5 1 0 1 2 0  a 6 1 0 1 2 0  d 5 0  a 7 1 0 1 2 0  a 8 1 0 1 2 0  a 9 0 6 3 4 0";
    let within = |most_bytes| check_with(CLAUSES, proof, most_bytes, &Control::new());
    assert_eq!(within(3 * 84), Ok(()));
    assert!(within(3 * 84 - 1).unwrap_err().contains("at once"));
}

#[test]
fn a_stopped_check_reads_no_further() {
    let stopped = Control::new();
    stopped.stop();
    assert_eq!(check_with(CLAUSES, RIGHT, MOST_BYTES, &stopped), Err("stopped".into()));
}

#[test]
fn as_text_a_deletion_has_the_latest_number() {
    let mut text = Vec::new();
    Steps::new(&gzipped(RIGHT)[..], &Control::new()).write_text(4, &mut text).unwrap();
    assert_eq!(String::from_utf8(text).unwrap(), "5 1 0 1 2 0\n5 d 1 2 0\n6 0 5 3 4 0\n");
}
