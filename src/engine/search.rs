//! Depth-first search without coroutines, for questions that need an answer and no sequence:
//! is there a solution below here, and how many?

use super::Guess;
use super::board::Board;
use crate::runtime::{Budget, Step};

const USUAL_DEPTH: usize = 32;

pub(crate) struct Search<B> {
    board: B,
    /// The guesses that are not yet tried, the next one last.
    untried: Vec<Guess>,
    /// For each guess that the board holds, how many were untried when it was made.
    held: Vec<usize>,
    /// Whether the board has just taken a digit.
    is_fresh: bool,
}

/// The order of a search. `()` leaves it to the board.
pub(crate) trait Guide<B> {
    /// As [`Board::split`].
    fn split(&mut self, board: &B, guesses: &mut Vec<Guess>);
}

impl<B: Board> Guide<B> for () {
    #[inline]
    fn split(&mut self, board: &B, guesses: &mut Vec<Guess>) {
        board.split(guesses);
    }
}

impl<B: Board> Search<B> {
    pub fn new(board: B) -> Self {
        Self {
            board,
            untried: Vec::with_capacity(USUAL_DEPTH),
            held: Vec::with_capacity(USUAL_DEPTH),
            is_fresh: true,
        }
    }

    /// Goes on to the next solution and lends the board that holds it.
    #[inline]
    pub fn advance(&mut self, budget: &mut Budget) -> Step<&B> {
        self.advance_by(budget, &mut ())
    }

    /// As `advance`, in a guide's order.
    #[inline]
    pub fn advance_by(&mut self, budget: &mut Budget, guide: &mut impl Guide<B>) -> Step<&B> {
        while budget.spend(1 + self.board.take_steps()) {
            if std::mem::take(&mut self.is_fresh) {
                let before = self.untried.len();
                guide.split(&self.board, &mut self.untried);
                if self.untried.len() == before {
                    return Step::Found(&self.board);
                }
            }
            while self.held.pop_if(|untried| *untried == self.untried.len()).is_some() {
                self.board.undo();
            }
            let Some(Guess { cell, digit }) = self.untried.pop() else { return Step::Finished };
            if self.board.place(cell, digit) {
                self.held.push(self.untried.len());
                self.is_fresh = true;
            }
        }
        Step::NotYet
    }

    /// How many guesses the board holds.
    pub fn depth(&self) -> usize {
        self.held.len()
    }

    /// Takes back all guesses, and lends the board, which keeps what it has learnt.
    pub fn restart(&mut self) -> &mut B {
        self.held.drain(..).for_each(|_| self.board.undo());
        self.untried.clear();
        self.is_fresh = true;
        &mut self.board
    }
}
