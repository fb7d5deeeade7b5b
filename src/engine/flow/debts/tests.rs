use fastrand::Rng;

use super::super::batch::{Batch, Stepper};
use super::super::cut::NO_FLOOR;
use super::super::lanes;
use super::super::levels::{Levels, start};
use super::super::place::Place;
use super::super::state::Large;
use super::*;
use crate::category::Category;
use crate::check::Clauses;
use crate::course::{Course, Slots};
use crate::engine::standing::Room;
use crate::engine::vectors::Vectors;
use crate::puzzle::{Board, Cell, Claim, Clause, Cover, Region};
use crate::recipe::Recipe;
use crate::testing::{fewest_breaks, for_each_filling, random_board, random_cells, scrambled};

fn levels(course: &Course, clauses: &[Clause]) -> Levels {
    let (slots, keys) = (Slots::new(course).unwrap(), Recipe::default().keys.flow.unwrap());
    let mut levels = Levels::new(course, &slots, &keys, Category::Matches, 0);
    levels.take_clauses(course, &slots, &Clauses::new(course.pins.puzzle(), clauses.to_vec()));
    levels
}

/// The last fit that shows what `board` has at this depth. Its piece is left if any copy is.
fn fit(course: &Course, board: &Board, depth: usize) -> u16 {
    let faces = board.faces(course.steps[depth].cell);
    course.fits(depth).iter().rposition(|fit| Some(fit.faces) == faces).unwrap() as u16
}

/// The states on the way to `board`, from the first to the last.
fn path(levels: &Levels, course: &Course, board: &Board) -> Vec<State<Large>> {
    let mut path = vec![start(course)];
    for depth in 0..course.len() {
        let children = &[Child { rank: 0, origin: Origin { parent: 0, fit: fit(course, board, depth) } }];
        let (mut states, parents) = (Vec::new(), &path[depth..]);
        let (origins, seen) = (&mut Vec::new(), &mut Vec::new());
        lanes::run(
            Vectors::fastest(),
            Place { levels, depth, parents, children, states: &mut states, origins, seen },
        );
        path.append(&mut states);
    }
    path
}

fn owes(state: &State<Large>) -> bool {
    state.slots[Large::index(Slot::SPARE)] != 0
}

/// A course through a few cells, and true clauses whose pins are pieces of some fillings of it.
fn course_and_clauses(seed: u64) -> (Course, Vec<(Clause, Board)>) {
    let rng = &mut Rng::with_seed(seed);
    let board = random_board(rng);
    let region = random_cells(rng, board.grid().cells(), 5);
    let mut order = Vec::from_iter(region.cells());
    rng.shuffle(&mut order);
    let clause = |_| {
        let (filled, [size, left_out]) =
            (scrambled(&board, &region, rng), [1..=3, 0..=3].map(|it| rng.usize(it)));
        let (own, gone) =
            (random_cells(rng, region.cells(), size), random_cells(rng, region.cells(), left_out));
        let claim = Claim::new(&filled.without(&gone), own.clone(), 0).unwrap();
        (fewest_breaks(&claim) > 0)
            .then(|| (Clause::new(&claim, Cover::single(own.cells().collect(), 0)), filled))
    };
    let clauses = (0..12).filter_map(clause).collect();
    (Course::new(&board.without(&region), &order), clauses)
}

#[test]
fn a_debt_is_always_a_break_that_is_still_to_come() {
    let (mut by_tests, mut by_placement) = (0, 0);
    for seed in 0..150 {
        let (course, clauses) = course_and_clauses(seed);
        let levels = levels(&course, &Vec::from_iter(clauses.into_iter().map(|clause| clause.0)));
        let (whole, mut tried) = (Claim::new(&course.pins, course.cells().into(), 0).unwrap(), 0_u32);
        for_each_filling(&whole, |board| {
            tried += 1;
            if tried > 200 && !tried.is_multiple_of(97) {
                return;
            }
            let (path, breaks) = (path(&levels, &course, board), board.breaks_in(whole.region()));
            assert!(
                path.iter().all(|it| usize::from(it.breaks) + usize::from(owes(it)) <= breaks),
                "seed {seed}"
            );
            for depth in (0..course.len()).filter(|&depth| !owes(&path[depth]) && owes(&path[depth + 1])) {
                let is_first = levels.levels[depth].debts.as_ref().unwrap().fits
                    [usize::from(fit(&course, board, depth))]
                .is_first;
                *if is_first { &mut by_placement } else { &mut by_tests } += 1;
            }
        });
    }
    assert!(by_tests > 100 && by_placement > 20, "{by_tests} {by_placement}");
}

#[test]
fn a_prefix_is_cut_at_the_depth_where_its_clause_first_applies() {
    let mut sooner = 0;
    for seed in 0..150 {
        let (course, clauses) = course_and_clauses(seed);
        let cells = course.cells();
        for (clause, board) in clauses {
            let applies = |depth: &usize| {
                let ahead = Region::from(cells[*depth..].to_vec());
                clause
                    .floor(&board.without(&ahead), &ahead)
                    .is_some_and(|it| it.cells.len() == clause.order.len())
            };
            let to_come = |cell: &Cell| clause.pins.iter().any(|pin| pin.0 == *cell);
            // The depth of the placement after which it applies, if that is its last pin.
            let Some(depth) = (0..cells.len()).find(applies).and_then(|depth| depth.checked_sub(1)) else {
                continue;
            };
            if cells.iter().rposition(to_come) != Some(depth) {
                continue;
            }
            let [plain, helped] =
                [&[][..], std::slice::from_ref(&clause)].map(|clauses| levels(&course, clauses));
            // The rank of the board's own placement, if it passes the floor.
            let rank = |levels: &Levels, depth: usize, floor: i32| {
                let mut batch = Batch::first(path(levels, &course, &board)[depth], 0);
                Arc::get_mut(&mut batch.lineage).unwrap().depth = depth;
                let fork = Stepper::new(levels, Vectors::fastest())
                    .choose(batch, Room { floor, width: 1 << 19, part: 9999 });
                let shows = |child: &&Child| {
                    Some(course.fits(depth)[usize::from(child.origin.fit)].faces) == board.faces(cells[depth])
                };
                (0..fork.parts()).flat_map(|nth| fork.part(nth)).filter(shows).map(|child| child.rank).max()
            };
            for before in 0..depth {
                assert_eq!(rank(&helped, before, NO_FLOOR), rank(&plain, before, NO_FLOOR), "seed {seed}");
            }
            let (own, price) = (rank(&plain, depth, NO_FLOOR).unwrap(), plain.levels[depth].price);
            assert_eq!(rank(&helped, depth, NO_FLOOR), Some(own - price), "seed {seed}");
            if rank(&plain, depth, own - price / 2).is_some() {
                assert_eq!(rank(&helped, depth, own - price / 2), None, "seed {seed}");
                assert!(helped.cut_by_clauses() > 0);
                sooner += 1;
            }
            assert!(!owes(path(&helped, &course, &board).last().unwrap()), "seed {seed}: it is given back");
        }
    }
    assert!(sooner > 20, "{sooner}");
}
