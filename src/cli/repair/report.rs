//! What `repair` prints.

use std::path::Path;

use seamstress::Result;
use seamstress::format;
use seamstress::puzzle::{Board, Region, RegionSpec};
use seamstress::repair::{Fillings, Outcome, Step};
use serde_json::{Value, json};

use super::Job;
use crate::cli::{Shared, output};

pub struct Repaired {
    pub job: Job,
    pub outcome: Outcome,
    /// The fillings that are as good, if they were asked for.
    pub fillings: Option<Fillings>,
    pub seconds: f64,
}

impl Repaired {
    /// Prints the answer. `saved` is the file that holds the result and nothing else.
    pub fn print(&self, shared: &Shared, saved: Option<&Path>) -> Result<()> {
        let file = saved.filter(|path| !format::is_picture(path));
        let file =
            file.map_or_else(|| format::to_url(&self.outcome.board), |path| path.display().to_string());
        let certify = |region: &Region| {
            let (region, puzzle) = (RegionSpec::from(region).to_string(), shared.input.puzzle_argument());
            let mut words = vec!["seamstress", "certify", &file, "--region", &region, "--clues", "none"];
            words.extend(puzzle.into_iter().flat_map(|puzzle| ["--puzzle", puzzle]));
            words.extend(["-o", "proof.zip"]);
            shlex::try_join(words).unwrap_or_default()
        };
        let commands: Vec<String> = self.outcome.proved.iter().map(certify).collect();
        output::say(if shared.json { self.json(&commands).to_string() } else { self.text(&commands) })
    }

    fn moved(&self) -> Region {
        self.job.board.moved(&self.outcome.board).union(&self.job.lifted)
    }

    fn json(&self, commands: &[String]) -> Value {
        let Outcome { board, optimal, steps, proved, .. } = &self.outcome;
        let step = |step: &Step| json!({"move": step.found_by.to_string(), "score": step.score, "changed": step.changed, "seconds": step.seconds});
        let proof = |(region, command): (&Region, &String)| json!({"region": region, "cells": region.len(), "command": command});
        let mut answer = json!({
            "file": &*self.job.file, "line": self.job.line, "name": self.job.name, "before": self.job.before, "score": board.score(),
            "moved": self.moved().len(), "moved_cells": self.moved(), "lifted": self.job.lifted, "optimal": optimal,
            "clauses": self.outcome.clauses,
            "breaks": board.breaks().len(), "edges": board.edges(), "url": format::to_url(board), "seconds": self.seconds,
            "steps": Value::from_iter(steps.iter().map(step)), "proved": Value::from_iter(proved.iter().zip(commands).map(proof)),
        });
        if let Some(Fillings { boards, complete, .. }) = &self.fillings {
            (answer["fillings"], answer["all_fillings"]) =
                (boards.iter().map(Board::edges).collect(), (*complete).into());
        }
        answer
    }

    fn text(&self, commands: &[String]) -> String {
        let (Outcome { board, optimal, region, steps, proved, .. }, moved) = (&self.outcome, self.moved());
        let (Job { place, before, lifted, .. }, seconds) = (&self.job, self.seconds);
        let mut lines = vec![match steps.is_empty() {
            true => format!("{place}: {before}, and nothing better was found in {seconds:.2} s."),
            false => format!("{place}: {before} to {} in {seconds:.2} s.", board.score()),
        }];
        if !lifted.is_empty() {
            lines.push(format!("  Lifted to make it legal: {}", RegionSpec::from(lifted)));
        }
        for Step { found_by, score, changed, seconds, .. } in steps {
            lines.push(format!("  {seconds:7.2} s  {score}  {found_by:8}  {} cells changed", changed.len()));
        }
        if !moved.is_empty() {
            lines.push(format!("  Moved {} cells: {}", moved.len(), RegionSpec::from(&moved)));
        }
        lines.push(match optimal {
            true => format!("  No filling of the {} free cells is better.", region.len()),
            false => format!("  A better filling of the {} free cells is not ruled out.", region.len()),
        });
        for (region, command) in proved.iter().zip(commands) {
            lines.push(format!("  Proved best on {} cells. For a certificate: {command}", region.len()));
        }
        lines.push(format::to_url(board));
        if let Some(Fillings { boards, complete, .. }) = &self.fillings {
            let extent = if *complete { "which is all of them" } else { "and there may be more" };
            lines.push(format!("{} fillings are as good, {extent}:", boards.len()));
            lines.extend(boards.iter().map(format::to_url));
        }
        lines.join("\n")
    }
}
