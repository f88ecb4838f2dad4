//! The grid in a text that claims to solve a puzzle. Its shape and symbols are known, so more is read than in an input.

use itertools::Itertools;

use super::entries::Entries;
use super::entry::{Entry, Hints};
use crate::model::{Grid, Puzzle, Shape, Symbols};

impl Entry {
    /// Whether a solution stood beside the puzzle in its record, and does not solve it.
    pub fn has_wrong_solution(&self) -> bool {
        self.solution.as_ref().is_some_and(|text| !self.is_solved_by_text(text))
    }

    /// As [`Puzzle::is_solved_by_text`], in its own symbols.
    pub fn is_solved_by_text(&self, text: &str) -> bool {
        self.puzzle.is_solved_by_text(text, &self.style.symbols)
    }
}

impl Puzzle {
    /// Whether the last full grid in a text is a solution. It may be in any form, and among words and markup.
    pub fn is_solved_by_text(&self, text: &str, symbols: &Symbols) -> bool {
        let shape = self.shape();
        let symbols = &symbols.suiting(shape);
        let numbers = last_run(text, shape, symbols).or_else(|| last_grid(text, shape, symbols));
        let grid = numbers.and_then(|numbers| Grid::from_slice(shape, &numbers).ok());
        grid.is_some_and(|grid| self.is_solved_by(&grid))
    }
}

/// A grid's worth of symbols with nothing but punctuation between them.
fn last_run(text: &str, shape: Shape, symbols: &Symbols) -> Option<Vec<u8>> {
    if symbols.is_decimal() && shape.side() > 9 {
        return None;
    }
    let symbols = symbols.characters().get(..shape.digit_count())?;
    let number = |c| symbols.iter().position(|&symbol| symbol == c).map(|at| at as u8 + 1);
    let words = text.split(|c: char| !c.is_alphanumeric() && !symbols.contains(&c));
    let words: Vec<Option<Vec<u8>>> =
        words.map(|word| word.chars().map(number).collect()).collect();
    let mut runs = words
        .rsplit(Option::is_none)
        .map(|run| run.iter().flatten().flatten().copied().collect_vec());
    runs.find(|run| run.len() == shape.area())
}

/// This takes rows with names, and numbers of two digits.
fn last_grid(text: &str, shape: Shape, symbols: &Symbols) -> Option<Vec<u8>> {
    let is_own = !symbols.is_decimal() && *symbols != Symbols::standard();
    let hints = Hints {
        shape: Some(shape),
        side: Some(shape.side()),
        is_latin: !shape.has_boxes(),
        symbols: is_own.then(|| symbols.clone()),
        ..Hints::default()
    };
    let entries = Entries::new(text.as_bytes(), hints).flatten().flatten();
    let grids = entries.map(|entry| entry.puzzle.as_slice().to_vec());
    grids
        .filter(|numbers| {
            numbers.iter().filter(|&&number| number == 0).count() == shape.holes().len()
        })
        .last()
}
