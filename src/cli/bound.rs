//! `seamstress bound`.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use seamstress::bound::{Bound, Method, RotationSet, Rotations, bound, diagnostics, rotation_set};
use seamstress::puzzle::{Board, Region, RegionSpec};
use seamstress::{Control, Error, Result};
use serde_json::{Value, json};

use super::{Shared, Status, output, progress};

const DEFAULT_TIME: Duration = Duration::from_secs(60);

/// Prove a ceiling on the board's score when only a region may change
#[derive(clap::Args)]
#[command(after_help = "Examples:
  seamstress bound board.url --region rows:0-3 --time 10 -o ceiling.zip
  seamstress bound board.url --region interior --method placement
  seamstress bound --clues none --method pairing --rotations consistent
  seamstress bound --rotation-set

It stops after a minute unless --time says otherwise, with the lowest ceiling so far.")]
pub struct Args {
    /// A board whose pieces outside the region are pinned [default: only the clues]
    file: Option<String>,
    /// The cells that may change. Empty cells outside it stay empty
    #[arg(long, value_name = "R", default_value = "breaks+empty")]
    region: RegionSpec,
    /// best, supply, pairing, placement, assignment or claims [default: best]
    #[arg(long, value_name = "NAME")]
    method: Option<Method>,
    /// How the pairing LP turns pieces: free or consistent [default: free]
    #[arg(long, value_name = "HOW")]
    rotations: Option<Rotations>,
    /// Write a certificate of the ceiling here, for `check`
    #[arg(short, long, value_name = "CERT", conflicts_with_all = ["rotation_set", "diagnostics"])]
    output: Option<PathBuf>,
    /// Instead, find a turn for each piece that balances every colour in both directions
    #[arg(long, conflicts_with_all = ["method", "rotations", "diagnostics"])]
    rotation_set: bool,
    /// Instead, give two figures that are not bounds: pairing with fixed rotations, and greedy with pieces reused
    #[arg(long, conflicts_with_all = ["method", "rotations"])]
    diagnostics: bool,
}

impl Args {
    fn method(&self) -> Result<Method> {
        match (self.method, self.rotations) {
            (method, None) => Ok(method.unwrap_or_default()),
            (None | Some(Method::Pairing(_)), Some(rotations)) => Ok(Method::Pairing(rotations)),
            _ => Err(Error::new("--rotations is only for --method pairing")),
        }
    }
}

pub fn run(args: &Args, shared: &Shared) -> Result<Status> {
    let (started, control) = (Instant::now(), shared.control(Some(DEFAULT_TIME)));
    let method = args.method()?;
    if let Some(target) = &args.output {
        shared.input.check_target(target, args.file.as_slice())?;
    }
    let board = shared.board_or_clues(args.file.as_deref())?;
    let region = shared.held().free(&board, &args.region)?;
    let (mut answer, lines, status) = if args.rotation_set {
        turns(&board.without(&region), &control)?
    } else if args.diagnostics {
        figures(&board, &region)?
    } else {
        let left_empty = board.empty_cells().minus(&region).len();
        if left_empty > 0 {
            output::note(format!(
                "The ceiling is for boards that leave the {left_empty} empty cells outside the region empty. Add \
                 +empty to the region to fill them."
            ));
        }
        let found = progress::watch(&control, || bound(&board, &region, method, &control))?;
        let (mut answer, mut lines) = (as_json(&found, &board), as_lines(&found, &board));
        if let Some(path) = &args.output {
            found.save(path)?;
            answer["certificate"] = path.display().to_string().into();
            lines.push(format!("The certificate is {}.", path.display()));
        }
        (answer, lines, Status::Yes)
    };
    answer["seconds"] = started.elapsed().as_secs_f64().into();
    output::say(if shared.json { answer.to_string() } else { lines.join("\n") })?;
    Ok(status)
}

/// The answer as JSON and as lines of text, and the exit status.
type Report = (Value, Vec<String>, Status);

fn as_json(found: &Bound, board: &Board) -> Value {
    let ceiling = &found.ceiling;
    let mut answer = json!({
        "bound": ceiling.score(), "method": found.method.to_string(), "claim": ceiling.to_string(),
        "attained": found.attained, "score": board.score(), "cells": ceiling.region().len(), "certificate": null,
    });
    if let Method::Pairing(rotations) = found.method {
        answer["rotations"] = rotations.to_string().into();
    }
    if let Some(lp) = &found.lp {
        (answer["lp"], answer["lp_solved"]) = (lp.value.into(), lp.solved.into());
        answer["variables"] = lp.variables.into();
        if let Some(split) = lp.split {
            answer["split"] = json!({"ring": split.ring, "ring_to_interior": split.ring_to_interior, "interior": split.interior});
        }
    }
    answer
}

fn as_lines(found: &Bound, board: &Board) -> Vec<String> {
    let (ceiling, score) = (found.ceiling.score(), board.score());
    let reach = match found.attained {
        _ if score == ceiling => "The board reaches it.".into(),
        true => format!("The board scores {score}, and a filling that reaches the ceiling exists."),
        false => format!("The board scores {score}."),
    };
    let mut lines =
        vec![format!("Ceiling: {ceiling}, by {}. {reach}", found.method), found.ceiling.to_string()];
    if let Some(lp) = &found.lp {
        let unsolved = if lp.solved { "" } else { " or less: it was not solved to the end" };
        lines
            .push(format!("The LP has {} variables, and the value {:.3}{unsolved}.", lp.variables, lp.value));
        lines.extend(lp.split.map(|split| {
            format!(
                "Its matches: {:.2} on the ring, {:.2} from ring to interior, {:.2} in the interior.",
                split.ring, split.ring_to_interior, split.interior
            )
        }));
    }
    lines
}

fn figures(board: &Board, region: &Region) -> Result<Report> {
    let found = diagnostics(board, region)?;
    let (fixed, greedy) = (found.fixed_pairing, found.greedy_reuse);
    let label = "These are diagnostics, not bounds: a real board may beat either.";
    let answer = json!({
        "diagnostics": {"fixed_pairing": fixed, "greedy_reuse": greedy}, "note": label, "score": board.score(),
    });
    let lines = vec![
        label.into(),
        format!("Pairing with rotations fixed: {fixed}"),
        format!("Greedy with pieces reused: {greedy}"),
    ];
    Ok((answer, lines, Status::Yes))
}

fn turns(pins: &Board, control: &Control) -> Result<Report> {
    let without =
        |verdict: &str, line: &str, status| (json!({"verdict": verdict}), vec![line.into()], status);
    Ok(match progress::watch(control, || rotation_set(pins, control))? {
        RotationSet::Found(set) => {
            let turns = Vec::from_iter(set.iter().map(|placement| placement.turn.quarters()));
            let faces =
                Vec::from_iter(set.iter().map(|&placement| pins.puzzle().faces(placement).to_string()));
            let mut lines =
                vec!["# piece, quarter turns clockwise, colours north east south west".to_owned()];
            lines.extend((0..set.len()).map(|at| format!("{} {} {}", set[at].piece, turns[at], faces[at])));
            (json!({"verdict": "found", "turns": turns, "faces": faces}), lines, Status::Yes)
        }
        RotationSet::Impossible => {
            without("none", "There is no rotation set, so no board with these pins is perfect.", Status::No)
        }
        _ => without("unknown", "Unknown: stopped before a rotation set was found.", Status::Unknown),
    })
}
