//! Scouts settle one question for a chain that is lost: has this branch a solution?
//!
//! No one [`Method`] is good at every puzzle, so a [`team`] of them takes turns. Turns are counted in
//! steps, so a finding never depends on a clock or on where a search paused.

mod beliefs;
mod clauses;
mod cnf;
mod encoder;
mod formula;
mod regions;
mod restarts;
mod survey;
mod tabu;
mod team;
#[cfg(test)]
mod tests;
mod theory;

use self::team::Team;
use super::Problem;
use super::board::GeneralBoard;
use crate::model::{Grid, Marks, UnitsOnly};
use crate::runtime::{Budget, Step};

/// The length of a short turn.
const STEPS_A_TURN: u64 = 64;

pub(crate) enum Finding {
    /// Proved to have no solution.
    Unsatisfiable,
    Witness(Grid),
}

impl Finding {
    /// What a complete search has found, if it has come so far.
    fn of(step: Step<Grid>) -> Option<Self> {
        step.settled().ok().map(|grid| grid.map_or(Self::Unsatisfiable, Self::Witness))
    }
}

/// Answers questions about the branches of one problem.
pub(crate) struct Scout {
    root: Problem,
    team: Team,
    /// The latest witness. It answers again if it can, and else guides the next search.
    witness: Option<Grid>,
    /// The question that is not yet settled.
    question: Option<Question>,
}

struct Question {
    /// What propagation leaves of the root, below some guesses.
    problem: Problem,
    seed: u64,
    /// A solution that may be close to one of this branch.
    near: Option<Grid>,
}

impl Question {
    /// For the methods that know units and no other rule. `None` is a refutation.
    fn board(&self) -> Option<GeneralBoard> {
        GeneralBoard::load(proved(&self.problem))
    }
}

fn proved(problem: &Problem) -> UnitsOnly<'_, Problem> {
    UnitsOnly::prove(problem).expect("the team suits the rules")
}

/// A way to a finding. It prepares nothing before its first turn, which may never come.
trait Method {
    /// In steps. `None` if it has given up for good.
    fn cost_of_turn(&self) -> Option<u64>;

    fn turn(&mut self, question: &Question) -> Option<Finding>;

    /// Lets go of all that served only the latest question.
    fn end_question(&mut self);

    /// How many solutions the whole problem has, if it has found them all.
    fn total(&self) -> Option<usize> {
        None
    }
}

impl Scout {
    pub fn new(root: &Problem) -> Self {
        Self { root: root.clone(), team: Team::for_problem(root), witness: None, question: None }
    }

    /// How many solutions the whole problem has, if that has come out.
    pub fn total(&self) -> Option<usize> {
        self.team.total()
    }

    /// Works on a question until there is a finding or the budget is spent. `question` gives the
    /// branch's candidates and a seed; it is not called to carry on after a pause.
    pub fn ask(
        &mut self,
        question: impl FnOnce() -> (Marks, u64),
        budget: &mut Budget,
    ) -> Option<Finding> {
        let question = match &mut self.question {
            Some(question) => question,
            unasked => {
                let (marks, seed) = question();
                let near = self.witness.clone();
                if near.as_ref().is_some_and(|grid| marks.allow(grid)) {
                    return near.map(Finding::Witness);
                }
                self.team.begin(&marks);
                unasked.insert(Question { problem: self.root.with_marks(marks), seed, near })
            }
        };
        let finding = self.team.work(question, budget)?;
        if let Finding::Witness(grid) = &finding {
            debug_assert!(question.problem.is_solved_by(grid));
            self.witness = Some(grid.clone());
        }
        self.question = None;
        Some(finding)
    }
}
