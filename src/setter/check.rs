//! Whether a puzzle has one solution, and what is wrong if it has none.

use itertools::Itertools;

use crate::error::Error;
use crate::grid::{Cell, Grid, Puzzle};
use crate::solver::{Inquiry, Order, Solver};

/// Whether a puzzle has exactly one solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It has this one.
    Unique(Grid),
    /// It has these two, and perhaps more. [`Solver::clues_for`] says how to mend it.
    Multiple(Grid, Grid),
    /// It has none. [`Solver::contradiction`] says why.
    None,
}

/// Why a puzzle has no solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Contradiction {
    /// Givens that have no solution together with the pencil marks, but do without any one of them.
    /// It is empty if the marks alone have none.
    pub givens: Vec<Cell>,
    /// Those of them without which the whole puzzle has a solution. If one digit was mistyped, it
    /// is among these.
    pub suspects: Vec<Cell>,
}

impl Solver {
    /// Whether a puzzle has exactly one solution.
    ///
    /// ```
    /// use sudoku_chain::{Solver, Verdict};
    ///
    /// let (solver, mut puzzle) = (Solver::new(), "12..34..21..43..".parse()?);
    /// let Verdict::Multiple(wanted, _) = solver.check(&puzzle)? else { unreachable!() };
    /// for cell in solver.clues_for(&puzzle, &wanted, 10)?.unwrap() {
    ///     puzzle.set(cell, Some(wanted.digit(cell)));
    /// }
    /// assert_eq!(solver.check(&puzzle)?, Verdict::Unique(wanted));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn check(&self, puzzle: &Puzzle) -> Result<Verdict, Error> {
        Inquiry::new(self).check(puzzle)
    }

    /// A minimal set of givens that contradict each other, or `None` if the puzzle has a solution.
    pub fn contradiction(&self, puzzle: &Puzzle) -> Result<Option<Contradiction>, Error> {
        let mut inquiry = Inquiry::new(self);
        if inquiry.has(puzzle, 1)? {
            return Ok(None);
        }
        let mut givens = puzzle.givens().map(|(cell, _)| cell).collect_vec();
        let mut core = puzzle.clone();
        if let Some(clash) = puzzle.clash() {
            core = core
                .without(&givens.extract_if(.., |cell| !clash.cells.contains(cell)).collect_vec());
        }
        // Large runs of givens go first, since most have no part in the contradiction.
        for length in (0..=givens.len().max(1).ilog2()).rev().map(|power| 1 << power) {
            let mut needed = Vec::new();
            for run in givens.chunks(length) {
                let smaller = core.without(run);
                if inquiry.has(&smaller, 1)? { needed.extend(run) } else { core = smaller }
            }
            givens = needed;
        }
        let mut suspects = Vec::new();
        for &cell in &givens {
            suspects.extend(inquiry.has(&puzzle.without(&[cell]), 1)?.then_some(cell));
        }
        Ok(Some(Contradiction { givens, suspects }))
    }
}

impl Inquiry<'_> {
    pub(super) fn check(&mut self, puzzle: &Puzzle) -> Result<Verdict, Error> {
        let mut solutions = self.solutions(puzzle, Order::Any, 0, 2)?.into_iter();
        Ok(match (solutions.next(), solutions.next()) {
            (Some(first), Some(second)) => Verdict::Multiple(first, second),
            (Some(only), None) => Verdict::Unique(only),
            (None, _) => Verdict::None,
        })
    }
}
