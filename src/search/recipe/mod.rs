//! Recipes: everything that shapes a search, as a TOML file. `docs/recipes.md` describes the keys.

mod check;
mod keys;
#[cfg(test)]
mod tests;

use std::io::Read;
use std::ops::Range;

use super::order::View;
use crate::error::{Error, Result, refuse_newer};
use crate::format::{MAX_SHORT, lines_of};
use crate::puzzle::{Cell, Grid};
use keys::Part;
pub(super) use keys::{BeamKeys, DepthFirstKeys, Keys, Rung};

/// The version of the format that this program reads.
const FORMAT: u64 = 1;

const BUILT_IN: [(&str, &str); 4] = [
    ("default", include_str!("../../../recipes/default.toml")),
    ("five-clue", include_str!("../../../recipes/five-clue.toml")),
    ("blackwood", include_str!("../../../recipes/blackwood.toml")),
    ("verhaard", include_str!("../../../recipes/verhaard.toml")),
];

/// How to search: the order of the cells, the engines and their settings.
///
/// What can be checked without a puzzle is checked when it is read, and the rest when it is used. Either way
/// the error names the line.
#[derive(Clone, Debug)]
pub struct Recipe {
    name: String,
    text: String,
    pub(super) keys: Keys,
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

    /// Reads a recipe's file, however it was saved. Its errors begin with `name`.
    pub fn read(source: impl Read, name: &str) -> Result<Self> {
        let lines = lines_of(source, "a recipe").map_err(|error| error.at(name))?;
        Self::parse(&(lines.join("\n") + "\n"), name)
    }

    /// The recipe that `text` holds. Its errors begin with `name`.
    pub fn parse(text: &str, name: &str) -> Result<Self> {
        if text.len() > MAX_SHORT {
            return Err(Error::new(format!("a recipe has at most {MAX_SHORT} bytes")).at(name));
        }
        let text = text.trim_start_matches('\u{feff}');
        let refusal =
            |error: toml::de::Error| refusal(name, text, error.span().unwrap_or(0..0), error.message());
        let keys::Version { format } = toml::from_str(text).map_err(refusal)?;
        if let Some(format) = format.filter(|format| *format.get_ref() != FORMAT) {
            let newer = refuse_newer("recipe format", *format.get_ref(), FORMAT).err();
            let cause =
                newer.map_or(format!("there is no recipe format {format}"), |newer| newer.to_string());
            return Err(self::refusal(name, text, format.span(), &cause));
        }
        let recipe =
            Self { name: name.into(), text: text.into(), keys: toml::from_str(text).map_err(refusal)? };
        recipe.check()?;
        Ok(recipe)
    }

    /// The recipe as it was written.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Every cell of `grid`, in the order of filling. A recipe's depths count along this, pinned cells included.
    pub fn order(&self, grid: Grid) -> Result<Vec<Cell>> {
        let view = View {
            quarters: self.keys.turn.as_ref().map_or(0, |turn| turn.get_ref() / 90),
            start: self.keys.start,
        };
        let (rows, cols) = view.size(grid);
        let (mut order, mut listed) = (Vec::new(), vec![false; grid.area()]);
        for part in self.keys.order.get_ref() {
            let (places, is_sweep) = match *part.get_ref() {
                Part::Cell(row, col) => (vec![(row, col)], false),
                Part::Sweep(sweep) => (sweep.by.sweep(span(sweep.rows, rows), span(sweep.cols, cols)), true),
            };
            for (row, col) in places {
                if row >= rows || col >= cols {
                    return Err(self
                        .refusal(part.span(), format!("the cell {row},{col} is outside the {grid} board")));
                }
                if !std::mem::replace(&mut listed[row * cols + col], true) {
                    order.push(view.cell(grid, (row, col)));
                } else if !is_sweep {
                    return Err(
                        self.refusal(part.span(), format!("the cell {row},{col} is repeated in the order"))
                    );
                }
            }
        }
        match listed.iter().position(|&listed| !listed) {
            None => Ok(order),
            Some(at) => Err(self.refusal(
                self.keys.order.span(),
                format!("the order leaves out the cell {},{} of the {grid} board", at / cols, at % cols),
            )),
        }
    }

    /// The depths at which the depth-first search releases breaks, and whether a placement makes one at most.
    pub(crate) fn releases(&self) -> Option<(&[usize], bool)> {
        let keys = self.keys.depth_first.as_ref()?;
        Some((keys.breaks.get_ref(), keys.adjacent_breaks != super::dfs::Adjacent::Allowed))
    }

    fn refusal(&self, span: Range<usize>, cause: impl AsRef<str>) -> Error {
        refusal(&self.name, &self.text, span, cause.as_ref())
    }
}

fn refusal(name: &str, text: &str, span: Range<usize>, cause: &str) -> Error {
    let line = 1 + text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
    Error::new(cause.trim_end()).at(format!("{name}: line {line}"))
}

/// The part of `0..size` from one end to the other, each counted from the far side if it is negative.
fn span(ends: Option<(i32, i32)>, size: usize) -> (usize, usize) {
    let (first, last) = ends.unwrap_or((0, -1));
    let place = |end: i32| i64::from(end) + if end < 0 { size as i64 } else { 0 };
    (place(first).clamp(0, size as i64) as usize, (place(last) + 1).clamp(0, size as i64) as usize)
}

/// The value at `place` of the straight lines through `points`, which rise in their first number. Before the first
/// point and after the last it is level.
pub(super) fn along(points: &[(usize, f32)], place: usize) -> f32 {
    let after = points.partition_point(|point| point.0 <= place);
    match (after.checked_sub(1).map(|before| points[before]), points.get(after)) {
        (Some((x0, y0)), Some(&(x1, y1))) => y0 + (y1 - y0) * (place - x0) as f32 / (x1 - x0) as f32,
        (Some((_, level)), None) | (None, Some(&(_, level))) => level,
        (None, None) => 0.0,
    }
}
