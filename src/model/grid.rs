//! A completed grid. Every cell is filled, and no row, column or box of its shape repeats a digit.

use super::numbers::number_views;
use super::{Cell, Digit, GridError, Index, Numbers, Puzzle, Shape};

/// A completed grid, in which no row, column or box repeats a digit.
///
/// Grids of one shape are ordered lexicographically: cells in reading order, digits ascending.
/// A grid allocates nothing up to 9×9. `{}` writes one symbol a cell on one line, and `{:#}` draws the boxes.
///
/// ```
/// use sudoku_chain::Grid;
///
/// let grid = Grid::from_rows(&[[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]])?;
/// assert_eq!(grid[(1, 0)], 3);
/// assert_eq!(grid[1], [3, 4, 1, 2]);
/// assert_eq!(grid.to_string(), "1234341221434321");
/// # Ok::<(), sudoku_chain::GridError>(())
/// ```
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grid {
    numbers: Numbers,
}

number_views!(Grid);

impl Grid {
    /// A grid from its rows, with the boxes of [`Shape::with_side`]. For other boxes, convert a
    /// puzzle from [`Puzzle::from_rows_in`] with `Grid::try_from`.
    pub fn from_rows(rows: &[impl AsRef<[u8]>]) -> Result<Self, GridError> {
        Self::try_from(Puzzle::from_rows(rows)?)
    }

    /// A grid of a chosen shape from the numbers of its cells, in reading order.
    pub fn from_slice(shape: Shape, numbers: &[u8]) -> Result<Self, GridError> {
        Self::try_from(Puzzle::from_slice(shape, numbers)?)
    }

    /// The caller vouches that the numbers are complete and do not clash.
    // A call would copy each grid twice more, which costs a stream a third of its speed.
    #[inline(always)]
    pub(crate) fn from_solved(numbers: Numbers) -> Self {
        let numbers =
            if numbers.shape().is_standard() { numbers } else { numbers.with_blank_holes() };
        debug_assert!(is_valid(&numbers), "{:?} is no grid", numbers.as_slice());
        Self { numbers }
    }

    /// The digit in a cell.
    ///
    /// # Panics
    ///
    /// If the cell is outside the grid, or a hole.
    pub fn digit(&self, cell: Cell) -> Digit {
        Digit::new(self[cell]).expect("the cell is a hole")
    }

    /// What the digit in a cell [counts for](Shape::values). It panics as [`digit`](Self::digit) does.
    pub fn value(&self, cell: Cell) -> i64 {
        i64::from(self.digit(cell).get()) - self.shape().shift()
    }

    /// As in [`Marks`](super::Marks), a hole has the first digit.
    #[inline]
    pub(crate) fn digit_at(&self, cell: Index) -> Digit {
        Digit::from_index(usize::from(self.as_slice()[usize::from(cell)]).saturating_sub(1))
    }

    /// With each number replaced by its place's in a permutation.
    pub(crate) fn renamed(&self, names: &[u8]) -> Self {
        let numbers = self.as_slice().iter().map(|&number| names[usize::from(number)]);
        Self::from_solved(Numbers::collect(self.shape(), numbers))
    }

    #[inline]
    pub(crate) fn numbers(&self) -> &Numbers {
        &self.numbers
    }
}

impl Clone for Grid {
    #[inline]
    fn clone(&self) -> Self {
        Self { numbers: self.numbers.clone() }
    }

    /// Between grids of one shape it allocates nothing.
    #[inline]
    fn clone_from(&mut self, other: &Self) {
        self.numbers.copy_from(&other.numbers);
    }
}

/// In plain loops, since an unoptimised build runs it on every solution.
fn is_valid(numbers: &Numbers) -> bool {
    if !numbers.shape().is_standard() {
        let puzzle = Puzzle::from_givens(numbers.clone());
        return puzzle.blanks().next().is_none() && puzzle.clash().is_none();
    }
    let (shape, numbers) = (numbers.shape(), numbers.as_slice());
    let (side, height, width) = (shape.side(), shape.box_rows(), shape.box_columns());
    let (mut unit, all) = (0, shape.digits().bits());
    while unit < side {
        let corner = unit / height * height * side + unit % height * width;
        let (mut place, mut row, mut column, mut boxed) = (0, 0, 0, 0);
        while place < side {
            row |= 1 << (numbers[unit * side + place] - 1);
            column |= 1 << (numbers[place * side + unit] - 1);
            boxed |= 1 << (numbers[corner + place / width * side + place % width] - 1);
            place += 1;
        }
        if (row, column, boxed) != (all, all, all) {
            return false;
        }
        unit += 1;
    }
    true
}

/// Succeeds when every cell is given and no givens clash.
impl TryFrom<Puzzle> for Grid {
    type Error = GridError;

    fn try_from(puzzle: Puzzle) -> Result<Self, GridError> {
        if let Some(cell) = puzzle.blanks().next() {
            return Err(GridError::Blank(cell));
        }
        match puzzle.clash() {
            Some(clash) => Err(GridError::Clash(clash)),
            None => Ok(Self::from_solved(puzzle.numbers().clone())),
        }
    }
}

/// The puzzle in which every cell is given.
impl From<Grid> for Puzzle {
    fn from(grid: Grid) -> Self {
        Self::from_givens(grid.numbers)
    }
}
