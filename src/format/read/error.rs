//! What can be wrong with an input, and where.

use std::cell::Cell;
use std::{fmt, io};

use crate::format::MAX_TEXT;
use crate::model::{GridError, Rule, RuleError, excerpt};

/// The most bytes of one line, or of one JSON or XML document.
pub(super) const MAX_BYTES: usize = 32 << 20;
pub(super) const MAX_DEPTH: isize = 32;

/// Why a puzzle could not be read. Its message gives the place, what was found there and what was
/// expected.
#[derive(Debug)]
pub struct ReadError(Box<Fault>);

#[derive(Debug)]
struct Fault {
    line: Option<usize>,
    column: Option<usize>,
    cause: Cause,
}

impl ReadError {
    /// The error of a JSON text that starts on this line.
    pub(crate) fn in_json(error: &serde_json::Error, line: usize) -> Self {
        let message = error.to_string().split(" at line").next().unwrap_or_default().into();
        let place = Place { line: line + error.line().max(1) - 1, column: error.column().max(1) };
        Cause::Syntax { language: "JSON", message }.at(place)
    }

    /// The error of a field that starts at this column.
    pub(super) fn after(mut self, column: usize) -> Self {
        self.0.column = self.0.column.map(|own| own + column - 1);
        self
    }

    /// The error of a field that was read on its own, and stands on this line.
    pub(super) fn on_line(mut self, line: usize) -> Self {
        self.0.line = Some(line);
        self
    }

    /// The error of a record that was taken apart, so that its columns mean nothing.
    pub(super) fn in_record(mut self, line: usize) -> Self {
        self.0.column = None;
        self.on_line(line)
    }

    /// The faulty line, from 1, or `None` if the source as a whole is at fault.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// The character within the line, from 1, where one is to blame.
    pub fn column(&self) -> Option<usize> {
        self.0.column
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.line(), self.column()) {
            (Some(line), Some(column)) => write!(f, "line {line}, column {column}: ")?,
            (Some(line), None) => write!(f, "line {line}: ")?,
            (None, _) => {}
        }
        self.0.cause.fmt(f)
    }
}

impl std::error::Error for ReadError {}

/// A line and a character in it, both from 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    pub line: usize,
    pub column: usize,
}

/// Finds the places of a text's slices. Asked in order, it reads the text once.
pub(super) struct Locator<'a> {
    text: &'a str,
    latest: Cell<(usize, Place)>,
}

impl<'a> Locator<'a> {
    pub fn new(text: &'a str, line: usize) -> Self {
        Self { text, latest: Cell::new((0, Place { line, column: 1 })) }
    }

    /// The place of a slice of the text, or the latest place given if the slice lies before that.
    pub fn of(&self, part: &str) -> Place {
        let ((start, mut place), end) = (self.latest.get(), offset(self.text, part));
        let Some(passed) = self.text.get(start..end) else { return place };
        for (index, line) in passed.split('\n').enumerate() {
            place = if index == 0 { place } else { Place { line: place.line + 1, column: 1 } };
            place.column += line.chars().count();
        }
        self.latest.set((end, place));
        place
    }
}

/// Where a slice of a text starts in it.
pub(super) fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr().wrapping_sub(text.as_ptr().addr())
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Cause {
    #[error("cannot be read: {0}")]
    Io(io::Error),
    #[error("found no puzzle; expected one puzzle a line, grids of rows, JSON or OpenSudoku XML")]
    NoPuzzle,
    #[error("found a second puzzle, expected only one")]
    SecondPuzzle,
    #[error("found binary data, expected text; save the file as plain text or CSV")]
    Binary,
    #[error("the {0} is past the limit of {mib} MiB", mib = MAX_BYTES >> 20)]
    TooLong(&'static str),
    #[error("brackets nest deeper than the limit of {MAX_DEPTH}")]
    TooDeep,
    #[error("found {found} cells, expected {expected} for a whole puzzle")]
    PuzzleLength { found: usize, expected: usize },
    #[error("found {found} cells in this row, expected {expected}")]
    RowLength { found: usize, expected: usize },
    #[error("found {found} {} of {side} cells in the grid that starts here, expected {side}", if *found == 1 { "row" } else { "rows" })]
    RowCount { found: usize, side: usize },
    #[error("found no puzzle in the field where the other rows have theirs")]
    MissingField,
    #[error("found no column named {0:?}")]
    NoColumn(String),
    #[error("found no column of puzzles in the first rows; name it")]
    NoPuzzleColumn,
    #[error("found two puzzles in this record; name the column that is meant")]
    TwoPuzzleColumns,
    #[error("a quote in this row is never closed, so no later row can be read")]
    OpenQuote,
    #[error("found a JSON list, expected CSV or JSON Lines, with one object a line")]
    NoRecords,
    #[error("found {0:?}, which stands in place of a grid")]
    StandIn(String),
    #[error("found {found:?}, expected {expected}")]
    Symbol { found: String, expected: String },
    #[error("found {0:?}, expected one symbol; pencil marks beside blanks need the marks option")]
    MarksAmongBlanks(String),
    #[error("found a side of {found}, expected {expected} as was asked for")]
    Side { found: usize, expected: usize },
    #[error("boxes of {rows}x{columns} do not fit a side of {side}")]
    Boxes { rows: usize, columns: usize, side: usize },
    #[error("not valid {language}: {message}")]
    Syntax { language: &'static str, message: String },
    #[error("found no grid in this JSON value, expected rows, a flat list or a one-line puzzle")]
    NoGrid,
    #[error("this grid is one puzzle when read {0}, and another {1}; give its size")]
    TwoReadings(&'static str, &'static str),
    #[error(
        "found 0 beside other blanks and no {0}, so 0 may be a digit or a blank; give the symbols, from 0 or from 1"
    )]
    ZeroAmongBlanks(usize),
    #[error("found {0}; to pass over it would give a wrong answer")]
    Obstacle(String),
    #[error("the {0} is past the limit of {mib} MiB", mib = MAX_TEXT >> 20)]
    TextTooLong(&'static str),
    #[error("the puzzle is past the limit of {max} rules", max = Rule::MAX_COUNT)]
    TooManyRules,
    #[error("in {part}: {fault}")]
    Part { part: String, fault: String },
    #[error("{0}; `Reader::ignore_unread` reads it all the same")]
    Unread(String),
    #[error(transparent)]
    Rule(RuleError),
    #[error(transparent)]
    Grid(GridError),
}

impl Cause {
    pub fn symbol(found: &str, expected: impl Into<String>) -> Self {
        Self::Symbol { found: excerpt(found), expected: expected.into() }
    }

    pub fn at(self, Place { line, column }: Place) -> ReadError {
        ReadError(Box::new(Fault { line: Some(line), column: Some(column), cause: self }))
    }

    pub fn on_line(self, line: usize) -> ReadError {
        ReadError(Box::new(Fault { line: Some(line), column: None, cause: self }))
    }

    pub fn anywhere(self) -> ReadError {
        ReadError(Box::new(Fault { line: None, column: None, cause: self }))
    }
}
