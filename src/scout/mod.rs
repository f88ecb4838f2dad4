//! Scouts settle one question for a chain that is lost: has this puzzle a solution?
//!
//! They work in turns of a fixed size, so a verdict never depends on where a search paused.

mod clauses;

use self::clauses::Clauses;
use crate::board::{Board, GeneralBoard, NineBoard, Search};
use crate::budget::{Budget, Step};
use crate::grid::{Grid, Puzzle, Shape};

/// What a turn costs, in steps.
const TURN: u64 = 2048;

pub(crate) enum Verdict {
    /// Proved to have no solution.
    Barren,
    Witness(Grid),
}

pub(crate) struct Scout {
    puzzle: Puzzle,
    clauses: Option<Clauses>,
}

impl Scout {
    pub fn new(puzzle: Puzzle) -> Self {
        Self { puzzle, clauses: None }
    }

    /// Works until there is a verdict or the budget is spent.
    pub fn work(&mut self, budget: &mut Budget) -> Option<Verdict> {
        loop {
            if !budget.spend(if self.clauses.is_some() { TURN } else { 16 }) {
                return None;
            }
            if let Some(verdict) = self.turn() {
                return Some(verdict);
            }
        }
    }

    fn turn(&mut self) -> Option<Verdict> {
        if let Some(clauses) = &mut self.clauses {
            return clauses.turn(TURN);
        }
        if self.puzzle.shape() == Shape::CLASSIC {
            let Some(board) = NineBoard::load(&self.puzzle) else { return Some(Verdict::Barren) };
            match Search::new(board).advance(&mut Budget::new().steps(TURN)) {
                Step::Found(board) => return Some(Verdict::Witness(board.grid())),
                Step::Finished => return Some(Verdict::Barren),
                Step::NotYet => {}
            }
        }
        let Some(board) = GeneralBoard::load(&self.puzzle) else { return Some(Verdict::Barren) };
        self.clauses = Some(Clauses::new(board.remainder()));
        None
    }
}
