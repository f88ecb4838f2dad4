//! JSON and JSON Lines. serde_json tells where a document ends, and [`find`] what each value in it holds.

mod find;
mod frame;
mod grid;
mod members;

use std::ops::Range;

use itertools::Itertools;
use serde_json::Deserializer;
use serde_json::value::RawValue;

pub(super) use self::find::Solutions;
use self::find::{Contents, Finder, is_void};
pub(super) use self::frame::without_nan;
pub(in crate::format) use self::members::Members;
pub(super) use self::members::text;
use super::beside::Beside;
use super::entry::{Columns, Entry, Hints, Reading};
use super::error::{Cause, Locator, Place, ReadError, offset};
use super::lines::Lines;

pub(super) fn may_start(line: &str) -> bool {
    let starts_value = |c: char| c.is_ascii_digit() || "[{\"-".contains(c);
    let Some(rest) = line.strip_prefix(['[', '{']).map(str::trim_start) else { return false };
    ["", "]", "}"].contains(&rest.trim_end())
        || rest.starts_with(starts_value)
        || rest.starts_with("null")
        || rest.starts_with("NaN")
}

pub(super) enum Framed {
    Json(Document),
    /// The lines before `end` are rows of a grid in a program's brackets, and are left unread.
    Rows {
        end: usize,
    },
    /// The fault showed on the line before `end`.
    Faulty {
        error: ReadError,
        end: usize,
    },
}

/// A document whose puzzles are read one value at a time, so that a long list takes little more
/// memory than its text.
pub(super) struct Document {
    text: String,
    /// The start of the latest value.
    latest: (usize, Place),
    levels: Vec<Level>,
    depth: usize,
    /// Where the latest value of the top level starts, for as long as it has given nothing.
    barren: Option<Place>,
}

/// The values of a list or an object that are yet to be read.
struct Level {
    values: std::vec::IntoIter<Range<usize>>,
    beside: Beside,
    /// Whether one of them is a puzzle, so that an empty one is missing its own.
    has_puzzles: bool,
}

impl Document {
    /// Reads the document that starts on the next line. `is_expected` is whether it must be JSON. The
    /// lines before `fault_end` have been read as part of a faulty one.
    pub fn read(
        lines: &mut Lines,
        is_expected: bool,
        fault_end: usize,
    ) -> Result<Framed, ReadError> {
        let start = lines.position();
        let text = frame::collect(lines, start.line < fault_end)?;
        let end = lines.position().line;
        let values = values(&text);
        let is_rows = match values.as_deref() {
            Ok([only]) => grid::is_row(&text[only.clone()]),
            Ok(_) => !text.contains('"'),
            Err(_) => !text.contains("\":") && !text.starts_with("[\""),
        };
        if is_rows && !is_expected {
            lines.go_back(start);
            return Ok(Framed::Rows { end });
        }
        let fault = match values {
            Ok(values) => return Ok(Framed::Json(Self::new(text, values, start.line, 0))),
            Err(fault) => fault,
        };
        lines.go_back(start);
        frame::skip(lines)?;
        // The fault of a record that is cut short shows only on a later line.
        let is_cut_short = fault.line() > lines.position().line - start.line;
        let error = match is_cut_short {
            true => Cause::Syntax { language: "JSON", message: "it is cut short".into() }
                .on_line(start.line),
            false => ReadError::in_json(&fault, start.line),
        };
        Ok(Framed::Faulty { error, end })
    }

    /// `depth` counts the values that hold this text as a string.
    fn new(text: String, values: Vec<Range<usize>>, line: usize, depth: usize) -> Self {
        let top =
            Level { values: values.into_iter(), beside: Beside::default(), has_puzzles: false };
        Self {
            text,
            latest: (0, Place { line, column: 1 }),
            levels: vec![top],
            depth,
            barren: None,
        }
    }

    /// The puzzles of the next value, or `None` at the end.
    pub fn next(&mut self, hints: &Hints, solutions: Solutions) -> Option<Vec<Reading>> {
        while self.levels.len() > 1 && self.levels.last()?.values.len() == 0 {
            self.levels.pop();
        }
        let is_top = self.levels.len() == 1;
        if is_top && let Some(start) = self.barren.take() {
            return Some(vec![Err(Cause::NoGrid.at(start))]);
        }
        let depth = self.depth + self.levels.len() - 1;
        let level = self.levels.last_mut()?;
        let value = &self.text[level.values.next()?];
        let locator = Locator::resume(&self.text, self.latest);
        let start = locator.of(value);
        self.latest = (offset(&self.text, value), start);

        let finder = Finder { locator, hints, solutions };
        let Contents { readings, inner, beside } =
            finder.examine(value, level.beside.clone(), depth);
        let has_puzzles = inner.iter().any(|value| finder.holds_puzzle(value, depth + 1));
        let is_missing = readings.is_empty() && !has_puzzles && level.has_puzzles && is_void(value);
        if is_missing {
            return Some(vec![Err(Cause::NoGrid.at(start))]);
        }
        // Values without a puzzle are still gone through, since they may be faulty grids.
        let values = inner.iter().map(|value| range(&self.text, value)).collect_vec();
        self.levels.push(Level { values: values.into_iter(), beside, has_puzzles });
        if !readings.is_empty() {
            self.barren = None;
        } else if is_top {
            self.barren = Some(start);
        }
        Some(readings)
    }
}

/// Several values may follow each other. So may a comma, as in a record that was copied out of a list.
fn values(text: &str) -> serde_json::Result<Vec<Range<usize>>> {
    let values = Deserializer::from_str(text.trim_end().trim_end_matches([',', ';'])).into_iter();
    values.map_ok(|value: &RawValue| range(text, value.get())).collect()
}

fn range(text: &str, part: &str) -> Range<usize> {
    offset(text, part)..offset(text, part) + part.len()
}

/// The one puzzle of a line or a field.
pub(super) fn read_one(
    text: &str,
    line: usize,
    hints: &Hints,
    depth: usize,
    solutions: Solutions,
) -> Reading {
    let text = without_nan(text).into_owned();
    let values = values(&text).map_err(|fault| ReadError::in_json(&fault, line))?;
    let mut document = Document::new(text, values, line, depth);
    let mut readings = std::iter::from_fn(|| document.next(hints, solutions)).flatten();
    let first = readings.next().unwrap_or_else(|| Err(Cause::NoGrid.on_line(line)))?;
    match readings.next() {
        Some(_) => Err(Cause::TwoPuzzleColumns.on_line(line)),
        None => Ok(Entry { line, ..first }),
    }
}

/// The puzzles of a table's field or a JSON string, which may itself be a JSON object.
pub(super) fn read_field(field: &str, start: Place, hints: &Hints, depth: usize) -> Vec<Reading> {
    if !field.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"')) {
        return super::text::read_field(field, start, hints);
    }
    let hints = &Hints { columns: Columns::new(), ..hints.clone() };
    match read_one(field, start.line, hints, depth, Solutions::Read) {
        Err(error) if error.is_no_grid() => Vec::new(),
        reading => vec![reading.map_err(|error| error.in_record(start.line))],
    }
}
