//! The zip file that holds a certificate, and the limits on it.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, ZipArchive, ZipWriter};

use super::Argument;
use crate::error::{Error, Result, refuse};
use crate::format::{clause_lines, write_whole_with};
use crate::puzzle::{Claim, Record};

pub(super) const CLAIM: &str = "claim.json";
pub(super) const PROOF: &str = "proof.json";
pub(super) const CLAUSES: &str = "clauses.jsonl";
const CUBE_SUFFIX: &str = ".lrat.gz";

const MOST_MEMBERS: usize = 60_000;
/// The most bytes in `claim.json`, in any other member but a cube's proof, and in a cube's proof.
const LARGEST: [u64; 3] = [1 << 20, 16 << 20, 1 << 40];
/// A cube's proof is compressed already, so the zip cannot shrink it much more.
const MOST_CUBE_SHRINKAGE: u64 = 20;
/// A zip ends with a record of 22 bytes and a comment of up to 65,535.
const LONGEST_END: u64 = 22 + 0xffff;

pub(super) fn cube_name(index: usize) -> String {
    format!("cube-{index:04}")
}

pub(super) fn cube_member(index: usize) -> String {
    cube_name(index) + CUBE_SUFFIX
}

/// Writes a certificate, whole or not at all. `cubes` are the files with the cubes' compressed proofs, in order.
pub(crate) fn write_certificate(
    path: &Path,
    claim: &Claim,
    argument: &Argument,
    cubes: &[PathBuf],
) -> Result<()> {
    let mut texts = texts(&Record::new(claim), argument);
    if matches!(argument, Argument::Replay { .. }) && !claim.lemmas().is_empty() {
        let clauses = claim.lemmas().iter().map(|lemma| &lemma.clause);
        texts.push((CLAUSES, clause_lines(claim.puzzle(), clauses).collect::<Vec<_>>().join("\n")));
    }
    write_members(path, &texts, cubes)
}

/// The two members that every certificate has.
pub(super) fn texts(record: &Record, argument: &Argument) -> Vec<(&'static str, String)> {
    const PLAIN: &str = "records and arguments are plain data";
    vec![
        (CLAIM, serde_json::to_string(record).expect(PLAIN)),
        (PROOF, serde_json::to_string(argument).expect(PLAIN)),
    ]
}

pub(super) fn write_members(path: &Path, texts: &[(&str, String)], cubes: &[PathBuf]) -> Result<()> {
    let fill = |file: &mut File| -> io::Result<()> {
        let deflated = SimpleFileOptions::default().last_modified_time(DateTime::DEFAULT);
        let mut zip = ZipWriter::new(Patient { out: Ok(BufWriter::new(file)), position: 0, end: 0 });
        for (name, text) in texts {
            zip.start_file(*name, deflated)?;
            writeln!(zip, "{text}")?;
        }
        for (index, cube) in cubes.iter().enumerate() {
            let proof = File::open(cube)?;
            let large = proof.metadata()?.len() >= u32::MAX.into();
            zip.start_file(
                cube_member(index),
                deflated.compression_method(CompressionMethod::Stored).large_file(large),
            )?;
            io::copy(&mut BufReader::with_capacity(1 << 20, proof), &mut zip)?;
        }
        zip.finish()?.out?.flush()
    };
    write_whole_with(path, |file| fill(file).map_err(|cause| Error::io("write", path, &cause)))
}

/// A writer that keeps its first failure for later, because the zip writer would print it.
struct Patient<W> {
    out: io::Result<W>,
    position: u64,
    end: u64,
}

impl<W> Patient<W> {
    fn attempt<T>(&mut self, action: impl FnOnce(&mut W) -> io::Result<T>) {
        if let Ok(Err(failure)) = self.out.as_mut().map(action) {
            self.out = Err(failure);
        }
    }
}

impl<W: Write> Write for Patient<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(|out| out.write_all(bytes));
        self.position += bytes.len() as u64;
        self.end = self.end.max(self.position);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(Write::flush);
        Ok(())
    }
}

impl<W: Seek> Seek for Patient<W> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.attempt(|out| out.seek(to));
        self.position = match to {
            SeekFrom::Start(position) => position,
            SeekFrom::Current(offset) => self.position.saturating_add_signed(offset),
            SeekFrom::End(offset) => self.end.saturating_add_signed(offset),
        };
        Ok(self.position)
    }
}

/// An open zip whose members are within the limits. Clones read independently.
#[derive(Clone, Debug)]
pub(super) struct Archive(ZipArchive<SharedFile>);

impl Archive {
    pub fn open(mut file: File) -> Result<Self> {
        let damaged = |cause: &dyn std::fmt::Display| Error::new(format!("the zip file is damaged: {cause}"));
        check_ends(&mut file).map_err(|cause| Error::new(format!("cannot read it: {cause}")))??;
        let shared = SharedFile { file: Arc::new(Mutex::new(file)), position: 0 };
        let zip = ZipArchive::new(shared).map_err(|cause| damaged(&cause))?;
        if zip.len() > MOST_MEMBERS {
            refuse!("the zip file has {} members, and a certificate has at most {MOST_MEMBERS}", zip.len());
        }
        for index in 0..zip.len() {
            let member = zip.by_index_data(index).map_err(|cause| damaged(&cause))?;
            let name = String::from_utf8_lossy(member.name_raw());
            let largest = match &*name {
                CLAIM => LARGEST[0],
                name if !name.ends_with(CUBE_SUFFIX) => LARGEST[1],
                _ => {
                    member.compressed_size().saturating_mul(MOST_CUBE_SHRINKAGE).clamp(LARGEST[0], LARGEST[2])
                }
            };
            if member.size() > largest {
                refuse!(
                    "its member {name:?} is too large: {} bytes, and the limit is {largest}",
                    member.size()
                );
            }
        }
        Ok(Self(zip))
    }

    /// Whether two members have one name. Other programs might then show a claim that was not the one checked.
    pub fn is_ambiguous(&self) -> bool {
        self.0.has_duplicate_names()
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.index_for_name(name).is_some()
    }

    /// A member as a stream. It ends with an error if the member is not as the zip's directory describes it.
    pub fn stream(&mut self, name: &str) -> io::Result<impl Read> {
        let member = self.0.by_name(name)?;
        let one_too_many = member.size() + 1;
        Ok(member.take(one_too_many))
    }

    /// The whole of a small member.
    pub fn read(&mut self, name: &str) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        match self.stream(name).and_then(|mut member| member.read_to_end(&mut bytes)) {
            Ok(_) => Ok(bytes),
            Err(cause) => refuse!("the zip file is damaged: cannot read {name}: {cause}"),
        }
    }
}

/// Looks at both ends of the file, because the zip reader would search all of a large one for a lost directory.
fn check_ends(file: &mut File) -> io::Result<Result<()>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    Read::take(&*file, 2).read_to_end(&mut bytes)?;
    if bytes != b"PK" {
        return Ok(Err(Error::new("this is not a certificate, which is a zip file")));
    }
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(LONGEST_END)))?;
    file.read_to_end(&mut bytes)?;
    let has_end = bytes.windows(4).any(|four| four == b"PK\x05\x06");
    Ok(if has_end { Ok(()) } else { Err(Error::new("the zip file is damaged: its end is missing")) })
}

/// One open file with a position for each clone, so that every thread reads the file that was opened.
#[derive(Clone, Debug)]
struct SharedFile {
    file: Arc<Mutex<File>>,
    position: u64,
}

impl SharedFile {
    fn with<T>(&mut self, action: impl FnOnce(&mut File) -> io::Result<T>) -> io::Result<T> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(self.position))?;
        let result = action(&mut file)?;
        self.position = file.stream_position()?;
        Ok(result)
    }
}

impl Read for SharedFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.with(|file| file.read(buffer))
    }
}

impl Seek for SharedFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.with(|file| file.seek(to))
    }
}
