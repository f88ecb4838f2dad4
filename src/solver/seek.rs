//! From an index to its solution and back, cell by cell: whole branches are counted and passed.

use super::Inquiry;
use super::estimate::rough_count;
use super::fork::Fork;
use super::{Order, Solver};
use crate::board::Branching;
use crate::budget::Step;
use crate::error::Error;
use crate::grid::{DigitSet, Grid, Puzzle};

/// So few solutions are quicker to walk past than to count.
const SHORT: u128 = 1 << 13;

impl Solver {
    /// The solution at an index, from 0, of the lexicographic sequence, or `None` past its end.
    ///
    /// ```
    /// use sudoku_chain::{Puzzle, Shape, Solver};
    ///
    /// let (solver, empty) = (Solver::new(), Puzzle::empty(Shape::CLASSIC));
    /// let grid = solver.solution_at(&empty, 10u128.pow(21))?.unwrap();
    /// assert_eq!(solver.rank(&empty, &grid)?, 10u128.pow(21));
    /// # Ok::<(), sudoku_chain::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::OutOfBudget`] or [`Error::NoStack`].
    pub fn solution_at(&self, puzzle: &Puzzle, index: u128) -> Result<Option<Grid>, Error> {
        Inquiry::new(self).seek(puzzle, None, index)
    }

    /// The index, from 0, of a solution in the lexicographic sequence.
    ///
    /// # Errors
    ///
    /// [`Error::NotASolution`], [`Error::OutOfBudget`], [`Error::OutOfReach`] or [`Error::NoStack`].
    pub fn rank(&self, puzzle: &Puzzle, grid: &Grid) -> Result<u128, Error> {
        Inquiry::new(self).rank(puzzle, grid)
    }
}

impl Inquiry<'_> {
    pub fn rank(&mut self, puzzle: &Puzzle, grid: &Grid) -> Result<u128, Error> {
        puzzle.is_solved_by(grid).then_some(()).ok_or(Error::NotASolution)?;
        let (mut puzzle, mut total, mut rank) = (puzzle.clone(), None, 0u128);
        while let Some(mut fork) = self.fork(&puzzle, total)? {
            let own = grid.digit(fork.cell);
            for digit in fork.digits.iter().take_while(|&digit| digit < own) {
                rank = rank.checked_add(self.pass(&mut fork, digit)?).ok_or(Error::OutOfReach)?;
            }
            (puzzle, total) = (fork.branch(own), fork.size(own));
        }
        Ok(rank)
    }

    /// The solution at `index`, in a puzzle that has `total` if that is known.
    pub fn seek(
        &mut self,
        puzzle: &Puzzle,
        total: Option<u128>,
        mut index: u128,
    ) -> Result<Option<Grid>, Error> {
        match self.fork(puzzle, total)?.filter(|_| index > SHORT) {
            Some(fork) => self.descend(fork, &mut index),
            None => self.walk_past(puzzle, &mut index),
        }
    }

    /// The solution that comes `distance` after the one that follows `grid`.
    pub fn seek_after(
        &mut self,
        puzzle: &Puzzle,
        grid: &Grid,
        mut distance: u128,
    ) -> Result<Option<Grid>, Error> {
        let (mut prefix, blanks) =
            (Puzzle::from(grid.clone()), puzzle.blanks().collect::<Vec<_>>());
        for &cell in blanks.iter().rev() {
            prefix.set_marks(cell, puzzle.marks(cell));
            if let Some(mut fork) = self.fork(&prefix, None)?.filter(|fork| fork.cell == cell) {
                fork.digits = fork.digits & DigitSet::above(grid.digit(cell));
                if let Some(found) = self.descend(fork, &mut distance)? {
                    return Ok(Some(found));
                }
            }
        }
        Ok(None)
    }

    pub(super) fn fork(
        &mut self,
        puzzle: &Puzzle,
        total: Option<u128>,
    ) -> Result<Option<Fork>, Error> {
        self.budget.spend(puzzle.shape().area() as u64).then_some(()).ok_or(Error::OutOfBudget)?;
        let mut fork = Fork::first(puzzle, Branching::ReadingOrder);
        fork.iter_mut().for_each(|fork| fork.total = total);
        Ok(fork)
    }

    /// The solution at `index` below a fork. If there is none, `index` is less by all that are there.
    fn descend(&mut self, fork: Fork, index: &mut u128) -> Result<Option<Grid>, Error> {
        let mut forks = vec![fork];
        while let Some(fork) = forks.last_mut() {
            let Some(digit) = fork.digits.first() else {
                forks.pop();
                continue;
            };
            let (branch, mut size) = (fork.branch(digit), fork.size(digit));
            // A branch that seems to hold the index is entered without a count. Were the guess
            // wrong, its own branches would be passed one by one.
            if size.is_none()
                && *index > SHORT
                && rough_count(&branch, &mut self.budget) < 2.0 * *index as f64
            {
                size = self.count(&branch, index.saturating_add(1))?.settled()?;
            }
            fork.leave(digit, size);
            match size {
                Some(size) if size <= *index => *index -= size,
                _ if *index > SHORT => forks.extend(self.fork(&branch, size)?),
                _ => match self.walk_past(&branch, index)? {
                    None => {}
                    found => return Ok(found),
                },
            }
        }
        Ok(None)
    }

    /// As [`Self::descend`], by walking.
    pub fn walk_past(&mut self, puzzle: &Puzzle, index: &mut u128) -> Result<Option<Grid>, Error> {
        let (mut solutions, mut passed) = (Solver::new().order(Order::Lex).enumerate(puzzle)?, 0);
        if solutions.pass(&mut passed, *index, &mut self.budget)? == Step::NotYet {
            return Err(Error::OutOfBudget);
        }
        *index -= passed;
        solutions.next_within(&mut self.budget)?.settled()
    }
}
