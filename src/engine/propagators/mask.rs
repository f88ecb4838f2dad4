//! A set of digits in the narrowest word that holds them all. Bit `i` stands for digit `i + 1`.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not};
use std::panic::RefUnwindSafe;

use super::InBlocks;
use crate::model::DigitSet;

pub(crate) trait Mask:
    'static
    + InBlocks
    + Send
    + Sync
    + RefUnwindSafe
    + Copy
    + Eq
    + Default
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + BitAndAssign
    + BitOrAssign
{
    const NONE: Self;
    const MAX_DIGITS: usize;

    /// Every digit if the condition holds, and else none.
    fn all_if(condition: bool) -> Self;

    fn from_set(set: DigitSet) -> Self;
    fn to_set(self) -> DigitSet;
    fn len(self) -> usize;

    /// The digits below this number, which may be off the scale at either end.
    fn below(number: i64) -> Self;

    /// The least and the greatest digit of a mask that has one.
    fn least(self) -> i64;
    fn greatest(self) -> i64;

    fn without_least(self) -> Self;

    /// Each digit plus a number, and that number less each digit, as far as they are on the scale.
    fn raised_by(self, number: i64) -> Self;
    fn taken_from(self, number: i64) -> Self;

    fn shifted_down(self, steps: u32) -> Self;

    /// The first nine bits, as a place in a table.
    fn low_bits(self) -> usize;

    #[inline]
    fn is_empty(self) -> bool {
        self == Self::NONE
    }

    /// Whether it has at most one digit.
    #[inline]
    fn is_fixed(self) -> bool {
        self.without_least().is_empty()
    }

    #[inline]
    fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// Its digit if it has only one, and else nothing.
    #[inline]
    fn if_fixed(self) -> Self {
        self & Self::all_if(self.is_fixed())
    }

    /// This digit alone, or nothing if the number is off the scale.
    fn digit(number: i64) -> Self;

    #[inline]
    fn range(least: i64, greatest: i64) -> Self {
        Self::below(greatest + 1) & !Self::below(least)
    }

    /// The digits, ascending.
    #[inline]
    fn digits(mut self) -> impl Iterator<Item = i64> {
        std::iter::from_fn(move || {
            let least = (!self.is_empty()).then(|| self.least());
            self = self.without_least();
            least
        })
    }
}

macro_rules! mask {
    ($word:ty) => {
        impl Mask for $word {
            const NONE: Self = 0;
            const MAX_DIGITS: usize = Self::BITS as usize;

            #[inline]
            fn all_if(condition: bool) -> Self {
                Self::from(condition).wrapping_neg()
            }

            #[inline]
            fn from_set(set: DigitSet) -> Self {
                set.bits() as Self
            }

            #[inline]
            fn to_set(self) -> DigitSet {
                DigitSet::from_bits(self.into())
            }

            #[inline]
            fn len(self) -> usize {
                self.count_ones() as usize
            }

            #[inline]
            fn below(number: i64) -> Self {
                !Self::MAX.unbounded_shl((number - 1).clamp(0, Self::BITS.into()) as u32)
            }

            #[inline]
            fn digit(number: i64) -> Self {
                if (1..=Self::BITS.into()).contains(&number) { 1 << (number - 1) } else { 0 }
            }

            #[inline]
            fn least(self) -> i64 {
                i64::from(self.trailing_zeros()) + 1
            }

            #[inline]
            fn greatest(self) -> i64 {
                i64::from(Self::BITS - self.leading_zeros())
            }

            #[inline]
            fn without_least(self) -> Self {
                self & self.wrapping_sub(1)
            }

            #[inline]
            fn raised_by(self, number: i64) -> Self {
                let steps = |number: i64| number.clamp(0, Self::BITS.into()) as u32;
                self.unbounded_shl(steps(number)).unbounded_shr(steps(-number))
            }

            #[inline]
            fn taken_from(self, number: i64) -> Self {
                self.reverse_bits().raised_by(number - 1 - i64::from(Self::BITS))
            }

            #[inline]
            fn shifted_down(self, steps: u32) -> Self {
                self.unbounded_shr(steps)
            }

            #[inline]
            fn low_bits(self) -> usize {
                self as usize % 512
            }
        }
    };
}

mask!(u16);
mask!(u128);
