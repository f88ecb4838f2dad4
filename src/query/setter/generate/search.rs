//! Local search among drafts, which all have the wanted number of solutions. A neighbour has a few more of the
//! solution's digits, or has [wandered](super::wander), and is then stripped again. It is taken if it misses the
//! recipe by no more.

use itertools::Itertools;
use rand::prelude::*;

use super::{Generator, Recipe};
use crate::logic::{Ending, Rating, RatingSteps, Technique};
use crate::model::{Cell, Grid, Puzzle};
use crate::query::count::count;
use crate::query::deduce;
use crate::query::inquiry::Inquiry;
use crate::query::setter::clues::{stays_unique, strip};
use crate::query::setter::rate::on_the_scale;
use crate::runtime::Error;

/// After so many neighbours without a gain the search starts anew, with half as much patience again.
const PATIENCE: u32 = 200;

/// The changes after which a first draft, or a neighbour, is given up if it has not the wanted number of solutions.
const FIRST_CHANGES: u32 = 100_000;
const LATER_CHANGES: u32 = 100;

pub(super) struct LocalSearch<'a, R: ?Sized> {
    pub generator: &'a Generator,
    pub recipe: &'a Recipe,
    pub inquiry: Inquiry<'a>,
    pub rng: &'a mut R,
    /// Stripping stops at so many clues.
    floor: usize,
    attempts: u32,
    max_attempts: u32,
}

struct Attempt {
    puzzle: Puzzle,
    solution: Grid,
    miss: Miss,
}

/// The earlier members matter more.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Miss {
    clues: usize,
    tenths: u8,
    has_other_technique: bool,
}

impl<'a, R: Rng + ?Sized> LocalSearch<'a, R> {
    pub fn new(generator: &'a Generator, max_attempts: u32, rng: &'a mut R) -> Self {
        let floor = match generator.clue_counts[..] {
            [only] => only,
            ref counts => *counts.choose(rng).expect("a recipe without any was refused"),
        };
        let Generator { options, budget, compiler, recipe, .. } = generator;
        let inquiry = Inquiry::new(*options, budget.clone(), compiler);
        Self { generator, recipe, inquiry, rng, floor, attempts: 0, max_attempts }
    }

    pub fn run(mut self) -> Result<(Puzzle, Grid), Error> {
        let mut patience = if self.recipe.has_target() { PATIENCE } else { 0 };
        loop {
            let Some(mut draft) = self.first_draft()? else { continue };
            let mut left = patience;
            while draft.miss != Miss::default() && left > 0 {
                left -= 1;
                if let Some(next) = self.neighbour(&draft)?.filter(|next| next.miss <= draft.miss) {
                    left = if next.miss < draft.miss { patience } else { left };
                    draft = next;
                }
            }
            if draft.miss == Miss::default() {
                return Ok((draft.puzzle, draft.solution));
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
        self.inquiry.budget.pay(self.recipe.blank.shape().digit_count() as u64)
    }

    fn first_draft(&mut self) -> Result<Option<Attempt>, Error> {
        self.attempt()?;
        let solution = self.generator.grid(&mut self.inquiry, self.rng)?;
        let full = self.recipe.blank.filled(&solution);
        let puzzle = match &self.recipe.pattern {
            Some(pattern) => full.without(&pattern.blanks().collect_vec()),
            None if self.recipe.solution_count == 1 => {
                return self.finish(full, solution).map(Some);
            }
            None => self.strip(full)?,
        };
        self.wander_from(puzzle, FIRST_CHANGES)
    }

    fn neighbour(&mut self, draft: &Attempt) -> Result<Option<Attempt>, Error> {
        self.attempt()?;
        // In a large grid, a changed digit makes a hard search.
        let may_wander = draft.puzzle.shape().digit_count() <= 9 && self.rng.random();
        if may_wander || self.recipe.pattern.is_some() || self.recipe.solution_count > 1 {
            return self.wander_from(draft.puzzle.clone(), LATER_CHANGES);
        }
        let mut fuller = draft.puzzle.clone();
        let size = self.rng.random_range(1..=3);
        for &cell in self.groups(&draft.puzzle, false).sample(self.rng, size).copied().flatten() {
            fuller.set(cell, Some(draft.solution.digit(cell)));
        }
        self.finish(fuller, draft.solution.clone()).map(Some)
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

    fn finish(&mut self, puzzle: Puzzle, solution: Grid) -> Result<Attempt, Error> {
        let puzzle = if self.recipe.pattern.is_some() { puzzle } else { self.strip(puzzle)? };
        Ok(Attempt { miss: self.miss(&puzzle)?, puzzle, solution })
    }

    fn strip(&mut self, puzzle: Puzzle) -> Result<Puzzle, Error> {
        let mut groups = self.groups(&puzzle, true);
        let mut clues = puzzle.givens().count();
        groups.shuffle(self.rng);
        strip(puzzle, groups.into_iter(), &self.recipe.blank, |larger, smaller, cells| {
            let may_go =
                clues - cells.len() >= self.floor && self.may_go(larger, smaller, cells)?;
            clues -= if may_go { cells.len() } else { 0 };
            Ok(may_go)
        })
    }

    fn may_go(&mut self, larger: &Puzzle, smaller: &Puzzle, cells: &[Cell]) -> Result<bool, Error> {
        let inquiry = &mut self.inquiry;
        let wanted = u128::from(self.recipe.solution_count);
        if wanted > 1 {
            return Ok(count(inquiry, &inquiry.compile(smaller), wanted + 1)?
                .capped(wanted + 1)
                .settled()?
                .is_some());
        }
        let ceiling = self.recipe.rating.as_ref().map(|range| *range.end());
        let Some(ceiling) = ceiling.filter(|&ceiling| ceiling < Rating::FIRST_LOOP) else {
            return stays_unique(inquiry, larger, smaller, cells);
        };
        // What these techniques solve is unique. A search says no sooner, but only in a small grid.
        Ok((smaller.shape().digit_count() > 9 || stays_unique(inquiry, larger, smaller, cells)?)
            && RatingSteps::up_to(on_the_scale(smaller)?, ceiling, &mut inquiry.budget)?.1)
    }

    fn miss(&mut self, puzzle: &Puzzle) -> Result<Miss, Error> {
        let Recipe { clues, rating, technique, .. } = self.recipe;
        let clues =
            clues.as_ref().map_or(0, |clues| puzzle.givens().count().saturating_sub(*clues.end()));
        let mut miss = Miss { clues, ..Miss::default() };
        if let Some(range) = rating.as_ref().filter(|_| clues == 0) {
            // One that is too hard, but has a step in the range, is only one tenth off.
            let (highest, is_solved) =
                RatingSteps::up_to(on_the_scale(puzzle)?, *range.end(), &mut self.inquiry.budget)?;
            miss.tenths = match is_solved {
                false if *range.end() == Rating::MAX => 0,
                _ => range.start().tenths().saturating_sub(highest.tenths()) + u8::from(!is_solved),
            };
        }
        miss.has_other_technique = technique.is_some_and(|wanted| !needs(puzzle, wanted));
        Ok(miss)
    }
}

fn needs(puzzle: &Puzzle, wanted: Technique) -> bool {
    let mut steps = deduce(puzzle);
    steps.all(|step| step.technique <= wanted) && {
        let conclusion = steps.conclusion();
        conclusion.ending == Ending::Solved && conclusion.hardest == Some(wanted)
    }
}
