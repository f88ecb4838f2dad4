//! The question's own search, on the chain's kind of board. Where that learns from its guesses, one
//! board serves all questions, and the search starts again after ever longer runs.

use rand::prelude::*;
use rand::rngs::ChaCha8Rng;

use super::{Finding, Method, Question, STEPS_A_TURN};
use crate::engine::board::{Board, NineBoard, VariantBoard};
use crate::engine::propagators::Mask;
use crate::engine::{Guess, Guide, Problem, Search};
use crate::model::{Grid, Marks};
use crate::runtime::Budget;

/// A board on which scouts search.
pub(super) trait Scouted: Board {
    /// Whether its choice of cells improves with its guesses, which is what makes a restart pay.
    const LEARNS: bool;

    /// As [`Board::place`], for all cells at once.
    fn narrow_to(&mut self, marks: &Marks) -> bool;
}

impl Scouted for NineBoard {
    const LEARNS: bool = false;

    fn narrow_to(&mut self, marks: &Marks) -> bool {
        self.narrow_to(marks)
    }
}

impl<M: Mask> Scouted for VariantBoard<M> {
    const LEARNS: bool = true;

    fn narrow_to(&mut self, marks: &Marks) -> bool {
        self.narrow_to(marks)
    }
}

pub(super) type Load<B> = fn(&Problem) -> Option<B>;

/// A search of the root, which begins when it is first needed.
pub(super) struct RootSearch<B> {
    root: Problem,
    load: Load<B>,
    search: Option<Search<B>>,
}

impl<B: Board> RootSearch<B> {
    pub fn new(root: &Problem, load: Load<B>) -> Self {
        Self { root: root.clone(), load, search: None }
    }

    pub fn get(&mut self) -> &mut Search<B> {
        let board = || (self.load)(&self.root).expect("the chain has such a board");
        self.search.get_or_insert_with(|| Search::new(board()))
    }
}

pub(super) struct Restarts<B> {
    search: RootSearch<B>,
    /// While the board holds a question's marks.
    run: Option<Run>,
}

struct Run {
    /// The turns since the question was asked, and how many there are at the next restart.
    turns: u64,
    restart_at: u64,
    near: Option<Grid>,
    rng: ChaCha8Rng,
}

impl<B: Board> Restarts<B> {
    pub fn new(root: &Problem, load: Load<B>) -> Self {
        Self { search: RootSearch::new(root, load), run: None }
    }
}

impl<B: Board> Guide<B> for Run {
    fn split(&mut self, board: &B, guesses: &mut Vec<Guess>) {
        let before = guesses.len();
        board.split(guesses);
        let own = &mut guesses[before..];
        own.shuffle(&mut self.rng);
        if let Some(near) = &self.near {
            own.sort_by_key(|guess| near.digit_at(guess.cell) == guess.digit);
        }
    }
}

impl<B: Scouted> Method for Restarts<B> {
    fn cost_of_turn(&self) -> Option<u64> {
        Some(STEPS_A_TURN)
    }

    fn turn(&mut self, Question { problem, seed, near }: &Question) -> Option<Finding> {
        let search = self.search.get();
        if self.run.is_none() && !search.restart().narrow_to(problem.marks()) {
            return Some(Finding::Unsatisfiable);
        }
        let run = self.run.get_or_insert_with(|| Run {
            turns: 0,
            restart_at: 4 * problem.shape().area() as u64 / STEPS_A_TURN,
            near: near.clone(),
            rng: ChaCha8Rng::seed_from_u64(*seed),
        });
        run.turns += 1;
        if B::LEARNS && run.turns > run.restart_at {
            search.restart();
            run.restart_at = 2 * run.turns;
        }
        Finding::of(search.advance_by(&mut Budget::new().steps(STEPS_A_TURN), run).map(B::grid))
    }

    fn end_question(&mut self) {
        if self.run.take().is_some() {
            self.search.get().restart().undo();
        }
    }
}
