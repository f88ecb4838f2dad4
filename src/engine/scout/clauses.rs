//! The method for refutations and second solutions: clause learning, on a [`Formula`].

use super::encoder::TooLarge;
use super::formula::Formula;
use super::{Finding, Method, Question, STEPS_A_TURN};
use crate::engine::board::{Board, GeneralBoard};
use crate::engine::{Problem, narrowed};
use crate::model::{Grid, UnitsOnly};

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

/// A formula that starts with room lasts so many conflicts for each clause of it.
const RENEWAL_A_CLAUSE: u64 = 32;

/// Under rules, it first seeks up to so many solutions of the whole problem. Most have one, and a single proof
/// of that is cheaper than one for each branch.
const CENSUS: usize = 3;

pub(super) struct Learner {
    /// The problem, until the shared formula is written or ruled out.
    root: Option<Problem>,
    shared: Option<Formula>,
    /// After the question's first turn.
    attempt: Option<Attempt>,
    /// The learnt clauses that a first formula has room for.
    room: u64,
    /// Whether the rules have proved too large for a formula.
    has_given_up: bool,
    /// The solutions that the shared formula has found and then left out, and whether it has no more.
    known: Vec<Grid>,
    knows_all: bool,
}

struct Attempt {
    /// What propagation leaves of the question.
    problem: Problem,
    own: Option<Formula>,
    /// Those of all turns so far, and how many there are at the next renewal.
    conflicts: u64,
    renew_at: u64,
}

impl Learner {
    pub fn new(root: &Problem, room: u64) -> Self {
        Self {
            root: Some(root.clone()),
            shared: None,
            attempt: None,
            room,
            has_given_up: false,
            known: Vec::new(),
            knows_all: false,
        }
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

/// What a board leaves of a problem. Where all rules are units, that takes in matching.
fn propagated(problem: &Problem) -> Option<Problem> {
    match UnitsOnly::prove(problem) {
        Some(units) => Some(problem.with_marks(GeneralBoard::load(units)?.marks())),
        None => narrowed(problem),
    }
}

impl Method for Learner {
    fn cost_of_turn(&self) -> Option<u64> {
        (!self.has_given_up).then(|| self.next_turn().map_or(STEPS_A_TURN, |(_, cost)| cost))
    }

    fn turn(&mut self, question: &Question) -> Option<Finding> {
        let Some(((conflicts, _), attempt)) = self.next_turn().zip(self.attempt.as_mut()) else {
            if let Some(grid) = self.known.iter().find(|grid| question.problem.marks().allow(grid))
            {
                return Some(Finding::Witness(grid.clone()));
            }
            // Only matching can add to what the chain's board has inferred.
            let problem = match UnitsOnly::prove(&question.problem) {
                _ if self.knows_all => None,
                Some(_) => propagated(&question.problem),
                None => Some(question.problem.clone()),
            };
            let Some(problem) = problem else { return Some(Finding::Unsatisfiable) };
            let renew_at = FIRST_RENEWAL.max(RENEWAL_A_CLAUSE * self.room);
            self.attempt = Some(Attempt { problem, own: None, conflicts: 0, renew_at });
            return None;
        };
        if let Some(root) = self.root.take() {
            let small = propagated(&root)
                .filter(|rest| rest.marks().open_candidates() <= MAX_SHARED_CANDIDATES);
            self.shared = small.map(|rest| Formula::new(&rest, self.room));
        }
        let new = |room| Formula::new(&attempt.problem, room);
        if attempt.conflicts >= attempt.renew_at {
            attempt.own = Some(new(attempt.conflicts / 2));
            attempt.renew_at *= 4;
        }
        let is_shared = attempt.own.is_none() && self.shared.is_some();
        let is_census =
            is_shared && self.known.len() < CENSUS && UnitsOnly::prove(&question.problem).is_none();
        let formula = match (&mut attempt.own, &mut self.shared) {
            (None, Some(shared)) => shared,
            (own, _) => own.get_or_insert_with(|| new(self.room)),
        };
        attempt.conflicts += conflicts;
        match formula.turn((!is_census).then(|| attempt.problem.marks()), conflicts) {
            Err(TooLarge) => *self = Self { has_given_up: true, ..Self::new(&question.problem, 0) },
            Ok(Some(Finding::Witness(grid))) if is_census => {
                formula.exclude(&grid);
                self.known.push(grid.clone());
                return question.problem.marks().allow(&grid).then_some(Finding::Witness(grid));
            }
            Ok(finding) => {
                self.knows_all = is_census && finding.is_some();
                return finding;
            }
        }
        None
    }

    fn total(&self) -> Option<usize> {
        self.knows_all.then_some(self.known.len())
    }

    fn end_question(&mut self) {
        self.attempt = None;
    }
}
