//! What can be wrong with an input, and where.

use std::cell::Cell;
use std::{fmt, io};

use crate::format::MAX_TEXT;
use crate::model::{GridError, Rule, RuleError, Shape, excerpt};

/// The most bytes of one line, of one row of a table, or of one JSON or XML document.
pub(super) const MAX_BYTES: usize = 32 << 20;
pub(super) const MAX_DEPTH: usize = 32;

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

    pub(super) fn is_map(&self) -> bool {
        matches!(self.0.cause, Cause::Map)
    }

    pub(super) fn is_no_grid(&self) -> bool {
        matches!(self.0.cause, Cause::NoGrid)
    }

    pub(super) fn is_too_long(&self) -> bool {
        matches!(self.0.cause, Cause::TooLong(_))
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

    /// One that knows the place of an offset.
    pub fn resume(text: &'a str, known: (usize, Place)) -> Self {
        Self { text, latest: Cell::new(known) }
    }

    /// The place of a slice of the text, or the latest place given if the slice lies before that.
    pub fn of(&self, part: &str) -> Place {
        let (start, mut place) = self.latest.get();
        let end = offset(self.text, part);
        let Some(passed) = self.text.get(start..end) else { return place };
        if let Some((_, last_line)) = passed.rsplit_once('\n') {
            place.line += passed.matches('\n').count();
            place.column = 1 + last_line.chars().count();
        } else {
            place.column += passed.chars().count();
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
    #[error(
        "found no puzzle; expected one puzzle a line, grids of rows, a table, JSON, XML or a link"
    )]
    NoPuzzle,
    #[error("found a second puzzle, expected only one")]
    SecondPuzzle,
    #[error("found a second puzzle on this line; give each a line of its own")]
    SecondOnLine,
    #[error("found binary data, expected text; save the file as plain text or CSV, in UTF-8")]
    Binary,
    #[error("found bytes that are not UTF-8; save the file as UTF-8")]
    Encoding,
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
    #[error(
        "found {0} rows that each hold two grids side by side; a map of cages or regions is not read in this form"
    )]
    SideBySide(usize),
    #[error(
        "found a map, such as of a jigsaw's regions or a killer's cages, which is not read in this form"
    )]
    Map,
    #[error(
        "found {0} rows of clashing digits up to 9, as where grids overlap in a samurai; give the size if it is one grid"
    )]
    Overlapping(usize),
    #[error("found borders that do not draw boxes; a jigsaw's regions are not read from a drawing")]
    CrookedBorders,
    #[error(
        "the heading may mean boxes of {stated}, where those of {usual} are usual; give the box"
    )]
    HeadingBoxes { stated: Shape, usual: Shape },
    #[error("found {found:?} in the column {column}, expected a puzzle")]
    MissingField { found: String, column: String },
    #[error(
        "found the number {0}, expected a puzzle; a spreadsheet drops leading zeros, unless the column is text"
    )]
    Number(String),
    #[error(
        "found only a solved grid, beside {0}, which may be the puzzle in a form that is not read"
    )]
    OnlySolution(String),
    #[error("found no column named {0:?}")]
    NoColumn(String),
    #[error("found no column of puzzles in the first rows; name it")]
    NoPuzzleColumn,
    #[error("found two puzzles in this record; name the column that is meant")]
    TwoPuzzleColumns,
    #[error("a quote in this row is never closed, so no later row can be read")]
    OpenQuote,
    #[error("a stray quote in this row encloses the rows up to line {0}; remove it")]
    StrayQuote(usize),
    #[error("found a JSON document, expected CSV or JSON Lines, with one object a line")]
    NoRecords,
    #[error("found a puzzle that is no row of the table above it")]
    OutsideTable,
    #[error(
        "these lines of ISS text could be one puzzle or one each; for one, name the file .iss, and for one each, give --from iss"
    )]
    IssLines,
    #[error("line {0} bears on the puzzle before it, which was already answered without it")]
    Late(usize),
    #[error("{0} is not read; export the puzzle as a link to f-puzzles")]
    OtherProgram(&'static str),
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
        if found.contains(char::REPLACEMENT_CHARACTER) {
            return Self::Encoding;
        }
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
