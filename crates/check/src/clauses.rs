//! A set of break clauses, and the replay that each must pass before an exact answer leans on it.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use seamstress_core::Control;
use seamstress_core::error::{Error, Result, refuse};
use seamstress_core::puzzle::{Clause, Puzzle};

use super::failure::Failure;
use super::replay;
use crate::clause_file::{ClauseFile, write_clauses};

/// Break clauses for one puzzle: claims that are kept to prune with. Clones share them.
///
/// Reading them proves nothing. A job that gives an exact answer replays each clause that it uses, and a false one is
/// an error there.
#[derive(Clone, Debug, Default)]
pub struct Clauses {
    name: String,
    file: Arc<ClauseFile>,
}

impl Clauses {
    /// Reads a clause file, whose errors begin with `name`. If `puzzle` is given, clauses for another are refused.
    pub fn read(source: impl Read, name: &str, puzzle: Option<&Puzzle>) -> Result<Self> {
        let file = ClauseFile::read(source, puzzle).map_err(|error| error.at(name))?;
        Ok(Self { name: name.into(), file: Arc::new(file) })
    }

    /// Reads the clause file at `path`, in the same way.
    pub fn open(path: &Path, puzzle: Option<&Puzzle>) -> Result<Self> {
        let source = std::fs::File::open(path).map_err(|cause| Error::io("read", path, &cause))?;
        Self::read(source, &path.display().to_string(), puzzle)
    }

    #[doc(hidden)]
    pub fn new(puzzle: &Puzzle, clauses: Vec<Clause>) -> Self {
        let file = ClauseFile { puzzle: Some(puzzle.clone()), clauses: (1..).zip(clauses).collect() };
        Self { name: "the clauses".into(), file: Arc::new(file) }
    }

    /// Writes a clause file, whole or not at all.
    pub fn save(&self, path: &Path) -> Result<()> {
        write_clauses(path, &self.file)
    }

    /// How many clauses there are.
    pub fn len(&self) -> usize {
        self.file.clauses.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The puzzle that they are for. Only a set with no clause may lack one.
    pub fn puzzle(&self) -> Option<&Puzzle> {
        self.file.puzzle.as_ref()
    }

    #[doc(hidden)]
    pub fn iter(&self) -> impl Iterator<Item = &Clause> + Clone {
        self.file.clauses.iter().map(|numbered| &numbered.1)
    }

    /// The clauses, unless they are for another puzzle.
    #[doc(hidden)]
    pub fn of(&self, puzzle: &Puzzle) -> Result<impl Iterator<Item = &Clause> + Clone> {
        match self.puzzle() {
            Some(own) if own != puzzle => {
                refuse!(
                    "{}: these clauses are for another puzzle: {}, and not {}",
                    self.name,
                    own.name(),
                    puzzle.name()
                )
            }
            _ => Ok(self.iter()),
        }
    }

    pub(crate) fn replay_all(&self, control: &Control) -> std::result::Result<(), Failure> {
        self.replay(&Vec::from_iter(0..self.len()), control)
    }

    /// Replays the clauses at these positions.
    fn replay(&self, positions: &[usize], control: &Control) -> std::result::Result<(), Failure> {
        let one = |position: usize, control: &Control| {
            let (line, clause) = &self.file.clauses[position];
            let claim = clause.claim(self.puzzle().expect("a clause has a puzzle")).map_err(Failure::from);
            let replayed = |claim| {
                replay::verify(&claim, &clause.cover(), control)
                    .map_err(|failure| failure.at("the clause is not proved"))
            };
            claim.and_then(replayed).map_err(|failure| failure.at(format!("{}: line {line}", self.name)))
        };
        // A few clauses may be large, and then all threads share each.
        if positions.len() < 8 * control.threads() {
            return positions.iter().try_for_each(|&position| one(position, control));
        }
        let outcome = control.share_out("replaying clause", positions.len(), |nth, control| {
            one(positions[nth], &control.clone().with_threads(1))
                .map_err(|failure| (failure != Failure::Stopped).then_some(failure))
        });
        outcome.map_err(|failure| failure.unwrap_or(Failure::Stopped))
    }

    /// Replays the clauses at these positions for a job that will use them. Returns false if it was stopped first.
    #[doc(hidden)]
    pub fn confirm(&self, positions: &[usize], control: &Control) -> Result<bool> {
        match self.replay(positions, control) {
            Ok(()) => Ok(true),
            Err(Failure::Stopped) => Ok(false),
            Err(Failure::Rejected(reason)) => Err(Error::new(reason)),
        }
    }
}
