//! The few kinds of constraint that all rules come down to.
//!
//! They speak of digits by their numbers from 1. Only the totals of the kinds that lie along a line, and what
//! a cell counts, are [values](crate::Shape::values).

use std::rc::Rc;
use std::sync::Arc;

use crate::engine::propagators::{Diagram, Ground};
use crate::model::{Digit, DigitSet, Index};

/// For each digit of one cell, the digits that it allows the other.
pub(crate) type Relation = Rc<[DigitSet]>;

#[derive(Clone)]
pub(crate) enum Constraint {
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
    /// Each digit, and the least and the most times that it occurs.
    Contains(Vec<Index>, Vec<(Digit, (usize, usize))>),
    /// The cells of equal parts, and the length of one.
    SameDigits(Vec<Index>, usize),
    Circles(Vec<Index>),
    /// The first cell counts the different digits in the others.
    CountDistinct(Vec<Index>),
    Diagram(Vec<Index>, Arc<Diagram>),
    /// All constraints of some alternative hold.
    AnyOf(Vec<Vec<Constraint>>),
    /// The cells that hold these digits form one area.
    Area(Vec<Index>, DigitSet, Ground),
    /// The cells with one label form an area, in which no digit repeats.
    Regions {
        cells: Vec<Index>,
        labels: Vec<Index>,
        ground: Ground,
    },
    /// A cell's number plus an offset is how many cells of the arms, after their common start, hold its digit
    /// without a break.
    Reach {
        counter: Index,
        offset: i64,
        arms: Vec<Vec<Index>>,
    },
}

impl Constraint {
    pub fn among(cell: Index, digits: DigitSet) -> Self {
        Self::Cases(vec![cell], [digits].into())
    }
}

/// A sum of cells, each times its weight, and its total.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Equation {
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

    /// For a total of values, where each digit's number is `shift` above its value.
    pub fn of_values(
        terms: impl IntoIterator<Item = (Index, i64)>,
        total: i64,
        shift: i64,
    ) -> Self {
        let Self { terms, total } = Self::new(terms, total);
        Self { total: total + shift * terms.iter().map(|(_, weight)| weight).sum::<i64>(), terms }
    }

    /// Two parts have the same total.
    pub fn balance(left: &[Index], right: &[Index], shift: i64) -> Self {
        let weighted =
            |cells: &[Index], weight| cells.iter().map(|&cell| (cell, weight)).collect::<Vec<_>>();
        Self::of_values([weighted(left, 1), weighted(right, -1)].concat(), 0, shift)
    }

    /// The same in fewer cells, where other equations hold. The one that saves most is taken away first.
    pub fn shortened(&self, known: &[Self], area: usize) -> Self {
        let mut weights = vec![0; area];
        self.terms.iter().for_each(|&(cell, weight)| weights[usize::from(cell)] = weight);
        let mut total = self.total;
        for _ in 0..self.terms.len() {
            let best =
                known.iter().max_by_key(|other| gains(&weights, &other.terms).into_iter().max());
            let Some(taken) =
                best.and_then(|best| Some(take_away(&mut weights, &best.terms)? * best.total))
            else {
                break;
            };
            total -= taken;
        }
        Self::new((0..).zip(weights), total)
    }

    pub fn cells(&self) -> Vec<Index> {
        self.terms.iter().map(|&(cell, _)| cell).collect()
    }
}

/// How much less weight is left after taking away a sum, and after taking away its opposite.
fn gains(weights: &[i64], terms: &[(Index, i64)]) -> [i64; 2] {
    let mut gains = [0, 0];
    for &(cell, weight) in terms {
        let old = weights[usize::from(cell)];
        gains[0] += old.abs() - (old - weight).abs();
        gains[1] += old.abs() - (old + weight).abs();
    }
    gains
}

/// Takes away a sum, or its opposite, if that leaves less. It gives the factor.
pub(super) fn take_away(weights: &mut [i64], terms: &[(Index, i64)]) -> Option<i64> {
    let (factor, _) = [1, -1].into_iter().zip(gains(weights, terms)).find(|&(_, gain)| gain > 0)?;
    terms.iter().for_each(|&(cell, weight)| weights[usize::from(cell)] -= factor * weight);
    Some(factor)
}

/// The digits from 1 to `digit_count` that pass a test.
pub(crate) fn numbers_where(digit_count: usize, mut test: impl FnMut(i64) -> bool) -> DigitSet {
    DigitSet::from_bits(
        (0..digit_count).filter(|&bit| test(bit as i64 + 1)).map(|bit| 1 << bit).sum(),
    )
}

pub(crate) fn relation(digit_count: usize, allows: impl Fn(i64, i64) -> bool) -> Relation {
    (1..=digit_count as i64).map(|a| numbers_where(digit_count, |b| allows(a, b))).collect()
}
