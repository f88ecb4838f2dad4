//! The observer that keeps events, and adds the cells that each placement forced.

use std::cell::RefCell;
use std::rc::Rc;

use crate::chain::{Event, Observer};
use crate::engine::board::Board;
use crate::model::{Cell, Puzzle};

pub(super) struct Recorder {
    events: Rc<RefCell<Vec<Event>>>,
    /// The puzzle's blanks. Those that are filled come first, in the order of their filling.
    blanks: Vec<Cell>,
    filled: usize,
    /// How many were filled before each placement.
    checkpoints: Vec<usize>,
}

impl Recorder {
    /// A recorder, and where its events gather.
    pub fn new(puzzle: &Puzzle) -> (Self, Rc<RefCell<Vec<Event>>>) {
        let (events, blanks) = (Rc::default(), puzzle.blanks().collect());
        (Self { events: Rc::clone(&events), blanks, filled: 0, checkpoints: Vec::new() }, events)
    }

    fn note_filled(&mut self, board: &impl Board, guessed: Option<Cell>) {
        let before = self.filled;
        for index in before..self.blanks.len() {
            if board.digit(self.blanks[index]).is_some() {
                self.blanks.swap(self.filled, index);
                self.filled += 1;
            }
        }
        let new = &mut self.blanks[before..self.filled];
        new.sort_unstable();
        let forced = new.iter().filter(|&&cell| Some(cell) != guessed);
        self.events.borrow_mut().extend(
            forced.filter_map(|&cell| Some(Event::Force { cell, digit: board.digit(cell)? })),
        );
    }
}

impl Observer for Recorder {
    fn begin(&mut self, board: &impl Board) {
        self.note_filled(board, None);
    }

    fn observe(&mut self, event: Event, board: &impl Board) {
        self.events.borrow_mut().push(event.clone());
        match event {
            Event::Place { cell, .. } => {
                self.checkpoints.push(self.filled);
                self.note_filled(board, Some(cell));
            }
            Event::Undo { .. } => self.filled = self.checkpoints.pop().expect("a digit was placed"),
            _ => {}
        }
    }
}
