use std::collections::HashSet;

use serde_json::Value;

use crate::common::{Scratch, seamstress};

fn search(args: &[&str]) -> Value {
    seamstress(&[&["search", "--json", "--threads", "1"], args].concat()).json(0)
}

fn score(file: &str) -> Value {
    seamstress(&["score", "--json", file]).json(0)
}

#[test]
fn each_kept_board_is_saved_once_with_its_clues() {
    let scratch = Scratch::new();
    let found = search(&["--placements", "4e6", "--keep", "450", "-o", &scratch.path("new/boards/")]);
    assert!(
        found["best"].as_u64() >= Some(455) && found["placements"].as_u64() <= Some(4_000_000),
        "{found}"
    );
    let files = std::fs::read_dir(scratch.path("new/boards")).unwrap();
    let boards: Vec<Value> = files.map(|file| score(file.unwrap().path().to_str().unwrap())).collect();
    assert_eq!(boards.iter().map(|board| &board["id"]).collect::<HashSet<_>>().len(), found["boards"]);
    assert!(boards.iter().all(|board| board["score"].as_u64() >= Some(450) && board["clues"] == 5));
    assert!(boards.iter().any(|board| board["edges"] == found["edges"] && board["score"] == found["best"]));
}

#[test]
fn every_recipe_ends_with_a_full_board_that_depends_only_on_its_seed() {
    for (recipe, clues) in
        [("default", "none"), ("five-clue", "all"), ("blackwood", "centre"), ("verhaard", "all")]
    {
        let run =
            |seed| search(&["--recipe", recipe, "--clues", clues, "--placements", "600000", "--seed", seed]);
        let (first, again, other) = (run("1"), run("1"), run("2"));
        assert_eq!(first["placed"], 256, "{recipe}");
        assert_eq!(
            (&first["edges"], &first["placements"]),
            (&again["edges"], &again["placements"]),
            "{recipe}"
        );
        assert_ne!(first["edges"], other["edges"], "{recipe}");
    }
}

#[test]
fn there_is_a_board_however_little_is_allowed() {
    for recipe in ["default", "five-clue", "verhaard"] {
        assert_eq!(search(&["--recipe", recipe, "--placements", "1"])["placed"], 256);
        assert_eq!(search(&["--recipe", recipe, "--time", "0"])["placed"], 256);
    }
}

#[test]
fn a_partial_board_keeps_its_pieces_and_ends_once_its_best_is_proved() {
    let whole = search(&["--placements", "300000"]);
    let edges = whole["edges"].as_str().unwrap();
    let partial = Scratch::new();
    let file = partial.write("partial.txt", format!("{}{}", &edges[..960], "a".repeat(64)));
    let finished = search(&[&file]);
    assert_eq!(finished["edges"].as_str().unwrap()[..960], edges[..960]);
    assert!(finished["best"].as_u64() >= whole["best"].as_u64() && finished["placed"] == 256);
    assert_eq!(search(&[&file, "--pin", "cells:15,0"])["placed"], 255);
    assert_eq!(search(&[whole["url"].as_str().unwrap(), "--keep", "0"])["edges"], edges);
}

#[test]
fn a_small_puzzle_is_solved() {
    assert_eq!(search(&["--puzzle", "clue2"])["best"], 126);
}

#[test]
fn a_clean_board_has_holes_and_no_breaks() {
    let found = search(&["--clean", "--placements", "500000"]);
    let board = score(found["url"].as_str().unwrap());
    assert_eq!((&board["breaks"], &board["clues"], &board["placed"]), (&0.into(), &5.into(), &found["best"]));
    assert!(found["best"].as_u64() >= Some(242), "{found}");
}

#[test]
fn a_printed_recipe_can_be_edited_and_its_faults_are_placed() {
    let (scratch, text) = (Scratch::new(), seamstress(&["search", "--print-recipe"]).out);
    let saved = scratch.write("windows.toml", format!("\u{feff}{}", text.replace('\n', "\r\n")));
    assert_eq!(
        search(&["--recipe", &saved, "--placements", "1e5"])["edges"],
        search(&["--placements", "1e5"])["edges"]
    );
    let misspelt = scratch.write("bad.toml", text.replace("turn =", "trun ="));
    seamstress(&["search", "--recipe", &misspelt]).refused("bad.toml: line 3: unknown field `trun`");
    seamstress(&["search", "--recipe", "blackwod"]).refused("The built-in recipes are default");
    seamstress(&["search", "--recipe", "blackwood", "--puzzle", "clue1"]).refused("past the last cell");
    seamstress(&["search", "--out", &saved]).refused("cannot write in it");
    seamstress(&["search", "-o", "one.url", "-o", "boards"]).refused("at most one file and one folder");
    seamstress(&["search", "-o", "docs", "--out", "boards"]).refused("Give only one");
    seamstress(&["man", "-o", "seamstress.1"]).refused("fills a folder");
    seamstress(&["search", "--placements", "1.5"]).refused("whole number");
}

#[test]
fn bench_repeats_its_count() {
    let count = || seamstress(&["bench", "--quick", "--json"]).json(0)["placements"].as_u64().unwrap();
    assert_eq!(count(), count());
}

#[test]
fn each_board_that_is_counted_is_saved_and_the_extension_picks_the_format() {
    let sample = crate::sample::Sample::new(4);
    let (out, best) = (sample.scratch.path("out/"), sample.scratch.path("best.json"));
    let args = ["--puzzle", &sample.pieces, "--keep", "20", "--placements", "1e5", "-o", &out, "-o", &best];
    let found = seamstress(&[&["search", "--json"], &args[..]].concat()).json(0);
    assert_eq!(found["boards"], std::fs::read_dir(out).unwrap().count());
    assert!(std::fs::read_to_string(best).unwrap().contains("\"seamstress\":1"));
}

#[test]
fn it_says_when_boards_are_not_saved_or_not_new() {
    let (scratch, hunt) =
        (Scratch::new(), ["search", "--placements", "3e5", "--threads", "1", "--keep", "400"]);
    assert!(seamstress(&[&hunt[..], &["--json"]].concat()).err.contains("not saved"));
    let save = || seamstress(&[&hunt[..], &["--out", &scratch.path("boards")]].concat());
    let (first, again) = (save(), save());
    assert!(first.out.contains("Saved") && first.err.is_empty(), "{}", first.err);
    assert!(again.out.contains("Nothing new") && again.err.contains("--seed"), "{}", again.out);
}

#[test]
fn the_score_is_out_of_the_seams_that_the_filled_cells_have() {
    assert!(seamstress(&["search", "--pin", "frame", "--placements", "1e5"]).out.contains(" of 364,"));
}
