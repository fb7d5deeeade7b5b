//! The list of engines, by the names that users give them.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use super::engine::Engine;
use super::native::Native;
use super::sat::Sat;
use crate::encode::Encoding;
use crate::engine::sat::{program::Program, splr::Splr, varisat::Varisat};
use crate::error::{Error, Result, refuse};

/// Makes [`Solver`] from one list: each variant with its name, and its engine given an encoding.
macro_rules! solvers {
    (|$encoding:ident| $($(#[$about:meta])* $variant:ident $name:literal => $engine:expr,)*) => {
        /// What settles a claim.
        #[derive(Clone, Debug, Default, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Solver {
            $($(#[$about])* $variant,)*
            /// A program that takes the name of a DIMACS file and prints `s` and `v` lines.
            Program(PathBuf),
        }

        impl Solver {
            pub(super) const NAMED: &[(Self, &str)] = &[$((Self::$variant, $name)),*];

            /// Its engine, unless this build lacks that.
            pub(super) fn engine(&self, $encoding: Encoding) -> Result<Box<dyn Engine>> {
                Ok(match self.clone() {
                    $(Self::$variant => Box::new($engine),)*
                    Self::Program(path) => {
                        Box::new(Sat::new(move |cnf, control| Program::new(&path, &[], cnf, control), $encoding))
                    }
                })
            }
        }
    };
}

solvers! { |encoding|
    /// Whichever suits the claim.
    #[default]
    Auto "auto" => Native,
    /// The native exact search.
    Native "native" => Native,
    /// CaDiCaL, the one that writes LRAT proofs. It needs the crate's `cadical` feature, and a compiler other than MSVC.
    Cadical "cadical" => Sat::cadical(encoding)?,
    /// Varisat, in pure Rust.
    Varisat "varisat" => Sat::new(Varisat::new, encoding),
    /// Splr, in pure Rust. See [`run_splr_as_child`](crate::sat::run_splr_as_child) for how it is stopped.
    Splr "splr" => Sat::new(Splr::new, encoding),
}

impl Solver {
    /// The best SAT solver in this build.
    #[cfg(test)]
    pub(crate) const BEST_SAT: Self = if cfg!(cadical) { Self::Cadical } else { Self::Varisat };

    /// Whether it is a program of someone else's, whose "unsatisfiable" nothing here checks.
    pub(crate) fn is_outside(&self) -> bool {
        matches!(self, Self::Program(_))
    }

    /// Whether it can write a certificate. What another solver proves rests on its word.
    #[doc(hidden)]
    pub fn makes_proofs(&self) -> bool {
        self.engine(Encoding::default()).is_ok_and(|engine| engine.grade().is_some())
    }
}

/// Reads a solver's name, the path of a program, or the name of a program on `PATH`.
impl FromStr for Solver {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if let Some((solver, _)) = Self::NAMED.iter().find(|(_, name)| name.eq_ignore_ascii_case(text)) {
            return solver.engine(Encoding::default()).map(|_| solver.clone());
        }
        let path = std::env::var_os("PATH").unwrap_or_default();
        let folders = [Path::new(".").to_owned()].into_iter().chain(std::env::split_paths(&path));
        let names = [text.into(), format!("{text}{}", std::env::consts::EXE_SUFFIX)];
        let mut places = folders.flat_map(|folder| names.each_ref().map(|name| folder.join(name)));
        let Some(program) = places.find(|place| place.is_file()) else {
            let names = Vec::from_iter(Self::NAMED.iter().map(|named| named.1)).join(", ");
            refuse!("`{text}` is not a solver. Use {names} or the path of a DIMACS solver");
        };
        Ok(Self::Program(program))
    }
}

impl fmt::Display for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Program(path) => path.display().fmt(f),
            _ => {
                Self::NAMED.iter().filter(|named| named.0 == *self).try_for_each(|named| f.write_str(named.1))
            }
        }
    }
}
