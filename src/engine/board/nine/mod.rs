//! The 9×9 board, in vector registers. The kernels are written once and compiled for each level
//! of CPU; all levels compute the same bits, so they branch alike.

mod branch;
mod convert;
mod lanes;
mod last_band;
mod triads;

use std::cell::RefCell;
use std::mem;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use self::lanes::{Lanes, Vector, Vectors, indices, three};
use super::endgame::{self, Address, WIDTH};
use super::{Board, Branching};
use crate::engine::Problem;
use crate::model::{Classic, Digit, DigitSet, Grid, Index, Marks, Numbers, Padded, Shape};
use crate::runtime::simd;

const USUAL_DEPTH: usize = 16;

/// Below the first band, fewer open cells than this are searched as a block.
const BAND_CELLS: Index = 27;

type Endgame = endgame::Endgame<1, { size_of::<Padded>() / WIDTH }>;

const ADDRESSES: [Address; 81] = {
    let mut all = [Address::NONE; 81];
    let mut index = 0;
    while index < 81 {
        all[index] = Address::of(Shape::CLASSIC, index);
        index += 1;
    }
    all
};

#[derive(Clone)]
pub(crate) struct NineBoard {
    level: Level,
    start: State,
    /// The state after each placement. At 290 bytes, a copy is cheaper than a trail.
    history: Vec<State>,
    /// The placements after the last state, once that has few enough open cells.
    endgame: Option<Box<Endgame>>,
}

thread_local! {
    /// The memory of the latest board that made a guess. Asking for more takes a tenth of a short search.
    static SPARE: RefCell<(Vec<State>, Option<Box<Endgame>>)> = const { RefCell::new((Vec::new(), None)) };
}

impl Drop for NineBoard {
    #[inline]
    fn drop(&mut self) {
        if self.history.capacity() > 0 {
            self.history.clear();
            self.endgame.iter_mut().for_each(|endgame| endgame.end());
            let _ = SPARE.try_with(|spare| {
                spare.replace((mem::take(&mut self.history), self.endgame.take()))
            });
        }
    }
}

#[derive(Clone, Copy)]
struct State {
    lanes: Lanes,
    open_cells: u16,
}

impl State {
    fn of(level: Level, marks: &Marks) -> Option<Self> {
        dispatch!(level, simd => Self::propagated(convert::starting_candidates(simd, marks)))
    }

    #[cfg_attr(optimized, inline(always))]
    fn propagated<S: Simd>(cells: Vectors<S>) -> Option<Self> {
        let (cells, open_cells) = triads::propagate(cells)?;
        Some(Self { lanes: Lanes::store(cells), open_cells })
    }
}

impl NineBoard {
    /// The board of a problem, or `None` if it is seen at once to have no solution.
    #[inline]
    pub fn load(problem: Classic<Problem>) -> Option<Self> {
        let level = simd::level();
        let start = State::of(level, problem.marks())?;
        Some(Self { level, start, history: Vec::new(), endgame: None })
    }

    /// Narrows candidates in reading order by rows, columns and boxes. `None` is a contradiction.
    pub fn sweep(level: Level, cells: &mut [u16; 96]) -> Option<()> {
        dispatch!(level, simd => {
            let before = convert::gather(simd, cells);
            convert::write_changes(before, triads::propagate(before)?.0, cells);
            Some(())
        })
    }

    /// As [`Board::place`], for marks that the board's own have led to.
    pub fn narrow_to(&mut self, marks: &Marks) -> bool {
        State::of(self.level, marks).map(|state| self.history.push(state)).is_some()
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
    fn place_with<S: Simd>(&mut self, simd: S, cell: Index, digit: Digit) -> Option<()> {
        let guess = 1u16 << digit.index();
        let before = self.current().lanes.load(simd);
        self.history.push(State::propagated(three!(|r| three!(|c| {
            indices(simd, r, c).simd_eq(cell).select(Vector::splat(simd, guess), before[r][c])
        })))?);
        Some(())
    }

    fn place_early(&mut self, cell: Index, digit: Digit) -> bool {
        if self.history.capacity() == 0 {
            (self.history, self.endgame) = SPARE.try_with(RefCell::take).unwrap_or_default();
            self.history.reserve(USUAL_DEPTH);
        }
        if usize::from(self.current().open_cells) > Endgame::MAX_CELLS {
            return dispatch!(self.level, simd => self.place_with(simd, cell, digit)).is_some();
        }
        self.begin_endgame().place(cell, digit)
    }

    fn begin_endgame(&mut self) -> &mut Endgame {
        let lanes = &self.history.last().unwrap_or(&self.start).lanes;
        let new = || Box::new(Endgame::new(self.level, Shape::CLASSIC));
        let endgame = self.endgame.get_or_insert_with(new);
        let cell = |index| (lanes.get(index), ADDRESSES[index]);
        dispatch!(self.level, simd => {
            let numbers = convert::numbers(lanes.load(simd));
            let parts = numbers.as_chunks().0.try_into().expect("a grid is padded to whole vectors");
            endgame.begin(simd, parts, cell);
        });
        endgame
    }

    #[inline]
    fn fills_last_band(&self, next: Index) -> bool {
        next >= last_band::FIRST_ROW.start && self.open_cells() >= last_band::MIN_OPEN_CELLS
    }

    fn cell_to_guess(&self, branching: Branching) -> Index {
        let lanes = &self.current().lanes;
        dispatch!(self.level, simd => branch::open_cell(lanes.load(simd), branching))
    }

    /// The numbers in reading order; only those of solved cells mean anything.
    fn numbers(&self) -> Padded {
        match self.endgame() {
            Some(endgame) => {
                *endgame.cells().as_flattened().first_chunk().expect("it is padded alike")
            }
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
    fn open_cell(&self, branching: Branching) -> Option<Index> {
        match self.endgame() {
            Some(endgame) => endgame.open_cell(branching),
            None => (self.current().open_cells > 0).then(|| self.cell_to_guess(branching)),
        }
    }

    #[inline]
    fn candidates(&self, cell: Index) -> DigitSet {
        let late = self.endgame().and_then(|endgame| endgame.candidates(cell));
        DigitSet::from_bits(late.unwrap_or_else(|| self.current().lanes.get(cell.into())).into())
    }

    #[inline]
    fn place(&mut self, cell: Index, digit: Digit) -> bool {
        match &mut self.endgame {
            Some(endgame) if endgame.has_begun() => endgame.place(cell, digit),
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
    fn is_at_last_band(&mut self, branching: Branching, next: Index) -> bool {
        if branching != Branching::ReadingOrder {
            return next >= last_band::FIRST_ROW.end
                && self.endgame().is_some_and(Endgame::is_at_last_rows);
        }
        let is_small = self.open_cells() < BAND_CELLS.into() && self.endgame().is_some();
        next >= BAND_CELLS && is_small || self.fills_last_band(next)
    }

    #[inline]
    fn solutions(&self, grids: &mut Vec<Grid>) {
        match (self.open_cell(Branching::ReadingOrder), self.endgame()) {
            (None, _) => grids.push(self.grid()),
            (Some(next), Some(endgame)) if !self.fills_last_band(next) => endgame.search(grids),
            _ => last_band::fill(&self.numbers(), |cell| self.candidates(cell), grids),
        }
    }
}

#[cfg(test)]
mod tests;
