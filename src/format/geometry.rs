//! How setters name cells without listing them: as neighbours, as a 2×2, or as what a
//! clue outside the grid looks along.

use crate::model::{Cell, Shape};

/// The rows and columns of a main grid. A number stands for a square.
#[derive(Clone, Copy)]
pub(super) struct Size([usize; 2]);

impl From<usize> for Size {
    fn from(side: usize) -> Self {
        Self([side; 2])
    }
}

impl From<Shape> for Size {
    fn from(shape: Shape) -> Self {
        Self([shape.row_count(), shape.column_count()])
    }
}

/// A row and a column that may lie outside the grid, or a step between two.
pub(super) type Coordinates = [i32; 2];

pub(super) const STRAIGHT: [Coordinates; 4] = [[0, 1], [1, 0], [0, -1], [-1, 0]];
pub(super) const SLANTING: [Coordinates; 4] = [[1, 1], [1, -1], [-1, -1], [-1, 1]];

/// A place outside the grid, and the way that a clue looks from there.
#[derive(Clone, Copy)]
pub(super) struct View {
    pub from: Coordinates,
    pub step: Coordinates,
}

pub(super) fn point(cell: Cell) -> Coordinates {
    [cell.row.into(), cell.column.into()]
}

pub(super) fn cell_at([row, column]: Coordinates, size: impl Into<Size>) -> Option<Cell> {
    let Size([rows, columns]) = size.into();
    let line = |line, count| u8::try_from(line).ok().filter(|&line| usize::from(line) < count);
    Some(Cell::new(line(row, rows)?, line(column, columns)?))
}

pub(super) fn neighbours(cell: Cell, side: usize) -> impl Iterator<Item = Cell> {
    let [row, column] = point(cell);
    let around = [[row - 1, column], [row, column - 1], [row, column + 1], [row + 1, column]];
    around.into_iter().filter_map(move |point| cell_at(point, side))
}

/// The cells from a start to the edge of the grid.
pub(super) fn ray(
    [row, column]: Coordinates,
    [down, across]: Coordinates,
    size: impl Into<Size> + Copy,
) -> Vec<Cell> {
    (0..).map_while(|steps| cell_at([row + steps * down, column + steps * across], size)).collect()
}

/// The views that see exactly these cells, in this order.
pub(super) fn views(
    cells: &[Cell],
    steps: [Coordinates; 4],
    size: impl Into<Size> + Copy,
) -> Vec<View> {
    let start @ [row, column] = point(cells[0]);
    let all = steps.map(|step| View { from: [row - step[0], column - step[1]], step });
    let sees_them =
        |view: &View| cell_at(view.from, size).is_none() && ray(start, view.step, size) == cells;
    all.into_iter().filter(sees_them).collect()
}

/// Whether these are two cells with an edge for a dot between them.
pub(super) fn is_edge(cells: &[Cell]) -> bool {
    matches!(cells, [a, b] if a.steps_to(*b) == 1)
}

/// The 2×2 with this top left cell, in reading order. It may pass the border.
pub(super) fn square_at(Cell { row, column }: Cell) -> [Cell; 4] {
    [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(down, across)| Cell::new(row + down, column + across))
}
