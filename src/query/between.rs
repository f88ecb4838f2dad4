//! Counting the solutions between two of them: whole branches beside the paths that lead to the two.

use std::ops::Bound;

use super::count::count_branch;
use super::inquiry::Inquiry;
use super::total::Count;
use super::walk::Stretch;
use crate::engine::{Branches, Problem};
use crate::model::Grid;
use crate::runtime::Error;

/// The index of a solution, which is the number of those before it.
pub(super) fn rank(inquiry: &mut Inquiry, problem: &Problem, grid: &Grid) -> Result<u128, Error> {
    if !problem.is_solved_by(grid) {
        return Err(Error::NotASolution);
    }
    let before = Stretch { start: Bound::Unbounded, end: Some(grid.clone()) };
    count_between(inquiry, problem, Some(before), u128::MAX)?.settled()?.ok_or(Error::OutOfReach)
}

/// Counts a stretch, if there is one, up to `limit` or past it.
pub(super) fn count_between(
    inquiry: &mut Inquiry,
    problem: &Problem,
    stretch: Option<Stretch>,
    limit: u128,
) -> Result<Count, Error> {
    let Some(stretch) = stretch else { return Ok(Count::Exact(0)) };
    let left_out = u128::from(matches!(stretch.start, Bound::Excluded(_)));
    let limit = limit.saturating_add(left_out);
    let mut sum = 0;
    let outcome = add_between(&mut sum, inquiry, problem, &stretch, limit);
    Ok(Count::so_far(sum, outcome)?.capped(limit).map(|sum| sum.saturating_sub(left_out)))
}

/// The solution at the stretch's start is counted in any case.
fn add_between(
    sum: &mut u128,
    inquiry: &mut Inquiry,
    problem: &Problem,
    stretch: &Stretch,
    limit: u128,
) -> Result<(), Error> {
    let mut start = stretch.first();
    let end = stretch.end.as_ref();
    let Some(mut branches) = Branches::between(problem, start, end) else { return Ok(()) };
    loop {
        // A shard starts at the first solution of a short prefix, so its path need not be followed far.
        if start.is_some_and(|grid| branches.contains(grid))
            && inquiry.first_solution(&branches.problem())?.as_ref() == start
        {
            start = None;
        }
        if start.into_iter().chain(end).any(|grid| branches.contains(grid)) {
            // A branch that cannot be split is the end itself.
            branches.split(&mut inquiry.budget)?;
        } else {
            let count = count_branch(inquiry, &mut branches, limit - *sum)?;
            *sum = sum.saturating_add(count.at_least());
            count.settled()?;
        }
        if *sum >= limit || !branches.advance() {
            return Ok(());
        }
    }
}
