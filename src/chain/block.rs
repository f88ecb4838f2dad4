//! The solutions at the end of the chain: one grid, or all fillings of a 9×9's last band.

use std::any::Any;

use crate::band::{ALL_DIGITS, Band, Filling, Mask};
use crate::board::{Board, Branching, NineBoard};
use crate::grid::{Cell, Grid, Numbers, Padded};

const FIRST_ROW: u8 = 6;
const FIRST_CELL: usize = 9 * FIRST_ROW as usize;

/// With fewer open cells than this, links are quicker than a block.
const WORTHWHILE_OPEN_CELLS: usize = 20;

/// Solutions that are found and not yet handed over: at most 1,728.
pub(crate) struct Block {
    single: Option<Grid>,
    /// The two bands that all fillings share.
    head: Padded,
    fillings: Vec<Filling>,
    taken: usize,
}

impl Block {
    pub fn new() -> Self {
        Self { single: None, head: [0; _], fillings: Vec::new(), taken: 0 }
    }

    /// Whether the chain should end here, given the first open cell in reading order.
    #[inline]
    pub(super) fn takes_over(board: &impl Board, first_open: Cell) -> bool {
        let is_roomy = |board| {
            let Band(rows) = last_band(board);
            let open = rows.as_flattened().iter().filter(|&&digits| digits & (digits - 1) != 0);
            open.count() >= WORTHWHILE_OPEN_CELLS
        };
        first_open.row == FIRST_ROW && as_nine(board).is_some_and(is_roomy)
    }

    /// Collects the solutions of a board that is full, or that [`Self::takes_over`].
    #[inline]
    pub(super) fn fill(&mut self, board: &impl Board) {
        match as_nine(board).filter(|board| board.open_cell(Branching::ReadingOrder).is_some()) {
            Some(board) => self.fill_last_band(board),
            None => self.single = Some(board.grid()),
        }
    }

    fn fill_last_band(&mut self, board: &NineBoard) {
        self.fillings.clear();
        (self.head, self.taken) = (board.numbers(), 0);
        self.head[FIRST_CELL..].fill(0);
        // A board with open cells has had its columns and boxes checked, but not yet its rows.
        let digits = |row: &[u8]| row.iter().fold(0, |all: Mask, number| all | 1 << (number - 1));
        if self.head[..FIRST_CELL].chunks_exact(9).all(|row| digits(row) == ALL_DIGITS) {
            last_band(board).fill(&mut self.fillings);
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        usize::from(self.single.is_some()) + self.fillings.len() - self.taken
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Drops up to `most` solutions, and returns how many that was.
    pub fn discard(&mut self, most: usize) -> usize {
        let count = most.min(self.len());
        if count > 0 && self.single.take().is_none() {
            self.taken += count;
        }
        count
    }

    /// Keeps only the first `count` solutions.
    pub fn truncate(&mut self, count: usize) {
        self.single.take_if(|_| count == 0);
        self.fillings.truncate(self.taken + count);
    }

    /// How many solutions pass a test that, once failed, fails for all later ones.
    pub fn count_while(&self, test: impl Fn(&Grid) -> bool) -> usize {
        let fillings =
            self.fillings[self.taken..].partition_point(|filling| test(&self.grid(filling)));
        fillings + usize::from(self.single.as_ref().is_some_and(&test))
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Grid> {
        let Some(filling) = self.fillings.get(self.taken) else { return self.single.take() };
        self.taken += 1;
        Some(self.grid(filling))
    }

    #[inline]
    fn grid(&self, filling: &Filling) -> Grid {
        let mut numbers = self.head;
        numbers[48..].iter_mut().zip(filling.0).for_each(|(number, own)| *number |= own);
        Grid::from_solved(Numbers::classic(numbers))
    }
}

#[inline]
fn as_nine(board: &impl Board) -> Option<&NineBoard> {
    (board as &dyn Any).downcast_ref()
}

#[inline]
fn last_band(board: &NineBoard) -> Band {
    let candidates =
        |row, column| board.candidates(Cell::new(FIRST_ROW + row, column)).bits() as Mask;
    Band([0, 1, 2].map(|row| std::array::from_fn(|column| candidates(row, column as u8))))
}
