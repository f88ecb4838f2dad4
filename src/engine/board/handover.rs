//! The variant board, which hands the rest over to a board without rules once no rule can fail any more.
//! A cage in the first box thus costs nothing below it. While pairs and peers are all that still
//! bind, it can [list](Listing) the last two bands as a block.

use super::{Board, Branching, VariantBoard};
use crate::engine::cover::Listing;
use crate::engine::propagators::BLOCK;
use crate::engine::{Guess, Problem, load};
use crate::model::{Digit, DigitSet, Grid, Index, Shape};

/// With fewer open cells, the search is over before the other board has paid for its loading. That of
/// any other shape takes far longer to load.
const MIN_OPEN_CELLS_OF_CLASSIC: usize = 24;
const MIN_OPEN_CELLS: usize = 28;

/// With fewer open cells, links are quicker than a block.
const MIN_LISTED_CELLS: usize = 16;

#[derive(Clone)]
pub(crate) struct HandoverBoard {
    variant: VariantBoard<u16>,
    /// It takes the placements after those of the variant board.
    ruleless: Option<Box<dyn Board>>,
    ruleless_placements: usize,
    min_open_cells: usize,
    /// The first cell of the last two bands, or past the end if the grid is too large for a listing.
    last_bands: Index,
    listing: Listing,
}

impl HandoverBoard {
    /// The board of a problem, or `None` if it is seen at once to have no solution.
    pub fn load(problem: &Problem) -> Option<Self> {
        let shape = problem.shape();
        let mut board = Self {
            variant: VariantBoard::load_small(problem)?,
            ruleless: None,
            ruleless_placements: 0,
            min_open_cells: match shape {
                Shape::CLASSIC => MIN_OPEN_CELLS_OF_CLASSIC,
                _ if !shape.is_standard() => usize::MAX,
                _ => MIN_OPEN_CELLS.max(shape.area() / 2),
            },
            last_bands: last_bands(shape) as Index,
            listing: Listing::default(),
        };
        board.hand_over_if_entailed().then_some(board)
    }

    /// Returns `false` if the other board sees a contradiction.
    fn hand_over_if_entailed(&mut self) -> bool {
        if self.variant.open_cells() < self.min_open_cells || !self.variant.are_rules_entailed() {
            return true;
        }
        self.ruleless = load(&Problem::ruleless(self.variant.marks()));
        self.ruleless.is_some()
    }

    #[inline]
    fn current(&self) -> &dyn Board {
        self.ruleless.as_deref().unwrap_or(&self.variant)
    }
}

/// Without boxes, a band is as high as the squarest boxes would be.
fn last_bands(shape: Shape) -> usize {
    if shape.area() > BLOCK || !shape.is_standard() {
        return shape.area();
    }
    let height = if shape.has_boxes() { shape.box_rows() } else { shape.row_count().isqrt() };
    shape.row_count().saturating_sub(2 * height).max(1) * shape.column_count()
}

impl Board for HandoverBoard {
    fn shape(&self) -> Shape {
        self.variant.shape()
    }

    fn open_cell(&self, branching: Branching) -> Option<Index> {
        self.current().open_cell(branching)
    }

    fn candidates(&self, cell: Index) -> DigitSet {
        self.current().candidates(cell)
    }

    fn split(&self, guesses: &mut Vec<Guess>) {
        self.current().split(guesses);
    }

    fn place(&mut self, cell: Index, digit: Digit) -> bool {
        if let Some(ruleless) = &mut self.ruleless {
            let fits = ruleless.place(cell, digit);
            self.ruleless_placements += usize::from(fits);
            return fits;
        }
        if !self.variant.place(cell, digit) {
            return false;
        }
        let fits = self.hand_over_if_entailed();
        if !fits {
            self.variant.undo();
        }
        fits
    }

    fn undo(&mut self) {
        match &mut self.ruleless {
            Some(ruleless) if self.ruleless_placements > 0 => {
                ruleless.undo();
                self.ruleless_placements -= 1;
            }
            _ => {
                self.ruleless = None;
                self.variant.undo();
            }
        }
    }

    fn take_steps(&mut self) -> u64 {
        self.variant.take_steps() + self.listing.take_steps()
    }

    fn forget_history(&mut self) {
        self.variant.forget_history();
        if let Some(ruleless) = &mut self.ruleless {
            ruleless.forget_history();
        }
    }

    fn grid(&self) -> Grid {
        self.current().grid()
    }

    fn is_at_last_band(&mut self, branching: Branching, next: Index) -> bool {
        match &mut self.ruleless {
            Some(ruleless) => ruleless.is_at_last_band(branching, next),
            None => {
                branching == Branching::ReadingOrder
                    && next >= self.last_bands
                    && self.variant.open_cells() >= MIN_LISTED_CELLS
                    && self.listing.try_list(self.variant.network(), self.variant.first_block())
            }
        }
    }

    fn solutions(&self, grids: &mut Vec<Grid>) {
        if self.ruleless.is_none() && self.variant.open_cells() > 0 {
            return self.listing.solutions(self.shape(), grids);
        }
        self.current().solutions(grids);
    }
}
