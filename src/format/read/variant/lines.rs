//! Lines of ISS text. ISS prints one item a line, and lists of puzzles have one puzzle a line.

use super::{Found, find, iss};
use crate::format::MAX_TEXT;
use crate::format::read::entry::{Form, Hints};
use crate::format::read::error::{Cause, Place, ReadError};
use crate::format::read::out::Out;

/// A run of such lines, with any gaps and comments between them.
#[derive(Default)]
pub(in crate::format::read) struct IssLines {
    /// The lines that wait to be read as one puzzle, from `start` on.
    text: String,
    start: usize,
    /// How many of them hold items, how many of those hold several, and how many a `Shape`.
    count: usize,
    crowded: usize,
    shapes: usize,
    /// Whether the run has had a line that is a puzzle on its own.
    has_had_whole: bool,
}

impl IssLines {
    /// Whether lines of other forms can be read without a look here.
    #[inline]
    pub fn is_idle(&self, hints: &Hints) -> bool {
        self.count == 0 && !self.has_had_whole && !hints.is_iss_file
    }

    /// Whether a line is a puzzle on its own: a link, or items with their `Shape`.
    pub fn is_whole(line: &str) -> bool {
        iss::query(line).is_some() || has_shape(line) && is_crowded(line)
    }

    /// Whether a line belongs to the run, or starts one.
    pub fn takes(&self, line: &str, hints: &Hints) -> bool {
        let is_between = line.trim().is_empty() || line.starts_with('#');
        if self.count > 0 && (is_between || hints.is_iss_file)
            || self.has_had_whole && line.trim().is_empty()
        {
            return true;
        }
        let is_text = |found: Found| found.form == Form::Iss && found.text == line.trim();
        let is_item = self.count > 0
            && line
                .trim_start()
                .strip_prefix('.')
                .is_some_and(|name| name.starts_with(char::is_uppercase));
        let opens_block = [".Or", ".And", ".Container"].contains(&line.trim());
        let is_grid = hints.is_iss_file && !self.has_had_whole && !line.contains(['{', '"']);
        !is_between
            && !hints.owns(line)
            && (is_item || opens_block || is_grid || find(line).is_some_and(is_text))
    }

    pub fn push(
        &mut self,
        number: usize,
        line: &str,
        hints: &Hints,
        out: &mut Out,
    ) -> Result<(), ReadError> {
        if line.starts_with('#') {
            out.title(number, line);
        } else if line.trim().is_empty() {
            // It parts nothing.
        } else if iss::query(line).is_some() || Self::is_whole(line) && !hints.is_iss_file {
            self.close_with_whole(hints, out);
            out.push(iss::read(line.trim(), Place { line: number, column: 1 }, hints), hints);
            self.has_had_whole = true;
            return Ok(());
        } else {
            self.start = if self.count == 0 { number } else { self.start };
            self.count += 1;
            self.crowded += usize::from(is_crowded(line));
            self.shapes += usize::from(has_shape(line));
        }
        if self.count > 0 {
            self.text.extend([line, "\n"]);
        }
        if self.text.len() > MAX_TEXT && self.shapes < self.count {
            return Err(Cause::TextTooLong("run of ISS lines").on_line(self.start));
        }
        if self.text.len() > MAX_TEXT {
            self.close(hints, out);
        }
        Ok(())
    }

    fn close_with_whole(&mut self, hints: &Hints, out: &mut Out) {
        if self.count > 0 && self.shapes < self.count {
            out.push(Err(Cause::IssLines.on_line(self.start)), hints);
            *self = Self::default();
        }
        self.close(hints, out);
    }

    pub fn close(&mut self, hints: &Hints, out: &mut Out) {
        let Self { text, start, count, crowded, shapes, has_had_whole } = std::mem::take(self);
        let read = |text, line| iss::read(text, Place { line, column: 1 }, hints);
        if count == 0 {
            return;
        }
        if shapes == count {
            let lines = text
                .lines()
                .zip(start..)
                .filter(|(line, _)| has_shape(line) && !line.starts_with('#'));
            lines.for_each(|(line, number)| out.push(read(line, number), hints));
        } else if has_had_whole {
            out.retract(Cause::IssLines.on_line(start), hints);
        } else if hints.is_iss_file || count == 1 || crowded == 0 && shapes <= 1 {
            out.push(read(text.trim_end(), start), hints);
        } else {
            out.push(Err(Cause::IssLines.on_line(start)), hints);
        }
    }
}

fn items(line: &str) -> impl Iterator<Item = &str> {
    line.split('.').map(str::trim).filter(|item| !item.is_empty())
}

fn has_shape(line: &str) -> bool {
    items(line).any(|item| item.starts_with("Shape~"))
}

fn is_crowded(line: &str) -> bool {
    items(line).nth(1).is_some()
}
