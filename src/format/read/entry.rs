//! What reading gives, and what the user may settle beforehand.

use std::sync::Arc;

use super::error::{Cause, ReadError};
use crate::format::{Credits, Format, Style, Unread};
use crate::model::{Puzzle, Rule, Shape, Symbols, named};

/// The cells of a 4×4. A shorter value is a name, a number or a flag.
pub(super) const MIN_CELLS: usize = 16;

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
    /// What was passed over, though it cannot change the answer. Show these to the user.
    pub notes: Vec<String>,
    /// What stood beside it that may state a rule, and was not taken in.
    pub unread: Unread,
    /// Its title and author, where its form has a place for them.
    pub credits: Credits,
    /// Whether its side has several shapes of box, and the usual one was taken since nothing says which.
    pub are_boxes_assumed: bool,
    /// The text of the solution that stood beside it.
    pub(super) solution: Option<Box<str>>,
    /// The format of the setter's tool that it came from.
    pub(super) link: Option<Format>,
}

impl Entry {
    #[inline]
    pub(super) fn new(puzzle: Puzzle, style: Style, line: usize) -> Self {
        Self {
            puzzle,
            style,
            line,
            notes: Vec::new(),
            unread: Unread::NONE,
            credits: Credits::NONE,
            are_boxes_assumed: false,
            solution: None,
            link: None,
        }
    }

    /// The format for the puzzle itself, where [`style`](Self::style) suits its solutions: its own
    /// form if that keeps its rules, and else JSON.
    #[inline]
    pub fn puzzle_format(&self) -> Format {
        let own =
            self.link.filter(|_| self.style.format == Format::Line).unwrap_or(self.style.format);
        if !self.puzzle.has_rules() && !own.is_link() || own.check_rules_of(&self.puzzle).is_ok() {
            return own;
        }
        Format::Json
    }

    #[inline]
    pub(super) fn with_rules(self, rules: &[Rule]) -> Reading {
        if rules.is_empty() {
            return Ok(self);
        }
        match self.puzzle.with_rules(rules.iter().cloned()) {
            Ok(puzzle)
                if self.link.is_some() && puzzle.shape().shift() != self.puzzle.shape().shift() =>
            {
                let fault = "they would change the digits that a link states itself".into();
                Err(Cause::Part { part: "the added rules".into(), fault }.on_line(self.line))
            }
            Ok(puzzle) => {
                let symbols = self.style.symbols.suiting(puzzle.shape());
                symbols
                    .check(puzzle.shape())
                    .map_err(|error| Cause::Grid(error).on_line(self.line))?;
                Ok(Self { puzzle, style: Style::new(self.style.format, symbols), ..self })
            }
            Err(error) => Err(Cause::Rule(error).on_line(self.line)),
        }
    }

    /// Whether it is a puzzle, and no solution.
    #[inline]
    pub(super) fn has_blanks(&self) -> bool {
        let mut zeros = self.puzzle.as_slice().iter().filter(|&&number| number == 0);
        zeros.nth(self.puzzle.shape().holes().len()).is_some()
    }
}

pub(super) type Reading = Result<Entry, ReadError>;

pub(super) fn has_blanks(reading: &Reading) -> bool {
    reading.as_ref().is_ok_and(Entry::has_blanks)
}

/// A kind of input, for a [`Reader`](crate::Reader) that must not tell it from the content.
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
    /// The text of Interactive Sudoku Solver or a link to it, one puzzle a line.
    Iss,
    /// The JSON of f-puzzles, or one of its links a line.
    FPuzzles,
    /// A long or a short killer string a line.
    Killer,
    /// The JSON of SudokuMaker, or one of its links a line.
    SudokuMaker,
}

named!(Form { Line = "line", Rows = "rows", Csv = "csv", Json = "json", Xml = "xml", Iss = "iss", FPuzzles = "fpuzzles", Killer = "killer", SudokuMaker = "sudokumaker" });

/// The columns of a data set that are named, for [`Reader::records`](crate::Reader::records).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Columns {
    pub(super) puzzle: Option<Arc<str>>,
    pub(super) answer: Option<Arc<str>>,
}

impl Columns {
    /// No answers, and the puzzles wherever they are found.
    pub fn new() -> Self {
        Self::default()
    }

    /// The column of puzzles.
    #[must_use]
    pub fn puzzle(self, name: &str) -> Self {
        Self { puzzle: Some(name.into()), ..self }
    }

    /// The column of answers, which is never taken for that of puzzles.
    #[must_use]
    pub fn answer(self, name: &str) -> Self {
        Self { answer: Some(name.into()), ..self }
    }
}

/// What is settled where the text alone could be read in two ways.
#[derive(Clone, Default)]
pub(crate) struct Hints {
    pub form: Option<Form>,
    pub is_iss_file: bool,
    pub side: Option<usize>,
    pub shape: Option<Shape>,
    pub symbols: Option<Symbols>,
    pub marks: Option<bool>,
    /// The rows and columns of a box, as the record that is being read states them.
    pub boxes: Option<[usize; 2]>,
    /// Whether there are no boxes, so that any side will do.
    pub is_latin: bool,
    /// The rules that every puzzle has besides its own.
    pub rules: Arc<[Rule]>,
    pub columns: Columns,
    pub ignores_unread: bool,
}

/// The side of the grid with boxes that has so many cells, if there is one.
pub(super) fn whole_side(cells: usize) -> Option<usize> {
    let side = cells.isqrt();
    (side * side == cells && Shape::with_side(side).is_ok()).then_some(side)
}

impl Hints {
    /// The side of the grid that has so many cells, if there is one. A side of 2 or 3 must be asked
    /// for, since its cells are as many as a row's.
    pub(super) fn whole_side(&self, cells: usize) -> Option<usize> {
        let side = cells.isqrt();
        let is_latin =
            self.is_latin && side * side == cells && (side > 4 || self.side == Some(side));
        if is_latin { Some(side) } else { whole_side(cells) }
    }

    /// The user's symbols, which are never taken for punctuation.
    #[inline]
    pub(super) fn characters(&self) -> &[char] {
        self.symbols.as_ref().map_or(&[], Symbols::characters)
    }

    /// Whether a line is nothing but the user's symbols, as this crate writes them.
    pub(super) fn owns(&self, line: &str) -> bool {
        let is_own = |c| ". |".contains(c) || self.characters().contains(&c);
        self.symbols.is_some() && line.chars().all(is_own)
    }
}
