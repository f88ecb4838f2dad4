//! Lines as fields, by the csv crate.

use csv::ByteRecord;

use crate::format::read::error::{Cause, ReadError};
use crate::format::read::json;
use crate::format::read::lines::{Feed, Lines};
use crate::format::read::text::is_comment;

/// After each row the lines stand at the start of the next.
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

    /// Whether the next line has the delimiter.
    pub fn is_parted(&mut self) -> Result<bool, ReadError> {
        let delimiter = self.delimiter;
        Ok(self.lines().peek()?.is_some_and(|line| line.bytes.contains(&delimiter)))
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
                // A row may have a name such as `#12` or `# 12`.
                let has_words = |rest: &[u8]| {
                    let mut name = rest.iter().take_while(|&&byte| byte != delimiter);
                    !name.all(u8::is_ascii_digit)
                };
                let is_remark =
                    !bytes.contains(&delimiter) || bytes.strip_prefix(b"# ").is_some_and(has_words);
                if is_remark { Glance::Comment } else { Glance::Fields }
            }
            Some(b'{') if json::may_start(line.text().trim_start()) => Glance::End,
            Some(b'`') if bytes.starts_with(b"```") => Glance::Comment,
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
