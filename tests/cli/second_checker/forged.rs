//! Well-formed certificates of claims that are only just true or only just false, so that a search which prunes too
//! much is caught. The puzzles are small and have few colours, so they have twins and symmetric pieces.

use fastrand::Rng;
use seamstress::check::{Certificate, Finding};
use seamstress::puzzle::{Board, Cell, Design, Grid, Layout, Puzzle, Region, Turn, generate};
use seamstress::{Control, format};
use serde_json::{Value, json};

use super::node::{ACCEPTED, REJECTED, agreed_verdicts_on, has_node, seeded, tally};
use crate::check::Members;
use crate::common::{Scratch, seamstress};

/// A solved puzzle with up to `side` cells on a side, and its `puzzle` key.
fn solved(side: usize, rng: &mut Rng) -> (Board, Value) {
    let (rows, cols) = (rng.usize(side / 2..=side), rng.usize(3..=side));
    let mut design = Design::new(Grid::new(rows, cols).unwrap());
    (design.frame_colours, design.inner_colours) = (rng.usize(..3), rng.usize(2..2 * side));
    let board = generate(&design, rng.u64(..)).unwrap();
    let puzzle = json!({ "rows": rows, "cols": cols, "pieces": board.edges() });
    (board, puzzle)
}

/// Up to `count` cells, most of them neighbours, in a random order.
fn some_cells(grid: Grid, count: usize, rng: &mut Rng) -> Vec<Cell> {
    let mut cells = Vec::from_iter(grid.cells());
    let centre = *rng.choice(&cells).unwrap();
    cells.sort_by_cached_key(|cell| {
        cell.row().abs_diff(centre.row()) + cell.col().abs_diff(centre.col()) + rng.usize(..3)
    });
    cells.truncate(count);
    rng.shuffle(&mut cells);
    cells
}

fn region(cells: &[Cell]) -> Region {
    cells.iter().copied().collect()
}

fn listed(cells: &[Cell]) -> Value {
    cells.iter().map(|cell| json!([cell.row(), cell.col()])).collect()
}

/// The board, with the pieces of some cells put back at random.
fn shuffled(board: &Board, count: usize, rng: &mut Rng) -> Board {
    let (mut board, cells) = (board.clone(), some_cells(board.grid(), count, rng));
    let mut lifted = Vec::from_iter(cells.iter().map(|&cell| board.lift(cell).unwrap()));
    for cell in cells {
        while board.get(cell).is_none() {
            let nth = rng.usize(..lifted.len());
            lifted[nth].turn = Turn::new(rng.usize(..4));
            if board.place(cell, lifted[nth]).is_ok() {
                lifted.swap_remove(nth);
            }
        }
    }
    board
}

fn zipped(members: &[(&str, String)]) -> Vec<u8> {
    Members(members.iter().map(|(name, text)| (name.to_string(), text.clone().into())).collect()).zipped()
}

/// A region with its pins, as the keys that a claim and a clause share, and the fewest breaks that it can have.
struct Hole {
    keys: Value,
    cells: Vec<Cell>,
    fewest: usize,
}

impl Hole {
    fn new(board: &Board, puzzle: &Value, size: usize, rng: &mut Rng) -> Self {
        let cells = some_cells(board.grid(), size, rng);
        let unpinned = some_cells(board.grid(), rng.usize(..5).saturating_sub(2), rng);
        let edges = board.without(&region(&cells)).without(&region(&unpinned)).edges();
        let keys = json!({ "format": 1, "puzzle": puzzle, "edges": edges, "region": listed(&cells) });
        let mut hole = Self { keys, cells, fewest: 0 };
        let holds = |zip: Vec<u8>| {
            let finding = Certificate::read(&zip[..]).unwrap().check(&Control::new().with_threads(1));
            matches!(finding, Finding::Accepted(_))
        };
        while holds(hole.certificate(hole.fewest, hole.one_case(hole.fewest), None)) {
            hole.fewest += 1;
        }
        hole
    }

    fn claim(&self, max_breaks: usize) -> String {
        let mut claim = self.keys.clone();
        claim["max_breaks"] = max_breaks.into();
        claim.to_string()
    }

    fn one_case(&self, max_breaks: usize) -> Value {
        let (cells, limits) = (listed(&self.cells), vec![max_breaks; self.cells.len()]);
        json!({ "parts": [cells], "cases": [{ "order": cells, "limits": limits }] })
    }

    fn certificate(&self, max_breaks: usize, cover: Value, clauses: Option<String>) -> Vec<u8> {
        let proof = json!({ "grade": "replay", "cover": cover }).to_string();
        let members = [("claim.json", self.claim(max_breaks)), ("proof.json", proof)];
        zipped(&Vec::from_iter(members.into_iter().chain(clauses.map(|lines| ("clauses.jsonl", lines)))))
    }
}

#[test]
fn true_clauses_prove_no_false_claim() {
    if !has_node() {
        return;
    }
    let (rng, mut certificates, mut expected) = (&mut seeded(), Vec::new(), Vec::new());
    for _ in 0..120 {
        let (board, puzzle) = solved(4, rng);
        let board = shuffled(&board, 16, rng);
        let mut clauses = String::from("# no clauses\n");
        for _ in 0..12 {
            let hole = Hole::new(&shuffled(&board, rng.usize(..4), rng), &puzzle, rng.usize(1..6), rng);
            clauses.extend(hole.fewest.checked_sub(1).map(|most| hole.claim(most) + "\n"));
        }
        let hole = Hole::new(&board, &puzzle, rng.usize(2..8), rng);
        for most in hole.fewest.saturating_sub(1)..=hole.fewest {
            certificates.push(hole.certificate(most, hole.one_case(most), Some(clauses.clone())));
            expected.push(if most < hole.fewest { ACCEPTED } else { REJECTED });
        }
    }
    assert_eq!(agreed_verdicts_on(&certificates), expected);
}

#[test]
fn a_clause_may_spell_out_the_pieces_of_a_built_in_puzzle() {
    if !has_node() {
        return;
    }
    let link = include_bytes!("../../../instances/boards/448-hasty.url");
    let (board, rng) = (format::read_board(&link[..], &Puzzle::eternity2()).unwrap(), &mut seeded());
    let mut holes = std::iter::repeat_with(|| Hole::new(&board, &json!("eternity2"), 2, rng));
    let hole = holes.find(|hole| hole.fewest > 0).unwrap();
    let leaning_on = |pieces: &[String]| {
        let mut clause: Value = serde_json::from_str(&hole.claim(0)).unwrap();
        clause["puzzle"] = json!({ "rows": 16, "cols": 16, "pieces": pieces.concat() });
        hole.certificate(0, hole.one_case(0), Some(clause.to_string()))
    };
    let official = Vec::from_iter(board.puzzle().table().iter().map(ToString::to_string));
    let reversed = Vec::from_iter(official.iter().rev().cloned());
    assert_eq!(agreed_verdicts_on(&[leaning_on(&official), leaning_on(&reversed)]), [ACCEPTED, REJECTED]);
}

#[test]
fn both_checkers_agree_on_which_cases_cover_a_claim() {
    if !has_node() {
        return;
    }
    let (rng, mut certificates) = (&mut seeded(), Vec::new());
    while certificates.len() < 300 {
        let (board, puzzle) = solved(5, rng);
        let hole = Hole::new(&shuffled(&board, 25, rng), &puzzle, rng.usize(2..7), rng);
        let Some(most) = hole.fewest.checked_sub(1) else { continue };
        let parts = Vec::from_iter(hole.cells.chunks(rng.usize(1..4)));
        let case = |start: usize| {
            let order = [&parts[start..], &parts[..start]].concat().concat();
            let mut limits = Vec::from_iter(order.iter().map(|_| rng.usize(most / 3..=2 * most).min(most)));
            limits.sort_unstable();
            json!({ "order": listed(&order), "limits": limits })
        };
        let cases = Vec::from_iter((0..parts.len()).map(case));
        let weights = rng.bool().then(|| Vec::from_iter(parts.iter().map(|_| rng.usize(..4))));
        let parts = Vec::from_iter(parts.into_iter().map(listed));
        certificates.push(hole.certificate(
            most,
            json!({ "parts": parts, "cases": cases, "weights": weights }),
            None,
        ));
    }
    let [accepted, rejected, untold] = tally(&agreed_verdicts_on(&certificates));
    assert!(accepted > 50 && rejected > 50 && untold == 0, "{accepted} {rejected} {untold}");
}

/// Each board is improved by the fewest cells that will do, again and again, so the later changes are hard to find.
#[test]
fn the_second_checker_finds_every_better_board_that_the_prover_finds() {
    if !has_node() {
        return;
    }
    let (rng, scratch, mut certificates, mut expected) =
        (&mut seeded(), Scratch::new(), Vec::new(), Vec::new());
    for _ in 0..30 {
        let (board, puzzle) = solved(6, rng);
        let (mut board, mut distance) = (shuffled(&board, rng.usize(8..36), rng), 1);
        let pieces = scratch.write("pieces.txt", format::to_piece_file(board.puzzle()));
        let pinned = some_cells(board.grid(), rng.usize(1..3), rng);
        while distance <= 7 && !board.breaks().is_empty() {
            let (file, within, pins) = (
                scratch.write("board.txt", board.edges()),
                distance.to_string(),
                region(&pinned).to_string(),
            );
            let run = seamstress(&[
                "certify",
                &file,
                "--puzzle",
                &pieces,
                "--within",
                &within,
                "--pin",
                &pins,
                "--threads",
                "1",
                "--json",
            ]);
            let claim = json!({
                "format": 2, "puzzle": puzzle, "board": board.edges(), "score": board.score(),
                "id": format::id(board.layout(), board.puzzle()), "within": distance, "pinned": listed(&pinned),
            });
            if distance > 1 {
                certificates.push(zipped(&[
                    ("claim.json", claim.to_string()),
                    ("within.json", json!({ "grade": "replay" }).to_string()),
                ]));
                expected.push(run.status as usize);
            }
            distance += 1;
            if run.status != 0 {
                let better = Layout::from_edges(board.grid(), run.json(1)["edges"].as_str().unwrap());
                (board, distance) = (better.unwrap().to_board(board.puzzle()).unwrap(), 1);
            }
        }
    }
    assert_eq!(agreed_verdicts_on(&certificates), expected);
    assert!(tally(&expected)[..2].iter().all(|&count| count > 50), "{:?}", tally(&expected));
}

#[test]
fn a_replay_proves_only_the_ceiling_that_its_budget_gives() {
    if !has_node() {
        return;
    }
    let rng = &mut seeded();
    let mut holes = std::iter::repeat_with(|| {
        let (board, puzzle) = solved(4, rng);
        Hole::new(&shuffled(&board, 16, rng), &puzzle, 4, rng)
    });
    let mut hole = holes.find(|hole| hole.fewest > 0).unwrap();
    let with_ceiling = |bound: usize| {
        hole.keys["bound"] = bound.into();
        hole.certificate(hole.fewest - 1, hole.one_case(hole.fewest - 1), None)
    };
    let verdicts = agreed_verdicts_on(&Vec::from_iter((0..=24).map(with_ceiling)));
    assert_eq!(verdicts.iter().filter(|&&verdict| verdict == ACCEPTED).count(), 1, "{verdicts:?}");
}
