//! Odd and even cells, which are pencil marks with a sign of their own.

use super::{DigitSet, Shape};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Parity {
    Even,
    Odd,
}

impl Parity {
    /// The one that has exactly these digits.
    pub fn of(marks: DigitSet, shape: Shape) -> Option<Self> {
        let digits = |parity: Self| shape.digits_where(|value| value % 2 == parity as i64);
        [Self::Even, Self::Odd].into_iter().find(|&parity| digits(parity) == marks)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Even => "even",
            Self::Odd => "odd",
        }
    }
}
