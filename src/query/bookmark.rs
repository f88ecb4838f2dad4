//! A place in a lexicographic enumeration that can leave its thread or its process.

use std::fmt;
use std::ops::Bound;
use std::str::FromStr;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};

use super::walk::Stretch;
use crate::format::ReadError;
use crate::format::schema::BookmarkRecord;
use crate::model::Puzzle;

/// What is left of a lexicographic enumeration: its puzzle, where it stands and where it ends.
///
/// Unlike the iterator, it is `Send`. It can be stored through serde, or as the line of JSON that
/// `Display` writes and `FromStr` reads, and opens in every later release.
///
/// ```
/// use sudoku_chain::{Bookmark, Puzzle, Shape, Solver, enumerate};
///
/// let mut solutions = enumerate(Puzzle::empty(Shape::CLASSIC));
/// solutions.nth(999);
/// let saved = solutions.try_bookmark()?.to_string();
///
/// let bookmark: Bookmark = saved.parse()?;
/// let elsewhere = std::thread::spawn(move || Solver::new().resume(&bookmark).unwrap().next());
/// assert_eq!(elsewhere.join().unwrap(), solutions.next());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct Bookmark(BookmarkRecord);

impl Bookmark {
    pub(super) fn new(puzzle: Puzzle, rest: Option<Stretch>) -> Self {
        let is_finished = rest.is_none();
        let Stretch { start, end } = rest.unwrap_or(Stretch { start: Bound::Unbounded, end: None });
        let (start, start_is_done) = match start {
            Bound::Unbounded => (None, false),
            Bound::Included(grid) => (Some(grid), false),
            Bound::Excluded(grid) => (Some(grid), true),
        };
        Self(BookmarkRecord { puzzle, start, start_is_done, end, is_finished })
    }

    /// The puzzle that is being enumerated.
    pub fn puzzle(&self) -> &Puzzle {
        &self.0.puzzle
    }

    pub(super) fn rest(&self) -> Option<Stretch> {
        let BookmarkRecord { start, start_is_done, end, is_finished, .. } = &self.0;
        let bound = if *start_is_done { Bound::Excluded } else { Bound::Included };
        let start = start.clone().map_or(Bound::Unbounded, bound);
        (!is_finished).then(|| Stretch { start, end: end.clone() })
    }
}

impl<'de> Deserialize<'de> for Bookmark {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let record = BookmarkRecord::deserialize(deserializer)?;
        if !record.start.iter().chain(&record.end).all(|grid| record.puzzle.is_solved_by(grid)) {
            return Err(D::Error::custom("the bookmark's grid is not a solution of its puzzle"));
        }
        Ok(Self(record))
    }
}

impl fmt::Display for Bookmark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}

impl FromStr for Bookmark {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        serde_json::from_str(text).map_err(|error| ReadError::in_json(&error, 1))
    }
}
