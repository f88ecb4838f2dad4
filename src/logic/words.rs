//! The sentences that `deduce` and the rating share.

use itertools::Itertools;

use crate::model::{Cell, DigitSet, Symbols, Unit, all, listed};

/// The words for digits, in some symbols.
#[derive(Clone, Copy)]
pub(super) struct Words<'a>(pub &'a Symbols);

impl Words<'_> {
    pub fn all(self, digits: impl Into<DigitSet>) -> String {
        all(digits.into().iter().map(|digit| self.0.name(digit)))
    }

    pub fn any(self, digits: DigitSet) -> String {
        listed(digits.iter().map(|digit| self.0.name(digit)), "or")
    }

    /// Cells that lose the same digits are named together.
    pub fn losses(self, removed: &[(Cell, DigitSet)]) -> String {
        let mut losses = removed.iter().map(|&(_, lost)| lost).unique().map(|lost| {
            let losers = removed.iter().filter(|(_, own)| *own == lost).map(|(cell, _)| cell);
            format!("{} cannot be {}", all(losers), self.any(lost))
        });
        losses.join("; ")
    }

    /// The same for the digits that cells keep.
    pub fn remains(self, kept: &[(Cell, DigitSet)]) -> String {
        let mut remains = kept.iter().map(|&(_, left)| left).unique().map(|left| {
            let cells = kept.iter().filter(|(_, own)| *own == left).map(|(cell, _)| cell);
            format!("{} must be {}", all(cells), self.any(left))
        });
        remains.join("; ")
    }

    pub const NAKED_SINGLE: &'static str = "the only candidate left there";

    pub fn hidden_single(self, digit: impl Into<DigitSet>, unit: Unit) -> String {
        format!("the only place for {} in {unit}", self.all(digit))
    }

    pub fn locked(self, cells: &[Cell], digit: DigitSet, unit: Unit) -> String {
        format!("the {} of {unit} is in {}", self.all(digit), listed(cells, "or"))
    }

    pub fn naked_set(self, cells: &[Cell], digits: DigitSet, unit: Unit) -> String {
        format!("{} take the {} of {unit}", all(cells), self.all(digits))
    }

    pub fn hidden_set(self, cells: &[Cell], digits: DigitSet, unit: Unit) -> String {
        format!("{} are the only places for {} in {unit}", all(cells), self.all(digits))
    }
}
