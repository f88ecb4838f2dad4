//! A relation between two cells, as a table from the candidates of one to those that they allow the other.

use std::sync::Arc;

use super::{Domains, Index, Mask, Narrowing, Propagator};
use crate::model::DigitSet;

pub(crate) struct Supports<M> {
    /// For each set of the first nine digits.
    by_set: Box<[M; 512]>,
    by_digit: Vec<M>,
}

impl<M: Mask> Supports<M> {
    /// From what each digit allows.
    pub fn new(rows: &[DigitSet]) -> Self {
        let by_digit: Vec<M> = rows.iter().map(|&row| M::from_set(row)).collect();
        let mut by_set = Box::new([M::NONE; 512]);
        for (bit, &row) in by_digit.iter().take(9).enumerate() {
            let (without, with) = by_set.split_at_mut(1 << bit);
            with.iter_mut().zip(without).for_each(|(with, without)| *with = *without | row);
        }
        Self { by_set, by_digit }
    }

    #[inline]
    pub fn of(&self, mask: M) -> M {
        let high = (mask & !M::below(10)).digits();
        high.fold(self.by_set[mask.low_bits()], |all, digit| {
            all | self.by_digit[digit as usize - 1]
        })
    }
}

pub(crate) struct Pair<M> {
    pub cells: [Index; 2],
    /// From each cell to the other.
    pub supports: [Arc<Supports<M>>; 2],
}

impl<M: Mask> Propagator<M> for Pair<M> {
    fn cells(&self) -> &[Index] {
        &self.cells
    }

    fn narrow(&self, domains: &mut Domains<M>) -> Narrowing {
        let Self { cells: [a, b], supports: [forth, back] } = self;
        domains.keep(*b, forth.of(domains.get(*a)))?;
        domains.keep(*a, back.of(domains.get(*b)))
    }

    fn is_entailed(&self, domains: &Domains<M>) -> bool {
        let [a, b] = self.cells.map(|cell| domains.get(cell));
        a.digits().all(|digit| self.supports[0].of(M::digit(digit)) & b == b)
    }
}
