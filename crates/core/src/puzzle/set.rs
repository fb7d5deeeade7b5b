//! A puzzle: a grid, a set of pieces that fills it, and its clues.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashMap;

use super::{Cell, Colour, Faces, Grid, Piece, Placement, Turn};
use crate::error::{Result, refuse};

/// The built-in tables. Each has a comment line, the size, then four colours a piece.
const BUILT_IN: [(&str, &str); 5] = [
    ("eternity2", include_str!("../../puzzles/eternity2.txt")),
    ("clue1", include_str!("../../puzzles/clue1.txt")),
    ("clue2", include_str!("../../puzzles/clue2.txt")),
    ("clue3", include_str!("../../puzzles/clue3.txt")),
    ("clue4", include_str!("../../puzzles/clue4.txt")),
];

/// Row, column, piece number and quarter turns of the official clues, the centre clue first.
const OFFICIAL_CLUES: [(u8, u8, usize, usize); 5] =
    [(8, 7, 139, 2), (2, 2, 208, 3), (2, 13, 255, 3), (13, 2, 181, 3), (13, 13, 249, 0)];

/// A grid and the pieces that fill it. Clones share their data.
///
/// There are exactly as many corner, edge and inner pieces as cells of each sort, so the empty cells of any
/// board can be filled from its unplaced pieces.
#[derive(Clone, Debug)]
pub struct Puzzle(Arc<Data>);

#[derive(Debug)]
struct Data {
    name: String,
    grid: Grid,
    pieces: Vec<Faces>,
    clues: Vec<(Cell, Placement)>,
    /// Where in `placements` those lie that show the same faces. Reading a board is a lookup for each cell, so it is kept small.
    showing: FxHashMap<Faces, Range<u16>>,
    placements: Vec<Placement>,
}

impl Puzzle {
    /// A puzzle without clues. It is refused unless the pieces' grey sides suit the grid's rim.
    pub fn new(name: impl Into<String>, grid: Grid, pieces: Vec<Faces>) -> Result<Self> {
        Data::new(name.into(), grid, pieces).map(|data| Self(Arc::new(data)))
    }

    /// The official puzzle, with its five clues.
    pub fn eternity2() -> Self {
        static OFFICIAL: LazyLock<Puzzle> = LazyLock::new(|| {
            let mut data = Data::built_in(BUILT_IN[0]);
            data.clues.extend(OFFICIAL_CLUES.map(|(row, col, number, quarters)| {
                let placement = Placement { piece: Piece::from_index(number - 1), turn: Turn::new(quarters) };
                (Cell::new(row, col), placement)
            }));
            Puzzle(Arc::new(data))
        });
        OFFICIAL.clone()
    }

    /// The built-in puzzle called `eternity2`, or `clue1` to `clue4`.
    pub fn named(name: &str) -> Option<Self> {
        match BUILT_IN.iter().position(|&(known, _)| known == name)? {
            0 => Some(Self::eternity2()),
            index => Some(Self(Arc::new(Data::built_in(BUILT_IN[index])))),
        }
    }

    /// The built-in puzzle that has these pieces, with its name and clues.
    #[doc(hidden)]
    pub fn as_built_in(&self) -> Option<Self> {
        BUILT_IN.iter().filter_map(|(name, _)| Self::named(name)).find(|known| known == self)
    }

    /// The name of a built-in puzzle, or the one given to [`Puzzle::new`].
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The size of the board.
    pub fn grid(&self) -> Grid {
        self.0.grid
    }

    /// The unturned faces of every piece, in the order of their numbers.
    pub fn table(&self) -> &[Faces] {
        &self.0.pieces
    }

    /// Every piece, in the order of their numbers.
    pub fn pieces(&self) -> impl Iterator<Item = Piece> + Clone + use<> {
        (0..self.0.pieces.len()).map(Piece::from_index)
    }

    /// The clues, the centre clue first.
    pub fn clues(&self) -> &[(Cell, Placement)] {
        &self.0.clues
    }

    /// What a placement shows. Panics if the piece is from a larger puzzle.
    #[inline]
    pub fn faces(&self, placement: Placement) -> Faces {
        self.0.pieces[placement.piece.index()].turned(placement.turn)
    }

    /// One placement for each piece that can show `faces`, lowest number first.
    #[doc(hidden)]
    #[inline]
    pub fn showing(&self, faces: Faces) -> &[Placement] {
        self.0.showing.get(&faces).map_or(&[], |at| &self.0.placements[at.start.into()..at.end.into()])
    }

    /// The turns of `piece` that put grey on the rim of `cell` and nowhere else. No two look the same.
    #[doc(hidden)]
    pub fn fits(&self, piece: Piece, cell: Cell) -> impl Iterator<Item = (Placement, Faces)> + use<> {
        let rim = self.grid().rim(cell);
        let turns = self.0.pieces[piece.index()].distinct_turns();
        turns
            .filter(move |(_, faces)| faces.rim() == rim)
            .map(move |(turn, faces)| (Placement { piece, turn }, faces))
    }
}

/// Puzzles are equal when they have the same grid and table, whatever their names and clues.
impl PartialEq for Puzzle {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || (self.grid() == other.grid() && self.table() == other.table())
    }
}

impl Eq for Puzzle {}

impl Data {
    fn new(name: String, grid: Grid, pieces: Vec<Faces>) -> Result<Self> {
        if pieces.len() != grid.area() {
            refuse!("a {grid} puzzle needs {} pieces, but there are {}", grid.area(), pieces.len());
        }
        check_rims(grid, &pieces)?;
        let mut all: Vec<(Faces, Placement)> = Vec::new();
        for (index, faces) in pieces.iter().enumerate() {
            for (turn, shown) in faces.distinct_turns() {
                all.push((shown, Placement { piece: Piece::from_index(index), turn }));
            }
        }
        all.sort_by_key(|&(shown, _)| shown);
        let mut showing: FxHashMap<Faces, Range<u16>> = FxHashMap::default();
        for (at, &(shown, _)) in (0..).zip(&all) {
            showing.entry(shown).or_insert(at..at).end += 1;
        }
        let placements = all.into_iter().map(|(_, placement)| placement).collect();
        Ok(Self { name, grid, pieces, clues: Vec::new(), showing, placements })
    }

    fn built_in((name, text): (&str, &str)) -> Self {
        const SOUND: &str = "the built-in tables are well formed";
        let words = text.lines().skip(1).flat_map(str::split_whitespace);
        let numbers: Vec<usize> = words.map(|word| word.parse().expect(SOUND)).collect();
        let faces = |four: &[usize; 4]| Faces(four.map(|number| Colour::new(number).expect(SOUND)));
        let pieces = numbers[2..].as_chunks().0.iter().map(faces).collect();
        Self::new(name.into(), Grid::new(numbers[0], numbers[1]).expect(SOUND), pieces).expect(SOUND)
    }
}

/// Checks that each pattern of grey sides is on as many pieces as cells.
fn check_rims(grid: Grid, pieces: &[Faces]) -> Result<()> {
    let pattern = |rim: [bool; 4]| (0..4).map(|by| std::array::from_fn(|side| rim[(side + by) % 4])).min();
    let mut counts: BTreeMap<Option<[bool; 4]>, (usize, usize)> = BTreeMap::new();
    for cell in grid.cells() {
        counts.entry(pattern(grid.rim(cell))).or_default().0 += 1;
    }
    for (index, faces) in pieces.iter().enumerate() {
        let Some(count) = counts.get_mut(&pattern(faces.rim())) else {
            refuse!("piece {} has grey sides that fit no cell of a {grid} board", index + 1);
        };
        count.1 += 1;
    }
    for (rim, (cells, found)) in counts {
        if cells != found {
            let greys = rim.iter().flatten().filter(|&&grey| grey).count();
            refuse!("a {grid} puzzle needs {cells} pieces with {greys} grey sides, but there are {found}");
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_puzzles_load() {
        let areas = BUILT_IN.map(|(name, _)| Puzzle::named(name).unwrap().grid().area());
        assert_eq!(areas, [256, 36, 72, 36, 72]);
    }

    #[test]
    fn the_clues_show_their_published_colours() {
        let puzzle = Puzzle::eternity2();
        let shown: Vec<_> = puzzle.clues().iter().map(|&(_, clue)| puzzle.faces(clue).to_string()).collect();
        assert_eq!(shown, ["ijjm", "wlmn", "wswu", "ujvm", "qvpr"]);
    }

    #[test]
    fn pieces_that_cannot_fill_the_rim_are_refused() {
        let puzzle = Puzzle::eternity2();
        let mut pieces = puzzle.table().to_vec();
        pieces[0] = pieces[255];
        let error = Puzzle::new("bad", puzzle.grid(), pieces).unwrap_err().to_string();
        assert!(error.contains("needs 196 pieces with 0 grey sides, but there are 197"), "{error}");
    }
}
