//! `seamstress campaign slurm`.

use std::io::Read;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use clap::value_parser;
use seamstress::campaign::Array;
use seamstress::steer::Signals;
use seamstress::{Error, Result};

use super::folder::Folder;
use crate::cli::signals::SignalFlags;
use crate::cli::values::parse_time;
use crate::cli::words::counted;
use crate::cli::{Shared, Status, output};

/// How long `scontrol` has to answer.
const PATIENCE: Duration = Duration::from_secs(3);

/// Write a Slurm array script. --threads is each task's cores (1 by default), and --time its time limit
#[derive(clap::Args)]
#[command(after_help = "Example:
  seamstress campaign slurm hunt --shards 500 --threads 8 --time 12h -o hunt.sh
  sbatch --partition=batch hunt.sh")]
pub struct Args {
    #[command(flatten)]
    folder: Folder,
    /// How many shards, each a task of the array
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..), default_value_t = Array::default().shards)]
    shards: u32,
    /// The most tasks that the cluster allows in an array [default: what scontrol says, or else 1001]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    array_limit: Option<u32>,
    /// The most tasks that run at once
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    at_once: Option<u32>,
    /// As for `campaign run`
    #[arg(long, value_name = "T", value_parser = parse_time, num_args = 0..=1, default_missing_value = "10")]
    repair: Option<Duration>,
    #[command(flatten)]
    signals: SignalFlags,
    /// The seamstress program as the nodes see it [default: this one]
    #[arg(long, value_name = "PATH")]
    program: Option<PathBuf>,
    /// Write the script here [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(args: &Args, shared: &Shared) -> Result<Status> {
    let (campaign, mut array) = (args.folder.open(shared)?, Array::default());
    array.program = args.program.clone().or_else(|| std::env::current_exe().ok()).unwrap_or(array.program);
    array.limit = args.array_limit.or_else(cluster_limit).unwrap_or(array.limit);
    (array.shards, array.at_once, array.repair) = (args.shards, args.at_once, args.repair);
    (array.threads, array.time) = (shared.threads.map_or(1, usize::from), shared.time);
    array.signals = Folder::signals(&args.signals, &campaign, shared)?;
    // A task may start in another folder.
    let Signals { events, on_best, .. } = &mut array.signals;
    for path in events.iter_mut().chain(on_best.iter_mut().filter(|path| path.is_file())) {
        *path = std::path::absolute(&path).map_err(|cause| Error::io("find", path, &cause))?;
    }
    args.output.iter().try_for_each(|path| output::check_target(path, []))?;
    let report = campaign.slurm_report(&array, args.output.as_deref())?;
    let tasks = report.shards;
    if tasks == array.limit && tasks < args.shards {
        output::note(format!(
            "note: an array has at most {}, and so as many shards. --threads gives each more cores",
            counted(tasks, "task")
        ));
    }
    shared.answer(&report, || match &report.output {
        Some(path) => format!("Wrote {path}, for sbatch. Its array is 0-{}.", tasks - 1),
        None => report.script.trim_end().into(),
    })?;
    Ok(Status::Yes)
}

/// The lower of Slurm's two limits on an array, if this machine has a Slurm that answers.
fn cluster_limit() -> Option<u32> {
    let mut command = Command::new("scontrol");
    command.args(["show", "config"]).stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.spawn().ok()?;
    let (mut pipe, (answer, answered)) = (child.stdout.take()?, mpsc::channel());
    std::thread::spawn(move || {
        let mut config = String::new();
        answer.send(pipe.read_to_string(&mut config).map(|_| config))
    });
    let config = answered.recv_timeout(PATIENCE);
    let _ = child.kill().and_then(|()| child.wait());
    let config = config.ok()?.ok()?;
    let setting = |name: &str| {
        let after = config.split_once(name)?.1.trim_start_matches([' ', '=']);
        after.split(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok()
    };
    ["MaxArraySize", "max_array_tasks"].into_iter().filter_map(setting).min()
}
