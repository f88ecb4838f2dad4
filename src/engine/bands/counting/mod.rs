//! Band counting: counting and sampling the solutions of a 9×9 without visiting them. docs/counting.md has the
//! method in full.
//!
//! A band meets the others only through the digit sets of its columns. So choose those sets for
//! each stack, multiply the three bands' numbers of fillings, and sum over all choices:
//!
//! ```text
//!             lane stack   outer stack   inner stack
//!   band 0        a0            b0            c0        F0(a0, b0, c0)
//!   band 1        a1            b1            c1      × F1(a1, b1, c1)
//!   band 2        a2            b2            c2      × F2(a2, b2, c2)
//! ```
//!
//! [`stack`] lists a stack's choices, [`fill_counts`] computes `F`, [`plan`] gives each stack its
//! role, [`sum`] adds up, and [`draw`] samples from the same terms. [`top`] is a short cut for
//! puzzles whose givens all lie in the top band, and [`empty`] one for sampling the blank grid.

mod class;
mod draw;
mod empty;
mod fill_counts;
mod plan;
mod stack;
mod sum;
mod top;

pub(crate) use draw::Weights;
pub(crate) use empty::AnyGrid;
pub(crate) use plan::Plan;
pub(crate) use top::{TopBand, TopWeights};

use crate::engine::Problem;
use crate::engine::bands::Mask;
use crate::model::{Classic, Index};

#[cfg(test)]
mod tests;

/// The cycles of vector work that count as one step of a budget.
const CYCLES_A_STEP: u64 = 512;

/// The candidates of a 9×9, by row and column.
#[derive(Clone, Copy)]
struct Masks([[Mask; 9]; 9]);

impl Masks {
    fn of(problem: Classic<Problem>) -> Self {
        let marks = |row, column| problem.marks().get((9 * row + column) as Index).bits() as Mask;
        Self(std::array::from_fn(|row| std::array::from_fn(|column| marks(row, column))))
    }

    fn transposed(&self) -> Self {
        Self(std::array::from_fn(|row| self.0.map(|line| line[row])))
    }

    fn band(&self, band: usize) -> [[Mask; 9]; 3] {
        [0, 1, 2].map(|row| self.0[3 * band + row])
    }
}
