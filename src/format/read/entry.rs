//! What reading gives, and what the user may settle beforehand.

use super::error::ReadError;
use crate::format::Style;
use crate::model::{Puzzle, Shape, Symbols, named};

/// A puzzle as it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Its own symbols, and the format nearest to how it was written.
    pub style: Style,
    /// The line where it starts, from 1.
    pub line: usize,
    /// What was assumed or passed over and could change the answer. Show these to the user.
    pub notes: Vec<String>,
    /// The text of the solution that stood beside it.
    pub(super) solution: Option<Box<str>>,
}

impl Entry {
    #[inline]
    pub(super) fn new(puzzle: Puzzle, style: Style, line: usize) -> Self {
        Self { puzzle, style, line, notes: Vec::new(), solution: None }
    }
}

pub(super) type Reading = Result<Entry, ReadError>;

/// Whether it is a puzzle with a blank, and so no solution.
pub(super) fn has_blanks(reading: &Reading) -> bool {
    reading.as_ref().is_ok_and(|entry| entry.puzzle.as_slice().contains(&0))
}

/// A kind of input, for a [`Reader`](super::Reader) that must not tell it from the content.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Form {
    /// One puzzle a line. Every line that is neither empty nor a `#` comment gives one item, at once.
    Line,
    /// Grids with one row a line, bare or within borders.
    Rows,
    /// A table with a column of puzzles, or a spreadsheet's rows of cells.
    Csv,
    /// JSON or JSON Lines.
    Json,
    /// OpenSudoku's XML.
    Xml,
}

named!(Form { Line = "line", Rows = "rows", Csv = "csv", Json = "json", Xml = "xml" });

/// What is settled where the text alone could be read in two ways.
#[derive(Clone, Default)]
pub(super) struct Hints {
    pub form: Option<Form>,
    pub side: Option<usize>,
    pub shape: Option<Shape>,
    pub symbols: Option<Symbols>,
    pub marks: Option<bool>,
    /// The rows and columns of a box, as the record that is being read states them.
    pub boxes: Option<[usize; 2]>,
}

impl Hints {
    /// The user's symbols, which are never taken for punctuation.
    #[inline]
    pub fn characters(&self) -> &[char] {
        self.symbols.as_ref().map_or(&[], Symbols::characters)
    }

    /// Whether a line is nothing but the user's symbols, as this crate writes them.
    pub fn owns(&self, line: &str) -> bool {
        let is_own = |c| ". |".contains(c) || self.characters().contains(&c);
        self.symbols.is_some() && line.chars().all(is_own)
    }
}
