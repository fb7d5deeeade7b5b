//! A board as it was given, and the report of its repair.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::outcome::{Fillings, Outcome, Step};
use crate::Result;
use crate::category::Category;
use crate::format::to_url;
use crate::puzzle::{Board, Layout, Puzzle, Region};

/// A board to repair, and where it came from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Given {
    /// The board, without the lifted pieces.
    pub board: Board,
    /// The score as it was given.
    pub score: usize,
    /// The cells that were lifted to make it legal.
    pub lifted: Region,
    /// The name of its file.
    pub file: String,
    /// Its line there.
    pub line: Option<usize>,
    /// Its name there.
    pub name: Option<String>,
}

impl Given {
    /// `board`, from `file`.
    pub fn new(board: Board, file: &str) -> Self {
        Self {
            score: board.score(),
            board,
            lifted: Region::default(),
            file: file.into(),
            line: None,
            name: None,
        }
    }

    /// `layout`, from `file`, with its offending pieces lifted.
    pub fn legalised(layout: &Layout, puzzle: &Puzzle, file: &str) -> Result<Self> {
        let (board, lifted) = layout.legalise(puzzle)?;
        Ok(Self { score: layout.score(), lifted, ..Self::new(board, file) })
    }

    /// The file and line.
    #[doc(hidden)]
    pub fn place(&self) -> String {
        self.line.map_or(self.file.clone(), |line| format!("{}, line {line}", self.file))
    }
}

/// The repair of one board of a batch. It serialises as a line of the JSON of `seamstress repair`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The board that it started from.
    pub given: Given,
    /// What was raised.
    pub category: Category,
    /// What it came to.
    pub outcome: Outcome,
    /// The placed cells that got another piece or turn, with those that were lifted.
    pub moved: Region,
    /// The cells outside the region that clues or lifted pieces made it refill.
    pub outside: Region,
    /// For each region that is proved best, the command that makes its certificate.
    pub commands: Vec<String>,
    /// The fillings that are as good, if they were asked for.
    pub fillings: Option<Fillings>,
    /// Whether its turn came before the batch was stopped. If not, the board is as it was given.
    pub tried: bool,
    /// Whether its board reached [`stop_at`](crate::steer::Signals::stop_at).
    pub reached: bool,
    /// The time taken.
    pub seconds: f64,
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let (given, Outcome { board, optimal, steps, proved, clauses, .. }) = (&self.given, &self.outcome);
        let step = |Step { found_by, score, changed, seconds }: &Step| json!({"move": found_by.to_string(), "score": score, "changed": changed, "seconds": seconds});
        let proof = |(region, command): (&Region, &String)| json!({"region": region, "cells": region.len(), "command": command});
        let mut keys = json!({
            "file": given.file, "line": given.line, "name": given.name, "before": given.score, "lifted": given.lifted,
            "score": board.score(), "breaks": board.breaks().len(), "edges": board.edges(), "url": to_url(board),
            "moved": self.moved.len(), "moved_cells": self.moved, "optimal": optimal, "clauses": clauses,
            "steps": Value::from_iter(steps.iter().map(step)), "seconds": self.seconds,
            "category": self.category, "best": self.category.count(board), "best_before": self.category.count(&given.board),
            "tried": self.tried, "unchecked": self.outcome.unchecked, "reached": self.reached,
            "proved": Value::from_iter(proved.iter().zip(&self.commands).map(proof)),
        });
        self.outcome.store.iter().for_each(|usage| keys["store"] = json!(usage));
        if let Some(Fillings { boards, complete }) = &self.fillings {
            (keys["fillings"], keys["all_fillings"]) =
                (boards.iter().map(Board::edges).collect(), (*complete).into());
        }
        keys.serialize(serializer)
    }
}
