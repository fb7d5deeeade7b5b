//! Certificates and cores against brute force, and the resuming of stopped runs.

use std::path::Path;

use super::saved::Saved;
use super::*;
use crate::check::{Argument, Certificate, Finding};
use crate::puzzle::Cover;
use crate::testing::{fewest_breaks, tight_claim};

fn provers() -> impl Iterator<Item = (Solver, Grade)> {
    [(Solver::Native, Grade::Replay), (Solver::Cadical, Grade::Lrat)]
        .into_iter()
        .filter(|prover| prover.0.available().is_ok())
}

fn options(solver: &Solver, certificate: Option<&Path>) -> Options {
    Options { solver: solver.clone(), certificate: certificate.map(Path::to_owned), ..Options::default() }
}

fn one_thread() -> Control {
    Control::new().with_threads(1)
}

/// True claims that one more break would make false, each with its seed.
fn true_claims(seeds: std::ops::Range<u64>) -> impl Iterator<Item = (u64, Claim)> {
    let fewer = |claim: Claim| Some(claim.with_max_breaks(claim.max_breaks().checked_sub(1)?));
    seeds.filter_map(move |seed| Some((seed, fewer(tight_claim(seed))?)))
}

fn cell_by_cell(claim: &Claim) -> Cover {
    let parts = claim.region().cells().map(|cell| vec![cell]).collect();
    Cover::ramps(parts, &vec![1; claim.region().len()], claim.max_breaks())
}

fn finding(path: &Path) -> Finding {
    Certificate::open(path).unwrap().check(&one_thread())
}

#[test]
fn true_claims_get_accepted_certificates_and_false_ones_get_boards() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof.zip");
    for ((seed, claim), encoding) in true_claims(0..150).zip(crate::encode::Encoding::all().cycle()) {
        for (solver, grade) in provers() {
            let options = Options { encoding, ..options(&solver, Some(&path)) };
            let outcome =
                certify(&claim.with_max_breaks(claim.max_breaks() + 1), &options, &one_thread()).unwrap();
            assert!(
                matches!(outcome.verdict, Verdict::Refuted(_)) && outcome.proof.is_none(),
                "{seed} {solver}"
            );
            assert_eq!(folder.path().read_dir().unwrap().count(), 0);
            let outcome = certify(&claim, &options, &one_thread()).unwrap();
            assert_eq!((outcome.verdict, outcome.proof), (Verdict::Proved, Some(grade)), "{seed} {solver}");
            assert_eq!(Certificate::open(&path).unwrap().claim(), Ok(&claim));
            assert_eq!(finding(&path), Finding::Accepted(grade), "{seed} {solver}");
            std::fs::remove_file(&path).unwrap();
        }
    }
}

#[test]
fn a_core_is_true_and_needs_each_of_its_pins() {
    let solvers = [Solver::Native, Solver::Auto, Solver::BEST_SAT, Solver::Varisat, Solver::Splr];
    let small = true_claims(0..400).filter(|(_, claim)| claim.region().len() <= 3);
    for ((seed, claim), solver) in small.zip(solvers.iter().cycle()) {
        let core = core(&claim, &Region::default(), &options(solver, None), &one_thread()).unwrap();
        assert!(core.minimal && fewest_breaks(&core.claim) > claim.max_breaks(), "{seed} {solver}");
        let pins = core.claim.pins();
        for pin in claim.grid().cells().filter(|&cell| pins.get(cell).is_some()) {
            assert_eq!(pins.faces(pin), claim.pins().faces(pin));
            let fewer = Claim::new(&pins.without(&vec![pin].into()), claim.region().clone(), 0).unwrap();
            assert!(fewest_breaks(&fewer) <= claim.max_breaks(), "{seed} {solver}");
        }
    }
}

#[test]
fn a_core_keeps_the_pins_that_it_is_told_to() {
    for (_, claim) in true_claims(0..20) {
        let core = core(&claim, &claim.grid().cells().collect(), &Options::default(), &one_thread()).unwrap();
        assert_eq!(core.claim, claim);
    }
}

#[test]
fn only_whole_lines_about_the_same_claim_and_plan_count_as_finished() {
    let folder = tempfile::tempdir().unwrap();
    let (path, claim) = (folder.path().join("proof.zip"), tight_claim(3));
    let argument = Argument::Replay { cover: cell_by_cell(&claim) };
    let open = |claim: &Claim, slicing: &str| Saved::new(Some(&path), claim, &argument, slicing).unwrap();
    let saved = open(&claim, "one");
    [0, 2].into_iter().for_each(|unit| saved.finish_unit(unit).unwrap());
    let kept = saved.conclude(&claim, &argument, Verdict::Unknown, 0).unwrap().saved.unwrap();
    assert!(!path.exists());
    assert_eq!(open(&claim, "one").units_left(4), [1, 3]);
    assert_eq!(open(&claim, "other").units_left(4), [0, 1, 2, 3]);

    let list = kept.read_dir().unwrap().next().unwrap().unwrap().path();
    let (text, other) = (std::fs::read_to_string(&list).unwrap(), claim.with_max_breaks(99));
    std::fs::write(&list, text.replace("\n0 ", "\n1 ") + "\n3").unwrap();
    assert_eq!(open(&claim, "one").units_left(4), [0, 1, 3]);

    open(&other, "one").finish_unit(3).unwrap();
    let foreign =
        kept.read_dir().unwrap().map(|entry| entry.unwrap().path()).find(|file| *file != list).unwrap();
    std::fs::write(foreign, text).unwrap();
    assert_eq!(open(&other, "one").units_left(4), [0, 1, 2, 3]);
}

#[cfg(feature = "cadical")]
#[test]
fn saved_cubes_are_used_only_if_they_pass_the_checker() {
    let folder = tempfile::tempdir().unwrap();
    let (_, claim) =
        true_claims(0..99).find(|(_, claim)| claim.region().len() == 6 && claim.max_breaks() > 1).unwrap();
    let (path, cover) = (folder.path().join("proof.zip"), cell_by_cell(&claim));
    let options = options(&Solver::Cadical, Some(&path));
    let run =
        |claim: &Claim, cover: &Cover| cubes::run(claim, cover, &Solver::Cadical, &options, &one_thread());
    let saved = |claim: &Claim, cover: &Cover| {
        let argument = Argument::Lrat { version: 1, encoding: options.encoding, cover: cover.clone() };
        Saved::new(Some(&path), claim, &argument, "").unwrap()
    };
    let earlier = saved(&claim, &cover);
    for (index, case) in cover.cases.iter().enumerate() {
        let draft = earlier.draft().unwrap().persist(earlier.cube(index)).unwrap();
        crate::sat::prove_cube(&claim, case, options.encoding, draft, &one_thread()).unwrap();
    }
    let proofs: Vec<Vec<u8>> = (0..6).map(|index| std::fs::read(earlier.cube(index)).unwrap()).collect();

    let false_claim = claim.with_max_breaks(claim.max_breaks() + 1);
    let planted = saved(&false_claim, &cell_by_cell(&false_claim));
    proofs.iter().enumerate().for_each(|(index, proof)| std::fs::write(planted.cube(index), proof).unwrap());
    assert!(matches!(run(&false_claim, &cell_by_cell(&false_claim)).unwrap().verdict, Verdict::Refuted(_)));

    std::fs::write(earlier.cube(1), &proofs[1][..proofs[1].len() - 1]).unwrap();
    std::fs::remove_file(earlier.cube(4)).unwrap();
    let outcome = run(&claim, &cover).unwrap();
    assert_eq!((outcome.verdict, outcome.resumed), (Verdict::Proved, 4));
    assert_eq!(finding(&path), Finding::Accepted(Grade::Lrat));
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[cfg(all(feature = "cadical", target_os = "linux"))]
#[test]
fn a_proof_that_cannot_be_written_is_an_error() {
    let (_, claim) = true_claims(0..99).next().unwrap();
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    let case = crate::puzzle::Case::whole(&claim);
    let failure = crate::sat::prove_cube(&claim, &case, Default::default(), full, &one_thread()).unwrap_err();
    assert!(failure.to_string().contains("cannot write the proof"), "{failure}");
}

#[test]
fn a_stopped_run_is_followed_only_if_its_plan_has_no_gap() {
    let (_, claim) =
        true_claims(0..99).find(|(_, claim)| claim.region().len() == 6 && claim.max_breaks() > 1).unwrap();
    for whole in [true, false] {
        let folder = tempfile::tempdir().unwrap();
        let (path, mut cover) = (folder.path().join("proof.zip"), cell_by_cell(&claim));
        cover.cases.truncate(if whole { 6 } else { 5 });
        let work = vec![vec![3e6f32; 6]; cover.cases.len()];
        let (argument, slicing) =
            (Argument::Replay { cover }, format!("{} {work:?}", env!("CARGO_PKG_VERSION")));
        let stopped = Saved::new(Some(&path), &claim, &argument, &slicing).unwrap();
        [0, 4].into_iter().for_each(|unit| stopped.finish_unit(unit).unwrap());
        stopped.keep(&earlier::KeptPlan::new(&claim, argument, work)).unwrap();

        let outcome = certify(&claim, &options(&Solver::Native, Some(&path)), &Control::new()).unwrap();
        assert_eq!((outcome.verdict, outcome.resumed), (Verdict::Proved, if whole { 2 } else { 0 }));
        assert_eq!(finding(&path), Finding::Accepted(Grade::Replay));
    }
}
