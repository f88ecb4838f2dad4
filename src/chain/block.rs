//! The solutions at the end of the chain: one grid, or all fillings of a last band.

use super::Shared;
use super::coroutines::Coroutines;
use super::driver::Driver;
use super::link::Outcome;
use crate::engine::board::Board;
use crate::model::{Grid, Index};

/// Solutions that were found together. A last band has at most 1,728.
#[derive(Default)]
pub(crate) struct Block {
    grids: Vec<Grid>,
    /// How many of them are handed over.
    taken: usize,
}

impl Block {
    /// Adds the solutions of a board that is full, or at its last band, and says whether it has any.
    #[inline]
    pub(super) fn add(&mut self, board: &(impl Board + ?Sized)) -> bool {
        let before = self.grids.len();
        board.solutions(&mut self.grids);
        self.grids.len() > before
    }

    /// Those that are not handed over yet.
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

    /// Takes solutions that were found elsewhere, and gives back the old ones.
    pub fn replace(&mut self, grids: Vec<Grid>) -> Vec<Grid> {
        self.taken = 0;
        std::mem::replace(&mut self.grids, grids)
    }

    /// Keeps only the first `count` solutions.
    pub fn truncate(&mut self, count: usize) {
        self.grids.truncate(self.taken + count);
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Grid> {
        self.take(1).first().cloned()
    }

    /// The latest solution that was handed over.
    pub fn last_taken(&self) -> Option<&Grid> {
        self.grids[..self.taken].last()
    }

    /// Empties a block that is all handed over, and gives its last solution.
    #[inline]
    pub fn clear(&mut self) -> Option<Grid> {
        let last = self.grids.pop();
        self.grids.clear();
        self.taken = 0;
        last
    }
}

impl<B: Board + ?Sized, C: Coroutines> Driver<B, C> {
    /// The cell for the next link, or `None` at the end of the chain.
    #[inline]
    pub(super) fn next_cell(&self) -> Option<Index> {
        let Shared { board, chooser, .. } = &mut *self.shared.borrow_mut();
        let cell = board.open_cell(chooser.branching())?;
        let may_fill = self.tuning.last_band && chooser.is_ascending();
        (!(may_fill && board.is_at_last_band(chooser.branching(), cell))).then_some(cell)
    }

    /// Takes the solutions at the end of the chain, if there are any, and turns back.
    pub(super) fn collect(&mut self, block: &mut Block) -> bool {
        self.outcome = Outcome::Failure;
        let Shared { board, chooser, .. } = &mut *self.shared.borrow_mut();
        if !block.add(&**board) {
            return false;
        }
        chooser.note_solution();
        self.rescue.note_solution();
        true
    }
}
