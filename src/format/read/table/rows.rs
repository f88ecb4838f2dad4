//! The rows of a table, one at a time. What is no row is left in the source for the other forms.

use std::sync::Arc;

use csv::ByteRecord;

use super::parser::{Glance, Parsed, Parser};
use super::{Head, Row};
use crate::format::read::entry::Hints;
use crate::format::read::error::{Cause, ReadError};
use crate::format::read::lines::Lines;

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
