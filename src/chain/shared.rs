//! The board, as links reach it: every change is also reported to any observer.

use super::{Chooser, Event, Observer};
use crate::engine::board::Board;
use crate::model::{Cell, Digit, DigitSet, Index, Shape};

/// What all links of a chain share. No borrow of it is held across a hop.
pub(crate) struct Shared<B: ?Sized> {
    pub(super) board: Box<B>,
    pub(super) chooser: Chooser,
    observer: Option<Box<dyn Observer>>,
}

impl<B: Board + ?Sized> Shared<B> {
    pub fn new(board: Box<B>, chooser: Chooser, mut observer: Option<Box<dyn Observer>>) -> Self {
        if let Some(observer) = &mut observer {
            observer.begin(&|cell| board.digit(cell));
        }
        Self { board, chooser, observer }
    }

    /// Without an observer, the event is never made.
    #[inline(always)]
    pub(super) fn report(&mut self, event: impl FnOnce(Shape) -> Event) {
        if self.observer.is_some() {
            self.report_to_observer(event);
        }
    }

    #[cold]
    #[inline(never)]
    fn report_to_observer(&mut self, event: impl FnOnce(Shape) -> Event) {
        if let Some(observer) = &mut self.observer {
            observer.observe(event(self.board.shape()), &|cell| self.board.digit(cell));
        }
    }

    /// The digits that a link must try in its cell.
    #[inline]
    pub(super) fn wake(&mut self, cell: Index) -> DigitSet {
        let candidates = self.chooser.still_due(cell, self.board.candidates(cell));
        self.report(move |shape| Event::Wake { cell: locate(shape, cell), candidates });
        candidates
    }

    #[inline]
    pub(super) fn place(&mut self, cell: Index, digit: Digit) -> bool {
        let fits = self.board.place(cell, digit);
        self.report(move |shape| match locate(shape, cell) {
            cell if fits => Event::Place { cell, digit },
            cell => Event::Reject { cell, digit },
        });
        fits
    }

    #[inline]
    pub(super) fn undo(&mut self, cell: Index) {
        self.board.undo();
        self.report(move |shape| Event::Undo { cell: locate(shape, cell) });
    }
}

fn locate(shape: Shape, cell: Index) -> Cell {
    shape.cell(cell.into())
}
