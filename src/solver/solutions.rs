//! The iterator over a puzzle's solutions: a plain struct around a chain.

use std::fmt;
use std::iter::FusedIterator;

use super::engine::WalkOptions;
use crate::budget::{Budget, Step};
use crate::chain::{Block, Chain};
use crate::error::Error;
use crate::grid::{Grid, Puzzle};

/// The solutions of a puzzle, found as they are asked for. See [`enumerate`](crate::enumerate).
///
/// It searches only inside its methods, looks ahead by at most one block of 1,728 grids, and is
/// cheap to drop midway. It is not `Send`, because its links are suspended coroutines.
///
/// # Panics
///
/// The methods of `Iterator` panic if a link cannot get a stack, since `None` would claim that no
/// solution is left. [`next_within`](Self::next_within) returns an error instead.
pub struct Solutions {
    block: Block,
    state: State,
    options: WalkOptions,
    puzzle: Puzzle,
}

enum State {
    Unstarted,
    Walking(Box<dyn Chain>),
    Finished,
}

impl Solutions {
    pub(super) fn new(options: WalkOptions, puzzle: Puzzle) -> Self {
        Self { block: Block::new(), state: State::Unstarted, options, puzzle }
    }

    /// The next solution, unless the budget runs out first. Pausing never changes the sequence.
    ///
    /// # Errors
    ///
    /// [`Error::NoStack`]. Nothing is lost, and the call may be repeated.
    #[inline]
    pub fn next_within(&mut self, budget: &mut Budget) -> Result<Step<Grid>, Error> {
        if self.block.is_empty() {
            match self.refill(budget)? {
                Step::Found(()) => {}
                Step::Finished => return Ok(Step::Finished),
                Step::NotYet => return Ok(Step::NotYet),
            }
        } else if !budget.spend(1) {
            return Ok(Step::NotYet);
        }
        Ok(self.block.pop().map_or(Step::NotYet, Step::Found))
    }

    /// Passes over solutions until `passed` reaches `goal`, which gives `Found`.
    pub(super) fn pass(
        &mut self,
        passed: &mut u128,
        goal: u128,
        budget: &mut Budget,
    ) -> Result<Step<()>, Error> {
        while *passed < goal {
            if self.block.is_empty() {
                match self.refill(budget)? {
                    Step::Found(()) => {}
                    halt => return Ok(halt),
                }
            }
            *passed +=
                self.block.discard(usize::try_from(goal - *passed).unwrap_or(usize::MAX)) as u128;
        }
        Ok(Step::Found(()))
    }

    fn refill(&mut self, budget: &mut Budget) -> Result<Step<()>, Error> {
        if let State::Unstarted = self.state {
            self.state =
                self.options.chain(&self.puzzle, ()).map_or(State::Finished, State::Walking);
        }
        let State::Walking(chain) = &mut self.state else { return Ok(Step::Finished) };
        let step = chain.walk(&mut self.block, budget)?;
        if step == Step::Finished {
            self.state = State::Finished;
        }
        Ok(step)
    }
}

impl Iterator for Solutions {
    type Item = Grid;

    #[inline]
    fn next(&mut self) -> Option<Grid> {
        if self.block.is_empty() {
            self.refill(&mut Budget::new()).unwrap_or_else(|error| panic!("{error}"));
        }
        self.block.pop()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.block.len(), matches!(self.state, State::Finished).then_some(0))
    }
}

impl FusedIterator for Solutions {}

impl fmt::Debug for Solutions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").field("puzzle", &self.puzzle).finish_non_exhaustive()
    }
}
