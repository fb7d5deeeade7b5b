//! The boards that have been read so far: all of one puzzle, and each only once.

use std::borrow::Cow;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::options::Options;
use super::report::{Listing, Row};
use crate::Error;
use crate::category::Counts;
use crate::family::Packed;
use crate::puzzle::{Board, Puzzle};

/// Where a board was found.
pub(super) struct Place {
    pub file: Arc<str>,
    pub line: Option<usize>,
    pub name: Option<String>,
}

pub(super) struct Collection<'a> {
    options: &'a Options,
    /// The puzzle that the paths were read as. Its boards displace those of any other.
    asked: Puzzle,
    /// The first half of each board's id.
    seen: FxHashSet<u128>,
    pub listing: Listing,
}

impl<'a> Collection<'a> {
    pub fn new(asked: &Puzzle, options: &'a Options) -> Self {
        let (rows, damaged, refused) = Default::default();
        let packed = Packed::new(asked);
        let listing =
            Listing { rows, boards: 0, repeats: 0, families: None, damaged, refused, stopped: false, packed };
        Self { options, asked: asked.clone(), seen: FxHashSet::default(), listing }
    }

    /// Adds a board unless it fails a filter or has come before. Returns whether it is a repeat.
    pub fn add(&mut self, board: &Board, Place { file, line, name }: Place) -> bool {
        let Some(board) = self.of_our_puzzle(board) else {
            self.listing.refused.push(stranger(&file, line));
            return false;
        };
        let (layout, puzzle, Options { category, keep, clues, .. }) =
            (board.layout(), board.puzzle(), self.options);
        let (counts, mut clues) = (Counts::of(layout, puzzle), clues.iter().flat_map(|it| it.of(puzzle)));
        if counts.get(*category) < *keep || clues.any(|&(cell, clue)| board.get(cell) != Some(clue)) {
            return false;
        }
        let id = u128::from_str_radix(&layout.id(puzzle)[..32], 16).expect("an id is hexadecimal");
        if !self.seen.insert(id) {
            return true;
        }
        self.listing.rows.push(Row {
            file,
            line,
            name,
            counts,
            category: *category,
            family: None,
            members: None,
            distance: None,
            certificates: Vec::new(),
            index: self.listing.packed.len(),
        });
        self.listing.packed.push(&board);
        false
    }

    /// `board` with the list's own table of pieces. The list takes the puzzle of its first board, as a campaign's is.
    fn of_our_puzzle<'b>(&mut self, board: &'b Board) -> Option<Cow<'b, Board>> {
        let ours = self.listing.packed.puzzle();
        if board.puzzle() != ours {
            if let Some(same) = board.layout().legal_board(ours) {
                return Some(Cow::Owned(same));
            }
            if !self.listing.rows.is_empty() && *board.puzzle() != self.asked {
                return None;
            }
            let Listing { rows, refused, packed, .. } = &mut self.listing;
            refused.extend(rows.drain(..).map(|row| stranger(&row.file, row.line)));
            *packed = Packed::new(board.puzzle());
        }
        Some(Cow::Borrowed(board))
    }
}

fn stranger(file: &str, line: Option<usize>) -> Error {
    let place = line.map_or(file.into(), |line| format!("{file}, line {line}"));
    Error::new("this board is of another puzzle than the rest. List it apart").at(place)
}
