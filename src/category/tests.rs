//! The counts against their definitions, followed step by step.

use fastrand::Rng;

use super::*;
use crate::puzzle::{Cell, Clues, Seam};
use crate::testing::{random_board, random_cells};

fn longest_scan(board: &Board) -> usize {
    let run = |(by_rows, down, right): (bool, i32, i32)| {
        let mut cells: Vec<Cell> = board.grid().cells().collect();
        cells.sort_by_key(|cell| {
            let (row, col) = (down * cell.row() as i32, right * cell.col() as i32);
            if by_rows { (row, col) } else { (col, row) }
        });
        let is_whole = |start: &[Cell]| {
            let inside = |seam: &Seam| seam.cells().iter().all(|cell| start.contains(cell));
            start.iter().all(|&cell| board.get(cell).is_some()) && !board.breaks().iter().any(inside)
        };
        (1..=cells.len()).take_while(|&length| is_whole(&cells[..length])).count()
    };
    (0..8).map(|scan| run((scan < 4, 1 - (scan & 2), 1 - 2 * (scan & 1)))).max().unwrap()
}

#[test]
fn the_counts_are_what_their_definitions_say() {
    for mut rng in (0..400).map(Rng::with_seed) {
        let (full, holes) = (random_board(&mut rng), rng.usize(..4));
        let (grid, board) = (full.grid(), full.without(&random_cells(&mut rng, full.grid().cells(), holes)));
        let inner = || grid.seams().filter(|seam| seam.cells().iter().all(|&cell| !grid.on_frame(cell)));
        let counts = Counts::of(board.layout(), board.puzzle());
        assert_eq!(counts.score, board.score());
        assert_eq!(counts.clean, board.cleaned(&board.clues_in_place()).unwrap().placed());
        assert_eq!(counts.prefix, longest_scan(&board));
        assert_eq!(
            counts.interior,
            inner().filter(|&seam| board.layout().agrees(seam) == Some(true)).count()
        );
        assert_eq!(Category::Interior.most(board.puzzle()), inner().count());
    }
}

#[test]
fn a_category_is_read_as_it_is_written() {
    for &category in Category::ALL {
        assert_eq!(category.to_string().to_uppercase().parse(), Ok(category));
        assert_eq!(serde_json::json!(category), category.name());
    }
    assert!("best".parse::<Category>().unwrap_err().to_string().contains("matches, clean"));
}

#[test]
fn a_board_is_held_against_the_record_for_its_clues() {
    let puzzle = Puzzle::eternity2();
    let against = |category: Category, clues: Clues| category.standing(&clues.board(&puzzle)).unwrap();
    let counts = |clues| Vec::from_iter(Category::ALL.iter().map(|&it| against(it, clues).record.count));
    assert_eq!(counts(Clues::All), [466, 245, 230, 358]);
    assert_eq!(counts(Clues::Centre), [470, 249, 230, 358]);
    assert_eq!(Category::Matches.standing(&Board::empty(&Puzzle::named("clue1").unwrap())), None);

    let clean = |count, clues| Standing { count, ..against(Category::Clean, clues) };
    assert!(clean(243, Clues::All).to_string().contains("is 2 short of"));
    assert!(clean(247, Clues::All).to_string().contains("ABOVE") && !clean(247, Clues::All).is_above());
    assert!(clean(248, Clues::All).to_string().contains("may be a new record"));
    assert!(clean(249, Clues::Centre).to_string().contains("equals"));
    assert!(clean(250, Clues::Centre).is_above() && !clean(250, Clues::None).is_above());
}
