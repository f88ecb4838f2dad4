//! The few kinds of constraint that all rules come down to.

use std::rc::Rc;

use crate::model::{DigitSet, Index};

/// For each digit of one cell, the digits that it allows the other.
pub(super) type Relation = Rc<[DigitSet]>;

#[derive(Clone)]
pub(super) enum Constraint {
    /// These cells, each named once, all differ.
    AllDifferent(Vec<Index>),
    Pair([Index; 2], Relation),
    Sum(Equation),
    /// Different digits that make one of these sets. An `AllDifferent` says the same of its cells.
    Sets(Vec<Index>, Vec<DigitSet>),
    /// Case after case, the digits that it allows each cell.
    Cases(Vec<Index>, Rc<[DigitSet]>),
    Sandwich(Vec<Index>, i64),
    XSum(Vec<Index>, i64),
    Skyscraper(Vec<Index>, u32),
    Runs {
        cells: Vec<Index>,
        total: u32,
        is_loop: bool,
    },
    Contains(Vec<Index>, Vec<u8>),
    /// The cells of equal parts, and the length of one.
    SameDigits(Vec<Index>, usize),
    Circles(Vec<Index>),
}

/// A sum of cells, each times its weight, and its total.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Equation {
    /// In reading order, each cell once, and no weight 0.
    pub terms: Vec<(Index, i64)>,
    pub total: i64,
}

impl Equation {
    pub fn new(terms: impl IntoIterator<Item = (Index, i64)>, total: i64) -> Self {
        let mut terms = Vec::from_iter(terms);
        terms.sort_unstable();
        let merged = terms.chunk_by(|a, b| a.0 == b.0);
        let merged = merged.map(|same| (same[0].0, same.iter().map(|(_, weight)| weight).sum()));
        Self { terms: merged.filter(|&(_, weight)| weight != 0).collect(), total }
    }

    /// Two parts have the same total.
    pub fn balance(left: &[Index], right: &[Index]) -> Self {
        let weighted =
            |cells: &[Index], weight| cells.iter().map(|&cell| (cell, weight)).collect::<Vec<_>>();
        Self::new([weighted(left, 1), weighted(right, -1)].concat(), 0)
    }

    pub fn cells(&self) -> Vec<Index> {
        self.terms.iter().map(|&(cell, _)| cell).collect()
    }
}

/// The digits from 1 to `digit_count` that pass a test.
pub(super) fn digits_where(digit_count: usize, mut test: impl FnMut(i64) -> bool) -> DigitSet {
    DigitSet::from_bits(
        (0..digit_count).filter(|&bit| test(bit as i64 + 1)).map(|bit| 1 << bit).sum(),
    )
}

pub(super) fn relation(digit_count: usize, allows: impl Fn(i64, i64) -> bool) -> Relation {
    (1..=digit_count as i64).map(|a| digits_where(digit_count, |b| allows(a, b))).collect()
}
