//! The chain without a driver, after Benoit Daloze's 2018 version: each link resumes its successor.
//!
//! Failure goes one link back, as ever. Success goes all the way out: it means that the board is a
//! solution, or that the links have used up their fuel.

use std::cell::{Cell as Slot, RefCell};
use std::rc::{Rc, Weak};

use super::coroutines::{Coroutines, Yielder};
use super::link::{Outcome, Signal};
use super::{Block, Chain, Shared};
use crate::engine::board::{Board, Branching, PlainBoard};
use crate::model::{Digit, Index};
use crate::runtime::{Budget, Error, Step};

/// Placements between pauses. A pause passes up and down through every link.
const FUEL: u64 = 256;

pub(crate) struct Relay<C> {
    /// Owned here and only lent to the links, so that dropping them does not recurse.
    links: Rc<RefCell<C>>,
    track: Rc<Track<C>>,
    blanks: usize,
    /// What the first link is resumed with, or `None` once it has failed.
    signal: Option<Signal>,
}

struct Track<C> {
    shared: RefCell<Shared<PlainBoard>>,
    links: Weak<RefCell<C>>,
    fuel: Slot<u64>,
}

async fn link<C: Coroutines>(track: &Track<C>, me: usize, back: &C::Yielder, mut signal: Signal) {
    while let Signal::Wake(cell) = signal {
        let mut untried = track.shared.borrow_mut().wake(cell);
        while !untried.is_empty() {
            let digit = track.shared.borrow_mut().chooser.choose(cell, untried);
            untried.remove(digit);
            if !track.place(me, cell, digit) {
                continue;
            }

            let next_cell = track.shared.borrow().board.open_cell(Branching::ReadingOrder);
            if (next_cell.is_none() || track.fuel.get() == 0)
                && back.suspend(Outcome::Success).await == Signal::Stop
            {
                return;
            }
            let mut onward = next_cell.map(Signal::Wake);
            while onward.is_some_and(|signal| track.resume(me + 1, signal) == Outcome::Success) {
                if back.suspend(Outcome::Success).await == Signal::Stop {
                    return;
                }
                onward = Some(Signal::Next);
            }
            track.shared.borrow_mut().undo(cell);
        }
        track.shared.borrow_mut().report(|_| Outcome::Failure.event(me));
        signal = back.suspend(Outcome::Failure).await;
    }
}

impl<C: Coroutines> Track<C> {
    fn place(&self, link: usize, cell: Index, digit: Digit) -> bool {
        let mut shared = self.shared.borrow_mut();
        let fits = shared.place(cell, digit);
        if fits {
            shared.report(|_| Outcome::Success.event(link));
            self.fuel.set(self.fuel.get() - 1);
        }
        fits
    }

    fn resume(&self, link: usize, signal: Signal) -> Outcome {
        let links = self.links.upgrade().expect("the links outlive their walk");
        links.borrow().resume(link, signal)
    }
}

impl<C: Coroutines> Relay<C> {
    pub fn new(shared: Shared<PlainBoard>, blanks: usize) -> Self {
        let first_cell = shared.board.open_cell(Branching::ReadingOrder);
        let signal = Some(first_cell.map_or(Signal::Stop, Signal::Wake));
        let links = Rc::default();
        let shared = RefCell::new(shared);
        let track = Rc::new(Track { shared, links: Rc::downgrade(&links), fuel: Slot::new(0) });
        Self { links, track, blanks, signal }
    }
}

impl<C: Coroutines> Chain for Relay<C> {
    fn walk(&mut self, block: &mut Block, budget: &mut Budget) -> Result<Step<()>, Error> {
        let started = self.links.borrow().len();
        for me in started..self.blanks {
            let track = Rc::clone(&self.track);
            self.links
                .borrow_mut()
                .start(async move |back, signal| link(&track, me, back, signal).await)?;
        }
        while let Some(signal) = self.signal {
            if self.track.fuel.get() == 0 {
                if !budget.spend(2 * FUEL + self.track.shared.borrow_mut().board.take_steps()) {
                    return Ok(Step::NotYet);
                }
                self.track.fuel.set(FUEL);
            }
            // A puzzle without blanks has no links, and is its own solution.
            let going = self.blanks > 0 && self.track.resume(0, signal) == Outcome::Success;
            self.signal = going.then_some(Signal::Next);
            let Shared { board, chooser, .. } = &mut *self.track.shared.borrow_mut();
            if board.open_cell(Branching::ReadingOrder).is_none() {
                block.add(&**board);
                chooser.note_solution();
                return Ok(Step::Found(()));
            }
        }
        Ok(Step::Finished)
    }
}
