//! What is asked of `certify`, and which engine can do it.

use std::path::PathBuf;
use std::str::FromStr;

use crate::Shard;
use crate::check::Clauses;
use crate::encode::Encoding;
use crate::error::{Error, Result, refuse};
use crate::puzzle::Board;
use crate::sat::Solver;

/// How to settle a claim.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The engine.
    pub solver: Solver,
    /// The grade of proof.
    pub proof: Proof,
    /// How a SAT solver is given the claim.
    pub encoding: Encoding,
    /// Where to write the certificate. Unfinished work is kept beside it, in a folder whose name adds `.resume`.
    pub certificate: Option<PathBuf>,
    /// A board whose filling of the region is tried first.
    pub start: Option<Board>,
    /// Do only this share of the cubes or units of search, and leave it in the `.resume` folder for the others.
    /// The claim is proved only by a run that finds every share there, and a run without a shard tidies up.
    pub shard: Option<Shard>,
    /// Clauses for the native search to lean on. Each is replayed before it is used, and goes into the certificate.
    pub clauses: Clauses,
}

/// The grade of proof to make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Proof {
    /// That of the engine that settles the claim, or none if no certificate is asked for.
    #[default]
    Auto,
    /// LRAT, which CaDiCaL makes.
    Lrat,
    /// Replay, which the native search makes.
    Replay,
    /// Only the verdict.
    None,
}

impl Options {
    pub(super) fn wants_proof(&self) -> bool {
        self.certificate.is_some() || matches!(self.proof, Proof::Lrat | Proof::Replay)
    }

    /// The solver that can make the proof. It is `Auto` only if either engine will do.
    pub(super) fn engine(&self) -> Result<Solver> {
        let has_folder = self.certificate.as_ref().is_some_and(|path| path.is_file() || !path.exists());
        if self.shard.is_some() && !has_folder {
            refuse!("shards keep their work beside the certificate, so each needs -o with the same file");
        }
        let solver = match (&self.solver, self.proof) {
            (_, Proof::None) if self.certificate.is_some() => {
                refuse!("a certificate needs a proof, and `none` was asked for")
            }
            (Solver::Auto | Solver::Cadical, Proof::Lrat) if !cfg!(feature = "cadical") => {
                refuse!("an lrat proof needs CaDiCaL, which this build lacks. A replay proof does not")
            }
            (Solver::Auto | Solver::Cadical, Proof::Lrat) => Solver::Cadical,
            (Solver::Auto | Solver::Native, Proof::Replay) => Solver::Native,
            (other, Proof::Lrat) => refuse!("the solver {other} cannot make an lrat proof. Only cadical can"),
            (other, Proof::Replay) => {
                refuse!("the solver {other} cannot make a replay proof. Only native can")
            }
            (Solver::Auto, _) if self.shard.is_some() => Solver::Native,
            (Solver::Auto, _) if self.wants_proof() && !cfg!(feature = "cadical") => Solver::Native,
            (other @ (Solver::Varisat | Solver::Splr | Solver::Program(_)), _) if self.wants_proof() => {
                refuse!(
                    "the solver {other} gives a verdict but cannot make a certificate. Use native or cadical"
                )
            }
            (solver, _) => solver.clone(),
        };
        solver.available().map(|()| solver)
    }
}

impl FromStr for Proof {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.to_lowercase().as_str() {
            "auto" => Ok(Self::Auto),
            "lrat" => Ok(Self::Lrat),
            "replay" => Ok(Self::Replay),
            "none" => Ok(Self::None),
            _ => refuse!("`{text}` is not a grade of proof. Use auto, lrat, replay or none"),
        }
    }
}
