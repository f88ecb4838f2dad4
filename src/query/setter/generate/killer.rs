//! Cages that need no givens. Wherever two solutions differ, or the wanted steps get stuck, they are drawn anew.

use itertools::Itertools;
use rand::prelude::*;

use super::cages::Cages;
use super::miss::Shortfall;
use super::search::LocalSearch;
use super::variant::with_made;
use crate::logic::Difficulty;
use crate::model::{Cell, Grid, Puzzle};
use crate::query::setter::check::{Verdict, check};
use crate::runtime::Error;

/// The changes without a gain, for each cell, after which the cages are left as they are.
const PATIENCE_A_CELL: usize = 4;

/// What is wrong with some cages, from the least to the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Flaw {
    None,
    TooEasy { tenths: u8 },
    TooHard { candidates: usize },
    NotUnique,
    Undecided,
    Singles(usize),
}

struct Tiling<'a> {
    cages: Cages<'a>,
    puzzle: Puzzle,
    flaw: Flaw,
    /// Where a change may help.
    spots: Vec<Cell>,
}

impl<R: Rng + ?Sized> LocalSearch<'_, R> {
    /// The puzzle with cages, and whether those alone make it unique and give it its rating.
    pub(super) fn killer(&mut self, base: &Puzzle, grid: &Grid) -> Result<(Puzzle, bool), Error> {
        let recipe = self.recipe;
        // Larger cages say less.
        let growth = match recipe.rating.as_ref().map(|range| range.end().difficulty()) {
            Some(Difficulty::Easy) => 0.0,
            Some(Difficulty::Medium) => 0.03,
            _ => 0.07,
        };
        let cages = Cages::new(base, grid, recipe.symmetry, growth, self.rng);
        let mut best = self.judge(base, grid, cages)?;
        let patience = PATIENCE_A_CELL * grid.shape().area();
        let mut left = patience;
        while best.flaw != Flaw::None && left > 0 {
            self.attempt()?;
            let cages = best.cages.changed_near(&best.spots, self.rng);
            let next = self.judge(base, grid, cages)?;
            left = if next.flaw < best.flaw { patience } else { left - 1 };
            if next.flaw <= best.flaw {
                best = next;
            }
        }
        Ok((best.puzzle, best.flaw == Flaw::None))
    }

    fn judge<'g>(
        &mut self,
        base: &Puzzle,
        grid: &Grid,
        cages: Cages<'g>,
    ) -> Result<Tiling<'g>, Error> {
        let puzzle = with_made(base, cages.rules())?;
        let singles = cages.spare_singles();
        let (flaw, spots) = match singles.len() {
            0 if self.recipe.needs_givens() => (Flaw::None, singles),
            0 => self.flaw(&puzzle, grid)?,
            count => (Flaw::Singles(count), singles),
        };
        Ok(Tiling { cages, puzzle, flaw, spots })
    }

    fn flaw(&mut self, puzzle: &Puzzle, grid: &Grid) -> Result<(Flaw, Vec<Cell>), Error> {
        let anywhere = puzzle.blanks().collect_vec();
        match self.soon(|inquiry| check(inquiry, puzzle))? {
            None => return Ok((Flaw::Undecided, anywhere)),
            Some(Verdict::Multiple(first, second)) => {
                let other = if first == *grid { second } else { first };
                let differing = puzzle.blanks().filter(|&cell| other[cell] != grid[cell]);
                return Ok((Flaw::NotUnique, differing.collect()));
            }
            Some(_) => {}
        }
        let Some(range) = &self.recipe.rating else { return Ok((Flaw::None, anywhere)) };
        Ok(match Shortfall::of(puzzle, range, &mut self.inquiry)? {
            Shortfall { stuck: Some(reach), .. } => {
                (Flaw::TooHard { candidates: reach.candidates }, reach.blanks)
            }
            Shortfall { tenths: 0, .. } => (Flaw::None, anywhere),
            Shortfall { tenths, .. } => (Flaw::TooEasy { tenths }, anywhere),
        })
    }
}
