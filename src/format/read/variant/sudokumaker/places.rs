//! The numbers by which SudokuMaker names cells, edges, corners and places outside the grid.

use std::str::FromStr;

use itertools::iproduct;
use serde_json::Value;

use crate::format::geometry::{SLANTING, STRAIGHT, cell_at, ray};
use crate::format::read::variant::values::{number, unexpected};
use crate::model::Cell;

/// One that is left out is empty.
pub(super) fn list(value: &Value) -> Result<&[Value], String> {
    match value {
        Value::Array(items) => Ok(items),
        Value::Null => Ok(&[]),
        other => Err(unexpected(other, "a list")),
    }
}

pub(super) fn whole<T: FromStr>(value: &Value) -> Result<T, String> {
    number(value).ok_or_else(|| unexpected(value, "a whole number"))
}

pub(super) fn numbers<T: FromStr>(value: &Value) -> Result<Vec<T>, String> {
    list(value)?.iter().map(whole).collect()
}

/// Those of a grid with this side.
#[derive(Clone, Copy)]
pub(super) struct Places(pub usize);

impl Places {
    /// The row and the column of a number, where so many make a row.
    fn split(value: &Value, width: usize) -> Result<[i32; 2], String> {
        let number = i32::from(whole::<u16>(value)?);
        Ok([number / width as i32, number % width as i32])
    }

    fn cell(self, value: &Value) -> Result<Cell, String> {
        let cell = cell_at(Self::split(value, self.0)?, self.0);
        cell.ok_or_else(|| unexpected(value, "a cell of the grid"))
    }

    pub fn cells(self, value: &Value) -> Result<Vec<Cell>, String> {
        list(value)?.iter().map(|value| self.cell(value)).collect()
    }

    pub fn lines(self, value: &Value) -> Result<Vec<Vec<Cell>>, String> {
        list(value)?.iter().map(|line| self.cells(line)).collect()
    }

    /// The two cells of an edge, in reading order.
    pub fn edge(self, value: &Value) -> Result<[Cell; 2], String> {
        let side = self.0 as i32;
        let [first, second] = match Self::split(value, 2 * self.0)? {
            [row, column] if column < side => [[row, column - 1], [row, column]],
            [row, column] => [[row, column - side], [row + 1, column - side]],
        };
        let cells = cell_at(first, self.0).zip(cell_at(second, self.0));
        cells.map(Into::into).ok_or_else(|| unexpected(value, "an edge between two cells"))
    }

    /// The cells that touch a corner.
    pub fn corner(self, value: &Value) -> Result<Vec<Cell>, String> {
        let [row, column] = Self::split(value, self.0 + 1)?;
        let around = iproduct!([row - 1, row], [column - 1, column]);
        let cells = Vec::from_iter(around.filter_map(|point| cell_at(point.into(), self.0)));
        if cells.is_empty() { Err(unexpected(value, "a corner of a cell")) } else { Ok(cells) }
    }

    /// The cells that a clue outside the grid looks along.
    pub fn view(self, clue: &Value) -> Result<Vec<Cell>, String> {
        let place = &clue["outerCell"];
        let from @ [row, column] = Self::split(place, self.0 + 2)?.map(|line| line - 1);
        let slope = clue["diagonal"].as_i64().unwrap_or(0);
        let steps = if slope == 0 { STRAIGHT } else { SLANTING };
        let steps = steps.into_iter().filter(|[down, across]| i64::from(down * across) == -slope);
        let mut rays = steps.map(|step| ray([row + step[0], column + step[1]], step, self.0));
        (rays.find(|cells| !cells.is_empty()).filter(|_| cell_at(from, self.0).is_none()))
            .ok_or_else(|| unexpected(place, "a place just outside the grid that looks into it"))
    }
}
