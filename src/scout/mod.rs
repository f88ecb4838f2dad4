//! Scouts settle one question for a chain that is lost: has this puzzle a solution?
//!
//! Local search ([`repair`]) and clause learning ([`clauses`]) take turns. Turns are counted in
//! steps, so a verdict never depends on a clock or on where a search paused.

mod clauses;
mod repair;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use self::clauses::Clauses;
use self::repair::Repair;
use crate::board::{Board, GeneralBoard, NineBoard, Search};
use crate::budget::{Budget, Step};
use crate::grid::{Grid, Puzzle, Shape};

/// The steps of a 9×9's plain search, which nearly always settles it.
const NINE_STEPS: u64 = 2048;

/// The moves of one turn of local search, and the moves that count as a step.
const MOVES: u64 = 1024;
const MOVES_A_STEP: u64 = 4;

/// Local search goes first for so many moves for each candidate. A loose grid is solved by then,
/// and its formula, which could take a gigabyte, is never written.
const HEAD_START: u64 = 8;

/// The turns of local search that go with one of clause learning, and take a little longer.
const REPAIR_TURNS: u64 = 256;

/// Up to so many candidates, one formula serves all questions, and what it learns is kept. A looser
/// puzzle gets a formula for each question, since that of a deep subtree is far smaller.
const MOST_SHARED_CANDIDATES: usize = 40_000;

pub(crate) enum Verdict {
    /// Proved to have no solution.
    Barren,
    Witness(Grid),
}

/// Answers questions about one puzzle with some of its cells filled.
pub(crate) struct Scout {
    /// The puzzle, until the shared formula is written or ruled out.
    root: Option<Puzzle>,
    shared: Option<Clauses>,
    /// Whether the shared formula settled the last question, and so goes first.
    shared_leads: bool,
    /// The latest witness. It answers again if it can, and is where local search starts.
    witness: Option<Grid>,
    question: Option<Question>,
}

struct Question {
    puzzle: Puzzle,
    seed: u64,
    repair: Option<Repair>,
    /// The turns of local search before the next of clause learning.
    repair_turns: u64,
    own: Option<Clauses>,
}

impl Scout {
    pub fn new(root: Puzzle) -> Self {
        Self { root: Some(root), shared: None, shared_leads: false, witness: None, question: None }
    }

    /// Works on a question until there is a verdict or the budget is spent. `question` gives what
    /// propagation leaves of the puzzle, and a seed; it is not called to carry on after a pause.
    pub fn ask(
        &mut self,
        question: impl FnOnce() -> (Puzzle, u64),
        budget: &mut Budget,
    ) -> Option<Verdict> {
        let mut question = self.question.take().unwrap_or_else(|| Question::new(question()));
        while budget.spend(question.cost_of_turn()) {
            if let Some(verdict) = self.turn(&mut question) {
                if let Verdict::Witness(grid) = &verdict {
                    self.witness = Some(grid.clone());
                }
                return Some(verdict);
            }
        }
        self.question = Some(question);
        None
    }

    fn turn(&mut self, question: &mut Question) -> Option<Verdict> {
        match &mut question.repair {
            None => self.glance(&question.puzzle).or_else(|| self.prepare(question)),
            Some(_) if question.repair_turns == 0 => {
                question.repair_turns = REPAIR_TURNS;
                self.learn(question)
            }
            Some(repair) => {
                question.repair_turns -= 1;
                repair.turn(MOVES).map(Verdict::Witness).inspect(|_| self.shared_leads = false)
            }
        }
    }

    /// The ways to a verdict that need no preparation.
    fn glance(&mut self, puzzle: &Puzzle) -> Option<Verdict> {
        if let Some(witness) = self.witness.take_if(|witness| puzzle.is_solved_by(witness)) {
            return Some(Verdict::Witness(witness));
        }
        if puzzle.shape() == Shape::CLASSIC {
            let Some(board) = NineBoard::load(puzzle) else { return Some(Verdict::Barren) };
            match Search::new(board).advance(&mut Budget::new().steps(NINE_STEPS)) {
                Step::Found(board) => return Some(Verdict::Witness(board.grid())),
                Step::Finished => return Some(Verdict::Barren),
                Step::NotYet => {}
            }
        }
        self.shared.as_mut().filter(|_| self.shared_leads)?.turn(puzzle)
    }

    fn prepare(&self, question: &mut Question) -> Option<Verdict> {
        let Some(board) = GeneralBoard::load(&question.puzzle) else {
            return Some(Verdict::Barren);
        };
        question.puzzle = board.remainder();
        question.repair_turns = 1 + HEAD_START * candidates(&question.puzzle) as u64 / MOVES;
        let rng = ChaCha8Rng::seed_from_u64(question.seed);
        question.repair = Some(Repair::new(board, self.witness.as_ref(), rng));
        None
    }

    fn learn(&mut self, Question { puzzle, own, .. }: &mut Question) -> Option<Verdict> {
        if let Some(root) = self.root.take() {
            let rest = GeneralBoard::load(&root).map(|board| board.remainder());
            let small = rest.filter(|rest| candidates(rest) <= MOST_SHARED_CANDIDATES);
            self.shared = small.map(Clauses::new);
        }
        match &mut self.shared {
            Some(shared) => shared.turn(puzzle).inspect(|_| self.shared_leads = true),
            None => own.get_or_insert_with(|| Clauses::new(puzzle.clone())).turn(puzzle),
        }
    }
}

impl Question {
    fn new((puzzle, seed): (Puzzle, u64)) -> Self {
        Self { puzzle, seed, repair: None, repair_turns: 0, own: None }
    }

    fn cost_of_turn(&self) -> u64 {
        match (&self.repair, self.repair_turns) {
            (None, _) => self.puzzle.shape().area() as u64 / 4,
            (Some(_), 0) => REPAIR_TURNS * MOVES / MOVES_A_STEP / 2,
            (Some(_), _) => MOVES / MOVES_A_STEP,
        }
    }
}

fn candidates(puzzle: &Puzzle) -> usize {
    puzzle.blanks().map(|cell| puzzle.marks(cell).len()).sum()
}
