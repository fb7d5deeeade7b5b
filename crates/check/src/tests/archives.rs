//! Zip files that are damaged, ambiguous or past a limit.

use seamstress_core::ErrorKind;

use super::members::Members;
use super::one_thread;
use crate::archive::{CLAIM, PROOF};
use crate::{Certificate, Finding};

/// `zip` with `new` in place of each `old`.
fn replaced(mut zip: Vec<u8>, old: &str, new: &str) -> Vec<u8> {
    while let Some(at) = zip.windows(old.len()).position(|bytes| bytes == old.as_bytes()) {
        zip[at..][..old.len()].copy_from_slice(new.as_bytes());
    }
    zip
}

#[test]
fn what_is_not_a_whole_certificate_is_refused() {
    let right = || Members::example("small-replay");
    for (bytes, reason) in [
        (b"{}".to_vec(), "not a certificate, which is a zip file"),
        (right().zipped()[..200].to_vec(), "its end is missing"),
        ([right().zipped(), vec![0; 1 << 16]].concat(), "its end is missing"),
        (right().without(CLAIM).zipped(), "it has no claim.json"),
        (replaced(right().zipped(), "max_breaks", "MAX_BREAKS"), "cannot read claim.json"),
        (replaced(right().zipped(), "limits", "LIMITS"), "cannot read proof.json"),
        (right().edited(PROOF, |proof| proof["version"] = 2.into()).zipped(), "needs a newer"),
    ] {
        let error = Certificate::read(&bytes[..]).unwrap_err().to_string();
        assert!(error.contains(reason), "{reason}: {error}");
    }
}

#[test]
fn two_members_with_one_name_are_rejected() {
    let zip = Members::example("small-replay").with("note-1", "").with("note-2", "").zipped();
    let finding = Certificate::read(&replaced(zip, "note-2", "note-1")[..]).unwrap().check(&one_thread());
    assert!(matches!(finding, Finding::Rejected(why) if why.contains("the same name")));
}

#[test]
fn each_member_is_held_to_its_limit_by_the_size_that_the_directory_states() {
    const MIB: u32 = 1 << 20;
    for (name, packed, limit) in
        [(CLAIM, 0, MIB), ("note", 0, 16 * MIB), ("x.lrat.gz", 0, MIB), ("x.lrat.gz", MIB, 20 * MIB)]
    {
        let is_too_large = |size: u32| {
            let mut zip = Members::default().with(name, "").zipped();
            let entry = zip.windows(4).position(|four| four == b"PK\x01\x02").unwrap();
            zip[entry + 20..][..8].copy_from_slice([packed, size].map(u32::to_le_bytes).as_flattened());
            Certificate::read(&zip[..]).unwrap_err().kind() == ErrorKind::Limit
        };
        assert!(!is_too_large(limit) && is_too_large(limit + 1), "{name}");
    }
}

#[test]
fn a_zip_with_too_many_members_is_refused() {
    let members = (0..=60_000).fold(Members::default(), |all, name| all.with(&name.to_string(), ""));
    assert_eq!(Certificate::read(&members.zipped()[..]).unwrap_err().kind(), ErrorKind::Limit);
}
