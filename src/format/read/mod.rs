//! Reading puzzles as people save and type them.
//!
//! ```text
//!                    +-> json, xml, table: untouched, to their own parsers --+
//!  source -> route --+                                                       +-> draft -> Entry
//!  (lines)           +-> text: cleaned, and cut into cells ------------------+
//!                    +-> variant: ISS, f-puzzles, killer; untouched -> sketch -> Entry
//! ```
//!
//! [`records`], [`pattern`] and [`reply`] know their form, and hand pieces of it to these parsers.
//!
//! Nothing is guessed or dropped that could change an answer: it becomes an error in that puzzle's
//! place, or a note on its entry.

mod alphabet;
mod beside;
mod draft;
mod entry;
mod error;
mod fields;
mod header;
mod json;
mod pattern;
mod prose;
mod records;
mod reply;
mod route;
mod source;
mod stated;
mod table;
mod text;
mod variant;
mod xml;

use std::io::BufRead;
use std::pin::Pin;

use genawaiter::rc::{Co, Gen};

pub(crate) use self::entry::Hints;
use self::entry::Reading;
pub use self::entry::{Entry, Form};
pub(crate) use self::error::Cause;
pub use self::error::ReadError;
pub(super) use self::records::{Body, Head};
pub use self::records::{Columns, Record, Records};
use self::source::Source;
pub(super) use self::source::text_of;

/// The puzzles of a source, in groups that were read without waiting.
pub(crate) struct Entries<'a> {
    source: Option<Box<dyn BufRead + 'a>>,
    pub hints: Hints,
    groups: Option<Box<dyn Iterator<Item = Vec<Reading>> + 'a>>,
}

impl<'a> Entries<'a> {
    pub fn new(source: impl BufRead + 'a, hints: Hints) -> Self {
        Self { source: Some(Box::new(source)), hints, groups: None }
    }

    pub fn only(self) -> Reading {
        let mut readings = self.flatten();
        let first = readings.next().unwrap_or_else(|| Err(Cause::NoPuzzle.anywhere()))?;
        match readings.next().transpose()? {
            Some(second) => Err(Cause::SecondPuzzle.on_line(second.line)),
            None => Ok(first),
        }
    }

    /// The source, unless reading has begun.
    fn take_text(&mut self) -> Box<dyn BufRead + 'a> {
        source::decoded(self.source.take().unwrap_or_else(|| Box::new(std::io::empty())))
    }
}

impl<'a> Iterator for Entries<'a> {
    type Item = Vec<Reading>;

    fn next(&mut self) -> Option<Vec<Reading>> {
        if let Some(source) = self.source.take() {
            let hints = self.hints.clone();
            let generator = Gen::new(|co| -> Pin<Box<dyn Future<Output = ()> + 'a>> {
                Box::pin(read(source, hints, co))
            });
            self.groups = Some(Box::new(generator.into_iter().fuse()));
        }
        let group = self.groups.as_mut()?.next()?;
        if self.hints.rules.is_empty() {
            return Some(group);
        }
        Some(group.into_iter().map(|reading| reading?.with_rules(&self.hints.rules)).collect())
    }
}

async fn read(bytes: impl BufRead, hints: Hints, co: Co<Vec<Reading>>) {
    let mut source = Source::new(bytes, co);
    let (outcome, mut out) = (route::read(&mut source, &hints).await, source.out);
    out.group.extend(outcome.err().map(Err));
    if out.group.is_empty() && !out.any_sent {
        out.group.push(Err(Cause::NoPuzzle.anywhere()));
    }
    out.send().await;
}
