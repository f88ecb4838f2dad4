//! One search of the whole problem, across all questions. Where there are few solutions, it finds them
//! all sooner than the chain's questions would end one by one, and then answers the rest.

use super::restarts::{Load, RootSearch};
use super::{Finding, Method, Question, STEPS_A_TURN};
use crate::engine::Problem;
use crate::engine::board::Board;
use crate::model::Grid;
use crate::runtime::{Budget, Step};

/// It gives up at so many solutions.
const MAX_SOLUTIONS: usize = 256;

pub(super) struct Survey<B> {
    search: RootSearch<B>,
    solutions: Vec<Grid>,
    /// How many of them are known not to answer the question.
    passed: usize,
    is_complete: bool,
}

impl<B: Board> Survey<B> {
    pub fn new(root: &Problem, load: Load<B>) -> Self {
        Self {
            search: RootSearch::new(root, load),
            solutions: Vec::new(),
            passed: 0,
            is_complete: false,
        }
    }
}

impl<B: Board> Method for Survey<B> {
    fn cost_of_turn(&self) -> Option<u64> {
        (self.solutions.len() < MAX_SOLUTIONS).then_some(STEPS_A_TURN)
    }

    fn turn(&mut self, question: &Question) -> Option<Finding> {
        let search = self.search.get();
        let budget = &mut Budget::new().steps(STEPS_A_TURN);
        self.is_complete = loop {
            match search.advance(budget) {
                Step::Found(board) => self.solutions.push(board.grid()),
                step => break matches!(step, Step::Finished),
            }
        };
        let new = &self.solutions[std::mem::replace(&mut self.passed, self.solutions.len())..];
        match new.iter().find(|grid| question.problem.marks().allow(grid)) {
            Some(grid) => Some(Finding::Witness(grid.clone())),
            None => self.is_complete.then_some(Finding::Unsatisfiable),
        }
    }

    fn end_question(&mut self) {
        self.passed = 0;
    }

    fn total(&self) -> Option<usize> {
        self.is_complete.then_some(self.solutions.len())
    }
}
