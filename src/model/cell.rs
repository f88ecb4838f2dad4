//! Places on a grid. They count from 0 in code and from 1 in text.

use std::fmt;
use std::str::FromStr;

use super::NameError;

/// One cell of a grid. Cells are ordered as they are read, and shown as `r2c8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The row, from 0 at the top.
    pub row: u8,
    /// The column, from 0 at the left.
    pub column: u8,
}

impl Cell {
    /// The cell in this row and column, both counted from 0.
    pub const fn new(row: u8, column: u8) -> Self {
        Self { row, column }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", usize::from(self.row) + 1, usize::from(self.column) + 1)
    }
}

/// Takes `r2c8` or `R2C8`.
impl FromStr for Cell {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let from_zero = |number: &str| {
            number.parse::<u8>().ok().filter(|_| !number.starts_with('+'))?.checked_sub(1)
        };
        let parts = text.strip_prefix(['r', 'R']).and_then(|rest| rest.split_once(['c', 'C']));
        match parts.map(|(row, column)| (from_zero(row), from_zero(column))) {
            Some((Some(row), Some(column))) => Ok(Self::new(row, column)),
            _ => Err(NameError::new(text, "a cell such as r2c8")),
        }
    }
}

/// A group of cells that holds each digit once. Units count from 0 and are shown from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Unit {
    /// A row, from the top.
    Row(u8),
    /// A column, from the left.
    Column(u8),
    /// A box, in reading order.
    Box(u8),
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (kind, number) = match *self {
            Self::Row(number) => ("row", number),
            Self::Column(number) => ("column", number),
            Self::Box(number) => ("box", number),
        };
        write!(f, "{kind} {}", usize::from(number) + 1)
    }
}
