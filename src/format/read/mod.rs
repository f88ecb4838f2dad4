//! Reading puzzles as people save and type them. The stages, in order:
//!
//! | Stage | From | To |
//! |---|---|---|
//! | `decode` | bytes | clean lines |
//! | `route`, `markup` | lines | the stage that each belongs to |
//! | `record` | a line that holds a whole puzzle | a draft |
//! | `rows` | lines that hold one row each | drafts |
//! | `document`, `json`, `xml` | lines of a structured document | drafts |
//! | `draft`, `alphabet` | a draft: the cells' texts and their places | a puzzle |
//!
//! No stage guesses at a line that is nearly a puzzle: it becomes an error in that puzzle's place.

mod alphabet;
mod decode;
mod document;
mod draft;
mod error;
mod json;
mod locator;
mod markup;
mod record;
mod route;
mod rows;
mod xml;

use std::fmt;
use std::io::{BufRead, ErrorKind};
use std::iter::FusedIterator;
use std::pin::Pin;
use std::str::FromStr;

use genawaiter::rc::{Co, Gen};
use itertools::Itertools;

use self::decode::Decoder;
use self::error::Cause;
pub use self::error::ReadError;
use self::route::Router;
use super::Style;
use crate::model::{Grid, Puzzle, Shape, Symbols};

/// The most bytes of one line, or of one JSON or XML document.
const MAX_BYTES: usize = 32 << 20;

/// The most bytes taken from the source for one group.
const GROUP_BYTES: usize = 1 << 16;

/// A puzzle as it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Its own symbols, and the format nearest to how it was written.
    pub style: Style,
    /// The line where it starts, from 1.
    pub line: usize,
}

type Reading = Result<Entry, ReadError>;

/// What the user has settled, where the text alone could be read in two ways.
#[derive(Default)]
struct Hints {
    side: Option<usize>,
    shape: Option<Shape>,
    symbols: Option<Symbols>,
    marks: Option<bool>,
}

impl Hints {
    /// The user's symbols, which are never taken for punctuation.
    fn characters(&self) -> &[char] {
        self.symbols.as_ref().map_or(&[], Symbols::characters)
    }
}

/// A lazy reader of many puzzles, which tells their form from their content.
///
/// It takes one puzzle a line among other fields, grids of rows with or without borders,
/// spreadsheet exports, JSON, OpenSudoku XML and pencil marks, in UTF-8 or UTF-16. An unreadable
/// puzzle is an error in its place, and reading goes on; a source without any puzzle is an error
/// too. The options settle what the text leaves open, and must be set before the first puzzle is
/// read. A reader is not `Send`.
///
/// ```
/// use sudoku_chain::Reader;
///
/// let text = "name,puzzle\nfirst,12..34..21..43..\n\nSecond\n1 . . 4\n. . 1 .\n. 1 . .\n4 . . 1\n";
/// let entries = Reader::new(text.as_bytes()).collect::<Result<Vec<_>, _>>()?;
/// assert_eq!((entries[0].line, entries[1].line), (2, 5));
/// assert_eq!(entries[1].puzzle.to_string(), "1..4..1..1..4..1");
/// # Ok::<(), sudoku_chain::ReadError>(())
/// ```
pub struct Reader<'a> {
    source: Option<Box<dyn BufRead + 'a>>,
    hints: Hints,
    groups: Option<Box<dyn Iterator<Item = Vec<Reading>> + 'a>>,
    in_hand: std::vec::IntoIter<Reading>,
}

impl<'a> Reader<'a> {
    /// A reader of a source. Nothing is read yet.
    pub fn new(source: impl BufRead + 'a) -> Self {
        let in_hand = Vec::new().into_iter();
        Self { source: Some(Box::new(source)), hints: Hints::default(), groups: None, in_hand }
    }

    /// Every puzzle has this side. That settles whether a line of 16 cells is a row or a 4×4.
    #[must_use]
    pub fn side(mut self, side: usize) -> Self {
        self.hints.side = Some(side);
        self
    }

    /// Every puzzle has this shape, whatever its borders or its side suggest.
    #[must_use]
    pub fn shape(mut self, shape: Shape) -> Self {
        self.hints.shape = Some(shape);
        self.side(shape.side())
    }

    /// The alphabet. That settles whether `0` and `x` are blanks. A puzzle that uses none of these
    /// symbols is read in its own, and gets these in its [`Entry::style`].
    #[must_use]
    pub fn symbols(mut self, symbols: Symbols) -> Self {
        self.hints.symbols = Some(symbols);
        self
    }

    /// Whether a cell such as `12` is always two pencil marks, or never.
    #[must_use]
    pub fn marks(mut self, marks: bool) -> Self {
        self.hints.marks = Some(marks);
        self
    }

    /// The same items in groups, each of which was read without waiting for the source. A program
    /// that answers a group before it asks for the next never keeps its own writer waiting.
    pub fn groups(mut self) -> impl Iterator<Item = Vec<Result<Entry, ReadError>>> + 'a {
        let in_hand = self.in_hand.by_ref().collect_vec();
        let later = std::iter::from_fn(move || self.next_group());
        (!in_hand.is_empty()).then_some(in_hand).into_iter().chain(later)
    }

    fn next_group(&mut self) -> Option<Vec<Reading>> {
        if let Some(source) = self.source.take() {
            let hints = std::mem::take(&mut self.hints);
            let generator = Gen::new(|co| -> Pin<Box<dyn Future<Output = ()> + 'a>> {
                Box::pin(read(source, hints, co))
            });
            self.groups = Some(Box::new(generator.into_iter().fuse()));
        }
        self.groups.as_mut()?.next()
    }
}

/// Yields what each read of the source completes.
async fn read(mut source: impl BufRead, hints: Hints, co: Co<Vec<Reading>>) {
    let (mut decoder, mut router) = (Decoder::default(), Router::new(&hints));
    let mut any_read = false;
    loop {
        let bytes = match source.fill_buf() {
            Ok(bytes) => Ok(&bytes[..bytes.len().min(GROUP_BYTES)]),
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            Err(error) => Err(Cause::Io(error).anywhere()),
        };
        let length = bytes.as_ref().map_or(0, |bytes| bytes.len());
        let outcome =
            bytes.and_then(|bytes| decoder.feed(bytes, |line, text| router.push(line, text)));
        source.consume(length);

        let is_last = length == 0 || outcome.is_err();
        let mut group = router.take(length == 0 && outcome.is_ok());
        group.extend(outcome.err().map(Err));
        any_read |= !group.is_empty();
        if is_last && !any_read {
            group.push(Err(Cause::NoPuzzle.anywhere()));
        }
        if !group.is_empty() {
            co.yield_(group).await;
        }
        if is_last {
            return;
        }
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.in_hand.as_slice().is_empty() {
            self.in_hand = self.next_group()?.into_iter();
        }
        self.in_hand.next()
    }
}

impl FusedIterator for Reader<'_> {}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}

/// Reads any form that [`Reader`] does, which must hold exactly one puzzle.
impl FromStr for Puzzle {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let mut reader = Reader::new(text.as_bytes());
        let first = reader.next().unwrap_or_else(|| Err(Cause::NoPuzzle.anywhere()))?;
        match reader.next().transpose()? {
            Some(second) => Err(Cause::SecondPuzzle.on_line(second.line)),
            None => Ok(first.puzzle),
        }
    }
}

/// Reads any form that [`Reader`] does, which must hold one complete and valid grid.
impl FromStr for Grid {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::try_from(text.parse::<Puzzle>()?).map_err(|error| Cause::Grid(error).anywhere())
    }
}
