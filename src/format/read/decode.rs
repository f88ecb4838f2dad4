//! From bytes to lines: UTF-8, UTF-16 or Latin-1, with any line ends, and then to clean text.

use std::borrow::Cow;

use super::MAX_BYTES;
use super::error::{Cause, ReadError};

#[derive(Default)]
pub(super) struct Decoder {
    encoding: Option<Encoding>,
    /// Bytes that cannot be decoded until more come.
    undecoded: Vec<u8>,
    lines: Lines,
}

#[derive(Clone, Copy)]
enum Encoding {
    Bytes,
    Utf16(fn([u8; 2]) -> u16),
}

#[derive(Default)]
struct Lines {
    unfinished: Vec<u8>,
    count: usize,
    after_carriage_return: bool,
}

impl Decoder {
    /// Hands each line that `bytes` complete to `take`, with its number. No bytes mean the end.
    pub fn feed(
        &mut self,
        bytes: &[u8],
        mut take: impl FnMut(usize, &[u8]) -> Result<(), ReadError>,
    ) -> Result<(), ReadError> {
        let is_end = bytes.is_empty();
        if let Some(Encoding::Bytes) = self.encoding {
            self.lines.feed(bytes, &mut take)?;
        } else {
            self.undecoded.extend(bytes);
            let text = self.decode(is_end);
            self.lines.feed(&text, &mut take)?;
        }
        if is_end && !self.lines.unfinished.is_empty() {
            take(self.lines.count + 1, &self.lines.unfinished)?;
        }
        Ok(())
    }

    fn decode(&mut self, is_end: bool) -> Vec<u8> {
        let encoding = match (self.encoding, self.undecoded.as_slice()) {
            (Some(encoding), _) => encoding,
            (None, [0xff, 0xfe, ..] | [1..=0xff, 0, ..]) => Encoding::Utf16(u16::from_le_bytes),
            (None, [0xfe, 0xff, ..] | [0, 1..=0xff, ..]) => Encoding::Utf16(u16::from_be_bytes),
            (None, [_]) if !is_end => return Vec::new(),
            (None, _) => Encoding::Bytes,
        };
        self.encoding = Some(encoding);
        let Encoding::Utf16(unit) = encoding else { return std::mem::take(&mut self.undecoded) };
        let mut units: Vec<u16> = self.undecoded.as_chunks().0.iter().copied().map(unit).collect();
        units.pop_if(|last| (0xd800..0xdc00).contains(last) && !is_end);
        self.undecoded.drain(..2 * units.len());
        String::from_utf16_lossy(&units).into_bytes()
    }
}

impl Lines {
    fn feed(
        &mut self,
        bytes: &[u8],
        take: &mut impl FnMut(usize, &[u8]) -> Result<(), ReadError>,
    ) -> Result<(), ReadError> {
        let mut start = 0;
        for end in memchr::memchr2_iter(b'\n', b'\r', bytes) {
            let piece = &bytes[std::mem::replace(&mut start, end + 1)..end];
            let after_return =
                std::mem::replace(&mut self.after_carriage_return, bytes[end] == b'\r');
            if self.unfinished.is_empty() {
                if !(after_return && piece.is_empty() && bytes[end] == b'\n') {
                    self.count += 1;
                    take(self.count, piece)?;
                }
            } else {
                self.extend(piece)?;
                self.count += 1;
                take(self.count, &self.unfinished)?;
                self.unfinished.clear();
            }
        }
        self.extend(&bytes[start..])
    }

    fn extend(&mut self, piece: &[u8]) -> Result<(), ReadError> {
        if self.unfinished.len() + piece.len() > MAX_BYTES {
            return Err(Cause::TooLong("line").on_line(self.count + 1));
        }
        self.unfinished.extend(piece);
        Ok(())
    }
}

/// A line without colour codes and invisible marks, with look-alikes of ASCII replaced. A NUL
/// byte is an error: no text holds one.
pub(super) fn clean(bytes: &[u8]) -> Result<Cow<'_, str>, Cause> {
    if bytes.contains(&0) {
        return Err(Cause::Binary);
    }
    let text = match str::from_utf8(bytes) {
        Ok(text) if text.is_ascii() && !bytes.contains(&0x1b) && !bytes.contains(&0x1a) => {
            return Ok(text.into());
        }
        Ok(text) => Cow::Borrowed(text),
        Err(_) => bytes.iter().map(|&byte| char::from(byte)).collect(),
    };
    let mut cleaned = String::with_capacity(text.len());
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        match character {
            // A terminal's control sequence ends at its first letter.
            '\x1b' => _ = characters.find(char::is_ascii_alphabetic),
            '\x1a' | '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' => {}
            '！'..='～' => cleaned.push(char::from((u32::from(character) - 0xfee0) as u8)),
            '·' | '•' | '・' | '⋅' | '∙' | '□' => cleaned.push('.'),
            '…' => cleaned.push_str("..."),
            '‐'..='—' | '−' => cleaned.push('-'),
            '“' | '”' => cleaned.push('"'),
            _ if character.is_whitespace() && character != '\t' => cleaned.push(' '),
            _ => cleaned.push(character),
        }
    }
    Ok(cleaned.into())
}
