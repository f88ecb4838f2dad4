//! The hook through which a walk can be watched.

use std::cell::Cell as Slot;
use std::rc::Rc;

use super::link::Outcome;
use crate::model::{Cell, Digit, DigitSet, Grid, Index};

/// One thing that happens in a walk. Links are numbered from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's text explains its fields")]
pub enum Event {
    /// The next link takes a cell, and will try these digits.
    #[non_exhaustive]
    Wake { cell: Cell, candidates: DigitSet },
    /// A link's digit fits, and is on the board.
    #[non_exhaustive]
    Place { cell: Cell, digit: Digit },
    /// A link's digit led to a contradiction at once.
    #[non_exhaustive]
    Reject { cell: Cell, digit: Digit },
    /// The givens, or the latest digit placed, leave a cell only this digit. It needs no link.
    #[non_exhaustive]
    Force { cell: Cell, digit: Digit },
    /// A link takes back its digit, and all that it forced.
    #[non_exhaustive]
    Undo { cell: Cell },
    /// A link yields success, and the driver moves forward.
    #[non_exhaustive]
    Success { link: usize },
    /// A link yields failure, and the driver moves back.
    #[non_exhaustive]
    Failure { link: usize },
    /// A scout reports whether the board, as it stands, has a solution.
    #[non_exhaustive]
    Scout { solvable: bool },
    /// The board is full.
    Solution(Grid),
}

/// The counters of a walk. They are the same on every run and machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The times that a link has yielded.
    pub steps: u64,
    /// The digits that links have tried.
    pub guesses: u64,
    /// The links that hold a digit now.
    pub depth: usize,
    /// The most links that have held a digit at once.
    pub greatest_depth: usize,
    /// The questions that scouts have answered.
    pub scouts: u64,
}

impl Stats {
    #[inline]
    pub(crate) fn note(&mut self, event: &Event) {
        match event {
            Event::Place { .. } => {
                self.guesses += 1;
                self.depth += 1;
            }
            Event::Reject { .. } => self.guesses += 1,
            Event::Undo { .. } => self.depth -= 1,
            Event::Success { .. } | Event::Failure { .. } => self.steps += 1,
            Event::Scout { .. } => self.scouts += 1,
            Event::Wake { .. } | Event::Force { .. } | Event::Solution(_) => {}
        }
        self.greatest_depth = self.greatest_depth.max(self.depth);
    }
}

pub(crate) trait Observer {
    /// Called once, with the digits on the board that the givens make.
    fn begin(&mut self, _digits: &dyn Fn(Index) -> Option<Digit>) {}

    /// Called with the digits on the board after the event. The chain does not know of forced cells
    /// and hands its solutions over otherwise, so it never reports those two.
    fn observe(&mut self, event: Event, digits: &dyn Fn(Index) -> Option<Digit>);
}

impl Observer for Rc<Slot<Stats>> {
    fn observe(&mut self, event: Event, _: &dyn Fn(Index) -> Option<Digit>) {
        let mut stats = self.get();
        stats.note(&event);
        self.set(stats);
    }
}

impl Outcome {
    #[inline]
    pub(super) fn event(self, link: usize) -> Event {
        match self {
            Self::Success => Event::Success { link },
            Self::Failure => Event::Failure { link },
        }
    }
}
