//! Headings, typos and files that are of no layout: what is said of each.

use seamstress_core::puzzle::{Board, Clues, Design, Faces, Grid, Puzzle, Turn, generate};

use super::{assert_reads, greedy, outline, read, read_as, write};
use crate::{Format, PieceTable, ReadOptions, Reader, Writer, to_piece_file};

fn planted() -> Board {
    generate(&Design::new(Grid::new(5, 5).unwrap()), 3).unwrap()
}

fn lines(pieces: &[Faces], line: impl Fn(usize, [usize; 4]) -> String) -> String {
    (0..).zip(pieces).map(|(at, faces)| line(at, faces.0.map(|colour| colour.index())) + "\n").collect()
}

/// The note on a piece file, or its refusal.
fn said(text: &str) -> String {
    PieceTable::read(text.as_bytes(), "test", None)
        .map_or_else(|error| error.to_string(), |it| it.reading().unwrap_or("").into())
}

#[track_caller]
fn assert_says(text: &str, hint: &str) {
    assert!(said(text).contains(hint), "no `{hint}` in: {}", said(text));
}

#[test]
fn headings_give_the_side_order_however_they_are_spelt() {
    let puzzle = planted().puzzle().clone();
    let mirrored = lines(puzzle.table(), |_, [n, e, s, w]| format!("{n},{w},{s},{e}"));
    let pandas =
        lines(puzzle.table(), |at, [n, e, s, w]| format!("{at},P{at},a plain one,{n},{w},{s},{e},0.5"));
    for text in [
        format!("north_color,west_color,south_color,east_color\n{mirrored}"),
        format!("North Color,West Color,South Color,East Color\n{mirrored}"),
        format!("edge_n,edge_w,edge_s,edge_e\n{mirrored}"),
        format!("topEdge leftEdge bottomEdge rightEdge\n{mirrored}"),
        format!("# The sides are top, left, bottom and right.\n{mirrored}"),
        format!(",id,type,north,west,south,east,weight\n{pandas}"),
    ] {
        assert_eq!(PieceTable::read(text.as_bytes(), "test", None).unwrap().puzzle(), &puzzle, "{text}");
    }
    assert_says(
        &format!("haut,gauche,bas,droite\n{mirrored}"),
        "passed over the heading `haut,gauche,bas,droite`",
    );
    assert_says(&format!(",id,type,north,west,south,east,weight\n{pandas}"), "the column `type`");
    let listed = lines(puzzle.table(), |at, sides| format!("{}{sides:?}", if at == 0 { "" } else { "," }));
    assert_says(&format!("{{\"breite\": 5, \"pieces\": [{listed}]}}"), "passed over the key `breite`");
    let entry = read("wer,wo,wie,was\n139,8,7,2\n").remove(0);
    assert!(entry.reading.unwrap().contains("passed over the heading"));
}

#[test]
fn a_typo_in_the_official_pieces_is_named_with_the_right_piece() {
    let table = Puzzle::eternity2().table().to_vec();
    let name = |colour: usize| (colour * 7 + 3) % 23;
    let good = lines(&table, |_, [n, e, s, w]| [n, s, w, e].map(|side| name(side).to_string()).join(" "));
    for at in [0, 30, 100, 255] {
        let (right, other) = (good.lines().nth(at).unwrap(), good.lines().nth(at ^ 1).unwrap());
        let sides = Vec::from_iter(right.split(' '));
        let with_last = |last: usize| format!("{} {last}", sides[..3].join(" "));
        let exchanged = [sides[2], sides[1], sides[0], sides[3]].join(" ");
        for typo in [with_last(name(5)), with_last(name(0)), with_last(99), exchanged.clone(), other.into()]
            .iter()
            .filter(|it| *it != right)
        {
            let text =
                Vec::from_iter(good.lines().enumerate().map(|it| if it.0 == at { typo } else { it.1 }))
                    .join("\n");
            assert_says(&text, "the official pieces but for a typo on line");
            assert_says(&text, &format!("where piece {} is due", at + 1));
            if typo != other && *typo != exchanged {
                assert_says(&text, &format!("line {}, where piece {} is due: `{right}`", at + 1, at + 1));
            }
        }
    }
}

#[test]
fn a_set_of_another_kind_is_refused_as_such() {
    let (puzzle, mut rng) = (planted().puzzle().clone(), fastrand::Rng::with_seed(1));
    let plain = lines(puzzle.table(), |_, [n, e, s, w]| format!("{n} {e} {s} {w}"));
    assert_says(&format!("0 0 5 5\n{plain}"), "has no frame");
    assert_says(&format!("1 1 5 5\n{plain}"), "signed colours");
    assert_says(&lines(puzzle.table(), |_, [n, e, s, w]| format!("{n} {e} -{s} -{w}")), "signed colours");
    for _ in 0..20 {
        let unframed =
            String::from_iter((0..25).map(|_| [0; 4].map(|_| rng.u8(..8).to_string()).join(" ") + "\n"));
        assert_says(&format!("5 5\n{unframed}"), "has no frame");
    }
}

#[test]
fn a_bad_line_is_named_with_the_nearest_layout() {
    let board = planted();
    let good = to_piece_file(board.puzzle());
    for bad in ["1 2 3", "1 2 3 4 5", "1 2 x 4", "0 1 0 2", "oops no piece", "1 -- 2 3"] {
        let text =
            Vec::from_iter(good.lines().enumerate().map(|it| if it.0 == 7 { bad } else { it.1 })).join("\n");
        assert!(said(&text).starts_with("line 8: "), "{bad}: {}", said(&text));
        assert_says(&text, "`pieces header=rows,cols line=n,e,s,w`, the nearest layout");
    }
    let cells = board.grid().cells().map(|cell| board.get(cell).unwrap());
    let mut turns = Vec::from_iter(cells.map(|it| format!("{} {}", it.piece.index(), it.turn.quarters())));
    turns[11] = "77 1".into();
    let found = outline(&read_as(&board.puzzle().clone().into(), turns.join("\n")));
    assert!(
        found[0].0 == 12 && found[0].1.contains("no piece 77") && found[0].1.contains("line=piece,turns"),
        "{found:?}"
    );
}

#[test]
fn et2_is_read_both_as_its_program_writes_it_and_half_turned_in_wide_cells() {
    let table = PieceTable::from(Puzzle::eternity2());
    let reader = Reader::new(&table, ReadOptions { from: Some(Format::Et2), ..ReadOptions::default() });
    let full = greedy(1, Clues::All);
    for region in ["cells:0,0", "frame", "rows:0-2+rows:4-15+cols:0-2+cols:4-15"] {
        let board = full
            .without(&region.parse::<seamstress_core::puzzle::RegionSpec>().unwrap().resolve(&full).unwrap());
        let cell = |cell| match board.get(cell) {
            Some(it) => format!("{:4}/{}", it.piece.number(), Turn::new(it.turn.quarters() + 2).quarters()),
            None => " ---/-".into(),
        };
        let wide = Vec::from_iter(board.grid().cells().map(cell))
            .chunks(16)
            .map(|row| row.join(" ") + "\n")
            .collect();
        let true_one = write(&board, Format::Et2);
        assert!(true_one.lines().all(|line| line.len() == 96));
        for text in [true_one, format!("# numbering=half-turned\n{wide}"), wide] {
            assert_reads(&text, &board);
            assert_eq!(reader.boards(text.as_bytes()).next().unwrap().board.as_ref(), Some(&board));
        }
    }
    assert!(write(&full, Format::Et2).lines().nth(8).unwrap().contains(" 139/2"));
    let small = planted();
    let text = Writer::new(&small.puzzle().clone().into(), Format::Et2).unwrap().text(&small, None).unwrap();
    let corner = small.get(small.grid().cell(0)).unwrap();
    assert!(text.starts_with(&format!("{:4}/{}", corner.piece.number(), (corner.turn.quarters() + 2) % 4)));
    assert_reads(text, &small);
}

#[test]
fn turns_that_nothing_settles_are_said_to_be_a_guess() {
    let mut numbers = vec!["--"; 256];
    (numbers[8 * 16 + 7], numbers[3 * 16 + 3]) = ("138", "99");
    let entry = read(Vec::from_iter(numbers.chunks(16).map(|row| row.join(" "))).join("\n")).remove(0);
    assert_eq!(entry.board.unwrap().clues_in_place().len(), 1);
    assert!(entry.reading.unwrap().contains("a guess at the turn of 3,3"));
}

#[test]
fn the_official_pieces_with_one_colour_split_in_two_are_another_puzzle() {
    let mut seen = 0;
    let mut name = |colour: usize| {
        seen += usize::from(colour == 22);
        (colour + usize::from(colour == 22 && seen % 2 == 0)).to_string()
    };
    let puzzle = Puzzle::eternity2();
    let text =
        String::from_iter(puzzle.table().iter().map(|it| it.0.map(|it| name(it.index())).join(" ") + "\n"));
    assert_says(&text, "not the official pieces");
}

#[test]
fn a_hint_with_a_blank_for_its_piece_is_not_an_empty_cell() {
    super::assert_refused("piece,row,col,turns\n139,8,7,2\n,2,2,3\n", "the piece is missing");
}

#[test]
fn hints_of_three_values_may_have_them_in_any_order() {
    let clues = Clues::All.board(&Puzzle::eternity2());
    let hints = [(139, 135, 2), (208, 34, 3), (255, 45, 3), (181, 210, 3), (249, 221, 0)];
    assert_reads(hints.map(|(piece, cell, turns)| format!("{piece} {cell} {turns}\n")).concat(), &clues);
    assert_reads(hints.map(|(piece, cell, turns)| format!("{turns},{piece},{cell}\n")).concat(), &clues);
}

#[test]
fn a_size_may_give_the_width_first() {
    let board = generate(&Design::new(Grid::new(4, 6).unwrap()), 3).unwrap();
    let table = PieceTable::from(board.puzzle().clone());
    let laid_out =
        |layout: &str| Writer::in_layout(&table, &layout.parse().unwrap()).unwrap().text(&board, None);
    assert_reads(laid_out("width-first").unwrap(), &board);
    let own =
        Reader::new(&Puzzle::eternity2().into(), ReadOptions { own_puzzle: true, ..ReadOptions::default() });
    let colours = laid_out("board header=rows,cols line=n,e,s,w row-a-line").unwrap();
    assert_eq!(own.boards(colours.as_bytes()).next().unwrap().board.unwrap().edges(), board.edges());
    let odd = "board header=cols,rows line=_,n,e,s,w";
    let (own, colours) = (own.with_layout(&odd.parse().unwrap()), laid_out(odd).unwrap());
    assert_eq!(own.boards(colours.as_bytes()).next().unwrap().board.unwrap().edges(), board.edges());
    let sideways = to_piece_file(board.puzzle()).replacen("4 6", "6 4", 1);
    let sideways = PieceTable::read(sideways.as_bytes(), "test", None).unwrap();
    assert!(outline(&read_as(&sideways, write(&board, Format::Grid)))[0].1.contains("`header=cols,rows`"));
}

#[test]
fn a_spreadsheet_of_pieces_may_have_a_total_and_is_told_what_it_lacks() {
    let puzzle = planted().puzzle().clone();
    let rows = lines(puzzle.table(), |at, [n, e, s, w]| format!("{at},{n},{e},{s},{w}"));
    let summed = format!("id,north,east,south,west\n{rows}Total,70,81,69,74\n");
    assert_eq!(PieceTable::read(summed.as_bytes(), "test", None).unwrap().puzzle(), &puzzle);
    let short = lines(puzzle.table(), |at, [n, e, s, _]| format!("{at},{n},{e},{s}"));
    assert_says(&format!("id,north,east,south\n{short}"), "the heading `id,north,east,south`");
    let listed = lines(puzzle.table(), |at, sides| format!("{}{sides:?}", if at == 0 { "" } else { "," }));
    assert_says(&format!("{{\"n\": null, \"m\": 5, \"pieces\": [{listed}]}}"), "the key `n` is not a number");
}

#[test]
fn an_order_may_have_empty_rows_but_no_damaged_one() {
    let pins = Board::empty(planted().puzzle());
    let cells = String::from_iter(pins.grid().cells().map(|cell| format!("{cell}\n,\n")));
    assert!(crate::read_order(format!("row,col\n{cells}").as_bytes(), &pins).is_ok());
    let error = crate::read_order(format!("row,col\nNaN,0\n{cells}").as_bytes(), &pins).err().unwrap();
    assert!(error.to_string().starts_with("line 2: `NaN`"), "{error}");
}
