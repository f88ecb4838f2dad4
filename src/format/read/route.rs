//! Sends each line to the stage that it belongs to, and gathers what the stages make of it.

use super::document::Document;
use super::error::{Cause, ReadError};
use super::json::Parsed;
use super::markup::{section_name, without_comment, without_markup};
use super::rows::{Kind, Paragraph};
use super::{Hints, Reading, decode, record};

pub(super) struct Router<'a> {
    hints: &'a Hints,
    readings: Vec<Reading>,
    paragraph: Paragraph<'a>,
    document: Option<Document>,
    section: Section,
    /// The number of fields of the line before, if it held a whole puzzle.
    record_fields: Option<usize>,
}

/// Files with a `[Puzzle]` section keep a player's progress or the solution in the others.
#[derive(PartialEq)]
enum Section {
    None,
    Puzzle,
    Other,
}

impl<'a> Router<'a> {
    pub fn new(hints: &'a Hints) -> Self {
        let (paragraph, section) = (Paragraph::new(hints), Section::None);
        Self {
            hints,
            readings: Vec::new(),
            paragraph,
            document: None,
            section,
            record_fields: None,
        }
    }

    /// What has been read so far. At the end, that includes what was waiting for more lines.
    pub fn take(&mut self, is_end: bool) -> Vec<Reading> {
        if is_end {
            let ended = self.end_document();
            self.paragraph.close(&mut self.readings);
            self.readings.extend(ended.err().map(Err));
        }
        let next = Vec::with_capacity(self.readings.len());
        std::mem::replace(&mut self.readings, next)
    }

    /// An error here is past a limit, and ends the reading.
    #[inline]
    pub fn push(&mut self, line: usize, bytes: &[u8]) -> Result<(), ReadError> {
        if self.document.is_none()
            && self.paragraph.is_empty()
            && self.section != Section::Other
            && let Some(entry) = record::read_plain(bytes, line, self.hints)
        {
            self.record_fields = Some(1);
            self.readings.push(Ok(entry));
            return Ok(());
        }
        let text = decode::clean(bytes).map_err(|cause| cause.on_line(line))?;
        self.push_text(line, &without_markup(&text, self.hints.characters()))
    }

    fn push_text(&mut self, line: usize, text: &str) -> Result<(), ReadError> {
        if self.document.as_ref().is_some_and(|document| document.is_cut_off_by(text)) {
            self.end_document()?;
        }
        if self.document.is_none() && self.section != Section::Other {
            self.document = Document::starting_with(line, text);
        }
        match self.document.as_mut().map(|document| document.push(line, text)).transpose()? {
            Some(true) => self.end_document(),
            Some(false) => Ok(()),
            None => self.push_plain(line, text),
        }
    }

    fn end_document(&mut self) -> Result<(), ReadError> {
        let Some(document) = self.document.take() else { return Ok(()) };
        match document.parse(self.hints) {
            Parsed::Readings(readings) => {
                self.paragraph.close(&mut self.readings);
                self.readings.extend(readings);
                Ok(())
            }
            Parsed::PlainText => {
                document.lines().try_for_each(|(line, text)| self.push_plain(line, text))
            }
        }
    }

    fn push_plain(&mut self, line: usize, text: &str) -> Result<(), ReadError> {
        if let Some(name) = section_name(text) {
            self.section = match name.to_ascii_lowercase().starts_with("puzzle") {
                true => Section::Puzzle,
                false if self.section == Section::None => Section::None,
                false => Section::Other,
            };
        }
        let Some(text) = without_comment(text).filter(|_| self.section != Section::Other) else {
            return Ok(());
        };
        let fields = text.matches([',', ';', '\t']).count() + 1;
        let fields_before = self.record_fields.take();
        let reading = match record::read(text, line, self.hints, fields_before.is_some()) {
            Some(reading) => reading,
            None => match Kind::of(line, text, self.hints.characters()) {
                // A table's row without its puzzle keeps its place. A repeated header has no digit.
                Kind::Prose(_)
                    if fields > 1
                        && fields_before == Some(fields)
                        && text.contains(|c: char| c.is_ascii_digit()) =>
                {
                    Err(Cause::MissingField.on_line(line))
                }
                Kind::Prose(_) if ["no solution", "unknown", "error"].contains(&text) => {
                    Err(Cause::StandIn(text.into()).on_line(line))
                }
                kind => return self.paragraph.push(kind, &mut self.readings),
            },
        };
        self.paragraph.close(&mut self.readings);
        self.readings.push(reading);
        self.record_fields = Some(fields);
        Ok(())
    }
}
