//! The storage behind puzzles and grids: one number a cell, 0 for a blank.

use std::cmp::Ordering;

use super::{Cell, GridError, Shape};

const INLINE_AREA: usize = Shape::CLASSIC.area();

/// The numbers of a grid up to 9×9, and then zeros up to a whole number of vector registers.
pub(crate) type Padded = [u8; 96];

/// Numbers in reading order, none above the side. Nothing is allocated up to 9×9.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Numbers {
    small: Padded,
    /// Only above 9×9.
    large: Option<Box<[u8]>>,
    shape: Shape,
}

impl Numbers {
    pub fn blank(shape: Shape) -> Self {
        let large = (shape.area() > INLINE_AREA).then(|| vec![0; shape.area()].into());
        Self { small: [0; _], large, shape }
    }

    #[inline]
    pub fn classic(small: Padded) -> Self {
        Self { small, large: None, shape: Shape::CLASSIC }
    }

    /// From numbers that go on with zeros, to at least the length of [`Padded`].
    #[inline(always)]
    pub fn padded(shape: Shape, numbers: &[u8]) -> Self {
        match numbers.first_chunk() {
            Some(&small) if shape.area() <= INLINE_AREA => Self { small, large: None, shape },
            _ => Self { small: [0; _], large: Some(numbers[..shape.area()].into()), shape },
        }
    }

    pub fn collect(shape: Shape, numbers: impl IntoIterator<Item = u8>) -> Self {
        let mut all = Self::blank(shape);
        all.as_mut_slice().iter_mut().zip(numbers).for_each(|(place, number)| *place = number);
        all
    }

    #[inline]
    pub fn copy_from(&mut self, other: &Self) {
        (self.small, self.shape) = (other.small, other.shape);
        self.large.clone_from(&other.large);
    }

    /// The rows of the main grid, and then those of each layer.
    pub fn from_rows(shape: Shape, rows: &[impl AsRef<[u8]>]) -> Result<Self, GridError> {
        if rows.len() != shape.rows().count() {
            return Err(GridError::RowCount { found: rows.len(), expected: shape.rows().count() });
        }
        for (row, (numbers, cells)) in rows.iter().zip(shape.rows()).enumerate() {
            let (found, expected) = (numbers.as_ref().len(), cells.len());
            if found != expected {
                return Err(GridError::RowLength { row, found, expected });
            }
        }
        Self::collect(shape, rows.iter().flat_map(AsRef::as_ref).copied()).within_digits()
    }

    pub fn from_slice(shape: Shape, numbers: &[u8]) -> Result<Self, GridError> {
        if numbers.len() != shape.area() {
            return Err(GridError::CellCount { found: numbers.len(), expected: shape.area() });
        }
        Self::collect(shape, numbers.iter().copied()).within_digits()
    }

    fn within_digits(self) -> Result<Self, GridError> {
        if let Some(&hole) = self.shape.holes().iter().find(|&&hole| *self.at(hole) != 0) {
            return Err(GridError::FilledHole(hole));
        }
        let side = self.shape.digit_count();
        let Some(index) = self.as_slice().iter().position(|&n| usize::from(n) > side) else {
            return Ok(self);
        };
        let (cell, number) = (self.shape.cell(index), self.as_slice()[index]);
        Err(GridError::DigitTooLarge { cell, number, side })
    }

    #[inline]
    pub const fn shape(&self) -> Shape {
        self.shape
    }

    #[inline]
    pub fn as_classic(&self) -> Option<&Padded> {
        (self.shape == Shape::CLASSIC).then_some(&self.small)
    }

    /// `None` above 9×9.
    #[inline]
    pub fn as_padded(&self) -> Option<&Padded> {
        self.large.is_none().then_some(&self.small)
    }

    #[inline]
    pub fn as_slice(&self) -> &[u8] {
        self.large.as_deref().unwrap_or_else(|| &self.small[..self.shape.area()])
    }

    pub fn as_mut_slice(&mut self) -> &mut [u8] {
        self.large.as_deref_mut().unwrap_or_else(|| &mut self.small[..self.shape.area()])
    }

    #[cold]
    pub fn with_blank_holes(mut self) -> Self {
        let shape = self.shape;
        shape.holes().iter().for_each(|&hole| self.as_mut_slice()[shape.index(hole)] = 0);
        self
    }

    pub fn layer(&self, name: &str) -> Option<std::slice::Chunks<'_, u8>> {
        let layer = self.shape.layer(name)?;
        let numbers = &self.as_slice()[self.shape.index(layer.corner())..][..layer.cells().len()];
        Some(numbers.chunks(layer.column_count()))
    }

    pub fn at(&self, cell: Cell) -> &u8 {
        &self.as_slice()[self.shape().index(cell)]
    }

    pub fn row(&self, row: usize) -> &[u8] {
        self.rows().nth(row).expect("the row is outside the grid")
    }

    pub fn rows(&self) -> std::slice::ChunksExact<'_, u8> {
        self.as_slice()[..self.shape.main_area()].chunks_exact(self.shape.column_count())
    }
}

impl Ord for Numbers {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.shape(), self.as_slice()).cmp(&(other.shape(), other.as_slice()))
    }
}

impl PartialOrd for Numbers {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Gives a type with a method `numbers` its views as rows of numbers and as text.
macro_rules! number_views {
    ($wrapper:ident) => {
        impl $wrapper {
            /// The shape of the grid.
            pub fn shape(&self) -> Shape {
                self.numbers().shape()
            }

            /// The numbers of all [cells](Shape::cells) in order; a blank or a hole is 0.
            pub fn as_slice(&self) -> &[u8] {
                self.numbers().as_slice()
            }

            /// The rows of the main grid from the top, each as its numbers; a blank is 0.
            pub fn rows(&self) -> impl ExactSizeIterator<Item = &[u8]> {
                self.numbers().rows()
            }

            /// The rows of the [layer](Shape::layers) with this name, if there is one.
            pub fn layer(&self, name: &str) -> Option<impl ExactSizeIterator<Item = &[u8]>> {
                self.numbers().layer(name)
            }

            /// A copy of [`rows`](Self::rows).
            pub fn to_rows(&self) -> Vec<Vec<u8>> {
                self.rows().map(<[u8]>::to_vec).collect()
            }
        }

        /// A row of numbers, so that `[row][column]` reads a cell. Both count from 0.
        impl std::ops::Index<usize> for $wrapper {
            type Output = [u8];

            fn index(&self, row: usize) -> &[u8] {
                self.numbers().row(row)
            }
        }

        /// The number at `(row, column)` of the main grid. Both count from 0.
        impl std::ops::Index<(usize, usize)> for $wrapper {
            type Output = u8;

            fn index(&self, (row, column): (usize, usize)) -> &u8 {
                &self[row][column]
            }
        }

        /// The number in a cell.
        impl std::ops::Index<Cell> for $wrapper {
            type Output = u8;

            fn index(&self, cell: Cell) -> &u8 {
                self.numbers().at(cell)
            }
        }

        impl std::fmt::Debug for $wrapper {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                write!(f, "{}({} {self})", stringify!($wrapper), self.shape())
            }
        }
    };
}
pub(super) use number_views;
