//! Counting by walking the chain: on one thread at first, and in parts on all if it goes on.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};

use super::fork::Fork;
use super::{Count, Order, Solver};
use crate::board::Branching;
use crate::budget::{Budget, Step};
use crate::error::Error;
use crate::grid::Puzzle;
use crate::parallel;

/// The solutions that one chain finds before the count starts again in parts.
const ALONE: u128 = 1 << 16;

/// Parts are very unequal, so there are many.
const PARTS: usize = 1024;

/// The most links that all threads together may need.
const MOST_LINKS: usize = 1 << 13;

/// The solutions between looks at what the other parts have found.
const STRETCH: u128 = 1 << 12;

impl Solver {
    pub(super) fn tally(
        &self,
        puzzle: &Puzzle,
        limit: u128,
        budget: &mut Budget,
    ) -> Result<Count, Error> {
        let solver = self.clone().order(Order::Any);
        let first_goal = if limit > 16 * ALONE { ALONE } else { limit };
        let mut count = 0;
        let step = solver.enumerate(puzzle)?.pass(&mut count, first_goal, budget)?;
        Ok(match step {
            Step::Found(()) if count < limit => solver.tally_parts(puzzle, limit, budget)?,
            Step::Found(()) => Count::Limited(count),
            Step::Finished => Count::Exact(count),
            Step::NotYet => Count::Interrupted(count),
        })
    }

    fn tally_parts(
        &self,
        puzzle: &Puzzle,
        limit: u128,
        budget: &mut Budget,
    ) -> Result<Count, Error> {
        let links = puzzle.blanks().count();
        let threads = self.thread_count().min(MOST_LINKS / links);
        let total = AtomicU64::new(0);
        let is_short = || u128::from(total.load(Ordering::Relaxed)) < limit;
        let count_part = |part: &Puzzle, budget: &mut Budget| {
            let (mut solutions, mut step) = (self.enumerate(part)?, Step::Found(()));
            while step == Step::Found(()) && is_short() {
                let mut count = 0;
                step = if budget.spend(1) {
                    solutions.pass(&mut count, STRETCH, budget)?
                } else {
                    Step::NotYet
                };
                total.fetch_add(count as u64, Ordering::Relaxed);
            }
            Ok(step)
        };
        // Splitting a huge grid is slow, and its parts would never end.
        let parts = split(puzzle, if links > MOST_LINKS / 8 { threads } else { PARTS });
        let steps: Result<Vec<_>, Error> =
            parallel::map(&parts, threads, budget, count_part).into_iter().collect();
        let count = u128::from(total.load(Ordering::Relaxed));
        Ok(match steps?.contains(&Step::NotYet) {
            _ if count >= limit => Count::Limited(limit),
            true => Count::Interrupted(count.max(ALONE)),
            false => Count::Exact(count),
        })
    }
}

/// About `wanted` puzzles that share out a puzzle's solutions.
fn split(puzzle: &Puzzle, wanted: usize) -> Vec<Puzzle> {
    let (mut open, mut settled) = (VecDeque::from([puzzle.clone()]), Vec::new());
    while open.len() + settled.len() < wanted
        && let Some(part) = open.pop_front()
    {
        match Fork::first(&part, Branching::MostConstrained) {
            Some(fork) => open.extend(fork.digits.iter().map(|digit| fork.branch(digit))),
            None => settled.push(part),
        }
    }
    settled.extend(open);
    settled
}
