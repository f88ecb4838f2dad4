//! Digits that a puzzle does not tell apart. Permuting them turns solutions into solutions.

use rand::prelude::*;

use super::{Digit, DigitSet, Grid, Numbers, Puzzle};

/// The sets of two or more digits that every cell allows all or none of.
#[derive(Clone)]
pub(crate) struct Twins(Vec<DigitSet>);

impl Twins {
    pub fn of(puzzle: &Puzzle) -> Self {
        let mut sets = vec![puzzle.shape().digits()];
        for marks in puzzle.shape().cells().map(|cell| puzzle.marks(cell)) {
            if sets.iter().any(|&set| ![set, DigitSet::EMPTY].contains(&(set & marks))) {
                let halves = sets.iter().flat_map(|&set| [set & marks, set - marks]);
                sets = halves.filter(|set| set.len() > 1).collect();
            }
        }
        Self(sets)
    }

    pub fn sets(&self) -> &[DigitSet] {
        &self.0
    }

    /// A digit and its twins.
    pub fn with(&self, digit: Digit) -> DigitSet {
        self.0.iter().copied().find(|set| set.contains(digit)).unwrap_or(digit.into())
    }

    /// A solution with each set of twins permuted uniformly at random.
    pub fn shuffle<R: Rng + ?Sized>(&self, grid: &Grid, rng: &mut R) -> Grid {
        let mut labels: Vec<u8> = (0..=grid.shape().side() as u8).collect();
        for &set in &self.0 {
            let mut shuffled: Vec<_> = set.iter().collect();
            shuffled.shuffle(rng);
            set.iter().zip(shuffled).for_each(|(old, new)| labels[old.index() + 1] = new.get());
        }
        let numbers = grid.numbers().as_slice().iter().map(|&number| labels[usize::from(number)]);
        Grid::from_solved(Numbers::collect(grid.shape(), numbers))
    }
}

impl Puzzle {
    /// The puzzle with the first unit that lacks only twins filled in, and how many of this
    /// puzzle's solutions each of its own stands for, up to `u128::MAX`.
    pub(crate) fn without_twins(&self) -> (Self, u128) {
        let (shape, twins, mut puzzle) = (self.shape(), Twins::of(self), self.clone());
        for cells in shape.units().map(|unit| shape.cells_of(unit)) {
            let missing = shape.digits() - cells.clone().filter_map(|c| self.given(c)).collect();
            let blanks = cells.filter(|&cell| self.given(cell).is_none());
            if twins.0.contains(&missing)
                && blanks.clone().count() == missing.len()
                && blanks.clone().all(|cell| self.marks(cell) & missing == missing)
            {
                blanks.zip(missing).for_each(|(cell, digit)| puzzle.set(cell, Some(digit)));
                return (puzzle, (1..=missing.len() as u128).fold(1, u128::saturating_mul));
            }
        }
        (puzzle, 1)
    }
}
