//! Locked candidates, for any group: a digit that the group must hold leaves each cell that sees all
//! of the digit's places in it. A cell *sees* those from which it must differ.

use super::{Domains, Index, Mask, Narrowing, Propagator};
use crate::model::Lists;

/// The cells outside a group that see two or more of it.
pub(crate) struct Sight {
    pub cells: Vec<Index>,
    /// Those that see the same part, and for each such view, the cells of the group that it does not see.
    pub viewers: Lists<Index>,
    pub unseen: Lists<Index>,
}

impl Sight {
    /// For a group whose digits may tell nothing to others.
    pub fn unseen(cells: &[Index]) -> Self {
        let none = || std::iter::empty::<[Index; 0]>().collect();
        Self { cells: cells.to_vec(), viewers: none(), unseen: none() }
    }

    pub(super) fn cost_of_lock(&self) -> u64 {
        self.unseen.iter().map(|cells| cells.len() as u64).sum()
    }

    #[inline]
    pub(super) fn lock<M: Mask>(&self, held: M, domains: &mut Domains<M>) -> Narrowing {
        if held.is_empty() {
            return Ok(());
        }
        for (view, unseen) in self.unseen.iter().enumerate() {
            let locked = held & !domains.union(unseen);
            if !locked.is_empty() {
                domains.keep_in_all(&self.viewers[view], !locked)?;
            }
        }
        Ok(())
    }
}

/// For a unit, which holds all of its candidates.
impl<M: Mask> Propagator<M> for Sight {
    fn cells(&self) -> &[Index] {
        &self.cells
    }

    fn narrow(&self, domains: &mut Domains<M>) -> Narrowing {
        let masks = self.cells.iter().map(|&cell| domains.get(cell));
        let open = masks.fold(M::NONE, |open, mask| open | mask ^ mask.if_fixed());
        self.lock(open, domains)
    }

    fn cost(&self, _: &Domains<M>) -> u64 {
        self.cells.len() as u64 + self.cost_of_lock()
    }
}
