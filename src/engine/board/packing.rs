//! The general board, with an [endgame](super::endgame) where the side and the units allow one.

use std::iter::zip;

use fearless_simd::dispatch;

use super::endgame::{self, Address, WIDTH};
use super::{Board, Branching, GeneralBoard};
use crate::engine::Problem;
use crate::model::{Digit, DigitSet, Grid, Index, Numbers, Ruleless, Shape, UnitsOnly};
use crate::runtime::simd;

/// Two vectors of lanes are the last four rows of a 16×16, and all of an 8×8.
type Endgame = endgame::Endgame<2, PARTS>;

const PARTS: usize = 16 * 16 / WIDTH;

#[derive(Clone)]
pub(crate) struct PackingBoard {
    shape: Shape,
    general: GeneralBoard,
    /// The placements after those of the general board. It begins as soon as it can.
    endgame: Option<Box<Endgame>>,
}

impl PackingBoard {
    /// The board of a problem, or `None` if it is seen at once to have no solution.
    pub fn load(problem: UnitsOnly<Problem>) -> Option<Self> {
        let shape = problem.shape();
        let general = GeneralBoard::load(problem)?;
        let fits = shape.area() <= PARTS * WIDTH && Ruleless::prove(&*problem).is_some();
        let endgame = fits.then(|| Box::new(Endgame::new(simd::level(), shape)));
        let mut board = Self { shape, general, endgame };
        board.pack();
        Some(board)
    }

    fn pack(&mut self) {
        let Self { shape, general, endgame: Some(endgame) } = self else { return };
        if !(1..=Endgame::MAX_CELLS).contains(&general.open_cells()) {
            return;
        }
        let mut numbers = [[0; WIDTH]; PARTS];
        for (number, cell) in zip(numbers.as_flattened_mut(), shape.indices()) {
            *number = general.digit(cell).map_or(0, Digit::get);
        }
        let cell = |index: usize| {
            let candidates = general.candidates(index as Index).bits() as u16;
            (candidates, Address::of(*shape, index))
        };
        dispatch!(simd::level(), simd => endgame.begin(simd, &numbers, cell));
    }

    #[inline]
    fn endgame(&self) -> Option<&Endgame> {
        self.endgame.as_deref().filter(|endgame| endgame.has_begun())
    }
}

impl Board for PackingBoard {
    fn shape(&self) -> Shape {
        self.shape
    }

    #[inline]
    fn open_cell(&self, branching: Branching) -> Option<Index> {
        match self.endgame() {
            Some(endgame) => endgame.open_cell(branching),
            None => self.general.open_cell(branching),
        }
    }

    #[inline]
    fn candidates(&self, cell: Index) -> DigitSet {
        match self.endgame().and_then(|endgame| endgame.candidates(cell)) {
            Some(bits) => DigitSet::from_bits(bits.into()),
            None => self.general.candidates(cell),
        }
    }

    #[inline]
    fn place(&mut self, cell: Index, digit: Digit) -> bool {
        match &mut self.endgame {
            Some(endgame) if endgame.has_begun() => endgame.place(cell, digit),
            _ => self.general.place(cell, digit).then(|| self.pack()).is_some(),
        }
    }

    #[inline]
    fn undo(&mut self) {
        match &mut self.endgame {
            Some(endgame) if endgame.has_placements() => endgame.undo(),
            endgame => {
                endgame.iter_mut().for_each(|endgame| endgame.end());
                self.general.undo();
            }
        }
    }

    fn forget_history(&mut self) {
        self.general.forget_history();
    }

    #[inline]
    fn grid(&self) -> Grid {
        let Some(endgame) = self.endgame() else { return self.general.grid() };
        Grid::from_solved(Numbers::padded(self.shape, endgame.cells().as_flattened()))
    }

    /// A whole band of a large grid has too many fillings for a block. In its last two rows every open cell
    /// has two candidates, so the most constrained is the first.
    #[inline]
    fn is_at_last_band(&mut self, _: Branching, _: Index) -> bool {
        self.endgame().is_some_and(Endgame::is_at_last_rows)
    }

    #[inline]
    fn solutions(&self, grids: &mut Vec<Grid>) {
        match self.endgame() {
            Some(endgame) => endgame.solutions(grids),
            None => grids.push(self.general.grid()),
        }
    }
}
