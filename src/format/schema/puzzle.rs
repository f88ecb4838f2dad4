//! A puzzle or a grid as the `json` format writes it.

use serde::{Serialize, Serializer};

use crate::format::{Edition, Unread};
use crate::model::{Digit, DigitSet, Grid, HasRules, Layer, Numbers, Puzzle, Rules};

pub(super) type MarkRows = Vec<Vec<Vec<u8>>>;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct PuzzleRecord {
    /// A box of one row is no box.
    #[serde(rename = "box")]
    pub(super) boxes: [usize; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) digits: Option<[i64; 2]>,
    pub(super) grid: Rows,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) layers: Option<Layers>,
    /// A row for each of the grid, and then for each of the layers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) marks: Option<MarkRows>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) rules: Option<Rules>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct EditionRecord {
    #[serde(flatten)]
    puzzle: PuzzleRecord,
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    author: Option<String>,
    /// Beside a title or an author it stands even if empty, to say that those hide no further rule.
    #[serde(skip_serializing_if = "Option::is_none")]
    unread: Option<Unread>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<Rows>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution_layers: Option<Layers>,
}

impl EditionRecord {
    pub fn of(&Edition { puzzle, unread, credits, solution }: &Edition) -> Self {
        Self {
            puzzle: PuzzleRecord::of(puzzle),
            title: credits.title().map(Into::into),
            author: credits.author().map(Into::into),
            unread: (!unread.is_empty() || !credits.is_empty()).then(|| unread.clone()),
            solution: solution.map(Into::into),
            solution_layers: solution.and_then(|grid| Layers::of(grid.numbers())),
        }
    }
}

impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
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

/// The rows of each layer, by its name.
#[derive(Clone, Debug)]
pub(crate) struct Layers(Box<Numbers>);

impl Layers {
    /// `None` if there are none.
    pub fn of(numbers: &Numbers) -> Option<Self> {
        (!numbers.shape().layers().is_empty()).then(|| Self(numbers.clone().into()))
    }
}

impl Serialize for Layers {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let names = self.0.shape().layers().iter().map(Layer::name);
        serializer.collect_map(
            names.map(|name| (name, Vec::from_iter(self.0.layer(name).into_iter().flatten()))),
        )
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
        let shape = puzzle.shape();
        let digits = |index| puzzle.marks(shape.cell(index)).iter().map(Digit::get).collect();
        let (least, greatest) = shape.values().into_inner();
        Self {
            boxes: [shape.box_rows(), shape.box_columns()],
            digits: Some([least, greatest]).filter(|&own| own != [1, shape.side() as i64]),
            grid: Rows(puzzle.numbers().clone()),
            layers: Layers::of(puzzle.numbers()),
            marks: has_marks.then(|| shape.rows().map(|row| row.map(digits).collect()).collect()),
            rules: puzzle.has_rules().then(|| puzzle.rule_set().clone()),
        }
    }
}

/// The puzzle with pencil marks in its blanks, if these rows list digits for exactly its cells.
pub(crate) fn with_mark_rows(puzzle: &Puzzle, rows: &[Vec<Vec<u8>>]) -> Option<Puzzle> {
    let shape = puzzle.shape();
    if !rows.iter().map(Vec::len).eq(shape.rows().map(|row| row.len())) {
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
