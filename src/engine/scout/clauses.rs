//! The method for refutations and second solutions: clause learning, on a [`Formula`].

use super::formula::Formula;
use super::{Finding, Method, Question, STEPS_A_TURN, proved};
use crate::engine::Problem;
use crate::engine::board::{Board, GeneralBoard};

/// Up to so many candidates, one formula serves all questions, and what it learns is kept. A looser
/// puzzle gets a formula for each question, since that of a deep subtree is far smaller.
const MAX_SHARED_CANDIDATES: usize = 40_000;

/// The conflicts of a question's first turn. They double with each, up to about `MAX_STEPS`, since a turn
/// cannot pause.
const FIRST_CONFLICTS: u64 = 32;
const MAX_STEPS: u64 = 1 << 18;

/// batsat lets its limit on learnt clauses grow only within a turn, so a long proof might never end. After
/// so many conflicts, and again each time that they grow fourfold, the question gets a new formula with room
/// for half as many clauses.
const FIRST_RENEWAL: u64 = 1 << 14;

pub(super) struct Learner {
    /// The problem, until the shared formula is written or ruled out.
    root: Option<Problem>,
    shared: Option<Formula>,
    /// After the question's first turn.
    attempt: Option<Attempt>,
}

struct Attempt {
    /// What matching leaves of the question.
    problem: Problem,
    own: Option<Formula>,
    /// Those of all turns so far, and how many there are at the next renewal.
    conflicts: u64,
    renew_at: u64,
}

impl Learner {
    pub fn new(root: &Problem) -> Self {
        Self { root: Some(root.clone()), shared: None, attempt: None }
    }

    /// The conflicts of the next turn, and their cost, which is greater in a larger formula.
    fn next_turn(&self) -> Option<(u64, u64)> {
        let attempt = self.attempt.as_ref()?;
        let formula = attempt.own.as_ref().or(self.shared.as_ref());
        let steps = 32 + formula.map_or(256, |formula| formula.variables() / 32);
        let conflicts = attempt.conflicts.min(MAX_STEPS / steps).max(FIRST_CONFLICTS);
        Some((conflicts, conflicts * steps))
    }
}

impl Method for Learner {
    fn cost_of_turn(&self) -> Option<u64> {
        Some(self.next_turn().map_or(STEPS_A_TURN, |(_, cost)| cost))
    }

    fn turn(&mut self, question: &Question) -> Option<Finding> {
        let Some(((conflicts, _), attempt)) = self.next_turn().zip(self.attempt.as_mut()) else {
            let Some(board) = question.board() else { return Some(Finding::Unsatisfiable) };
            let problem = question.problem.with_marks(board.marks());
            self.attempt =
                Some(Attempt { problem, own: None, conflicts: 0, renew_at: FIRST_RENEWAL });
            return None;
        };
        if let Some(root) = self.root.take() {
            let rest =
                GeneralBoard::load(proved(&root)).map(|board| root.with_marks(board.marks()));
            let small = rest.filter(|rest| rest.marks().open_candidates() <= MAX_SHARED_CANDIDATES);
            self.shared = small.map(|rest| Formula::new(proved(&rest), 0));
        }
        let new = |room| Formula::new(proved(&attempt.problem), room);
        if attempt.conflicts >= attempt.renew_at {
            attempt.own = Some(new(attempt.conflicts / 2));
            attempt.renew_at *= 4;
        }
        let formula = match (&mut attempt.own, &mut self.shared) {
            (None, Some(shared)) => shared,
            (own, _) => own.get_or_insert_with(|| new(0)),
        };
        attempt.conflicts += conflicts;
        formula.turn(attempt.problem.marks(), conflicts)
    }

    fn end_question(&mut self) {
        self.attempt = None;
    }
}
