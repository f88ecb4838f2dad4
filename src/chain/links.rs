//! The coroutines of one chain, in a flat vector, and their stacks' way to and from the pool.

use std::cell::RefCell;

use corosensei::{Coroutine, Yielder};

use super::link::{Outcome, Signal};
use super::stacks::Spares;
use crate::runtime::Error;

#[derive(Default)]
pub(super) struct Links {
    /// In cells, so that a link of the relay can resume its successor.
    coroutines: Vec<RefCell<Coroutine<Signal, Outcome, ()>>>,
    spares: Spares,
}

impl Links {
    #[inline]
    pub fn len(&self) -> usize {
        self.coroutines.len()
    }

    /// Adds a link at the end. Its body must return when it is told to stop.
    pub fn start(
        &mut self,
        body: impl FnOnce(&Yielder<Signal, Outcome>, Signal) + 'static,
    ) -> Result<(), Error> {
        let stack = self.spares.take().map_err(Error::NoStack)?;
        self.coroutines.push(RefCell::new(Coroutine::with_stack(stack, body)));
        Ok(())
    }

    /// A panic in the link carries on here, and again at every later hop to it.
    #[inline(always)]
    pub fn resume(&self, link: usize, signal: Signal) -> Outcome {
        let outcome = self.coroutines[link].borrow_mut().resume(signal).as_yield();
        outcome.expect("a link returns only when it is told to stop")
    }
}

impl Drop for Links {
    fn drop(&mut self) {
        // Last first, so that the next chain's first link gets the warmest stack.
        for mut coroutine in self.coroutines.drain(..).rev().map(RefCell::into_inner) {
            if !coroutine.done() {
                coroutine.resume(Signal::Stop);
            }
            self.spares.put(coroutine.into_stack());
        }
    }
}
