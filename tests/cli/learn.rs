use serde_json::Value;

use crate::common::{Data, Run, Scratch, seamstress};
use crate::sample::Sample;

const STORED: &str = "tests/fixtures/format-1.clauses";
const BOARD: &str = "tests/fixtures/462.url";

fn json(args: &[&str]) -> Run {
    seamstress(&[args, &["--json"]].concat())
}

fn stored_lines() -> Vec<String> {
    let text = std::fs::read_to_string(format!("{}/{STORED}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    text.lines().map(String::from).collect()
}

#[test]
fn clauses_shorten_a_count_and_keep_its_answer() {
    let sample = Sample::new(4);
    let (clauses, puzzle) = (sample.scratch.path("all.clauses"), ["--puzzle", &sample.pieces]);
    let learned = json(&[&["learn", "-o", &clauses], &puzzle[..]].concat()).json(0);
    assert_eq!(json(&["check", &clauses]).json(0)["clauses"], learned["clauses"]);
    let plain = json(&[&["count"], &puzzle[..]].concat()).json(0);
    let pruned = json(&[&["count", "--clauses", &clauses, "--compare"], &puzzle[..]].concat()).json(0);
    assert_eq!(pruned["solutions"], plain["solutions"]);
    let saved = plain["placements"].as_i64().unwrap() - pruned["placements"].as_i64().unwrap();
    assert!(saved > 0 && pruned["saved"]["placements"] == saved, "{plain} {pruned}");

    for command in [&["count"][..], &["search"], &["certify", BOARD], &["repair", BOARD]] {
        json(&[command, &["--clauses", &clauses]].concat())
            .refused("line 1: this clause is for another puzzle");
    }
}

#[test]
fn a_stored_clause_file_opens_and_a_false_line_is_named() {
    assert_eq!(json(&["check", STORED]).json(0)["clauses"], stored_lines().len());
    let (scratch, last) = (Scratch::new(), stored_lines().len());
    let with_last = |edit: fn(&mut Value)| {
        let mut lines = stored_lines();
        let mut clause: Value = serde_json::from_str(&lines.pop().unwrap()).unwrap();
        edit(&mut clause);
        scratch.write("edited.clauses", format!("{}\r\n{clause}\r\n", lines.join("\r\n")))
    };
    let edits: [fn(&mut Value); 2] = [
        |clause| clause["max_breaks"] = (clause["max_breaks"].as_u64().unwrap() + 1).into(),
        |clause| clause["pins"] = "256".into(),
    ];
    for edit in edits {
        let answer = json(&["check", &with_last(edit)]).json(1);
        assert!(answer["reason"].as_str().unwrap().contains(&format!("line {last}:")), "{answer}");
    }
    for command in ["certify", "repair"] {
        let run = json(&[command, BOARD, "--region", "breaks", "--clauses", &with_last(edits[0])]);
        run.refused(&format!("line {last}: the clause is not proved"));
    }
    json(&["check", &with_last(|clause| clause["format"] = 2.into())]).refused("newer Seamstress");
    json(&["check", &with_last(|clause| clause["pins"] = "255".into())]).refused("256 cells");
    json(&["check", STORED, "--time", "0"]).json(3);
}

#[test]
fn a_clause_is_used_only_where_its_pins_are() {
    let (scratch, certify) = (Scratch::new(), ["certify", "--region", "breaks", "--clauses", STORED]);
    let certificate = scratch.path("proof.zip");
    let answer = json(&[&certify[..], &[BOARD, "-o", &certificate]].concat()).json(0);
    assert_eq!(answer["clauses"], 1);
    json(&["check", &certificate]).json(0);
    let answer = json(&["repair", BOARD, "--region", "breaks", "--clauses", STORED]).json(0);
    assert!(answer["optimal"] == true && answer["clauses"].as_u64() >= Some(1), "{answer}");

    let other = json(&["search", "--placements", "1e5", "--threads", "1"]).json(0);
    let answer =
        json(&[&certify[..], &[other["url"].as_str().unwrap(), "--max-breaks", "60"]].concat()).json(1);
    assert_eq!(answer["clauses"], 0);
}

#[test]
fn the_depth_first_search_strikes_what_clauses_rule_out() {
    let search = ["search", "--recipe", "five-clue", "--placements", "1e6", "--threads", "1"];
    let answer = json(&[&search[..], &["--clauses", STORED]].concat()).json(0);
    assert!(answer["savings"]["struck"].as_u64() > Some(5) && answer["placed"] == 256, "{answer}");
}

#[test]
fn learning_during_a_run_cuts_endgames_and_changes_no_verdict() {
    let recipe = r#"
        order = [{ by = "rows" }]
        [depth-first]
        breaks = [40, 44, 48, 50]
        probe = 56
        restart = 1_000_000
        [endgame]
        target = 111
        ladder = [{ gap = 100, rewind = 50, placements = 10_000_000 }]"#;
    let sample = Sample::new(8);
    let recipe = sample.scratch.write("recipe.toml", recipe);
    let savings = |flag: &str| {
        let search =
            ["search", "--puzzle", &sample.pieces, "--recipe", &recipe, "--keep", "108", "--threads", "1"];
        json(&[&search[..], &["--placements", "2e6", "--compare", flag]].concat()).json(0)["savings"].clone()
    };
    let (with, without) = (savings("--seed=0"), savings("--no-learn"));
    assert!(with["cut"].as_u64() > Some(0) && with["seconds_saved"].is_number(), "{with}");
    assert!(without["cut"] == 0 && without["placements_saved"] == 0, "{without}");
}

#[test]
fn known_answers_are_the_same_with_clauses() {
    let Some(data) = Data::find() else { return };
    let (scratch, mut used) = (Scratch::new(), 0);
    let clauses = scratch.path("region.clauses");
    for row in data.table("cases/regions.tsv") {
        let (board, fewest) = (data.board(&row["board"]), row["fewest"].parse::<usize>().unwrap());
        let run = |args: &[&str]| json(&[args, &[&board, "--region", &row["region"]]].concat());
        run(&["learn", "--time", "0.2", "-o", &clauses]).json(0);
        let certify = |k: usize| run(&["certify", "--clauses", &clauses, "--max-breaks", &k.to_string()]);
        certify(fewest).json(1);
        used += fewest.checked_sub(1).map_or(0, |k| certify(k).json(0)["clauses"].as_u64().unwrap());
        let repaired = run(&["repair", "--clauses", &clauses]).json(0);
        assert!(
            repaired["optimal"] == true && repaired["score"] == run(&["repair"]).json(0)["score"],
            "{row:?}"
        );
    }
    assert!(used > 30, "{used}");
}
