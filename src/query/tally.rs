//! Counting by walking: on one chain at first, and branch by branch on all threads if it goes on.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use super::options::{Engine, Options, Order};
use super::parallel::ParallelSolutions;
use super::total::Count;
use super::walk::Walk;
use crate::engine::board::Branching;
use crate::engine::{Branches, Guess, Problem, Remainders};
use crate::runtime::{Budget, Error, Part, Step, lock, threads};

/// The solutions that one chain finds before the count starts again by branches.
const ALONE: u128 = 1 << 16;

/// Branches are very unequal, so there are many, and more for a count in many parts.
const BRANCHES: usize = 1024;
const BRANCHES_A_PART: usize = 64;
const MAX_BRANCHES: usize = 1 << 17;

/// The most links that all threads together may need.
const MAX_LINKS: usize = 1 << 13;

/// The solutions between looks at what the other threads have found.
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
        Step::Found(()) if count < limit => {
            tally_parts(options, problem, limit, Part::WHOLE, budget)?.knowing(count)
        }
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

/// Counts a part of the branches.
pub(super) fn tally_parts(
    options: Options,
    problem: &Problem,
    limit: u128,
    part: Part,
    budget: &mut Budget,
) -> Result<Count, Error> {
    let links = problem.marks().blanks().count().max(1);
    let threads = options.thread_count().min(MAX_LINKS / links);
    let wanted = match links > MAX_LINKS / 8 {
        // Splitting a huge grid is slow, and its branches would never end.
        true if part.is_whole() => threads,
        true => part.count().min(BRANCHES),
        false => (BRANCHES_A_PART * part.count()).clamp(BRANCHES, MAX_BRANCHES),
    };
    let Ok(paths) = split(problem, wanted, budget) else { return Ok(Count::Interrupted(0)) };
    let tally = Tally {
        options: options.with_order(Order::Any),
        problem,
        limit: limit.try_into().unwrap_or(u64::MAX),
        total: AtomicU64::new(0),
        idle: Mutex::default(),
    };
    let by_remainders = options.engine == Engine::Auto && Remainders::suits(problem);
    let outcomes = threads::map(&part.select(&paths), threads, budget, |path, budget| {
        if by_remainders { tally.search(path, budget) } else { tally.walk(path, budget) }
    });
    let count = Count::so_far(tally.total.into_inner().into(), outcomes.into_iter().collect())?;
    Ok(count.capped(limit))
}

struct Tally<'a> {
    options: Options,
    problem: &'a Problem,
    limit: u64,
    total: AtomicU64,
    /// Each search keeps what it has learnt for the next branch.
    idle: Mutex<Vec<Remainders>>,
}

impl Tally<'_> {
    fn lacking(&self) -> u64 {
        self.limit.saturating_sub(self.total.load(Ordering::Relaxed))
    }

    fn walk(&self, path: &[Guess], budget: &mut Budget) -> Result<(), Error> {
        let mut walk = Walk::new(self.options, self.problem.below(path));
        while self.lacking() > 0 {
            budget.pay(1)?;
            let mut count = 0;
            let step = walk.pass(&mut count, POLL_INTERVAL, budget)?;
            self.total.fetch_add(count as u64, Ordering::Relaxed);
            if step.settled()?.is_none() {
                break;
            }
        }
        Ok(())
    }

    fn search(&self, path: &[Guess], budget: &mut Budget) -> Result<(), Error> {
        if self.lacking() == 0 {
            return Ok(());
        }
        budget.pay(path.len() as u64)?;
        let idle = lock(&self.idle).pop();
        let Some(mut search) = idle.or_else(|| Remainders::new(self.problem)) else {
            return Ok(());
        };
        let mut count = 0;
        let outcome = search.count_below(path, &mut count, self.lacking(), budget);
        self.total.fetch_add(count, Ordering::Relaxed);
        lock(&self.idle).push(search);
        outcome
    }
}

/// The paths to branches that share out the solutions: at least `wanted`, unless there are fewer solutions.
fn split(problem: &Problem, wanted: usize, budget: &mut Budget) -> Result<Vec<Vec<Guess>>, Error> {
    let Some(mut branches) = Branches::new(problem, Branching::MostConstrained) else {
        return Ok(Vec::new());
    };
    let mut fan_out = wanted as f64;
    loop {
        let mut paths = Vec::new();
        let mut is_any_unsplit = false;
        loop {
            let is_deep = branches.fan_out() >= fan_out;
            is_any_unsplit |= is_deep;
            if is_deep || branches.split(budget)?.is_none() {
                paths.push(branches.path().to_vec());
            }
            if !branches.advance() {
                break;
            }
        }
        if paths.len() >= wanted || !is_any_unsplit {
            return Ok(paths);
        }
        // Propagation has refuted many of them.
        fan_out *= 4.0;
    }
}
