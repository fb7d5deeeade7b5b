//! Certificates as their members, which a test may forge.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};

use seamstress_core::puzzle::{Claim, Cover};
use serde::Serialize;
use serde_json::Value;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::one_thread;
use crate::archive::{CLAIM, PROOF};
use crate::{Argument, Certificate, Finding, Record};

#[derive(Clone, Default)]
pub struct Members(BTreeMap<String, Vec<u8>>);

impl Members {
    /// One of the examples in `certificates/`.
    pub fn example(name: &str) -> Self {
        let path = format!("{}/../../certificates/{name}.zip", env!("CARGO_MANIFEST_DIR"));
        let mut zip = ZipArchive::new(std::fs::File::open(path).unwrap()).unwrap();
        (0..zip.len()).fold(Self::default(), |members, index| {
            let (mut member, mut bytes) = (zip.by_index(index).unwrap(), Vec::new());
            member.read_to_end(&mut bytes).unwrap();
            members.with(str::from_utf8(member.name_raw()).unwrap(), bytes)
        })
    }

    pub fn replay(claim: &Claim, cover: Cover) -> Self {
        Self::default().json(CLAIM, Record::new(claim)).json(PROOF, Argument::Replay { cover })
    }

    pub fn with(mut self, name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.0.insert(name.into(), bytes.into());
        self
    }

    pub fn without(mut self, name: &str) -> Self {
        self.0.remove(name).unwrap();
        self
    }

    pub fn json(self, name: &str, value: impl Serialize) -> Self {
        self.with(name, serde_json::to_vec(&value).unwrap())
    }

    pub fn edited(self, name: &str, edit: impl FnOnce(&mut Value)) -> Self {
        let mut value = serde_json::from_slice(&self.0[name]).unwrap();
        edit(&mut value);
        self.json(name, value)
    }

    pub fn zipped(&self) -> Vec<u8> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        for (name, bytes) in &self.0 {
            zip.start_file(name, stored).unwrap();
            zip.write_all(bytes).unwrap();
        }
        zip.finish().unwrap().into_inner()
    }

    pub fn open(&self) -> Certificate {
        Certificate::read(&self.zipped()[..]).unwrap()
    }

    pub fn finding(&self) -> Finding {
        self.open().check(&one_thread())
    }

    #[track_caller]
    pub fn assert_rejected(&self, reason: &str) {
        let found = self.finding();
        assert!(matches!(&found, Finding::Rejected(why) if why.contains(reason)), "{reason}: {found:?}");
    }
}
