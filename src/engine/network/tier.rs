//! Up to 64 propagators that cost about the same, and so run together.

use std::sync::Arc;

use crate::engine::propagators::{Domains, LIGHT, Mask, Meter, Narrowing, Propagator};
use crate::model::ones;

pub(crate) struct Tier<M> {
    pub(super) propagators: Vec<Arc<dyn Propagator<M>>>,
    /// A bit for each that checks a rule. The others only infer.
    pub(super) checkers: u64,
    /// The most that a call of one of them can cost.
    pub(super) cost: u64,
}

impl<M: Mask> Tier<M> {
    pub(super) const CAPACITY: usize = u64::BITS as usize;

    /// A bit for each propagator.
    pub fn all(&self) -> u64 {
        u64::MAX >> (Self::CAPACITY - self.propagators.len())
    }

    /// Runs those whose bits are set. Light ones are charged together, without being asked.
    #[inline]
    pub fn run(&self, due: u64, domains: &mut Domains<M>, meter: &mut Meter) -> Narrowing {
        let mut propagators = ones(due).map(|number| &*self.propagators[number]);
        if self.cost > LIGHT {
            return propagators.try_for_each(|propagator| meter.run(propagator, domains));
        }
        meter.charge(self.cost * u64::from(due.count_ones()));
        propagators.try_for_each(|propagator| propagator.narrow(domains))
    }
}
