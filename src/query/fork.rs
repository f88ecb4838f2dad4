//! A puzzle divided by the digit in one cell, and what is known of each branch's size.

use crate::engine::board::{Board, Branching};
use crate::engine::with_board;
use crate::model::{Cell, Digit, DigitSet, Puzzle};
use crate::symmetry::Interchangeable;

pub(super) struct Fork {
    puzzle: Puzzle,
    pub cell: Cell,
    /// The branches that are left.
    pub digits: DigitSet,
    /// The solutions in all of those.
    total: Option<u128>,
    interchangeable: Interchangeable,
    /// Sizes of branches. Those of interchangeable digits are equal.
    sizes: Vec<(DigitSet, u128)>,
}

impl Fork {
    /// The fork at the cell that a search would guess, or `None` if propagation settles the puzzle.
    pub fn first(puzzle: &Puzzle, branching: Branching) -> Option<Self> {
        let (cell, digits) = with_board!(puzzle, |board| {
            board.open_cell(branching).map(|cell| (cell, board.candidates(cell)))
        })??;
        Some(Self::at(puzzle, cell, digits))
    }

    pub fn at(puzzle: &Puzzle, cell: Cell, digits: DigitSet) -> Self {
        let interchangeable = Interchangeable::of(puzzle);
        Self {
            puzzle: puzzle.clone(),
            cell,
            digits,
            total: None,
            interchangeable,
            sizes: Vec::new(),
        }
    }

    pub fn with_total(self, total: Option<u128>) -> Self {
        Self { total, ..self }
    }

    pub fn branch(&self, digit: Digit) -> Puzzle {
        let mut puzzle = self.puzzle.clone();
        puzzle.set(self.cell, Some(digit));
        puzzle
    }

    /// A digit and those that can take its place, whose branches are left.
    pub fn alike(&self, digit: Digit) -> DigitSet {
        self.interchangeable.with(digit) & self.digits
    }

    /// The solutions in a branch that is left, if that follows from what is known.
    pub fn size(&self, digit: Digit) -> Option<u128> {
        let share = self.total.filter(|_| self.alike(digit) == self.digits);
        let known = self.sizes.iter().find(|(digits, _)| digits.contains(digit));
        known.map(|&(_, size)| size).or(share.map(|total| total / self.digits.len() as u128))
    }

    /// Is done with a branch.
    pub fn leave(&mut self, digit: Digit, size: Option<u128>) {
        self.sizes.extend(size.map(|size| (self.interchangeable.with(digit), size)));
        self.total = self.total.zip(size).map(|(total, size)| total - size);
        self.digits.remove(digit);
    }
}
