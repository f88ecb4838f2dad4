//! How many solutions a puzzle has, by the cheapest method: a bare search for a few, a walk, or a
//! [sum](super::sum), which visits none.

use super::descent::rough_count;
use super::inquiry::{Bare, Inquiry, search_bare};
use super::options::{Engine, Options};
use super::sum::{Memory, Sum};
use super::tally::{tally, tally_parts};
use super::total::Count;
use crate::engine::{Branches, Counter, Problem, Remainders, strategy};
use crate::model::Ruleless;
use crate::runtime::{Budget, Error, Part};

/// Up to this limit, walking is quicker than choosing a method.
pub(super) const MAX_WALKED_AT_ONCE: u128 = 4096;

/// A walk that has passed so many solutions, and its estimate so many times over, looks for a sum again.
const MIN_TRUSTED: f64 = 1e7;
const MAX_SURPRISE: f64 = 64.0;

/// What the counts of one question share, on any thread.
#[derive(Clone, Copy)]
pub(super) struct Counting<'a> {
    pub options: Options,
    pub memory: &'a Memory,
}

/// Counts up to `limit`, or past it where that costs no more.
#[inline]
pub(super) fn count(inquiry: &mut Inquiry, problem: &Problem, limit: u128) -> Result<Count, Error> {
    let seen = match search_bare(problem, limit, &mut inquiry.budget, |_, _| {}) {
        Bare::Settled(count) => return Ok(Count::up_to(limit, count)),
        Bare::Unsettled(seen) => seen,
    };
    let (counting, budget) = inquiry.counting();
    Ok(counting.past_bare_search(problem, limit, Part::WHOLE, budget)?.knowing(seen))
}

/// The number of solutions, or an error if the budget runs out.
pub(super) fn exact(inquiry: &mut Inquiry, problem: &Problem) -> Result<u128, Error> {
    count(inquiry, problem, u128::MAX)?.settled()?.ok_or(Error::OutOfReach)
}

/// As [`count`], for the branch at which a cursor stands. It may know the size, and else learns it.
pub(super) fn count_branch(
    inquiry: &mut Inquiry,
    branches: &mut Branches,
    limit: u128,
) -> Result<Count, Error> {
    if let Some(size) = branches.size() {
        return Ok(Count::Exact(size));
    }
    let count = count(inquiry, &branches.problem(), limit)?;
    if let Count::Exact(size) = count {
        branches.set_size(size);
    }
    Ok(count)
}

/// About the steps that a walk takes to pass so many of a problem's solutions.
pub(super) fn steps_to_walk(problem: &Problem, solutions: f64) -> f64 {
    let steps_a_solution = if Ruleless::prove(problem).is_some() { 2.0 } else { 6.0 };
    steps_a_solution * solutions / problem.without_symmetry().1 as f64
}

impl Counting<'_> {
    /// Counts a part of the work. Nothing that decides on a method may depend on which part it is.
    pub fn part(self, problem: &Problem, part: Part, budget: &mut Budget) -> Result<Count, Error> {
        match search_bare(problem, u128::MAX, budget, |_, _| {}) {
            Bare::Settled(count) => Ok(Count::Exact(count).undivided(part)),
            Bare::Unsettled(_) => self.past_bare_search(problem, u128::MAX, part, budget),
        }
    }

    fn past_bare_search(
        self,
        problem: &Problem,
        limit: u128,
        part: Part,
        budget: &mut Budget,
    ) -> Result<Count, Error> {
        let counter = strategy(problem).counter;
        if limit <= MAX_WALKED_AT_ONCE || counter.only_walks() && part.is_whole() {
            return self.on_chain(problem, limit, budget);
        }
        // Only a classic puzzle has had a bare search, to settle it if it is ordinary.
        let mut seen = 0;
        if !matches!(counter, Counter::Bands(_)) {
            match self.on_chain(problem, MAX_WALKED_AT_ONCE, budget)? {
                Count::Limited(count) if count >= limit => return Ok(Count::Limited(count)),
                Count::Limited(count) => seen = count,
                count => return Ok(count.undivided(part)),
            }
        }
        let count = match counter {
            Counter::Walk => self.by_walking(problem, limit, part, budget),
            _ => self.by_cheapest(problem, limit, part, budget),
        };
        let count = count.or_else(|error| Count::so_far(0, Err(error)))?;
        Ok(count.knowing(if part.is_whole() { seen } else { 0 }))
    }

    fn by_cheapest(
        self,
        problem: &Problem,
        limit: u128,
        part: Part,
        budget: &mut Budget,
    ) -> Result<Count, Error> {
        let steps_a_solution = steps_to_walk(problem, 1.0);
        let to_limit = steps_a_solution * limit as f64;
        let mut size = rough_count(problem, budget)?;
        // Descents that all fail tell nothing, and come of tight rules, under which a walk is slow.
        if size == 0.0 && !strategy(problem).counter.always_sums() {
            size = MIN_TRUSTED / steps_a_solution;
        }
        loop {
            let walk = to_limit.min(steps_a_solution * size);
            let sum = Sum::cheapest(self, problem, walk, part, budget)?;
            // The estimate may be far too low, so a walk gets no more time than the sum would take.
            let affordable = match sum {
                Some(sum) if sum.steps() <= if sum.beats_any_walk() { to_limit } else { walk } => {
                    return sum.count(self, part, budget);
                }
                _ if !part.is_whole() => f64::INFINITY,
                Some(ref sum) => sum.steps() / steps_a_solution,
                None => (MAX_SURPRISE * size).max(MIN_TRUSTED / steps_a_solution),
            };
            match self.by_walking(problem, limit.min(affordable as u128), part, budget)? {
                Count::Limited(_) if (affordable as u128) < limit => {
                    size = MAX_SURPRISE * affordable.max(1.0)
                }
                count => return Ok(count),
            }
        }
    }

    fn on_chain(self, problem: &Problem, limit: u128, budget: &mut Budget) -> Result<Count, Error> {
        let options = self.options.with_engine(Engine::Auto);
        up_to_renaming(problem, limit, |fixed, limit| tally(options, fixed, limit, budget))
    }

    fn by_walking(
        self,
        problem: &Problem,
        limit: u128,
        part: Part,
        budget: &mut Budget,
    ) -> Result<Count, Error> {
        if part.is_whole() && !Remainders::suits(problem) {
            return self.on_chain(problem, limit, budget);
        }
        let options = self.options.with_engine(Engine::Auto);
        up_to_renaming(problem, limit, |fixed, limit| {
            tally_parts(options, fixed, limit, part, budget)
        })
    }
}

/// Counts with an order fixed for some interchangeable digits, and multiplies.
fn up_to_renaming(
    problem: &Problem,
    limit: u128,
    count: impl FnOnce(&Problem, u128) -> Result<Count, Error>,
) -> Result<Count, Error> {
    let (fixed, factor) = problem.without_symmetry();
    Ok(count(&fixed, limit.div_ceil(factor))?.times(factor))
}
