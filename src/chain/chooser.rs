//! The order in which cells are taken and digits tried. It never changes which solutions exist.

use super::Block;
use crate::board::Branching;
use crate::grid::{Cell, Digit, DigitSet, Grid};

pub(crate) enum Chooser {
    Lexicographic,
    /// Whatever is quickest. A scout's witness, while there is one, goes first.
    Free {
        witness: Option<Grid>,
    },
}

impl Chooser {
    pub fn lexicographic() -> Self {
        Self::Lexicographic
    }

    pub fn quickest() -> Self {
        Self::Free { witness: None }
    }

    #[inline]
    pub(super) fn branching(&self) -> Branching {
        match self {
            Self::Lexicographic => Branching::ReadingOrder,
            Self::Free { .. } => Branching::MostConstrained,
        }
    }

    /// The candidates whose solutions have not been passed already.
    #[inline]
    pub(super) fn still_due(&self, _cell: Cell, candidates: DigitSet) -> DigitSet {
        candidates
    }

    #[inline]
    pub(super) fn choose(&mut self, cell: Cell, untried: DigitSet) -> Digit {
        match self {
            Self::Free { witness: Some(grid) } if untried.contains(grid.digit(cell)) => {
                grid.digit(cell)
            }
            _ => untried.first().expect("a digit is left to try"),
        }
    }

    pub(super) fn follow(&mut self, grid: Grid) {
        if let Self::Free { witness } = self {
            *witness = Some(grid);
        }
    }

    #[inline]
    pub(super) fn note_solutions(&mut self, _block: &mut Block) {
        if let Self::Free { witness } = self {
            *witness = None;
        }
    }
}
