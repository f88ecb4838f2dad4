//! A puzzle: givens, and perhaps pencil marks that narrow its blanks.

use std::fmt;
use std::sync::Arc;

use super::numbers::number_views;
use super::{Cell, Digit, DigitSet, Grid, GridError, Numbers, Shape, Symbols, Unit};

/// A partly filled grid, with any pencil marks.
///
/// Givens may clash: such a puzzle is readable and has no solutions. `Display` writes one line,
/// with one symbol a cell and `.` for a blank, or every cell's marks if it has pencil marks.
///
/// ```
/// use sudoku_chain::{Cell, Puzzle};
///
/// let puzzle = Puzzle::from_rows(&[[1, 0, 0, 4], [0, 0, 1, 0], [0, 1, 0, 0], [4, 0, 0, 1]])?;
/// assert_eq!(puzzle, "1..4..1..1..4..1".parse()?);
/// assert_eq!((puzzle[0][3], puzzle.given(Cell::new(0, 1))), (4, None));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Puzzle {
    numbers: Numbers,
    /// The digits that each cell may not take. Nothing is barred from a given, and no blank is
    /// down to one digit. `None` stands for nothing barred, so equal puzzles compare equal.
    barred: Option<Arc<[DigitSet]>>,
}

number_views!(Puzzle);

impl Puzzle {
    /// The puzzle without givens.
    pub fn empty(shape: Shape) -> Self {
        Self::from_givens(Numbers::blank(shape))
    }

    /// A puzzle from its rows, with 0 for a blank and the boxes of [`Shape::with_side`].
    pub fn from_rows(rows: &[impl AsRef<[u8]>]) -> Result<Self, GridError> {
        Self::from_rows_in(Shape::with_side(rows.len())?, rows)
    }

    /// A puzzle of a chosen shape from its rows, with 0 for a blank.
    pub fn from_rows_in(shape: Shape, rows: &[impl AsRef<[u8]>]) -> Result<Self, GridError> {
        Numbers::from_rows(shape, rows).map(Self::from_givens)
    }

    /// A puzzle from the pencil marks of each cell. A cell with one mark becomes a given, and
    /// marks beyond the side are ignored.
    pub fn from_marks(shape: Shape, mut marks: impl FnMut(Cell) -> DigitSet) -> Self {
        let mut numbers = Numbers::blank(shape);
        let mut barred = vec![DigitSet::EMPTY; shape.area()];
        for (index, cell) in shape.cells().enumerate() {
            let marks = marks(cell) & shape.digits();
            match marks.only() {
                Some(digit) => numbers.as_mut_slice()[index] = digit.get(),
                None => barred[index] = shape.digits() - marks,
            }
        }
        let any_barred = barred.iter().any(|digits| !digits.is_empty());
        Self { numbers, barred: any_barred.then(|| barred.into()) }
    }

    #[inline]
    pub(crate) const fn from_givens(numbers: Numbers) -> Self {
        Self { numbers, barred: None }
    }

    /// The puzzle with pencil marks in its blanks, if these rows list digits for exactly its cells.
    pub(crate) fn with_mark_rows(&self, rows: &[Vec<Vec<u8>>]) -> Option<Self> {
        let shape = self.shape();
        let is_square =
            rows.len() == shape.side() && rows.iter().all(|row| row.len() == shape.side());
        let digit =
            |&number: &u8| Digit::new(number).filter(|&digit| shape.digits().contains(digit));
        let marks = rows.iter().flatten().map(|cell| cell.iter().map(digit).collect());
        let marks: Vec<DigitSet> = marks.collect::<Option<_>>()?;
        let of = |cell| self.given(cell).map_or(marks[shape.index(cell)], DigitSet::from);
        is_square.then(|| Self::from_marks(shape, of))
    }

    /// The given in a cell. Panics if the cell is outside the grid.
    pub fn given(&self, cell: Cell) -> Option<Digit> {
        Digit::new(self[cell])
    }

    /// Every given, in reading order.
    pub fn givens(&self) -> impl Iterator<Item = (Cell, Digit)> {
        let numbers = self.shape().cells().zip(self.numbers.as_slice());
        numbers.filter_map(|(cell, &number)| Some((cell, Digit::new(number)?)))
    }

    /// Every cell without a given, in reading order.
    pub fn blanks(&self) -> impl Iterator<Item = Cell> {
        self.shape().cells().filter(|&cell| self[cell] == 0)
    }

    /// The digits that a cell is allowed before any rule is applied: its given, else its pencil
    /// marks, else all. Panics if the cell is outside the grid.
    pub fn marks(&self, cell: Cell) -> DigitSet {
        match (self.given(cell), &self.barred) {
            (Some(digit), _) => digit.into(),
            (None, Some(barred)) => self.shape().digits() - barred[self.shape().index(cell)],
            (None, None) => self.shape().digits(),
        }
    }

    /// Whether pencil marks narrow any blank.
    pub fn has_marks(&self) -> bool {
        self.barred.is_some()
    }

    /// Gives a cell a digit, or blanks it. Either way the cell loses its pencil marks.
    ///
    /// # Panics
    ///
    /// If the cell is outside the grid, or the digit is beyond its side.
    pub fn set(&mut self, cell: Cell, given: Option<Digit>) {
        let shape = self.shape();
        assert!(given.is_none_or(|d| shape.digits().contains(d)), "the digit is beyond the side");
        self.set_marks(cell, given.map_or(shape.digits(), DigitSet::from));
    }

    /// The puzzle with these cells blank.
    pub(crate) fn without(&self, cells: &[Cell]) -> Self {
        let mut puzzle = self.clone();
        cells.iter().for_each(|&cell| puzzle.set(cell, None));
        puzzle
    }

    pub(crate) fn set_marks(&mut self, cell: Cell, marks: DigitSet) {
        let shape = self.shape();
        self.numbers.set(cell, marks.only().map_or(0, Digit::get));
        let barred = if marks.only().is_some() { DigitSet::EMPTY } else { shape.digits() - marks };
        if self.barred.is_some() || !barred.is_empty() {
            let all = self.barred.get_or_insert_with(|| vec![DigitSet::EMPTY; shape.area()].into());
            Arc::make_mut(all)[shape.index(cell)] = barred;
            self.barred.take_if(|all| all.iter().all(|digits| digits.is_empty()));
        }
    }

    /// The first two givens that repeat a digit within a unit, if any do.
    pub fn clash(&self) -> Option<Clash> {
        let shape = self.shape();
        let mut seen = vec![DigitSet::EMPTY; 3 * shape.side()];
        for (second, digit) in self.givens() {
            for unit in shape.units_of(second) {
                let seen = &mut seen[shape.unit_index(unit)];
                if seen.contains(digit) {
                    let first = shape.cells_of(unit).find(|&cell| self[cell] == digit.get())?;
                    return Some(Clash { cells: [first, second], digit, unit });
                }
                seen.insert(digit);
            }
        }
        None
    }

    /// The other shapes with this side under which no givens clash.
    pub fn other_fitting_shapes(&self) -> impl Iterator<Item = Shape> {
        let side = self.shape().side();
        let shapes = (2..side).filter_map(move |rows| Shape::new(rows, side / rows).ok());
        shapes.filter(move |&shape| {
            let givens = || Numbers::collect(shape, self.numbers.as_slice().iter().copied());
            shape.side() == side
                && shape != self.shape()
                && Self::from_givens(givens()).clash().is_none()
        })
    }

    /// Whether a grid has this shape and keeps to the givens and pencil marks.
    pub fn is_solved_by(&self, grid: &Grid) -> bool {
        let allowed = |cell| self.marks(cell).contains(grid.digit(cell));
        grid.shape() == self.shape() && self.shape().cells().all(allowed)
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbols = Symbols::standard();
        f.pad(&if self.has_marks() {
            symbols.marks_line(self)
        } else {
            symbols.line(&self.numbers)
        })
    }
}

/// Two givens with the same digit in one unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clash {
    /// The two cells, in reading order.
    pub cells: [Cell; 2],
    /// The digit that both hold.
    pub digit: Digit,
    /// A unit that they share.
    pub unit: Unit,
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { cells: [first, second], unit, .. } = self;
        write!(f, "{first} and {second} hold the same symbol in {unit}")
    }
}
