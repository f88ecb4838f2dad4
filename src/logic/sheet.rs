//! A puzzle as a person keeps it: digits written in, and pencil marks in the other cells. Unlike a
//! board it draws no conclusions, but for rubbing out a written digit among its peers.

use super::{Deduction, Impasse};
use crate::grid::{Cell, Digit, DigitSet, Puzzle, Shape, Unit};

pub(super) struct Sheet {
    pub shape: Shape,
    written: Puzzle,
    /// Empty where a digit is written.
    marks: Vec<DigitSet>,
    /// Each unit's blank cells, and the digits that it lacks.
    pub units: Vec<(Unit, Vec<Cell>, DigitSet)>,
}

impl Sheet {
    pub fn new(puzzle: &Puzzle) -> Self {
        let shape = puzzle.shape();
        let marks = shape.cells().map(|cell| puzzle.marks(cell)).collect();
        let units =
            shape.units().map(|unit| (unit, shape.cells_of(unit).collect(), shape.digits()));
        let mut sheet =
            Self { shape, written: Puzzle::empty(shape), marks, units: units.collect() };
        puzzle.givens().for_each(|(cell, digit)| sheet.write(cell, digit));
        sheet
    }

    pub fn marks(&self, cell: Cell) -> DigitSet {
        self.marks[self.shape.index(cell)]
    }

    /// The blank cells, in reading order.
    pub fn blanks(&self) -> impl Iterator<Item = Cell> {
        self.units[..self.shape.side()].iter().flat_map(|(_, cells, _)| cells).copied()
    }

    pub fn is_full(&self) -> bool {
        self.blanks().next().is_none()
    }

    fn write(&mut self, cell: Cell, digit: Digit) {
        self.written.set(cell, Some(digit));
        self.marks[self.shape.index(cell)] = DigitSet::EMPTY;
        for unit in self.shape.units_of(cell) {
            let (_, blanks, lacking) = &mut self.units[self.shape.unit_index(unit)];
            blanks.retain(|&blank| blank != cell);
            blanks.iter().for_each(|&peer| self.marks[self.shape.index(peer)].remove(digit));
            lacking.remove(digit);
        }
    }

    pub fn apply(&mut self, step: &Deduction) {
        step.placed().into_iter().for_each(|(cell, digit)| self.write(cell, digit));
        for &(cell, digits) in &step.removed {
            self.marks[self.shape.index(cell)] = self.marks(cell) - digits;
        }
    }

    pub fn impasse(&self) -> Option<Impasse> {
        let homeless = |(unit, blanks, lacking): &(Unit, Vec<Cell>, DigitSet)| {
            let digits = blanks.iter().fold(*lacking, |digits, &cell| digits - self.marks(cell));
            Some(Impasse::NoPlace(digits.first()?, *unit))
        };
        let bare = self.blanks().find(|&cell| self.marks(cell).is_empty());
        bare.map(Impasse::NoCandidate).or_else(|| self.units.iter().find_map(homeless))
    }

    pub fn reached(&self, with_marks: bool) -> Puzzle {
        let marks = |cell| self.written.given(cell).map_or(self.marks(cell), DigitSet::from);
        if with_marks { Puzzle::from_marks(self.shape, marks) } else { self.written.clone() }
    }
}
