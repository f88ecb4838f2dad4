//! A board that refuses what can only lead to solutions with a lesser image. It must be filled in reading order.

use std::cell::RefCell;

use super::{Board, Branching, PackingBoard};
use crate::engine::{Problem, load};
use crate::model::{Digit, DigitSet, Grid, Index, Ruleless, Shape, UnitsOnly};
use crate::symmetry::Least;

#[derive(Clone)]
pub(crate) struct DistinctBoard {
    board: Box<dyn Board>,
    least: RefCell<Least>,
    /// The cells up to the first open one, and whatever stood after them before.
    numbers: Vec<u8>,
    /// A solution that is let through in any case, since a chain that starts there must go straight to it.
    from: Option<Grid>,
    /// Nothing after this is wanted. The next solution could be too far to wait for.
    end: Option<Grid>,
}

impl DistinctBoard {
    /// The board of a problem, or `None` if it is seen at once to have no solution.
    pub fn load(
        problem: &Problem,
        least: Least,
        from: Option<Grid>,
        end: Option<Grid>,
    ) -> Option<Self> {
        let board = match Ruleless::prove(problem).and(UnitsOnly::prove(problem)) {
            Some(units) => Box::new(PackingBoard::load(units)?),
            None => load(problem)?,
        };
        let numbers = vec![0; problem.shape().area()];
        let mut board = Self { board, least: least.into(), numbers, from, end };
        board.is_allowed(0).then_some(board)
    }

    /// Reads the cells from `start` to the first open one. A full board is left to `solutions`.
    fn is_allowed(&mut self, start: Index) -> bool {
        let Some(end) = self.board.open_cell(Branching::ReadingOrder) else { return true };
        for cell in start..end {
            self.numbers[usize::from(cell)] = self.board.digit(cell).map_or(0, Digit::get);
        }
        self.allows(&self.numbers[..end.into()])
    }

    fn allows(&self, numbers: &[u8]) -> bool {
        self.from.as_ref().is_some_and(|grid| grid.as_slice().starts_with(numbers))
            || self.end.as_ref().is_none_or(|grid| numbers <= grid.as_slice())
                && self.least.borrow_mut().allows(numbers)
    }
}

impl Board for DistinctBoard {
    fn shape(&self) -> Shape {
        self.board.shape()
    }

    fn open_cell(&self, _: Branching) -> Option<Index> {
        self.board.open_cell(Branching::ReadingOrder)
    }

    fn candidates(&self, cell: Index) -> DigitSet {
        self.board.candidates(cell)
    }

    fn place(&mut self, cell: Index, digit: Digit) -> bool {
        if !self.board.place(cell, digit) {
            return false;
        }
        let is_allowed = self.is_allowed(cell);
        if !is_allowed {
            self.board.undo();
        }
        is_allowed
    }

    fn undo(&mut self) {
        self.board.undo();
    }

    fn take_steps(&mut self) -> u64 {
        self.board.take_steps()
    }

    fn grid(&self) -> Grid {
        self.board.grid()
    }

    fn is_at_last_band(&mut self, branching: Branching, next: Index) -> bool {
        self.board.is_at_last_band(branching, next)
    }

    fn solutions(&self, grids: &mut Vec<Grid>) {
        let before = grids.len();
        self.board.solutions(grids);
        grids.extract_if(before.., |grid| !self.allows(grid.as_slice())).for_each(drop);
    }
}
