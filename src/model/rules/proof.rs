//! Proofs that the rules of a puzzle, or of a problem, allow a short cut.
//!
//! A short cut takes its proof in place of the puzzle, and only this file can make one. A kind of
//! rule allows none until it is listed as one that does, and no shape but a standard one allows any.

use std::ops::Deref;

use super::Rules;
use crate::model::{Puzzle, Shape};

pub(crate) trait HasRules {
    fn rule_set(&self) -> &Rules;
}

macro_rules! proof {
    ($(#[$doc:meta])* $name:ident if |$rules:ident| $holds:expr) => {
        $(#[$doc])*
        pub(crate) struct $name<'a, T = Puzzle>(&'a T);

        impl<'a, T: HasRules> $name<'a, T> {
            #[inline]
            pub fn prove(subject: &'a T) -> Option<Self> {
                let $rules = subject.rule_set();
                $holds.then_some(Self(subject))
            }
        }

        impl<T> Deref for $name<'_, T> {
            type Target = T;

            #[inline]
            fn deref(&self) -> &T {
                self.0
            }
        }

        impl<T> Copy for $name<'_, T> {}

        impl<T> Clone for $name<'_, T> {
            fn clone(&self) -> Self {
                *self
            }
        }
    };
}

proof! {
    /// A 9×9 with rows, columns and boxes, and no other rule.
    Classic if |rules| rules.shape == Shape::CLASSIC && rules.listed.is_none()
}

proof! {
    /// Any shape with no rule but its rows, its columns and any boxes.
    Ruleless if |rules| rules.shape.is_standard() && rules.listed.is_none()
}

proof! {
    /// The [units](Rules::units) are all of the rules.
    UnitsOnly if |rules| rules.shape.is_standard() && rules.listed.as_ref().is_none_or(|listed| listed.are_units)
}

proof! {
    /// The rules only say which cells must differ.
    DifferencesOnly if |rules| rules.shape.is_standard() && rules.listed.as_ref().is_none_or(|listed| listed.are_differences)
}

proof! {
    /// The rules treat all digits alike, though the givens and marks may not.
    DigitBlind if |rules| rules.shape.is_standard() && rules.listed.as_ref().is_none_or(|listed| listed.are_digit_blind)
}
