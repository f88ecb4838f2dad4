//! One row of a data set, kept whole so that it can be written back. Its puzzle is read only when it
//! is asked for, which may be on any thread.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use super::entry::{Hints, Reading};
use super::error::{Cause, ReadError};
use super::json::{self, Members, Solutions};
use super::lines::text_of;
use super::mention::Mentions;
use super::table::{Head, Row};

/// What all rows share, with a count of references for each few hundred. One count for all would pass
/// between the cores at every row.
#[expect(clippy::redundant_allocation, reason = "the outer count is the point")]
pub(in crate::format) struct Shared<T>(Arc<Arc<T>>);

impl<T> Shared<T> {
    pub(super) fn new(value: &Arc<T>) -> Self {
        Self(Arc::new(Arc::clone(value)))
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T> Deref for Shared<T> {
    type Target = Arc<T>;

    fn deref(&self) -> &Arc<T> {
        &self.0
    }
}

#[derive(Clone)]
pub(in crate::format) enum Body {
    Csv(Shared<Head>, Row),
    /// A line, without Python's `NaN`.
    Json(Vec<u8>),
}

impl Body {
    /// A document that must be one object on one line.
    pub(super) fn json(document: &[u8], line: usize) -> Result<Self, ReadError> {
        let document = document.trim_ascii();
        if !document.starts_with(b"{") || document.iter().any(|byte| b"\r\n".contains(byte)) {
            return Err(Cause::NoRecords.on_line(line));
        }
        Ok(Self::Json(match str::from_utf8(document) {
            Ok(text) => json::without_nan(text).as_bytes().into(),
            Err(_) => document.into(),
        }))
    }
}

/// One row of a CSV or one line of JSON Lines. See [`Reader::records`](crate::Reader::records).
#[derive(Clone)]
pub struct Record {
    pub(in crate::format) body: Body,
    pub(super) line: usize,
    pub(super) hints: Shared<Hints>,
    pub(super) titles: Mentions,
}

impl Record {
    /// The line where it starts, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The bytes of its text, about.
    pub fn size(&self) -> usize {
        match &self.body {
            Body::Csv(_, row) => row.fields.as_slice().len() + row.fields.len(),
            Body::Json(line) => line.len(),
        }
    }

    /// The text in its column of answers, if it has that.
    pub fn answer(&self) -> Option<String> {
        let name = self.hints.columns.answer.as_ref()?;
        match &self.body {
            Body::Csv(head, row) => Some(text_of(row.fields.get(head.column(name)?)?).into()),
            Body::Json(line) => {
                let text = text_of(line);
                let members: Members = serde_json::from_str(&text).ok()?;
                Some(json::text(members.get(name)?).into())
            }
        }
    }

    pub(crate) fn hints(&self) -> &Hints {
        &self.hints
    }

    pub(crate) fn read(&self) -> Reading {
        let entry = match &self.body {
            Body::Csv(head, row) => head.read(row, &self.hints),
            Body::Json(line) => self.read_json(&text_of(line)),
        };
        let mut entry = entry?.with_rules(&self.hints.rules)?;
        self.titles.apply(&mut entry, &self.hints);
        Ok(entry)
    }

    fn read_json(&self, text: &str) -> Reading {
        let in_record = |error: ReadError| error.in_record(self.line);
        if let Some(name) = &self.hints.columns.puzzle
            && serde_json::from_str::<Members>(text)
                .is_ok_and(|members| members.get(name).is_none())
        {
            return Err(Cause::NoColumn(name.to_string()).on_line(self.line));
        }
        json::read_one(text, self.line, &self.hints, 0, Solutions::Refuse).map_err(in_record)
    }
}

impl fmt::Debug for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Record").field("line", &self.line).finish_non_exhaustive()
    }
}
