//! The finished work of a run, kept so that a stopped or killed one can go on.
//!
//! Each file's name begins with a key, a hash of the claim and the plan, so work on anything else is never seen
//! and never harmed. What is found is not trusted either: a cube's proof is checked again, and each line of the
//! list of units carries a hash of the whole key and its number. No file here is a zip.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use tempfile::{NamedTempFile, TempDir};

use super::Outcome;
use super::earlier::{self, KeptPlan};
use crate::check::{Argument, Grade, write_certificate};
use crate::error::{Error, Result};
use crate::format::write_whole;
use crate::puzzle::{Claim, Record, Verdict, digest};

/// How many digits of a hash are written.
const DIGITS: usize = 16;
const LARGEST_LIST: u64 = 64 << 20;

pub(super) struct Saved {
    folder: PathBuf,
    key: String,
    certificate: Option<PathBuf>,
    /// Holds the folder when there is no certificate file to put it beside.
    scratch: Option<TempDir>,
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
            list: Mutex::default(),
        })
    }

    /// The folder that holds the work towards a certificate.
    pub fn folder(certificate: &Path) -> PathBuf {
        certificate.with_added_extension("resume")
    }

    /// Puts the plan beside the work that was done by it, unless it is there.
    pub fn keep(&self, plan: &KeptPlan) -> Result<()> {
        let path = self.path(earlier::FILE_NAME);
        if self.scratch.is_some() || path.exists() {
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

    /// Those of the first `count` units that are not on the list.
    pub fn units_left(&self, count: usize) -> Vec<usize> {
        let mut finished = vec![false; count];
        let lines =
            File::open(self.path("units")).map(|list| BufReader::new(list.take(LARGEST_LIST)).split(b'\n'));
        for line in lines.into_iter().flatten().map_while(std::io::Result::ok) {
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
        let path = self.path("units");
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

    /// Ends the run. A proved claim gets its certificate, and only an unsettled one keeps its work.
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
        if verdict != Verdict::Unknown {
            self.own_files().for_each(|file| drop(std::fs::remove_file(file)));
        }
        let kept = self.scratch.is_none() && self.own_files().next().is_some() && verdict == Verdict::Unknown;
        let proof = (verdict == Verdict::Proved).then_some(grade);
        Ok(Outcome { verdict, proof, resumed, saved: kept.then(|| self.folder.clone()) })
    }
}

impl Drop for Saved {
    /// The folder goes if it is empty.
    fn drop(&mut self) {
        let _ = std::fs::remove_dir(&self.folder);
    }
}
