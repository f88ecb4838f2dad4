//! One band of a 9×9 grid: three rows, three boxes.
//!
//! A band meets the rest of the grid only through the set of digits in each of its columns. Given
//! those sets, it can be filled on its own.

pub(crate) mod counting;
mod fillings;
mod partition;

pub(crate) use fillings::{Band, Filling, Fillings};
pub(crate) use partition::Partition;

/// A set of the nine digits, bit 0 for digit 1.
pub(crate) type Mask = u16;

pub(crate) const ALL_DIGITS: Mask = 0x1ff;

/// The lowest three digits of a set, each as a set of its own.
pub(crate) fn split(mut digits: Mask) -> [Mask; 3] {
    [(); 3].map(|()| {
        let lowest = digits & digits.wrapping_neg();
        digits ^= lowest;
        lowest
    })
}
