//! One puzzle's sequence from several threads. Each walks a [part](parts) of the order on a chain of its
//! own, and the [`workers`] hand the parts over in order.

mod parts;
mod workers;

use std::fmt;
use std::iter::FusedIterator;

use self::workers::Workers;
use super::options::{Engine, Order};
use super::solutions::Solutions;
use super::walk::Walk;
use crate::model::Grid;
use crate::runtime::{Budget, Error, Step};

/// The solutions that come from the caller's own thread, before others are worth starting.
const ALONE: u128 = 1 << 13;

/// The same solutions in the same order as [`Solutions`], found ahead by other threads.
/// See [`Solutions::in_parallel`].
///
/// Dropping it stops the threads and waits for them.
///
/// # Panics
///
/// As for `Solutions`, `next` panics if a link cannot get a stack.
pub struct ParallelSolutions {
    /// It rests while there are workers, and carries on if they fail.
    own: Walk,
    workers: Option<Box<Workers>>,
    may_start_workers: bool,
}

impl ParallelSolutions {
    pub(super) fn new(own: Walk) -> Self {
        // Any other order depends on all that the chain has done before.
        let may_start_workers = own.order() == Order::Lex && own.options.engine == Engine::Auto;
        Self { own, workers: None, may_start_workers }
    }

    /// As [`Solutions::next_block_within`]. Waiting for other
    /// threads uses up steps, so how far a number of steps goes varies from run to run.
    #[inline]
    pub fn next_block_within(&mut self, budget: &mut Budget) -> Result<Step<&[Grid]>, Error> {
        Ok(self.ready(budget)?.map(|()| self.own.block.take(usize::MAX)))
    }

    /// The rest of the sequence from this thread alone. The others stop, and what they found ahead is dropped.
    pub fn on_one_thread(mut self) -> Solutions {
        self.stop_workers();
        Solutions(self.own)
    }

    #[inline]
    fn ready(&mut self, budget: &mut Budget) -> Result<Step<()>, Error> {
        let is_shared =
            self.workers.is_some() || self.may_start_workers && self.own.found() >= ALONE;
        if is_shared
            && self.own.block.is_empty()
            && let Some(step) = self.receive(budget)
        {
            return Ok(step);
        }
        let is_due = self.own.block.is_empty() && self.own.found() > 0;
        let step = self.own.ready(budget)?;
        if is_due && step == Step::Found(()) {
            self.own.top_up(budget);
        }
        Ok(step)
    }

    /// `None` if the caller's own chain must go on.
    #[inline(never)]
    fn receive(&mut self, budget: &mut Budget) -> Option<Step<()>> {
        if std::mem::take(&mut self.may_start_workers) {
            self.workers = Workers::start(&self.own, self.own.rest()?).map(Box::new);
        }
        let step = self.workers.as_mut()?.receive(&mut self.own.block, budget);
        if step.is_none() {
            self.stop_workers();
        }
        step
    }

    fn stop_workers(&mut self) {
        if self.workers.take().is_some() {
            self.own.move_to(self.own.rest());
        }
    }
}

impl Iterator for ParallelSolutions {
    type Item = Grid;

    #[inline]
    fn next(&mut self) -> Option<Grid> {
        while self.ready(&mut Budget::new()).unwrap_or_else(|error| panic!("{error}"))
            == Step::NotYet
        {}
        self.own.block.pop()
    }
}

impl FusedIterator for ParallelSolutions {}

impl fmt::Debug for ParallelSolutions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ParallelSolutions")
            .field("puzzle", &self.own.problem.to_puzzle())
            .finish_non_exhaustive()
    }
}
