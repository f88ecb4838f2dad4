//! The solutions at the end of the chain: one grid, or all fillings of a 9×9's last band.

use std::any::Any;

use crate::band::{Band, Filling, Mask};
use crate::board::{Board, NineBoard};
use crate::grid::{Cell, Grid, Numbers};

const FIRST_ROW: u8 = 6;

/// With fewer open cells than this, links are quicker than a block.
const WORTHWHILE_OPEN_CELLS: usize = 20;

/// Solutions that are found and not yet handed over: at most 1,728.
#[derive(Default)]
pub(crate) struct Block {
    grids: Vec<Grid>,
    taken: usize,
}

impl Block {
    /// Whether the chain should end here, given the first open cell in reading order.
    #[inline]
    pub(super) fn takes_over(board: &impl Board, first_open: Cell) -> bool {
        first_open.row == FIRST_ROW
            && as_nine(board).is_some_and(|board| board.open_cells() >= WORTHWHILE_OPEN_CELLS)
    }

    /// Collects the solutions of a board that is full, or that [`Self::takes_over`].
    #[inline]
    pub(super) fn fill(&mut self, board: &impl Board) {
        self.grids.clear();
        self.taken = 0;
        match as_nine(board).filter(|board| board.open_cells() > 0) {
            Some(board) => self.fill_last_band(board),
            None => self.grids.push(board.grid()),
        }
    }

    /// Not inlined, since its frame is large.
    #[inline(never)]
    fn fill_last_band(&mut self, board: &NineBoard) {
        let candidates =
            |row, column| board.candidates(Cell::new(FIRST_ROW + row, column)).bits() as Mask;
        let band = Band([0, 1, 2].map(|row| std::array::from_fn(|c| candidates(row, c as u8))));
        let head = board.numbers();
        let grid = |filling| Grid::from_solved(Numbers::classic(Filling::beneath(filling, &head)));
        self.grids.extend(band.fillings().iter().map(grid));
    }

    #[inline]
    pub fn grids(&self) -> &[Grid] {
        &self.grids[self.taken..]
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.taken == self.grids.len()
    }

    /// Hands over up to `most` solutions.
    #[inline]
    pub fn take(&mut self, most: usize) -> &[Grid] {
        let start = self.taken;
        self.taken += most.min(self.grids.len() - start);
        &self.grids[start..self.taken]
    }

    /// Keeps only the first `count` solutions.
    pub fn truncate(&mut self, count: usize) {
        self.grids.truncate(self.taken + count);
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Grid> {
        // Moving the last one out spares a large grid its copy.
        if self.grids().len() == 1 { self.grids.pop() } else { self.take(1).first().cloned() }
    }
}

#[inline]
fn as_nine(board: &impl Board) -> Option<&NineBoard> {
    (board as &dyn Any).downcast_ref()
}
