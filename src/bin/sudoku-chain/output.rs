//! What a command prints for each puzzle. That decides the format, and what it must hold.

use sudoku_chain::{Booklet, Format};

use crate::formats::GridFormat;
use crate::task::Task;
use crate::writing::{Writing, check_link};

#[derive(Clone, Copy)]
pub enum Output<'a> {
    /// Words and numbers, or their JSON.
    Answers(Format),
    Solutions(&'a GridFormat),
    Marks(Writing<'a>),
    /// Puzzles that are the answer to a question about those of the input.
    Puzzles(Writing<'a>),
    /// The puzzles of the input, about which nothing is asked.
    Copies(Writing<'a>),
}

impl<'a> Output<'a> {
    /// The format that the user asked for.
    pub fn chosen(self) -> Option<Format> {
        match self {
            Self::Answers(format) => Some(format),
            _ => self.grids()?.chosen(),
        }
    }

    pub fn booklet(self) -> Result<Option<Booklet>, String> {
        match self {
            Self::Answers(_) => Ok(None),
            Self::Solutions(grids) => grids.booklet(false),
            Self::Marks(writing) => writing.booklet(false),
            Self::Puzzles(writing) | Self::Copies(writing) => writing.booklet(true),
        }
    }

    /// The format of a task's results, or why none will do. This needs no search.
    #[inline]
    pub fn format_for(&self, task: &Task) -> Result<Format, String> {
        let own = task.style.format;
        match self {
            Self::Answers(_) => Ok(own),
            Self::Solutions(_) => check_link(own, &task.puzzle).map(|()| own),
            Self::Marks(writing) => writing.format_of_marks(task),
            Self::Puzzles(writing) | Self::Copies(writing) => writing.format_of_puzzle(task),
        }
    }

    fn grids(self) -> Option<&'a GridFormat> {
        match self {
            Self::Answers(_) => None,
            Self::Solutions(grids) => Some(grids),
            Self::Marks(writing) | Self::Puzzles(writing) | Self::Copies(writing) => {
                Some(writing.grids)
            }
        }
    }
}
