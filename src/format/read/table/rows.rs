//! The rows of a table, one at a time. What is no row is left in the source for the other forms.

use std::sync::Arc;

use csv::ByteRecord;

use super::{Head, Row};
use crate::format::read::entry::Hints;
use crate::format::read::error::{Cause, ReadError};
use crate::format::read::json;
use crate::format::read::lines::{Feed, Lines};
use crate::format::read::text::is_comment;

/// Parts lines into fields. After each row the lines stand at the start of the next.
pub(super) struct Parser<'l, 'a> {
    reader: csv::Reader<Feed<'l, 'a>>,
    delimiter: u8,
}

/// A row, unless a quote in it is never closed.
pub(super) enum Parsed {
    Row,
    OpenQuote,
}

impl<'l, 'a> Parser<'l, 'a> {
    pub fn new(lines: &'l mut Lines<'a>, delimiter: u8) -> Self {
        let mut builder = csv::ReaderBuilder::new();
        builder.has_headers(false).flexible(true).delimiter(delimiter);
        Self { reader: builder.from_reader(Feed::new(lines)), delimiter }
    }

    pub fn lines(&mut self) -> &mut Lines<'a> {
        self.reader.get_mut().lines
    }

    /// What the next line is, at a glance.
    pub fn glance(&mut self) -> Result<Glance, ReadError> {
        let delimiter = self.delimiter;
        let Some(line) = self.lines().peek()? else { return Ok(Glance::End) };
        let bytes = line.content().trim_ascii();
        let is_rule = |byte: &u8| delimiter == b'|' && b"-+:".contains(byte);
        let is_filler = |byte: &u8| *byte == delimiter || b" \"".contains(byte) || is_rule(byte);
        Ok(match bytes.first() {
            None => Glance::Gap,
            Some(b'#' | b'/') if is_comment(&line.text()) => {
                // A row may have a name such as `#12`.
                let is_remark = !bytes.contains(&delimiter) || bytes.starts_with(b"# ");
                if is_remark { Glance::Comment } else { Glance::Fields }
            }
            Some(b'{') if json::may_start(line.text().trim_start()) => Glance::End,
            _ if bytes.contains(&0) => Glance::End,
            _ if bytes.contains(&delimiter) && bytes.iter().all(is_filler) => Glance::Filler,
            _ => Glance::Fields,
        })
    }

    /// Parses the row that starts on the next line, which must not be empty.
    pub fn parse(&mut self, fields: &mut ByteRecord) -> Result<Parsed, ReadError> {
        self.reader.read_byte_record(fields).map_err(|error| Cause::Io(error.into()).anywhere())?;
        match self.reader.get_mut().ending.take() {
            None => Ok(Parsed::Row),
            Some(Err(error)) if !error.is_too_long() || !fields.as_slice().contains(&b'\n') => {
                Err(error)
            }
            Some(_) => Ok(Parsed::OpenQuote),
        }
    }
}

#[derive(PartialEq)]
pub(super) enum Glance {
    /// The end of the source, or a line that no table has.
    End,
    Gap,
    /// Nothing but delimiters, or Markdown's line under the header.
    Filler,
    Comment,
    Fields,
}

/// A stretch of a table's rows.
pub(in crate::format::read) struct Rows<'l, 'a> {
    parser: Parser<'l, 'a>,
    head: Arc<Head>,
    row: Row,
    /// Whether other lines lie between the table and the next one.
    pub is_after_gap: bool,
}

impl<'l, 'a> Rows<'l, 'a> {
    pub fn new(lines: &'l mut Lines<'a>, head: Arc<Head>, is_after_gap: bool) -> Self {
        let row = Row { fields: ByteRecord::new(), line: 0, swallows: None };
        Self { parser: Parser::new(lines, head.delimiter), head, row, is_after_gap }
    }

    pub fn is_ready(&mut self) -> bool {
        self.parser.lines().is_ready()
    }

    pub fn next(&mut self, hints: &Hints) -> Result<Next<'_>, ReadError> {
        let start = self.parser.lines().commit();
        match self.parser.glance()? {
            Glance::End | Glance::Gap | Glance::Comment => return Ok(Next::Other),
            Glance::Filler if self.is_after_gap => return Ok(Next::Other),
            Glance::Filler => return self.parser.lines().next().map(|_| Next::Nothing),
            Glance::Fields => {}
        }
        if let Parsed::OpenQuote = self.parser.parse(&mut self.row.fields)? {
            return Err(Cause::OpenQuote.on_line(start.line));
        }
        let lines = self.parser.lines();
        let last = lines.position().line - 1;
        let text = lines.since(start);
        let swallows = last > start.line && self.head.has_later_rows(text, hints);
        if self.head.is_header(&self.row.fields) {
            self.is_after_gap = false;
            return Ok(Next::Nothing);
        }
        if !swallows && !self.head.has_row(&self.row.fields, text, self.is_after_gap, hints) {
            lines.go_back(start);
            return Ok(Next::Other);
        }
        self.is_after_gap = false;
        self.row.line = start.line;
        self.row.swallows = swallows.then_some(last);
        Ok(Next::Row(&self.row))
    }
}

pub(in crate::format::read) enum Next<'r> {
    Row(&'r Row),
    /// An empty row, or the header once more.
    Nothing,
    /// A line that is no part of the table.
    Other,
}
