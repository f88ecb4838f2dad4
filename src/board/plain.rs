//! The board of the classic walks: it infers nothing, and only refuses a digit that is already in
//! the cell's row, column or box.

use super::{Board, Branching};
use crate::grid::{Cell, Digit, DigitSet, Grid, Numbers, Puzzle, Shape};

pub(crate) struct PlainBoard {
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
    units: [usize; 3],
    marks: DigitSet,
}

impl Board for PlainBoard {
    fn load(puzzle: &Puzzle) -> Option<Self> {
        let shape = puzzle.shape();
        let mut used = vec![DigitSet::EMPTY; 3 * shape.side()];
        let (mut blanks, mut ranks) = (Vec::new(), Vec::new());
        for cell in shape.cells() {
            let units = shape.units_of(cell).map(|unit| shape.unit_index(unit));
            ranks.push(blanks.len());
            match puzzle.given(cell) {
                Some(digit) => units.into_iter().for_each(|unit| used[unit].insert(digit)),
                None => blanks.push(Blank { cell, units, marks: puzzle.marks(cell) }),
            }
        }
        let numbers = puzzle.numbers().clone();
        puzzle.clash().is_none().then_some(Self { numbers, blanks, filled: 0, used, ranks })
    }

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
        blank.units.iter().fold(blank.marks, |digits, &unit| digits - self.used[unit])
    }

    fn digit(&self, cell: Cell) -> Option<Digit> {
        Digit::new(*self.numbers.at(cell))
    }

    fn place(&mut self, cell: Cell, digit: Digit) -> bool {
        self.blanks[self.filled].units.iter().for_each(|&unit| self.used[unit].insert(digit));
        self.numbers.set(cell, digit.get());
        self.filled += 1;
        true
    }

    fn undo(&mut self) {
        self.filled -= 1;
        let Blank { cell, units, .. } = self.blanks[self.filled];
        let digit = self.digit(cell).expect("a filled blank holds a digit");
        units.iter().for_each(|&unit| self.used[unit].remove(digit));
        self.numbers.set(cell, 0);
    }

    fn grid(&self) -> Grid {
        Grid::from_solved(self.numbers.clone())
    }
}
