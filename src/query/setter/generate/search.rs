//! Local search among attempts, which all have the wanted number of solutions. A neighbour has a few more of the
//! solution's digits, or has [wandered](super::metropolis), and is then stripped again. It is taken if it misses the
//! recipe by no more.

use itertools::Itertools;
use rand::prelude::*;

use super::miss::Miss;
use super::{Generator, Recipe};
use crate::logic::{Rating, RatingSteps};
use crate::model::{Cell, Grid, Puzzle};
use crate::query::count::count;
use crate::query::inquiry::Inquiry;
use crate::query::setter::clues::{blanked, stays_unique, strip};
use crate::runtime::Error;

/// After so many neighbours without a gain the search starts anew, with half as much patience again.
const PATIENCE: u32 = 200;

/// The changes after which a first attempt, or a neighbour, is given up if it has not the wanted number of solutions.
const FIRST_CHANGES: u32 = 100_000;
const LATER_CHANGES: u32 = 100;

pub(super) struct LocalSearch<'a, R: ?Sized> {
    pub generator: &'a Generator,
    pub recipe: &'a Recipe,
    pub inquiry: Inquiry<'a>,
    pub rng: &'a mut R,
    /// Stripping stops at so many clues.
    floor: usize,
    pub attempts: u32,
    max_attempts: u32,
}

pub(super) struct Attempt {
    pub puzzle: Puzzle,
    pub solution: Grid,
    pub miss: Miss,
}

impl<'a, R: Rng + ?Sized> LocalSearch<'a, R> {
    pub fn new(
        generator: &'a Generator,
        inquiry: Inquiry<'a>,
        max_attempts: u32,
        rng: &'a mut R,
    ) -> Self {
        let floor = match generator.clue_counts[..] {
            [only] => only,
            ref counts => *counts.choose(rng).expect("a recipe without any was refused"),
        };
        let recipe = &generator.recipe;
        Self { generator, recipe, inquiry, rng, floor, attempts: 0, max_attempts }
    }

    pub fn run(mut self) -> Result<(Puzzle, Grid), Error> {
        let mut patience = if self.recipe.has_target() { PATIENCE } else { 0 };
        loop {
            let Some(mut best) = self.first_attempt()? else { continue };
            let mut left = patience;
            while best.miss != Miss::NONE && left > 0 {
                left -= 1;
                if let Some(next) = self.neighbour(&best)?.filter(|next| next.miss <= best.miss) {
                    left = if next.miss < best.miss { patience } else { left };
                    best = next;
                }
            }
            if best.miss == Miss::NONE {
                return Ok((best.puzzle, best.solution));
            }
            patience = patience.saturating_add(patience / 2);
        }
    }

    /// Counts one more puzzle as tried.
    pub fn attempt(&mut self) -> Result<(), Error> {
        if self.attempts == self.max_attempts {
            return Err(Error::NoSuchPuzzle { attempts: self.attempts });
        }
        self.attempts += 1;
        self.inquiry.budget.pay(self.recipe.draft.shape().digit_count() as u64)
    }

    fn first_attempt(&mut self) -> Result<Option<Attempt>, Error> {
        self.attempt()?;
        if !self.recipe.kinds.is_empty() {
            return self.first_variant();
        }
        let solution = self.generator.grid(&mut self.inquiry, self.rng)?;
        self.with_givens(&self.recipe.draft, solution)
    }

    /// An attempt under the rules of a puzzle that has this solution.
    pub fn with_givens(
        &mut self,
        rules: &Puzzle,
        solution: Grid,
    ) -> Result<Option<Attempt>, Error> {
        let full = rules.filled(&solution);
        let puzzle = match &self.recipe.pattern {
            Some(pattern) => self.blanked(&full, &pattern.blanks().collect_vec()),
            None if self.recipe.solution_count == 1 => {
                return self.finish(full, solution).map(Some);
            }
            None => self.strip(full)?,
        };
        self.wander_from(puzzle, FIRST_CHANGES)
    }

    fn neighbour(&mut self, near: &Attempt) -> Result<Option<Attempt>, Error> {
        self.attempt()?;
        // In a large grid, a changed digit makes a hard search. Rules that were made suit only their own grid.
        let may_wander = near.puzzle.shape().digit_count() <= 9
            && self.recipe.kinds.is_empty()
            && self.rng.random();
        if may_wander || self.recipe.pattern.is_some() || self.recipe.solution_count > 1 {
            return self.wander_from(near.puzzle.clone(), LATER_CHANGES);
        }
        let mut fuller = near.puzzle.clone();
        let size = self.rng.random_range(1..=3);
        for &cell in self.groups(&near.puzzle, false).sample(self.rng, size).copied().flatten() {
            fuller.set(cell, Some(near.solution.digit(cell)));
        }
        self.finish(fuller, near.solution.clone()).map(Some)
    }

    fn wander_from(&mut self, start: Puzzle, changes: u32) -> Result<Option<Attempt>, Error> {
        let Some(puzzle) = self.wander(start, changes)? else { return Ok(None) };
        let solution = self
            .inquiry
            .solve(&self.inquiry.compile(&puzzle))?
            .expect("its solutions were counted");
        self.finish(puzzle, solution).map(Some)
    }

    /// The groups that are given, or those that are blank.
    pub fn groups(&self, puzzle: &Puzzle, are_given: bool) -> Vec<&'a [Cell]> {
        let groups = self.generator.groups.iter().map(Vec::as_slice);
        groups.filter(|group| puzzle.given(group[0]).is_some() == are_given).collect()
    }

    /// The puzzle with these cells as they are in the draft.
    pub fn blanked(&self, puzzle: &Puzzle, cells: &[Cell]) -> Puzzle {
        blanked(puzzle, cells, &self.recipe.draft)
    }

    fn finish(&mut self, puzzle: Puzzle, solution: Grid) -> Result<Attempt, Error> {
        let puzzle = if self.recipe.pattern.is_some() { puzzle } else { self.strip(puzzle)? };
        let puzzle = self.strip_rules(puzzle)?;
        Ok(Attempt { miss: Miss::of(&puzzle, self.recipe, &mut self.inquiry)?, puzzle, solution })
    }

    fn strip(&mut self, puzzle: Puzzle) -> Result<Puzzle, Error> {
        let mut groups = self.groups(&puzzle, true);
        let mut clues = puzzle.givens().count();
        groups.shuffle(self.rng);
        strip(puzzle, groups.into_iter(), &self.recipe.draft, |larger, smaller, cells| {
            let may_go =
                clues - cells.len() >= self.floor && self.may_go(larger, smaller, cells)?;
            clues -= if may_go { cells.len() } else { 0 };
            Ok(may_go)
        })
    }

    fn may_go(&mut self, larger: &Puzzle, smaller: &Puzzle, cells: &[Cell]) -> Result<bool, Error> {
        let wanted = u128::from(self.recipe.solution_count);
        if wanted > 1 {
            let inquiry = &mut self.inquiry;
            return Ok(count(inquiry, &inquiry.compile(smaller), wanted + 1)?
                .capped(wanted + 1)
                .settled()?
                .is_some());
        }
        // What the techniques solve is unique. A search says no sooner, but only in a small grid.
        let is_unique = match self.recipe.kinds.is_empty() {
            _ if smaller.shape().digit_count() > 9 && self.low_ceiling().is_some() => true,
            true => stays_unique(&mut self.inquiry, larger, smaller, cells)?,
            false => {
                self.soon(|inquiry| stays_unique(inquiry, larger, smaller, cells))? == Some(true)
            }
        };
        Ok(is_unique && self.is_easy_enough(smaller)?)
    }

    /// The greatest rating that is wanted, if no technique up to it assumes that there is one solution.
    fn low_ceiling(&self) -> Option<Rating> {
        let ceiling = self.recipe.rating.as_ref().map(|range| *range.end());
        ceiling.filter(|&ceiling| ceiling < Rating::FIRST_LOOP)
    }

    pub fn is_easy_enough(&mut self, puzzle: &Puzzle) -> Result<bool, Error> {
        let Some(ceiling) = self.low_ceiling() else { return Ok(true) };
        let problem = self.inquiry.compile(puzzle);
        Ok(RatingSteps::up_to(&problem, ceiling, &mut self.inquiry.budget)?.blanks.is_empty())
    }
}
