//! What was released stays: flags, JSON keys and stored formats. The fixtures only ever grow.

use serde_json::Value;

use crate::common::{Scratch, in_repository, program, seamstress};
use crate::manual::pages;

/// The lines of a list in `tests/fixtures/released/` that this build has, each split at its colon.
fn released(list: &'static str) -> impl Iterator<Item = (Vec<&'static str>, Vec<&'static str>)> {
    let is_built = |line: &&str| cfg!(feature = "campaign") || !line.starts_with("campaign");
    let lines = list.lines().filter(|line| !line.starts_with('#')).filter(is_built);
    lines
        .map(|line| line.rsplit_once(": ").unwrap())
        .map(|(one, other)| (one.split(' ').collect(), other.split(' ').collect()))
}

#[test]
fn every_released_flag_is_still_there() {
    for (command, flags) in released(include_str!("../fixtures/released/flags.txt")) {
        let help = seamstress(&[&command[..], &["--help"]].concat()).out.replace([',', '[', '\n'], " ");
        for flag in flags {
            // The old spellings are taken, but not shown.
            let is_old = flag == "--out" || flag == "--clean" && command != ["convert"];
            assert_eq!(help.contains(&format!("  {flag} ")), !is_old, "{command:?} {flag}");
            if is_old {
                let words =
                    if flag == "--out" { &[flag, "boards.v2", "--help"][..] } else { &[flag, "--help"] };
                assert_eq!(seamstress(&[&command[..], words].concat()).status, 0, "{command:?} {flag}");
            }
        }
    }
}

#[test]
fn every_released_key_is_still_there_and_in_the_manual() {
    let manual: String = pages().iter().map(|page| std::fs::read_to_string(page).unwrap()).collect();
    let scratch = Scratch::new();
    for (name, board) in [("weak.url", "448-hasty"), ("board.url", "463-five-clue")] {
        std::fs::copy(in_repository(&format!("instances/boards/{board}.url")), scratch.path(name)).unwrap();
    }
    scratch.write("none.sol", "s UNSATISFIABLE");
    for (args, keys) in released(include_str!("../fixtures/released/keys.txt")) {
        let output = program().args(&args).arg("--json").current_dir(scratch.0.path()).output().unwrap();
        let first = output.stdout.split(|&byte| byte == b'\n').next().unwrap();
        let answer: Value = serde_json::from_slice(first).unwrap_or_else(|_| panic!("{args:?}: {output:?}"));
        for key in keys {
            assert!(answer.pointer(&format!("/{key}")).is_some(), "{args:?} lacks {key}");
            assert!(manual.contains(&format!("`{}`", key.rsplit('/').next().unwrap())), "no page has {key}");
        }
    }
}

#[test]
fn a_recipe_of_each_format_runs_with_every_key() {
    for recipe in ["tests/fixtures/format-1.toml", "tests/fixtures/format-2.toml"] {
        let search = ["search", "--recipe", recipe, "--placements", "1e6", "--json"];
        assert_eq!(seamstress(&search).json(0)["placed"], 256);
    }
}

#[test]
fn a_newer_file_is_refused_as_newer_whatever_its_shape() {
    let (scratch, link) = (Scratch::new(), include_str!("../../instances/boards/463-five-clue.url").trim());
    let boards =
        scratch.write("boards.json", format!(r#"{{"seamstress": 2, "boards": [{{"url": "{link}"}}]}}"#));
    let (recipe, clauses) =
        (scratch.write("recipe.toml", "format = 3\n[new]"), scratch.write("clauses", r#"{"format":2}"#));
    let problem = scratch.write("problem.cnf", r#"c seamstress-claim {"version":2}"#);
    let claim = scratch.write("claim.cnf", r#"c seamstress-claim {"version":1,"claim":{"format":2}}"#);
    for args in [
        &["score", &boards][..],
        &["search", "--recipe", &recipe],
        &["estimate", "--order", &recipe],
        &["check", &clauses],
        &["decode", &problem, &problem],
        &["decode", &claim, &claim],
    ] {
        let run = seamstress(args);
        run.refused("it needs a newer Seamstress");
        assert_eq!(run.out, "");
    }
}
