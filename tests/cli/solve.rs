use std::collections::HashSet;

use seamstress::format::to_piece_file;
use seamstress::puzzle::{Board, Colour, Design, Faces, Grid, Puzzle, generate};

use crate::common::{Data, Scratch, seamstress};
use crate::score::objects;

fn planted(size: usize, (frame, inner): (usize, usize)) -> Board {
    let mut design = Design::new(Grid::new(size, size).unwrap());
    (design.frame_colours, design.inner_colours) = (frame, inner);
    generate(&design, 5).unwrap()
}

/// The file of a planted puzzle, in which `spoil` has changed an inner piece with four colours.
fn spoilt(scratch: &Scratch, board: &Board, spoil: impl Fn(&mut [Colour; 4])) -> String {
    let mut pieces = board.puzzle().table().to_vec();
    let is_varied =
        |faces: &&mut Faces| HashSet::from(faces.0).len() == 4 && !faces.0.contains(&Colour::GREY);
    spoil(&mut pieces.iter_mut().find(is_varied).unwrap().0);
    scratch.write("spoilt.txt", to_piece_file(&Puzzle::new("spoilt", board.grid(), pieces).unwrap()))
}

#[test]
fn the_clue_puzzles_are_solved() {
    for (puzzle, seams) in [("clue1", 60), ("clue2", 126), ("clue3", 60), ("clue4", 126)] {
        let solved = seamstress(&["solve", "--puzzle", puzzle, "--json"]).json(0);
        assert!(solved["verdict"] == "solved" && solved["solutions"][0] == solved["edges"]);
        let scored = seamstress(&["score", solved["url"].as_str().unwrap(), "--puzzle", puzzle, "--json"]);
        assert_eq!(scored.json(0)["score"], seams);
    }
}

/// The number of boards that `solve` lists with no limit, and the number that `count` counts.
fn listed_and_counted(pieces: &str, scratch: &Scratch) -> (usize, usize) {
    let file = scratch.path("all.csv");
    let solved = seamstress(&["solve", "--puzzle", pieces, "--limit", "all", "-o", &file, "--json"]).json(0);
    let saved = objects(&seamstress(&["score", &file, "--puzzle", pieces, "--json"]));
    assert!(solved["complete"] == true && saved.iter().all(|board| board["breaks"] == 0));
    assert_eq!(
        solved["solutions"],
        saved.iter().map(|board| board["edges"].clone()).collect::<serde_json::Value>()
    );
    let counted = seamstress(&["count", "--puzzle", pieces, "--json"]).json(0)["solutions"].as_u64().unwrap();
    (
        HashSet::<String>::from_iter(saved.iter().map(|board| board["edges"].to_string())).len(),
        counted as usize,
    )
}

#[test]
fn with_no_limit_it_lists_what_count_counts() {
    let (scratch, board) = (Scratch::new(), planted(4, (3, 4)));
    let (puzzle, table) = (board.puzzle(), board.puzzle().table());
    // `count` tells identical pieces apart, and the like turns of one piece.
    let alike = |nth: usize| {
        let twins = table[..=nth].iter().filter(|other| other.kind() == table[nth].kind());
        twins.count() * 4 / table[nth].distinct_turns().count()
    };
    let (listed, counted) = listed_and_counted(&scratch.write("pieces.txt", to_piece_file(puzzle)), &scratch);
    assert_eq!(listed * (0..table.len()).map(alike).product::<usize>(), counted);
}

#[test]
fn owens_sets_have_their_published_solutions() {
    let Some(data) = Data::find() else { return };
    let is_quick = |name: &str| ["4x4", "5x5", "6x6"].iter().any(|size| name.ends_with(size));
    for row in data.table("data/small/counts.tsv").iter().filter(|row| is_quick(&row["name"])) {
        let all = 4 * row["solutions"].parse::<usize>().unwrap();
        let pieces = data.path(format!("data/small/{}.txt", row["name"]));
        assert_eq!(listed_and_counted(&pieces, &Scratch::new()), (all, all), "{pieces}");
    }
}

#[test]
fn none_comes_with_a_certificate_from_one_run_or_from_shards() {
    let scratch = Scratch::new();
    let pieces = spoilt(&scratch, &planted(5, (4, 9)), |sides| sides.swap(0, 1));
    let solve = |flags: &[&str]| seamstress(&[&["solve", "--puzzle", &pieces, "--json"], flags].concat());
    assert_eq!(seamstress(&["count", "--puzzle", &pieces, "--json"]).json(0)["solutions"], 0);
    let (whole, shared) = (scratch.path("whole.zip"), scratch.path("shared.zip"));
    assert_eq!(solve(&["-o", &whole]).json(1)["verdict"], "none");
    assert!(solve(&["-o", &scratch.path("solved.png")]).json(1)["certificate"].is_null());
    // The shard that has no unit of so small a search cannot know.
    assert_eq!(solve(&["-o", &shared, "--shard", "2/3"]).json(3)["verdict"], "unknown");
    let others = ["1/3", "0/3"].map(|shard| solve(&["-o", &shared, "--shard", shard]).status);
    assert_eq!((others[1], solve(&["-o", &shared]).json(1)["certificate"].as_str()), (1, Some(&shared[..])));
    for certificate in [whole, shared] {
        let checked = seamstress(&["check", &certificate, "--puzzle", &pieces, "--json"]).json(0);
        assert_eq!((checked["region"].as_array().unwrap().len(), &checked["max_breaks"]), (25, &0.into()));
    }
    solve(&["-o", &scratch.path("list"), "--shard", "0/2", "--limit", "2"]).refused("one board");
}

#[test]
fn a_mistyped_colour_is_found_without_a_search() {
    let (scratch, unused) = (Scratch::new(), Colour::new(25).unwrap());
    let (pieces, file) =
        (spoilt(&scratch, &planted(10, (4, 11)), |sides| sides[0] = unused), scratch.path("no"));
    assert_eq!(
        seamstress(&["solve", "--puzzle", &pieces, "-o", &file, "--json"]).json(1)["method"],
        "supply"
    );
    assert_eq!(seamstress(&["check", &file, "--json"]).json(0)["bound"], 179);
}

#[test]
fn a_board_with_a_break_is_refused_and_a_hard_one_is_unknown() {
    seamstress(&["solve", "instances/boards/463-five-clue.url"]).refused("convert --clean");
    let outcome = seamstress(&["solve", "--time", "0.3", "--json"]);
    // On a busy machine it may be stopped before it has begun.
    if outcome.status != 3 || !outcome.out.is_empty() {
        let outcome = outcome.json(3);
        assert!(outcome["verdict"] == "unknown" && outcome["score"].as_u64() > Some(400), "{outcome}");
    }
}
