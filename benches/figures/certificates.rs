//! Making and checking certificates of both grades, about a board from the project's own search.

use std::time::Instant;

use seamstress::certify::{Options, Proof, cannot_improve, certify};
use seamstress::check::{Certificate, Finding};
use seamstress::puzzle::{Clues, Held, RegionSpec, Verdict};
use seamstress::{Control, Error, Result};

use crate::hunt::{Hunt, edited, options};

const CLAIMS: [(&str, Proof); 4] = [
    ("rows:0-1", Proof::Replay),
    ("breaks", Proof::Replay),
    ("rows:0-1", Proof::Lrat),
    ("cluster:0", Proof::Lrat),
];

pub fn run() -> Result<()> {
    let (mut hunt, control) = (options(edited("default", &[])?, 0), Control::new().with_threads(1));
    hunt.placements = Some(30_000_000);
    let board = Hunt::run(Clues::All, &hunt, &control)?.outcome.best;
    let folder = tempfile::tempdir().map_err(|cause| Error::new(cause.to_string()))?;
    for (region, proof) in
        CLAIMS.into_iter().filter(|claim| cfg!(feature = "cadical") || claim.1 != Proof::Lrat)
    {
        let claim = cannot_improve(&board, Held::default().free(&board, &region.parse::<RegionSpec>()?)?)?;
        let (mut options, path, started) =
            (Options::default(), folder.path().join("proof.zip"), Instant::now());
        (options.proof, options.certificate) = (proof, Some(path.clone()));
        let verdict = certify(&claim, &options, &control)?.verdict;
        let (made, started) = (started.elapsed().as_secs_f64(), Instant::now());
        assert_eq!(verdict, Verdict::Proved, "the search left {region} with a better filling");
        let Finding::Accepted(grade) = Certificate::open(&path)?.check(&control) else {
            panic!("{region} was rejected")
        };
        let (checked, bytes) =
            (started.elapsed().as_secs_f64(), path.metadata().map_or(0, |file| file.len()));
        let size = format!("{} | {}", claim.region().len(), claim.max_breaks());
        println!(
            "| {} `{region}` | {size} | `{grade}` | {made:.2} | {checked:.2} | {} |",
            board.score(),
            bytes / 1000
        );
    }
    Ok(())
}
