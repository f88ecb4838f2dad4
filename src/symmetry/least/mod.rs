//! Whether the first cells of a grid may begin a solution that is the least among its images, under the
//! moves that keep a puzzle. For a whole grid the answer is exact.
//!
//! Two quick tests look at every new cell. The images are compared once a row is full, by a search among
//! all moves for the [`empty`] grid without rules, and from a [list](listed) for any other puzzle.

mod blank_rows;
mod empty;
mod listed;

use self::blank_rows::BlankRows;
use self::empty::Empty;
use self::listed::Listed;
use super::Group;
use crate::model::{DigitBlind, DigitSet, Puzzle, Ruleless, Shape};
use crate::runtime::{Budget, Error};

#[derive(Clone)]
pub(crate) struct Least {
    shape: Shape,
    /// The [renamed digits](renamed_digits), ascending.
    absent: Vec<u8>,
    /// For each row, how many later ones it can change places with.
    rivals: Vec<usize>,
    images: Images,
    /// The latest full rows that passed, and the latest that did not.
    passed: Vec<u8>,
    failed: Vec<u8>,
}

#[derive(Clone)]
enum Images {
    Empty(Empty),
    Listed(Listed),
}

impl Least {
    /// `None` if only the identity keeps the puzzle.
    pub fn new(puzzle: &Puzzle, group: &Group, budget: &mut Budget) -> Result<Option<Self>, Error> {
        let (shape, blank_rows) = (puzzle.shape(), BlankRows::of(puzzle));
        let absent = renamed_digits(puzzle).iter().map(|digit| digit.get()).collect::<Vec<_>>();
        if group.len() == 1 && absent.len() < 2 {
            return Ok(None);
        }
        let images = match absent.len() == shape.side() && Ruleless::prove(puzzle).is_some() {
            true => Images::Empty(Empty::new(shape)?),
            false => Images::Listed(Listed::new(puzzle, group, blank_rows, budget)?),
        };
        let rivals =
            (0..shape.side()).map(|row| blank_rows.rivals(row).count_ones() as usize - 1).collect();
        Ok(Some(Self { shape, absent, rivals, images, passed: Vec::new(), failed: Vec::new() }))
    }

    /// The numbers are a grid's first, in reading order.
    pub fn allows(&mut self, numbers: &[u8]) -> bool {
        let rows = &numbers[..numbers.len() - numbers.len() % self.shape.side()];
        let has_failed = !self.failed.is_empty() && rows.starts_with(&self.failed);
        if has_failed || !self.allows_first_column(numbers) {
            return false;
        } else if rows.is_empty() || self.passed.starts_with(rows) {
            return !rows.is_empty() || self.allows_first_row(numbers);
        }
        let is_least = match &mut self.images {
            Images::Empty(images) => images.none_is_less(rows),
            Images::Listed(images) => images.none_is_less(rows, &self.absent),
        };
        rows.clone_into(if is_least { &mut self.passed } else { &mut self.failed });
        is_least
    }

    fn allows_first_row(&self, numbers: &[u8]) -> bool {
        let absent = numbers.iter().filter(|number| self.absent.contains(number));
        absent.zip(&self.absent).all(|(number, due)| number == due)
    }

    /// A row starts with a lesser digit than its rivals do, so enough greater ones must be left for them.
    fn allows_first_column(&self, numbers: &[u8]) -> bool {
        let mut left = self.shape.digits().bits() as u32;
        numbers.iter().step_by(self.shape.side()).zip(&self.rivals).all(|(number, &rivals)| {
            left ^= 1 << (number - 1);
            (left >> number).count_ones() as usize >= rivals
        })
    }
}

/// The digits of which any renaming keeps the puzzle: those that are not given, unless a rule tells digits apart.
pub(crate) fn renamed_digits(puzzle: &Puzzle) -> DigitSet {
    if DigitBlind::prove(puzzle).is_none() {
        return DigitSet::EMPTY;
    }
    puzzle.shape().digits() - puzzle.givens().map(|(_, digit)| digit).collect()
}
