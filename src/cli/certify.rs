//! `seamstress certify`.

use std::time::Instant;

use seamstress::certify::certify;
use seamstress::puzzle::Verdict;
use seamstress::{Result, Shard};
use serde_json::json;

use super::claim::{Request, add_filling, filling_lines, grade_name, verdict_of};
use super::clauses::ClausesFlag;
use super::{Shared, Status, output, progress};

/// Prove that a region cannot do better, or find a filling that does
#[derive(clap::Args)]
#[command(after_help = "Example:\n  seamstress certify board.url --region rows:0-2 -o proof.zip")]
pub struct Args {
    #[command(flatten)]
    request: Request,
    /// Do only share I of N, with I from 0. It needs -o. The same command without --shard joins the shares
    #[arg(long, value_name = "I/N", requires = "output")]
    shard: Option<Shard>,
    #[command(flatten)]
    clauses: ClausesFlag,
}

pub fn run(Args { request, shard, clauses }: &Args, shared: &Shared) -> Result<Status> {
    let (started, control) = (Instant::now(), shared.control(None));
    let (board, claim, mut options) = request.read(shared)?;
    options.shard = *shard;
    options.clauses = clauses.read(shared, request.output.as_deref())?;
    let outcome = progress::watch(&control, || certify(&claim, &options, &control))?;
    let ((verdict, status), seconds) = (verdict_of(&outcome.verdict), started.elapsed().as_secs_f64());
    request.warn_if_stale(outcome.proof);
    if outcome.resumed > 0 {
        output::note(format!("An earlier run had finished {} cubes or units of search.", outcome.resumed));
    }
    if let (Some(folder), None) = (&outcome.saved, outcome.awaited) {
        output::note(format!(
            "The finished work is in {}. The same command goes on from there.",
            folder.display()
        ));
    }
    if shared.json {
        let mut answer = json!({
            "verdict": verdict, "claim": claim.to_string(), "cells": claim.region().len(),
            "region": claim.region(), "solver": request.solver.to_string(),
            "max_breaks": claim.max_breaks(), "proof": grade_name(outcome.proof),
            "certificate": request.written(outcome.proof), "resumed": outcome.resumed,
            "clauses": outcome.clauses, "seconds": seconds,
        });
        if let Some(shard) = shard {
            (answer["shard"], answer["awaited"]) = (shard.to_string().into(), outcome.awaited.into());
        }
        if let Verdict::Refuted(board) = &outcome.verdict {
            add_filling(&mut answer, &claim, board);
        }
        output::say(answer)?;
    } else {
        output::say(format!("Claim: {claim}"))?;
        if clauses.clauses.is_some() {
            output::say(format!(
                "Clauses that it leans on: {} of {}.",
                outcome.clauses,
                options.clauses.len()
            ))?;
        }
        output::say(match &outcome.verdict {
            Verdict::Proved => {
                let (region, proof) = (claim.region(), request.proof_line(outcome.proof));
                let is_full = region.cells().all(|cell| board.get(cell).is_some());
                let is_best = is_full && board.breaks_in(region) == claim.max_breaks() + 1;
                let meaning = if is_best { ": the board cannot be improved here" } else { "" };
                format!("Proved in {seconds:.2} s{meaning}. {proof}")
            }
            Verdict::Refuted(board) => format!("Refuted in {seconds:.2} s. {}", filling_lines(&claim, board)),
            Verdict::Unknown => match outcome.awaited {
                Some(awaited) => format!(
                    "Unknown so far: this shard is done after {seconds:.2} s, and the others owe {awaited} cubes or units of search.\nWhen they have ended, run the same command without --shard."
                ),
                None => format!("Unknown: stopped after {seconds:.2} s."),
            },
        })?;
    }
    Ok(status)
}
