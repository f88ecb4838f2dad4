//! The last three rows as one block: once six are full, each column lacks just three digits.

use crate::engine::bands::{Band, Filling, Mask};
use crate::model::{Cell, DigitSet, Grid, Numbers, Padded};

pub(super) const FIRST_ROW: u8 = 6;

/// With fewer open cells than this, links are quicker.
pub(super) const MIN_OPEN_CELLS: usize = 20;

/// Appends every grid that starts with the first six rows of `head`. Not inlined, since its frame
/// is large.
#[inline(never)]
pub(super) fn fill(head: &Padded, candidates: impl Fn(Cell) -> DigitSet, grids: &mut Vec<Grid>) {
    let mask = |row, column| candidates(Cell::new(FIRST_ROW + row, column as u8)).bits() as Mask;
    let band = Band([0, 1, 2].map(|row| std::array::from_fn(|column| mask(row, column))));
    let grid = |filling| Grid::from_solved(Numbers::classic(Filling::beneath(filling, head)));
    grids.extend(band.fillings().iter().map(grid));
}
