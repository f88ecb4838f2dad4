//! Puzzles and grids. Reading checks what it reads.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::model::{Cell, Digit, DigitSet, Grid, Numbers, Puzzle, Shape};

type MarkRows = Vec<Vec<Vec<u8>>>;

/// It is written from [`Rows`], which allocates nothing, and read into vectors.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename = "Stored")] // Some formats store the name.
pub(crate) struct PuzzleRecord<G = Rows> {
    /// A box of one row is no box.
    #[serde(rename = "box")]
    boxes: [usize; 2],
    grid: G,
    #[serde(default, skip_serializing_if = "Optional::is_left_out")]
    marks: Optional<MarkRows>,
}

/// A member that the `json` format leaves out when it is absent. `Serialize` writes it all the same,
/// since formats without field names cannot skip one.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
struct Optional<T> {
    value: Option<T>,
    #[serde(skip)]
    is_required: bool,
}

impl<T> Optional<T> {
    fn is_left_out(&self) -> bool {
        self.value.is_none() && !self.is_required
    }
}

/// Rows of numbers, with 0 for a blank.
#[derive(Clone, Debug)]
pub(crate) struct Rows(Numbers);

impl From<&Grid> for Rows {
    fn from(grid: &Grid) -> Self {
        Self(grid.numbers().clone())
    }
}

impl Serialize for Rows {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.rows())
    }
}

impl PuzzleRecord {
    pub fn of(puzzle: &Puzzle) -> Self {
        Self::new(puzzle, puzzle.has_marks())
    }

    /// With what every cell is allowed, even if that is every digit.
    pub fn with_all_marks(puzzle: &Puzzle) -> Self {
        Self::new(puzzle, true)
    }

    fn new(puzzle: &Puzzle, has_marks: bool) -> Self {
        let (shape, lines) = (puzzle.shape(), 0..puzzle.shape().side() as u8);
        let digits = |cell| puzzle.marks(cell).iter().map(Digit::get).collect();
        let row = |row| lines.clone().map(|column| digits(Cell::new(row, column))).collect();
        let value = has_marks.then(|| lines.clone().map(row).collect());
        Self {
            boxes: [shape.box_rows(), shape.box_columns()],
            grid: Rows(puzzle.numbers().clone()),
            marks: Optional { value, is_required: false },
        }
    }
}

/// The puzzle with pencil marks in its blanks, if these rows list digits for exactly its cells.
pub(crate) fn with_mark_rows(puzzle: &Puzzle, rows: &[Vec<Vec<u8>>]) -> Option<Puzzle> {
    let shape = puzzle.shape();
    if rows.len() != shape.side() || rows.iter().any(|row| row.len() != shape.side()) {
        return None;
    }
    let digit = |&number: &u8| Digit::new(number).filter(|&digit| shape.digits().contains(digit));
    let marks = rows.iter().flatten().map(|cell| cell.iter().map(digit).collect());
    let marks: Vec<DigitSet> = marks.collect::<Option<_>>()?;
    Some(
        puzzle
            .with_marks(|cell| puzzle.given(cell).map_or(marks[shape.index(cell)], DigitSet::from)),
    )
}

/// In the form of [`Format::Json`](crate::Format::Json).
impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut record = PuzzleRecord::of(self);
        record.marks.is_required = true;
        record.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Puzzle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let PuzzleRecord::<Vec<Vec<u8>>> { boxes, grid, marks } =
            PuzzleRecord::deserialize(deserializer)?;
        let shape = Shape::with_box(boxes[0], boxes[1]);
        let puzzle = shape.and_then(|shape| Self::from_rows_in(shape, &grid));
        let puzzle = puzzle.map_err(D::Error::custom)?;
        let Some(marks) = marks.value else { return Ok(puzzle) };
        with_mark_rows(&puzzle, &marks)
            .ok_or_else(|| D::Error::custom("expected rows that list each cell's pencil marks"))
    }
}

/// As the puzzle in which every cell is given.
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
