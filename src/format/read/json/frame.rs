//! Where a JSON document ends. serde_json finds that, and is given lines as it asks for them.

use std::borrow::Cow;
use std::io::{self, Read};

use itertools::Itertools;
use serde::de::IgnoredAny;
use serde_json::Deserializer;

use crate::format::read::error::ReadError;
use crate::format::read::lines::Lines;

/// The lines of one document, as they are asked for.
struct Collected<'l, 'a> {
    lines: &'l mut Lines<'a>,
    text: String,
    given: usize,
    error: Option<ReadError>,
    ends_at_next_record: bool,
}

impl Collected<'_, '_> {
    fn is_at_next_record(&mut self) -> bool {
        self.ends_at_next_record
            && self.given > 0
            && matches!(self.lines.peek(), Ok(Some(line)) if matches!(line.content(), [b'{' | b'[', ..]))
    }
}

impl Read for Collected<'_, '_> {
    #[inline]
    fn read(&mut self, target: &mut [u8]) -> io::Result<usize> {
        if self.given == self.text.len() && !self.is_at_next_record() {
            match self.lines.next() {
                Ok(Some(line)) => self.text.extend([&without_nan(&line.text()), "\n"]),
                Ok(None) => {}
                Err(error) => self.error = Some(error),
            }
        }
        let length = (&self.text.as_bytes()[self.given..]).read(target)?;
        self.given += length;
        Ok(length)
    }
}

/// The lines up to the end of a value, or to the fault that shows that there is none. Records that
/// are cut short nest in each other, and would each be read to the end but for `ends_at_next_record`.
pub(super) fn collect(lines: &mut Lines, ends_at_next_record: bool) -> Result<String, ReadError> {
    let text = String::new();
    let mut collected = Collected { lines, text, given: 0, error: None, ends_at_next_record };
    // Most documents are one line, which is parsed much faster as a whole.
    let _ = collected.read(&mut []);
    let first = Deserializer::from_str(&collected.text).into_iter::<IgnoredAny>().next();
    if first.is_some_and(|value| value.is_err_and(|fault| fault.is_eof())) {
        Deserializer::from_reader(&mut collected).into_iter::<IgnoredAny>().next();
    }
    collected.error.map_or(Ok(collected.text), Err)
}

/// Passes the lines of a faulty document, up to one that may start the next.
pub(super) fn skip(lines: &mut Lines) -> Result<(), ReadError> {
    let is_within = |line: &[u8]| line.first().is_some_and(|first| b" \t\"}]".contains(first));
    lines.next()?;
    while lines.peek()?.is_some_and(|line| is_within(line.content())) {
        lines.next()?;
    }
    Ok(())
}

/// Python writes these words for floats that JSON lacks.
pub(in crate::format::read) fn without_nan(line: &str) -> Cow<'_, str> {
    if !line.contains("NaN") && !line.contains("Infinity") {
        return line.into();
    }
    let mut is_string = false;
    let mend = |piece: &str| {
        let mended = match is_string {
            true => piece.to_owned(),
            false => piece.replace("NaN", "null").replace("Infinity", "1e999"),
        };
        let backslashes = piece.bytes().rev().take_while(|&byte| byte == b'\\').count();
        is_string ^= backslashes % 2 == 0;
        mended
    };
    line.split('"').map(mend).join("\"").into()
}
