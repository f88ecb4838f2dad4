//! Solutions as exact covers, for rules that only say which cells differ. docs/counting.md has the method.
//!
//! The places of one digit make a *template*, and a grid is a cover of its cells by one template for each
//! digit. [`templates`] lists those that the rules allow, [`count`] counts covers, on a [`matrix`] once
//! few templates are left, [`plan`] saves what symmetry allows, and [`draw`] samples from the same terms.
//! [`burnside`] counts covers up to symmetry, and [`listing`] lists those of a grid's last rows.

pub(crate) mod burnside;
mod count;
mod draw;
mod listing;
mod matrix;
mod plan;
mod templates;

pub(crate) use draw::Weights;
pub(super) use listing::Listing;
pub(crate) use plan::Plan;
pub(super) use templates::Templates;

use crate::model::Shape;

/// A set of cells, by their indices.
type Cells = u128;

/// Whether a set has room for all cells, and a further one for each digit.
pub(crate) fn suits(shape: Shape) -> bool {
    shape.is_standard() && shape.area() + shape.digit_count() <= Cells::BITS as usize
}
