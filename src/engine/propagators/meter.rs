//! What propagation costs. It bounds the work of one placement, and tells the budget afterwards.
//!
//! Work is counted and never timed, so a board prunes alike on every machine and under every budget.

use super::{Domains, Mask, Narrowing, Propagator};
use crate::model::Shape;

/// A call of at most so many operations is always made.
pub(crate) const LIGHT: u64 = 1 << 14;

/// What dearer calls may come to while one link tries all its digits, which is without a pause.
const MAX_WITHOUT_PAUSE: u64 = 1 << 27;

/// Ordinary propagation takes fewer, and is covered by the step of its guess.
const OPERATIONS_A_STEP: u64 = 1 << 14;

#[derive(Clone)]
pub(crate) struct Meter {
    /// What dear calls may cost in one placement, and what is left of that.
    full_fuel: u64,
    fuel: u64,
    /// The operations that have not been taken as steps.
    operations: u64,
}

impl Meter {
    pub fn new(shape: Shape) -> Self {
        let full_fuel = MAX_WITHOUT_PAUSE / shape.digit_count() as u64;
        Self { full_fuel, fuel: full_fuel, operations: 0 }
    }

    /// Begins a placement.
    #[inline]
    pub fn refuel(&mut self) {
        self.fuel = self.full_fuel;
    }

    #[inline]
    pub fn charge(&mut self, operations: u64) {
        self.operations += operations;
    }

    /// Runs a propagator, unless that is too dear and can wait until more of its cells are fixed.
    pub fn run<M: Mask>(
        &mut self,
        propagator: &dyn Propagator<M>,
        domains: &mut Domains<M>,
    ) -> Narrowing {
        self.charge(propagator.cells().len() as u64);
        let cost = propagator.cost(domains);
        if cost > self.fuel.max(LIGHT) && !domains.are_fixed(propagator.cells()) {
            return Ok(());
        }
        self.fuel = self.fuel.saturating_sub(cost);
        self.charge(cost);
        propagator.narrow(domains)
    }

    #[inline]
    pub fn take_steps(&mut self) -> u64 {
        let steps = self.operations / OPERATIONS_A_STEP;
        self.operations %= OPERATIONS_A_STEP;
        steps
    }
}
