//! One question that takes many searches, all on one budget.

use super::options::{Options, Order};
use super::walk::Walk;
use crate::engine::bands::counting::TopWeights;
use crate::engine::board::Board;
use crate::engine::{Search, strategy, with_board};
use crate::model::{Grid, Puzzle};
use crate::runtime::{Budget, Error, Step};
use crate::symmetry::Interchangeable;

pub(super) struct Inquiry<'a> {
    pub options: &'a Options,
    pub budget: Budget,
    /// What band counting has learnt so far.
    pub top_weights: Option<TopWeights>,
}

impl<'a> Inquiry<'a> {
    #[inline]
    pub fn new(options: &'a Options) -> Self {
        Self { options, budget: options.budget.clone(), top_weights: None }
    }

    /// None, one or two? Fills `found` with the first solutions in the quickest order, as far as
    /// there are any. After an error it has those that were found by then.
    #[inline]
    pub fn find(&mut self, puzzle: &Puzzle, found: &mut [Option<Grid>]) -> Result<(), Error> {
        let bare = self.search_bare(puzzle, found.len() as u128, |index, grid| {
            found[index as usize] = Some(grid());
        });
        if bare.is_err() {
            for (place, grid) in found.iter_mut().zip(self.solutions(puzzle, Order::Any, 0)?) {
                *place = Some(grid?);
            }
        }
        debug_assert!(found.iter().flatten().all(|grid| puzzle.is_solved_by(grid)));
        Ok(())
    }

    /// The first solution in the quickest order.
    #[inline]
    pub fn solve(&mut self, puzzle: &Puzzle) -> Result<Option<Grid>, Error> {
        let mut found = [None];
        self.find(puzzle, &mut found)?;
        let [solution] = found;
        Ok(solution)
    }

    /// Visits up to `limit` solutions without a chain, for as long as that pays, and counts them.
    /// `Err` has the number visited before it gave up.
    #[inline]
    pub fn search_bare(
        &mut self,
        puzzle: &Puzzle,
        limit: u128,
        mut visit: impl FnMut(u128, &dyn Fn() -> Grid),
    ) -> Result<u128, u128> {
        let steps = strategy(puzzle).bare_steps;
        if steps == 0 {
            return Err(0);
        }
        let count = self.budget.lend(steps, |budget| {
            with_board!(puzzle, |board| {
                let mut search = Search::new(board);
                for count in 0..limit {
                    match search.advance(budget) {
                        Step::Found(board) => visit(count, &|| board.grid()),
                        Step::Finished => return Ok(count),
                        Step::NotYet => return Err(count),
                    }
                }
                Ok(limit)
            })
        });
        count.unwrap_or(Ok(0))
    }

    /// The solutions from a chain, each on the budget.
    pub fn solutions(
        &mut self,
        puzzle: &Puzzle,
        order: Order,
        seed: u64,
    ) -> Result<impl Iterator<Item = Result<Grid, Error>>, Error> {
        self.budget.pay(puzzle.shape().area() as u64 / 4)?;
        let options = Options { order: Some(order), seed, ..Options::default() };
        let mut walk = Walk::new(options, puzzle.clone());
        Ok(std::iter::from_fn(move || walk.next(&mut self.budget).transpose()))
    }

    /// Some solution, varied by a seed.
    pub fn shuffled_solution(&mut self, puzzle: &Puzzle, seed: u64) -> Result<Option<Grid>, Error> {
        self.solutions(puzzle, Order::Random, seed)?.next().transpose()
    }

    pub fn is_solvable(&mut self, puzzle: &Puzzle) -> Result<bool, Error> {
        // Where a search may be long, a refutation need not try every order of interchangeable digits.
        let fixed = (strategy(puzzle).bare_steps == 0).then(|| Interchangeable::fix(puzzle).0);
        Ok(self.solve(fixed.as_ref().unwrap_or(puzzle))?.is_some())
    }
}
