//! The part of a move that maps cells, in a form small enough to make millions of.

use super::MAX_SIDE;
use crate::model::{Shape, ones};

/// Rows are numbered from 0, and columns from [`MAX_SIDE`].
pub(super) const LINES: usize = 2 * MAX_SIDE;

/// For each line of the image, the line that it comes from. Those beyond the side stay where they are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct CellMap(pub(super) [u8; LINES]);

impl CellMap {
    pub fn identity() -> Self {
        Self(std::array::from_fn(|line| line as u8))
    }

    /// This map and then another, as one.
    #[inline]
    pub fn then(&self, next: &Self) -> Self {
        Self(next.0.map(|line| self.0[usize::from(line) % LINES]))
    }

    pub fn inverse(&self) -> Self {
        let mut inverse = *self;
        (0..LINES).for_each(|line| inverse.0[usize::from(self.0[line])] = line as u8);
        inverse
    }

    /// The cell, in reading order, whose content comes to this row and column.
    #[inline]
    pub fn source(&self, shape: Shape, row: usize, column: usize) -> usize {
        let (a, b) = (usize::from(self.0[row]), usize::from(self.0[MAX_SIDE + column]));
        a.min(b) * shape.side() + a.max(b) - MAX_SIDE
    }

    /// As `source`, for a cell's index.
    #[inline]
    pub fn source_of(&self, shape: Shape, cell: usize) -> usize {
        // Dividing bytes is quickest.
        let (cell, side) = (cell as u8, shape.side() as u8);
        self.source(shape, (cell / side).into(), (cell % side).into())
    }

    /// The sources of a set of cells. Bits beyond the grid stay.
    #[inline]
    pub fn apply(&self, shape: Shape, cells: u128) -> u128 {
        let beyond = cells >> shape.area() << shape.area();
        ones(cells ^ beyond)
            .fold(beyond, |sources, cell| sources | 1 << self.source_of(shape, cell))
    }
}
