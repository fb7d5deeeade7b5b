//! The array script, run by bash with a stand-in for `scontrol`. `scripts/cluster-test.sh` uses a real Slurm.

use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Command, Stdio};

use super::{Hunt, ended};
use crate::common::{Scratch, program};

/// Starts `command` in `scratch`, with an `scontrol` that allows arrays of 3 and notes what it is asked.
fn start(scratch: &Scratch, command: &mut Command) -> Child {
    let stand_in = scratch.path("scontrol");
    if !std::path::Path::new(&stand_in).exists() {
        // Written by another process, so that no thread of this one has it open while it is run.
        let text = "#!/bin/sh\necho \"$*\" >>asked\necho 'MaxArraySize            = 3'\n";
        assert!(
            Command::new("cp").args([&scratch.write("text", text), &stand_in]).status().unwrap().success()
        );
        std::fs::set_permissions(&stand_in, std::fs::Permissions::from_mode(0o755)).unwrap();
    }
    command.env("PATH", format!("{}:{}", scratch.path(""), std::env::var("PATH").unwrap()));
    command.current_dir(scratch.path("")).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn task(scratch: &Scratch, index: usize) -> Child {
    let mut bash = Command::new("bash");
    bash.arg("job.sh").env("SLURM_ARRAY_TASK_ID", index.to_string()).env("SLURM_ARRAY_JOB_ID", "77");
    start(scratch, &mut bash)
}

#[test]
fn the_script_keeps_to_the_array_limit_and_takes_any_folder_name() {
    let scratch = Scratch::new();
    let name = "it's \"a\" hunt; $(touch bad) `touch bad` %j?#\\\n#SBATCH --mem=1";
    let hunt = Hunt::small(&scratch, name, 10, &[]);
    let args = ["campaign", "slurm", name, "--shards", "5000", "--at-once", "2", "--time", "2h"];
    let written = ended(start(&scratch, program().args(args)));
    assert!(written.err.contains("at most 3 tasks"), "{}", written.err);
    let header = written.out.split("\n\n").next().unwrap();
    for line in ["#SBATCH --array=0-2%2\n", "#SBATCH --time=120\n", "#SBATCH --requeue\n"] {
        assert!(header.contains(line) && !header.contains("hunt"), "{header}");
    }
    scratch.write("job.sh", &written.out);
    assert_eq!([0, 1, 2].map(|index| ended(task(&scratch, index)).json(0)["ran"].clone()), [4, 3, 3]);
    assert!(hunt.done() == 10 && !scratch.0.path().join("bad").exists());
    for own in ["campaign.json", "ledger/new.sqlite"] {
        let args = ["--array-limit", "9", "-o", &format!("{}/{own}", hunt.0)];
        hunt.call("slurm", &args).refused("part of the campaign");
    }
}

#[test]
fn a_task_near_its_time_limit_saves_its_work_and_asks_to_be_requeued() {
    let scratch = Scratch::new();
    let hunt = Hunt::small(&scratch, "hunt", 20_000, &[]);
    hunt.call("slurm", &["--array-limit", "2", "-o", &scratch.path("job.sh")]).json(0);
    let job = task(&scratch, 1);
    hunt.wait_until(|status| status["done"] != 0);
    assert!(
        Command::new("bash").args(["-c", &format!("kill -USR1 {}", job.id())]).status().unwrap().success()
    );
    let run = ended(job);
    let summary: serde_json::Value = serde_json::from_str(run.out.lines().next().unwrap()).unwrap();
    assert_eq!((run.status, &summary["ran"]), (0, &hunt.done().into()));
    assert_eq!(std::fs::read_to_string(scratch.path("asked")).unwrap(), "requeue 77_1\n");
}
