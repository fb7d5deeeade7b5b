use serde_json::Value;

use crate::common::{Scratch, seamstress};

fn estimate(args: &[&str]) -> Value {
    seamstress(&[&["estimate", "--json", "--rate", "1e8"], args].concat()).json(0)
}

#[track_caller]
fn assert_near(value: &Value, expected: f64, share: f64) {
    assert!((value.as_f64().unwrap() / expected - 1.0).abs() < share, "{value} is not {expected:e}");
}

fn ratio(one: &Value, other: &Value) -> Value {
    (one.as_f64().unwrap() / other.as_f64().unwrap()).into()
}

/// The cells of a 6x6 board by rows, one a line.
fn rows() -> String {
    (0..36).map(|cell| format!("{},{}\n", cell / 6, cell % 6)).collect()
}

#[test]
fn the_published_figures_are_met() {
    let centre = estimate(&["--order", "scan-bottom-left", "--clues", "centre", "--scores"]);
    assert_near(&centre["solutions"], 14_702.27, 1e-6);
    assert_near(&centre["nodes"], 1.36503e47, 1e-5);
    assert_near(&centre["expected_seconds"], 1.36503e39, 1e-5);
    for (depth, width) in [(1, 1.0), (3, 44.80), (16, 3.689e14), (157, 5.045e45)] {
        assert_near(&centre["widths"][depth - 1], width, 1e-3);
    }
    assert_near(&estimate(&["--clues", "none"])["solutions"], 11_526_580.0, 1e-6);
    assert_near(&estimate(&[])["solutions"], 4.097e-8, 1e-3);
    for (puzzle, solutions) in
        [("clue1", "2.6e11"), ("clue2", "7.6e36"), ("clue3", "8.2e8"), ("clue4", "4.9e34")]
    {
        assert_eq!(
            format!("{:.1e}", estimate(&["--puzzle", puzzle])["solutions"].as_f64().unwrap()),
            solutions
        );
    }
    let scores = &centre["scores"];
    assert_eq!((&scores[13]["score"], &scores[1]["owen"]), (&467.into(), &0.0.into()));
    // In exact fractions, this is 2.0456996988050e35.
    assert_near(&ratio(&scores[13]["owen"], &scores[0]["owen"]), 2.045_699_698_8e35, 1e-9);
    assert_near(&ratio(&scores[13]["max"], &scores[12]["max"]), 2.0 * 408.0 / 13.0, 1e-9);
}

#[test]
fn a_break_widens_the_tree_from_its_depth_on() {
    let [plain, broken] =
        [&[][..], &["--breaks", "201,206"]].map(|flags| estimate(&[&["--clues", "centre"], flags].concat()));
    assert_near(&ratio(&broken["widths"][200], &plain["widths"][200]), 1.0, 1e-9);
    assert!(ratio(&broken["widths"][201], &plain["widths"][201]).as_f64().unwrap() > 10.0);
    assert_eq!(estimate(&["--recipe", "blackwood"])["depths"].as_array().unwrap().len(), 10);
    seamstress(&["estimate", "--breaks", "256"]).refused("past the last cell");
    seamstress(&["estimate", "--breaks", &["9"; 101].join(",")]).refused("up to 100");
}

#[test]
fn an_order_is_read_however_it_was_saved() {
    let (scratch, named) = (Scratch::new(), estimate(&["--puzzle", "clue1", "--order", "scan-top-left"]));
    let swapped: String = (0..36).map(|cell| format!("{cell};{};{}\r\n", cell % 6, cell / 6)).collect();
    let list: Vec<[usize; 2]> = (0..36).map(|cell| [cell / 6, cell % 6]).collect();
    let files = [
        rows().into_bytes(),
        format!("\u{feff}My order\r\ndepth;col;row\r\n{swapped}").into_bytes(),
        format!("\u{feff}# by rows\n{}", rows()).encode_utf16().flat_map(u16::to_le_bytes).collect(),
        serde_json::to_vec_pretty(&list).unwrap(),
        b"order = [{ by = 'rows' }]\n[depth-first]\nbreaks = []\nrestart = 1".to_vec(),
    ];
    for file in files {
        let path = scratch.write("order", file);
        assert_eq!(estimate(&["--puzzle", "clue1", "--order", &path])["widths"], named["widths"]);
    }
}

#[test]
fn a_faulty_order_is_refused_with_its_cell() {
    let scratch = Scratch::new();
    let faults = [
        ("", "leaves out the cell 2,3"),
        ("0,4\n", "line 16: the cell 0,4 is repeated"),
        ("2,6\n", "line 16: the cell 2,6 is outside"),
        ("2\n", "line 16: `2` is not a row and a column"),
        ("2,x\n", "line 16: `x`"),
    ];
    for (line, hint) in faults {
        let path = scratch.write("order", rows().replace("2,3\n", line));
        seamstress(&["estimate", "--puzzle", "clue1", "--order", &path]).refused(hint);
    }
    seamstress(&["estimate", "--order", "zigzag"]).refused("spiral-in");
}

#[test]
fn orders_are_ranked_and_plotted() {
    let scratch = Scratch::new();
    let (order, plot) = (scratch.write("a&b", rows()), scratch.path("funnel.svg"));
    let run = seamstress(&[
        "estimate",
        "--puzzle",
        "clue1",
        "--order",
        "spiral-out",
        "--order",
        &order,
        "-o",
        &plot,
    ]);
    assert!(run.out.contains("never bounds") && run.out.contains("o spiral-out"), "{}{}", run.out, run.err);
    assert!(std::fs::read_to_string(plot).unwrap().contains("a&amp;b</text>"));
    seamstress(&["estimate", "-o", &scratch.path("funnel.png")]).refused(".svg");
}

#[test]
fn a_partial_board_is_sized_by_its_own_colours() {
    let board = "tests/fixtures/formats/board.url";
    let answer = estimate(&[board, "--region", "rows:0-12", "--sample", "--probes", "8"]);
    let pins = answer["widths"].as_array().unwrap().iter().take_while(|&width| width == 1.0).count();
    assert!(pins > 40, "{pins}");
    assert_near(&ratio(&answer["sample"]["widths"][pins + 20], &answer["widths"][pins + 20]), 1.0, 0.7);
    assert!(answer["sample"]["nodes_error"].as_f64().unwrap() > 0.0);
    seamstress(&["estimate", board, "--region", "cells:8,7"]).refused("no cell to fill");
}
