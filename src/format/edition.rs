//! A puzzle as it is handed on: with its title, its author, and whatever else stands beside it.

use std::sync::Arc;

use super::Unread;
use crate::model::{Grid, Puzzle};

/// A puzzle's title and author, as far as they are known.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Credits(Option<Arc<Names>>);

/// One that is not known is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Names {
    title: String,
    author: String,
}

impl Credits {
    /// Neither is known.
    pub const NONE: Self = Self(None);

    /// Whether neither is known.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// The puzzle's title.
    pub fn title(&self) -> Option<&str> {
        Some(self.0.as_ref()?.title.as_str()).filter(|title| !title.is_empty())
    }

    /// Who set it.
    pub fn author(&self) -> Option<&str> {
        Some(self.0.as_ref()?.author.as_str()).filter(|author| !author.is_empty())
    }

    /// With another title or author, where one is given. An empty one takes the old away.
    #[must_use]
    pub fn with(&self, title: Option<&str>, author: Option<&str>) -> Self {
        let name = |new: Option<&str>, old| new.or(old).unwrap_or_default().trim().into();
        let names = Names { title: name(title, self.title()), author: name(author, self.author()) };
        Self((names != Names::default()).then(|| names.into()))
    }
}

/// A puzzle with all that is written beside it, for [`Style::write_edition`](crate::Style::write_edition).
///
/// ```
/// use sudoku_chain::{Credits, Edition, Format, Style, Symbols};
///
/// let puzzle = ".Shape~4x4.Renban~R1C1~R2C2".parse()?;
/// let credits = Credits::NONE.with(Some("Week one"), None);
/// let mut link = Vec::new();
/// let style = Style::new(Format::SudokuPad, Symbols::standard());
/// style.write_edition(&Edition::new(&puzzle).credits(&credits), &mut link);
/// assert!(link.starts_with(b"https://sudokupad.app/"));
/// # Ok::<(), sudoku_chain::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Edition<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) unread: &'a Unread,
    pub(super) credits: &'a Credits,
    pub(super) solution: Option<&'a Grid>,
}

impl<'a> Edition<'a> {
    /// The puzzle alone.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        static NOTHING: (Unread, Credits) = (Unread::NONE, Credits::NONE);
        Self { puzzle, unread: &NOTHING.0, credits: &NOTHING.1, solution: None }
    }

    /// With the rules that were not read.
    #[must_use]
    pub fn unread(self, unread: &'a Unread) -> Self {
        Self { unread, ..self }
    }

    /// With its title and author.
    #[must_use]
    pub fn credits(self, credits: &'a Credits) -> Self {
        Self { credits, ..self }
    }

    /// With its solution.
    #[must_use]
    pub fn solution(self, solution: &'a Grid) -> Self {
        Self { solution: Some(solution), ..self }
    }
}
