//! The geometry of a grid: which cells there are and which units they form.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use super::{Cell, DigitSet, GridError, Index, Unit};

/// The size of a grid, given by the rows and columns of one box. It is written as `3x4`.
///
/// In a shape [without boxes](Self::without_boxes), each row stands in for a box, as in `1x5`.
///
/// ```
/// use sudoku_chain::Shape;
///
/// let shape = Shape::with_side(12)?;
/// assert_eq!((shape.box_rows(), shape.box_columns()), (3, 4));
/// assert_eq!("3x4".parse(), Ok(shape));
/// # Ok::<(), sudoku_chain::GridError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape {
    box_rows: u8,
    box_columns: u8,
}

impl Shape {
    /// The 9×9 grid.
    pub const CLASSIC: Self = Self { box_rows: 3, box_columns: 3 };

    /// The longest side that a grid may have.
    pub const MAX_SIDE: usize = 128;

    /// The shape whose boxes have so many rows and columns, at least two of each.
    pub fn new(box_rows: usize, box_columns: usize) -> Result<Self, GridError> {
        let side = box_rows.saturating_mul(box_columns);
        if box_rows < 2 || box_columns < 2 {
            Err(GridError::BoxTooThin)
        } else if side > Self::MAX_SIDE {
            Err(GridError::TooLarge(side))
        } else {
            Ok(Self { box_rows: box_rows as u8, box_columns: box_columns as u8 })
        }
    }

    /// The shape with this side whose boxes are squarest, and no taller than wide.
    pub fn with_side(side: usize) -> Result<Self, GridError> {
        if side > Self::MAX_SIDE {
            return Err(GridError::TooLarge(side));
        }
        let box_rows = (2..=side.isqrt()).rev().find(|&rows| side.is_multiple_of(rows));
        box_rows.map_or(Err(GridError::NoBoxes(side)), |rows| Self::new(rows, side / rows))
    }

    /// The shape of a Latin square, which may have any side from 2.
    pub fn without_boxes(side: usize) -> Result<Self, GridError> {
        match side {
            0 | 1 => Err(GridError::TooSmall(side)),
            2..=Self::MAX_SIDE => Ok(Self { box_rows: 1, box_columns: side as u8 }),
            _ => Err(GridError::TooLarge(side)),
        }
    }

    /// The usual boxes of a side, or none where it has none.
    pub(crate) fn with_side_or_latin(side: usize) -> Result<Self, GridError> {
        Self::with_side(side).or_else(|_| Self::without_boxes(side))
    }

    /// This side without boxes.
    pub(crate) const fn latin(self) -> Self {
        Self { box_rows: 1, box_columns: self.side() as u8 }
    }

    /// The shape that is written with this box, where one of a single row means none.
    pub(crate) fn with_box(rows: usize, columns: usize) -> Result<Self, GridError> {
        if rows == 1 { Self::without_boxes(columns) } else { Self::new(rows, columns) }
    }

    /// Whether there are boxes besides the rows and columns.
    pub const fn has_boxes(self) -> bool {
        self.box_rows > 1
    }

    /// Whether its boxes are those that [`with_side`](Self::with_side) gives.
    pub fn has_usual_boxes(self) -> bool {
        Self::with_side(self.side()) == Ok(self)
    }

    /// The number of rows in one box.
    pub const fn box_rows(self) -> usize {
        self.box_rows as usize
    }

    /// The rows of a band. Without boxes, the whole grid is one.
    pub(crate) const fn band_height(self) -> usize {
        if self.has_boxes() { self.box_rows() } else { self.side() }
    }

    /// The number of columns in one box.
    pub const fn box_columns(self) -> usize {
        self.box_columns as usize
    }

    /// The number of rows, of columns and of digits.
    pub const fn side(self) -> usize {
        self.box_rows() * self.box_columns()
    }

    // These four are all the side. Code that needs no square says which it means.

    pub(crate) const fn row_count(self) -> usize {
        self.side()
    }

    pub(crate) const fn column_count(self) -> usize {
        self.side()
    }

    pub(crate) const fn digit_count(self) -> usize {
        self.side()
    }

    /// The cells of a row, a box or any other unit.
    pub(crate) const fn unit_size(self) -> usize {
        self.side()
    }

    /// The number of cells.
    pub const fn area(self) -> usize {
        self.row_count() * self.column_count()
    }

    /// Every digit of this shape.
    pub const fn digits(self) -> DigitSet {
        DigitSet::from_bits(u128::MAX >> (128 - self.digit_count()))
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        let columns = 0..self.column_count() as u8;
        let cells_of = move |row| columns.clone().map(move |column| Cell::new(row, column));
        (0..self.row_count() as u8).flat_map(cells_of)
    }

    /// Every cell's index.
    #[inline]
    pub(crate) fn indices(self) -> Range<Index> {
        0..self.area() as Index
    }

    /// Every row, then every column, then any boxes.
    pub(crate) fn units(self) -> impl Iterator<Item = Unit> {
        let box_count = if self.has_boxes() { self.area() / self.unit_size() } else { 0 };
        let rows = (0..self.row_count() as u8).map(Unit::Row);
        let columns = (0..self.column_count() as u8).map(Unit::Column);
        rows.chain(columns).chain((0..box_count as u8).map(Unit::Box))
    }

    /// The number of a cell's box.
    pub(crate) const fn box_of(self, cell: Cell) -> u8 {
        cell.row - cell.row % self.box_rows + cell.column / self.box_columns
    }

    /// The cells of a row, a column or a box, in reading order.
    pub(crate) fn cells_of(self, unit: Unit) -> impl Iterator<Item = Cell> + Clone {
        let Self { box_rows, box_columns } = self;
        (0..self.unit_size() as u8).map(move |place| match unit {
            Unit::Row(row) => Cell::new(row, place),
            Unit::Column(column) => Cell::new(place, column),
            Unit::Box(number) => Cell::new(
                number - number % box_rows + place / box_columns,
                number % box_rows * box_columns + place % box_columns,
            ),
            _ => unreachable!("{unit} belongs to a rule"),
        })
    }

    /// A cell's place in [`Self::cells`].
    #[inline]
    pub(crate) const fn index(self, cell: Cell) -> usize {
        assert!(self.contains(cell), "the cell is outside the grid");
        cell.row as usize * self.column_count() + cell.column as usize
    }

    #[inline]
    pub(crate) const fn contains(self, cell: Cell) -> bool {
        (cell.row as usize) < self.row_count() && (cell.column as usize) < self.column_count()
    }

    pub(crate) const fn cell(self, index: usize) -> Cell {
        Cell::new((index / self.column_count()) as u8, (index % self.column_count()) as u8)
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.box_rows, self.box_columns)
    }
}

impl FromStr for Shape {
    type Err = GridError;

    fn from_str(text: &str) -> Result<Self, GridError> {
        let (rows, columns) = text.split_once(['x', 'X', '×']).ok_or(GridError::BoxSyntax)?;
        let number = |text: &str| text.trim().parse().map_err(|_| GridError::BoxSyntax);
        Self::with_box(number(rows)?, number(columns)?)
    }
}
