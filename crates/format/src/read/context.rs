//! A puzzle, with all that its boards may refer to and what the user has fixed.

use std::sync::Arc;

use seamstress_core::error::{Result, refuse};
use seamstress_core::puzzle::Puzzle;

use super::way::Way;
use crate::conventions::Renaming;
use crate::layout::{Field, FileLayout, Habit};
use crate::names::{Alphabet, Format, Numbering};
use crate::pieces::{PieceTable, Table};
use crate::sheet::Records;

/// Conventions that are fixed. Whatever is `None` is settled by the evidence.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// A general format reads only that part of a file. A solver's format fixes the numbering.
    pub from: Option<Format>,
    /// The alphabet of letters, whatever their link says.
    pub alphabet: Option<Alphabet>,
    /// The table that piece numbers refer to.
    pub numbering: Option<Numbering>,
    /// Whether turns are anticlockwise.
    pub anticlockwise: Option<bool>,
    /// Whether row 0 is at the bottom.
    pub bottom_up: Option<bool>,
    /// Whether the pieces of grids and clue files count from 0.
    pub from_zero: Option<bool>,
    /// Whether a full board of colours that are not the puzzle's is read as a puzzle of its own.
    pub own_puzzle: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Context {
    pub puzzle: Puzzle,
    pub options: ReadOptions,
    pub given: Option<FileLayout>,
    tables: Arc<[Table]>,
    /// Each with its name unless it is a file's own, which comes first.
    pub alphabets: Vec<(Option<Alphabet>, Arc<Renaming>)>,
}

impl Context {
    pub fn new(table: &PieceTable, options: ReadOptions, given: Option<FileLayout>) -> Self {
        let known = if table.is_official() { Alphabet::ALL } else { &[Alphabet::Default] };
        let known = known.iter().map(|&alphabet| (Some(alphabet), alphabet.renaming().into()));
        let alphabets = [(None, table.colours.clone().into())].into_iter().chain(known).collect();
        Self { puzzle: table.puzzle().clone(), options, given, tables: table.numberings().into(), alphabets }
    }

    /// Every way to understand `records` that the options and the file leave open.
    pub fn ways(&self, form: &FileLayout, records: &Records) -> Result<Vec<Way<'_>>> {
        let (layouts, mut ways) = (self.layouts(form, records), Vec::new());
        let mut add = |cost: usize, numbering, sides, table, colours| {
            for layout in &layouts {
                let departures = layout.departures + cost;
                ways.push(Way::new(
                    FileLayout { departures, numbering, sides, ..layout.clone() },
                    table,
                    colours,
                ));
            }
        };
        if !form.has_pieces() {
            let only = self.options.alphabet;
            let wanted = self.alphabets.iter().filter(|(name, _)| only.is_none() || *name == only);
            wanted.enumerate().for_each(|(at, (_, colours))| add(at.min(1), None, None, &[][..], colours));
            return Ok(ways);
        }
        let (is_given, (own, own_sides, _)) = (self.given.is_some(), &self.tables[0]);
        let named = form.numbering.filter(|named| is_given && self.tables.iter().any(|it| it.0 == *named));
        let by_format = self.options.from.filter(|&from| from != Format::Et2).and_then(Format::numbering);
        let fixed = self.options.numbering.or(by_format).or(named).or(records.numbering);
        let usual = fixed.or(own_sides.map(|_| *own)).or(form.numbering);
        let sides = form.sides.filter(|&sides| self.tables.iter().any(|it| it.1 == Some(sides)));
        let are_sides_fixed = is_given && sides.is_some() || records.numbering.is_some();
        for (at, (numbering, order, table)) in self.tables.iter().enumerate() {
            let cost = match order {
                Some(_) if *order == sides.or(*own_sides) => 0,
                Some(_) if are_sides_fixed => continue,
                // A quarter turn of every piece costs more, as it can pass for rows and columns exchanged.
                Some(_) => 1 + at % 2,
                None if usual == Some(*numbering) => 0,
                // Without turns, the tables that differ only in those are all one.
                None if form.column(Field::Turns).is_none()
                    && ![Numbering::Canonical, Numbering::Second].contains(numbering) =>
                {
                    continue;
                }
                None if *numbering == Numbering::TheSil => 2,
                None => usual.is_some().into(),
            };
            if fixed.is_none_or(|only| only == *numbering) {
                add(cost, Some(*numbering), *order, table, &self.alphabets[0].1);
            }
        }
        match fixed.filter(|_| ways.is_empty()) {
            Some(Numbering::PieceFile) => {
                refuse!("its numbers refer to a piece file. Give that with --puzzle")
            }
            Some(numbering) => refuse!("the {numbering} numbering is only for the official puzzle"),
            None => Ok(ways),
        }
    }

    /// The form, and the same with its fields in any order and its counting any way round.
    fn layouts(&self, form: &FileLayout, records: &Records) -> Vec<FileLayout> {
        let (is_open, mut layouts) =
            (self.given.is_none() && records.numbering.is_none(), vec![form.clone()]);
        if is_open && !form.is_headed() {
            let is_small = |at: usize| records.all.iter().all(|record| record.1[at] < 4);
            let has_turns =
                |line: &Vec<Field>| line.iter().position(|&it| it == Field::Turns).is_none_or(is_small);
            let others = orders(&form.line).into_iter().filter(|line| *line != form.line).filter(has_turns);
            layouts.extend(others.map(|line| form.departing(|it| it.line = line)));
        }
        let ReadOptions { anticlockwise, bottom_up, from_zero, .. } = self.options;
        let counts_pieces = form.has_pieces() && !matches!(form.line[0], Field::Packed | Field::ByPiece);
        for (habit, matters, flag) in [
            (Habit::Anticlockwise, form.column(Field::Turns).is_some(), anticlockwise),
            (Habit::BottomUp, true, bottom_up),
            (Habit::PiecesFrom0, counts_pieces, from_zero.filter(|_| counts_pieces)),
            (Habit::CellsFrom1, form.is_hints(), None),
        ] {
            let (at, is_on) = (habit as usize, flag.unwrap_or(form.has(habit)));
            layouts.iter_mut().for_each(|layout| layout.habits[at] = is_on);
            if is_open && matters && flag.is_none() {
                layouts.extend(layouts.clone().iter().map(|it| it.departing(|it| it.habits[at] = !is_on)));
            }
        }
        layouts
    }
}

/// Every order of `fields`, which are all different.
fn orders(fields: &[Field]) -> Vec<Vec<Field>> {
    let longer = |end: &Vec<Field>| {
        Vec::from_iter(fields.iter().filter(|it| !end.contains(it)).map(|&it| [&[it], &end[..]].concat()))
    };
    fields.iter().fold(vec![Vec::new()], |ends, _| ends.iter().flat_map(longer).collect())
}
