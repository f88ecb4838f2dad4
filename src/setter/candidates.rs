//! The digits that each cell takes in some solution, and in how many.

use crate::board;
use crate::error::Error;
use crate::grid::{Cell, Digit, DigitSet, Grid, Puzzle, Shape, Twins};
use crate::solver::{Inquiry, Order, Solver};

/// Visiting so many solutions of a 9×9 is quicker than a count for each candidate.
const MOST_VISITED: u128 = 1 << 22;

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

impl Solver {
    /// The puzzle with, as its pencil marks, the digits that each cell takes in some solution, or
    /// `None` if it has no solution. That takes at most one search for each candidate.
    pub fn candidates(&self, puzzle: &Puzzle) -> Result<Option<Puzzle>, Error> {
        let (mut inquiry, shape, twins) = (Inquiry::new(self), puzzle.shape(), Twins::of(puzzle));
        let Some(first) = inquiry.solve(puzzle)? else { return Ok(None) };
        let digits_of =
            |grid: Grid| shape.cells().map(|cell| twins.with(grid.digit(cell))).collect();
        let mut taken: Vec<DigitSet> = digits_of(first);
        // What is proved impossible is taken out, which shortens the later proofs.
        let mut narrowed = board::narrowed(puzzle).unwrap_or_else(|| puzzle.clone());
        for cell in puzzle.blanks() {
            let index = shape.index(cell);
            while let untaken = narrowed.marks(cell) - taken[index]
                && !untaken.is_empty()
            {
                narrowed.set_marks(cell, untaken);
                let seed = untaken.len() as u64 + ((index as u64) << 8);
                let found = inquiry.solutions(&narrowed, Order::Random, seed, 1)?.pop();
                let still_open = if found.is_some() { untaken } else { DigitSet::EMPTY };
                narrowed.set_marks(cell, taken[index] | still_open);
                taken
                    .iter_mut()
                    .zip(found.map_or(Vec::new(), digits_of))
                    .for_each(|(all, more)| *all |= more);
            }
        }
        Ok(Some(Puzzle::from_marks(shape, |cell| taken[shape.index(cell)])))
    }

    /// The exact number of solutions behind each candidate that has any, by cell and then by digit.
    pub fn candidate_counts(&self, puzzle: &Puzzle) -> Result<Vec<CandidateCount>, Error> {
        let (mut inquiry, shape, twins) = (Inquiry::new(self), puzzle.shape(), Twins::of(puzzle));
        let total = inquiry.exact(puzzle)?;
        let mut counts = vec![vec![0; shape.side()]; shape.area()];
        if total <= MOST_VISITED || (shape != Shape::CLASSIC && twins.sets().is_empty()) {
            let mut solutions = Solver::new().order(Order::Any).enumerate(puzzle)?;
            while let Some(grid) = solutions.next_within(&mut inquiry.budget)?.settled()? {
                let numbers = counts.iter_mut().zip(grid.numbers().as_slice());
                numbers.for_each(|(counts, &number)| counts[usize::from(number) - 1] += 1);
            }
        } else {
            for cell in puzzle.blanks() {
                for (digit, size) in inquiry.branch_sizes(puzzle, cell, total)? {
                    counts[shape.index(cell)][digit.index()] = size;
                }
            }
        }
        let all = puzzle.blanks().flat_map(|cell| {
            let digits = shape.digits().iter().zip(&counts[shape.index(cell)]);
            digits.map(move |(digit, &solutions)| CandidateCount { cell, digit, solutions })
        });
        Ok(all.filter(|candidate| candidate.solutions > 0).collect())
    }
}
