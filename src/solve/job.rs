//! The job `solve`: find the answer, and write the boards or the certificate.

use std::path::Path;
use std::time::Instant;

use super::found::Found;
use super::options::Options;
use super::outcome::{Answer, Method, Outcome};
use super::rounds::Rounds;
use crate::Control;
use crate::bound::{self, bound};
use crate::certify::{self, certify};
use crate::error::{Result, refuse};
use crate::format::{self, Format, Writer};
use crate::puzzle::{Board, Claim, Verdict};

/// Fills the empty cells of `start` with no break, until it has enough boards, has shown that there are no more, or is stopped.
///
/// A board that already has a break is refused.
pub fn solve(start: &Board, options: &Options, control: &Control) -> Result<Outcome> {
    let started = Instant::now();
    if let Some(seam) = start.breaks().first() {
        refuse!(
            "the board has a break at {seam}, so it cannot be made perfect. `convert --clean` lifts its breaks"
        );
    }
    let (output, wants_one) = (options.output.as_deref(), options.limit == Some(1));
    if options.shard.is_some() && !(wants_one && output.is_some()) {
        refuse!(
            "shards look for one board, and keep their work beside -o, so each needs that with the same file"
        );
    }
    output.map_or(Ok(()), seamstress_io::try_file)?;
    let claim = &Claim::new(start, start.empty_cells().minus(&options.held.cells(start)?), 0)?;
    let job = &control.step();
    let found = &Found::new(claim, options.limit, job);
    let mut rounds = Rounds::new(claim, options, found, job)?;
    let has_work = |path: &Path| certify::work_folder(path).is_dir();
    let is_shared = options.shard.is_some() || wants_one && output.is_some_and(has_work);
    let mut exhausted_by = if is_shared { rounds.glance().map(|()| None)? } else { rounds.play()? };

    let (mut certificate, mut saved, mut awaited, mut seconds_left) = (None, None, None, rounds.seconds_left);
    // A picture's name is none for a certificate.
    let wants_proof = |path: &&Path| is_shared || exhausted_by.is_some() && !format::is_picture(path);
    match output.filter(wants_proof).filter(|_| found.is_empty()) {
        Some(path) if exhausted_by == Some(Method::Supply) => {
            bound(start, claim.region(), bound::Method::Supply, control)?.save(path)?;
            certificate = Some(path.into());
        }
        Some(path) => {
            let asked = certify::Options {
                certificate: Some(path.into()),
                shard: options.shard,
                ..Default::default()
            };
            let proof = certify(claim, &asked, control)?;
            match &proof.verdict {
                Verdict::Proved => exhausted_by = exhausted_by.or(Some(Method::Claim)),
                Verdict::Refuted(board) => (exhausted_by, ()) = (None, found.offer(board, Method::Claim)?),
                Verdict::Unknown => {}
            }
            (certificate, saved) = (proof.certificate, proof.saved);
            (awaited, seconds_left) = (proof.awaited, proof.seconds_left);
        }
        None => {}
    }

    let (solutions, complete, first_by) = found.finish(exhausted_by.is_some());
    let verdict = match solutions.first() {
        Some(_) => Answer::Solved,
        None if complete => Answer::None,
        None => Answer::Unknown,
    };
    let output = output.filter(|_| verdict == Answer::Solved);
    output.map_or(Ok(()), |path| save(path, &solutions))?;
    Ok(Outcome {
        verdict,
        best: solutions.first().cloned().unwrap_or(rounds.best),
        solutions,
        complete,
        method: first_by.or(exhausted_by),
        output: output.map(Into::into),
        certificate,
        saved,
        shard: options.shard,
        awaited,
        seconds_left: seconds_left.filter(|left| verdict == Answer::Unknown && left.is_finite()),
        seconds: started.elapsed().as_secs_f64(),
    })
}

/// Writes all the boards, or a picture of the first. An error holds that one, so that it is not lost.
fn save(path: &Path, boards: &[Board]) -> Result<()> {
    if boards.len() == 1 || format::is_picture(path) {
        return format::save_find(path, &boards[0]);
    }
    let written =
        Writer::new(&boards[0].puzzle().clone().into(), Format::for_path(path)).and_then(|mut writer| {
            let text: Result<String> = boards.iter().map(|board| writer.text(board, None)).collect();
            format::write_whole(path, text?.as_bytes())
        });
    written.map_err(|error| error.and(format!("The first board was {}", format::to_url(&boards[0]))))
}
