//! The digits that each cell takes in some solution, and in how many.

use std::iter::zip;

use crate::engine::board::Branching;
use crate::engine::{Branches, Problem, narrowed, strategy};
use crate::model::{Cell, Digit, DigitSet, Grid, Marks};
use crate::query::count::{count_branch, exact, steps_to_walk};
use crate::query::inquiry::Inquiry;
use crate::query::options::Order;
use crate::query::sum::Sum;
use crate::runtime::{Error, Part};

/// Visiting so many solutions of a 9×9 is quicker than a count for each candidate.
const MAX_VISITED: u128 = 1 << 22;

/// How many solutions have a digit in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct CandidateCount {
    /// A blank of the puzzle.
    pub cell: Cell,
    /// A digit that it takes.
    pub digit: Digit,
    /// In so many solutions. With 1, this clue would make the puzzle unique.
    pub solutions: u128,
}

pub(in crate::query) fn candidates(
    inquiry: &mut Inquiry,
    problem: &Problem,
) -> Result<Option<Marks>, Error> {
    let shape = problem.shape();
    let interchangeable = problem.interchangeable();
    let digits_of = |grid: Grid| -> Vec<DigitSet> {
        shape.indices().map(|cell| interchangeable.with(grid.digit_at(cell))).collect()
    };
    let Some(mut taken) = inquiry.solve(problem)?.map(digits_of) else { return Ok(None) };
    // What is proved impossible is taken out, which shortens the later proofs.
    let mut possible = narrowed(problem).expect("it has a solution").marks().clone();
    for cell in problem.marks().blanks() {
        let index = usize::from(cell);
        while let untaken = possible.get(cell) - taken[index]
            && !untaken.is_empty()
        {
            possible.set(cell, untaken);
            let seed = untaken.len() as u64 + (u64::from(cell) << 8);
            let found = inquiry.shuffled_solution(&problem.with_marks(possible.clone()), seed)?;
            let still_open = if found.is_some() { untaken } else { DigitSet::EMPTY };
            possible.set(cell, taken[index] | still_open);
            if let Some(grid) = found {
                zip(&mut taken, digits_of(grid)).for_each(|(all, more)| *all |= more);
            }
        }
    }
    Ok(Some(Marks::from_fn(shape, |cell| taken[usize::from(cell)])))
}

pub(in crate::query) fn candidate_counts(
    inquiry: &mut Inquiry,
    problem: &Problem,
) -> Result<Vec<CandidateCount>, Error> {
    let shape = problem.shape();
    let total = exact(inquiry, problem)?;
    let mut counts = vec![vec![0; shape.digit_count()]; shape.area()];
    if total > MAX_VISITED && has_short_cut(inquiry, problem, total)? {
        count_each(inquiry, problem, total, &mut counts)?;
    } else {
        for grid in inquiry.solutions(problem, Order::Any, 0)? {
            let grid = grid?;
            for (counts, cell) in zip(&mut counts, shape.indices()) {
                counts[grid.digit_at(cell).index()] += 1;
            }
        }
    }
    let all = problem.marks().blanks().map(usize::from).flat_map(|index| {
        let cell = shape.cell(index);
        let digits = zip(shape.digits(), &counts[index]);
        digits.map(move |(digit, &solutions)| CandidateCount { cell, digit, solutions })
    });
    Ok(all.filter(|candidate| candidate.solutions > 0).collect())
}

/// Whether a count for each candidate is quicker than a visit to all `total` solutions.
fn has_short_cut(inquiry: &mut Inquiry, problem: &Problem, total: u128) -> Result<bool, Error> {
    if strategy(problem).counter.always_sums() || !problem.interchangeable().sets().is_empty() {
        return Ok(true);
    }
    let walk = steps_to_walk(problem, total as f64);
    let (counting, budget) = inquiry.counting();
    let sum = Sum::cheapest(counting, problem, walk, Part::WHOLE, budget)?;
    Ok(sum.is_some_and(|sum| sum.steps() * (problem.marks().open_candidates() as f64) < walk))
}

/// Sets the count of each cell and digit, in a problem with `total` solutions, which is not 0.
fn count_each(
    inquiry: &mut Inquiry,
    problem: &Problem,
    total: u128,
    counts: &mut [Vec<u128>],
) -> Result<(), Error> {
    let mut branches = Branches::new(problem, Branching::ReadingOrder).expect("it has solutions");
    branches.set_size(total);
    let candidates = branches.candidates();
    for (cell, counts) in zip(problem.shape().indices(), counts) {
        if let Some(digit) = candidates.given(cell) {
            counts[digit.index()] = total;
            continue;
        }
        branches.split_at(cell);
        while branches.advance() {
            let count = count_branch(inquiry, &mut branches, u128::MAX)?.settled()?;
            counts[branches.path()[0].digit.index()] = count.ok_or(Error::OutOfReach)?;
        }
    }
    Ok(())
}
