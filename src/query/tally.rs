//! Counting by walking the chain: on one thread at first, and in parts on all if it goes on.

use std::sync::atomic::{AtomicU64, Ordering};

use super::options::{Options, Order};
use super::parallel::ParallelSolutions;
use super::total::Count;
use super::walk::Walk;
use crate::engine::board::Branching;
use crate::engine::{Branches, Guess, Problem};
use crate::runtime::{Budget, Error, Step, threads};

/// The solutions that one chain finds before the count starts again in parts.
const ALONE: u128 = 1 << 16;

/// Parts are very unequal, so there are many.
const PARTS: usize = 1024;

/// The most links that all threads together may need.
const MAX_LINKS: usize = 1 << 13;

/// The solutions between looks at what the other parts have found.
const POLL_INTERVAL: u128 = 1 << 12;

pub(super) fn tally(
    options: Options,
    problem: &Problem,
    limit: u128,
    budget: &mut Budget,
) -> Result<Count, Error> {
    options.check_engine(problem.shape())?;
    let options = options.with_order(Order::Any);
    let first_goal = if limit > 16 * ALONE { ALONE } else { limit };
    let mut count = 0;
    Ok(match Walk::new(options, problem.clone()).pass(&mut count, first_goal, budget)? {
        Step::Found(()) if count < limit => tally_parts(options, problem, limit, budget)?,
        Step::Found(()) => Count::Limited(count),
        Step::Finished => Count::Exact(count),
        Step::NotYet => Count::Interrupted(count),
    })
}

/// Counts what is left of a walk in lexicographic order, up to `limit` or a little past it.
pub(super) fn tally_walk(walk: Walk, limit: u128, budget: &mut Budget) -> Result<Count, Error> {
    let mut solutions = ParallelSolutions::new(walk);
    let mut count = 0;
    while count < limit {
        match solutions.next_block_within(budget)? {
            Step::Found(grids) => count += grids.len() as u128,
            Step::Finished => return Ok(Count::Exact(count)),
            Step::NotYet => return Ok(Count::Interrupted(count)),
        }
    }
    Ok(Count::Limited(count))
}

fn tally_parts(
    options: Options,
    problem: &Problem,
    limit: u128,
    budget: &mut Budget,
) -> Result<Count, Error> {
    let links = problem.marks().blanks().count();
    let threads = options.thread_count().min(MAX_LINKS / links);
    // Splitting a huge grid is slow, and its parts would never end.
    let wanted = if links > MAX_LINKS / 8 { threads } else { PARTS };
    let Ok(paths) = split(problem, wanted, budget) else { return Ok(Count::Interrupted(ALONE)) };

    let total = AtomicU64::new(0);
    let count_part = |path: &Vec<Guess>, budget: &mut Budget| {
        let mut walk = Walk::new(options, problem.below(path));
        let mut step = Step::Found(());
        while step == Step::Found(()) && u128::from(total.load(Ordering::Relaxed)) < limit {
            if !budget.spend(1) {
                return Ok(Step::NotYet);
            }
            let mut count = 0;
            step = walk.pass(&mut count, POLL_INTERVAL, budget)?;
            total.fetch_add(count as u64, Ordering::Relaxed);
        }
        Ok(step)
    };
    let steps: Result<Vec<_>, Error> =
        threads::map(&paths, threads, budget, count_part).into_iter().collect();
    let count = u128::from(total.load(Ordering::Relaxed));
    Ok(match steps?.contains(&Step::NotYet) {
        _ if count >= limit => Count::Limited(limit),
        true => Count::Interrupted(count.max(ALONE)),
        false => Count::Exact(count),
    })
}

/// The paths to at least `wanted` branches that share out the solutions, of which there must be as many.
fn split(problem: &Problem, wanted: usize, budget: &mut Budget) -> Result<Vec<Vec<Guess>>, Error> {
    let mut branches =
        Branches::new(problem, Branching::MostConstrained).expect("it has solutions");
    let mut fan_out = wanted as f64;
    loop {
        let mut paths = Vec::new();
        loop {
            if branches.fan_out() >= fan_out || branches.split(budget)?.is_none() {
                paths.push(branches.path().to_vec());
            }
            if !branches.advance() {
                break;
            }
        }
        if paths.len() >= wanted {
            return Ok(paths);
        }
        // Propagation has refuted many of them.
        fan_out *= 4.0;
    }
}
