//! The order in which cells are taken and digits tried. It never changes which solutions exist.

use rand::prelude::*;
use rand::rngs::ChaCha8Rng;

use crate::engine::board::Branching;
use crate::model::{Digit, DigitSet, Grid, Index};

pub(crate) enum Chooser {
    /// Until its first solution, the chain goes straight down to `from`.
    Lexicographic { from: Option<Grid> },
    /// The most constrained cell. A scout's witness, while there is one, goes first.
    Free { witness: Option<Grid>, shuffle: Option<Box<ChaCha8Rng>> },
}

impl Chooser {
    pub fn lexicographic(from: Option<Grid>) -> Self {
        Self::Lexicographic { from }
    }

    pub fn quickest() -> Self {
        Self::Free { witness: None, shuffle: None }
    }

    pub fn shuffled(seed: u64) -> Self {
        Self::Free { witness: None, shuffle: Some(Box::new(ChaCha8Rng::seed_from_u64(seed))) }
    }

    /// A witness is followed in reading order. That leaves whole rows to the last links, where a
    /// next solution is easy to find; the most constrained cells would leave a tight scatter.
    #[inline]
    pub(super) fn branching(&self) -> Branching {
        match self {
            Self::Free { witness: None, .. } => Branching::MostConstrained,
            Self::Free { .. } | Self::Lexicographic { .. } => Branching::ReadingOrder,
        }
    }

    /// Whether links try their digits in ascending order.
    #[inline]
    pub(super) fn is_ascending(&self) -> bool {
        matches!(self, Self::Lexicographic { .. } | Self::Free { witness: None, shuffle: None })
    }

    /// The candidates whose solutions have not been passed already.
    #[inline]
    pub(super) fn still_due(&self, cell: Index, candidates: DigitSet) -> DigitSet {
        let Self::Lexicographic { from: Some(grid) } = self else { return candidates };
        candidates & (DigitSet::above(grid.digit_at(cell)) | grid.digit_at(cell).into())
    }

    #[inline]
    pub(super) fn choose(&mut self, cell: Index, untried: DigitSet) -> Digit {
        let digit = match (self.is_ascending(), self) {
            (false, Self::Free { witness, shuffle }) => advised(witness, shuffle, cell, untried),
            _ => untried.first(),
        };
        digit.expect("a digit is left to try")
    }

    /// The seed for a scout, so that a shuffled chain gets shuffled advice.
    pub(super) fn seed(&mut self) -> u64 {
        if let Self::Free { shuffle: Some(rng), .. } = self { rng.next_u64() } else { 0 }
    }

    pub(super) fn follow(&mut self, grid: Grid) {
        if let Self::Free { witness, .. } = self {
            *witness = Some(grid);
        }
    }

    #[inline]
    pub(super) fn note_solution(&mut self) {
        let (Self::Free { witness: guide, .. } | Self::Lexicographic { from: guide }) = self;
        *guide = None;
    }
}

#[inline(never)]
fn advised(
    witness: &Option<Grid>,
    shuffle: &mut Option<Box<ChaCha8Rng>>,
    cell: Index,
    untried: DigitSet,
) -> Option<Digit> {
    let advice =
        witness.as_ref().map(|grid| grid.digit_at(cell)).filter(|&digit| untried.contains(digit));
    advice.or_else(|| shuffle.as_mut().map_or(untried.first(), |rng| untried.choose(rng)))
}
