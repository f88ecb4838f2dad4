//! How many solutions a puzzle has, by the cheapest of three methods: a bare search for a few, a
//! walk of the chain, and a sum, which visits none.

use super::descent::rough_count;
use super::inquiry::{Bare, Inquiry};
use super::options::Engine;
use super::tally::tally;
use super::total::Count;
use crate::engine::bands::counting::TopBand;
use crate::engine::{Branches, Counter, Plan, Problem, strategy};
use crate::model::Classic;
use crate::runtime::Error;

/// About what walking to one solution of a 9×9 costs.
pub(super) const STEPS_A_SOLUTION: u64 = 2;

/// Up to this limit, walking is quicker than choosing a method.
pub(super) const MAX_WALKED_AT_ONCE: u128 = 4096;

/// A top band that takes so few steps is counted at once: planning the sum would take about as long.
const QUICK_STEPS: u64 = 400_000;

enum Method {
    Sum(Plan),
    Top(Box<TopBand>),
}

/// Counts up to `limit`, or past it where that costs no more.
#[inline]
pub(super) fn count(inquiry: &mut Inquiry, problem: &Problem, limit: u128) -> Result<Count, Error> {
    let seen = match inquiry.search_bare(problem, limit, |_, _| {}) {
        Bare::Settled(count) => return Ok(Count::up_to(limit, count)),
        Bare::Unsettled(seen) => seen,
    };
    let count = match strategy(problem).counter {
        _ if limit <= MAX_WALKED_AT_ONCE => by_walking(inquiry, problem, limit)?,
        Counter::Bands(_) => by_sum(inquiry, problem, limit)?,
        // No bare search has gone before, to settle ordinary puzzles.
        Counter::Minirows(_) => match by_walking(inquiry, problem, MAX_WALKED_AT_ONCE)? {
            Count::Limited(_) => by_sum(inquiry, problem, limit)?,
            count => count,
        },
        Counter::Walk => by_walking(inquiry, problem, limit)?,
    };
    Ok(match count {
        Count::Interrupted(more) => Count::Interrupted(more.max(seen)),
        count => count,
    })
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

fn by_walking(inquiry: &mut Inquiry, problem: &Problem, limit: u128) -> Result<Count, Error> {
    let (fixed, factor) = problem.without_symmetry();
    let options = inquiry.options.with_engine(Engine::Auto);
    Ok(tally(options, &fixed, limit.div_ceil(factor), &mut inquiry.budget)?.times(factor))
}

fn by_sum(inquiry: &mut Inquiry, problem: &Problem, limit: u128) -> Result<Count, Error> {
    let (fixed, factor) = problem.without_symmetry();
    let weights = inquiry.top_weights.get_or_insert_default();
    let top = Classic::prove(&fixed).and_then(TopBand::of).map(Box::new);
    let (steps, method) = match top.map(|top| (top.steps(weights), top)) {
        Some((steps, top)) if steps <= QUICK_STEPS => (steps, Method::Top(top)),
        top => match (top, Plan::new(problem)) {
            (_, None) => return Ok(Count::Exact(0)),
            (Some((steps, top)), Some(plan)) if steps < plan.steps() => (steps, Method::Top(top)),
            (_, Some(plan)) => (plan.steps(), Method::Sum(plan)),
        },
    };

    // The estimate may be far too low, so a walk gets no more time than the method would take.
    let affordable = u128::from(steps / STEPS_A_SOLUTION) * factor;
    if limit <= affordable || rough_count(problem, &mut inquiry.budget) < affordable as f64 {
        match by_walking(inquiry, problem, limit.min(affordable))? {
            Count::Limited(_) if affordable < limit => {}
            count => return Ok(count),
        }
    }
    let Inquiry { options, budget, top_weights, .. } = inquiry;
    let mut sum = 0;
    let (outcome, factor) = match method {
        Method::Top(top) => {
            (top.count(&mut sum, top_weights.get_or_insert_default(), budget), factor)
        }
        Method::Sum(plan) => (plan.count(&mut sum, options.thread_count(), budget), 1),
    };
    Ok(Count::so_far(sum, outcome)?.times(factor))
}
