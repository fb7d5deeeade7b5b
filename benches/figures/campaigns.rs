//! What a campaign spends on its books, and how long a large ledger takes to read.

use std::path::{Path, PathBuf};

use seamstress::campaign::{Campaign, Setup, Shift};
use seamstress::puzzle::{Clues, Puzzle};
use seamstress::{Control, Result};

use crate::{failed, timed};

const TICKETS: u64 = 1_000_000;

fn init(folder: &Path, tickets: u64, placements: u64, keep: Option<usize>) -> Result<Campaign> {
    let mut setup = Setup::default();
    setup.recipe = crate::hunt::edited("beam", &[])?;
    (setup.tickets, setup.placements, setup.keep, setup.roots) = (tickets, placements, keep, 500);
    Campaign::init(folder, &Clues::All.board(&Puzzle::eternity2()), &setup, &Control::new())
}

fn ledgers(folder: &Path) -> Result<Vec<PathBuf>> {
    folder.join("ledger").read_dir().and_then(|all| all.map(|it| Ok(it?.path())).collect()).map_err(failed)
}

pub fn run() -> Result<()> {
    let (scratch, one) = (tempfile::tempdir().map_err(failed)?, Control::new().with_threads(1));
    for (tickets, placements) in [(1000, 100_000), (100, 1_000_000), (4, 30_000_000)] {
        let folder = scratch.path().join(placements.to_string());
        let campaign = init(&folder, tickets, placements, None)?;
        let (worked, seconds) = timed(|| campaign.run(&Shift::default(), &one, |_| {}))?;
        let copy = init(&folder.join("copy"), tickets, placements, None)?;
        let (_, merging) = timed(|| copy.merge(std::slice::from_ref(&folder), &one))?;
        let bytes: u64 = ledgers(&folder)?.iter().flat_map(|file| file.metadata()).map(|it| it.len()).sum();
        let books = 100.0 * (seconds / worked.search_seconds - 1.0);
        println!(
            "| {tickets} of {placements:e} | {seconds:.1} | {books:.2}% | {} | {merging:.3} |",
            bytes / 1000
        );
    }
    println!();
    for files in [25, 10_000] {
        let folder = scratch.path().join(format!("{files} files"));
        let campaign = finished(&folder, files)?;
        let mut times = Vec::new();
        for _ in 0..3 {
            let (status, seconds) = timed(|| campaign.status())?;
            assert_eq!(status.done, TICKETS);
            times.push(seconds);
        }
        times.sort_by(f64::total_cmp);
        let (_, restart) = timed(|| campaign.run(&Shift::default(), &Control::new(), |_| {}))?;
        let bytes: u64 = ledgers(&folder)?.iter().flat_map(|file| file.metadata()).map(|it| it.len()).sum();
        println!("| {files} | {} | {:.1} | {restart:.1} |", bytes / 1_000_000, times[1]);
    }
    Ok(())
}

/// A campaign whose ledger lists every ticket, in the files of so many shards. The rows are copies of a real one.
fn finished(folder: &Path, files: u64) -> Result<Campaign> {
    let (campaign, mut shift) = (init(folder, TICKETS, 1000, Some(480))?, Shift::default());
    shift.shard = seamstress::Shard::new(0, TICKETS as u32)?;
    campaign.run(&shift, &Control::new(), |_| {})?;
    let first = ledgers(folder)?.remove(0);
    for shard in 0..files {
        let path = first.with_file_name(format!("{shard}of{files}-copy-0.sqlite"));
        std::fs::copy(&first, &path).map_err(failed)?;
        let fill = format!(
            "PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF; UPDATE tickets SET number = {shard};
            WITH RECURSIVE later(n) AS (SELECT {shard} + {files} UNION ALL SELECT n + {files} FROM later
                WHERE n + {files} < {TICKETS})
            INSERT INTO tickets SELECT n, engine, best, depth, placements, trace, seal, micros, ended FROM later, tickets"
        );
        rusqlite::Connection::open(path).and_then(|ledger| ledger.execute_batch(&fill)).map_err(failed)?;
    }
    std::fs::remove_file(first).map_err(failed)?;
    Ok(campaign)
}
