//! The members of one entry under a rule's key: its cells and its value.

use std::str::FromStr;

use itertools::Itertools;
use serde_json::Value;

use crate::format::geometry::{Coordinates, STRAIGHT, cell_at, ray};
use crate::format::read::variant::values::{number, unexpected};
use crate::model::Cell;

/// `R0C3` and the like, which may lie outside the grid.
fn point(name: &Value) -> Option<Coordinates> {
    let (row, column) = name.as_str()?.strip_prefix(['R', 'r'])?.split_once(['C', 'c'])?;
    let index = |number: &str| Some(i32::from(number.parse::<u8>().ok()?) - 1);
    Some([index(row)?, index(column)?])
}

pub(super) struct Clue<'a> {
    pub members: &'a Value,
    pub side: usize,
}

impl Clue<'_> {
    pub fn value<T: FromStr>(&self) -> Result<Option<T>, String> {
        let value = &self.members["value"];
        if value.is_null() || value == "" {
            return Ok(None);
        }
        number(value).map(Some).ok_or_else(|| unexpected(value, "a whole number as its value"))
    }

    fn cell(&self, name: &Value) -> Result<Cell, String> {
        let cell = point(name).and_then(|point| cell_at(point, self.side));
        cell.ok_or_else(|| unexpected(name, "a cell of the grid, such as R1C2"))
    }

    pub fn list(&self, names: &Value) -> Result<Vec<Cell>, String> {
        let names = names.as_array().ok_or_else(|| unexpected(names, "a list of cells"))?;
        names.iter().map(|name| self.cell(name)).collect()
    }

    /// Its `cells`, or its one `cell`.
    pub fn cells(&self) -> Result<Vec<Cell>, String> {
        match (&self.members["cells"], self.members.get("cell")) {
            (Value::Null, Some(name)) => Ok(vec![self.cell(name)?]),
            (names, _) => self.list(names),
        }
    }

    /// Its `lines`, or else its cells as one.
    pub fn lines(&self) -> Result<Vec<Vec<Cell>>, String> {
        match &self.members["lines"] {
            Value::Array(lines) => lines.iter().map(|line| self.list(line)).collect(),
            Value::Null => Ok(vec![self.cells()?]),
            other => Err(unexpected(other, "a list of lines")),
        }
    }

    /// The row or column that it looks along from outside.
    pub fn row(&self) -> Result<Vec<Cell>, String> {
        let rows = STRAIGHT.into_iter().map(|step| self.seen(step));
        rows.find_or_last(Result::is_ok).expect("there are four directions")
    }

    /// The slanting line that it looks along from outside.
    pub fn slant(&self) -> Result<Vec<Cell>, String> {
        let direction = &self.members["direction"];
        self.seen(match direction.as_str() {
            Some("UL") => [-1, -1],
            Some("UR") => [-1, 1],
            Some("DL") => [1, -1],
            Some("DR") => [1, 1],
            _ => return Err(unexpected(direction, "a direction of UL, UR, DL or DR")),
        })
    }

    fn seen(&self, step @ [down, across]: Coordinates) -> Result<Vec<Cell>, String> {
        let name = &self.members["cell"];
        let outside = point(name).filter(|&point| cell_at(point, self.side).is_none());
        let cells =
            outside.map(|[row, column]| ray([row + down, column + across], step, self.side));
        (cells.filter(|cells| !cells.is_empty()))
            .ok_or_else(|| unexpected(name, "a cell just outside the grid that looks into it"))
    }
}
