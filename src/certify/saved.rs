//! The finished work of a run, kept so that a stopped or killed one can go on.
//!
//! Each file's name begins with a key, a hash of the claim and the plan, so work on anything else is never seen
//! and never harmed. What is found is not trusted either: a cube's proof is checked again, and each line of the
//! list of units carries a hash of the whole key and its number. No file here is a zip.
//!
//! Shards share the folder. Each has a list of its own, since appends from two machines can overwrite each other.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use tempfile::{NamedTempFile, TempDir};

use super::Outcome;
use super::earlier::{self, KeptPlan};
use crate::Shard;
use crate::check::{Argument, Grade, write_certificate};
use crate::error::{Error, Result};
use crate::format::write_whole;
use crate::puzzle::{Claim, Layout, Record, Verdict, digest};

/// How many digits of a hash are written.
const DIGITS: usize = 16;
const LARGEST_LIST: u64 = 64 << 20;

pub(super) struct Saved {
    folder: PathBuf,
    key: String,
    certificate: Option<PathBuf>,
    /// Holds the folder when there is no certificate file to put it beside.
    scratch: Option<TempDir>,
    shard: Option<Shard>,
    list: Mutex<Option<File>>,
}

impl Saved {
    /// The work towards `argument`. `slicing` tells apart the ways to number its units. Nothing is written yet.
    pub fn new(
        certificate: Option<&Path>,
        claim: &Claim,
        argument: &Argument,
        slicing: &str,
    ) -> Result<Self> {
        let key = digest(serde_json::json!([Record::new(claim), argument, slicing]).to_string());
        let (folder, scratch) = match certificate.filter(|path| path.is_file() || !path.exists()) {
            Some(path) => (Self::folder(path), None),
            None => {
                let scratch =
                    tempfile::tempdir().map_err(|cause| Error::io("write", &std::env::temp_dir(), &cause))?;
                (scratch.path().to_owned(), Some(scratch))
            }
        };
        Ok(Self {
            folder,
            key,
            certificate: certificate.map(Path::to_owned),
            scratch,
            shard: None,
            list: Mutex::default(),
        })
    }

    /// The same work, of which this run does only the share of `shard`.
    pub fn shared_as(mut self, shard: Option<Shard>) -> Self {
        self.shard = shard;
        self
    }

    /// The folder that holds the work towards a certificate.
    pub fn folder(certificate: &Path) -> PathBuf {
        certificate.with_added_extension("resume")
    }

    /// Puts the plan beside the work that was done by it, unless it is there.
    pub fn keep(&self, plan: &KeptPlan) -> Result<()> {
        let path = self.path(earlier::FILE_NAME);
        if self.scratch.is_some() || self.shard.is_some() || path.exists() {
            return Ok(());
        }
        write_whole(&path, &serde_json::to_vec(plan).map_err(|cause| Error::new(cause.to_string()))?)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{}-{name}", &self.key[..DIGITS]))
    }

    fn make_folder(&self) -> Result<()> {
        match std::fs::create_dir(&self.folder) {
            Err(cause) if !self.folder.is_dir() => Err(Error::io("make", &self.folder, &cause)),
            _ => Ok(()),
        }
    }

    fn own_files(&self) -> impl Iterator<Item = PathBuf> {
        let entries = self.folder.read_dir().into_iter().flatten().flatten();
        entries
            .filter(|entry| entry.file_name().to_string_lossy().starts_with(&self.key[..DIGITS]))
            .map(|entry| entry.path())
    }

    /// Whether a cube or a unit is this run's to do.
    pub fn is_own(&self, task: usize) -> bool {
        self.shard.is_none_or(|shard| shard.holds(task as u64))
    }

    /// The filling that a shard has found, once it is laid on the pins and scored again.
    pub fn refutation(&self, claim: &Claim) -> Option<Verdict> {
        let mut edges = String::new();
        File::open(self.path("filling")).ok()?.take(LARGEST_LIST).read_to_string(&mut edges).ok()?;
        let layout = Layout::from_edges(claim.grid(), &edges).ok()?;
        claim.refute(claim.region().cells().filter_map(|cell| Some((cell, layout.faces(cell)?)))).ok()
    }

    /// Where a finished cube's proof is kept.
    pub fn cube(&self, index: usize) -> PathBuf {
        self.path(&format!("{index}.cube"))
    }

    /// A file for a proof in the making, which is removed unless it is persisted.
    pub fn draft(&self) -> Result<NamedTempFile> {
        self.make_folder()?;
        let draft =
            tempfile::Builder::new().prefix(&self.key[..DIGITS]).suffix(".tmp").tempfile_in(&self.folder);
        draft.map_err(|cause| Error::io("write", &self.folder, &cause))
    }

    fn line(&self, unit: usize) -> String {
        format!("{unit} {}", &digest(format!("{} {unit}", self.key))[..DIGITS])
    }

    /// Those of the first `count` units that are not on a list.
    pub fn units_left(&self, count: usize) -> Vec<usize> {
        let mut finished = vec![false; count];
        let lists = self.own_files().filter(|path| path.to_string_lossy().ends_with("units"));
        let lines =
            |list: File| BufReader::new(list.take(LARGEST_LIST)).split(b'\n').map_while(std::io::Result::ok);
        for line in lists.flat_map(File::open).flat_map(lines) {
            let line = String::from_utf8_lossy(&line);
            let unit = line.split(' ').next().and_then(|number| number.parse::<usize>().ok());
            if let Some(unit) = unit.filter(|&unit| unit < count && line == self.line(unit)) {
                finished[unit] = true;
            }
        }
        (0..count).filter(|&unit| !finished[unit]).collect()
    }

    /// Puts a unit on the list. The line break comes first, to part it from a line that a crash left unfinished.
    pub fn finish_unit(&self, unit: usize) -> Result<()> {
        let whose = self.shard.map_or(String::new(), |shard| format!("{}of{}-", shard.index, shard.count));
        let path = self.path(&format!("{whose}units"));
        let failed = |cause| Error::io("write", &path, &cause);
        let mut list = self.list.lock().unwrap_or_else(PoisonError::into_inner);
        let list = match &mut *list {
            Some(list) => list,
            None => {
                self.make_folder()?;
                list.insert(File::options().append(true).create(true).open(&path).map_err(failed)?)
            }
        };
        list.write_all(format!("\n{}", self.line(unit)).as_bytes()).map_err(failed)
    }

    /// Ends a shard that has done its share, while `awaited` cubes or units of the others are missing.
    pub fn wait(self, claim: &Claim, argument: &Argument, resumed: usize, awaited: usize) -> Result<Outcome> {
        Ok(Outcome { awaited: Some(awaited), ..self.conclude(claim, argument, Verdict::Unknown, resumed)? })
    }

    /// Ends the run. A proved claim gets its certificate. Only an unsettled one keeps its work, or a shard, as
    /// other shards may be yet to start.
    pub fn conclude(
        self,
        claim: &Claim,
        argument: &Argument,
        verdict: Verdict,
        resumed: usize,
    ) -> Result<Outcome> {
        let (grade, cubes) = match argument {
            Argument::Lrat { cover, .. } => {
                (Grade::Lrat, (0..cover.cases.len()).map(|index| self.cube(index)).collect())
            }
            Argument::Replay { .. } => (Grade::Replay, Vec::new()),
            Argument::Bound { .. } => (Grade::Bound, Vec::new()),
        };
        if let (Verdict::Proved, Some(path)) = (&verdict, &self.certificate) {
            write_certificate(path, claim, argument, &cubes)?;
        }
        match (&verdict, self.shard) {
            // The answer does not depend on the others hearing of it.
            (Verdict::Refuted(board), Some(_)) => {
                drop(write_whole(&self.path("filling"), board.edges().as_bytes()))
            }
            (Verdict::Unknown, _) | (_, Some(_)) => {}
            (_, None) => {
                let encoding =
                    if let Argument::Lrat { encoding, .. } = argument { Some(*encoding) } else { None };
                let agreed = self.folder.join(KeptPlan::agreed_name(claim, encoding));
                self.own_files().chain([agreed]).for_each(|file| drop(std::fs::remove_file(file)));
            }
        }
        let kept = self.scratch.is_none() && self.own_files().next().is_some() && verdict == Verdict::Unknown;
        let proof = (verdict == Verdict::Proved).then_some(grade);
        Ok(Outcome { proof, resumed, saved: kept.then(|| self.folder.clone()), ..Outcome::bare(verdict) })
    }
}

impl Drop for Saved {
    /// The folder goes if it is empty.
    fn drop(&mut self) {
        let _ = std::fs::remove_dir(&self.folder);
    }
}
