//! Locked candidates, for any group: a digit that the group must hold leaves each cell that sees all
//! of the digit's places in it. A cell *sees* those from which it must differ.

use super::{Domains, Index, Mask, Narrowing, Propagator};

/// The cells outside a group that see two or more of it.
pub(crate) struct Sight {
    cells: Vec<Index>,
    views: Vec<View>,
}

/// Those that see the same part.
struct View {
    viewers: Vec<Index>,
    unseen: Vec<Index>,
}

impl Sight {
    /// From sets of outside cells, each with the cells of the group that they do not see.
    pub fn new(cells: Vec<Index>, views: impl Iterator<Item = (Vec<Index>, Vec<Index>)>) -> Self {
        Self { cells, views: views.map(|(viewers, unseen)| View { viewers, unseen }).collect() }
    }

    pub(super) fn cost_of_lock(&self) -> u64 {
        self.views.iter().map(|view| view.unseen.len() as u64).sum()
    }

    #[inline]
    pub(super) fn lock<M: Mask>(&self, held: M, domains: &mut Domains<M>) -> Narrowing {
        if held.is_empty() {
            return Ok(());
        }
        for View { viewers, unseen } in &self.views {
            let locked = held & !domains.union(unseen);
            if !locked.is_empty() {
                domains.keep_in_all(viewers, !locked)?;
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
