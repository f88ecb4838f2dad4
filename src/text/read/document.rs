//! Gathers the lines of a JSON value or an XML file, for a real parser to read.

use super::error::{Cause, Place, ReadError};
use super::{Hints, MOST_BYTES, Reading, json, xml};

const MOST_DEPTH: usize = 32;

pub(super) struct Document {
    text: String,
    first_line: usize,
    is_xml: bool,
    /// Brackets that are open.
    depth: usize,
}

pub(super) enum Parsed {
    Readings(Vec<Reading>),
    /// It only began like JSON, as rows in a program's brackets do.
    PlainText,
}

impl Document {
    pub fn starting_with(first_line: usize, text: &str) -> Option<Self> {
        let text = text.trim_start();
        let is_xml = text.starts_with("<?xml") || text.starts_with("<opensudoku");
        let is_json = text.strip_prefix(['[', '{']).map(str::trim_start).is_some_and(|rest| {
            rest.is_empty()
                || rest.starts_with("null")
                || rest.starts_with(|c: char| c.is_ascii_digit() || "[{\"-".contains(c))
        });
        (is_xml || is_json).then_some(Self { text: String::new(), first_line, is_xml, depth: 0 })
    }

    /// Whether this line starts the next record of JSON Lines, though this one is unfinished.
    pub fn is_cut_off_by(&self, text: &str) -> bool {
        let is_one_record = || {
            self.text.starts_with('{')
                && self.text.trim_end().len() > 1
                && !self.text.trim_end().contains('\n')
        };
        text.starts_with("{\"") && is_one_record() && !self.text.trim_end().ends_with([':', '['])
    }

    /// Adds a line, and says whether it is the last.
    pub fn push(&mut self, line: usize, text: &str) -> Result<bool, ReadError> {
        if self.text.len() + text.len() > MOST_BYTES {
            return Err(Cause::TooLong("document").on_line(self.first_line));
        }
        self.text.extend([text, "\n"]);
        if self.is_xml {
            return Ok(text.contains("</opensudoku>"));
        }
        let (mut in_string, mut is_escaped) = (false, false);
        for byte in text.bytes() {
            match byte {
                _ if std::mem::take(&mut is_escaped) => {}
                b'\\' => is_escaped = in_string,
                b'"' => in_string = !in_string,
                b'[' | b'{' if !in_string => self.depth += 1,
                b']' | b'}' if !in_string => self.depth = self.depth.saturating_sub(1),
                _ => {}
            }
            if self.depth > MOST_DEPTH {
                return Err(Cause::TooDeep(MOST_DEPTH).on_line(line));
            }
        }
        Ok(self.depth == 0)
    }

    pub fn parse(&self, hints: &Hints) -> Parsed {
        let places = Places {
            text: &self.text,
            offset: 0,
            first_line: self.first_line,
            place: Place { line: self.first_line, column: 1 },
        };
        if self.is_xml {
            Parsed::Readings(xml::read(places, hints))
        } else {
            json::read(places, hints)
        }
    }

    pub fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        (self.first_line..).zip(self.text.lines())
    }
}

/// A document's text, and the way from its parts back to lines and columns. Asked in order, it
/// reads the text once.
pub(super) struct Places<'a> {
    pub text: &'a str,
    pub first_line: usize,
    offset: usize,
    place: Place,
}

impl Places<'_> {
    /// `part` must be a slice of the text.
    pub fn of(&mut self, part: &str) -> Place {
        self.at(part.as_ptr().addr() - self.text.as_ptr().addr())
    }

    /// The place of a byte offset, or the latest place given if the offset lies before that.
    pub fn at(&mut self, offset: usize) -> Place {
        for character in self.text.get(self.offset..offset).unwrap_or_default().chars() {
            let Place { line, column } = self.place;
            self.place = if character == '\n' {
                Place { line: line + 1, column: 1 }
            } else {
                Place { line, column: column + 1 }
            };
            self.offset += character.len_utf8();
        }
        self.place
    }
}
