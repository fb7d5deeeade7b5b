use crate::common::{Scratch, seamstress};

const BOARD: &str = "tests/fixtures/462.url";

#[cfg(not(feature = "campaign"))]
#[test]
fn a_build_without_sqlite_says_what_it_lacks() {
    seamstress(&["certify", BOARD, "--store", &Scratch::new().path("proofs")]).refused("needs a C compiler");
}

#[cfg(feature = "campaign")]
mod with_sqlite {
    use serde_json::Value;

    use super::*;
    use crate::common::{Run, in_repository};

    const CLAUSES: &str = "tests/fixtures/format-1.clauses";
    const WEAK: &str = "instances/boards/448-hasty.url";

    /// Runs a line in which `@` stands for the scratch folder.
    fn run(scratch: &Scratch, line: &str) -> Run {
        let words = Vec::from_iter(line.split(' ').map(|word| word.replace('@', &scratch.path(""))));
        seamstress(&Vec::from_iter(words.iter().map(String::as_str)))
    }

    fn with_store(scratch: &Scratch, line: &str) -> Value {
        run(scratch, &format!("{line} --store @proofs --threads 1 --json")).json(0)
    }

    fn usage(answer: &Value) -> [u64; 2] {
        ["applied", "added"].map(|key| answer["store"][key].as_u64().unwrap())
    }

    #[test]
    fn a_claim_is_proved_once_and_settles_the_regions_inside_it() {
        let scratch = &Scratch::new();
        let certify = |flags: &str| with_store(scratch, &format!("certify {BOARD} {flags}"));
        assert_eq!(usage(&certify("--region breaks")), [0, 1]);
        assert_eq!(usage(&certify("--region breaks -o @same.zip")), [1, 0]);
        let cells: Vec<[u8; 2]> =
            serde_json::from_value(certify("--region breaks")["region"].clone()).unwrap();
        let inside =
            Vec::from_iter(cells[3..].iter().map(|[row, col]| format!("rect:{row},{col}-{row},{col}")));
        let answer = certify(&format!("--region {}", inside.join("+")));
        assert!(usage(&answer) == [1, 0] && answer["clauses"] == 1, "{answer}");
        run(scratch, "check @same.zip --json").json(0);
        let text = run(scratch, &format!("certify {BOARD} --region breaks --store @proofs"));
        assert!(
            text.out.contains("The store gave 1 clause, which took") && text.err.is_empty(),
            "{}",
            text.out
        );
        let other =
            run(scratch, "certify instances/boards/463-five-clue.url --region breaks --store @proofs");
        assert!(other.err.contains("warning: none of the store's clauses applies"), "{}", other.err);
        assert_eq!(usage(&certify("--within 2")), [0, 0]);
    }

    #[test]
    fn a_second_repair_starts_where_the_first_ended() {
        let (scratch, repair) = (&Scratch::new(), format!("repair {WEAK} --region rect:0,11-4,15"));
        let [first, second] = [(); 2].map(|()| with_store(scratch, &repair));
        assert!(usage(&first)[1] > 0 && usage(&second) == [1, 0], "{first} {second}");
        assert!(
            second["optimal"] == true
                && second["edges"] == first["edges"]
                && second["proved"][0] == first["proved"][0]
        );
        assert!(second["steps"].as_array().unwrap().iter().all(|step| step["move"] == "store"), "{second}");
        let proved = with_store(
            scratch,
            &format!("certify {} --region rect:0,11-4,15", first["url"].as_str().unwrap()),
        );
        assert_eq!(usage(&proved), [1, 0]);
    }

    #[test]
    fn a_core_settles_claims_with_other_pins() {
        let (scratch, claim) = (&Scratch::new(), format!("{BOARD} --region breaks --max-breaks 0"));
        let core = with_store(scratch, &format!("core {claim}"));
        let again = with_store(
            scratch,
            &format!("certify {} --region {} --max-breaks 0", core["url"].as_str().unwrap(), {
                let cells: Vec<[u8; 2]> = serde_json::from_value(core["region"].clone()).unwrap();
                Vec::from_iter(cells.iter().map(|[row, col]| format!("rect:{row},{col}-{row},{col}")))
                    .join("+")
            }),
        );
        assert!(usage(&core)[1] >= 2 && usage(&again) == [1, 0], "{core} {again}");
    }

    #[test]
    fn what_is_learned_reaches_the_default_search_and_a_campaign() {
        let scratch = &Scratch::new();
        run(scratch, "generate --size 4x4 --seed 1 -o @small.txt --json").json(0);
        let [first, second] = [(); 2].map(|()| with_store(scratch, "learn --puzzle @small.txt"));
        let learned = first["clauses"].as_u64().unwrap();
        assert!(
            learned > 0 && usage(&first) == [0, learned] && usage(&second) == [learned, 0],
            "{first} {second}"
        );

        run(scratch, &format!("store @proofs --import {CLAUSES} --json")).json(0);
        let search = with_store(scratch, "search --placements 1e5");
        assert!(usage(&search)[0] > 5 && search["savings"]["applied"] == usage(&search)[0], "{search}");
        let made = with_store(scratch, "campaign init @hunt --tickets 1 --placements 1e5");
        assert_eq!(made["clauses"], search["savings"]["applied"]);
        assert_eq!(run(scratch, "check @hunt/clauses.jsonl --json").json(0)["clauses"], made["clauses"]);
        run(scratch, "campaign run @hunt --json").json(0);
        let beam = run(scratch, &format!("search --recipe beam --placements 1e4 --clauses {CLAUSES}"));
        assert!(beam.err.contains("warning: none of the clauses"), "{}", beam.err);
    }

    #[test]
    fn clause_files_go_in_and_out_and_a_false_line_stays_out() {
        let (scratch, text) = (&Scratch::new(), std::fs::read_to_string(in_repository(CLAUSES)).unwrap());
        run(scratch, "store @proofs").refused("there is no store here");
        let answer =
            run(scratch, &format!("store @proofs --import {CLAUSES} -o @out.clauses --json")).json(0);
        assert!(
            ["imported", "exported", "clauses"].iter().all(|&key| answer[key] == text.lines().count()),
            "{answer}"
        );
        let sorted = |text: &str| std::collections::BTreeSet::from_iter(text.lines().map(str::to_owned));
        assert_eq!(sorted(&std::fs::read_to_string(scratch.path("out.clauses")).unwrap()), sorted(&text));

        scratch.write(
            "false.clauses",
            r#"{"format":1,"puzzle":"eternity2","pins":"256","region":[[0,0]],"max_breaks":0}"#,
        );
        run(scratch, "store @proofs --import @false.clauses").refused("line 1: the clause is not proved");
        assert_eq!(run(scratch, "store @proofs --max-size 2mb --json").json(0)["clauses"], answer["clauses"]);
        assert_eq!(run(scratch, "store @proofs --json").json(0)["limit"], 2_000_000);
        run(scratch, "store @proofs --max-size 5").refused("at least");
        run(scratch, "store @proofs -o @proofs/eternity2.sqlite").refused("never changed");
        run(scratch, &format!("certify {BOARD} --store {CLAUSES}")).refused("a store is a folder");
    }

    #[test]
    fn a_stored_store_opens_and_a_newer_or_damaged_one_is_refused() {
        let scratch = &Scratch::new();
        let mut bytes = std::fs::read(in_repository("tests/fixtures/store-1/eternity2.sqlite")).unwrap();
        scratch.write("eternity2.sqlite", &bytes);
        let answer = run(scratch, "store @ --replay --json").json(0);
        assert!(answer["clauses"].as_u64() > Some(17) && answer["replayed"] == answer["clauses"], "{answer}");
        let repaired =
            run(scratch, &format!("repair {WEAK} --region rect:0,11-4,15 --store @ --json")).json(0);
        assert!(usage(&repaired) == [1, 0] && repaired["steps"][0]["move"] == "store", "{repaired}");
        // The last byte of SQLite's `user_version`.
        bytes[63] = 2;
        scratch.write("eternity2.sqlite", &bytes);
        run(scratch, "store @").refused("newer Seamstress");
        scratch.write("eternity2.sqlite", [b'x'; 4096]);
        run(scratch, &format!("certify {BOARD} --store @")).refused("Remove it to start the store afresh");
    }

    #[cfg(unix)]
    #[test]
    fn a_store_that_cannot_grow_costs_no_answer() {
        let scratch = &Scratch::new();
        run(scratch, &format!("store @proofs --import {CLAUSES} --json")).json(0);
        let line = format!(
            "trap '' XFSZ; ulimit -f 1; exec \"$0\" repair {WEAK} --region rect:0,11-4,15 --store \"$1\""
        );
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &line, env!("CARGO_BIN_EXE_seamstress"), &scratch.path("proofs")]);
        let output = shell
            .env("XDG_DATA_HOME", crate::common::DATA_HOME)
            .current_dir(in_repository(""))
            .output()
            .unwrap();
        let noted = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() && noted.contains("the store missed some of this run"), "{noted}");
        let answer = run(scratch, "store @proofs --replay --json").json(0);
        assert!(answer["clauses"] == 18 && answer["replayed"] == 0, "{answer}");
    }
}
