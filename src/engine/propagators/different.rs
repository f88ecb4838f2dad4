//! Cells that are all different: naked and hidden singles.

use super::{DeadEnd, Domains, Index, Mask, Narrowing, Propagator};

pub(crate) struct AllDifferent {
    pub cells: Vec<Index>,
}

/// How often each digit is a candidate in a group of cells.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally<M> {
    pub once: M,
    pub twice: M,
    pub fixed: M,
}

impl<M: Mask> Tally<M> {
    #[inline(always)]
    pub fn with(self, mask: M) -> Self {
        let Self { once, twice, fixed } = self;
        Self { once: once | mask, twice: twice | once & mask, fixed: fixed | mask.if_fixed() }
    }
}

/// What is left of a cell's candidates, where `hidden` are the digits that must go into their only
/// place: nothing, if it is the only place for two. It has no branch, so that it runs in lanes.
#[inline(always)]
pub(super) fn leaves<M: Mask>(mask: M, fixed: M, hidden: M) -> M {
    let own = mask & hidden;
    own.if_fixed() | M::all_if(own.is_empty()) & (mask & !fixed | mask.if_fixed())
}

impl<M: Mask> Propagator<M> for AllDifferent {
    fn cells(&self) -> &[Index] {
        &self.cells
    }

    fn narrow(&self, domains: &mut Domains<M>) -> Narrowing {
        let masks = self.cells.iter().map(|&cell| domains.get(cell));
        let Tally { once, twice, fixed } = masks.fold(Tally::default(), Tally::with);
        // Every digit must go somewhere if there are just as many as cells.
        let spare_digits = once.len().checked_sub(self.cells.len()).ok_or(DeadEnd)?;
        let hidden = once & !twice & !fixed & M::all_if(spare_digits == 0);
        if (hidden | fixed & twice).is_empty() {
            return Ok(());
        }
        (self.cells.iter())
            .try_for_each(|&cell| domains.keep(cell, leaves(domains.get(cell), fixed, hidden)))
    }

    fn is_entailed(&self, domains: &Domains<M>) -> bool {
        let masks = self.cells.iter().map(|&cell| domains.get(cell));
        masks.fold(Tally::default(), Tally::with).twice.is_empty()
    }
}
