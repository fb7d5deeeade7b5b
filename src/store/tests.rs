//! A store changes no answer, whatever is done to its file.

use std::path::Path;

use fastrand::Rng;
use rusqlite::{Connection, params};

use super::anchor::{Showing, anchor};
use super::row::{Row, id};
use super::*;
use crate::certify::{self, certify};
use crate::check::{Certificate, Clauses, Finding};
use crate::puzzle::{Board, Claim, Clause, Cover, Puzzle, Region, Verdict};
use crate::testing::{clause_and_relative, fewest_breaks, random_cells, scrambled, tight_claim, true_clause};
use crate::{Control, repair};

fn one_thread() -> Control {
    Control::new().with_threads(1)
}

/// The store as a user sees it who has this key, or none.
fn open(folder: &Path, puzzle: &Puzzle, key: Option<u8>) -> Store {
    let key = || key.map(|byte| [byte; 32]).ok_or(std::io::ErrorKind::ReadOnlyFilesystem.into());
    Store::with_key(folder, puzzle, key).unwrap()
}

fn single(claim: &Claim) -> Clause {
    Clause::new(claim, Cover::single(claim.region().cells().collect(), claim.max_breaks()))
}

/// Seals `clauses` without a replay.
fn put(store: &Store, clauses: &[Clause], seconds: f64) -> Usage {
    let visit = Visit::new(store, &store.0.puzzle).unwrap();
    clauses.iter().for_each(|clause| visit.keep(clause, seconds));
    visit.finish()
}

fn certified(claim: &Claim, store: &Store, certificate: Option<&Path>) -> (Verdict, Usage) {
    let (store, certificate) = (Some(store.clone()), certificate.map(Path::to_owned));
    let outcome =
        certify(claim, &certify::Options { store, certificate, ..Default::default() }, &one_thread())
            .unwrap();
    (outcome.verdict, outcome.store.unwrap())
}

fn official() -> Board {
    let link = include_str!("../../instances/boards/463-five-clue.url");
    crate::format::read_board(link.as_bytes(), &Puzzle::eternity2()).unwrap()
}

/// Clauses, true or not, about small regions of boards that differ in some cells.
fn many(count: usize, rng: &mut Rng) -> Vec<Clause> {
    let board = official();
    let other = scrambled(&board, &random_cells(rng, board.grid().cells(), 100), rng);
    let clause = |nth: usize| {
        let region = random_cells(rng, board.grid().cells(), 1 + nth % 3);
        single(&Claim::new(if nth.is_multiple_of(2) { &board } else { &other }, region, 0).unwrap())
    };
    (0..count).map(clause).collect()
}

#[test]
fn a_clause_survives_its_row_and_a_damaged_row_stays_on_the_board() {
    let rng = &mut Rng::with_seed(0);
    for (clause, claim) in (0..100).filter_map(true_clause) {
        let (mut row, _) = Row::new(&clause, claim.puzzle(), 1.0).unwrap();
        assert_eq!(row.proved_clause(claim.puzzle()), Some(clause));
        for _ in 0..20 {
            let at = rng.usize(..row.statement.len());
            row.statement[at] = rng.u8(..24);
            if let Some(clause) = row.clause(claim.puzzle()) {
                assert!(clause.order.iter().all(|&cell| claim.grid().contains(cell)));
                clause.floor(claim.pins(), claim.region());
            }
        }
    }
}

#[test]
fn pieces_that_move_far_from_a_region_leave_its_claim_the_same() {
    let (board, rng) = (official(), &mut Rng::with_seed(1));
    let region = Region::from_iter(board.grid().cells().take(32));
    let id = |board: &Board| id(&single(&Claim::new(board, region.clone(), 3).unwrap()), board.puzzle());
    let moved = |from: usize, to: usize, rng: &mut Rng| {
        scrambled(&board, &board.grid().cells().take(to).skip(from).collect(), rng)
    };
    assert_eq!([id(&moved(0, 32, rng)), id(&moved(48, 256, rng))], [id(&board); 2]);
    assert_ne!(id(&moved(32, 48, rng)), id(&board));
}

#[test]
fn the_index_finds_what_a_scan_finds() {
    let (folder, board, rng) = (tempfile::tempdir().unwrap(), official(), &mut Rng::with_seed(2));
    let (store, clauses) = (open(folder.path(), board.puzzle(), Some(1)), many(600, rng));
    put(&store, &clauses, 1.0);
    for round in 0..6 {
        let asked = scrambled(&board, &random_cells(rng, board.grid().cells(), 16 * round), rng);
        let to_come = random_cells(rng, board.grid().cells(), 20 * (round % 3));
        let showing = Showing::new(&asked.without(&to_come), &to_come);
        let is_shown = |clause: &&Clause| showing.shows(&anchor(clause, board.grid())).is_ok();
        let scanned = std::collections::BTreeSet::from_iter(
            clauses.iter().filter(is_shown).map(|it| id(it, board.puzzle())),
        );
        let found = store.table().anchored(&showing, usize::MAX).unwrap();
        assert_eq!(scanned, found.into_iter().map(|found| found.1).collect());
        assert!((10..500).contains(&scanned.len()), "{}", scanned.len());
    }
}

#[test]
fn a_stored_clause_changes_no_verdict_and_goes_into_the_certificate() {
    let mut applied = 0;
    for (seed, (clause, claim)) in (0..250).filter_map(|seed| Some((seed, clause_and_relative(seed)?))) {
        let Some(floor) = clause.floor(claim.pins(), claim.region()) else { continue };
        let (folder, fewest) = (tempfile::tempdir().unwrap(), fewest_breaks(&claim));
        let (store, path) = (open(folder.path(), claim.puzzle(), Some(1)), folder.path().join("proof.zip"));
        put(&store, &[clause], 0.1);
        let (verdict, usage) = certified(&claim.with_max_breaks(floor.least - 1), &store, Some(&path));
        assert_eq!((verdict, usage.applied, usage.added), (Verdict::Proved, 1, 0), "seed {seed}");
        assert!(matches!(Certificate::open(&path).unwrap().check(&one_thread()), Finding::Accepted(_)));
        assert_eq!(certified(&claim.with_max_breaks(fewest - 1), &store, None).0, Verdict::Proved);
        assert!(matches!(certified(&claim.with_max_breaks(fewest), &store, None).0, Verdict::Refuted(_)));
        applied += 1;
    }
    assert!(applied > 8, "{applied}");
}

#[test]
fn a_false_clause_proves_nothing_however_it_came_in() {
    let mut dropped = 0;
    for seed in 0..36 {
        let (claim, folder) = (tight_claim(seed), tempfile::tempdir().unwrap());
        let (puzzle, Some(lower)) = (claim.puzzle(), claim.max_breaks().checked_sub(1)) else { continue };
        let forge = || match seed % 3 {
            // The budget of a sealed row is raised by hand.
            0 => {
                let store = open(folder.path(), puzzle, Some(1));
                put(&store, &[single(&claim.with_max_breaks(lower))], 1.0);
                let (row, _) = Row::new(&single(&claim), puzzle, 1.0).unwrap();
                let edit = Connection::open(&store.0.path).unwrap();
                edit.execute("UPDATE clauses SET statement = ?", params![row.statement]).unwrap();
            }
            // It has the seal of a stranger's key, or of the blank one.
            way => drop(put(&open(folder.path(), puzzle, Some(2 * (way as u8 - 1))), &[single(&claim)], 1.0)),
        };
        for key in [Some(1), None] {
            forge();
            let store = open(folder.path(), puzzle, key);
            let (verdict, usage) = certified(&claim, &store, None);
            assert!(matches!(verdict, Verdict::Refuted(_)) && usage.applied == 0, "seed {seed}");
            assert_eq!((usage.dropped, store.size().unwrap().clauses), (1, 0), "seed {seed}");

            forge();
            let board = claim.origin().to_board(puzzle).unwrap();
            let board = scrambled(&board, claim.region(), &mut Rng::with_seed(seed));
            let region = Some(claim.region().to_string().parse().unwrap());
            let options = repair::Options { region, store: Some(store.clone()), ..Default::default() };
            let outcome = repair::repair(&board, &options, &one_thread(), |_| Ok(())).unwrap();
            assert!(
                outcome.optimal && outcome.board.breaks_in(claim.region()) == claim.max_breaks(),
                "seed {seed}"
            );
            dropped += outcome.store.unwrap().dropped;
            Connection::open(&store.0.path).unwrap().execute_batch("DELETE FROM clauses").unwrap();
        }
    }
    assert!(dropped > 10, "{dropped}");
}

#[test]
fn a_strangers_clause_is_replayed_once_and_without_a_key_once_a_run() {
    let ((clause, claim), folder) = ((0..).find_map(true_clause).unwrap(), tempfile::tempdir().unwrap());
    let replayed = |key| open(folder.path(), claim.puzzle(), key).replay(&one_thread()).unwrap().clauses;
    let clauses = Clauses::new(claim.puzzle(), vec![clause]);
    let imported =
        || open(folder.path(), claim.puzzle(), Some(1)).import(&clauses, &one_thread()).unwrap().clauses;
    assert_eq!([imported(), imported()], [1, 0]);
    assert_eq!([Some(1), Some(2), Some(2), None, None, Some(1)].map(replayed), [0, 1, 0, 1, 1, 0]);
    let (verdict, usage) = certified(&claim, &open(folder.path(), claim.puzzle(), None), None);
    assert!(verdict == Verdict::Proved && usage.applied == 1 && usage.warnings[0].contains("no key"));
}

#[test]
fn a_claim_that_leans_on_an_unchecked_clause_is_not_kept() {
    let (folder, board) = (tempfile::tempdir().unwrap(), official());
    let store = open(folder.path(), board.puzzle(), Some(1));
    let (visit, rows) = (Visit::new(&store, board.puzzle()).unwrap(), board.grid().cells().take(32));
    let claim = Claim::cannot_improve(&board, rows.collect()).unwrap();
    let part = single(&claim.about(claim.region().cells().take(1).collect()).with_max_breaks(0));
    let settler = crate::settle::Settler::default().visiting(Some(&visit)).trusting([&part]);
    let long = std::time::Duration::from_secs(100);
    assert_eq!(settler.settle_if_near(&claim, long, long, &one_thread()).unwrap(), Verdict::Proved);
    drop(settler);
    assert_eq!(visit.finish().added, 0);
}

#[test]
fn the_least_useful_go_first_and_two_writers_lose_nothing() {
    let (folder, puzzle, rng) = (tempfile::tempdir().unwrap(), Puzzle::eternity2(), &mut Rng::with_seed(3));
    let (dear, cheap) = (many(20, rng), many(400, rng));
    let added: usize = std::thread::scope(|scope| {
        let (folder, puzzle) = (folder.path(), &puzzle);
        let writers = [(&dear, 100.0), (&cheap, 0.1)].map(|(clauses, seconds)| {
            let write = move |some| put(&open(folder, puzzle, Some(1)), some, seconds).added;
            scope.spawn(move || clauses.chunks(clauses.len() / 5).map(write).sum::<usize>())
        });
        writers.into_iter().map(|writer| writer.join().unwrap()).sum()
    });
    let store = open(folder.path(), &puzzle, Some(1));
    let ids = |clauses: &[Clause]| {
        std::collections::HashSet::<i64>::from_iter(clauses.iter().map(|it| id(it, &puzzle)))
    };
    assert_eq!(
        [added, store.size().unwrap().clauses as usize],
        [ids(&[&dear[..], &cheap].concat()).len(); 2]
    );
    store.set_limit(200_000).unwrap();
    assert!(store.0.path.metadata().unwrap().len() <= 200_000 && store.size().unwrap().clauses > 50);
    assert!(ids(&dear).difference(&ids(&cheap)).all(|&id| store.table().rows(&[id]).unwrap().len() == 1));
}

#[test]
fn the_best_filling_of_one_board_serves_a_worse_one() {
    let mut served = 0;
    for seed in 0..30 {
        let (claim, folder) = (tight_claim(seed), tempfile::tempdir().unwrap());
        let (store, region) = (open(folder.path(), claim.puzzle(), Some(1)), claim.region());
        let (Verdict::Refuted(best), _) = certified(&claim, &store, None) else { panic!("seed {seed}") };
        let worse = scrambled(&best, region, &mut Rng::with_seed(seed));
        if claim.max_breaks() == 0 || worse.score() == best.score() {
            continue;
        }
        let cannot_improve = |board| certify::cannot_improve(board, region.clone()).unwrap();
        assert_eq!(certified(&cannot_improve(&best), &store, None).1.added, 1);
        let (verdict, usage) = certified(&cannot_improve(&worse), &store, None);
        assert!(
            usage.applied == 1 && matches!(verdict, Verdict::Refuted(it) if it.layout() == best.layout()),
            "seed {seed}"
        );

        let region = Some(region.to_string().parse().unwrap());
        let options = repair::Options { region, store: Some(store), ..Default::default() };
        let outcome = repair::repair(&worse, &options, &one_thread(), |_| Ok(())).unwrap();
        assert!(outcome.optimal && outcome.board.layout() == best.layout(), "seed {seed}");
        assert_eq!(Vec::from_iter(outcome.steps.iter().map(|step| step.found_by)), [repair::Move::Store]);
        served += 1;
    }
    assert!(served > 4, "{served}");
}
