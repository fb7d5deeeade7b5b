use serde_json::Value;

use crate::common::{Data, Run, seamstress};
use crate::sample::{PROVERS, Sample};

/// Checks with `certify` that the core's claim is true, and false without any one of its pins.
fn needs_each_pin(core: &Value, certify: impl Fn(&str, &[&str]) -> Run) {
    let cells: Vec<String> =
        core["region"].as_array().unwrap().iter().map(|cell| format!("{},{}", cell[0], cell[1])).collect();
    let (region, budget) = (format!("cells:{}", cells.join(";")), core["max_breaks"].to_string());
    let (edges, args) = (core["edges"].as_str().unwrap(), ["--region", &region, "--max-breaks", &budget]);
    assert_eq!(core["minimal"], true);
    certify(edges, &args).json(0);
    let pins: Vec<usize> = (0..edges.len()).step_by(4).filter(|&at| &edges[at..at + 4] != "aaaa").collect();
    assert_eq!(core["pins"], pins.len());
    for at in pins {
        certify(&format!("{}aaaa{}", &edges[..at], &edges[at + 4..]), &args).json(1);
    }
}

#[test]
fn a_core_is_minimal_and_has_a_certificate() {
    let sample = Sample::new(6);
    let certificate = sample.scratch.path("core.zip");
    for (solver, _) in PROVERS {
        let args = ["--region", "rect:0,0-2,2", "--max-breaks", "0", "--solver", solver, "-o", &certificate];
        let core = sample.run("core", &args).json(0);
        assert!(core["pins"].as_u64().unwrap() < 27);
        needs_each_pin(&core, |edges, args| sample.run_on(edges, "certify", args));
        assert_eq!(seamstress(&["check", &certificate, "--json"]).json(0)["edges"], core["edges"]);
    }
}

#[test]
fn a_false_claim_has_no_core() {
    let answer = Sample::new(6).run("core", &["--region", "breaks"]).json(1);
    assert_eq!((&answer["verdict"], &answer["minimal"]), (&"refuted".into(), &false.into()));
}

#[test]
fn a_dead_partial_board_has_a_minimal_core() {
    let Some(data) = Data::find() else { return };
    let core =
        seamstress(&["core", &data.board("partial/230-blackwood"), "--region", "empty", "--json"]).json(0);
    needs_each_pin(&core, |edges, args| {
        let link = format!("https://e2.bucas.name/#board_w=16&board_h=16&board_edges={edges}");
        seamstress(&[&["certify", &link, "--json"], args].concat())
    });
}
