//! The iterator over a puzzle's solutions: a plain struct around a chain.

use std::cell::Cell;
use std::fmt;
use std::iter::FusedIterator;
use std::ops::{Bound, RangeBounds};
use std::rc::Rc;

use super::Inquiry;
use super::{Order, Solver};
use crate::budget::{Budget, Step};
use crate::chain::{Block, Chain, Stats};
use crate::error::Error;
use crate::grid::{Grid, Puzzle};

/// `nth` walks up to this far, since a jump takes some milliseconds.
const FAR: usize = 1 << 17;

/// `count` walks so many solutions before it counts the rest.
const FEW: u128 = 1 << 12;

/// The solutions of a puzzle, found as they are asked for. See [`enumerate`](crate::enumerate).
///
/// It searches only inside its methods, looks ahead by at most one block of 1,728 grids, and is
/// cheap to drop midway. It is not `Send`, because its links are suspended coroutines.
///
/// In lexicographic order, `nth`, `skip` and `step_by` jump over long distances. `count` is as
/// quick as [`Solver::count`].
///
/// # Panics
///
/// The methods of `Iterator` panic if a link cannot get a stack, since `None` would claim that no
/// solution is left. [`next_within`](Self::next_within) returns an error instead. `count` panics
/// if the number is past `usize::MAX`.
pub struct Solutions {
    block: Block,
    state: State,
    solver: Solver,
    puzzle: Puzzle,
    /// Where the chain starts, until it has come there.
    start: Bound<Grid>,
    /// The first solution that is left out.
    end: Option<Grid>,
    /// How many solutions the chain has put into the block.
    found: u128,
    stats: Option<Rc<Cell<Stats>>>,
}

enum State {
    Unstarted,
    Walking(Box<dyn Chain>),
    Finished,
}

impl Solutions {
    pub(super) fn new(solver: Solver, puzzle: Puzzle) -> Self {
        let stats = solver.keeps_stats.then(Rc::default);
        let (block, state) = (Block::default(), State::Unstarted);
        Self { block, state, solver, puzzle, start: Bound::Unbounded, end: None, found: 0, stats }
    }

    /// Goes on with a new chain, from a solution. The order must be lexicographic.
    pub(super) fn restart(&mut self, start: Bound<Grid>) {
        self.stats.iter().for_each(|stats| stats.update(|old| Stats { depth: 0, ..old }));
        (self.block, self.state, self.start) = (Block::default(), State::Unstarted, start);
    }

    pub(super) fn end_before(&mut self, end: Option<Grid>) {
        self.end = end;
    }

    pub(super) fn finish(&mut self) {
        (self.block, self.state) = (Block::default(), State::Finished);
    }

    /// The next solution, unless the budget runs out first. Pausing never changes the sequence.
    ///
    /// # Errors
    ///
    /// [`Error::NoStack`]. Nothing is lost, and the call may be repeated.
    #[inline]
    pub fn next_within(&mut self, budget: &mut Budget) -> Result<Step<Grid>, Error> {
        Ok(self.ready(budget)?.map(|()| self.block.pop().expect("the block is ready")))
    }

    /// As [`next_within`](Self::next_within), but lends all solutions that were found together,
    /// which spares copying them.
    #[inline]
    pub fn next_block_within(&mut self, budget: &mut Budget) -> Result<Step<&[Grid]>, Error> {
        let step = self.ready(budget)?;
        Ok(step.map(|()| self.block.take(usize::MAX)))
    }

    #[inline]
    fn ready(&mut self, budget: &mut Budget) -> Result<Step<()>, Error> {
        if self.block.is_empty() {
            return self.refill(budget);
        }
        Ok(if budget.spend(1) { Step::Found(()) } else { Step::NotYet })
    }

    /// The counters of the walk so far, if the solver [keeps them](Solver::keep_stats).
    pub fn stats(&self) -> Option<Stats> {
        self.stats.as_deref().map(Cell::get)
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
            *passed += self.block.take(usize::try_from(goal - *passed).unwrap_or(usize::MAX)).len()
                as u128;
        }
        Ok(Step::Found(()))
    }

    /// Walks until the block, which must be empty, holds a solution.
    fn refill(&mut self, budget: &mut Budget) -> Result<Step<()>, Error> {
        if let State::Unstarted = self.state {
            let from = match &self.start {
                Bound::Included(grid) | Bound::Excluded(grid) => Some(grid.clone()),
                Bound::Unbounded => None,
            };
            let chain = match self.stats.clone() {
                Some(stats) => self.solver.chain(&self.puzzle, from, stats),
                None => self.solver.chain(&self.puzzle, from, ()),
            };
            self.state = chain.map_or(State::Finished, State::Walking);
        }
        while self.block.is_empty() {
            let State::Walking(chain) = &mut self.state else { return Ok(Step::Finished) };
            match chain.walk(&mut self.block, budget)? {
                Step::Found(()) => self.trim_block(),
                Step::Finished => self.state = State::Finished,
                Step::NotYet => return Ok(Step::NotYet),
            }
        }
        self.found += self.block.grids().len() as u128;
        Ok(Step::Found(()))
    }

    #[inline]
    fn trim_block(&mut self) {
        if !matches!(self.start, Bound::Unbounded) {
            let start = (std::mem::replace(&mut self.start, Bound::Unbounded), Bound::Unbounded);
            self.block.take(self.block.grids().partition_point(|grid| !start.contains(grid)));
        }
        if let Some(end) = &self.end {
            let kept = self.block.grids().partition_point(|grid| grid < end);
            if kept < self.block.grids().len() {
                self.block.truncate(kept);
                self.state = State::Finished;
            }
        }
    }

    /// The same options without a budget, since the methods of `Iterator` cannot give up.
    fn unbounded(&self) -> Solver {
        self.solver.clone().budget(Budget::new())
    }

    fn pass_over(&mut self, count: usize) -> Result<(), Error> {
        if count <= FAR || self.solver.order_for(&self.puzzle) != Order::Lex {
            return self.pass(&mut 0, count as u128, &mut Budget::new()).map(drop);
        }
        let Some(next) = self.next() else { return Ok(()) };
        match Inquiry::new(&self.unbounded()).seek_after(&self.puzzle, &next, count as u128 - 1)? {
            Some(landing) => self.restart(Bound::Included(landing)),
            None => self.finish(),
        }
        Ok(())
    }

    fn count_rest(&mut self) -> Result<u128, Error> {
        let mut passed = 0;
        self.pass(&mut passed, FEW, &mut Budget::new())?;
        let Some(next) = self.next() else { return Ok(passed) };
        let solver = self.unbounded();
        let mut inquiry = Inquiry::new(&solver);
        let before = match self.solver.order_for(&self.puzzle) {
            Order::Lex => inquiry.rank(&self.puzzle, &next)?,
            _ => self.found - self.block.grids().len() as u128 - 1,
        };
        let total = match &self.end {
            Some(end) => inquiry.rank(&self.puzzle, end)?,
            None => inquiry.exact(&self.puzzle)?,
        };
        Ok(passed + (total - before))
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

    fn nth(&mut self, n: usize) -> Option<Grid> {
        self.pass_over(n).unwrap_or_else(|error| panic!("{error}"));
        self.next()
    }

    fn count(mut self) -> usize {
        let count = self.count_rest().unwrap_or_else(|error| panic!("{error}"));
        count
            .try_into()
            .unwrap_or_else(|_| panic!("{count} solutions are past usize; use Solver::count"))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (
            self.block.grids().len(),
            matches!(self.state, State::Finished).then_some(self.block.grids().len()),
        )
    }
}

impl FusedIterator for Solutions {}

impl fmt::Debug for Solutions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").field("puzzle", &self.puzzle).finish_non_exhaustive()
    }
}
