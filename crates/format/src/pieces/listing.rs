//! The pieces that a layout finds in a file, and the puzzle that they make with one grey and side order.

use std::collections::{BTreeMap, BTreeSet};

use seamstress_core::puzzle::{COLOURS, Colour, Faces, Grid, Puzzle};

use super::official::likeness;
use crate::conventions::Renaming;
use crate::layout::{BLANK, Field, FileLayout, HIGHEST, SideOrder};
use crate::sheet::{Fit, Misfit, Records, Sheet, follow, misfit};

const NO_FRAME: &str = "this set has no frame, and only puzzles with a grey rim are supported";
const SIGNED: &str = "this set has signed colours, which are not supported";

pub(super) struct Listing {
    pub records: Records,
    pub grid: Option<Grid>,
    /// With the sides in the file's order.
    pub pieces: Vec<[i64; 4]>,
    pub values: BTreeSet<i64>,
}

impl Listing {
    pub fn new(sheet: &Sheet, layout: &FileLayout) -> Fit<Self> {
        let mut records = follow(sheet, layout)?;
        if let Some(at) = layout.column(Field::Piece) {
            records.all.sort_by_key(|record| record.1[at]);
            let gaps = records.all.windows(2).filter(|two| two[0].1[at] + 1 != two[1].1[at]).count();
            let mut due = (records.all[0].1[at].clamp(0, 1)..).zip(&records.all);
            if let Some((due, (line, values))) = due.find(|(due, record)| record.1[at] != *due) {
                misfit!(4 * gaps.max(1), *line => "this piece is numbered {}, where {due} is due", values[at].max(0));
            }
        }
        let sides = Vec::from_iter((0..layout.line.len()).filter(|&at| layout.line[at].is_side()));
        let pieces = Vec::from_iter(records.all.iter().map(|it| [0, 1, 2, 3].map(|side| it.1[sides[side]])));
        let (values, count, line) = (BTreeSet::from_iter(pieces.concat()), pieces.len(), records.line);
        let grid = records.size().map(|(rows, cols)| Grid::new(rows, cols)).transpose();
        let flag = |field| records.stated.get(&field).copied();
        match grid.map_err(|error| Misfit(3, line, error.to_string()))? {
            Some(grid) if grid.area() != count => {
                misfit!(3, line => "a {grid} puzzle needs {} pieces, but there are {count}", grid.area())
            }
            _ if count > Grid::MAX_CELLS => {
                misfit!(0, 0 => "there are {count} pieces, and a puzzle can have {}", Grid::MAX_CELLS)
            }
            _ if flag(Field::Framed).is_some_and(|framed| framed != 1) => misfit!(0, line => "{NO_FRAME}"),
            _ if flag(Field::Signed).is_some_and(|signed| signed != 0) => misfit!(0, line => "{SIGNED}"),
            _ if values.range(BLANK + 1..0).count() > 1 => misfit!(1, 0 => "{SIGNED}"),
            _ if values.len() > COLOURS => {
                misfit!(1, 0 => "there are {} colours besides grey, and a puzzle can have {}", values.len() - 1, COLOURS - 1)
            }
            grid => Ok(Self { records, grid, pieces, values }),
        }
    }

    /// The layout's grey, and unless that is `fixed`, each other value that is twice on about four pieces.
    pub fn greys(&self, usual: Option<i64>, fixed: bool) -> Vec<i64> {
        let highest = self.values.last().copied().filter(|_| usual == Some(HIGHEST));
        let (first, is_open) = (highest.or(usual).unwrap_or(0), !fixed || usual.is_none());
        let twice =
            |grey| self.pieces.iter().filter(|it| it.iter().filter(|&&it| it == grey).count() > 1).count();
        let is_likely =
            |&grey: &i64| grey != first && is_open && [3, 4, 5, self.pieces.len()].contains(&twice(grey));
        [first].into_iter().chain(self.values.iter().copied().filter(is_likely)).collect()
    }

    /// The colours keep their numbers if they can. Otherwise they are numbered in order from 1.
    pub fn colours(&self, grey: i64) -> Renaming {
        let others = self.values.iter().copied().filter(|&value| value != grey);
        let keeps =
            (grey == 0 || grey == BLANK) && others.clone().all(|it| (1..COLOURS as i64).contains(&it));
        let rename = |(value, rank)| Some((value, Colour::new(if keeps { value as usize } else { rank })?));
        others.zip(1..).filter_map(rename).chain([(grey, Colour::GREY)]).collect()
    }

    pub fn faces(&self, order: SideOrder, colours: &Renaming) -> Vec<Faces> {
        order.arrange(&self.pieces).iter().map(|piece| Faces(piece.map(|value| colours[&value]))).collect()
    }

    /// How many sides a ring of the frame's pieces must leave unmatched.
    pub fn open_sides(&self, order: SideOrder, grey: i64) -> usize {
        let mut excess = BTreeMap::<i64, isize>::new();
        for piece in order.arrange(&self.pieces) {
            for side in 0..4 {
                let [after, before] = [1, 3].map(|step| isize::from(piece[(side + step) % 4] == grey));
                *excess.entry(piece[side]).or_default() += after - before;
            }
        }
        excess.values().map(|count| count.unsigned_abs()).sum()
    }

    /// A mix of traits is believed only if its frame closes, or would but for a typo.
    pub fn puzzle(&self, name: &str, order: SideOrder, grey: i64, is_mix: bool) -> Fit<Puzzle> {
        let sort = |piece: &[i64; 4]| match piece.map(|value| value == grey) {
            [true, _, true, _] | [_, true, _, true] => 3,
            rim => rim.iter().filter(|&&is_grey| is_grey).count(),
        };
        let (sorts, area) = (Vec::from_iter(order.arrange(&self.pieces).iter().map(sort)), self.pieces.len());
        let [inner, edges, corners, odd] =
            [0, 1, 2, 3].map(|sort| sorts.iter().filter(|&&it| it == sort).count());
        let greys = self.pieces.iter().flatten().filter(|&&value| value == grey).count();
        let rim = self.grid.map_or(greys.max(4 * area.isqrt()), |grid| 2 * (grid.rows() + grid.cols()));
        // A frame has four corners and enough edges, give or take a typo. A single row has neither.
        let is_far = corners.abs_diff(4) > 1 || greys.abs_diff(rim) > 2 || odd > 1;
        let is_doubtful = is_mix || corners != 4 || greys != rim || odd > 0;
        if inner + edges > 0 && (is_far || is_doubtful && self.open_sides(order, grey) > 2) || greys == 0 {
            misfit!(2, 0 => "{NO_FRAME}");
        }
        let is_signed = |piece: &[i64; 4]| piece.iter().any(|&value| value < 0 && value != grey);
        let line = |at: usize| self.records.all[at].0;
        if let Some(at) = self.pieces.iter().position(is_signed) {
            misfit!(1, line(at) => "{}", if self.pieces[at].contains(&BLANK) { "a colour is missing" } else { SIGNED });
        } else if let Some(at) = sorts.iter().position(|&it| it == 3 && inner + edges > 0) {
            misfit!(1, line(at) => "its grey sides fit no cell");
        }
        let rows = (1..=area.isqrt()).find(|rows| area % rows == 0 && 2 * (rows + area / rows) == greys);
        let Some(grid) = self.grid.map(Ok).or(rows.map(|rows| Grid::new(rows, area / rows))) else {
            misfit!(1, 0 => "no board has {area} cells and {greys} grey sides, so a piece is missing or wrong")
        };
        let puzzle = grid.and_then(|grid| Puzzle::new(name, grid, self.faces(order, &self.colours(grey))));
        puzzle.map_err(|error| Misfit(1, 0, error.to_string()))
    }

    /// Where it differs from the official set, if it is nearly that in some side order.
    pub fn typos(&self, sheet: &Sheet) -> Option<String> {
        let (order, like) =
            SideOrder::ALL.iter().find_map(|it| Some((it, likeness(&it.arrange(&self.pieces))?)))?;
        let typo = |&at: &usize| {
            let (number, values) = like.meant(order.arrange(&self.pieces)[at])?;
            let due = order.fields().map(|side| values[side as usize].max(0).to_string()).join(" ");
            let place = sheet.place(self.records.all[at].0);
            Some(format!("a typo on {place}, where piece {number} is due: `{due}`"))
        };
        let typos = like.strays.iter().filter_map(typo).reduce(|all, typo| all + ", and " + &typo);
        Some(format!("these are the official pieces but for {}", typos.unwrap_or("their number".into())))
    }
}
