//! The choice of engine.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use super::Backend;
use super::program::Program;
use super::splr::Splr;
use super::varisat::Varisat;
use crate::Control;
use crate::encode::Cnf;
use crate::error::{Error, Result, refuse};

/// What settles a claim.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Solver {
    /// Whichever suits the claim.
    #[default]
    Auto,
    /// The native exact search.
    Native,
    /// CaDiCaL, the one that writes LRAT proofs. It needs the crate's `cadical` feature.
    Cadical,
    /// Varisat, in pure Rust.
    Varisat,
    /// Splr, in pure Rust. See [`run_splr_as_child`](super::run_splr_as_child) for how it is stopped.
    Splr,
    /// A program that takes the name of a DIMACS file and prints `s` and `v` lines.
    Program(PathBuf),
}

impl Solver {
    /// The best SAT solver in this build.
    pub(crate) const BEST_SAT: Self = if cfg!(feature = "cadical") { Self::Cadical } else { Self::Varisat };

    /// Refuses a solver that this build lacks.
    pub(crate) fn available(&self) -> Result<()> {
        if *self == Self::Cadical && !cfg!(feature = "cadical") {
            refuse!(
                "this build has no CaDiCaL. Build with the default features, or use native, varisat or splr"
            );
        }
        Ok(())
    }

    /// This solver with `cnf` loaded, or the best SAT solver if this is not one.
    pub(crate) fn load<'a>(&self, cnf: &'a Cnf, control: &Control) -> Result<Box<dyn Backend + 'a>> {
        self.available()?;
        Ok(match self {
            Self::Varisat => Box::new(Varisat::new(cnf, control)),
            Self::Splr => Box::new(Splr::new(cnf, control)),
            Self::Program(path) => Box::new(Program::new(path, &[], cnf, control)),
            #[cfg(feature = "cadical")]
            _ => Box::new(super::cadical::Cadical::new(cnf, control)),
            #[cfg(not(feature = "cadical"))]
            _ => Box::new(Varisat::new(cnf, control)),
        })
    }
}

/// Reads a solver's name, the path of a program, or the name of a program on `PATH`.
impl FromStr for Solver {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let named = [Self::Auto, Self::Native, Self::Cadical, Self::Varisat, Self::Splr];
        if let Some(solver) = named.into_iter().find(|solver| solver.to_string().eq_ignore_ascii_case(text)) {
            return solver.available().map(|()| solver);
        }
        let path = std::env::var_os("PATH").unwrap_or_default();
        let mut places = [Path::new(".").join(text)]
            .into_iter()
            .chain(std::env::split_paths(&path).map(|folder| folder.join(text)));
        match places.find(|place| place.is_file()) {
            Some(program) => Ok(Self::Program(program)),
            None => refuse!(
                "`{text}` is not a solver. Use auto, native, cadical, varisat, splr or the path of a DIMACS solver"
            ),
        }
    }
}

impl fmt::Display for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Auto => "auto",
            Self::Native => "native",
            Self::Cadical => "cadical",
            Self::Varisat => "varisat",
            Self::Splr => "splr",
            Self::Program(path) => return path.display().fmt(f),
        })
    }
}
