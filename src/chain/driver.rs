//! The driver: a flat loop that moves one link forward on success and one back on failure.
//! Past the last link the board is a solution; before the first, the sequence is over.

use std::cell::RefCell;
use std::rc::Rc;

use super::coroutines::Coroutines;
use super::link::{Outcome, Signal, link};
use super::{Block, Chain, Rescue, Shared, Tuning};
use crate::engine::board::Board;
use crate::runtime::{Budget, Error, Step};

pub(crate) struct Driver<B: ?Sized, C> {
    pub(super) links: C,
    pub(super) shared: Rc<RefCell<Shared<B>>>,
    /// How many links hold a digit. They are the first of the chain.
    pub(super) depth: usize,
    pub(super) outcome: Outcome,
    pub(super) rescue: Rescue,
    pub(super) tuning: Tuning,
}

impl<B: Board + ?Sized, C: Coroutines> Chain for Driver<B, C> {
    fn walk(&mut self, block: &mut Block, budget: &mut Budget) -> Result<Step<()>, Error> {
        self.start_links(self.tuning.eager_links)?;
        loop {
            match self.outcome {
                Outcome::Failure if self.depth == 0 => return Ok(Step::Finished),
                Outcome::Success if self.rescue.is_asking(self.depth) => {
                    if !self.ask_scout(budget) {
                        return Ok(Step::NotYet);
                    }
                }
                _ if !budget.spend(self.cost_of_hop()) => return Ok(Step::NotYet),
                Outcome::Success if self.rescue.is_lost() => self.release_link(),
                Outcome::Success => match self.next_cell() {
                    Some(cell) => {
                        self.start_links(self.depth + 1)?;
                        self.hop(self.depth, Signal::Wake(cell));
                    }
                    None if self.collect(block) => return Ok(Step::Found(())),
                    None => {}
                },
                Outcome::Failure => self.hop(self.depth - 1, Signal::Next),
            }
        }
    }
}

impl<B: Board + ?Sized, C: Coroutines> Driver<B, C> {
    pub fn new(shared: Shared<B>, rescue: Rescue, tuning: Tuning) -> Self {
        let shared = Rc::new(RefCell::new(shared));
        Self { links: C::default(), shared, depth: 0, outcome: Outcome::Success, rescue, tuning }
    }

    #[inline(always)]
    pub(super) fn hop(&mut self, link: usize, signal: Signal) {
        self.outcome = self.links.resume(link, signal);
        self.depth = link + usize::from(self.outcome == Outcome::Success);
        self.rescue.note(self.outcome, self.depth);
        self.shared.borrow_mut().report(|_| self.outcome.event(link));
    }

    /// A step, and whatever the hop before it has cost the board.
    #[inline(always)]
    fn cost_of_hop(&self) -> u64 {
        1 + self.shared.borrow_mut().board.take_steps()
    }

    #[inline(always)]
    fn start_links(&mut self, count: usize) -> Result<(), Error> {
        while self.links.len() < count {
            self.start_link()?;
        }
        Ok(())
    }

    #[cold]
    fn start_link(&mut self) -> Result<(), Error> {
        let shared = Rc::clone(&self.shared);
        self.links.start(async move |driver, signal| link(&shared, driver, signal).await)
    }
}
