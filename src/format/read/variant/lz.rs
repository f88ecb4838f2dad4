//! Unpacks what lz-string has packed. Each code names a phrase that is already in the text, and makes
//! a new phrase of the one before it and one more character.
//!
//! The text can grow as the square of its data. The lz-str crate, which packs our links, takes no
//! limit when it unpacks, so a link of some hundred kilobytes could fill all memory.

use std::ops::Range;

/// The codes that name no phrase.
const NEW_BYTE: usize = 0;
const NEW_WIDE: usize = 1;
const END: usize = 2;

pub(super) enum Fault {
    Damaged,
    TooLong,
}

/// `sixes` are the values of the base64 digits. `limit` is the most UTF-16 units of the text.
pub(super) fn unpack(sixes: impl Iterator<Item = u8>, limit: usize) -> Result<String, Fault> {
    let mut bits = sixes.flat_map(|six| (0..6).rev().map(move |place| six >> place & 1));
    let mut take = |width: u32| {
        let add_bit = |code, place| Some(code | usize::from(bits.next()?) << place);
        (0..width).try_fold(0, add_bit).ok_or(Fault::Damaged)
    };
    let mut text: Vec<u16> = Vec::new();
    let mut phrases: Vec<Range<usize>> = vec![0..0; END + 1];
    let mut previous: Option<Range<usize>> = None;
    loop {
        let start = text.len();
        match take(phrases.len().ilog2() + 1)? {
            END => return Ok(String::from_utf16_lossy(&text)),
            code @ (NEW_BYTE | NEW_WIDE) => {
                text.push(take(if code == NEW_BYTE { u8::BITS } else { u16::BITS })? as u16);
                phrases.push(start..start + 1);
            }
            // The phrase that this very code makes, which ends as it starts.
            code if code == phrases.len() => {
                text.extend_from_within(previous.clone().ok_or(Fault::Damaged)?);
                text.push(text[start]);
            }
            code => text.extend_from_within(phrases.get(code).ok_or(Fault::Damaged)?.clone()),
        }
        if text.len() > limit {
            return Err(Fault::TooLong);
        }
        if let Some(previous) = previous.replace(start..text.len()) {
            phrases.push(previous.start..previous.end + 1);
        }
    }
}
