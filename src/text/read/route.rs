//! Sends each line to the stage that it belongs to, and gathers what the stages make of it.

use super::block::Block;
use super::document::{Document, Parsed};
use super::error::{Cause, ReadError};
use super::row::{self, Kind};
use super::{Hints, Reading, decode, record};

pub(super) struct Router<'a> {
    hints: &'a Hints,
    readings: Vec<Reading>,
    block: Block<'a>,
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
        let (block, section) = (Block::new(hints), Section::None);
        Self { hints, readings: Vec::new(), block, document: None, section, record_fields: None }
    }

    /// What has been read so far. At the end, that includes what was waiting for more lines.
    pub fn take(&mut self, is_end: bool) -> Vec<Reading> {
        if is_end {
            let ended = self.end_document().and_then(|()| self.block.close(&mut self.readings));
            self.readings.extend(ended.err().map(Err));
        }
        let next = Vec::with_capacity(self.readings.len());
        std::mem::replace(&mut self.readings, next)
    }

    /// An error here is past a limit, and ends the reading.
    #[inline]
    pub fn push(&mut self, line: usize, bytes: &[u8]) -> Result<(), ReadError> {
        if self.document.is_none()
            && self.block.is_empty()
            && self.section != Section::Other
            && let Some(entry) = record::read_plain(bytes, line, self.hints)
        {
            self.record_fields = Some(1);
            self.readings.push(Ok(entry));
            return Ok(());
        }
        self.push_text(line, &decode::clean(bytes).map_err(|cause| cause.on_line(line))?)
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
                self.block.close(&mut self.readings)?;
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
        let text = without_comment(text);
        if self.section == Section::Other || text.is_none() {
            return Ok(());
        }
        let text = text.unwrap_or_default();
        let fields = || text.matches([',', ';', '\t']).count() + 1;
        let fields_before = self.record_fields.take();
        let reading = record::read(text, line, self.hints, fields_before.is_some());
        let kind =
            if reading.is_some() { Kind::Prose } else { row::classify(line, text, self.hints) };
        // A table's row whose puzzle is missing must keep its place. A repeated header has no digit.
        let is_hollow = || {
            fields_before.is_some_and(|before| before > 1 && before == fields())
                && text.contains(|c: char| c.is_ascii_digit())
                && !matches!(kind, Kind::Row(_))
        };
        match reading.or_else(|| is_hollow().then(|| Err(Cause::MissingField.on_line(line)))) {
            Some(reading) => {
                self.block.close(&mut self.readings)?;
                self.readings.push(reading);
                self.record_fields = Some(fields());
                Ok(())
            }
            None => self.block.push(kind, line, text, &mut self.readings),
        }
    }
}

fn section_name(text: &str) -> Option<&str> {
    let name = text.trim().strip_prefix('[')?.strip_suffix(']')?;
    name.starts_with(char::is_alphabetic).then_some(name).filter(|name| !name.contains(','))
}

/// The line up to its comment, or `None` if it is nothing else.
fn without_comment(text: &str) -> Option<&str> {
    let trimmed = text.trim();
    let is_framed_in_hashes =
        trimmed.starts_with('#') && trimmed.ends_with('#') && trimmed.matches('#').count() > 2;
    if is_framed_in_hashes
        && !trimmed.contains(char::is_lowercase)
        && trimmed.contains(|c| c != '#' && c != ' ')
    {
        return Some(text);
    }
    let start = [text.find('#'), text.find(" //").or(text.starts_with("//").then_some(0))]
        .into_iter()
        .flatten()
        .min();
    match start.map(|start| text.split_at(start)) {
        Some((before, _)) if before.trim().is_empty() => None,
        // A name such as `#12` may stand before a puzzle, and a stray `#` within one.
        Some((before, comment)) if before.ends_with(' ') && !record::holds_run(comment) => {
            Some(before)
        }
        _ => Some(text),
    }
}
