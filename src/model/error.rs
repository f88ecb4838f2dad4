//! Why numbers do not make a shape, a puzzle or a grid.

use super::{Cell, Clash, Shape};

/// Why a [`Shape`], [`Puzzle`](super::Puzzle), [`Grid`](super::Grid) or
/// [`Symbols`](super::Symbols) could not be built.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message explains it and its fields")]
pub enum GridError {
    #[error("a side of {0} is past the limit of {max}", max = Shape::MAX_SIDE)]
    TooLarge(usize),
    #[error("a side of {0} cannot be divided into boxes; sides are 4, 6, 8, 9, 10, 12 and so on")]
    NoBoxes(usize),
    #[error("a box needs at least two rows and two columns")]
    BoxTooThin,
    #[error("expected a box as rows x columns, such as 3x4")]
    BoxSyntax,
    #[error("found {found} rows, expected {expected}")]
    RowCount { found: usize, expected: usize },
    #[error("row {} has {found} cells, expected {expected}", row + 1)]
    RowLength { row: usize, found: usize, expected: usize },
    #[error("{cell} holds {number}, but the digits end at {side}")]
    DigitTooLarge { cell: Cell, number: u8, side: usize },
    #[error("{0} is blank, but a grid must be complete")]
    Blank(Cell),
    #[error("{0}")]
    Clash(Clash),
    #[error("the symbol {0:?} is listed twice")]
    RepeatedSymbol(char),
    #[error("{0:?} cannot be a symbol: it would be read as a blank, a separator or a comment")]
    ReservedSymbol(char),
    #[error("there are {found} symbols, but a side of {side} needs {side}")]
    SymbolCount { found: usize, side: usize },
    #[error("a side of {0} is too small; a grid has at least two rows")]
    TooSmall(usize),
    #[error("found {found} cells, expected {expected}")]
    CellCount { found: usize, expected: usize },
    #[error("{0} is a hole, and can hold no digit")]
    FilledHole(Cell),
}
