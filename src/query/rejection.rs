//! Uniform solutions under rules, from those of a base without them. A grid of the base is taken if it obeys
//! the rules, or where their fillings can be listed, [renamed](Fillings::adapt) so that it does.

use rand::prelude::*;

use super::descent::rough_count;
use super::inquiry::Inquiry;
use super::sample::{Cost, Sampler, Summing};
use crate::engine::{Fillings, LocalRules, Problem};
use crate::model::{Grid, HasRules};
use crate::runtime::{Budget, Error};

/// A draw may take about half a minute.
const MAX_STEPS_A_DRAW: f64 = (1u64 << 28) as f64;

pub(super) struct RejectionPlan {
    base: Summing,
    test: Test,
    pub cost: Cost,
}

pub(super) struct Rejection {
    base: Sampler,
    test: Test,
}

enum Test {
    Rules(Problem),
    Renaming(Fillings),
}

/// The cheapest way for a problem with about `size` solutions, if it beats a `rival` of so many steps.
pub(super) fn cheapest(
    problem: &Problem,
    size: f64,
    mut rival: f64,
    budget: &mut Budget,
) -> Result<Option<RejectionPlan>, Error> {
    let mut cheapest = None;
    // An estimate above 0 proves that there is a solution, and so that a draw ends.
    for local in LocalRules::of(problem).into_iter().filter(|_| size > 0.0) {
        let Some(base) = Summing::of(&local.base, rival, budget)? else { continue };
        let mut cost = base.cost();
        if cost.usual() >= rival {
            continue;
        }
        let mut tries = rough_count(&local.base, budget)? / size;
        let as_it_is = Cost { draw: cost.draw * tries, ..cost }.usual();
        let test = match local.fillings(as_it_is.min(rival) as u64, budget)? {
            Some(fillings) => {
                tries /= fillings.gain();
                Test::Renaming(fillings)
            }
            None => Test::Rules(problem.clone()),
        };
        cost.draw *= tries.max(1.0);
        if cost.usual() < rival && cost.draw <= MAX_STEPS_A_DRAW {
            rival = cost.usual();
            cheapest = Some(RejectionPlan { base, test, cost });
        }
    }
    Ok(cheapest)
}

impl RejectionPlan {
    /// `None` if there is no solution.
    pub fn prepare(self, inquiry: &mut Inquiry) -> Result<Option<Rejection>, Error> {
        Ok(self.base.sampler(inquiry)?.map(|base| Rejection { base, test: self.test }))
    }
}

impl Rejection {
    pub fn attempt<R: Rng + ?Sized>(&self, rng: &mut R) -> Result<Option<Grid>, Error> {
        let grid = self.base.draw(rng)?;
        Ok(match &self.test {
            Test::Rules(problem) => problem.rule_set().allow(&grid).then_some(grid),
            Test::Renaming(fillings) => fillings.adapt(&grid, rng),
        })
    }
}
