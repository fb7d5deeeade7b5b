use std::io::Write;

use serde_json::{Value, json};
use zip::write::SimpleFileOptions;

use crate::common::{Data, Run, Scratch, seamstress};
use crate::sample::Sample;

const METHODS: [&[&str]; 7] = [
    &["--method", "supply"],
    &["--method", "pairing"],
    &["--method", "pairing", "--rotations", "consistent"],
    &["--method", "assignment"],
    &["--method", "placement"],
    &["--method", "claims"],
    &[],
];

fn bound(args: &[&str]) -> Run {
    seamstress(&[&["bound", "--json"], args].concat())
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

/// The reason why `check` rejects an example certificate after `edit` has changed its claim and its evidence.
#[track_caller]
fn rejected(example: &str, edit: impl FnOnce(&mut Value, &mut Value)) -> String {
    let path = format!("{}/certificates/{example}-bound.zip", env!("CARGO_MANIFEST_DIR"));
    let mut original = zip::ZipArchive::new(std::fs::File::open(path).unwrap()).unwrap();
    let names = ["claim.json", "proof.json"];
    let [mut claim, mut proof]: [Value; 2] =
        names.map(|name| serde_json::from_reader(original.by_name(name).unwrap()).unwrap());
    edit(&mut claim, &mut proof["evidence"]);
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, member) in names.into_iter().zip([claim, proof]) {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        write!(zip, "{member}").unwrap();
    }
    let scratch = Scratch::new();
    let tampered = scratch.write("tampered.zip", zip.finish().unwrap().into_inner());
    seamstress(&["check", &tampered, "--json"]).json(1)["reason"].as_str().unwrap().to_owned()
}

fn add(value: &mut Value, more: i64) {
    *value = (value.as_i64().unwrap() + more).into();
}

#[test]
fn every_method_writes_a_certificate_of_its_ceiling() {
    let sample = Sample::new(6);
    let certificate = sample.scratch.path("ceiling.zip");
    for region in ["rows:0-2", "all"] {
        let ceilings = METHODS.map(|method| {
            let answer =
                sample.run("bound", &[method, &["--region", region, "-o", &certificate]].concat()).json(0);
            let checked = seamstress(&["check", &certificate, "--json"]).json(0);
            assert_eq!((&checked["bound"], &checked["proof"]), (&answer["bound"], &json!("bound")));
            assert!(answer["lp"].as_f64().is_none_or(|lp| lp.floor() == number(&answer["bound"])));
            answer["bound"].as_u64().unwrap()
        });
        let [.., claims, best] = ceilings;
        assert!(claims == best && ceilings.iter().all(|&ceiling| ceiling >= best), "{ceilings:?}");
        assert_eq!(best == 60, region == "all");
    }
    seamstress(&["check", &certificate, "--export", "unused"]).refused("no formulas");
}

#[test]
fn a_ceiling_that_was_lowered_is_rejected() {
    for example in ["supply", "pairing", "placement", "claims"] {
        assert!(rejected(example, |claim, _| add(&mut claim["bound"], -1)).contains("disagree"));
        assert!(rejected(example, |claim, _| add(&mut claim["max_breaks"], 1)).contains("disagree"));
        assert!(rejected(example, |claim, _| claim["bound"] = Value::Null).contains("claim.json"));
        let both = |claim: &mut Value, _: &mut Value| {
            add(&mut claim["bound"], -1);
            add(&mut claim["max_breaks"], 1);
        };
        assert!(rejected(example, both).contains("the evidence forces"));
    }
}

#[test]
fn evidence_that_was_tampered_with_is_rejected() {
    let edits = [
        ("placement", "/value", json!(0), "adds up to"),
        ("placement", "/dual/prices/0", json!(u32::MAX), "adds up to"),
        ("placement", "/dual/prices/0", json!(-1), "proof.json"),
        ("placement", "/dual/prices", json!([]), "must have"),
        ("placement", "/dual/seams/0/1", json!(1 << 21), "is above"),
        ("placement", "/dual/seams/0/1", json!(0.5), "proof.json"),
        ("pairing", "/dual/pins/0", json!(u32::MAX), "adds up to"),
        ("pairing", "/dual/pieces", json!([]), "must price"),
        ("claims", "/parts/0/max_breaks", json!(u64::MAX), "more breaks than"),
        ("claims", "/parts/0/region/0", json!([200, 0]), "outside the region"),
        ("claims", "/parts/0/cover/cases", json!([]), "part 0"),
    ];
    for (example, place, value, hint) in edits {
        let reason = rejected(example, |_, evidence| *evidence.pointer_mut(place).unwrap() = value);
        assert!(reason.contains(hint), "{place}: {reason}");
    }
    let free = |_: &mut Value, evidence: &mut Value| {
        evidence["dual"]["pieces"].as_array_mut().unwrap().fill(json!(vec![[0; 4]; 4]));
    };
    assert!(rejected("pairing", free).contains("could match"));
    let twice = |_: &mut Value, evidence: &mut Value| {
        evidence["parts"].as_array_mut().unwrap().extend_from_within(..);
    };
    assert!(rejected("claims", twice).contains("an earlier part"));
}

#[test]
fn a_fixed_border_is_split_by_the_place_of_its_seams() {
    let answer = Sample::new(6).run("bound", &["--region", "interior", "--method", "placement"]).json(0);
    for (place, seams) in [("ring", 20.0), ("ring_to_interior", 16.0), ("interior", 24.0)] {
        assert!((number(&answer["split"][place]) - seams).abs() < 0.02, "{answer}");
    }
}

#[test]
fn the_official_puzzle_has_a_rotation_set_that_keeps_the_clues() {
    let answer = bound(&["--rotation-set"]).json(0);
    let faces = answer["faces"].as_array().unwrap();
    let towards = |side: usize| {
        let mut colours = Vec::from_iter(faces.iter().map(|faces| faces.as_str().unwrap().as_bytes()[side]));
        colours.sort_unstable();
        colours
    };
    assert_eq!((faces.len(), towards(0), towards(1)), (256, towards(2), towards(3)));
    assert_eq!((&faces[138], &answer["turns"][138]), (&json!("ijjm"), &json!(2)));
    assert_eq!(bound(&["--rotation-set", "--time", "0"]).json(3)["verdict"], "unknown");
}

#[test]
fn diagnostics_are_never_called_a_bound() {
    let answer = bound(&["--diagnostics", "--clues", "none"]).json(0);
    assert_eq!((&answer["diagnostics"]["fixed_pairing"], answer.get("bound")), (&json!(307), None));
    bound(&["--rotations", "fixed"]).refused("not a bound");
    bound(&["--diagnostics", "-o", "unused.zip"]).refused("cannot be used with");
}

#[test]
fn no_time_gives_a_ceiling_and_a_bad_request_a_reason() {
    for method in METHODS {
        assert_eq!(bound(&[method, &["--time", "0"]].concat()).json(0)["bound"], 480);
    }
    bound(&["--method", "sdp"]).refused("not a method");
    bound(&["--method", "supply", "--rotations", "free"]).refused("only for");
    bound(&["-o", "no/such/folder.zip"]).refused("folder does not exist");
    assert!(bound(&["--region", "rows:0-0", "--method", "supply"]).err.contains("235 empty cells"));
}

#[test]
fn the_placement_lp_agrees_with_the_reference() {
    let Some(data) = Data::find() else { return };
    for row in data.table("cases/bounds.tsv") {
        let answer =
            bound(&[&data.board(&row["board"]), "--region", &row["region"], "--method", "placement"]);
        let above = number(&answer.json(0)["lp"]) - row["lp"].parse::<f64>().unwrap();
        assert!((-0.0005..0.0105).contains(&above), "{row:?}: {above}");
    }
    let answer = bound(&[&data.board("469-mcgavin"), "--region", "rows:0-3"]).json(0);
    assert_eq!((&answer["bound"], &answer["attained"]), (&json!(469), &json!(true)));
}

#[test]
fn no_method_is_below_a_known_optimum() {
    let Some(data) = Data::find() else { return };
    for row in data.table("cases/regions.tsv") {
        let request = [&data.board(&row["board"]), "--region", &row["region"]];
        let answers = METHODS.map(|method| bound(&[&request, method].concat()).json(0));
        let claim =
            seamstress(&[&["certify", "--json", "--max-breaks", &row["fewest"]], &request[..]].concat());
        let optimum = number(&claim.json(1)["score"]);
        assert!(answers.iter().all(|answer| number(&answer["bound"]) >= optimum), "{row:?}");
        assert_eq!(number(&answers[6]["bound"]), optimum, "{row:?}");
    }
}
