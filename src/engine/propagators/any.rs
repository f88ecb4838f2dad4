//! Alternatives, of which one must hold. Each is tried on a copy of the candidates, and a cell keeps what
//! any of them leaves it.

use std::sync::Arc;

use super::{DeadEnd, Domains, Index, Mask, Narrowing, Propagator, State};

pub(crate) struct AnyOf<M> {
    /// All that the alternatives read or narrow, each once.
    pub cells: Vec<Index>,
    pub alternatives: Vec<Vec<Arc<dyn Propagator<M>>>>,
    /// A bit for each of the first 64 that has not failed.
    pub living: State,
}

impl<M: Mask> Propagator<M> for AnyOf<M> {
    fn cells(&self) -> &[Index] {
        &self.cells
    }

    fn narrow(&self, domains: &mut Domains<M>) -> Narrowing {
        let start = domains.spare.trials.len();
        let Domains { masks, spare, .. } = domains;
        spare.trials.extend(self.cells.iter().map(|&cell| [masks[usize::from(cell)], M::NONE]));
        let mut living = domains.state(self.living);
        let mut is_any_left = false;
        for (number, parts) in self.alternatives.iter().enumerate() {
            let bit = 1u64.unbounded_shl(number as u32);
            if living & bit != bit {
                continue;
            }
            let changes = domains.state_changes();
            let holds = parts.iter().all(|part| part.narrow(domains).is_ok());
            domains.undo_states(changes);
            let mut unsupported = M::NONE;
            for ([before, kept], &cell) in domains.spare.trials[start..].iter_mut().zip(&self.cells)
            {
                let after = std::mem::replace(&mut domains.masks[usize::from(cell)], *before);
                *kept |= after & M::all_if(holds);
                unsupported |= *before ^ *kept;
            }
            is_any_left |= holds;
            if !holds {
                living &= !bit;
            } else if unsupported.is_empty() {
                break;
            }
        }
        domains.set_state(self.living, living);
        for ([_, kept], &cell) in domains.spare.trials.drain(start..).zip(&self.cells) {
            domains.masks[usize::from(cell)] &= kept | M::all_if(!is_any_left);
        }
        if is_any_left { Ok(()) } else { Err(DeadEnd) }
    }

    fn cost(&self, domains: &Domains<M>) -> u64 {
        let parts = self.alternatives.iter().flatten().map(|part| part.cost(domains));
        parts.sum::<u64>() + (self.alternatives.len() * self.cells.len()) as u64
    }
}
