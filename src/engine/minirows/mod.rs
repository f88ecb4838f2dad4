//! Minirow counting: counting and sampling the solutions of a 6×6 or an 8×8 without visiting them.
//! docs/counting.md has the method in full.
//!
//! With boxes of two rows there are two stacks, and one set of digits fixes all four minirows of a band:
//!
//! ```text
//!        S    | not S
//!      not S  |   S
//! ```
//!
//! Given that set for every band, the rows and boxes hold, and each stack only has to order its minirows so
//! that its columns do. [`stack`] lists a stack's ways to do so, [`sum`] multiplies the two stacks' counts and
//! adds up over the sets, and [`draw`] samples from the same terms.

mod draw;
mod stack;
mod sum;

pub(crate) use draw::Weights;
use itertools::Itertools;
pub(crate) use sum::Plan;

use crate::engine::Problem;
use crate::model::{Ruleless, Shape};

/// A 6×6 gets a fourth band, with one way to fill it and no digits.
const BANDS: usize = 4;

/// A set of digits, bit 0 for digit 1.
type Mask = u8;

/// Which digits a band has in its top left minirow, as an index into [`Masks::minirows`].
type Minirow = usize;
type Minirows = u128;
const MAX_MINIROWS: usize = 70;

pub(crate) fn suits(shape: Shape) -> bool {
    shape.has_boxes() && [6, 8].contains(&shape.side())
}

/// The candidates, turned so that boxes have two rows.
struct Masks {
    shape: Shape,
    is_transposed: bool,
    width: usize,
    cells: Vec<Vec<Mask>>,
    /// All sets of half the digits.
    minirows: Vec<Mask>,
}

impl Masks {
    fn of(problem: Ruleless<Problem>) -> Self {
        let shape = problem.shape();
        let side = shape.side() as u8;
        let is_transposed = shape.box_rows() != 2;
        let marks = |row: u8, column: u8| {
            let cell = if is_transposed { column * side + row } else { row * side + column };
            problem.marks().get(cell.into()).bits() as Mask
        };
        let cells =
            (0..side).map(|row| (0..side).map(|column| marks(row, column)).collect()).collect();
        let sets = 0..=shape.digits().bits() as Mask;
        let minirows = sets.filter(|set| 2 * set.count_ones() == u32::from(side)).collect_vec();
        Self { shape, is_transposed, width: shape.side() / 2, cells, minirows }
    }
}
