//! A puzzle as the engine takes it: each cell's digits, and constraints that are compiled once and then
//! shared by every branch, board, scout and thread.

use std::fmt;
use std::sync::{Arc, Mutex, OnceLock};

use super::geometry::Geometry;
use super::network::Network;
use crate::model::{
    Digit, DigitBlind, Grid, HasRules, Index, Marks, PerShape, Puzzle, Ruleless, Rules, Shape,
    Units,
};
use crate::runtime::{Budget, Error, lock};
use crate::symmetry::{Canonical, Interchangeable, RuleMoves};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Guess {
    pub cell: Index,
    pub digit: Digit,
}

#[derive(Clone)]
pub(crate) struct Problem {
    marks: Marks,
    /// `None` for those of the bare shape. Counting references to them would slow a batch's threads.
    constraints: Option<Arc<Constraints>>,
}

/// Each board's tables are made when the first such board is loaded.
struct Constraints {
    rules: Rules,
    units: OnceLock<Arc<Units>>,
    geometry: OnceLock<Arc<Geometry>>,
    small_network: OnceLock<Arc<Network<u16>>>,
    large_network: OnceLock<Arc<Network<u128>>>,
    moves: OnceLock<RuleMoves>,
}

impl Constraints {
    fn new(rules: Rules) -> Self {
        Self {
            rules,
            units: OnceLock::new(),
            geometry: OnceLock::new(),
            small_network: OnceLock::new(),
            large_network: OnceLock::new(),
            moves: OnceLock::new(),
        }
    }
}

/// Makes problems, and lets each share the constraints of the one before if its rules are the same. That
/// is usual for the puzzles of a batch, and for the drafts of a generator.
#[derive(Default)]
pub(crate) struct Compiler(Mutex<Option<Arc<Constraints>>>);

impl fmt::Debug for Compiler {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Compiler").finish_non_exhaustive()
    }
}

impl Compiler {
    #[inline]
    pub fn compile(&self, puzzle: &Puzzle) -> Problem {
        let has_rules = Ruleless::prove(puzzle).is_none();
        Problem {
            marks: puzzle.all_marks().clone(),
            constraints: has_rules.then(|| self.constraints(puzzle.rule_set())),
        }
    }

    fn constraints(&self, rules: &Rules) -> Arc<Constraints> {
        let mut previous = lock(&self.0);
        previous.take_if(|constraints| constraints.rules != *rules);
        Arc::clone(previous.get_or_insert_with(|| Constraints::new(rules.clone()).into()))
    }
}

impl Problem {
    #[inline]
    pub fn new(puzzle: &Puzzle) -> Self {
        Compiler::default().compile(puzzle)
    }

    /// These marks under the rows, columns and boxes of their shape.
    pub fn ruleless(marks: Marks) -> Self {
        Self { marks, constraints: None }
    }

    /// Other marks under the same constraints.
    pub fn with_marks(&self, marks: Marks) -> Self {
        Self { marks, constraints: self.constraints.clone() }
    }

    /// The part of the problem that agrees with a path of guesses.
    pub fn below(&self, path: &[Guess]) -> Self {
        let mut part = self.clone();
        for guess in path {
            part.marks.set(guess.cell, guess.digit.into());
        }
        part
    }

    pub fn to_puzzle(&self) -> Puzzle {
        Puzzle::from_parts(self.marks.clone(), self.rule_set().clone())
    }

    #[inline]
    pub fn shape(&self) -> Shape {
        self.marks.shape()
    }

    #[inline]
    pub fn marks(&self) -> &Marks {
        &self.marks
    }

    pub fn is_solved_by(&self, grid: &Grid) -> bool {
        self.rule_set().allow(grid) && self.marks.allow(grid)
    }

    pub fn interchangeable(&self) -> Interchangeable {
        match DigitBlind::prove(self) {
            Some(blind) => Interchangeable::among(blind.marks()),
            None => Interchangeable::default(),
        }
    }

    /// The problem with an order fixed for some interchangeable digits, and the number of this one's
    /// solutions that each of its own stands for.
    pub fn without_symmetry(&self) -> (Self, u128) {
        let mut fixed = self.clone();
        let factor = self.interchangeable().break_symmetry(self.units(), &mut fixed.marks);
        (fixed, factor)
    }

    /// The moves that keep its rules.
    pub fn moves(&self, budget: &mut Budget) -> Result<&RuleMoves, Error> {
        let known = &self.constraints().moves;
        if let Some(moves) = known.get() {
            return Ok(moves);
        }
        let moves = RuleMoves::new(self, budget)?;
        Ok(known.get_or_init(|| moves))
    }

    pub fn canonical(&self, budget: &mut Budget) -> Result<Canonical, Error> {
        self.canonical_of(&self.to_puzzle(), budget)
    }

    /// For a puzzle with this problem's rules.
    #[inline]
    pub fn canonical_of(&self, puzzle: &Puzzle, budget: &mut Budget) -> Result<Canonical, Error> {
        match Ruleless::prove(puzzle) {
            Some(ruleless) => Canonical::ruleless(ruleless, budget),
            None => self.moves(budget)?.canonical(puzzle, budget),
        }
    }

    pub fn units(&self) -> &Arc<Units> {
        self.constraints().units.get_or_init(|| self.rule_set().units())
    }

    pub(super) fn geometry(&self) -> Arc<Geometry> {
        let compile = || Geometry::new(Arc::clone(self.units())).into();
        Arc::clone(self.constraints().geometry.get_or_init(compile))
    }

    pub(super) fn small_network(&self) -> Arc<Network<u16>> {
        let compile = || Network::new(self.rule_set(), Arc::clone(self.units())).into();
        Arc::clone(self.constraints().small_network.get_or_init(compile))
    }

    pub(super) fn large_network(&self) -> Arc<Network<u128>> {
        let compile = || Network::new(self.rule_set(), Arc::clone(self.units())).into();
        Arc::clone(self.constraints().large_network.get_or_init(compile))
    }

    #[inline]
    fn constraints(&self) -> &Constraints {
        static OF_SHAPE: PerShape<Constraints> = PerShape::new();
        let shape = self.shape();
        match &self.constraints {
            Some(constraints) => constraints,
            None => OF_SHAPE.get_or_init(shape, || Constraints::new(Rules::of(shape))),
        }
    }
}

impl HasRules for Problem {
    #[inline]
    fn rule_set(&self) -> &Rules {
        &self.constraints().rules
    }
}
