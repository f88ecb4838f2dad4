//! The last three rows as one block: once six are full, each column lacks just three digits.

use std::ops::Range;

use crate::engine::bands::{Band, Filling, Mask};
use crate::model::{DigitSet, Grid, Index, Numbers, Padded};

pub(super) const FIRST_ROW: Range<Index> = 54..63;

/// With fewer open cells than this, a search is quicker.
pub(super) const MIN_OPEN_CELLS: usize = 20;

/// Appends every grid that starts with the first six rows of `head`. Not inlined, since its frame
/// is large.
#[inline(never)]
pub(super) fn fill(head: &Padded, candidates: impl Fn(Index) -> DigitSet, grids: &mut Vec<Grid>) {
    let mask =
        |row: Index, column| candidates(FIRST_ROW.start + 9 * row + column as Index).bits() as Mask;
    let band = Band([0, 1, 2].map(|row| std::array::from_fn(|column| mask(row, column))));
    let grid = |filling| Grid::from_solved(Numbers::classic(Filling::beneath(filling, head)));
    grids.extend(band.fillings().iter().map(grid));
}
