//! The iterator over a puzzle's solutions: a walk of the chain that can also jump and count.

use std::fmt;
use std::iter::FusedIterator;
use std::ops::Bound;

use super::between::count_between;
use super::bookmark::Bookmark;
use super::count::exact;
use super::inquiry::Inquiry;
use super::options::Order;
use super::parallel::ParallelSolutions;
use super::seek::{Origin, is_near, seek};
use super::walk::{Stretch, Walk};
use crate::chain::Stats;
use crate::engine::Compiler;
use crate::model::Grid;
use crate::runtime::{Budget, Error, Step};

/// `count` walks so many solutions before it counts the rest.
const WALKED_FIRST: u128 = 1 << 12;

/// The solutions of a puzzle, found as they are asked for. See [`enumerate`](crate::enumerate).
///
/// It searches only inside its methods, looks ahead by at most one block of 1,728 grids, and is
/// cheap to drop midway. It is not `Send`, because its links are suspended coroutines; a
/// [bookmark](Self::bookmark) is.
///
/// In lexicographic order, `nth`, `skip` and `step_by` jump over long distances. `count` is as
/// quick as [`Solver::count`](crate::Solver::count).
///
/// A clone goes on from the same place, on a chain of its own. Outside lexicographic order, it gets
/// there by walking past the earlier solutions again, when it is first asked. Its `stats` start from zero.
///
/// # Panics
///
/// The methods of `Iterator` panic if a link cannot get a stack, since `None` would claim that no
/// solution is left. [`next_within`](Self::next_within) returns an error instead. `count` panics
/// if the number is past `usize::MAX`, and it and a jump if there is no memory for counting.
#[derive(Clone)]
pub struct Solutions(pub(super) Walk);

impl Solutions {
    /// The next solution, unless the budget runs out first. Pausing never changes the sequence.
    ///
    /// # Errors
    ///
    /// [`Error::NoStack`]. Nothing is lost, and the call may be repeated.
    #[inline]
    pub fn next_within(&mut self, budget: &mut Budget) -> Result<Step<Grid>, Error> {
        self.0.next_within(budget)
    }

    /// As [`next_within`](Self::next_within), but lends all solutions that were found together,
    /// which spares copying them.
    #[inline]
    pub fn next_block_within(&mut self, budget: &mut Budget) -> Result<Step<&[Grid]>, Error> {
        let step = self.0.ready(budget)?;
        Ok(step.map(|()| self.0.block.take(usize::MAX)))
    }

    /// The rest of the sequence, in the same order, from up to the solver's
    /// [threads](crate::Solver::threads). The first some thousand solutions come from this thread, as
    /// early as ever. After them, each thread looks ahead by some megabytes at most.
    ///
    /// Only the lexicographic order of [`Engine::Auto`](crate::Engine::Auto) is shared out. Any other
    /// stays on this thread.
    ///
    /// ```
    /// use sudoku_chain::{Puzzle, Shape, enumerate};
    ///
    /// let empty = Puzzle::empty(Shape::new(2, 3)?);
    /// assert!(enumerate(&empty).in_parallel().take(20_000).eq(enumerate(&empty).take(20_000)));
    /// # Ok::<(), sudoku_chain::GridError>(())
    /// ```
    #[inline]
    pub fn in_parallel(self) -> ParallelSolutions {
        ParallelSolutions::new(self.0)
    }

    /// The order in which the solutions come.
    pub fn order(&self) -> Order {
        self.0.order()
    }

    /// What is left, for [`Solver::resume`](crate::Solver::resume) on any thread. It does not search.
    ///
    /// # Errors
    ///
    /// [`Error::NoBookmark`], unless the order is lexicographic and no solution is left out as
    /// [equivalent](crate::Span::distinct).
    pub fn try_bookmark(&self) -> Result<Bookmark, Error> {
        if !self.has_indices() {
            return Err(Error::NoBookmark);
        }
        Ok(Bookmark::new(self.0.problem.to_puzzle(), self.0.rest()))
    }

    /// As [`try_bookmark`](Self::try_bookmark), with `None` for its error.
    pub fn bookmark(&self) -> Option<Bookmark> {
        self.try_bookmark().ok()
    }

    /// The counters of the walk so far, if the solver [keeps them](crate::Solver::keep_stats).
    pub fn stats(&self) -> Option<Stats> {
        self.0.stats()
    }

    fn has_indices(&self) -> bool {
        self.order() == Order::Lex && self.0.least.is_none()
    }

    /// Without a budget, since the methods of `Iterator` cannot give up.
    fn inquire<T>(&self, question: impl FnOnce(&mut Inquiry) -> T) -> T {
        question(&mut Inquiry::new(self.0.options, Budget::new(), &Compiler::default()))
    }

    fn pass_over(&mut self, count: usize) -> Result<(), Error> {
        if is_near(self.0.problem.shape(), count as u128) || !self.has_indices() {
            return self.0.pass(&mut 0, count as u128, &mut Budget::new()).map(drop);
        }
        let Some(next) = self.next() else { return Ok(()) };
        let landing = self.inquire(|inquiry| {
            seek(inquiry, &self.0.problem, Origin::After(&next), count as u128 - 1)
        })?;
        let end = self.0.end().cloned();
        self.0.move_to(landing.map(|grid| Stretch { start: Bound::Included(grid), end }));
        Ok(())
    }

    fn count_rest(&mut self) -> Result<u128, Error> {
        let mut passed = 0;
        let walked = if self.0.least.is_some() { u128::MAX } else { WALKED_FIRST };
        if self.0.pass(&mut passed, walked, &mut Budget::new())? == Step::Finished {
            return Ok(passed);
        }
        let problem = &self.0.problem;
        let rest = self.inquire(|inquiry| match self.order() {
            Order::Lex => Ok(count_between(inquiry, problem, self.0.rest(), u128::MAX)?.exact()),
            _ => exact(inquiry, problem).map(|all| Some(all - self.0.handed_over())),
        })?;
        rest.and_then(|rest| rest.checked_add(passed)).ok_or(Error::OutOfReach)
    }
}

impl Iterator for Solutions {
    type Item = Grid;

    #[inline]
    fn next(&mut self) -> Option<Grid> {
        if self.0.block.is_empty() {
            self.0.refill(&mut Budget::new()).unwrap_or_else(|error| panic!("{error}"));
        }
        self.0.block.pop()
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
        let in_hand = self.0.block.grids().len();
        (in_hand, self.0.is_finished().then_some(in_hand))
    }
}

impl FusedIterator for Solutions {}

impl fmt::Debug for Solutions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions")
            .field("puzzle", &self.0.problem.to_puzzle())
            .finish_non_exhaustive()
    }
}
