//! Many boards of one puzzle, in two bytes a cell.

use crate::puzzle::{Board, Faces, Grid, Layout, Piece, Placement, Puzzle, Turn};

/// What a cell shows: 0 for nothing, and one number for all the placements that look the same.
pub(super) type Code = u16;

/// Boards are kept so many to a block, so that a long list is never copied as it grows.
const BLOCK: usize = 1024;

/// A list of boards, which know their places in it.
#[derive(Clone, Debug)]
pub(crate) struct Packed {
    puzzle: Puzzle,
    area: usize,
    blocks: Vec<Vec<Code>>,
    upright: Vec<bool>,
    /// What each code shows.
    faces: Vec<Faces>,
    /// For each turn of the whole board, what each code becomes.
    turned: [Vec<Code>; 4],
    /// For each turn that leaves the board its shape, the cell that each cell's piece comes from.
    sources: [Vec<u16>; 4],
}

/// One of the boards, turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct View {
    pub board: u32,
    pub turn: Turn,
}

/// Whether the centre clue fixes which way is up.
pub(super) fn is_upright(layout: &Layout, puzzle: &Puzzle) -> bool {
    puzzle.clues().first().is_some_and(|&(cell, clue)| layout.faces(cell) == Some(puzzle.faces(clue)))
}

/// The turns that move a board and leave it its shape.
pub(super) fn turns(grid: Grid) -> &'static [Turn] {
    if grid.rows() == grid.cols() { &Turn::ALL[1..] } else { &Turn::ALL[2..3] }
}

#[inline]
fn unlike(one: &[Code], other: &[Code]) -> usize {
    one.iter().zip(other).fold(0_u16, |sum, (one, other)| sum.wrapping_add(u16::from(one != other))).into()
}

fn slot(Placement { piece, turn }: Placement) -> usize {
    1 + 4 * piece.index() + turn.quarters()
}

impl Packed {
    pub fn new(puzzle: &Puzzle) -> Self {
        let grid = puzzle.grid();
        let shown = |piece: Piece| Turn::ALL.map(|turn| puzzle.faces(Placement { piece, turn }));
        let faces: Vec<Faces> = [Faces::EMPTY].into_iter().chain(puzzle.pieces().flat_map(shown)).collect();
        let code = |faces: Faces| puzzle.showing(faces).first().map_or(0, |&first| slot(first) as Code);
        let turned = Turn::ALL.map(|turn| faces.iter().map(|faces| code(faces.turned(turn))).collect());
        let sources = Turn::ALL.map(|turn| {
            let back = |(cell, grid), _| (Grid::turn_cell(grid, cell), grid.turned());
            let source = |cell| grid.index((0..turn.inverse().quarters()).fold((cell, grid), back).0) as u16;
            let fits = turn == Turn::default() || turns(grid).contains(&turn);
            grid.cells().filter(|_| fits).map(source).collect()
        });
        let (blocks, upright) = (Vec::new(), Vec::new());
        Self { puzzle: puzzle.clone(), area: grid.area(), blocks, upright, faces, turned, sources }
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub fn len(&self) -> usize {
        self.upright.len()
    }

    /// Adds a board. One of another puzzle would be a fault of the caller's.
    pub fn push(&mut self, board: &Board) {
        assert!(*board.puzzle() == self.puzzle, "the boards are of different puzzles");
        if self.len().is_multiple_of(BLOCK) {
            self.blocks.push(Vec::with_capacity(BLOCK * self.area));
        }
        let codes = board.grid().cells().map(|cell| self.turned[0][board.get(cell).map_or(0, slot)]);
        self.blocks[self.upright.len() / BLOCK].extend(codes);
        self.upright.push(is_upright(board.layout(), &self.puzzle));
    }

    /// The board at `index`, laid and checked afresh.
    pub fn board(&self, index: usize) -> Board {
        let faces = self.codes(index).iter().map(|&code| self.faces[usize::from(code)]).collect();
        let layout = Layout::new(self.puzzle.grid(), faces).ok();
        layout.and_then(|layout| layout.legal_board(&self.puzzle)).expect("it was legal when it was added")
    }

    /// A measure of how far the board at an index is from `board`.
    pub fn distance_from(&self, board: &Board) -> impl Fn(usize) -> usize {
        let (mut own, grid) = (Self::new(&self.puzzle), self.puzzle.grid());
        own.push(board);
        let codes = |&turn: &Turn| Vec::from_iter((0..self.area).map(own.reader(View { board: 0, turn })));
        let views = Vec::from_iter(Turn::ALL[..1].iter().chain(turns(grid)).map(codes));
        let is_upright = own.upright[0];
        move |index| {
            let views = if is_upright && self.upright[index] { &views[..1] } else { &views[..] };
            views.iter().map(|view| unlike(view, self.codes(index))).fold(self.area, usize::min)
        }
    }

    /// A test of whether the board at an index shows all that `pins` shows, in some turn.
    pub fn holders(&self, pins: &Board) -> impl Fn(usize) -> bool {
        let (grid, pin) = (self.puzzle.grid(), |(at, cell)| Some((at, pins.faces(cell)?)));
        let wanted = Vec::from_iter(grid.cells().enumerate().filter_map(pin));
        move |index| {
            Turn::ALL[..1].iter().chain(turns(grid)).any(|&turn| {
                let shown = self.reader(View { board: index as u32, turn });
                wanted.iter().all(|&(at, faces)| self.faces[usize::from(shown(at))] == faces)
            })
        }
    }

    pub(super) fn area(&self) -> usize {
        self.area
    }

    /// How many codes there are.
    pub(super) fn alphabet(&self) -> usize {
        self.faces.len()
    }

    fn codes(&self, index: usize) -> &[Code] {
        &self.blocks[index / BLOCK][index % BLOCK * self.area..][..self.area]
    }

    /// Every way in which the board at `index` may lie.
    pub(super) fn views(&self, index: usize) -> impl Iterator<Item = View> + Clone + use<> {
        let others = if self.upright[index] { &[] } else { turns(self.puzzle.grid()) };
        Turn::ALL[..1].iter().chain(others).map(move |&turn| View { board: index as u32, turn })
    }

    /// What `view` shows in each cell that it is asked about.
    #[inline]
    pub(super) fn reader(&self, view: View) -> impl Fn(usize) -> Code {
        let (codes, quarters) = (self.codes(view.board as usize), view.turn.quarters());
        let (turned, sources) = (&self.turned[quarters], &self.sources[quarters]);
        move |cell| {
            if quarters == 0 { codes[cell] } else { turned[usize::from(codes[usize::from(sources[cell])])] }
        }
    }

    /// The number of cells in which two views differ.
    #[inline]
    pub(super) fn differing(&self, one: View, other: View) -> usize {
        let codes = self.codes(one.board as usize);
        if one.turn == other.turn {
            return unlike(codes, self.codes(other.board as usize));
        }
        let turn = Turn::new(other.turn.quarters() + one.turn.inverse().quarters());
        let shown = self.reader(View { turn, ..other });
        codes.iter().enumerate().filter(|&(cell, &code)| code != shown(cell)).count()
    }
}
