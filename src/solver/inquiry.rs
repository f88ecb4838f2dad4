//! One question that takes many searches, all on one budget.

use super::{Order, Solver};
use crate::board::{Board, NineBoard, Search};
use crate::budget::{Budget, Step};
use crate::census::TopWeights;
use crate::error::Error;
use crate::grid::{Grid, Puzzle, Shape};

/// Steps that a 9×9 gets on a bare [`Search`] before the chain, which has scouts, takes over.
/// Setting up a chain takes longer than solving most puzzles.
pub(super) const BARE_STEPS: u64 = 4096;

pub(crate) struct Inquiry<'a> {
    pub(super) solver: &'a Solver,
    pub budget: Budget,
    pub(super) top_weights: Option<TopWeights>,
}

impl<'a> Inquiry<'a> {
    #[inline]
    pub fn new(solver: &'a Solver) -> Self {
        Self { solver, budget: solver.budget.clone(), top_weights: None }
    }

    /// The first solution in the quickest order.
    #[inline]
    pub fn solve(&mut self, puzzle: &Puzzle) -> Result<Option<Grid>, Error> {
        if puzzle.shape() == Shape::CLASSIC {
            let Some(board) = NineBoard::load(puzzle) else { return Ok(None) };
            let mut search = Search::new(board);
            match self.budget.lend(BARE_STEPS, |part| search.advance(part)) {
                Step::Found(board) => return Ok(Some(board.grid())),
                Step::Finished => return Ok(None),
                Step::NotYet => {}
            }
        }
        Ok(self.solutions(puzzle, Order::Any, 0, 1)?.pop())
    }

    /// Up to `most` solutions, from a chain.
    pub fn solutions(
        &mut self,
        puzzle: &Puzzle,
        order: Order,
        seed: u64,
        most: usize,
    ) -> Result<Vec<Grid>, Error> {
        self.budget
            .spend(puzzle.shape().area() as u64 / 4)
            .then_some(())
            .ok_or(Error::OutOfBudget)?;
        let mut solutions = Solver::new().order(order).seed(seed).enumerate(puzzle)?;
        let next = || solutions.next_within(&mut self.budget).and_then(Step::settled).transpose();
        std::iter::from_fn(next).take(most).collect()
    }

    /// Whether a puzzle has at least so many solutions.
    pub fn has(&mut self, puzzle: &Puzzle, solutions: u128) -> Result<bool, Error> {
        Ok(self.count(puzzle, solutions)?.settled()?.is_none_or(|count| count >= solutions))
    }
}
