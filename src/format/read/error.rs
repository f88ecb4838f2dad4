//! What can be wrong with an input, and where.

use std::{fmt, io};

use super::MAX_BYTES;
use crate::model::GridError;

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
    pub(crate) fn in_json(error: &serde_json::Error) -> Self {
        Cause::Syntax { language: "JSON", message: error.to_string() }.anywhere()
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
pub(super) struct Place {
    pub line: usize,
    pub column: usize,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Cause {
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
    #[error("brackets nest deeper than the limit of {0}")]
    TooDeep(usize),
    #[error("found {found} cells, expected {expected} for a whole puzzle")]
    PuzzleLength { found: usize, expected: usize },
    #[error("found {found} cells in this row, expected {expected}")]
    RowLength { found: usize, expected: usize },
    #[error("found {found} {} of {side} cells in the grid that starts here, expected {side}", if *found == 1 { "row" } else { "rows" })]
    RowCount { found: usize, side: usize },
    #[error("found no puzzle among these fields, expected one as on the line before")]
    MissingField,
    #[error("found {0:?}, which an earlier command printed in place of a grid")]
    StandIn(String),
    #[error("found {found:?}, expected {expected}")]
    Symbol { found: String, expected: String },
    #[error("found {0:?}, expected one symbol; pencil marks beside blanks need the marks option")]
    MarksAmongBlanks(String),
    #[error("found a side of {found}, expected {expected} as was asked for")]
    Side { found: usize, expected: usize },
    #[error("the borders draw boxes of {rows}x{columns}, which do not fit a side of {side}")]
    Borders { rows: usize, columns: usize, side: usize },
    #[error("cannot tell the empty rows of this grid from its rules; write blanks as `.` or `0`")]
    RuleOrRow,
    #[error("not valid {language}: {message}")]
    Syntax { language: &'static str, message: String },
    #[error("found no grid in this JSON value, expected rows, a flat list or a one-line puzzle")]
    NoGrid,
    #[error(transparent)]
    Grid(GridError),
}

impl Cause {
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
