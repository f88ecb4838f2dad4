//! Symmetries of where the givens stand, whatever their digits.

use itertools::Itertools;

use crate::model::{Cell, Puzzle, Shape, named};

/// A symmetry of the pattern of givens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// Any pattern.
    #[default]
    None,
    /// The same after a half turn, as in most newspapers.
    Rotate180,
    /// The same after a quarter turn.
    Rotate90,
    /// Left mirrors right.
    Mirror,
    /// Top mirrors bottom.
    Flip,
    /// The same with rows and columns exchanged.
    Diagonal,
}

named!(Symmetry { None = "none", Rotate180 = "rotate180", Rotate90 = "rotate90", Mirror = "mirror", Flip = "flip", Diagonal = "diagonal" });

impl Symmetry {
    /// Whether a puzzle's givens stand in this symmetry.
    pub fn holds(self, puzzle: &Puzzle) -> bool {
        self.groups(puzzle.shape()).iter().all(|group| is_uniform(puzzle, group))
    }

    /// The sets of cells that are given or blank together, in the order of their first cells.
    pub(super) fn groups(self, shape: Shape) -> Vec<Vec<Cell>> {
        let group = |cell| match shape.is_in_main(cell) && self.suits(shape) {
            true => self.group(shape, cell),
            false => Some(vec![cell]),
        };
        let mut groups: Vec<_> = shape.cells().filter_map(group).collect();
        groups.retain_mut(|group| {
            group.retain(|&cell| !shape.is_hole(cell));
            !group.is_empty()
        });
        groups
    }

    /// Whether it takes the main grid to itself.
    pub(super) fn suits(self, shape: Shape) -> bool {
        shape.row_count() == shape.column_count()
            || !matches!(self, Self::Rotate90 | Self::Diagonal)
    }

    /// A cell of the main grid, and where each further use of the symmetry takes it. They are as many for every cell.
    pub(super) fn images(self, shape: Shape, cell: Cell) -> impl Iterator<Item = Cell> {
        let bottom = shape.row_count() as u8 - 1;
        let right = shape.column_count() as u8 - 1;
        let image = move |&Cell { row, column }: &Cell| match self {
            Self::None => Cell::new(row, column),
            Self::Rotate180 => Cell::new(bottom - row, right - column),
            Self::Rotate90 => Cell::new(column, bottom - row),
            Self::Mirror => Cell::new(row, right - column),
            Self::Flip => Cell::new(bottom - row, column),
            Self::Diagonal => Cell::new(column, row),
        };
        let order = match self {
            Self::None => 1,
            Self::Rotate90 => 4,
            _ => 2,
        };
        std::iter::successors(Some(cell), move |cell| Some(image(cell))).take(order)
    }

    /// `None` unless the cell is the first of its group.
    fn group(self, shape: Shape, first: Cell) -> Option<Vec<Cell>> {
        let cells = self.images(shape, first).unique();
        Some(cells.collect_vec()).filter(|cells| cells.iter().all(|&cell| cell >= first))
    }
}

/// Whether some cells are all given, or all blank.
pub(super) fn is_uniform(puzzle: &Puzzle, cells: &[Cell]) -> bool {
    cells.iter().map(|&cell| puzzle.given(cell).is_some()).all_equal()
}
