//! The rows below the first that have no givens, in a puzzle without rules. They can change places freely, within their band or as whole
//! bands, and the least order is found by taking the least first cell each time.

use crate::model::{Puzzle, Ruleless};

/// A set of rows.
pub(super) type Rows = u64;

#[derive(Clone, Copy)]
pub(super) struct BlankRows {
    band_height: usize,
    blank: Rows,
    in_blank_bands: Rows,
}

impl BlankRows {
    pub fn of(puzzle: &Puzzle) -> Self {
        let (side, band_height) = (puzzle.shape().side(), puzzle.shape().band_height());
        let is_blank = |&row: &usize| {
            Ruleless::prove(puzzle).is_some() && puzzle[row].iter().all(|&number| number == 0)
        };
        let blank = (1..side).filter(is_blank).map(|row| 1 << row).sum();
        let mut rows = Self { band_height, blank, in_blank_bands: 0 };
        let bands = (0..side).step_by(band_height).map(|row| rows.band_of(row));
        rows.in_blank_bands = bands.filter(|band| band & !blank == 0).sum();
        rows
    }

    fn band_of(self, row: usize) -> Rows {
        ((1 << self.band_height) - 1) << (row - row % self.band_height)
    }

    /// The rows that can take the place of `row`, when `used` have taken those above it, `latest` last.
    #[inline]
    pub fn choices(self, row: usize, used: Rows, latest: usize) -> Rows {
        let all = match (self.blank >> row & 1, self.in_blank_bands >> row & 1) {
            (0, _) => 1 << row,
            (_, 0) => self.band_of(row) & self.blank,
            _ if row.is_multiple_of(self.band_height) => self.in_blank_bands,
            _ => self.band_of(latest),
        };
        all & !used
    }

    /// The rows, itself among them, that can take a row's place, with all above it left alone.
    pub fn rivals(self, row: usize) -> Rows {
        self.choices(row, (1 << row) - 1, row)
    }
}
