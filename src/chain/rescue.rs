//! Getting a lost chain out of a subtree without solutions, without repeating or missing a solution.
//!
//! The *floor* is the least depth below which no solution has been seen or promised yet. Links
//! beyond it have emitted nothing, so they can be released and woken again later. A chain that is
//! lost releases them and asks a scout about the board at the floor. If that is unsatisfiable, the
//! chain turns back. Otherwise the floor rises by one, so every question brings the chain forward.

use super::coroutines::Coroutines;
use super::driver::Driver;
use super::link::{Outcome, Signal};
use super::{Chooser, Event};
use crate::engine::Problem;
use crate::engine::board::Board;
use crate::engine::scout::{Finding, Scout};
use crate::runtime::Budget;

pub(crate) struct Rescue {
    patience: u64,
    /// Failures since the last solution or finding.
    failures: u64,
    floor: usize,
    /// How often the chain has come to a solution, or to a block of them.
    solutions: usize,
    /// Most chains never need one, so it is made from the problem at the first question.
    scout: Option<Box<Scout>>,
    problem: Problem,
}

impl Rescue {
    /// A scout is asked after so many failures without a solution, or never.
    pub fn new(problem: &Problem, patience: Option<u32>) -> Self {
        let patience = patience.map_or(u64::MAX, u64::from);
        Self {
            patience,
            failures: 0,
            floor: 0,
            solutions: 0,
            scout: None,
            problem: problem.clone(),
        }
    }

    #[inline]
    pub(super) fn note(&mut self, outcome: Outcome, depth: usize) {
        match outcome {
            Outcome::Success => self.floor = self.floor.min(depth),
            Outcome::Failure => self.failures += 1,
        }
    }

    #[inline]
    pub(super) fn note_solution(&mut self) {
        self.failures = 0;
        self.floor = usize::MAX;
        self.solutions += 1;
    }

    #[inline]
    pub(super) fn is_lost(&self) -> bool {
        self.failures >= self.patience
    }

    #[inline]
    pub(super) fn is_asking(&self, depth: usize) -> bool {
        self.is_lost() && depth == self.floor
    }

    /// Whether the chain has come to every solution that there is.
    fn is_exhausted(&self) -> bool {
        self.scout.as_ref().and_then(|scout| scout.total()) == Some(self.solutions)
    }

    /// The finding on the board at the floor, or `None` if the budget ran out first.
    fn ask(
        &mut self,
        board: &(impl Board + ?Sized),
        chooser: &mut Chooser,
        budget: &mut Budget,
    ) -> Option<Finding> {
        let scout = self.scout.get_or_insert_with(|| Box::new(Scout::new(&self.problem)));
        let finding = scout.ask(|| (board.marks(), chooser.seed()), budget)?;
        match finding {
            // Such subtrees come in runs, so the next gets less time.
            Finding::Unsatisfiable => self.failures = self.patience - self.patience.div_ceil(8),
            Finding::Witness(_) => {
                self.failures = 0;
                self.floor += 1;
            }
        }
        Some(finding)
    }
}

impl<B: Board + ?Sized, C: Coroutines> Driver<B, C> {
    /// Steps back without giving up on the link's cell, which will be woken afresh.
    pub(super) fn release_link(&mut self) {
        self.hop(self.depth - 1, Signal::Release);
        self.outcome = Outcome::Success;
    }

    /// Returns `false` if the budget ran out before the finding.
    #[cold]
    pub(super) fn ask_scout(&mut self, budget: &mut Budget) -> bool {
        let mut guard = self.shared.borrow_mut();
        let shared = &mut *guard;
        let Some(finding) = self.rescue.ask(&*shared.board, &mut shared.chooser, budget) else {
            return false;
        };
        shared.report(|_| Event::Scout { solvable: matches!(finding, Finding::Witness(_)) });
        if let Finding::Witness(grid) = finding {
            shared.chooser.follow(grid);
            return true;
        }
        drop(guard);
        while self.depth > 0 && self.rescue.is_exhausted() {
            self.release_link();
        }
        self.outcome = Outcome::Failure;
        true
    }
}
