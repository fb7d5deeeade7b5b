use std::time::Duration;

use super::Hunt;
use crate::common::Scratch;

#[test]
fn fifty_kills_change_nothing() {
    let scratch = Scratch::new();
    let [calm, troubled] = ["calm", "troubled"].map(|name| Hunt::small(&scratch, name, 300, &[]));
    calm.run(&[]);
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..50 {
        let mut worker = troubled.start(&["--threads", "2"]);
        std::thread::sleep(Duration::from_micros(rng.u64(..40_000)));
        worker.kill().unwrap();
        worker.wait().unwrap();
    }
    troubled.run(&[]);
    assert_eq!(troubled.results(), calm.results());
    assert_eq!(troubled.sum("SELECT count(*) FROM tickets"), 300);
}

#[cfg(unix)]
#[test]
fn a_disk_that_fills_stops_the_worker_and_leaves_the_ledger_whole() {
    let scratch = Scratch::new();
    let [calm, cramped] = ["calm", "cramped"].map(|name| Hunt::small(&scratch, name, 120, &[]));
    calm.run(&[]);
    // No file may pass 40 KB, which is about 40 tickets.
    let mut shell = std::process::Command::new("sh");
    shell.args([
        "-c",
        r#"ulimit -f 80; exec "$0" campaign run "$1" --threads 1"#,
        env!("CARGO_BIN_EXE_seamstress"),
    ]);
    let piped = std::process::Stdio::piped;
    let run = super::ended(shell.arg(&cramped.0).stdout(piped()).stderr(piped()).spawn().unwrap());
    run.refused(".sqlite: cannot write it");
    run.refused("The ledger is intact");
    let done = cramped.done();
    assert!((1..120).contains(&done) && cramped.sum("SELECT count(*) FROM boards") == done as i64, "{done}");
    assert_eq!(cramped.run(&[])["ran"], 120 - done);
    assert_eq!(cramped.results(), calm.results());
}
