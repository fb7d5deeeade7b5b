//! A recipe as its text: the built-in ones, reading one, and refusing it with the line that is at fault.

use std::io::Read;

use super::keys::Keys;
use crate::category::Category;
use crate::engine::dfs::Adjacent;
use crate::engine::key::{Fault, Key};
use crate::error::{Error, ErrorKind, Result, refuse_newer};
use crate::format::{MAX_SHORT, lines_of};
use crate::puzzle::{Cell, Grid, Puzzle};

/// The latest version of the format. Version 2 adds `[flow]`, and the beam's `promise` and `trust`.
pub(crate) const FORMAT: u64 = 2;

const BUILT_IN: [(&str, &str); 8] = [
    ("default", include_str!("../../recipes/default.toml")),
    ("clean", include_str!("../../recipes/clean.toml")),
    ("prefix", include_str!("../../recipes/prefix.toml")),
    ("interior", include_str!("../../recipes/interior.toml")),
    ("beam", include_str!("../../recipes/beam.toml")),
    ("five-clue", include_str!("../../recipes/five-clue.toml")),
    ("blackwood", include_str!("../../recipes/blackwood.toml")),
    ("verhaard", include_str!("../../recipes/verhaard.toml")),
];

/// How to search: the order of the cells, the engines and their settings.
///
/// What can be checked without a puzzle is checked when it is read, and the rest when it is used. Either way
/// the error names the line.
#[derive(Clone, Debug)]
pub struct Recipe {
    name: String,
    text: String,
    pub(crate) keys: Keys,
}

impl Default for Recipe {
    /// The recipe that finds the best boards, on any puzzle.
    fn default() -> Self {
        Self::named("default").expect("there is a default recipe")
    }
}

impl Recipe {
    /// The names of the built-in recipes.
    pub fn names() -> impl Iterator<Item = &'static str> {
        BUILT_IN.iter().map(|&(name, _)| name)
    }

    /// The built-in recipe of this name.
    pub fn named(name: &str) -> Option<Self> {
        let (name, text) = BUILT_IN.iter().find(|&&(known, _)| known == name)?;
        Some(Self::parse(text, &format!("the {name} recipe")).expect("the built-in recipes are well formed"))
    }

    /// The recipe that a hunt in `category` follows: this one, or in place of the default the category's own.
    #[doc(hidden)]
    pub fn suited_to(self, category: Category) -> Self {
        Self::named(category.name()).filter(|_| self.text == BUILT_IN[0].1).unwrap_or(self)
    }

    /// Reads a recipe's file, however it was saved. Its errors begin with `name`.
    pub fn read(source: impl Read, name: &str) -> Result<Self> {
        let lines = lines_of(source, "a recipe").map_err(|error| error.at(name))?;
        Self::parse(&(lines.join("\n") + "\n"), name)
    }

    /// The recipe that `text` holds. Its errors begin with `name`.
    pub fn parse(text: &str, name: &str) -> Result<Self> {
        if text.len() > MAX_SHORT {
            return Err(
                Error::of(ErrorKind::Limit, format!("a recipe has at most {MAX_SHORT} bytes")).at(name)
            );
        }
        let text = text.trim_start_matches('\u{feff}');
        let malformed = |error: toml::de::Error| {
            refusal(
                name,
                text,
                Fault { offset: error.span().map_or(0, |span| span.start), cause: error.message().into() },
            )
        };
        let Version { format } = toml::from_str(text).map_err(malformed)?;
        if let Some(format) = format.filter(|format| !(1..=FORMAT).contains(&**format)) {
            let line = line(name, text, format.offset());
            refuse_newer("recipe format", *format, FORMAT).map_err(|newer| newer.at(&line))?;
            return Err(Error::new(format!("there is no recipe format {}", *format)).at(line));
        }
        let keys: Keys = toml::from_str(text).map_err(malformed)?;
        keys.check().map_err(|fault| refusal(name, text, fault))?;
        Ok(Self { name: name.into(), text: text.into(), keys })
    }

    /// The recipe as it was written.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Every cell of `grid`, in the order of filling. A recipe's depths count along this, pinned cells included.
    pub fn order(&self, grid: Grid) -> Result<Vec<Cell>> {
        self.keys.order(grid).map_err(|fault| refusal(&self.name, &self.text, fault))
    }

    /// The checks that depend on the puzzle, apart from those on the order.
    pub(crate) fn check_for(&self, puzzle: &Puzzle) -> Result<()> {
        self.keys.check_for(puzzle).map_err(|fault| refusal(&self.name, &self.text, fault))
    }

    /// The depths at which the depth-first search releases breaks, and whether a placement makes one at most.
    pub(crate) fn releases(&self) -> Option<(&[usize], bool)> {
        let keys = self.keys.depth_first.as_ref()?;
        Some((&keys.breaks, keys.adjacent_breaks != Adjacent::Allowed))
    }
}

/// What is read first, so that a newer file is not refused for its new keys.
#[derive(serde::Deserialize)]
struct Version {
    format: Option<Key<u64>>,
}

/// The place of the byte at `offset`, as an error names it.
fn line(name: &str, text: &str, offset: usize) -> String {
    format!("{name}: line {}", 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count())
}

fn refusal(name: &str, text: &str, fault: Fault) -> Error {
    Error::new(fault.cause.trim_end()).at(line(name, text, fault.offset))
}
