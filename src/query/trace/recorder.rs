//! The observer that keeps events, and adds the cells that each placement forced.

use std::cell::RefCell;
use std::rc::Rc;

use crate::chain::{Event, Observer};
use crate::model::{Cell, Digit, Index, Marks, Shape};

pub(super) struct Recorder {
    shape: Shape,
    events: Rc<RefCell<Vec<Event>>>,
    /// The puzzle's blanks. Those that are filled come first, in the order of their filling.
    blanks: Vec<Index>,
    filled: usize,
    /// How many were filled before each placement.
    checkpoints: Vec<usize>,
}

impl Recorder {
    /// A recorder, and where its events gather.
    pub fn new(marks: &Marks) -> (Self, Rc<RefCell<Vec<Event>>>) {
        let events = Rc::default();
        let recorder = Self {
            shape: marks.shape(),
            events: Rc::clone(&events),
            blanks: marks.blanks().collect(),
            filled: 0,
            checkpoints: Vec::new(),
        };
        (recorder, events)
    }

    fn note_filled(&mut self, digits: &dyn Fn(Index) -> Option<Digit>, guessed: Option<Cell>) {
        let before = self.filled;
        for place in before..self.blanks.len() {
            if digits(self.blanks[place]).is_some() {
                self.blanks.swap(self.filled, place);
                self.filled += 1;
            }
        }
        let new = &mut self.blanks[before..self.filled];
        new.sort_unstable();
        for &index in &*new {
            let cell = self.shape.cell(index.into());
            if let Some(digit) = digits(index).filter(|_| Some(cell) != guessed) {
                self.events.borrow_mut().push(Event::Force { cell, digit });
            }
        }
    }
}

impl Observer for Recorder {
    fn begin(&mut self, digits: &dyn Fn(Index) -> Option<Digit>) {
        self.note_filled(digits, None);
    }

    fn observe(&mut self, event: Event, digits: &dyn Fn(Index) -> Option<Digit>) {
        self.events.borrow_mut().push(event.clone());
        match event {
            Event::Place { cell, .. } => {
                self.checkpoints.push(self.filled);
                self.note_filled(digits, Some(cell));
            }
            Event::Undo { .. } => self.filled = self.checkpoints.pop().expect("a digit was placed"),
            _ => {}
        }
    }
}
