//! Boards: candidates, placing, propagation and undo.
//!
//! A board is always consistent as far as it can tell: a placement that leads to a contradiction
//! is refused, and a puzzle that starts with one gets no board.

mod general;
mod geometry;
mod matching;
mod nine;
mod plain;
mod search;

pub(crate) use general::GeneralBoard;
pub(crate) use geometry::ones;
pub(crate) use nine::NineBoard;
pub(crate) use plain::PlainBoard;
pub(crate) use search::Search;

use crate::grid::{Cell, Digit, DigitSet, Grid, Puzzle, Shape};

/// Which open cell is guessed next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Branching {
    ReadingOrder,
    MostConstrained,
}

/// What propagation leaves of a puzzle, or `None` if it sees that there is no solution.
pub(crate) fn narrowed(puzzle: &Puzzle) -> Option<Puzzle> {
    match puzzle.shape() {
        Shape::CLASSIC => NineBoard::load(puzzle).map(|board| board.remainder()),
        _ => GeneralBoard::load(puzzle).map(|board| board.remainder()),
    }
}

/// The state that a search shares. Placements are undone last first.
pub(crate) trait Board: Sized + 'static {
    /// The board of a puzzle, or `None` if it is seen at once to have no solution.
    fn load(puzzle: &Puzzle) -> Option<Self>;

    fn shape(&self) -> Shape;

    /// The cell to guess next, or `None` when the board is a solution.
    fn open_cell(&self, branching: Branching) -> Option<Cell>;

    fn candidates(&self, cell: Cell) -> DigitSet;

    /// The digit that a cell was given, guessed or forced to hold.
    fn digit(&self, cell: Cell) -> Option<Digit> {
        self.candidates(cell).only()
    }

    /// Places a candidate in an open cell. On a contradiction it returns `false` and the board is as before.
    fn place(&mut self, cell: Cell, digit: Digit) -> bool;

    /// Takes back the latest placement and all that it forced.
    fn undo(&mut self);

    /// Lets go of what undoing the placements so far would need, which makes a copy cheap.
    fn forget_history(&mut self) {}

    /// The solution on a board without open cells.
    fn grid(&self) -> Grid;

    /// What is left to solve, with the candidates as pencil marks.
    fn remainder(&self) -> Puzzle {
        Puzzle::from_marks(self.shape(), |cell| self.candidates(cell))
    }
}
