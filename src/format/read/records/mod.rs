//! The rows of a data set, each kept whole so that it can be written back. A row's puzzle is read only when it is
//! asked for, which may be on any thread.

mod csv;

use std::collections::BTreeMap;
use std::fmt;
use std::io::{BufRead, Cursor, Read};
use std::iter::FusedIterator;
use std::sync::Arc;

use ::csv::ByteRecord;
use itertools::Itertools;
use serde_json::value::RawValue;

use super::beside::Role;
use super::entry::{Entry, Form, Hints};
use super::error::{Cause, Place};
use super::json::without_nan;
use super::source::text_of;
use super::table::beside;
use super::text::read_field;
use super::{Entries, ReadError};
use crate::format::Format;

/// The columns of a data set that are named, for [`Reader::records`](crate::Reader::records).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Columns {
    puzzle: Option<String>,
    answer: Option<String>,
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

    fn names(&self, name: &String) -> bool {
        self.puzzle.iter().chain(&self.answer).contains(name)
    }
}

/// What all rows of a data set share.
#[derive(Default)]
pub(in crate::format) struct Head {
    /// `None` for JSON Lines.
    pub delimiter: Option<u8>,
    /// Any titles and comments above a CSV's rows, and then its header if it has `names`.
    pub opening: Vec<ByteRecord>,
    /// The number of fields in a CSV's first row.
    pub width: usize,
    pub names: Vec<String>,
    roles: Vec<Role>,
    pub puzzle_column: usize,
    answer_column: Option<usize>,
    columns: Columns,
    hints: Hints,
}

#[derive(Clone, Debug)]
pub(in crate::format) enum Body {
    Csv(ByteRecord),
    Json(Vec<u8>),
}

/// One row of a CSV or one line of JSON Lines. See [`Reader::records`](crate::Reader::records).
#[derive(Clone)]
pub struct Record {
    pub(in crate::format) head: Arc<Head>,
    pub(in crate::format) body: Body,
    line: usize,
}

/// The rows of a data set. See [`Reader::records`](crate::Reader::records).
pub struct Records<'a> {
    pub(in crate::format) head: Arc<Head>,
    rows: Rows<'a>,
}

type Rows<'a> = Box<dyn Iterator<Item = Result<(Body, usize), ReadError>> + 'a>;

impl<'a> Entries<'a> {
    pub fn records(mut self, columns: Columns) -> Result<Records<'a>, ReadError> {
        let (mut text, mut first) = (self.take_text(), Vec::new());
        while text.read_until(b'\n', &mut first).map_err(io_error)? > 0
            && first.trim_ascii_end().is_empty()
        {}
        let mut head = Head { columns, hints: self.hints, ..Head::default() };
        let rows = match (first.trim_ascii().first(), head.hints.form) {
            (None, _) => return Err(Cause::NoPuzzle.anywhere()),
            _ if first.contains(&0) => return Err(Cause::Binary.anywhere()),
            (Some(b'['), None | Some(Form::Json)) => return Err(Cause::NoRecords.anywhere()),
            (Some(b'{'), None) | (_, Some(Form::Json)) => json_rows(Cursor::new(first).chain(text)),
            _ => head.start_csv(first, text)?,
        };
        Ok(Records { head: Arc::new(head), rows })
    }
}

fn io_error(error: impl Into<std::io::Error>) -> ReadError {
    Cause::Io(error.into()).anywhere()
}

fn json_rows<'a>(text: impl BufRead + 'a) -> Rows<'a> {
    let lines = text
        .split(b'\n')
        .zip(1..)
        .filter(|(text, _)| !text.as_ref().is_ok_and(|text| text.trim_ascii().is_empty()));
    Box::new(lines.map(|(text, line)| Ok((Body::Json(text.map_err(io_error)?), line))))
}

impl Records<'_> {
    /// [`Format::Csv`] or [`Format::Json`].
    pub fn own_format(&self) -> Format {
        if self.head.delimiter.is_some() { Format::Csv } else { Format::Json }
    }
}

impl Iterator for Records<'_> {
    type Item = Result<Record, ReadError>;

    /// After an error there are no more.
    fn next(&mut self) -> Option<Self::Item> {
        let row = self.rows.next();
        if !matches!(row, Some(Ok(_))) {
            self.rows = Box::new(std::iter::empty());
        }
        Some(row?.map(|(body, line)| Record { head: Arc::clone(&self.head), body, line }))
    }
}

impl FusedIterator for Records<'_> {}

impl Record {
    /// The line where it starts, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    pub(crate) fn hints(&self) -> &Hints {
        &self.head.hints
    }

    pub(crate) fn read(&self) -> Result<Entry, ReadError> {
        let (Self { head, line, .. }, mut members) = (self, BTreeMap::new());
        let reading = match &self.body {
            Body::Csv(row) => {
                let fields = head.fields(row);
                let puzzle = fields.get(head.puzzle_column).map_or("", String::as_str);
                let beside = beside(&head.names, &head.roles, &fields, puzzle);
                let readings = read_field(
                    puzzle,
                    Place { line: *line, column: 1 },
                    &beside.hints(&head.hints),
                );
                let only = readings
                    .into_iter()
                    .at_most_one()
                    .map_err(|_| Cause::SecondPuzzle.on_line(*line))?;
                let mut entry = beside
                    .apply(only.unwrap_or_else(|| Err(Cause::MissingField.on_line(*line))))?;
                if head.holds_rows(row) {
                    entry
                        .notes
                        .push("a quoted field seems to hold more rows; is its quote stray?".into());
                }
                if head.hints.rules.is_empty() {
                    Ok(entry)
                } else {
                    entry.with_rules(&head.hints.rules)
                }
            }
            Body::Json(text) => {
                for (name, value) in
                    members_of(text).map_err(|error| ReadError::in_json(&error, *line))?
                {
                    let Columns { puzzle, answer } = &head.columns;
                    match Role::of(&name) {
                        _ if puzzle.as_ref() == Some(&name) => {
                            members.insert("puzzle".into(), value)
                        }
                        Role::Puzzle if puzzle.is_some() => None,
                        role if role == Role::Solution || answer.as_ref() == Some(&name) => None,
                        _ => members.insert(name, value),
                    };
                }
                if let Some(name) = &head.columns.puzzle
                    && !members.contains_key("puzzle")
                {
                    return Err(Cause::NoColumn(name.clone()).on_line(*line));
                }
                let text = serde_json::to_string(&members).expect("it was JSON");
                let hints = Hints { form: Some(Form::Json), ..head.hints.clone() };
                let readings = Entries::new(text.as_bytes(), hints).flatten();
                readings.exactly_one().unwrap_or_else(|_| Err(Cause::TwoPuzzleColumns.anywhere()))
            }
        };
        reading.map(|entry| Entry { line: *line, ..entry }).map_err(|error| error.in_record(*line))
    }

    /// The text in its column of answers, if it has that.
    pub fn answer(&self) -> Option<String> {
        match &self.body {
            Body::Csv(fields) => Some(text_of(fields.get(self.head.answer_column?)?).into()),
            Body::Json(text) => {
                let value = members_of(text).ok()?.remove(self.head.columns.answer.as_ref()?)?;
                Some(serde_json::from_str(value.get()).unwrap_or_else(|_| value.get().into()))
            }
        }
    }

    /// The names that an added field must not take, or `None` for a line that is no JSON object.
    pub(in crate::format) fn names(&self) -> Option<Vec<String>> {
        match &self.body {
            Body::Csv(_) => Some(self.head.names.clone()),
            Body::Json(text) => Some(members_of(text).ok()?.into_keys().collect()),
        }
    }
}

fn members_of(text: &[u8]) -> serde_json::Result<BTreeMap<String, Box<RawValue>>> {
    serde_json::from_str(&without_nan(&String::from_utf8_lossy(text)))
}

impl fmt::Debug for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Record").field("line", &self.line).finish_non_exhaustive()
    }
}

impl fmt::Debug for Records<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Records").finish_non_exhaustive()
    }
}
