//! Certificates and cores against brute force, and the resuming of stopped runs.

use std::path::Path;

use super::saved::Saved;
use super::*;
use crate::Control;
use crate::check::{Argument, Certificate, Finding, Grade};
use crate::puzzle::{Claim, Cover, Region, Verdict};
use crate::settle::{Journal, Plan, Settler, Solver};
use crate::testing::{fewest_breaks, tight_claim, within_claims};

fn provers() -> impl Iterator<Item = (Solver, Grade)> {
    [(Solver::Native, Grade::Replay), (Solver::Cadical, Grade::Lrat)]
        .into_iter()
        .filter(|prover| prover.0.makes_proofs())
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

/// The plan for the native search with `work` at each step of each case.
fn native_plan(claim: &Claim, cover: Cover, work: f32) -> Plan {
    let work = vec![vec![work; claim.region().len()]; cover.cases.len()];
    Settler::default().resume(claim, Argument::Replay { cover }, work).unwrap()
}

fn six_cells() -> Claim {
    true_claims(0..99).find(|(_, claim)| claim.region().len() == 6 && claim.max_breaks() > 1).unwrap().1
}

fn open<'a>(certificate: &'a Path, plan: &'a Plan) -> Saved<'a> {
    Saved::new(Some(certificate), plan, None).unwrap()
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
    let (path, claim) = (folder.path().join("proof.zip"), six_cells());
    let [plan, other_slices, other_claim] = [(&claim, 1.0), (&claim, 2.0), (&claim.with_max_breaks(99), 1.0)]
        .map(|(other, work)| native_plan(other, cell_by_cell(&claim), work));
    let open = |plan| open(&path, plan);
    [0, 2].into_iter().for_each(|unit| open(&plan).finished(unit).unwrap());
    let kept = open(&plan).conclude(&Verdict::Unknown).unwrap().unwrap();
    assert!(!path.exists());
    assert_eq!(open(&plan).units_left(), [1, 3, 4, 5]);
    assert_eq!(open(&other_slices).units_left(), [0, 1, 2, 3, 4, 5]);

    let files = || kept.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let lists = || files().filter(|file| file.extension().is_none());
    let list = lists().next().unwrap();
    let text = std::fs::read_to_string(&list).unwrap();
    std::fs::write(&list, text.replace("\n0 ", "\n1 ") + "\n3").unwrap();
    assert_eq!(open(&plan).units_left(), [0, 1, 3, 4, 5]);

    open(&other_claim).finished(3).unwrap();
    std::fs::write(lists().find(|file| *file != list).unwrap(), text).unwrap();
    assert_eq!(open(&other_claim).units_left(), [0, 1, 2, 3, 4, 5]);
}

#[cfg(cadical)]
#[test]
fn saved_cubes_are_used_only_if_they_pass_the_checker() {
    let folder = tempfile::tempdir().unwrap();
    let (path, claim) = (folder.path().join("proof.zip"), six_cells());
    let options = options(&Solver::Cadical, Some(&path));
    let [plan, false_plan] = [&claim, &claim.with_max_breaks(claim.max_breaks() + 1)].map(|claim| {
        let argument = Argument::Lrat { version: 1, encoding: options.encoding, cover: cell_by_cell(claim) };
        options.settler().unwrap().resume(claim, argument, Vec::new()).unwrap()
    });
    let [earlier, planted] = [&plan, &false_plan].map(|plan| Saved::new(Some(&path), plan, None).unwrap());
    let all = [0, 1, 2, 3, 4, 5];
    assert_eq!(plan.run(&all, &earlier, &one_thread()), Ok(Verdict::Proved));
    let proofs = all.map(|cube| std::fs::read(earlier.cube(cube)).unwrap());

    all.into_iter().for_each(|cube| std::fs::write(planted.cube(cube), &proofs[cube]).unwrap());
    let verdict = false_plan.run(&all, &planted, &one_thread()).unwrap();
    assert!(matches!(verdict, Verdict::Refuted(_)) && planted.conclude(&verdict) == Ok(None));

    std::fs::write(earlier.cube(1), &proofs[1][..proofs[1].len() - 1]).unwrap();
    std::fs::remove_file(earlier.cube(4)).unwrap();
    let outcome = certify(&claim, &options, &one_thread()).unwrap();
    assert_eq!((outcome.verdict, outcome.resumed), (Verdict::Proved, 4));
    assert_eq!(finding(&path), Finding::Accepted(Grade::Lrat));
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_stopped_run_is_followed_only_if_its_plan_has_no_gap() {
    let claim = six_cells();
    for whole in [true, false] {
        let folder = tempfile::tempdir().unwrap();
        let (path, mut cover) = (folder.path().join("proof.zip"), cell_by_cell(&claim));
        cover.cases.truncate(if whole { 6 } else { 5 });
        let plan = native_plan(&claim, cover, 3e6);
        [0, 4]
            .into_iter()
            .for_each(|unit| Saved::new(Some(&path), &plan, None).unwrap().finished(unit).unwrap());

        let outcome = certify(&claim, &options(&Solver::Native, Some(&path)), &Control::new()).unwrap();
        assert_eq!((outcome.verdict, outcome.resumed), (Verdict::Proved, if whole { 2 } else { 0 }));
        assert_eq!(finding(&path), Finding::Accepted(Grade::Replay));
    }
}

#[test]
fn a_claim_within_n_cells_gets_a_certificate_only_if_it_is_true() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof.zip");
    for (claim, is_true) in (0..15).flat_map(|seed| within_claims(seed, 4)) {
        for (solver, grade) in provers() {
            let outcome = certify_within(&claim, &options(&solver, Some(&path)), &one_thread()).unwrap();
            assert_eq!((outcome.verdict == Verdict::Proved, path.exists()), (is_true, is_true));
            if is_true {
                assert_eq!(Certificate::open(&path).unwrap().within(), Some(&claim));
                assert_eq!((outcome.proof, finding(&path)), (Some(grade), Finding::Accepted(grade)));
                std::fs::remove_file(&path).unwrap();
            }
            assert_eq!(folder.path().read_dir().unwrap().count(), 0);
        }
    }
}

#[test]
fn growing_ends_with_the_whole_board_proved_or_with_a_better_one() {
    let folder = tempfile::tempdir().unwrap();
    let small = (0..40).flat_map(|seed| within_claims(seed, 3)).filter(|it| it.0.board().grid().area() <= 9);
    for (nth, (claim, _)) in small.enumerate() {
        let (board, path) = (claim.board(), folder.path().join(format!("{nth}.zip")));
        let grown = |solver| grow(board, claim.pinned(), &options(solver, Some(&path)), &one_thread());
        assert!(grown(&Solver::Varisat).is_err());
        let grown = grown(&Solver::Auto).unwrap();
        let anywhere = crate::puzzle::Within::new(board, claim.pinned().clone(), claim.free().len()).unwrap();
        if crate::testing::better_board(&anywhere).is_some() {
            assert!(matches!(grown.verdict, Verdict::Refuted(better) if better.score() > board.score()));
            assert!(!path.exists());
            continue;
        }
        let region = (board.breaks_in(&claim.free()) > 0).then(|| claim.free());
        assert_eq!((&grown.within, grown.region.as_ref().map(Claim::region)), (&anywhere, region.as_ref()));
        assert_eq!(
            Certificate::open(&path).unwrap().sentence().split(", this").last(),
            grown.sentence().split(", this").last()
        );
        assert_eq!(finding(&path), Finding::Accepted(Grade::Replay));
    }
}

#[test]
fn a_second_run_on_a_claim_waits_for_the_first() {
    let folder = tempfile::tempdir().unwrap();
    let (options, stopped) = (options(&Solver::Native, Some(&folder.path().join("proof.zip"))), one_thread());
    stopped.stop();
    let turn = |claim: &str| lock::Lock::wait(&options, claim, &stopped).unwrap();
    let first = turn("one");
    assert!(first.is_some() && turn("one").is_none() && turn("another").is_some());
    drop(first);
    assert!(turn("one").is_some());
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_stopped_run_says_how_long_the_rest_of_its_plan_needs() {
    let folder = tempfile::tempdir().unwrap();
    let (path, claim, stopped) = (folder.path().join("proof.zip"), six_cells(), one_thread());
    let plan = native_plan(&claim, cell_by_cell(&claim), 1e12);
    open(&path, &plan).finished(0).unwrap();
    stopped.stop();
    let outcome = certify(&claim, &options(&Solver::Native, Some(&path)), &stopped).unwrap();
    assert_eq!(outcome.verdict, Verdict::Unknown);
    assert!(outcome.seconds_left.unwrap() > 0.99 * plan.seconds, "{outcome:?}");
}

#[test]
fn shards_never_agree_on_a_search_that_had_no_time_to_be_planned() {
    let (settler, stopped) = (Settler::default(), one_thread());
    stopped.stop();
    for (seed, claim) in true_claims(0..10).filter(|(_, claim)| !claim.region().is_empty()) {
        assert!(!settler.plan_for_others(&claim, &one_thread()).unwrap().is_unplanned(), "seed {seed}");
        assert!(
            settler.plan_for_others(&claim, &stopped).is_none_or(|plan| !plan.is_unplanned()),
            "seed {seed}"
        );
    }
    assert!(true_claims(0..10).any(|(_, claim)| settler.plan_for_others(&claim, &stopped).is_none()));
}
