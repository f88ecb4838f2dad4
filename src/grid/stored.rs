//! Puzzles and grids for serde, in the form of the `json` format. Reading checks what it reads.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Cell, Digit, Grid, Puzzle, Shape};

#[derive(Serialize, Deserialize)]
struct Stored {
    #[serde(rename = "box")]
    boxes: [usize; 2],
    grid: Vec<Vec<u8>>,
    /// Always written, since formats without field names cannot skip one.
    #[serde(default)]
    marks: Option<Vec<Vec<Vec<u8>>>>,
}

impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (shape, lines) = (self.shape(), 0..self.shape().side() as u8);
        let digits =
            |row, column| self.marks(Cell::new(row, column)).iter().map(Digit::get).collect();
        let marks =
            lines.clone().map(|row| lines.clone().map(|column| digits(row, column)).collect());
        let boxes = [shape.box_rows(), shape.box_columns()];
        Stored { boxes, grid: self.to_rows(), marks: self.has_marks().then(|| marks.collect()) }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Puzzle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { boxes: [rows, columns], grid, marks } = Stored::deserialize(deserializer)?;
        let puzzle = Shape::new(rows, columns).and_then(|shape| Self::from_rows_in(shape, &grid));
        let (puzzle, fault) =
            (puzzle.map_err(D::Error::custom)?, "expected rows that list each cell's pencil marks");
        match marks {
            Some(marks) => puzzle.with_mark_rows(&marks).ok_or_else(|| D::Error::custom(fault)),
            None => Ok(puzzle),
        }
    }
}

impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Puzzle::from(self.clone()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Grid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::try_from(Puzzle::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}
