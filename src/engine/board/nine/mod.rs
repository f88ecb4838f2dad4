//! The 9×9 board, in vector registers. The kernels are written once and compiled for each level
//! of CPU; all levels compute the same bits, so they branch alike.

mod branch;
mod convert;
mod endgame;
mod lanes;
mod last_band;
mod triads;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use self::endgame::Endgame;
use self::lanes::{Lanes, Vector, Vectors, indices, three};
use super::{Board, Branching};
use crate::model::{Cell, Classic, Digit, DigitSet, Grid, Numbers, Padded, Shape};
use crate::runtime::simd;

const USUAL_DEPTH: usize = 16;

#[derive(Clone)]
pub(crate) struct NineBoard {
    level: Level,
    start: State,
    /// The state after each placement. At 290 bytes, a copy is cheaper than a trail.
    history: Vec<State>,
    /// The placements after the last state, once that has few enough open cells.
    endgame: Option<Box<Endgame>>,
}

#[derive(Clone, Copy)]
struct State {
    lanes: Lanes,
    open_cells: u16,
}

impl State {
    #[cfg_attr(optimized, inline(always))]
    fn propagated<S: Simd>(cells: Vectors<S>) -> Option<Self> {
        let (cells, open_cells) = triads::propagate(cells)?;
        Some(Self { lanes: Lanes::store(cells), open_cells })
    }
}

impl NineBoard {
    /// The board of a puzzle, or `None` if it is seen at once to have no solution.
    pub fn load(puzzle: Classic) -> Option<Self> {
        let level = simd::level();
        let start = dispatch!(level, simd => State::propagated(convert::starting_candidates(simd, &puzzle)))?;
        Some(Self { level, start, history: Vec::new(), endgame: None })
    }

    #[inline]
    fn current(&self) -> &State {
        self.history.last().unwrap_or(&self.start)
    }

    /// The endgame, if it is ahead of the last state.
    #[inline]
    fn endgame(&self) -> Option<&Endgame> {
        self.endgame.as_deref().filter(|endgame| endgame.has_placements())
    }

    #[inline]
    fn open_cells(&self) -> usize {
        self.endgame().map_or(self.current().open_cells.into(), Endgame::open_cells)
    }

    #[cfg_attr(optimized, inline(always))]
    fn place_with<S: Simd>(&mut self, simd: S, cell: Cell, digit: Digit) -> Option<()> {
        if self.history.capacity() == 0 {
            self.history.reserve(USUAL_DEPTH);
        }
        let (index, guess) = (Shape::CLASSIC.index(cell) as u16, 1u16 << digit.index());
        let before = self.current().lanes.load(simd);
        self.history.push(State::propagated(three!(|r| three!(|c| {
            indices(simd, r, c).simd_eq(index).select(Vector::splat(simd, guess), before[r][c])
        })))?);
        Some(())
    }

    fn place_early(&mut self, cell: Cell, digit: Digit) -> bool {
        let State { lanes, open_cells } = self.history.last().unwrap_or(&self.start);
        if usize::from(*open_cells) > endgame::MAX_CELLS {
            return dispatch!(self.level, simd => self.place_with(simd, cell, digit)).is_some();
        }
        let endgame = self.endgame.get_or_insert_with(|| Box::new(Endgame::new()));
        dispatch!(self.level, simd => endgame.begin(simd, lanes));
        endgame.place(self.level, cell, digit)
    }

    fn cell_to_guess(&self, branching: Branching) -> Cell {
        let lanes = &self.current().lanes;
        Shape::CLASSIC
            .cell(dispatch!(self.level, simd => branch::open_cell(lanes.load(simd), branching)))
    }

    /// The numbers in reading order; only those of solved cells mean anything.
    fn numbers(&self) -> Padded {
        match self.endgame() {
            Some(endgame) => dispatch!(self.level, simd => endgame.numbers(simd)),
            None => {
                dispatch!(self.level, simd => convert::numbers(self.current().lanes.load(simd)))
            }
        }
    }
}

impl Board for NineBoard {
    fn shape(&self) -> Shape {
        Shape::CLASSIC
    }

    #[inline]
    fn open_cell(&self, branching: Branching) -> Option<Cell> {
        match self.endgame() {
            Some(endgame) => endgame.open_cell(branching),
            None => (self.current().open_cells > 0).then(|| self.cell_to_guess(branching)),
        }
    }

    #[inline]
    fn candidates(&self, cell: Cell) -> DigitSet {
        let late = self.endgame().and_then(|endgame| endgame.candidates(cell));
        DigitSet::from_bits(late.unwrap_or_else(|| self.current().lanes.get(cell)).into())
    }

    #[inline]
    fn place(&mut self, cell: Cell, digit: Digit) -> bool {
        match &mut self.endgame {
            Some(endgame) if endgame.has_begun() => endgame.place(self.level, cell, digit),
            _ => self.place_early(cell, digit),
        }
    }

    #[inline]
    fn undo(&mut self) {
        match &mut self.endgame {
            Some(endgame) if endgame.has_placements() => endgame.undo(),
            endgame => {
                if let Some(endgame) = endgame {
                    endgame.end();
                }
                self.history.pop().expect("there is a placement to undo");
            }
        }
    }

    fn forget_history(&mut self) {
        self.start = *self.current();
        self.history.clear();
    }

    #[inline]
    fn grid(&self) -> Grid {
        Grid::from_solved(Numbers::classic(self.numbers()))
    }

    #[inline]
    fn is_at_last_band(&self, first_open: Cell) -> bool {
        first_open.row == last_band::FIRST_ROW && self.open_cells() >= last_band::MIN_OPEN_CELLS
    }

    #[inline]
    fn solutions(&self, grids: &mut Vec<Grid>) {
        if self.open_cells() == 0 {
            grids.push(self.grid());
        } else {
            last_band::fill(&self.numbers(), |cell| self.candidates(cell), grids);
        }
    }
}

#[cfg(test)]
mod tests;
