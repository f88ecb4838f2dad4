//! The JSON in a link to f-puzzles or SudokuMaker, which lz-string has packed into base64.

use percent_encoding::percent_decode_str;

use super::lz::{self, Fault};
use crate::format::MAX_TEXT;
use crate::format::read::entry::Form;
use crate::format::read::error::Cause;

const BASE64: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// The value of `+`, which may arrive as a space.
const PLUS: u8 = 62;

/// The value of `/`, which SudokuMaker writes as `-`.
const SLASH: u8 = 63;

/// What any packed JSON object starts with.
const START: &str = "N4Ig";

/// The form of a word that is a link or bare data, and where its data starts.
pub(super) fn find(word: &str) -> Option<(Form, usize)> {
    let after = |mark: &str| word.find(mark).map(|at| at + mark.len());
    let is_packed = |&at: &usize| word[at..].starts_with(START);
    if let Some(at) = after("puzzle=").filter(|_| word.contains("sudokumaker")) {
        return Some((Form::SudokuMaker, at));
    }
    let unknown_host = [Some(0), after("load="), after("fpuzzles"), after("fpuz")];
    let start = (after("f-puzzles.com/?load=").or(after("sudokupad.app/fpuzzles")))
        .or(unknown_host.into_iter().flatten().find(is_packed));
    Some((Form::FPuzzles, start?))
}

/// The data says where it ends, so whatever follows it does no harm.
pub(super) fn unpack(text: &str) -> Result<String, Cause> {
    let value = |byte| match byte {
        b' ' => Some(PLUS),
        b'-' => Some(SLASH),
        _ => BASE64.iter().position(|&digit| digit == byte).map(|value| value as u8),
    };
    let data =
        percent_decode_str(&text[find(text).map_or(0, |(_, start)| start)..]).map_while(value);
    // A last space is lost when a line is trimmed.
    lz::unpack(data.chain([PLUS, 0]), MAX_TEXT).map_err(|fault| match fault {
        Fault::TooLong => Cause::TextTooLong("unpacked link"),
        Fault::Damaged => Cause::Syntax {
            language: "packed data",
            message: "the link is damaged or cut short".into(),
        },
    })
}
