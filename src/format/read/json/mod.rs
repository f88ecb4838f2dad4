//! JSON and JSON Lines. serde_json tells where a document ends, and [`find`] what each value in it holds.

mod find;
mod grid;
mod members;

use std::borrow::Cow;
use std::io::{self, Read};
use std::ops::Range;

use itertools::Itertools;
use serde::de::IgnoredAny;

use self::find::{Contents, Finder, is_void};
pub(in crate::format) use self::members::Members;
pub(super) use self::members::text;
use super::beside::Beside;
use super::entry::{Entry, Hints, Reading};
use super::error::{Cause, Locator, Place, ReadError, offset};
use super::lines::Lines;

pub(super) fn may_start(line: &str) -> bool {
    let starts_value = |c: char| c.is_ascii_digit() || "[{\"-".contains(c);
    let Some(rest) = line.strip_prefix(['[', '{']).map(str::trim_start) else { return false };
    rest.is_empty()
        || rest.starts_with(starts_value)
        || rest.starts_with("null")
        || rest.starts_with("NaN")
}

/// The lines of one document, as they are asked for.
struct Collected<'l, 'a> {
    lines: &'l mut Lines<'a>,
    text: String,
    given: usize,
    error: Option<ReadError>,
}

impl Read for Collected<'_, '_> {
    #[inline]
    fn read(&mut self, target: &mut [u8]) -> io::Result<usize> {
        if self.given == self.text.len() {
            match self.lines.next() {
                Ok(Some(line)) => self.text.extend([&without_nan(&line.text()), "\n"]),
                Ok(None) => {}
                Err(error) => self.error = Some(error),
            }
        }
        let length = (&self.text.as_bytes()[self.given..]).read(target)?;
        self.given += length;
        Ok(length)
    }
}

/// The lines up to the end of a value, or to the fault that shows that there is none.
pub(super) fn collect(lines: &mut Lines) -> Result<(String, Option<serde_json::Error>), ReadError> {
    let mut collected = Collected { lines, text: String::new(), given: 0, error: None };
    // Most documents are one line, which is parsed much faster as a whole.
    let _ = collected.read(&mut []);
    let mut first = serde_json::Deserializer::from_str(&collected.text).into_iter::<IgnoredAny>();
    let mut fault = first.next().and_then(Result::err);
    if fault.as_ref().is_some_and(serde_json::Error::is_eof) {
        let mut values =
            serde_json::Deserializer::from_reader(&mut collected).into_iter::<IgnoredAny>();
        fault = values.next().and_then(Result::err);
    }
    collected.error.map_or(Ok((collected.text, fault)), Err)
}

/// Whether a valid document is only one row of a grid, in a program's brackets.
pub(super) fn is_row(document: &str) -> bool {
    grid::is_row(without_comma(document))
}

/// A comma may follow, as in a record that was copied out of a list.
pub(super) fn without_comma(document: &str) -> &str {
    document.trim().trim_end_matches([',', ';'])
}

/// Python writes these words for floats that JSON lacks.
pub(super) fn without_nan(line: &str) -> Cow<'_, str> {
    if !line.contains("NaN") && !line.contains("Infinity") {
        return line.into();
    }
    let mut is_string = false;
    let mend = |piece: &str| {
        let mended = match is_string {
            true => piece.to_owned(),
            false => piece.replace("NaN", "null").replace("Infinity", "1e999"),
        };
        let backslashes = piece.bytes().rev().take_while(|&byte| byte == b'\\').count();
        is_string ^= backslashes % 2 == 0;
        mended
    };
    line.split('"').map(mend).join("\"").into()
}

/// A document whose puzzles are read one value at a time, so that a long list takes little more
/// memory than its text.
pub(super) struct Document {
    text: String,
    /// The start of the latest value.
    latest: (usize, Place),
    levels: Vec<Level>,
    depth: usize,
}

/// The values of a list or an object that are yet to be read.
struct Level {
    values: std::vec::IntoIter<Range<usize>>,
    beside: Beside,
    /// Whether one of them is a puzzle, so that an empty one is missing its own.
    has_puzzles: bool,
}

impl Document {
    /// Several values may follow each other. `depth` counts the documents that hold this one as a string.
    pub fn new(text: String, line: usize, depth: usize) -> Result<Self, ReadError> {
        let values =
            serde_json::Deserializer::from_str(text.trim_end().trim_end_matches([',', ';']));
        let values = values.into_iter::<&serde_json::value::RawValue>();
        let values: Vec<_> = values
            .map_ok(|value| range(&text, value.get()))
            .try_collect()
            .map_err(|error| ReadError::in_json(&error, line))?;
        let top =
            Level { values: values.into_iter(), beside: Beside::default(), has_puzzles: true };
        Ok(Self { text, latest: (0, Place { line, column: 1 }), levels: vec![top], depth })
    }

    /// The puzzles of the next value, or `None` at the end.
    pub fn next(&mut self, hints: &Hints, takes_solutions: bool) -> Option<Vec<Reading>> {
        while self.levels.last()?.values.len() == 0 {
            self.levels.pop();
        }
        let depth = self.depth + self.levels.len() - 1;
        let is_top = self.levels.len() == 1;
        let level = self.levels.last_mut()?;
        let value = &self.text[level.values.next()?];
        let locator = Locator::resume(&self.text, self.latest);
        let start = locator.of(value);
        self.latest = (offset(&self.text, value), start);

        let finder = Finder { locator, hints, takes_solutions };
        let Contents { readings, inner, beside } =
            finder.examine(value, level.beside.clone(), depth);
        let has_puzzles = inner.iter().any(|value| finder.holds_puzzle(value, depth + 1));
        // A list of faulty grids is still gone through, for their errors.
        let has_lists = inner.iter().any(|value| value.len() > 32);
        if has_puzzles || has_lists && readings.is_empty() {
            let values = inner.iter().map(|value| range(&self.text, value)).collect_vec();
            self.levels.push(Level { values: values.into_iter(), beside, has_puzzles });
        } else if readings.is_empty() && level.has_puzzles && (is_top || is_void(value)) {
            return Some(vec![Err(Cause::NoGrid.at(start))]);
        }
        Some(readings)
    }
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
    takes_solutions: bool,
) -> Reading {
    let mut document = Document::new(without_nan(text).into(), line, depth)?;
    let mut readings = std::iter::from_fn(|| document.next(hints, takes_solutions)).flatten();
    let first = readings.next().unwrap_or_else(|| Err(Cause::NoGrid.on_line(line)))?;
    match readings.next() {
        Some(_) => Err(Cause::TwoPuzzleColumns.on_line(line)),
        None => Ok(Entry { line, ..first }),
    }
}

/// The puzzles of a table's field, which may be a JSON object.
pub(super) fn read_field(field: &str, start: Place, hints: &Hints) -> Vec<Reading> {
    read_object_or(field, start, hints, 0, super::text::read_field)
}

fn read_object_or(
    field: &str,
    start: Place,
    hints: &Hints,
    depth: usize,
    read_text: fn(&str, Place, &Hints) -> Vec<Reading>,
) -> Vec<Reading> {
    if !field.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"')) {
        return read_text(field, start, hints);
    }
    let hints = &Hints { columns: Default::default(), ..hints.clone() };
    match read_one(field, start.line, hints, depth, true) {
        Err(error) if error.is_no_grid() => Vec::new(),
        reading => vec![reading.map_err(|error| error.in_record(start.line))],
    }
}
