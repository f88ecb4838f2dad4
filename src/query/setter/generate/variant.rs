//! The first attempt at a puzzle whose rules are made too: its frame, a grid, and rules which that grid obeys.

use itertools::Itertools;
use rand::prelude::*;

use super::miss::Miss;
use super::search::{Attempt, LocalSearch};
use super::{PuzzleKind, dots, lines, regions, sandwiches};
use crate::model::{Grid, HasRules, Puzzle, Rule, RuleKind};
use crate::query::Symmetry;
use crate::query::inquiry::Inquiry;
use crate::query::setter::check::{Verdict, check};
use crate::runtime::Error;

/// What one search may take, for each cell. A puzzle that needs more is no pleasure to solve, and slow to make.
const STEPS_A_CELL: u64 = 50;

/// With more digits, random regions seldom have a grid that a search can find.
const MAX_FREE_JIGSAW: usize = 9;

impl<'a, R: Rng + ?Sized> LocalSearch<'a, R> {
    pub(super) fn first_variant(&mut self) -> Result<Option<Attempt>, Error> {
        let recipe = self.recipe;
        let Some((frame, solution)) = self.frame()? else { return Ok(None) };
        let mut rules = lines::draw(&frame, &solution, &recipe.kinds, self.rng);
        if recipe.has(PuzzleKind::Kropki) {
            rules.extend(dots::draw(&frame, &solution, recipe.has_only(PuzzleKind::Kropki)));
        }
        if recipe.has(PuzzleKind::Sandwich) {
            rules.extend(sandwiches::draw(&solution));
        }
        let mut puzzle = with_made(&frame, rules)?;
        if recipe.has(PuzzleKind::Killer) {
            let is_met;
            (puzzle, is_met) = self.killer(&puzzle, &solution)?;
            if recipe.has_only(PuzzleKind::Killer) && !recipe.needs_givens() {
                return Ok(is_met.then_some(Attempt { puzzle, solution, miss: Miss::NONE }));
            }
        }
        self.with_givens(&puzzle, solution)
    }

    /// The draft with its regions, and a grid for it, unless none is found soon.
    fn frame(&mut self) -> Result<Option<(Puzzle, Grid)>, Error> {
        let draft = &self.recipe.draft;
        let shape = draft.shape();
        let is_free = self.recipe.has(PuzzleKind::Jigsaw)
            && (shape.digit_count() <= MAX_FREE_JIGSAW || !shape.has_boxes());
        if is_free && self.attempts == 1 {
            let latin = with_made(draft, vec![RuleKind::Latin.into()])?;
            if self.soon(|inquiry| inquiry.is_solvable(&inquiry.compile(&latin)))? == Some(false) {
                return Err(Error::NoSolution);
            }
        }
        let grid = match is_free {
            true => None,
            false => Some(self.generator.grid(&mut self.inquiry, self.rng)?),
        };
        if !self.recipe.has(PuzzleKind::Jigsaw) {
            return Ok(grid.map(|grid| (draft.clone(), grid)));
        }
        let regions = regions::draw(shape, self.recipe.symmetry, grid.as_ref(), self.rng);
        let jigsaw = with_made(draft, regions)?;
        let start = match grid.map(|grid| Grid::from_slice(jigsaw.shape(), grid.as_slice())) {
            Some(grid) => jigsaw.filled(&grid.expect("its rows and columns are the same")),
            None => jigsaw.clone(),
        };
        let seed = self.rng.next_u64();
        let grid =
            self.soon(|inquiry| inquiry.shuffled_solution(&inquiry.compile(&start), seed))?;
        Ok(grid.flatten().map(|grid| (jigsaw, grid)))
    }

    /// The answer to a question, unless it takes long.
    pub(super) fn soon<T>(
        &mut self,
        question: impl FnOnce(&mut Inquiry<'a>) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        self.inquiry.within(STEPS_A_CELL * self.recipe.draft.shape().area() as u64, question)
    }

    /// Takes out the clues that were made and are not needed, but for the last of each kind.
    pub(super) fn strip_rules(&mut self, mut puzzle: Puzzle) -> Result<Puzzle, Error> {
        let recipe = self.recipe;
        let is_whole = [PuzzleKind::Kropki, PuzzleKind::Sandwich].map(|kind| recipe.has_only(kind));
        if recipe.kinds.is_empty() || recipe.needs_givens() || is_whole.contains(&true) {
            return Ok(puzzle);
        }
        let is_symmetric = |rule: &Rule| {
            matches!(rule.kind, RuleKind::Cage(_)) && recipe.symmetry != Symmetry::None
        };
        let is_clue = |rule: &&Rule| !rule.only_says_different() && !is_symmetric(rule);
        let is_made = |rule: &&Rule| !recipe.draft.rules().contains(rule);
        let mut made = puzzle
            .rule_set()
            .listed()
            .iter()
            .filter(is_clue)
            .filter(is_made)
            .cloned()
            .collect_vec();
        made.shuffle(self.rng);
        let mut left = made.iter().counts_by(|rule| rule.kind.name());
        for rule in &made {
            let fellows = left.entry(rule.kind.name()).or_default();
            let smaller = puzzle.without_rule(rule).expect("it is no region");
            if *fellows > 1
                && matches!(
                    self.soon(|inquiry| check(inquiry, &smaller))?,
                    Some(Verdict::Unique(_))
                )
                && self.is_easy_enough(&smaller)?
            {
                *fellows -= 1;
                puzzle = smaller;
            }
        }
        Ok(puzzle)
    }
}

/// They can fail to suit it only by passing its limits, or by taking away boxes that its rules need.
pub(super) fn with_made(puzzle: &Puzzle, rules: Vec<Rule>) -> Result<Puzzle, Error> {
    puzzle.with_rules(rules).map_err(|error| Error::ImpossibleRecipe { reason: error.to_string() })
}
