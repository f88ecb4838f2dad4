//! A puzzle divided by the digit in one cell, and what is known of each branch's size.

use super::Inquiry;
use crate::board::{Board, Branching, GeneralBoard, NineBoard};
use crate::error::Error;
use crate::grid::{Cell, Digit, DigitSet, Puzzle, Shape, Twins};

pub(super) struct Fork {
    puzzle: Puzzle,
    pub cell: Cell,
    /// The branches that are left.
    pub digits: DigitSet,
    /// The solutions in all of those.
    pub total: Option<u128>,
    twins: Twins,
    /// Sizes of branches. Those of twins are equal.
    sizes: Vec<(DigitSet, u128)>,
}

impl Fork {
    /// The fork at the cell that a search would guess, or `None` if propagation settles the puzzle.
    pub fn first(puzzle: &Puzzle, branching: Branching) -> Option<Self> {
        fn guess(board: impl Board, branching: Branching) -> Option<(Cell, DigitSet)> {
            board.open_cell(branching).map(|cell| (cell, board.candidates(cell)))
        }
        let (cell, digits) = match puzzle.shape() {
            Shape::CLASSIC => guess(NineBoard::load(puzzle)?, branching),
            _ => guess(GeneralBoard::load(puzzle)?, branching),
        }?;
        Some(Self::at(puzzle, cell, digits))
    }

    fn at(puzzle: &Puzzle, cell: Cell, digits: DigitSet) -> Self {
        let twins = Twins::of(puzzle);
        Self { puzzle: puzzle.clone(), cell, digits, total: None, twins, sizes: Vec::new() }
    }

    pub fn branch(&self, digit: Digit) -> Puzzle {
        let mut puzzle = self.puzzle.clone();
        puzzle.set(self.cell, Some(digit));
        puzzle
    }

    /// A digit and those of its twins whose branches are left.
    pub fn alike(&self, digit: Digit) -> DigitSet {
        self.twins.with(digit) & self.digits
    }

    /// The solutions in a branch that is left, if that follows from what is known.
    pub fn size(&self, digit: Digit) -> Option<u128> {
        let share = self.total.filter(|_| self.alike(digit) == self.digits);
        let known = self.sizes.iter().find(|(twins, _)| twins.contains(digit));
        known.map(|&(_, size)| size).or(share.map(|total| total / self.digits.len() as u128))
    }

    /// Is done with a branch.
    pub fn leave(&mut self, digit: Digit, size: Option<u128>) {
        self.sizes.extend(size.map(|size| (self.twins.with(digit), size)));
        self.total = self.total.zip(size).map(|(total, size)| total - size);
        self.digits.remove(digit);
    }
}

impl Inquiry<'_> {
    /// Counts a branch, unless its size is known, and leaves it.
    pub(super) fn pass(&mut self, fork: &mut Fork, digit: Digit) -> Result<u128, Error> {
        let size = fork.size(digit).map_or_else(|| self.exact(&fork.branch(digit)), Ok)?;
        fork.leave(digit, Some(size));
        Ok(size)
    }

    /// How a puzzle's `total` solutions divide among the digits of a cell.
    pub fn branch_sizes(
        &mut self,
        puzzle: &Puzzle,
        cell: Cell,
        total: u128,
    ) -> Result<Vec<(Digit, u128)>, Error> {
        let mut fork = Fork { total: Some(total), ..Fork::at(puzzle, cell, puzzle.marks(cell)) };
        fork.digits.iter().map(|digit| Ok((digit, self.pass(&mut fork, digit)?))).collect()
    }
}
