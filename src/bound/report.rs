//! One question about a board and a region, and the report of its answer.

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::time::Instant;

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::diagnostics::{Diagnostics, diagnostics};
use super::found::{Bound, Split};
use super::method::Method;
use super::rotations::{RotationSet, rotation_set};
use super::run::keeping;
use crate::puzzle::{Board, Region};
use crate::{Control, Result};

/// What to find out.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Question<'a> {
    /// A [`bound`](super::bound()), and where to write its certificate.
    Ceiling(Method, Option<&'a Path>),
    /// A [`rotation_set`] for the pins.
    RotationSet,
    /// The [`diagnostics`].
    Diagnostics,
}

/// The answer to one question. It serialises as the JSON of `seamstress bound`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The board that was asked about.
    pub board: Board,
    /// The ceiling, if that was the question.
    pub bound: Option<Bound>,
    /// Its certificate, if one was written.
    pub certificate: Option<PathBuf>,
    /// The rotation set, if that was the question.
    pub rotation_set: Option<RotationSet>,
    /// The diagnostics, if they were the question.
    pub diagnostics: Option<Diagnostics>,
    /// The time taken.
    pub seconds: f64,
}

/// Answers `question` about `board` when only `region` may change.
pub fn report(board: &Board, region: &Region, question: Question, control: &Control) -> Result<Report> {
    let started = Instant::now();
    let mut report = Report {
        board: board.clone(),
        bound: None,
        certificate: None,
        rotation_set: None,
        diagnostics: None,
        seconds: 0.0,
    };
    match question {
        Question::Ceiling(method, path) => {
            let (early, lowest) =
                (path.filter(|path| !seamstress_io::is_stream(path)), Cell::new(usize::MAX));
            let keep = |found: &Bound| {
                let is_lower =
                    found.ceiling.score() < lowest.replace(lowest.get().min(found.ceiling.score()));
                early.filter(|_| is_lower).map_or(Ok(()), |path| found.save(path))
            };
            let found = report.bound.insert(keeping(board, region, method, control, &keep)?);
            report.certificate = path.map(|path| found.save(path).map(|()| path.into())).transpose()?;
        }
        Question::RotationSet => report.rotation_set = Some(rotation_set(&board.without(region), control)?),
        Question::Diagnostics => report.diagnostics = Some(diagnostics(board, region)?),
    }
    Ok(Report { seconds: started.elapsed().as_secs_f64(), ..report })
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let mut keys = match (&self.bound, self.diagnostics, &self.rotation_set) {
            (Some(found), ..) => self.keys_of(found),
            (_, Some(Diagnostics { fixed_pairing, greedy_reuse }), _) => json!({
                "diagnostics": {"fixed_pairing": fixed_pairing, "greedy_reuse": greedy_reuse},
                "note": Diagnostics::NOTE, "score": self.board.score(),
            }),
            (.., Some(RotationSet::Found(set))) => {
                let turns = Vec::from_iter(set.iter().map(|placement| placement.turn.quarters()));
                let faces = set.iter().map(|&placement| self.board.puzzle().faces(placement).to_string());
                json!({"verdict": "found", "turns": turns, "faces": Vec::from_iter(faces)})
            }
            (.., Some(RotationSet::Impossible)) => json!({"verdict": "none"}),
            _ => json!({"verdict": "unknown"}),
        };
        keys["seconds"] = self.seconds.into();
        keys.serialize(serializer)
    }
}

impl Report {
    fn keys_of(&self, Bound { ceiling, method, attained, lp, .. }: &Bound) -> Value {
        let mut keys = json!({
            "bound": ceiling.score(), "method": method.to_string(), "claim": ceiling.to_string(),
            "attained": attained, "score": self.board.score(), "cells": ceiling.region().len(),
            "certificate": self.certificate.as_ref().map(|path| path.display().to_string()),
        });
        if let Method::Pairing(rotations) = method {
            keys["rotations"] = rotations.to_string().into();
        }
        if let Some(lp) = lp {
            (keys["lp"], keys["lp_solved"]) = (lp.value.into(), lp.solved.into());
            keys["variables"] = lp.variables.into();
            if let Some(Split { ring, ring_to_interior, interior }) = lp.split {
                keys["split"] =
                    json!({"ring": ring, "ring_to_interior": ring_to_interior, "interior": interior});
            }
        }
        keys
    }
}
