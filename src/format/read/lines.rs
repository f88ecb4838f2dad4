//! A source as lines of bytes. A form may read on as far as it needs, and go back if it was wrong.

use std::borrow::Cow;
use std::io::{ErrorKind, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::error::{Cause, MAX_BYTES, ReadError};

const CHUNK_BYTES: usize = 1 << 16;

/// UTF-8 without a BOM. Bytes that are not valid in it pass unchanged.
pub(super) fn decoded<'a>(source: impl Read + 'a) -> impl Read + 'a {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}

/// The start of a line.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Position {
    offset: usize,
    pub line: usize,
}

pub(super) struct Line<'a> {
    pub number: usize,
    /// With its line end.
    pub bytes: &'a [u8],
}

impl<'a> Line<'a> {
    #[inline]
    pub fn content(&self) -> &'a [u8] {
        let bytes = self.bytes.strip_suffix(b"\n").unwrap_or(self.bytes);
        bytes.strip_suffix(b"\r").unwrap_or(bytes)
    }

    pub fn text(&self) -> Cow<'a, str> {
        text_of(self.content())
    }
}

/// A byte that is not UTF-8 becomes U+FFFD, which a grid refuses and a title does not mind.
pub(super) fn text_of(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::from)
}

pub(super) struct Lines<'a> {
    /// `None` at the end.
    source: Option<Box<dyn Read + 'a>>,
    buffer: Vec<u8>,
    /// The offsets in the source of the buffer's start, of the earliest line that can be gone back to,
    /// and of the end of the last whole line.
    start: usize,
    kept: usize,
    whole: usize,
    next: Position,
}

impl<'a> Lines<'a> {
    pub fn new(source: impl Read + 'a) -> Self {
        Self {
            source: Some(Box::new(decoded(source))),
            buffer: Vec::new(),
            start: 0,
            kept: 0,
            whole: 0,
            next: Position { offset: 0, line: 1 },
        }
    }

    /// Whether the next line can be had without waiting for the source.
    #[inline]
    pub fn is_ready(&self) -> bool {
        self.next.offset < self.whole || self.source.is_none()
    }

    /// Whether an unfinished line with words is in hand, as the last of a file may be.
    pub fn has_begun_words(&self) -> bool {
        self.buffer[self.next.offset - self.start..].iter().any(u8::is_ascii_alphabetic)
    }

    #[inline]
    pub fn position(&self) -> Position {
        self.next
    }

    /// Gives up going back before this place, and returns it.
    #[inline]
    pub fn commit(&mut self) -> Position {
        self.kept = self.next.offset;
        self.next
    }

    pub fn go_back(&mut self, position: Position) {
        debug_assert!(position.offset >= self.kept);
        self.next = position;
    }

    /// The lines that were read since a position.
    pub fn since(&self, position: Position) -> &[u8] {
        &self.buffer[position.offset - self.start..self.next.offset - self.start]
    }

    #[inline]
    pub fn next(&mut self) -> Result<Option<Line<'_>>, ReadError> {
        while !self.is_ready() {
            self.fill()?;
        }
        let rest = &self.buffer[self.next.offset - self.start..];
        let Some(end) = memchr::memchr2(b'\n', b'\r', rest) else { return Ok(None) };
        let length = end + if rest[end..].starts_with(b"\r\n") { 2 } else { 1 };
        let line = Line { number: self.next.line, bytes: &rest[..length] };
        self.next = Position { offset: self.next.offset + length, line: line.number + 1 };
        Ok(Some(line))
    }

    pub fn peek(&mut self) -> Result<Option<Line<'_>>, ReadError> {
        let position = self.next;
        let length = self.next()?.map(|line| line.bytes.len());
        self.next = position;
        let rest = &self.buffer[position.offset - self.start..];
        Ok(length.map(|length| Line { number: position.line, bytes: &rest[..length] }))
    }

    fn fill(&mut self) -> Result<(), ReadError> {
        let Some(source) = &mut self.source else { return Ok(()) };
        self.buffer.drain(..self.kept - self.start);
        self.start = self.kept;
        let known = self.buffer.len();
        if known > MAX_BYTES {
            let what = if self.next.offset == self.kept { "line" } else { "document or row" };
            return Err(Cause::TooLong(what).on_line(self.next.line));
        }
        // Most sources are one short puzzle.
        let room = (self.start + known).clamp(1 << 12, CHUNK_BYTES);
        self.buffer.resize(known + room, 0);
        let outcome = source.read(&mut self.buffer[known..]);
        self.buffer.truncate(known + outcome.as_ref().map_or(0, |&length| length));
        match outcome {
            Ok(0) => self.end(),
            Ok(_) => self.find_whole(known.saturating_sub(1)),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(Cause::Io(error).anywhere()),
        }
        Ok(())
    }

    fn end(&mut self) {
        self.source = None;
        if self.buffer.last().is_some_and(|last| !b"\r\n".contains(last)) {
            self.buffer.push(b'\n');
        }
    }

    /// A last CR ends no line yet, since its LF may follow.
    fn find_whole(&mut self, from: usize) {
        let new = &self.buffer[from..];
        if let Some(end) = memchr::memrchr2(b'\n', b'\r', new.strip_suffix(b"\r").unwrap_or(new)) {
            self.whole = self.start + from + end + 1;
        }
    }
}

/// Lines for a parser that reads bytes. It is given one line at a time, so that the lines stand just
/// after whatever it has parsed.
pub(super) struct Feed<'l, 'a> {
    pub lines: &'l mut Lines<'a>,
    /// How many bytes of the latest line are yet to be given.
    left: usize,
    /// Why there was no further line, once the parser has asked for one in vain.
    pub ending: Option<Result<(), ReadError>>,
}

impl<'l, 'a> Feed<'l, 'a> {
    pub fn new(lines: &'l mut Lines<'a>) -> Self {
        Self { lines, left: 0, ending: None }
    }
}

impl Read for Feed<'_, '_> {
    fn read(&mut self, target: &mut [u8]) -> std::io::Result<usize> {
        if self.left == 0 {
            match self.lines.next() {
                Ok(Some(line)) => self.left = line.bytes.len(),
                ending => self.ending = Some(ending.map(drop)),
            }
        }
        let end = self.lines.next.offset - self.lines.start;
        let length = (&self.lines.buffer[end - self.left..end]).read(target)?;
        self.left -= length;
        Ok(length)
    }
}
