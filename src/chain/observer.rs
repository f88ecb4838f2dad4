//! The hook through which a walk can be watched. The unit observer compiles to nothing.

use super::link::Outcome;
use crate::board::Board;
use crate::grid::{Cell, Digit, DigitSet};

/// One thing that happens in a walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    Wake { cell: Cell, candidates: DigitSet },
    Place { cell: Cell, digit: Digit },
    Reject { cell: Cell, digit: Digit },
    Undo { cell: Cell },
    Success { link: usize },
    Failure { link: usize },
    Scout { solvable: bool },
}

pub(crate) trait Observer: 'static {
    /// Called with the board as it stands after the event.
    fn observe(&mut self, event: Event, board: &impl Board);
}

impl Observer for () {
    #[inline(always)]
    fn observe(&mut self, _: Event, _: &impl Board) {}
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
