//! What a Sudoku is: shapes, cells, units, digits, puzzles and completed grids.

mod cell;
mod completed;
mod digit;
mod error;
mod numbers;
mod puzzle;
mod shape;
#[cfg(feature = "serde")]
mod stored;
mod symbols;
mod twins;

pub use cell::{Cell, Unit};
pub use completed::Grid;
pub use digit::{Digit, DigitSet, Digits};
pub use error::GridError;
pub(crate) use numbers::{Numbers, Padded};
pub use puzzle::{Clash, Puzzle};
pub use shape::Shape;
pub use symbols::Symbols;
pub(crate) use twins::Twins;
