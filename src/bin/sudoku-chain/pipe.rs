//! Input that cannot be read twice. A copy is kept while it is short, so that a command to continue
//! can carry it as an argument.

use std::io::{self, Read};
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, percent_encode};

/// How an input starts that is its own text, as a URL would.
pub const DATA: &str = "data:,";

const ESCAPED: &AsciiSet = &CONTROLS.add(b'%');

/// The longest copy, encoded: with a grid beside it, a command still fits in one argument of `sh -c`.
const MAX_BYTES: usize = 48 << 10;

/// What the pipes have given so far.
#[derive(Clone)]
pub struct Text {
    /// As an input for the command line.
    pub argument: String,
    pub is_complete: bool,
}

/// `None` once it is too long.
static COPY: Mutex<Option<Text>> =
    Mutex::new(Some(Text { argument: String::new(), is_complete: false }));

fn lock() -> MutexGuard<'static, Option<Text>> {
    COPY.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Whether an input is standard input, or anything else but a file that the next process can open.
pub fn is_pipe(word: &Path) -> bool {
    word == "-"
        || ["/dev/stdin", "/dev/fd", "/proc/self"].iter().any(|own| word.starts_with(own))
        || word.metadata().is_ok_and(|about| !about.is_file() && !about.is_dir())
}

pub fn copy() -> Option<Text> {
    lock().clone().map(|text| Text { argument: format!("{DATA}{}", text.argument), ..text })
}

pub fn decode(argument: &str) -> Vec<u8> {
    percent_decode_str(&argument[DATA.len()..]).collect()
}

/// A pipe whose bytes go into the copy as they are read.
pub struct Copied<R>(pub R);

impl<R: Read> Read for Copied<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.read(buffer)?;
        let mut copy = lock();
        if let Some(text) = &mut *copy {
            text.argument.extend(percent_encode(&buffer[..length], ESCAPED));
            text.is_complete = length == 0;
        }
        copy.take_if(|text| text.argument.len() > MAX_BYTES);
        Ok(length)
    }
}
