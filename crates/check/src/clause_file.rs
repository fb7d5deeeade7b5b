//! Clause files: one claim a line, as JSON. `docs/clauses.md` specifies them.

use std::borrow::Cow;
use std::io::{Read, Write};
use std::path::Path;

use seamstress_core::error::{Error, ErrorKind, Result, refuse, refuse_newer};
use seamstress_core::puzzle::{Cell, Clause, Colour, Cover, Faces, Grid, Pins, Puzzle};
use seamstress_io::{Lines, MAX_LINE, comment, printable};
use serde::{Deserialize, Serialize};

use crate::archive::write_buffered;
use crate::record::PuzzleRecord;

const FORMAT: u64 = 1;
const MOST_CLAUSES: usize = 10_000_000;
/// A file without a clause says so, so that an empty file cannot pass for one.
const NO_CLAUSES: &str = "no clauses";

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Line<'a> {
    format: u64,
    puzzle: Cow<'a, PuzzleRecord>,
    /// Four letters a cell, as in `edges`, but a number may stand for so many empty cells.
    #[serde(alias = "edges", borrow)]
    pins: Cow<'a, str>,
    region: Cow<'a, [Cell]>,
    max_breaks: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    cover: Option<Cow<'a, Cover>>,
}

/// The part of a line that every version has.
#[derive(Deserialize)]
struct Version {
    format: u64,
}

/// What a clause file states.
#[derive(Clone, Debug, Default)]
pub struct ClauseFile {
    /// `None` only if there is no clause.
    pub puzzle: Option<Puzzle>,
    /// Each with the number of its line.
    pub clauses: Vec<(usize, Clause)>,
}

impl ClauseFile {
    /// Reads a file whose clauses are all for one puzzle: `wanted`, if that is given.
    pub fn read(source: impl Read, wanted: Option<&Puzzle>) -> Result<Self> {
        let (mut lines, mut says_none) = (Lines::new(source)?, false);
        let (mut file, mut record) = (Self { puzzle: wanted.cloned(), clauses: Vec::new() }, None);
        while let Some(line) = lines.next()? {
            let (text, place) = (line.text.trim(), |error: Error| error.at(format!("line {}", line.number)));
            if line.unfinished {
                return Err(place(Error::of(
                    ErrorKind::Limit,
                    format!("a line has at most {MAX_LINE} bytes"),
                )));
            }
            if file.clauses.len() == MOST_CLAUSES {
                return Err(place(Error::of(
                    ErrorKind::Limit,
                    format!("a file has at most {MOST_CLAUSES} clauses"),
                )));
            }
            match comment(text) {
                Some(remark) => says_none |= remark == NO_CLAUSES,
                None if text.trim_matches('\x1a').is_empty() => {}
                None => {
                    let clause = file.clause(text, &mut record).map_err(place)?;
                    file.clauses.push((line.number, clause));
                }
            }
        }
        if file.clauses.is_empty() && !says_none {
            refuse!("it is empty or has only comments, so it is not a clause file");
        }
        Ok(file)
    }

    /// `last` is the last statement of the puzzle that was found to be right.
    fn clause(&mut self, text: &str, last: &mut Option<PuzzleRecord>) -> Result<Clause> {
        if !text.starts_with('{') {
            refuse!("`{}` is not a clause, which is a JSON object", printable(text, 24));
        }
        let line = serde_json::from_str::<Line>(text);
        let format = line.as_ref().map_or_else(
            |_| serde_json::from_str(text).map_or(FORMAT, |version: Version| version.format),
            |line| line.format,
        );
        refuse_newer("clause format", format, FORMAT)?;
        if format == 0 {
            refuse!("there is no clause format {format}");
        }
        let line = line.map_err(|cause| Error::new(cause.to_string().replace(" at line 1 ", " at ")))?;
        if last.as_ref() != Some(&line.puzzle) {
            let stated = line.puzzle.puzzle()?;
            let known = self.puzzle.get_or_insert_with(|| stated.clone());
            if stated != *known {
                refuse!("this clause is for another puzzle: {}, and not {}", stated.name(), known.name());
            }
            *last = Some(line.puzzle.into_owned());
        }
        let grid = self.puzzle.as_ref().expect("the puzzle is known by now").grid();
        let mut seen = [false; Grid::MAX_CELLS];
        for &cell in line.region.iter() {
            if !grid.contains(cell) || std::mem::replace(&mut seen[grid.index(cell)], true) {
                refuse!("the region's cell {cell} is repeated, or outside the {grid} board");
            }
        }
        Ok(Clause {
            pins: read_pins(&line.pins, grid)?,
            order: line.region.into(),
            max_breaks: line.max_breaks,
            cover: line.cover.map(|cover| Box::new(cover.into_owned())),
        })
    }
}

fn read_pins(text: &str, grid: Grid) -> Result<Pins> {
    let (mut pins, mut cells, mut rest) = (Vec::new(), 0_usize, text.as_bytes());
    while !rest.is_empty() && cells < grid.area() {
        let (digits, after) = rest.split_at(rest.iter().take_while(|byte| byte.is_ascii_digit()).count());
        if let Some(empty) = str::from_utf8(digits).ok().and_then(|digits| digits.parse().ok()) {
            (cells, rest) = (cells.saturating_add(empty), after);
        } else if let Some((letters, after)) = rest.split_first_chunk::<4>()
            && let [Some(north), Some(east), Some(south), Some(west)] = letters.map(Colour::from_letter)
        {
            let faces = Faces([north, east, south, west]);
            pins.extend((faces != Faces::EMPTY).then_some((grid.cell(cells), faces)));
            (cells, rest) = (cells + 1, after);
        } else {
            refuse!(
                "the pins have neither four colours nor a number at letter {}",
                text.len() - rest.len() + 1
            );
        }
    }
    if cells != grid.area() || !rest.is_empty() {
        refuse!("the pins do not make up the {} cells of a {grid} board", grid.area());
    }
    Ok(pins.into_iter().collect())
}

fn written_pins(pins: &[(Cell, Faces)], grid: Grid) -> String {
    let gap = |cells: usize| if cells == 0 { String::new() } else { cells.to_string() };
    let (mut text, mut next) = (String::new(), 0);
    for &(cell, faces) in pins {
        text += &format!("{}{faces}", gap(grid.index(cell) - next));
        next = grid.index(cell) + 1;
    }
    text + &gap(grid.area() - next)
}

/// A line for each clause. One whose proof is too long for a line is left out.
pub fn clause_lines<'a>(
    puzzle: &Puzzle,
    clauses: impl Iterator<Item = &'a Clause>,
) -> impl Iterator<Item = String> {
    let (record, grid) = (PuzzleRecord::new(puzzle), puzzle.grid());
    let line = move |clause: &Clause| {
        let line = Line {
            format: FORMAT,
            puzzle: Cow::Borrowed(&record),
            pins: written_pins(&clause.pins, grid).into(),
            region: Cow::Borrowed(&clause.order),
            max_breaks: clause.max_breaks,
            cover: clause.cover.as_deref().map(Cow::Borrowed),
        };
        serde_json::to_string(&line).expect("a clause is plain data")
    };
    clauses.map(line).filter(|line| line.len() < MAX_LINE)
}

/// Writes a clause file, whole or not at all.
pub fn write_clauses(path: &Path, file: &ClauseFile) -> Result<()> {
    let clauses = || file.clauses.iter().map(|numbered| &numbered.1);
    let mut lines = file.puzzle.iter().flat_map(|puzzle| clause_lines(puzzle, clauses()));
    let first = lines.next().unwrap_or_else(|| format!("# {NO_CLAUSES}"));
    write_buffered(path, |out| {
        std::iter::once(first).chain(lines).try_for_each(|line| writeln!(out, "{line}"))
    })
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use seamstress_core::testing::true_clause;

    fn lines() -> impl Iterator<Item = (Clause, Puzzle, String)> {
        (0..60).filter_map(true_clause).map(|(clause, claim)| {
            let line = clause_lines(claim.puzzle(), [&clause].into_iter()).next().unwrap();
            (clause, claim.puzzle().clone(), line)
        })
    }

    #[test]
    fn a_clause_survives_its_line_however_it_is_saved() {
        for (clause, puzzle, line) in lines() {
            let text = format!("\u{feff}# mine\r\n\r\n  {line}  \r\n");
            let wide: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
            for bytes in [text.as_bytes(), &wide] {
                let file = ClauseFile::read(bytes, None).unwrap();
                assert_eq!((file.puzzle.as_ref(), file.clauses), (Some(&puzzle), vec![(3, clause.clone())]));
            }
            let error = ClauseFile::read(line.as_bytes(), Some(&Puzzle::eternity2())).unwrap_err();
            assert!(error.to_string().starts_with("line 1: this clause is for another puzzle"), "{error}");
        }
    }

    #[test]
    fn a_file_without_clauses_says_so_and_each_other_fault_is_named() {
        let saved = tempfile::NamedTempFile::new().unwrap();
        write_clauses(saved.path(), &ClauseFile::default()).unwrap();
        assert_eq!(ClauseFile::read(std::fs::File::open(&saved).unwrap(), None).unwrap().clauses, []);
        let line = r#"{"format":1,"puzzle":"clue1","pins":"36","region":[[0,0]],"max_breaks":0}"#;
        for (text, reason) in [
            ("# a remark".into(), "only comments"),
            (format!("{line}\n1 2 0"), "line 2: `1 2 0` is not a clause"),
            (format!("{line}{}", " ".repeat(2 * MAX_LINE)), "line 1: a line has at most"),
            (
                format!("{line}\n{}", line.replace("clue1", "clue3")),
                "line 2: this clause is for another puzzle",
            ),
            (line.replace(":1,", ":0,"), "no clause format 0"),
            (line.replace("[0,0]", "[0,0],[0,0]"), "0,0 is repeated"),
            (line.replace("36", "36bbbb"), "do not make up the 36 cells"),
            (line.replace("36", "35bbbb0"), "do not make up the 36 cells"),
            (line.replace("36", "35bb"), "at letter 3"),
        ] {
            let error = ClauseFile::read(text.as_bytes(), None).unwrap_err().to_string();
            assert!(error.contains(reason), "{reason}: {error}");
        }
    }

    #[test]
    fn a_damaged_line_is_refused_or_stays_on_the_board() {
        let (rng, mut refused) = (&mut Rng::with_seed(1), 0);
        for (_, puzzle, line) in lines() {
            for _ in 0..200 {
                let mut bytes = line.clone().into_bytes();
                let at = rng.usize(..bytes.len());
                bytes.splice(at..at + rng.usize(0..2), [*rng.choice(b"0199abz,[]\"-").unwrap()]);
                match ClauseFile::read(&bytes[..], Some(&puzzle)) {
                    Ok(file) => {
                        let clause = &file.clauses[0].1;
                        let mut cells = clause.pins.iter().map(|pin| &pin.0).chain(&clause.order);
                        assert!(cells.all(|&cell| puzzle.grid().contains(cell)));
                    }
                    Err(_) => refused += 1,
                }
            }
        }
        assert!(refused > 1000);
    }
}
