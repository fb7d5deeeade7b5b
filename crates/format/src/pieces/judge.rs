//! Choosing between the readings of a piece file: by its frame, then by how well its colours pair up.
//!
//! Nothing tells a set from its mirror image, or from itself with every piece turned. There the layout decides.

use std::collections::HashMap;
use std::io::Read;

use seamstress_core::counted;
use seamstress_core::error::{Error, ErrorKind, Result, refuse};
use seamstress_core::puzzle::{COLOURS, Faces, Grid, Puzzle};

use super::listing::Listing;
use super::official::likeness;
use super::table::PieceTable;
use crate::layout::{Field, FileLayout, SideOrder};
use crate::names::{Alphabet, Numbering};
use crate::sheet::{MAX_FILE, Nearest, Sheet, forms};
use crate::text::Lines;

/// How many pieces are not official, how many sides a ring of the frame's pieces leaves unmatched, whether a colour
/// is left over, and whether an inner piece has a colour of the ring. In all but tiny puzzles a wrong reading has more.
type Flaws = (usize, usize, bool, bool);

impl PieceTable {
    /// Reads a piece file, or a full board of colours. Unless it holds the official pieces, the puzzle is `name`.
    pub fn read(source: impl Read, name: &str, order: Option<SideOrder>) -> Result<Self> {
        Self::read_in(source, name, order, None)
    }

    /// As [`PieceTable::read`], in the layout `only` if there is one.
    pub fn read_in(
        source: impl Read,
        name: &str,
        order: Option<SideOrder>,
        only: Option<&FileLayout>,
    ) -> Result<Self> {
        let (mut lines, mut text) = (Lines::new(source)?, String::new());
        while let Some(line) = lines.next()? {
            text.extend([&line.text, "\n"]);
            if text.len() > MAX_FILE {
                refuse!(Limit: "a piece file can have at most {} MiB of text", MAX_FILE >> 20);
            }
        }
        Self::judge(&Sheet::of_pieces(&text)?, name, order, only)
    }

    pub(crate) fn judge(
        sheet: &Sheet,
        name: &str,
        order: Option<SideOrder>,
        only: Option<&FileLayout>,
    ) -> Result<Self> {
        let wanted = |row: &FileLayout| row.is_pieces || !row.has_pieces() && !row.is_headed();
        let (mut readings, mut nearest, mut tried) = (Vec::new(), Nearest::default(), HashMap::new());
        let (is_open, stated) =
            (order.is_none() && only.is_none(), order.or(sheet.sides.filter(|_| only.is_none())));
        for form in only.map_or_else(|| forms(sheet, wanted), |only| vec![only.clone()]) {
            let Some(own) = SideOrder::of(&form.line).map(|own| stated.unwrap_or(own)) else { continue };
            let Some(listing) = nearest.note(&form, Listing::new(sheet, &form)) else { continue };
            let orders = SideOrder::ALL.into_iter().filter(|&it| it != own && is_open).chain([own]);
            let greys = listing.greys(form.grey, only.is_some());
            for (sides, &grey) in orders.flat_map(|sides| greys.iter().map(move |grey| (sides, grey))) {
                let mut layout = form.with_order(sides);
                layout.departures += usize::from(grey != greys[0]) + usize::from(sides != own);
                layout.grey = if grey == greys[0] { form.grey } else { Some(grey) };
                let fewest =
                    tried.entry((layout.header.clone(), layout.line.clone(), grey)).or_insert(usize::MAX);
                if layout.departures < *fewest {
                    *fewest = layout.departures;
                    let puzzle = listing.puzzle(name, sides, grey, layout.departures > 0);
                    if let Some(puzzle) = nearest.note(&layout, puzzle) {
                        let (flaws, table) = weigh(&listing, puzzle, sides, grey);
                        readings.push((flaws, layout, table));
                    }
                }
            }
        }
        readings.sort_by_key(|(flaws, layout, _)| (*flaws, layout.departures, !layout.is_pieces));
        let Some((flaws, layout, table)) = readings.first() else { return Err(refusal(sheet, &nearest)) };
        // No known program puts opposite sides first and last, so that order is taken only if it fits better.
        let mut tied = Vec::from_iter(readings.iter().take_while(|it| it.0 == *flaws));
        let mut seen = Vec::new();
        tied.retain(|it| {
            (seen.is_empty() || !SideOrder::ALL[4..].contains(&it.2.sides)) && is_new(&it.2.puzzle, &mut seen)
        });
        let flags = Vec::from_iter(tied.iter().map(|it| format!("--layout '{}'", it.1)));
        let is_own = *layout == FileLayout::known()[0];
        if flags.len() > 1 && !is_own && sheet.sides != Some(table.sides) {
            refuse!(
                "it is ambiguous: more than one layout gives as sound a puzzle. Pick with {}",
                flags.join(" or ")
            );
        }
        let mut remarks = remarks(sheet, layout, table, *flaws);
        remarks.push(flags.get(1).map(|flag| format!("{flag} fits as well")));
        let remarks = String::from_iter(remarks.iter().flatten().map(|remark| format!("; {remark}")));
        let reading =
            (!is_own || !remarks.is_empty()).then(|| format!("read as {}{remarks}", layout.described()));
        Ok(Self { reading, ..table.clone() })
    }
}

fn weigh(listing: &Listing, puzzle: Puzzle, sides: SideOrder, grey: i64) -> (Flaws, PieceTable) {
    let (grid, open) = (puzzle.grid(), listing.open_sides(sides, grey));
    let (mut counts, mut on_ring, mut inner) = ([0; COLOURS], [false; COLOURS], [false; COLOURS]);
    for (faces, side) in puzzle.table().iter().flat_map(|faces| (0..4).map(move |side| (faces, side))) {
        let (colour, rim) = (faces.0[side].index(), faces.rim());
        counts[colour] += 1;
        inner[colour] |= rim == [false; 4];
        on_ring[colour] |= rim[(side + 1) % 4] || rim[(side + 3) % 4];
    }
    let is_shared = grid.rows().min(grid.cols()) < 4 || (1..COLOURS).any(|it| inner[it] && on_ring[it]);
    let like = (grid == Puzzle::eternity2().grid() && open < 32)
        .then(|| likeness(&sides.arrange(&listing.pieces)))
        .flatten();
    let strays = like.as_ref().map_or(usize::MAX, |like| like.strays.len());
    let mut table = PieceTable { sides, colours: listing.colours(grey), ..puzzle.into() };
    table.as_official = like.map(|like| like.colours);
    if let Some(colours) = table.as_official.clone().filter(|_| strays == 0) {
        (table.puzzle, table.listed) = (Puzzle::eternity2(), Some(listing.faces(sides, &colours)));
        table.colours = colours;
    }
    ((strays, open, counts.iter().any(|count| count % 2 == 1), is_shared), table)
}

/// Whether the set is not among those `seen`, nor the mirror image of one. It is then added.
fn is_new(puzzle: &Puzzle, seen: &mut Vec<Vec<Faces>>) -> bool {
    let [own, mirrored] = [[0, 1, 2, 3], [0, 3, 2, 1]].map(|sides| {
        let mut kinds =
            Vec::from_iter(puzzle.table().iter().map(|it| Faces(sides.map(|side| it.0[side])).kind()));
        kinds.sort_unstable();
        kinds
    });
    (!seen.contains(&own)).then(|| seen.extend([own, mirrored])).is_some()
}

fn remarks(sheet: &Sheet, layout: &FileLayout, table: &PieceTable, flaws: Flaws) -> Vec<Option<String>> {
    let Ok(listing) = Listing::new(sheet, layout) else { return Vec::new() };
    let is_named = |known: &&Alphabet| known.renaming().into_iter().take(23).eq(table.colours.clone());
    let alphabet = Alphabet::ALL.iter().find(is_named).map_or("its own", |known| known.names()[0]);
    let numbering = Numbering::ALL.iter().find(|known| known.official_table() == table.listed);
    let numbering = numbering.map_or("its own", |known| known.names()[0]);
    let is_marked =
        |values: &[i64]| values.iter().zip(&layout.line).any(|it| *it.0 != 0 && *it.1 == Field::Hints);
    let keyed =
        sheet.keys.iter().find(|key| key.0 == "hints").and_then(|key| key.1.clone().ok()?.try_into().ok());
    let hints = listing.records.stated.get(&Field::Hints).copied().or(keyed);
    let hints = hints.unwrap_or(listing.records.all.iter().filter(|record| is_marked(&record.1)).count());
    let (grid, clues, is_other) = (table.puzzle.grid(), table.puzzle.clues().len(), flaws.0 > 0);
    let is_renamed = table.colours.iter().any(|(&value, it)| it.index() > 0 && value != it.index() as i64);
    vec![
        (!is_other).then(|| format!("the official pieces, {alphabet} alphabet, {numbering} numbering")),
        is_other.then(|| listing.typos(sheet)).flatten(),
        (is_other && grid.area() == 256).then(|| "no clues, since these are not the official pieces".into()),
        (is_other && is_renamed).then(|| "the colours besides grey are numbered in order from 1".into()),
        (listing.grid.is_none() && grid != grid.turned())
            .then(|| format!("the grey sides give the size {grid}")),
        (flaws.1 > 0).then(|| "the frame's pieces close no ring".into()),
        (hints > clues).then(|| {
            format!("it lists {}, of which only the official ones are clues", counted(hints, "hint"))
        }),
        sheet.passed_over(layout),
    ]
}

fn refusal(sheet: &Sheet, nearest: &Nearest) -> Error {
    let Some((line, mut error)) = nearest.refusal("puzzle").filter(|_| !sheet.rows.is_empty()) else {
        return Error::new("there are no pieces in it. `seamstress layouts` lists the forms of a piece file");
    };
    if let Some(typos) =
        nearest.0.as_ref().and_then(|(_, layout)| Listing::new(sheet, layout).ok()?.typos(sheet))
    {
        return Error::new(typos);
    } else if nearest.distance() == Some(0) && sheet.rows.len() > Grid::MAX_CELLS {
        error = Error::of(ErrorKind::Limit, error.reason());
    }
    if let Some(heading) = sheet.unread.first() {
        error = error.and(format!("Perhaps {heading} matters, which is not understood"));
    }
    if line == 0 { error } else { error.at(sheet.place(line)) }
}
