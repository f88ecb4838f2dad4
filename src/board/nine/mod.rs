//! The 9×9 board, in vector registers. The kernels are written once and compiled for each level
//! of CPU; all levels compute the same bits, so they branch alike.

mod branch;
mod convert;
mod lanes;
mod propagate;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use self::lanes::{Lanes, Vector, indices, three};
use super::{Board, Branching};
use crate::grid::{Cell, Digit, DigitSet, Grid, Numbers, Padded, Puzzle, Shape};

const USUAL_DEPTH: usize = 16;

#[derive(Clone)]
pub(crate) struct NineBoard {
    level: Level,
    start: Lanes,
    /// The board after each placement. At 288 bytes, a copy is cheaper than a trail.
    history: Vec<Lanes>,
}

impl NineBoard {
    fn load_for(level: Level, puzzle: &Puzzle) -> Option<Self> {
        let start = dispatch!(level, simd => {
            Some(Lanes::store(propagate::propagate(convert::starting_candidates(simd, puzzle))?))
        })?;
        Some(Self { level, start, history: Vec::new() })
    }

    #[inline]
    fn current(&self) -> &Lanes {
        self.history.last().unwrap_or(&self.start)
    }

    #[cfg_attr(optimized, inline(always))]
    fn place_with<S: Simd>(&mut self, simd: S, cell: Cell, digit: Digit) -> bool {
        let (index, guess) = (Shape::CLASSIC.index(cell) as u16, 1u16 << digit.index());
        let before = self.current().load(simd);
        let guessed = three!(|r| three!(|c| {
            indices(simd, r, c).simd_eq(index).select(Vector::splat(simd, guess), before[r][c])
        }));
        let Some(after) = propagate::propagate(guessed) else { return false };
        if self.history.capacity() == 0 {
            self.history.reserve(USUAL_DEPTH);
        }
        self.history.push(Lanes::store(after));
        true
    }

    /// The numbers in reading order; only those of solved cells mean anything.
    pub fn numbers(&self) -> Padded {
        dispatch!(self.level, simd => convert::numbers(self.current().load(simd)))
    }
}

impl Board for NineBoard {
    fn load(puzzle: &Puzzle) -> Option<Self> {
        Self::load_for(Level::new(), puzzle)
    }

    fn shape(&self) -> Shape {
        Shape::CLASSIC
    }

    fn open_cell(&self, branching: Branching) -> Option<Cell> {
        dispatch!(self.level, simd => branch::open_cell(self.current().load(simd), branching))
            .map(|index| Shape::CLASSIC.cell(index))
    }

    #[inline]
    fn candidates(&self, cell: Cell) -> DigitSet {
        DigitSet::from_bits(self.current().get(cell).into())
    }

    fn place(&mut self, cell: Cell, digit: Digit) -> bool {
        dispatch!(self.level, simd => self.place_with(simd, cell, digit))
    }

    #[inline]
    fn undo(&mut self) {
        self.history.pop().expect("there is a placement to undo");
    }

    fn forget_history(&mut self) {
        self.start = *self.current();
        self.history.clear();
    }

    fn grid(&self) -> Grid {
        Grid::from_solved(Numbers::classic(self.numbers()))
    }
}

#[cfg(test)]
mod tests;
