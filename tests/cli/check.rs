use std::io::{Cursor, Read, Write};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use zip::write::SimpleFileOptions;

use crate::common::{Run, Scratch, seamstress};

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn files(folder: &Path, extension: &str) -> Vec<String> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path().to_str().unwrap().to_owned());
    paths.filter(|path| path.ends_with(extension)).collect()
}

/// The members of an example certificate, to be tampered with.
struct Members(Vec<(String, Vec<u8>)>);

impl Members {
    fn of(grade: &str) -> Self {
        let file = std::fs::File::open(in_repository(&format!("certificates/small-{grade}.zip"))).unwrap();
        let mut zip = zip::ZipArchive::new(file).unwrap();
        let count = zip.len();
        let member = |index| {
            let (mut member, mut bytes) = (zip.by_index(index).unwrap(), Vec::new());
            member.read_to_end(&mut bytes).unwrap();
            (member.name().unwrap().into_owned(), bytes)
        };
        Self((0..count).map(member).collect())
    }

    fn bytes(mut self, name: &str, edit: impl FnOnce(&mut Vec<u8>)) -> Self {
        edit(&mut self.0.iter_mut().find(|member| member.0 == name).unwrap().1);
        self
    }

    fn json(self, name: &str, edit: impl FnOnce(&mut Value)) -> Self {
        self.bytes(name, |bytes| {
            let mut value = serde_json::from_slice(bytes).unwrap();
            edit(&mut value);
            *bytes = value.to_string().into();
        })
    }

    fn zipped(&self) -> Vec<u8> {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in &self.0 {
            zip.start_file(name, SimpleFileOptions::default()).unwrap();
            zip.write_all(bytes).unwrap();
        }
        zip.finish().unwrap().into_inner()
    }
}

fn check(bytes: &[u8]) -> Run {
    seamstress(&["check", &Scratch::new().write("proof.zip", bytes), "--json"])
}

#[test]
fn the_examples_are_accepted() {
    let examples = files(&in_repository("certificates"), ".zip");
    assert!(examples.len() >= 4);
    for path in examples {
        let answer = seamstress(&["check", &path, "--json"]).json(0);
        assert!(path.ends_with(&format!("-{}.zip", answer["proof"].as_str().unwrap())));
    }
}

#[test]
fn exports_pass_another_checker() {
    for path in files(&in_repository("certificates"), "-lrat.zip") {
        let scratch = Scratch::new();
        seamstress(&["check", &path, "--export", &scratch.path("out"), "--json"]).json(0);
        let formulas = files(Path::new(&scratch.path("out")), ".cnf");
        assert!(!formulas.is_empty());
        for formula in formulas {
            let text = std::fs::read_to_string(&formula).unwrap();
            let clause = |line: &str| {
                line.split(' ').map(|lit| lit.parse().unwrap()).filter(|&lit| lit != 0).collect()
            };
            let clauses: Vec<Vec<i32>> = text.lines().skip(1).map(clause).collect();
            let proof = std::fs::read_to_string(Path::new(&formula).with_extension("lrat")).unwrap();
            assert_eq!(ordeal_lrat::check(&clauses, &proof), Ok(()), "{path}");
        }
    }
    seamstress(&["check", "certificates/small-replay.zip", "--export", "unused"]).refused("no formulas");
}

#[test]
fn each_tampered_certificate_is_rejected_with_its_reason() {
    let table = std::fs::read_to_string(in_repository("tests/fixtures/rejected/reasons.tsv")).unwrap();
    let rows: Vec<Vec<&str>> = table.lines().skip(1).map(|line| line.split('\t').collect()).collect();
    assert_eq!(rows.len(), files(&in_repository("tests/fixtures/rejected"), ".zip").len());
    for row in rows {
        // On more threads, another cube may be the first to fail.
        let answer = seamstress(&[
            "check",
            &format!("tests/fixtures/rejected/{}", row[0]),
            "--json",
            "--threads",
            "1",
        ])
        .json(1);
        assert_eq!(answer["verdict"], "rejected");
        assert!(answer["reason"].as_str().unwrap().contains(row[2]), "{row:?}: {}", answer["reason"]);
    }
}

#[test]
fn what_is_not_a_claim_or_a_proof_is_rejected() {
    for grade in ["lrat", "replay"] {
        let reason =
            |members: Members| check(&members.zipped()).json(1)["reason"].as_str().unwrap().to_owned();
        let claim = |key: &str, value: Value| {
            reason(Members::of(grade).json("claim.json", |claim| claim[key] = value))
        };
        assert!(claim("edges", json!("abcd")).contains("letters"));
        assert!(claim("region", json!([[200, 3]])).contains("outside"));
        assert!(claim("region", json!([[5, 5]])).contains("holds a pin"));
        assert!(claim("puzzle", json!("eternity3")).contains("no puzzle"));
        assert!(claim("max_breaks", json!(-1)).contains("claim.json"));
        assert!(!claim("max_breaks", json!(u64::MAX)).is_empty());
        assert!(!claim("region", json!([])).is_empty());
        assert!(reason(Members::of(grade).bytes("proof.json", Vec::clear)).contains("proof.json"));
        assert!(reason(Members(Members::of(grade).0.drain(..1).collect())).contains("proof.json is missing"));
    }
}

#[test]
fn a_second_claim_in_the_zip_is_rejected() {
    let mut members = Members::of("replay");
    members.0.push(("claim.jsoN".into(), members.0[0].1.clone()));
    let mut bytes = members.zipped();
    while let Some(at) = bytes.windows(4).position(|four| four == b"jsoN") {
        bytes[at + 3] = b'n';
    }
    assert!(check(&bytes).json(1)["reason"].as_str().unwrap().contains("same name"));
}

#[test]
fn damaged_oversized_and_newer_files_are_refused() {
    let whole = Members::of("lrat").zipped();
    check(&whole).json(0);
    check(&whole[..whole.len() - 30]).refused("damaged");
    check(&[&whole[..50], &[0; 20], &whole[70..]].concat()).refused("damaged");
    check(b"").refused("not a certificate");
    check(&Members(vec![("notes.txt".into(), Vec::new())]).zipped()).refused("no claim.json");
    check(&Members::of("lrat").bytes("claim.json", |text| text.resize(2 << 20, b' ')).zipped())
        .refused("too large");
    check(&Members::of("lrat").bytes("cube-0000.lrat.gz", |proof| *proof = vec![0; 4 << 20]).zipped())
        .refused("too large");
    check(&Members::of("lrat").json("claim.json", |claim| claim["format"] = 2.into()).zipped())
        .refused("newer Seamstress");
    check(&Members::of("lrat").json("proof.json", |proof| proof["version"] = 2.into()).zipped())
        .refused("newer Seamstress");
    seamstress(&["check", "no-such-file.zip"]).refused("cannot read");
}

#[test]
fn a_check_that_is_stopped_neither_accepts_nor_rejects() {
    for grade in ["lrat", "replay"] {
        let answer =
            seamstress(&["check", &format!("certificates/small-{grade}.zip"), "--time", "0", "--json"])
                .json(3);
        assert_eq!(answer["verdict"], "unknown");
    }
}
