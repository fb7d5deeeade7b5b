//! A Slurm job array that works through a campaign.
//!
//! Slurm reads `#SBATCH` lines by rules of its own, so only numbers go there. Paths are quoted for the shell.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::folder::Campaign;
use crate::error::{Error, Result, refuse};
use crate::format::write_whole;
use crate::steer::Signals;

/// A task is told of its time limit this many seconds before, or a quarter of a short limit.
const NOTICE: u64 = 60;

const BODY: &str = r#"
# Before the time limit, or on pre-emption, the worker saves what it has finished and ends.
report=$(mktemp) || exit
"$program" campaign run "$campaign" --json --shard "${SLURM_ARRAY_TASK_ID:?submit this with sbatch}/$shards" \
  --threads "${SLURM_CPUS_PER_TASK:-$threads}" "${options[@]}" >"$report" &
worker=$! out_of_time=
trap 'out_of_time=yes; kill -TERM "$worker"' USR1
# Slurm sends TERM to the worker too, and a second one would end it before it has saved.
trap 'sleep 3; kill -TERM "$worker" 2>/dev/null' TERM
while kill -0 "$worker" 2>/dev/null; do wait "$worker"; done
wait "$worker"
status=$?
summary=$(cat "$report")
rm -f "$report"
echo "$summary"

# Slurm requeues a task that it pre-empts. One that ran out of time asks for that itself, if it is getting on.
if [ -n "$out_of_time" ] && [ "$status" -eq 0 ] && [[ $summary != *'"left":0,'* ]]; then
  if [[ $summary == *'"ran":0,'* ]]; then
    echo 'No ticket was finished within the time limit. Raise the limit.' >&2
    exit 3
  fi
  scontrol requeue "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID" || exit
fi
exit "$status"
"#;

/// The shape of a job array.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Array {
    /// The `seamstress` program, as the nodes see it.
    pub program: PathBuf,
    /// How many shards are wanted, one a task: 100 by default.
    pub shards: u32,
    /// The most tasks that the cluster allows in an array: by default 1,001, which is Slurm's.
    pub limit: u32,
    /// The cores of each task: 1 by default.
    pub threads: usize,
    /// The most tasks that run at once.
    pub at_once: Option<u32>,
    /// The time limit of each task, rounded up to minutes. The default is the partition's.
    pub time: Option<Duration>,
    /// As in [`Shift`](super::Shift).
    pub repair: Option<Duration>,
    /// As in [`Shift`](super::Shift). The nodes must see its paths as this machine does.
    pub signals: Signals,
}

impl Default for Array {
    fn default() -> Self {
        let (program, signals) = ("seamstress".into(), Signals::default());
        Self {
            program,
            shards: 100,
            limit: 1001,
            threads: 1,
            at_once: None,
            time: None,
            repair: None,
            signals,
        }
    }
}

impl Array {
    /// How many tasks there are. Any number of shards covers all the tickets, so a limit only makes them larger.
    pub fn tasks(&self, campaign: &Campaign) -> u32 {
        u64::from(self.shards.min(self.limit)).min(campaign.tickets()) as u32
    }
}

/// A script that was made for a job array.
#[derive(Clone, Debug, serde::Serialize)]
#[doc(hidden)]
#[non_exhaustive]
pub struct Script {
    /// Its text.
    pub script: String,
    /// How many tasks it has.
    pub shards: u32,
    /// The file that it was written to.
    pub output: Option<String>,
}

impl Campaign {
    /// Makes the script of [`slurm`](Self::slurm), and writes it to `output` unless the campaign owns that.
    #[doc(hidden)]
    pub fn slurm_report(&self, array: &Array, output: Option<&Path>) -> Result<Script> {
        let script = self.slurm(array)?;
        if let Some(path) = output.filter(|path| self.owns(path)) {
            return Err(
                Error::new("this file is part of the campaign. Give another name to -o").at(path.display())
            );
        }
        output.map_or(Ok(()), |path| write_whole(path, script.as_bytes()))?;
        Ok(Script {
            script,
            shards: array.tasks(self),
            output: output.map(|path| path.to_string_lossy().into()),
        })
    }

    /// A script for `sbatch`. Submitting it again goes on with what is left.
    pub fn slurm(&self, array: &Array) -> Result<String> {
        let (tasks, threads) = (array.tasks(self), array.threads);
        if tasks == 0 || threads == 0 || array.at_once == Some(0) {
            refuse!("an array needs at least one task, and a task at least one core");
        }
        let folder = self.folder.canonicalize().map_err(|cause| Error::io("find", &self.folder, &cause))?;
        let (folder, program) = (quoted(&folder)?, quoted(&array.program)?);
        let at_once = array.at_once.map_or(String::new(), |most| format!("%{most}"));
        let minutes = array.time.map(|time| time.as_secs().div_ceil(60).max(1));
        let notice = minutes.map_or(NOTICE, |minutes| minutes.saturating_mul(15).min(NOTICE));
        let time = minutes.map(|minutes| format!("#SBATCH --time={minutes}\n"));
        let repair = array.repair.map(|time| format!("--repair {}", time.as_secs_f64()));
        let Signals { stop_at, events, on_best, .. } = &array.signals;
        let mut options =
            Vec::from_iter(repair.into_iter().chain(stop_at.map(|goal| format!("--stop-at {goal}"))));
        for (flag, path) in [("--events", events), ("--on-best", on_best)] {
            options.extend(path.as_deref().map(quoted).transpose()?.map(|path| format!("{flag}={path}")));
        }
        let (last, time, options) = (tasks - 1, time.unwrap_or_default(), options.join(" "));
        Ok(format!(
            "#!/bin/bash
#SBATCH --job-name=seamstress
#SBATCH --array=0-{last}{at_once}
#SBATCH --ntasks=1
#SBATCH --cpus-per-task={threads}
{time}#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --signal=B:USR1@{notice}

shards={tasks} threads={threads} options=({options})
program={program}
campaign={folder}
{BODY}"
        ))
    }
}

fn quoted(path: &Path) -> Result<String> {
    // sbatch refuses a script with a DOS line break anywhere in it.
    match path.to_str().filter(|text| !text.contains("\r\n")).map(shlex::try_quote) {
        Some(Ok(word)) => Ok(word.into_owned()),
        _ => refuse!("{path:?}: this name cannot be written in a script. Rename the folder"),
    }
}
