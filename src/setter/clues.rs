//! The clues that a puzzle lacks, and those that it does not need.

use std::cmp::Reverse;

use itertools::Itertools;

use super::Verdict;
use crate::error::Error;
use crate::grid::{Cell, Grid, Puzzle, Shape, Twins};
use crate::solver::{Inquiry, Order, Solver};

/// A new clue is the one that rules out most of so many solutions.
const RIVALS: usize = 32;

impl Solver {
    /// Cells whose digits in `solution`, as further clues, make it the only one, or `None` if more
    /// than `most` were needed. None of them is redundant, though a smaller set may exist.
    ///
    /// # Errors
    ///
    /// [`Error::NotASolution`], besides the [usual ones](Solver#errors).
    pub fn clues_for(
        &self,
        puzzle: &Puzzle,
        solution: &Grid,
        most: usize,
    ) -> Result<Option<Vec<Cell>>, Error> {
        puzzle.is_solved_by(solution).then_some(()).ok_or(Error::NotASolution)?;
        // All but one of a set of twins need a clue.
        if Twins::of(puzzle).sets().iter().any(|twins| twins.len() - 1 > most) {
            return Ok(None);
        }
        let (mut inquiry, mut fuller, mut added) = (Inquiry::new(self), puzzle.clone(), Vec::new());
        loop {
            let rivals = inquiry.solutions(&fuller, Order::Any, 0, RIVALS)?;
            let ruled_out =
                |cell: Cell| rivals.iter().filter(|rival| rival[cell] != solution[cell]).count();
            let best = fuller.blanks().min_by_key(|&cell| Reverse(ruled_out(cell)));
            let Some(cell) = best.filter(|&cell| ruled_out(cell) > 0) else { break };
            // Some of the early ones will turn out to be redundant.
            if added.len() / 2 >= most {
                return Ok(None);
            }
            fuller.set(cell, Some(solution.digit(cell)));
            added.push(cell);
        }
        let fewest = inquiry.strip(fuller, added.chunks(1), puzzle)?;
        let needed =
            added.into_iter().filter(|&cell| fewest.given(cell).is_some()).sorted().collect_vec();
        Ok((needed.len() <= most).then_some(needed))
    }

    /// The givens that could each be left out, though perhaps not together.
    ///
    /// # Errors
    ///
    /// [`Error::NoSolution`] or [`Error::NotUnique`], besides the [usual ones](Solver#errors).
    pub fn redundant_clues(&self, puzzle: &Puzzle) -> Result<Vec<Cell>, Error> {
        let (mut inquiry, mut redundant) = (Inquiry::new(self), Vec::new());
        inquiry.require_unique(puzzle)?;
        for (cell, _) in puzzle.givens() {
            redundant.extend(
                inquiry.stays_unique(puzzle, &puzzle.without(&[cell]), &[cell])?.then_some(cell),
            );
        }
        Ok(redundant)
    }

    /// The puzzle without redundant givens. They are tried in reading order.
    ///
    /// # Errors
    ///
    /// [`Error::NoSolution`] or [`Error::NotUnique`], besides the [usual ones](Solver#errors).
    pub fn minimize(&self, puzzle: &Puzzle) -> Result<Puzzle, Error> {
        let (mut inquiry, givens) =
            (Inquiry::new(self), puzzle.givens().map(|(cell, _)| cell).collect_vec());
        inquiry.require_unique(puzzle)?;
        inquiry.strip(puzzle.clone(), givens.chunks(1), &Puzzle::empty(puzzle.shape()))
    }
}

impl Inquiry<'_> {
    fn require_unique(&mut self, puzzle: &Puzzle) -> Result<(), Error> {
        match self.check(puzzle)? {
            Verdict::Unique(_) => Ok(()),
            Verdict::Multiple(..) => Err(Error::NotUnique),
            Verdict::None => Err(Error::NoSolution),
        }
    }

    /// Takes each group of givens from a puzzle with one solution, if it then still has only one.
    /// Their cells become as they are in `beneath`.
    pub(super) fn strip<'a>(
        &mut self,
        mut puzzle: Puzzle,
        groups: impl Iterator<Item = &'a [Cell]>,
        beneath: &Puzzle,
    ) -> Result<Puzzle, Error> {
        for group in groups {
            let mut smaller = puzzle.clone();
            group.iter().for_each(|&cell| smaller.set_marks(cell, beneath.marks(cell)));
            if self.stays_unique(&puzzle, &smaller, group)? {
                puzzle = smaller;
            }
        }
        Ok(puzzle)
    }

    /// Whether `smaller`, which is `unique` without the givens in `cells`, has no other solution.
    fn stays_unique(
        &mut self,
        unique: &Puzzle,
        smaller: &Puzzle,
        cells: &[Cell],
    ) -> Result<bool, Error> {
        if smaller.shape() == Shape::CLASSIC {
            return Ok(!self.has(smaller, 2)?);
        }
        // In a large grid, finding the known solution again could be the harder half.
        for &cell in cells {
            let mut other = smaller.clone();
            other.set_marks(cell, smaller.marks(cell) - unique.marks(cell));
            if self.solve(&other)?.is_some() {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
