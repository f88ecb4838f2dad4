//! Tells the form of each stretch of a source from its untouched first line, and sends it to its reader.

use std::sync::Arc;

use super::draft::read_plain;
use super::entry::{Form, Hints};
use super::error::{Cause, Place, ReadError};
use super::json::{self, Document, Framed, Solutions};
use super::lines::Lines;
use super::out::Out;
use super::record::{Body, Record, Shared};
use super::table::{self, DELIMITERS, Found, Head, Next, Rows};
use super::text::{self, Text, is_comment};
use super::variant::{self, IssLines};
use super::xml;

/// The most rows of a table that one step reads.
const MAX_ROWS: usize = 512;

/// The form that a line may start. JSON and a table may yet prove to be text.
#[derive(Clone, Copy, PartialEq)]
enum Stretch {
    Iss,
    Json,
    Xml,
    Table,
    Text,
}

pub(super) struct Router<'a> {
    pub lines: Lines<'a>,
    hints: Arc<Hints>,
    pub out: Out,
    /// Where rows are wanted whole, they go here unread.
    pub records: Option<Vec<Record>>,
    /// The latest table, which holds across any comments and prose between its rows.
    pub table: Option<Arc<Head>>,
    is_after_table: bool,
    text: Text,
    iss: IssLines,
    document: Option<Document>,
    /// The lines before these are known to start no table, and no JSON.
    no_table_before: usize,
    no_json_before: usize,
    /// The line after the latest fault in JSON.
    json_fault_end: usize,
    pub has_ended: bool,
}

impl<'a> Router<'a> {
    pub fn new(lines: Lines<'a>, hints: Arc<Hints>) -> Self {
        Self {
            lines,
            hints,
            out: Out::default(),
            records: None,
            table: None,
            is_after_table: false,
            text: Text::default(),
            iss: IssLines::default(),
            document: None,
            no_table_before: 0,
            no_json_before: 0,
            json_fault_end: 0,
            has_ended: false,
        }
    }

    pub fn hints(&self) -> &Hints {
        &self.hints
    }

    /// Whether the next step is unlikely to wait for the source.
    #[inline]
    pub fn is_ready(&self) -> bool {
        self.lines.is_ready() || self.document.is_some()
    }

    /// Whether the next step may bear on the latest puzzle, which should then stay in hand.
    pub fn may_amend(&self) -> bool {
        !self.has_ended
            && (self.is_ready()
                || self.out.may_amend()
                || self.text.may_retract()
                || self.lines.has_begun_words())
    }

    /// Reads a line, a value of a document, or some rows. Past a limit, or at binary data, reading ends.
    #[inline]
    pub fn step(&mut self) {
        if let Err(error) = self.try_step() {
            self.end();
            self.out.readings.push(Err(error));
        }
    }

    #[inline]
    fn try_step(&mut self) -> Result<(), ReadError> {
        if self.document.is_some() {
            self.read_value();
            return Ok(());
        }
        let may_be_row =
            self.table.is_some() && !self.text.is_amid_grid() && !self.text.is_skipping();
        if may_be_row && self.read_rows()? {
            return Ok(());
        }
        let start = self.lines.commit();
        let may_be_plain = matches!(self.hints.form, None | Some(Form::Line))
            && self.records.is_none()
            && !self.text.is_skipping()
            && self.iss.is_idle(&self.hints);
        let Some(line) = self.lines.next()? else {
            self.end();
            return Ok(());
        };
        if may_be_plain && let Some(entry) = read_plain(line.content(), line.number, &self.hints) {
            self.text.push_whole(Ok(entry), &self.hints, &mut self.out);
            return Ok(());
        }
        if may_be_plain
            && self.hints.form.is_none()
            && self.text.push_plain(line.number, line.content(), &self.hints, &mut self.out)
        {
            self.is_after_table = false;
            return Ok(());
        }
        let line = line.text().into_owned();
        self.lines.go_back(start);
        self.read_stretch(&line, start.line)
    }

    /// Reads whatever starts on the next line.
    fn read_stretch(&mut self, line: &str, number: usize) -> Result<(), ReadError> {
        if self.hints.form != Some(Form::Line) && line.contains('\0') {
            return Err(Cause::Binary.on_line(number));
        }
        let stretch = self.tell(line, number);
        if stretch != Stretch::Iss {
            self.iss.close(&self.hints, &mut self.out);
        }
        match stretch {
            Stretch::Json if self.read_json()? => return Ok(()),
            Stretch::Table if self.find_table()? => return Ok(()),
            Stretch::Xml => {
                self.text.close(&self.hints, &mut self.out);
                return xml::read(&mut self.lines, &self.hints, &mut self.out);
            }
            Stretch::Iss => {
                self.text.close(&self.hints, &mut self.out);
                self.iss.push(number, line, &self.hints, &mut self.out)?;
            }
            Stretch::Json | Stretch::Table | Stretch::Text => self.read_text(line, number),
        }
        self.is_after_table &= is_comment(line);
        self.lines.next().map(drop)
    }

    fn tell(&self, line: &str, number: usize) -> Stretch {
        let start = line.trim_start();
        let may_be_json = number >= self.no_json_before && json::may_start(start);
        // Where rows are wanted, ISS text that is a puzzle on its own is one.
        let is_iss = || {
            self.iss.takes(line, &self.hints)
                && !(self.records.is_some() && IssLines::is_whole(line))
        };
        match self.hints.form {
            _ if self.text.is_skipping() => Stretch::Text,
            None if is_iss() => Stretch::Iss,
            _ if start.is_empty() || self.hints.owns(line) => Stretch::Text,
            Some(Form::Json) if !is_comment(line) => Stretch::Json,
            None | Some(Form::FPuzzles | Form::SudokuMaker) if may_be_json => Stretch::Json,
            Some(Form::Xml) => Stretch::Xml,
            None if xml::starts(start) => Stretch::Xml,
            _ if number >= self.no_table_before && self.may_start_table(line) => Stretch::Table,
            _ => Stretch::Text,
        }
    }

    fn read_value(&mut self) {
        let solutions = if self.out.has_had_blanks { Solutions::Refuse } else { Solutions::Read };
        match self.document.as_mut().and_then(|document| document.next(&self.hints, solutions)) {
            Some(readings) => readings.into_iter().for_each(|r| self.out.push(r, &self.hints)),
            None => self.document = None,
        }
    }

    fn read_text(&mut self, line: &str, number: usize) {
        let Self { hints, out, text, .. } = self;
        let start = Place { line: number, column: 1 };
        let reading = match hints.form {
            None | Some(Form::Rows | Form::Csv) => return text.push(number, line, hints, out),
            _ if line.trim().is_empty() => return out.gap(hints),
            _ if line.trim_start().starts_with('#') || hints.form == Some(Form::Json) => {
                return out.title(number, line);
            }
            Some(Form::Line) if line.trim_start().starts_with("{\"") => {
                json::read_one(line, number, hints, 0, Solutions::Read)
            }
            Some(form) if form.is_variant() => variant::read_as(form, line, start, hints),
            Some(_) => text::read_whole(line, number, hints),
        };
        out.push(reading, hints);
    }

    /// Takes in the document that starts here, unless its lines are only rows in a program's brackets.
    fn read_json(&mut self) -> Result<bool, ReadError> {
        let start = self.lines.position();
        let is_expected = self.hints.form == Some(Form::Json);
        let document = match Document::read(&mut self.lines, is_expected, self.json_fault_end)? {
            Framed::Rows { end } => {
                self.no_json_before = end;
                return Ok(false);
            }
            Framed::Faulty { error, end } => {
                self.json_fault_end = self.json_fault_end.max(end);
                Err(error)
            }
            Framed::Json(document) => Ok(document),
        };
        self.text.close(&self.hints, &mut self.out);
        match (document, &mut self.records) {
            (_, Some(records)) => records.push(Record {
                body: Body::json(self.lines.since(start), start.line)?,
                line: start.line,
                hints: Shared::new(&self.hints),
                titles: self.out.begin_puzzle().clone(),
            }),
            (Ok(document), None) => self.document = Some(document),
            (Err(error), None) => self.out.push(Err(error), &self.hints),
        }
        Ok(true)
    }

    fn may_start_table(&self, line: &str) -> bool {
        let has_fields = line.bytes().any(|byte| DELIMITERS.contains(&byte));
        match self.hints.form {
            Some(form)
                if self.records.is_none()
                    && (form.is_variant() || matches!(form, Form::Line | Form::Rows)) =>
            {
                false
            }
            _ if self.text.is_amid_grid() => false,
            _ if !has_fields => line == "puzzle" || self.records.is_some() && self.table.is_none(),
            // The commas of a killer string, and the bar before a region map, part no fields.
            _ if variant::is_whole(line) => self.records.is_some(),
            _ => table::may_be_flat(line) || !text::is_row(line, &self.hints),
        }
    }

    fn find_table(&mut self) -> Result<bool, ReadError> {
        match table::find(&mut self.lines, self.records.is_some(), &self.hints)? {
            Found::NotBefore(line) => self.no_table_before = line,
            Found::Table(head) => {
                self.text.close(&self.hints, &mut self.out);
                self.table = Some(head.into());
                self.is_after_table = true;
                self.no_table_before = self.lines.position().line + 1;
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Reads the rows of the latest table that come next, and tells whether there were any.
    fn read_rows(&mut self) -> Result<bool, ReadError> {
        let Self { lines, hints, out, text, iss, records, table: Some(head), .. } = self else {
            return Ok(false);
        };
        let start = lines.position();
        let is_parted = lines.peek()?.is_some_and(|line| line.bytes.contains(&head.delimiter));
        if !is_parted && !self.is_after_table && head.width > 1 {
            return Ok(false);
        }
        let mut rows = Rows::new(lines, Arc::clone(head), !self.is_after_table);
        let shared_head = Shared::new(head);
        let shared_hints = Shared::new(hints);
        for _ in 0..MAX_ROWS {
            match rows.next(hints)? {
                Next::Other => break,
                Next::Nothing => {}
                Next::Row(row) => {
                    iss.close(hints, out);
                    text.close(hints, out);
                    match records {
                        Some(records) => records.push(Record {
                            body: Body::Csv(shared_head.clone(), row.fitted()),
                            line: row.line,
                            hints: shared_hints.clone(),
                            titles: out.begin_puzzle().clone(),
                        }),
                        None => out.push(head.read(row, hints), hints),
                    }
                }
            }
            if !rows.is_ready() {
                break;
            }
        }
        self.is_after_table = !rows.is_after_gap;
        Ok(lines.position() != start)
    }

    fn end(&mut self) {
        self.iss.close(&self.hints, &mut self.out);
        self.text.close(&self.hints, &mut self.out);
        self.out.take_footer(&self.hints);
        self.has_ended = true;
    }
}
