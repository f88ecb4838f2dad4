//! Boards: candidates, placing, propagation and undo.
//!
//! A board is always consistent as far as it can tell: a placement that leads to a contradiction
//! is refused, and a problem that starts with one gets no board.

mod distinct;
mod endgame;
mod general;
mod handover;
mod impact;
mod last_rows;
mod matching;
mod nine;
mod packing;
mod plain;
mod variant;

pub(crate) use distinct::DistinctBoard;
use dyn_clone::DynClone;
pub(crate) use general::GeneralBoard;
pub(crate) use handover::HandoverBoard;
pub(crate) use nine::NineBoard;
pub(crate) use packing::PackingBoard;
pub(crate) use plain::PlainBoard;
pub(crate) use variant::VariantBoard;

use super::Guess;
use crate::model::{Digit, DigitSet, Grid, Index, Marks, Shape};

/// Which open cell is guessed next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Branching {
    ReadingOrder,
    /// The cell that the board expects to end the search soonest.
    MostConstrained,
}

/// The state that a search shares. Placements are undone last first.
pub(crate) trait Board: DynClone + Send + 'static {
    fn shape(&self) -> Shape;

    /// The cell to guess next, or `None` when the board is a solution.
    fn open_cell(&self, branching: Branching) -> Option<Index>;

    fn candidates(&self, cell: Index) -> DigitSet;

    /// Appends guesses of which every solution agrees with exactly one, the first to try last. There are
    /// none when the board is a solution. Unlike a link, a search need not keep to one cell.
    #[inline(always)]
    fn split(&self, guesses: &mut Vec<Guess>) {
        if let Some(cell) = self.open_cell(Branching::MostConstrained) {
            let mut digits = self.candidates(cell);
            while let Some(digit) = digits.last() {
                digits.remove(digit);
                guesses.push(Guess { cell, digit });
            }
        }
    }

    /// The digit that a cell was given, guessed or forced to hold.
    fn digit(&self, cell: Index) -> Option<Digit> {
        self.candidates(cell).only()
    }

    /// Places a candidate in an open cell. On a contradiction it returns `false` and the board is as before.
    fn place(&mut self, cell: Index, digit: Digit) -> bool;

    /// Takes back the latest placement and all that it forced.
    fn undo(&mut self);

    /// The steps that propagation has cost since this was last asked, beyond one for each placement. They
    /// are charged afterwards, since a placement that gave up would lose solutions.
    #[inline]
    fn take_steps(&mut self) -> u64 {
        0
    }

    /// Lets go of what undoing the placements so far would need, which makes a copy cheap.
    fn forget_history(&mut self) {}

    /// The solution on a board without open cells.
    fn grid(&self) -> Grid;

    /// Whether [`Self::solutions`] can take over from links that try digits in ascending order, and
    /// would give the same sequence. They would take this cell next.
    #[inline]
    fn is_at_last_band(&mut self, _: Branching, _next: Index) -> bool {
        false
    }

    /// Appends, in lexicographic order, the solutions of a board that is full, or has just said that it is at its
    /// last band.
    #[inline]
    fn solutions(&self, grids: &mut Vec<Grid>) {
        grids.push(self.grid());
    }

    /// All cells' candidates.
    fn marks(&self) -> Marks {
        Marks::from_fn(self.shape(), |cell| self.candidates(cell))
    }
}

dyn_clone::clone_trait_object!(Board);
