//! Refilling any region: flow as a tool for other jobs.

use std::cell::RefCell;

use fastrand::Rng;

use super::hunter::course;
use super::keys::Keys;
use super::tree::laps_before;
use crate::Control;
use crate::category::Category;
use crate::engine::hunt::Hunt;
use crate::engine::meter::Meter;
use crate::engine::standing::{Cuts, Standing};
use crate::engine::vectors::Vectors;
use crate::error::Result;
use crate::puzzle::{Board, Cell};

/// So many of the best boards are kept. A prefix that dies early gives one for every few placements.
const MOST_BOARDS: usize = 1024;

/// A hunt that only collects its boards.
pub(super) struct Collector<'a> {
    pub category: Category,
    pub meter: Meter<'a>,
    pub boards: RefCell<Vec<Board>>,
}

/// Leaves the best boards, in order. Of equal ones the earlier comes first.
fn keep_best(boards: &mut Vec<Board>, category: Category) {
    boards.sort_by_cached_key(|board| std::cmp::Reverse(category.count(board)));
    boards.truncate(MOST_BOARDS);
}

impl<'a> Hunt<'a> for Collector<'a> {
    fn meter(&mut self) -> &mut Meter<'a> {
        &mut self.meter
    }

    fn has_a_board(&self) -> bool {
        !self.boards.borrow().is_empty()
    }

    fn opening(&mut self, _: &mut Rng) -> Result<Option<Board>> {
        Ok(None)
    }

    fn offer(&self, board: &Board) -> Result<()> {
        let mut boards = self.boards.borrow_mut();
        boards.push(board.clone());
        if boards.len() == 2 * MOST_BOARDS {
            keep_best(&mut boards, self.category);
        }
        Ok(())
    }

    fn conclude(&mut self, board: Board) -> Result<()> {
        self.offer(&board)
    }

    fn finish(&mut self, _: &Board, _: &mut Rng) -> Result<()> {
        unreachable!("flow fills every board itself")
    }
}

impl Keys {
    /// The boards that about `width` placements for each cell of `order` give, the best in the category first. There is
    /// one even after a stop.
    pub fn regrow(
        &self,
        (pins, order): (&Board, &[Cell]),
        category: Category,
        width: usize,
        seed: u64,
        control: &Control,
    ) -> Result<Vec<Board>> {
        let course = course(category, pins, order);
        let meter = Meter::new((width * course.len()) as u64, control, None);
        let standing = Standing { cuts: Cuts::new(laps_before(width)), ..Standing::default() };
        let mut hunt = Collector { category, meter, boards: RefCell::default() };
        self.hunter(course, category, &Default::default(), standing, Vectors::fastest())?
            .hunt(&mut hunt, &mut Rng::with_seed(seed))?;
        let mut boards = hunt.boards.take();
        keep_best(&mut boards, category);
        Ok(boards)
    }
}
