//! The `grid`: an object for each cell, with its given, its pencil marks and its older rules.

use itertools::Itertools;
use serde_json::Value;

use super::keys::Keys;
use crate::format::read::variant::sketch::Sketch;
use crate::format::read::variant::values::{is_among, is_unset, number, unexpected};
use crate::model::{Cell, DigitSet, Shape};

/// The members that are read apart, and then a player's marks and the editor's colours.
const OTHERS: &str = "value given givenPencilMarks region \
    centerPencilMarks cornerPencilMarks candidates c cArray highlight highlightArray";

pub(super) struct Grid<'a> {
    shape: Shape,
    values: Vec<&'a Value>,
}

impl<'a> Grid<'a> {
    /// There is none unless the rows fit the shape.
    pub fn new(rows: &'a Value, shape: Shape) -> Option<Self> {
        let list = |value: &'a Value| value.as_array().filter(|list| list.len() == shape.side());
        let mut values = Vec::new();
        for row in list(rows)? {
            values.extend(list(row)?);
        }
        Some(Self { shape, values })
    }

    pub fn cells(&self) -> impl Iterator<Item = (Cell, &'a Value)> {
        self.shape.cells().zip(self.values.iter().copied())
    }

    /// Each cell's region. One that names none lies in its box.
    pub fn labels(&self) -> Result<Vec<Option<usize>>, String> {
        let label = |(cell, value): (Cell, &Value)| match value.get("region") {
            None => Ok(Some(self.shape.box_of(cell).into())),
            Some(Value::Null) => Ok(None),
            Some(own) => number(own)
                .map(Some)
                .ok_or_else(|| unexpected(own, &format!("a region for {cell}"))),
        };
        self.cells().map(label).collect()
    }

    /// Whether some cell has a value, and does not say whether it is given.
    pub fn has_bare_values(&self) -> bool {
        let is_digit = |value: &Value| !is_unset(value) && number(value) != Some(0);
        self.values.iter().any(|cell| is_digit(&cell["value"]) && cell["given"].is_null())
    }
}

pub(super) fn read_cell(cell: Cell, value: &Value, keys: &mut Keys) -> Result<(), String> {
    let members = value.as_object().ok_or_else(|| unexpected(value, "an object"))?;
    keys.sketch.restrict(cell, marks(value, keys.sketch)?);
    for (name, value) in members {
        if is_unset(value) || is_among(name, OTHERS) {
            continue;
        }
        let word = value.as_str().unwrap_or_default().to_ascii_lowercase();
        match (name.as_str(), word.as_str()) {
            ("parity", "odd" | "even") | ("extreme", "minimum" | "maximum") => {
                keys.mark(&word, &[cell]);
            }
            ("parity", _) => return Err(unexpected(value, "a parity of Odd or Even")),
            ("extreme", _) => return Err(unexpected(value, "an extreme of Minimum or Maximum")),
            _ => keys.unknown(name, value)?,
        }
    }
    Ok(())
}

/// What a cell's given and its given pencil marks leave.
fn marks(cell: &Value, sketch: &Sketch) -> Result<DigitSet, String> {
    let digit = |value: &Value| {
        let digit = number(value).and_then(|number| sketch.digit(number));
        digit.ok_or_else(|| unexpected(value, "a digit of the grid"))
    };
    let marks = match &cell["givenPencilMarks"] {
        Value::Array(marks) if !marks.is_empty() => marks.iter().map(digit).try_collect()?,
        Value::Array(_) | Value::Null => sketch.shape().digits(),
        other => return Err(unexpected(other, "a list of pencil marks")),
    };
    match (&cell["given"], &cell["value"]) {
        (Value::Null | Value::Bool(false), _) | (_, Value::Null) => Ok(marks),
        (Value::Bool(true), value) => Ok(marks & digit(value)?.into()),
        (other, _) => Err(unexpected(other, "true or false for given")),
    }
}
