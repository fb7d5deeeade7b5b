//! What `repair` prints and saves.

use std::path::{Path, PathBuf};

use seamstress::Result;
use seamstress::format::{self, Format, PieceTable, Writer};
use seamstress::puzzle::{Board, Region, RegionSpec};
use seamstress::repair::{Report, Step};
use serde_json::{Value, json};

use super::repair::Job;
use super::{Shared, output};

pub struct Repaired {
    pub job: Job,
    pub report: Report,
    /// The fillings that are as good, if they were asked for, and whether that is all of them.
    pub fillings: Option<(Vec<Board>, bool)>,
    pub seconds: f64,
}

impl Repaired {
    /// Prints the answer. `saved` is the file that holds the result and nothing else.
    pub fn print(&self, shared: &Shared, saved: Option<&Path>) -> Result<()> {
        let file = saved.filter(|path| !format::is_picture(path));
        let file = file.map_or_else(|| format::to_url(&self.report.board), |path| path.display().to_string());
        let certify = |region: &Region| {
            let (region, puzzle) = (RegionSpec::from(region).to_string(), shared.input.puzzle_argument());
            let mut words = vec!["seamstress", "certify", &file, "--region", &region, "--clues", "none"];
            words.extend(puzzle.into_iter().flat_map(|puzzle| ["--puzzle", puzzle]));
            words.extend(["-o", "proof.zip"]);
            shlex::try_join(words).unwrap_or_default()
        };
        let commands: Vec<String> = self.report.proved.iter().map(certify).collect();
        output::say(if shared.json { self.json(&commands).to_string() } else { self.text(&commands) })
    }

    fn moved(&self) -> Region {
        self.job.board.moved(&self.report.board).union(&self.job.lifted)
    }

    fn json(&self, commands: &[String]) -> Value {
        let Report { board, optimal, steps, proved, .. } = &self.report;
        let step = |step: &Step| json!({"move": step.found_by.to_string(), "score": step.score, "changed": step.changed, "seconds": step.seconds});
        let proof = |(region, command): (&Region, &String)| json!({"region": RegionSpec::from(region).to_string(), "cells": region.len(), "command": command});
        let mut answer = json!({
            "file": self.job.place, "name": self.job.name, "before": self.job.before, "score": board.score(),
            "moved": self.moved().len(), "moved_cells": self.moved(), "lifted": self.job.lifted, "optimal": optimal,
            "clauses": self.report.clauses,
            "breaks": board.breaks().len(), "edges": board.edges(), "url": format::to_url(board), "seconds": self.seconds,
            "steps": Value::from_iter(steps.iter().map(step)), "proved": Value::from_iter(proved.iter().zip(commands).map(proof)),
        });
        if let Some((boards, all)) = &self.fillings {
            (answer["fillings"], answer["all_fillings"]) =
                (boards.iter().map(Board::edges).collect(), (*all).into());
        }
        answer
    }

    fn text(&self, commands: &[String]) -> String {
        let (Report { board, optimal, region, steps, proved, .. }, moved) = (&self.report, self.moved());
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
        if let Some((boards, all)) = &self.fillings {
            let extent = if *all { "which is all of them" } else { "and there may be more" };
            lines.push(format!("{} fillings are as good, {extent}:", boards.len()));
            lines.extend(boards.iter().map(format::to_url));
        }
        lines.join("\n")
    }
}

/// The file of `-o`, which always holds the finished boards and the best so far of the one in hand.
pub struct Results {
    path: Option<PathBuf>,
    /// Absent when there is one board, which may also be saved as a picture.
    table: Option<PieceTable>,
    finished: Vec<(Board, Option<String>)>,
}

impl Results {
    pub fn new(path: Option<PathBuf>, boards: usize, shared: &Shared) -> Result<Self> {
        if let Some(path) = path.as_deref().filter(|path| boards > 1 && format::is_picture(path)) {
            return Err(seamstress::Error::new("a picture holds only one board").at(path.display()));
        }
        let table = if boards > 1 { Some(shared.input.table()?.clone()) } else { None };
        Ok(Self { path, table, finished: Vec::new() })
    }

    pub fn update(&self, board: &Board, name: Option<&str>) -> Result<()> {
        let Some(path) = &self.path else { return Ok(()) };
        let Some(table) = &self.table else { return format::write_board(path, board) };
        let mut writer = Writer::new(table, Format::for_path(path))?;
        let all = self.finished.iter().map(|(board, name)| (board, name.as_deref())).chain([(board, name)]);
        let text: String = all.map(|(board, name)| writer.text(board, name)).collect::<Result<_>>()?;
        format::write_whole(path, text.as_bytes())
    }

    pub fn finish(&mut self, Repaired { job, report, .. }: &Repaired) -> Result<()> {
        self.update(&report.board, job.name.as_deref())?;
        self.finished.push((report.board.clone(), job.name.clone()));
        Ok(())
    }
}
