//! `certify --shard`.

use std::path::{Path, PathBuf};
use std::process::Stdio;

use crate::common::{Run, Scratch, program, seamstress};
use crate::sample::{PROVERS, Sample};

/// It cannot be improved at its breaks. Both engines split that claim into several cases.
const BOARD: &str = "tests/fixtures/462.url";

fn certify(grade: &str, certificate: &str, more: &[&str]) -> Run {
    seamstress(&[&["certify", BOARD, "--proof", grade, "-o", certificate, "--json"], more].concat())
}

fn saved(certificate: &str, ending: &str) -> Vec<PathBuf> {
    let paths =
        std::fs::read_dir(format!("{certificate}.resume")).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.to_str().unwrap().ends_with(ending)).collect()
}

#[test]
fn a_claim_is_proved_only_when_every_shard_has_run() {
    for (_, grade) in PROVERS {
        let scratch = Scratch::new();
        let certificate = scratch.path("proof.zip");
        for shard in ["0/3", "2/3", "0/3", "2/6", "999/1000"] {
            let answer = certify(grade, &certificate, &["--shard", shard]).json(3);
            assert!(answer["verdict"] == "unknown" && answer["awaited"].as_u64() > Some(0), "{answer}");
            assert!(!Path::new(&certificate).exists());
        }
        assert!(
            certify(grade, &certificate, &["--shard", "1/3", "--time", "0"]).json(3)["awaited"].is_null()
        );
        let last = certify(grade, &certificate, &["--shard", "1/3"]).json(0);
        let joined = certify(grade, &certificate, &[]).json(0);
        assert!(joined["resumed"].as_u64() > last["resumed"].as_u64());
        assert_eq!(seamstress(&["check", &certificate, "--json"]).json(0)["verdict"], "accepted");
        assert!(!Path::new(&format!("{certificate}.resume")).exists());
    }
}

#[test]
fn shards_that_start_together_follow_one_plan() {
    let scratch = Scratch::new();
    let certificate = scratch.path("proof.zip");
    let start = |(index, time)| {
        let mut shard = program();
        shard.args(["certify", BOARD, "-o", &certificate, "--shard", &format!("{index}/4"), "--time", time]);
        shard
            .current_dir(env!("CARGO_MANIFEST_DIR"))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap()
    };
    // The first has little time to plan, and may not finish its share.
    for mut shard in [(0, "0.03"), (1, "1h"), (2, "1h"), (3, "1h")].map(start) {
        assert!(matches!(shard.wait().unwrap().code(), Some(0 | 3)));
    }
    assert_eq!(saved(&certificate, "plan.json").len(), 1);
    assert_eq!(certify("auto", &certificate, &["--shard", "0/4"]).json(0)["verdict"], "proved");
}

#[test]
fn damaged_work_does_not_count() {
    let scratch = Scratch::new();
    let certificate = scratch.path("proof.zip");
    certify("replay", &certificate, &["--shard", "0/2"]).json(3);
    let list = &saved(&certificate, "units")[0];
    std::fs::write(list, std::fs::read_to_string(list).unwrap().replacen("\n0 ", "\n1 ", 1)).unwrap();
    assert_eq!(certify("replay", &certificate, &["--shard", "1/2"]).json(3)["awaited"], 1);
    std::fs::write(&saved(&certificate, "plan.json")[0], "{").unwrap();
    certify("replay", &certificate, &["--shard", "0/2"]).refused("plan.json: the shards' plan is damaged");
    assert!(!Path::new(&certificate).exists());
    seamstress(&["certify", BOARD, "--shard", "0/2"]).refused("--output");
    certify("replay", &certificate, &["--shard", "2/2"]).refused("no shard 2/2");
}

#[test]
fn a_filling_that_one_shard_finds_reaches_the_others() {
    let sample = Sample::new(6);
    for (_, grade) in PROVERS {
        let certificate = sample.scratch.path(grade);
        let shard = |index| {
            sample.run("certify", &["--proof", grade, "-o", &certificate, "--shard", &format!("{index}/4")])
        };
        let statuses = [3, 2, 1, 0, 1, 2, 3].map(|index| shard(index).status);
        assert!(!statuses.contains(&0) && statuses[3..] == [1; 4], "{statuses:?}");
        let joined = sample.run("certify", &["--proof", grade, "-o", &certificate]).json(1);
        assert!(
            joined["score"].as_u64() > Some(sample.board.score() as u64) && !Path::new(&certificate).exists()
        );
    }
}
