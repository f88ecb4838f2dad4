//! Places on a grid. They count from 0 in code and from 1 in text.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use super::NameError;

/// A cell's place in reading order, which is all that the engine and the chain know of it.
pub(crate) type Index = u16;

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

    /// The rows plus the columns between two cells.
    pub(crate) const fn steps_to(self, other: Self) -> usize {
        self.row.abs_diff(other.row) as usize + self.column.abs_diff(other.column) as usize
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
    /// The diagonal through the first cell.
    MainDiagonal,
    /// The other diagonal.
    AntiDiagonal,
    /// A window of a windoku, in reading order.
    Window(u8),
    /// The cells at this place in their boxes.
    DisjointGroup(u8),
    /// A region, or as many distinct cells, in the order of the puzzle's rules.
    Region(u16),
    /// A row or column of one of several overlapping grids, by its first and last cells.
    SubgridLine(Cell, Cell),
    /// A box of such a grid, by its first cell.
    SubgridBox(Cell),
}

impl Unit {
    pub(crate) fn of_subgrid(cells: &[Cell]) -> Self {
        let (first, last) = (cells[0], cells[cells.len() - 1]);
        match first.row == last.row || first.column == last.column {
            true => Self::SubgridLine(first, last),
            false => Self::SubgridBox(first),
        }
    }

    pub(crate) fn is_line(self) -> bool {
        use Unit::*;
        matches!(self, Row(_) | Column(_) | MainDiagonal | AntiDiagonal | SubgridLine(..))
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (kind, number) = match *self {
            Self::Row(number) => ("row", number.into()),
            Self::Column(number) => ("column", number.into()),
            Self::Box(number) => ("box", number.into()),
            Self::MainDiagonal => return f.write_str("the main diagonal"),
            Self::AntiDiagonal => return f.write_str("the anti-diagonal"),
            Self::Window(number) => ("window", number.into()),
            Self::DisjointGroup(number) => ("disjoint group", number.into()),
            Self::Region(number) => ("region", number),
            Self::SubgridLine(first, last) => {
                let kind = if first.row == last.row { "row" } else { "column" };
                return write!(f, "the {kind} from {first} to {last}");
            }
            Self::SubgridBox(first) => return write!(f, "the box at {first}"),
        };
        write!(f, "{kind} {}", usize::from(number) + 1)
    }
}

/// Cells that are listed two by two, each pair in reading order.
pub(crate) fn two_by_two<'a>(
    cells: impl IntoIterator<Item = &'a Cell>,
) -> impl Iterator<Item = [Cell; 2]> {
    cells.into_iter().tuples().map(|(&a, &b)| [a.min(b), a.max(b)])
}
