//! The board of the classic walks: it infers nothing, and only refuses a digit that is already in
//! one of the cell's units.

use std::sync::Arc;

use super::{Board, Branching};
use crate::model::{Cell, Digit, DigitSet, Grid, Numbers, Shape, Units, UnitsOnly};

pub(crate) struct PlainBoard {
    units: Arc<Units>,
    numbers: Numbers,
    /// The blanks in reading order. The first `filled` of them hold a digit.
    blanks: Vec<Blank>,
    filled: usize,
    /// The digits in each unit.
    used: Vec<DigitSet>,
    /// For each cell, its place among the blanks.
    ranks: Vec<usize>,
}

struct Blank {
    cell: Cell,
    marks: DigitSet,
}

impl PlainBoard {
    /// The board of a puzzle, or `None` if its givens clash.
    pub fn load(puzzle: UnitsOnly) -> Option<Self> {
        let units = puzzle.units();
        let mut used = vec![DigitSet::EMPTY; units.len()];
        let (mut blanks, mut ranks) = (Vec::new(), Vec::new());
        for cell in puzzle.shape().cells() {
            ranks.push(blanks.len());
            match puzzle.given(cell) {
                Some(digit) => units.of(cell).for_each(|unit| used[unit].insert(digit)),
                None => blanks.push(Blank { cell, marks: puzzle.marks(cell) }),
            }
        }
        let numbers = puzzle.numbers().clone();
        puzzle.clash().is_none().then_some(Self { units, numbers, blanks, filled: 0, used, ranks })
    }
}

impl Board for PlainBoard {
    fn shape(&self) -> Shape {
        self.numbers.shape()
    }

    fn open_cell(&self, _: Branching) -> Option<Cell> {
        self.blanks.get(self.filled).map(|blank| blank.cell)
    }

    fn candidates(&self, cell: Cell) -> DigitSet {
        if let Some(digit) = self.digit(cell) {
            return digit.into();
        }
        let blank = &self.blanks[self.ranks[self.shape().index(cell)]];
        self.units.of(cell).fold(blank.marks, |digits, unit| digits - self.used[unit])
    }

    fn digit(&self, cell: Cell) -> Option<Digit> {
        Digit::new(*self.numbers.at(cell))
    }

    fn place(&mut self, cell: Cell, digit: Digit) -> bool {
        self.units.of(cell).for_each(|unit| self.used[unit].insert(digit));
        self.numbers.set(cell, digit.get());
        self.filled += 1;
        true
    }

    fn undo(&mut self) {
        self.filled -= 1;
        let cell = self.blanks[self.filled].cell;
        let digit = self.digit(cell).expect("a filled blank holds a digit");
        self.units.of(cell).for_each(|unit| self.used[unit].remove(digit));
        self.numbers.set(cell, 0);
    }

    fn grid(&self) -> Grid {
        Grid::from_solved(self.numbers.clone())
    }
}
