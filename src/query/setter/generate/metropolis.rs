//! Toward a number of solutions: change one group of clues at a time, and take the change by the Metropolis
//! rule, on the logarithm of the count.

use rand::prelude::*;

use super::search::LocalSearch;
use crate::engine::narrowed;
use crate::model::Puzzle;
use crate::query::count::{MAX_WALKED_AT_ONCE, count};
use crate::runtime::Error;

/// A count that is further off by a factor of f is taken once in f² times.
const TEMPERATURE: f64 = 0.5;

/// Where there are too many solutions to count, each open candidate counts as this much of a factor of e.
const MARK_WEIGHT: f64 = 0.2;

impl<R: Rng + ?Sized> LocalSearch<'_, R> {
    /// A puzzle near `start` that has the wanted number of solutions, if so many changes find one.
    pub(super) fn wander(&mut self, start: Puzzle, changes: u32) -> Result<Option<Puzzle>, Error> {
        let mut distance = self.distance(&start, f64::INFINITY)?.expect("it has a solution");
        let mut puzzle = start;
        // A puzzle without clues has none to change.
        if self.groups(&puzzle, true).is_empty() {
            return Ok((distance == 0.0).then_some(puzzle));
        }
        for _ in 0..changes {
            self.attempt()?;
            let Some(next) = self.change(&puzzle) else { continue };
            let bound = distance - TEMPERATURE * self.rng.random::<f64>().ln();
            match self.distance(&next, bound)? {
                Some(0.0) => return Ok(Some(next)),
                Some(nearer) => (puzzle, distance) = (next, nearer),
                None => {}
            }
        }
        Ok(None)
    }

    /// One group of clues gets new digits, and without a pattern perhaps a new place.
    fn change(&mut self, puzzle: &Puzzle) -> Option<Puzzle> {
        let old = *self.groups(puzzle, true).choose(self.rng)?;
        let mut next = self.blanked(puzzle, old);
        let mut places =
            if self.recipe.pattern.is_some() { vec![old] } else { self.groups(&next, false) };
        places.retain(|group| group.len() == old.len());
        for &cell in *places.choose(self.rng)? {
            let candidates = narrowed(&self.inquiry.compile(&next))?.to_puzzle().marks(cell);
            next.set(cell, Some(candidates.choose(self.rng)?));
        }
        Some(next)
    }

    /// How far a puzzle's count is from the wanted one, or `None` if that is beyond `bound`.
    fn distance(&mut self, puzzle: &Puzzle, bound: f64) -> Result<Option<f64>, Error> {
        let wanted = f64::from(self.recipe.solution_count);
        let most = MAX_WALKED_AT_ONCE.max(2 * wanted as u128);
        let limit = most.min((wanted * bound.exp() + 1.0) as u128);
        let problem = &self.inquiry.compile(puzzle);
        let distance = match count(&mut self.inquiry, problem, limit)?.capped(limit).settled()? {
            Some(0) => return Ok(None),
            Some(count) => (count as f64 / wanted).ln().abs(),
            None if limit < most => return Ok(None),
            None => {
                let open = narrowed(problem).map_or(0, |rest| rest.marks().open_candidates());
                (most as f64 / wanted).ln() + MARK_WEIGHT * open as f64
            }
        };
        Ok((distance <= bound).then_some(distance))
    }
}
