//! Gathers the lines of a JSON value or an XML file, for a real parser to read.

use super::error::{Cause, ReadError};
use super::json::Parsed;
use super::locator::Locator;
use super::{Hints, MAX_BYTES, json, xml};

const MAX_DEPTH: usize = 32;

pub(super) struct Document {
    text: String,
    first_line: usize,
    is_xml: bool,
    /// Brackets that are open.
    depth: usize,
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
        if self.text.len() + text.len() > MAX_BYTES {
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
            if self.depth > MAX_DEPTH {
                return Err(Cause::TooDeep(MAX_DEPTH).on_line(line));
            }
        }
        Ok(self.depth == 0)
    }

    pub fn parse(&self, hints: &Hints) -> Parsed {
        let locator = Locator::new(&self.text, self.first_line);
        if self.is_xml {
            Parsed::Readings(xml::read(locator, hints))
        } else {
            json::read(locator, hints)
        }
    }

    pub fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        (self.first_line..).zip(self.text.lines())
    }
}
