//! The check of a claim about nearby boards: the search that `docs/certificates.md` lays down, by code that shares
//! nothing with the prover's. Cells are numbered in reading order, and a piece goes by the number of its old cell.

use std::collections::HashMap;

use seamstress_core::Control;
use seamstress_core::puzzle::{COLOURS, Cell, Faces, Side, Within};

use crate::failure::{Failure, reject};

/// Threads share out the pieces that the first cell may get, in this many lots.
const LOTS: usize = 16;

/// Accepts `claim` if the search runs to its end from every cell.
pub(crate) fn verify(claim: &Within, control: &Control) -> Result<(), Failure> {
    let old = Old::of(claim);
    let outcome = control.share_out("checking part", old.starts.len() * LOTS, |part, control| {
        Search::of(&old, part % LOTS, control).begin_at(old.starts[part / LOTS], 0).map_err(|end| match end {
            Failure::Stopped => None,
            rejected => Some(rejected),
        })
    });
    outcome.map_err(|failure| failure.unwrap_or(Failure::Stopped))
}

/// The board of the claim.
struct Old {
    distance: usize,
    faces: Vec<Faces>,
    pinned: Vec<bool>,
    /// Each cell's seams.
    seams: Vec<Vec<Link>>,
    /// For each cell, a number that it shares with the cells that have the rim on the same sides.
    shape: Vec<usize>,
    /// For each shape and piece, the turns that have grey on the rim and only there.
    turns: Vec<Vec<Vec<Faces>>>,
    /// For each cell and set of its sides, the fewest of the old colours across them that any change of the cell misses.
    floor: Vec<[usize; 16]>,
    /// The cells that touch a break and are not pinned.
    starts: Vec<usize>,
}

/// A seam, as one of its cells sees it.
#[derive(Clone, Copy)]
struct Link {
    side: Side,
    next: usize,
    was_broken: bool,
}

impl Old {
    fn of(claim: &Within) -> Self {
        let grid = claim.board().grid();
        let faces = Vec::from_iter(grid.cells().filter_map(|cell| claim.board().faces(cell)));
        let pinned = Vec::from_iter(grid.cells().map(|cell| claim.pinned().contains(cell)));
        let links = |cell: Cell| {
            let link = |(side, next): (Side, Cell)| {
                let next = grid.index(next);
                Link { side, next, was_broken: faces[grid.index(cell)][side] != faces[next][side.opposite()] }
            };
            Vec::from_iter(grid.neighbours(cell).map(link))
        };
        let seams = Vec::from_iter(grid.cells().map(links));
        let (mut shapes, mut turns) = (HashMap::new(), Vec::new());
        let mut shape_of = |rim: [bool; 4]| {
            let fitting = |piece: &Faces| {
                Vec::from_iter(piece.distinct_turns().map(|turn| turn.1).filter(|turn| turn.rim() == rim))
            };
            *shapes.entry(rim).or_insert_with(|| {
                turns.push(Vec::from_iter(faces.iter().map(fitting)));
                turns.len() - 1
            })
        };
        let shape = Vec::from_iter(grid.cells().map(|cell| shape_of(grid.rim(cell))));
        let floor = |cell: usize| {
            let mut floor = [4; 16];
            let pieces = turns[shape[cell]].iter().zip(&pinned).filter(|piece| !piece.1);
            for new in pieces.flat_map(|piece| piece.0).filter(|&&new| new != faces[cell]) {
                let missed =
                    seams[cell].iter().filter(|it| new[it.side] != faces[it.next][it.side.opposite()]);
                let missed: usize = missed.map(|link| 1 << link.side as usize).sum();
                for (sides, least) in floor.iter_mut().enumerate() {
                    *least = (*least).min((sides & missed).count_ones() as usize);
                }
            }
            floor
        };
        let floor = (0..faces.len()).map(floor).collect();
        let is_start = |&cell: &usize| !pinned[cell] && seams[cell].iter().any(|link| link.was_broken);
        let starts = (0..faces.len()).filter(is_start).collect();
        Self { distance: claim.distance(), faces, pinned, seams, shape, turns, floor, starts }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Open,
    Kept,
    Owed,
    Placed,
}

/// The terms of the ceiling. The last two are counts by value.
struct Ceiling {
    base: isize,
    savings: [usize; 5],
    worths: [usize; 5],
}

impl Ceiling {
    /// The most that can be gained in all if `more` open cells change.
    fn with(&self, more: usize) -> isize {
        let highest =
            |counts: &[usize; 5]| (1..5).map(|least| more.min(counts[least..].iter().sum())).sum::<usize>();
        self.base + (highest(&self.savings) + highest(&self.worths)) as isize
    }
}

struct Search<'a> {
    old: &'a Old,
    lot: usize,
    control: &'a Control,
    state: Vec<State>,
    shown: Vec<Faces>,
    /// The owed and placed cells.
    changed: Vec<usize>,
    /// Which pieces are placed, and how many.
    used: Vec<bool>,
    placed: usize,
    /// The old breaks that touch a changed cell, less the new ones of a placed cell with a kept or placed one.
    balance: isize,
    /// For each cell, how many of its seams were broken or lead to a changed cell. Then the open cells by that number.
    worth: Vec<usize>,
    worths: [usize; 5],
    visits: u64,
}

impl<'a> Search<'a> {
    fn of(old: &'a Old, lot: usize, control: &'a Control) -> Self {
        let state =
            Vec::from_iter(old.pinned.iter().map(|&pinned| if pinned { State::Kept } else { State::Open }));
        let worth =
            Vec::from_iter(old.seams.iter().map(|links| links.iter().filter(|it| it.was_broken).count()));
        let mut worths = [0; 5];
        (0..state.len()).filter(|&cell| state[cell] == State::Open).for_each(|cell| worths[worth[cell]] += 1);
        let (shown, changed, used) = (old.faces.clone(), Vec::new(), vec![false; state.len()]);
        Self {
            old,
            lot,
            control,
            state,
            shown,
            changed,
            used,
            placed: 0,
            balance: 0,
            worth,
            worths,
            visits: 0,
        }
    }

    fn left(&self) -> usize {
        self.old.distance - self.changed.len()
    }

    /// Runs `then` with an open cell in another state.
    fn with(&mut self, cell: usize, state: State, then: impl FnOnce(&mut Self) -> Outcome) -> Outcome {
        self.worths[self.worth[cell]] -= 1;
        self.state[cell] = state;
        then(self)?;
        self.state[cell] = State::Open;
        self.worths[self.worth[cell]] += 1;
        Ok(())
    }

    /// Runs `then` with `cell` owed, if it is or can be.
    fn owing(&mut self, cell: usize, then: impl FnOnce(&mut Self) -> Outcome) -> Outcome {
        match self.state[cell] {
            State::Owed => then(self),
            State::Open if self.left() > 0 => self.with(cell, State::Owed, |search| {
                search.changed.push(cell);
                search.count_seams(cell, 1);
                then(search)?;
                search.count_seams(cell, -1);
                search.changed.pop();
                Ok(())
            }),
            _ => Ok(()),
        }
    }

    /// Enters the seams of a newly owed cell in the balance and the worths, or with a `sign` of -1 strikes them out.
    fn count_seams(&mut self, cell: usize, sign: isize) {
        for &Link { next, was_broken, .. } in &self.old.seams[cell] {
            match (was_broken, self.state[next]) {
                (true, State::Open | State::Kept) => self.balance += sign,
                (false, State::Open) => {
                    self.worths[self.worth[next]] -= 1;
                    self.worth[next] = self.worth[next].wrapping_add_signed(sign);
                    self.worths[self.worth[next]] += 1;
                }
                _ => {}
            }
        }
    }

    /// The colours that the neighbours of `cell` show to it, apart from the owed ones.
    fn wanted(&self, cell: usize) -> Wanted {
        let (mut colours, mut sides) = ([0; 4], [0; 4]);
        for link in self.old.seams[cell].iter().filter(|link| self.state[link.next] != State::Owed) {
            colours[link.side as usize] = self.shown[link.next][link.side.opposite()].index() as u8;
            sides[link.side as usize] = 1;
        }
        Wanted { colours: u32::from_le_bytes(colours), sides: u32::from_le_bytes(sides) }
    }

    /// The fewest colours of its open and kept neighbours that any change of `cell` misses.
    fn floor(&self, cell: usize) -> usize {
        let unchanged =
            self.old.seams[cell].iter().filter(|it| matches!(self.state[it.next], State::Open | State::Kept));
        self.old.floor[cell][unchanged.map(|link| 1 << link.side as usize).sum::<usize>()]
    }

    /// The ceiling, as if the owed cell `exempt` made no break.
    fn ceiling(&self, exempt: Option<usize>) -> Ceiling {
        let mut ceiling = Ceiling { base: self.balance, savings: [0; 5], worths: self.worths };
        let (mut shape, mut loose, mut count) = (usize::MAX, [0; 4 * Within::MAX_DISTANCE], 0);
        for &cell in
            self.changed.iter().filter(|&&cell| self.state[cell] == State::Owed && Some(cell) != exempt)
        {
            if shape != self.old.shape[cell] {
                (shape, count) = (self.old.shape[cell], 0);
                for &piece in self.changed.iter().filter(|&&piece| !self.used[piece]) {
                    for &turn in &self.old.turns[shape][piece] {
                        loose[count] = packed(turn);
                        count += 1;
                    }
                }
            }
            let (wanted, own) = (self.wanted(cell), packed(self.old.faces[cell]));
            let misses = |&turn: &u32| if turn == own { 4 } else { wanted.misses(turn) };
            let cost = loose[..count].iter().map(misses).fold(4, u32::min) as usize;
            ceiling.base -= cost as isize;
            ceiling.savings[cost.saturating_sub(self.floor(cell))] += 1;
        }
        ceiling
    }

    fn can_gain(&self) -> bool {
        self.ceiling(None).with(self.left()) >= 1
    }

    fn begin_at(&mut self, cell: usize, gain: isize) -> Outcome {
        self.owing(
            cell,
            |search| if search.can_gain() { search.visit(cell, cell, gain, true) } else { Ok(()) },
        )
    }

    /// Decides the open neighbours of an owed cell, and then fills it. The cycle began at `first`.
    fn visit(&mut self, cell: usize, first: usize, gain: isize, must_gain: bool) -> Outcome {
        let Some(link) = self.old.seams[cell].iter().find(|link| self.state[link.next] == State::Open) else {
            return self.fill(cell, first, gain, must_gain);
        };
        self.with(link.next, State::Kept, |search| search.visit(cell, first, gain, must_gain))?;
        self.owing(link.next, |search| {
            if search.can_gain() { search.visit(cell, first, gain, must_gain) } else { Ok(()) }
        })
    }

    fn fill(&mut self, cell: usize, first: usize, gain: isize, must_gain: bool) -> Outcome {
        let (old, left, links) = (self.old, self.left(), self.old.seams[cell].iter());
        let is_owned = |link: &&Link| self.state[link.next] == State::Kept || link.next > cell;
        let credit = links.clone().filter(is_owned).filter(|link| link.was_broken).count() as isize;
        let mut room = gain + credit - 1;
        if must_gain {
            let placed = links.filter(|link| self.state[link.next] == State::Placed).count() as isize;
            room = if credit == 0 { -1 } else { room.min(credit - 1 + placed) };
        }
        if room < self.floor(cell) as isize {
            return Ok(());
        }
        let (ceiling, wanted) = (self.ceiling(Some(cell)), self.wanted(cell));
        let room = room.min(ceiling.with(left) - 1);
        let offer = |search: &mut Self, piece: usize, room: isize| -> Outcome {
            if search.placed == 0 && piece % LOTS != search.lot {
                return Ok(());
            }
            for &turn in &old.turns[old.shape[cell]][piece] {
                let breaks = wanted.misses(packed(turn)) as isize;
                if breaks <= room && turn != old.faces[cell] {
                    search.place(cell, piece, turn, breaks, (first, gain + credit - breaks))?;
                }
            }
            Ok(())
        };
        for nth in (0..self.changed.len()).filter(|_| room >= 0) {
            if !self.used[self.changed[nth]] {
                offer(self, self.changed[nth], room)?;
            }
        }
        let Some(others) = left.checked_sub(1).filter(|_| room >= 0) else { return Ok(()) };
        let spare = ceiling.with(others) - 1;
        for piece in 0..old.faces.len() {
            let room = room.min(spare + self.worth[piece] as isize);
            if room >= 0 && self.state[piece] == State::Open {
                offer(self, piece, room)?;
            }
        }
        Ok(())
    }

    fn place(
        &mut self,
        cell: usize,
        piece: usize,
        turn: Faces,
        breaks: isize,
        (first, gain): (usize, isize),
    ) -> Outcome {
        self.visits += 1;
        if self.visits.is_multiple_of(1 << 12) && self.control.stopped() {
            return Err(Failure::Stopped);
        }
        let go_on = |search: &mut Self| {
            (search.state[cell], search.shown[cell], search.used[piece]) = (State::Placed, turn, true);
            (search.balance, search.placed) = (search.balance - breaks, search.placed + 1);
            if search.can_gain() {
                if piece == first {
                    search.next_cycle(gain)
                } else {
                    search.visit(piece, first, gain, false)
                }?;
            }
            (search.balance, search.placed) = (search.balance + breaks, search.placed - 1);
            (search.state[cell], search.shown[cell], search.used[piece]) =
                (State::Owed, search.old.faces[cell], false);
            Ok(())
        };
        if piece == first { go_on(self) } else { self.owing(piece, go_on) }
    }

    fn next_cycle(&mut self, gain: isize) -> Outcome {
        let Some(&owed) = self.changed.iter().find(|&&cell| self.state[cell] == State::Owed) else {
            reject!("a better board differs in only {} of the cells", self.changed.len());
        };
        self.old.starts.iter().try_for_each(|&cell| self.begin_at(cell, gain))?;
        self.visit(owed, owed, gain, false)
    }
}

type Outcome = Result<(), Failure>;

/// Four colours, a byte each.
fn packed(faces: Faces) -> u32 {
    u32::from_le_bytes(faces.0.map(|colour| colour.index() as u8))
}

/// Colours to match, a byte each, on the sides whose byte in `sides` is 1.
#[derive(Clone, Copy)]
struct Wanted {
    colours: u32,
    sides: u32,
}

impl Wanted {
    fn misses(self, turn: u32) -> u32 {
        // Two colours that differ leave a byte from 1 to 31, which carries into its sixth bit when 31 is added.
        const { assert!(COLOURS <= 32) };
        let missed = ((turn ^ self.colours) + 0x1f1f_1f1f) >> 5 & self.sides;
        let pairs = missed + (missed >> 16);
        (pairs + (pairs >> 8)) & 7
    }
}
