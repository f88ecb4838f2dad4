//! Sets of small numbers, such as the places in a unit.

use std::ops::{BitAnd, Sub};

use super::Index;

/// A set of places within one unit: bit `i` is its cell number `i`.
pub(crate) type Places = u128;

/// A word whose bits are a set. The narrowest that will do is the quickest.
pub(crate) trait Bits:
    Copy + Eq + From<u8> + Sub<Output = Self> + BitAnd<Output = Self>
{
    fn lowest(self) -> usize;
}

impl Bits for u64 {
    #[inline]
    fn lowest(self) -> usize {
        self.trailing_zeros() as usize
    }
}

impl Bits for u128 {
    #[inline]
    fn lowest(self) -> usize {
        self.trailing_zeros() as usize
    }
}

/// The numbers in a set, ascending.
#[inline]
pub(crate) fn ones<B: Bits>(mut set: B) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let first = (set != B::from(0)).then(|| set.lowest())?;
        set = set & (set - B::from(1));
        Some(first)
    })
}

/// The set of some cells, whose indices are below 128.
pub(crate) fn set_of(cells: &[Index]) -> u128 {
    cells.iter().fold(0, |set, cell| set | 1 << cell)
}
