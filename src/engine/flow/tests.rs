use std::cell::RefCell;
use std::collections::HashSet;
use std::sync::Arc;

use fastrand::Rng;

use super::Keys;
use super::batch::{Batch, Stepper};
use super::cut::NO_FLOOR;
use super::lanes::{self, Lanes, Loop, Row};
use super::levels::{Levels, start};
use super::regrow::Collector;
use super::state::{Large, Size, Small};
use crate::Control;
use crate::category::Category;
use crate::course::{Course, Slots, sweeps};
use crate::engine::meter::Meter;
use crate::engine::standing::{Cuts, Room, Standing};
use crate::engine::vectors::Vectors;
use crate::model::promise;
use crate::puzzle::{Board, Cell, Claim, Clues, Puzzle};
use crate::recipe::Recipe;
use crate::testing::{fewest_breaks, random_region};

fn keys() -> Keys {
    Recipe::default().keys.flow.unwrap()
}

fn five_clues() -> Course {
    let start = Clues::All.board(&Puzzle::eternity2());
    let mut order = Recipe::default().order(start.grid()).unwrap();
    order.retain(|&cell| start.get(cell).is_none());
    Course::new(&start, &order)
}

fn hunt(
    course: &Course,
    from: Standing,
    placements: u64,
    rng: &mut Rng,
    vectors: Vectors,
) -> (Vec<Board>, Standing, Cuts) {
    let (control, hunter) = (
        Control::new(),
        keys().hunter(course.clone(), Category::Matches, &Default::default(), from, vectors).unwrap(),
    );
    // With a board in hand, it makes no hasty one.
    let mut collector = Collector {
        category: Category::Matches,
        meter: Meter::new(placements, &control, None),
        boards: RefCell::new(vec![course.pins.clone()]),
    };
    hunter.hunt(&mut collector, rng).unwrap();
    assert!(collector.meter.made() <= placements);
    let (standing, added) = hunter.standing().unwrap();
    (collector.boards.take().split_off(1), standing, added)
}

#[test]
fn every_form_of_the_lanes_gives_the_same_bits() {
    struct Each<'a>([Row; 3], &'a mut Vec<Row>);
    impl Loop for Each<'_> {
        fn run<L: Lanes>(self) {
            let Self([first, second, third], results) = self;
            let (a, b) = (L::load(&first), L::load(&second));
            let (small, long, light) = (b.and(L::splat(31)), b.and(L::splat(63)), b.and(L::splat(127)));
            let bytes = [
                a.and_not(b),
                a.equals(b),
                a.plus(b),
                a.minus(b),
                a.min(b),
                a.times(b),
                L::only(third.0[0] % 32),
            ];
            let words = [
                a.pair_products(light),
                a.high_product(b),
                a.middle_product(b),
                a.plus_words(b),
                a.running_sums(),
            ];
            let others = [
                a.lookup(small),
                L::lookup_long(&[first, third], long),
                L::repeat(a.bits()),
                L::repeat(a.sum_of_words().into()),
            ];
            results.extend(bytes.into_iter().chain(words).chain(others).map(L::row));
        }
    }
    let mut rng = Rng::with_seed(1);
    for _ in 0..2000 {
        let most = rng.u8(1..);
        let rows = [(); 3].map(|()| Row([(); 32].map(|()| if rng.bool() { rng.u8(..=most) } else { most })));
        let results = Vectors::available().into_iter().map(|vectors| {
            let mut results = Vec::new();
            lanes::run(vectors, Each(rows, &mut results));
            results
        });
        let results: Vec<_> = results.collect();
        assert!(results.iter().all(|each| *each == results[0]), "{rows:?}");
    }
}

#[test]
fn every_processor_finds_the_same_boards() {
    let (course, mut hunts) = (five_clues(), Vec::new());
    for vectors in Vectors::available() {
        hunts.push(hunt(&course, Standing::default(), 60_000, &mut Rng::with_seed(3), vectors));
    }
    assert!(hunts[0].0.iter().any(|board| board.score() > 450) && hunts.iter().all(|each| *each == hunts[0]));
}

/// The last board of a beam that cuts nothing, after checking each state's counts and breaks against its board.
fn exhaust<S: Size>(course: &Course, category: Category) -> Board {
    let levels = Levels::new(course, &Slots::new(course).unwrap(), &keys(), category, 0);
    let (mut stepper, mut batch) =
        (Stepper::<S>::new(&levels, Vectors::fastest()), Batch::first(start(course), 0));
    for depth in 0..course.len() {
        let fork = stepper.choose(batch, Room { floor: NO_FLOOR, width: 30_000, part: u16::MAX });
        if fork.children() == 0 {
            return fork.batch.board(course).unwrap();
        }
        batch = stepper.place(&fork, 0);
        let (state, board) =
            (batch.states.iter().min_by_key(|state| state.breaks).unwrap(), batch.board(course).unwrap());
        let (breaks, holes) = (
            board.breaks().len() - course.pins.breaks().len(),
            course.pins.placed() + depth + 1 - board.placed(),
        );
        let rest = &course.cells()[depth + 1..];
        let counts = match category {
            Category::Interior => promise::counts_before(&Course::inner(&board, rest)),
            _ if course.cells().iter().any(|&cell| board.grid().on_frame(cell)) => {
                promise::counts(&board, rest)
            }
            _ => promise::counts_before(&Course::new(&board, rest)),
        };
        match category {
            Category::Matches => assert_eq!((breaks, holes), (state.breaks.into(), 0)),
            Category::Interior => assert_eq!(holes, 0),
            _ => assert_eq!((breaks, holes), (0, state.breaks.into())),
        }
        for (colour, counts) in counts.into_iter().enumerate().skip(1) {
            assert_eq!((state.supply_of(colour as u8), state.slack_of(colour as u8)), counts);
        }
    }
    batch.board(course).unwrap()
}

/// The best that `count` makes of any way to fill `cells`, with no new break unless `breaks`, and with any left empty.
fn brute_force(board: &Board, cells: &[Cell], breaks: bool, count: &impl Fn(&Board) -> usize) -> usize {
    let Some((&cell, rest)) = cells.split_first() else { return count(board) };
    let mut best = if breaks { 0 } else { brute_force(board, rest, breaks, count) };
    for piece in board.unplaced() {
        for (placement, _) in board.puzzle().fits(piece, cell) {
            let mut next = board.clone();
            next.place(cell, placement).unwrap();
            if breaks || next.breaks().len() == board.breaks().len() {
                best = best.max(brute_force(&next, rest, breaks, count));
            }
        }
    }
    best
}

#[test]
fn a_beam_that_cuts_nothing_finds_the_best_in_each_category() {
    let mut with_holes = 0;
    for seed in 0..150 {
        let (board, region) = random_region(seed);
        let pins = board.without(&region);
        let order = &sweeps(&pins, &region)[seed as usize % 8];
        let (course, inner) = (Course::new(&pins, order), Course::inner(&pins, order));
        let most = brute_force(&pins, order, false, &Board::placed);
        assert_eq!(exhaust::<Small>(&course, Category::Clean).placed(), most, "seed {seed}");
        with_holes += usize::from(most < pins.placed() + order.len());
        let run = |board: &Board| order.iter().take_while(|&&cell| board.get(cell).is_some()).count();
        assert_eq!(
            run(&exhaust::<Large>(&course, Category::Prefix)),
            brute_force(&pins, order, false, &run),
            "seed {seed}"
        );
        if inner.len() <= 4 {
            let count = |board: &Board| Category::Interior.count(board);
            assert_eq!(
                count(&exhaust::<Small>(&inner, Category::Interior)),
                brute_force(&pins, &inner.cells(), true, &count),
                "seed {seed}"
            );
        }
    }
    assert!(with_holes > 30, "{with_holes}");
}

#[test]
fn a_beam_that_cuts_nothing_finds_the_fewest_breaks() {
    for seed in 0..150 {
        let (board, region) = random_region(seed);
        let pins = board.without(&region);
        let course = Course::new(&pins, &sweeps(&pins, &region)[seed as usize % 8]);
        let found = if seed % 2 == 0 {
            exhaust::<Small>(&course, Category::Matches)
        } else {
            exhaust::<Large>(&course, Category::Matches)
        };
        let fewest = fewest_breaks(&Claim::new(&board, region.clone(), 0).unwrap());
        assert_eq!(found.breaks_in(&region), fewest, "seed {seed}");
    }
}

#[test]
fn the_parts_of_a_batch_hold_each_child_once_and_no_future_twice() {
    let course = five_clues();
    let levels = Levels::new(&course, &Slots::new(&course).unwrap(), &keys(), Category::Matches, 0);
    let (mut stepper, mut batch) =
        (Stepper::<Small>::new(&levels, Vectors::fastest()), Batch::first(start(&course), 0));
    let mut merged = 0;
    for _ in 0..course.len() {
        let fork = Arc::new(stepper.choose(batch, Room { floor: NO_FLOOR, width: 700, part: 300 }));
        let origins =
            (0..fork.parts()).flat_map(|nth| fork.part(nth)).map(|it| (it.origin.parent, it.origin.fit));
        assert_eq!(origins.collect::<HashSet<_>>().len(), fork.children());
        batch = stepper.place(&fork, 0);
        merged += fork.part(0).len() - batch.states.len();
    }
    assert!(merged > 300 && batch.states.len() == 1, "{merged}");
}

#[test]
fn a_hunt_that_is_stored_and_taken_up_again_finds_the_same_boards() {
    let (course, vectors) = (five_clues(), Vectors::fastest());
    for (course, seed) in [(course.clone(), 1), (course.clone(), 2), (tail_of(&course), 3)] {
        let (whole, ..) = hunt(&course, Standing::default(), 400_000, &mut Rng::with_seed(seed), vectors);
        let (mut standing, mut rng, mut boards, mut sum) =
            (Standing::default(), Rng::with_seed(seed), Vec::new(), Cuts::default());
        let mut waited = 0;
        for _ in 0..10 {
            let (found, now, added) = hunt(&course, standing, 40_000, &mut rng, vectors);
            standing = serde_json::from_str(&serde_json::to_string(&now).unwrap()).unwrap();
            waited += standing.bookmarks.len();
            boards.extend(found);
            sum.add(&added);
        }
        assert!(waited >= 8 && boards.len() > 2 && boards[..] == whole[..boards.len()], "seed {seed}");
        assert_eq!((sum.lap, sum.width), (standing.cuts.lap, standing.cuts.width));
        let gap = |depth| (sum.tail(depth).unwrap_or(0.0) - standing.cuts.tail(depth).unwrap_or(0.0)).abs();
        assert!((0..course.len()).all(|depth| gap(depth) < 1e-5));
    }
}

/// The last 70 cells, after a good start.
fn tail_of(course: &Course) -> Course {
    let (boards, ..) = hunt(course, Standing::default(), 20_000, &mut Rng::with_seed(0), Vectors::fastest());
    let cells = course.cells().split_off(course.len() - 70);
    Course::new(&boards[0].without(&cells.iter().copied().collect()), &cells)
}

#[test]
fn a_false_standing_gives_legal_boards_or_none() {
    let (course, mut rng) = (five_clues(), Rng::with_seed(5));
    let (_, standing, _) = hunt(&course, Standing::default(), 50_000, &mut rng, Vectors::fastest());
    let text = serde_json::to_string(&standing).unwrap();
    let numbers: Vec<&str> =
        text.split(|it: char| !it.is_ascii_digit()).filter(|it| !it.is_empty()).collect();
    let mut tried = 0;
    for _ in 0..40 {
        let extreme = rng.choice(["0", "65535", "2147483647", "4294967295", "9223372036854775807"]).unwrap();
        if let Ok(standing) = serde_json::from_str(&text.replace(rng.choice(&numbers).unwrap(), extreme)) {
            let (boards, ..) = hunt(&course, standing, 5000, &mut rng, Vectors::fastest());
            assert!(boards.iter().all(|board| board.placed() == 256));
            tried += 1;
        }
    }
    assert!(tried > 10);
}

#[test]
fn regrowing_does_better_with_more_width_and_gives_a_board_after_a_stop() {
    let (course, control) = (tail_of(&five_clues()), Control::new());
    let region = (&course.pins, &course.cells()[..]);
    let total = |width| {
        (0..4)
            .map(|seed| keys().regrow(region, Category::Matches, width, seed, &control).unwrap()[0].score())
            .sum()
    };
    let (narrow, wide): (usize, usize) = (total(1), total(600));
    assert!(wide > narrow + 4, "{narrow} {wide}");
    control.stop();
    assert_eq!(keys().regrow(region, Category::Matches, 600, 0, &control).unwrap()[0].placed(), 256);
}

#[test]
fn a_prefix_with_no_piece_for_its_first_cell_ends_at_once() {
    let (keys, mut stuck) = (keys(), 0);
    for seed in 0..150 {
        let (board, region) = random_region(seed);
        let pins = board.without(&region);
        let order = &sweeps(&pins, &region)[0];
        if brute_force(&pins, &order[..1], false, &Board::placed) == pins.placed() {
            let boards = keys.regrow((&pins, order), Category::Prefix, 100, seed, &Control::new()).unwrap();
            assert_eq!(boards, [pins], "seed {seed}");
            stuck += 1;
        }
    }
    assert!(stuck > 0);
}
