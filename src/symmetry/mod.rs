//! Changes that turn solutions into solutions.
//!
//! A [move](moves) permutes bands, stacks and the lines within them, transposes where the boxes are square,
//! and renames the digits. [`minlex`] finds a puzzle's least image, and on the way the [`group`] of moves that
//! keep it. [`least`] uses that group to list solutions up to symmetry. Under rules, only the
//! [moves that keep them](rule_moves) count.

mod arrangement;
mod canonical;
mod classes;
mod group;
mod interchangeable;
mod least;
mod lines;
mod minlex;
mod moves;
mod nibbles;
mod rule_maps;
mod rule_moves;
mod structure;

pub use canonical::Canonical;
pub use classes::Classes;
pub(crate) use group::Group;
pub(crate) use interchangeable::{Interchangeable, renaming};
pub(crate) use least::{Least, renamed_digits};
pub(crate) use lines::CellMap;
pub use moves::Move;
pub(crate) use rule_moves::RuleMoves;
use structure::Structure;

use crate::model::Shape;

/// A puzzle's least image is looked for up to this side, where a line still fits in a word.
const MAX_SIDE: usize = 16;

fn can_transpose(shape: Shape) -> bool {
    shape.band_height() == shape.box_columns()
}
