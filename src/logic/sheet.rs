//! A puzzle as a person keeps it: digits written in, and pencil marks in the other cells. Unlike a
//! board it draws no conclusions, but for rubbing out a written digit among its peers.

use std::sync::Arc;

use itertools::Itertools;

use crate::model::{Cell, Digit, DigitSet, Index, Places, Puzzle, Shape, Unit, Units, ones};

/// Candidates that go.
pub(super) type Removals = Vec<(Cell, DigitSet)>;

/// Units are named by their place in `units`.
#[derive(Clone)]
pub(super) struct Sheet {
    pub shape: Shape,
    pub units: Arc<Units>,
    /// In reading order.
    cells: Arc<[Cell]>,
    written: Puzzle,
    /// Empty where a digit is written.
    marks: Vec<DigitSet>,
    /// The same marks, for each unit and digit.
    places: Vec<Places>,
    /// What is left of each unit.
    pub rests: Vec<Rest>,
}

#[derive(Clone, Copy)]
pub(super) struct Rest {
    pub blanks: Places,
    pub lacking: DigitSet,
}

impl Sheet {
    pub fn new(puzzle: &Puzzle) -> Self {
        let (shape, units) = (puzzle.shape(), puzzle.units());
        let mut rests = vec![Rest { blanks: 0, lacking: shape.digits() }; units.len()];
        for (cell, digit) in puzzle.givens() {
            units.of(cell).for_each(|unit| rests[unit].lacking.remove(digit));
        }
        let mut marks = vec![DigitSet::EMPTY; shape.area()];
        let mut places = vec![0; units.len() * shape.digit_count()];
        for cell in puzzle.blanks() {
            let own =
                units.of(cell).fold(puzzle.marks(cell), |own, unit| own & rests[unit].lacking);
            marks[shape.index(cell)] = own;
            for seat in units.seats(shape.index(cell)) {
                let unit = usize::from(seat.unit);
                rests[unit].blanks |= 1 << seat.place;
                own.iter().for_each(|digit| {
                    places[unit * shape.digit_count() + digit.index()] |= 1 << seat.place
                });
            }
        }
        let (cells, written) = (shape.cells().collect(), puzzle.without_marks());
        Self { shape, units, cells, written, marks, places, rests }
    }

    #[inline]
    pub fn marks(&self, cell: Cell) -> DigitSet {
        self.marks[self.shape.index(cell)]
    }

    /// The digit that is written in a cell, or else its marks.
    pub fn candidates(&self, cell: Cell) -> DigitSet {
        let given = self.written.all_marks().given(self.shape.index(cell) as Index);
        given.map_or(self.marks(cell), DigitSet::from)
    }

    /// Where a unit has each digit among its marks.
    #[inline]
    pub fn places_in(&self, unit: usize) -> &[Places] {
        &self.places[unit * self.shape.digit_count()..][..self.shape.digit_count()]
    }

    #[inline]
    pub fn places(&self, unit: usize, digit: Digit) -> Places {
        self.places_in(unit)[digit.index()]
    }

    #[inline]
    pub fn cell(&self, unit: usize, place: usize) -> Cell {
        self.cells[usize::from(self.units.members(unit)[place])]
    }

    #[inline]
    pub fn cells(&self, unit: usize, places: Places) -> impl Iterator<Item = Cell> + Clone {
        ones(places).map(move |place| self.cell(unit, place))
    }

    /// The blank cells, in reading order.
    pub fn blanks(&self) -> impl Iterator<Item = Cell> + Clone {
        // Only a standard shape has all its cells in rows that are units.
        let is_standard = self.shape.is_standard();
        let rows = if is_standard { 0..self.shape.row_count() } else { 0..0 };
        let others = self.cells.iter().copied().take_while(move |_| !is_standard);
        let is_blank = |&cell: &Cell| self.written[cell] == 0 && !self.shape.is_hole(cell);
        rows.flat_map(|row| self.cells(row, self.rests[row].blanks)).chain(others.filter(is_blank))
    }

    pub fn is_full(&self) -> bool {
        self.blanks().next().is_none()
    }

    pub fn name(&self, unit: usize) -> Unit {
        self.units.name(unit)
    }

    /// Whether two cells differ and share a unit.
    #[inline]
    pub fn sees(&self, a: Cell, b: Cell) -> bool {
        a != b && self.units.of(a).any(|unit| self.units.of(b).contains(&unit))
    }

    /// Those of `digits` that the cells have.
    #[inline]
    pub fn removals(&self, cells: impl IntoIterator<Item = Cell>, digits: DigitSet) -> Removals {
        let losses = cells.into_iter().map(|cell| (cell, self.marks(cell) & digits));
        losses.filter(|(_, lost)| !lost.is_empty()).collect()
    }

    #[inline]
    pub fn rub_out(&mut self, cell: Cell, digit: Digit) {
        self.marks[self.shape.index(cell)].remove(digit);
        for seat in self.units.seats(self.shape.index(cell)) {
            self.places[usize::from(seat.unit) * self.shape.digit_count() + digit.index()] &=
                !(1 << seat.place);
        }
    }

    fn write(&mut self, cell: Cell, digit: Digit) {
        self.written.set(cell, Some(digit));
        self.marks(cell).iter().for_each(|mark| self.rub_out(cell, mark));
        for index in 0..self.units.seats(self.shape.index(cell)).len() {
            let seat = self.units.seats(self.shape.index(cell))[index];
            let unit = usize::from(seat.unit);
            ones(self.places(unit, digit))
                .for_each(|place| self.rub_out(self.cell(unit, place), digit));
            self.rests[unit].blanks ^= 1 << seat.place;
            self.rests[unit].lacking.remove(digit);
        }
    }

    pub fn apply(&mut self, placed: Option<(Cell, Digit)>, removed: &[(Cell, DigitSet)]) {
        if let Some((cell, digit)) = placed {
            self.write(cell, digit);
        }
        for &(cell, digits) in removed {
            digits.iter().for_each(|digit| self.rub_out(cell, digit));
        }
    }

    pub fn reached(&self, with_marks: bool) -> Puzzle {
        let marks = |cell| self.candidates(cell);
        if with_marks { self.written.with_marks(marks) } else { self.written.clone() }
    }
}
