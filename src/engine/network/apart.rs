//! Each rule's propagators kept apart, for saying which rule takes a candidate.

use std::iter::zip;
use std::sync::Arc;

use super::compile::Builder;
use super::constraint::Constraint;
use super::differ::Differ;
use super::lower::{lower_all, lower_units};
use crate::engine::propagators::{DeadEnd, Domains, Mask, Meter, Propagator};
use crate::model::{DigitSet, HasRules, Rules, Shape, UnitsOnly};

pub(crate) struct RulesApart<M = u128> {
    shape: Shape,
    /// In the order of the rules. One that is only units has none.
    propagators: Vec<Vec<Arc<dyn Propagator<M>>>>,
    state_count: usize,
}

impl<M: Mask> RulesApart<M> {
    pub fn of(subject: &impl HasRules) -> Self {
        let rules = subject.rule_set();
        if UnitsOnly::prove(subject).is_some() {
            return Self { shape: rules.shape(), propagators: Vec::new(), state_count: 0 };
        }
        Self::beside(&lower_units(&rules.units()), rules)
    }

    /// They may count on the `units`, which others must see to.
    pub(super) fn beside(units: &[Constraint], rules: &Rules) -> Self {
        let shape = rules.shape();
        let lowered = lower_all(rules);
        let differ = Differ::new(shape.area(), units.iter().chain(lowered.iter().flatten()));
        let mut builder = Builder::new(shape, &differ);
        let compile = |own: Vec<Constraint>| {
            own.into_iter().map(|each| builder.compile(each).into_propagator()).collect()
        };
        let propagators = lowered.into_iter().map(compile).collect();
        Self { shape, propagators, state_count: builder.state_count }
    }

    /// Narrows the cells' candidates, of which each has some, by the first rule that can, and gives
    /// that rule's place. `Err` has the place of a rule that cannot be met.
    pub fn narrow(&self, candidates: &mut [DigitSet]) -> Result<Option<usize>, usize> {
        if self.propagators.is_empty() {
            return Ok(None);
        }
        let mut domains = self.domains(candidates);
        let mut meter = Meter::new(self.shape);
        for (place, own) in self.propagators.iter().enumerate() {
            if settle(own, &mut domains, &mut meter).map_err(|_| place)? {
                zip(candidates, &domains.masks).for_each(|(set, mask)| *set = mask.to_set());
                return Ok(Some(place));
            }
        }
        Ok(None)
    }

    /// Whether all rules are entailed by candidates that `narrow` leaves as they are.
    #[cfg(test)]
    pub(super) fn are_entailed(&self, candidates: &[DigitSet]) -> bool {
        let domains = self.domains(candidates);
        self.propagators.iter().flatten().all(|propagator| propagator.is_entailed(&domains))
    }

    fn domains(&self, candidates: &[DigitSet]) -> Domains<M> {
        let masks = candidates.iter().map(|&set| M::from_set(set)).collect();
        Domains::new(masks, self.state_count).ok().expect("each cell has a candidate")
    }
}

/// Runs propagators until they change nothing, and says whether they changed anything.
fn settle<M: Mask>(
    propagators: &[Arc<dyn Propagator<M>>],
    domains: &mut Domains<M>,
    meter: &mut Meter,
) -> Result<bool, DeadEnd> {
    let start = domains.masks.clone();
    loop {
        let before = domains.masks.clone();
        propagators.iter().try_for_each(|propagator| meter.run(&**propagator, domains))?;
        if domains.masks == before {
            return Ok(before != start);
        }
    }
}
