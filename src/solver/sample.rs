//! Exactly uniform solutions: from the census at 9×9, and else from one walk of the sequence.

use std::fmt;

use rand::distr::Distribution;
use rand::prelude::*;

use super::count::STEPS_A_SOLUTION;
use super::estimate::rough_count;
use super::{Order, Solver, Span};
use crate::board::narrowed;
use crate::budget::{Budget, Step};
use crate::census::{Plan, Weights};
use crate::error::Error;
use crate::grid::{Grid, Puzzle, Shape, Twins};

/// A walk of more solutions than this is out of reach: it would take many minutes.
const MOST_WALKED: u128 = 1 << 30;

/// The most cells in all the grids that a walk keeps.
const MOST_CELLS: usize = 1 << 24;

/// A 9×9 with so few solutions is listed, whatever the census would cost.
const FEW: u128 = 1 << 11;

/// Draws solutions of one puzzle, each independently and exactly uniformly. See
/// [`Solver::sampler`].
///
/// It is a [`Distribution`] of the `rand` crate, version 0.10, and threads can share it.
///
/// # Panics
///
/// The methods of `Distribution` panic where [`draw`](Self::draw) returns an error.
pub struct Sampler(Method);

enum Method {
    Census(Box<Weights>),
    Walk(Box<Milestones>),
}

/// Every `stride`th solution of a puzzle, whose solutions are the user's but for twins.
struct Milestones {
    puzzle: Puzzle,
    twins: Twins,
    grids: Vec<Grid>,
    stride: u128,
    count: u128,
}

impl Solver {
    /// A sampler of a puzzle's solutions, or `None` if it has none. Making it costs about one
    /// [count](Self::count), and a draw then takes microseconds at 9×9.
    ///
    /// ```
    /// use rand::SeedableRng;
    /// use sudoku_chain::{Puzzle, Shape, Solver};
    ///
    /// let sampler = Solver::new().sampler(&Puzzle::empty(Shape::CLASSIC))?.unwrap();
    /// let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(7);
    /// assert_ne!(sampler.draw(&mut rng)?, sampler.draw(&mut rng)?);
    /// # Ok::<(), sudoku_chain::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::OutOfReach`] if the puzzle is not 9×9 and has too many solutions to walk,
    /// [`Error::OutOfBudget`] or [`Error::NoStack`].
    pub fn sampler(&self, puzzle: &Puzzle) -> Result<Option<Sampler>, Error> {
        let budget = &mut self.budget.clone();
        let (reduced, _) = puzzle.without_twins();
        let mut plan = None;
        let mut most = MOST_WALKED;
        if puzzle.shape() == Shape::CLASSIC {
            let Some(rest) = narrowed(puzzle) else { return Ok(None) };
            most = u128::from(plan.insert(Plan::new(&rest)).steps() / STEPS_A_SOLUTION).max(FEW);
        }
        let seems_walkable = rough_count(&reduced, budget) <= most as f64;
        if seems_walkable
            && let Some(walk) = Milestones::walk(reduced, Twins::of(puzzle), most, budget)?
        {
            return Ok((walk.count > 0).then(|| Sampler(Method::Walk(Box::new(walk)))));
        }
        let weights = plan.ok_or(Error::OutOfReach)?.weights(self.thread_count(), budget)?;
        Ok(weights.map(|weights| Sampler(Method::Census(Box::new(weights)))))
    }
}

impl Milestones {
    /// `None` if there are more than `most` solutions.
    fn walk(
        puzzle: Puzzle,
        twins: Twins,
        most: u128,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Error> {
        let mut solutions = Solver::new().order(Order::Lex).enumerate(&puzzle)?;
        let room = (MOST_CELLS / puzzle.shape().area()).next_multiple_of(2);
        let mut walk = Self { puzzle, twins, grids: Vec::new(), stride: 1, count: 0 };
        while let Some(grid) = solutions.next_within(budget)?.settled()? {
            if walk.count >= most {
                return Ok(None);
            }
            if walk.grids.len() == room {
                walk.grids = walk.grids.into_iter().step_by(2).collect();
                walk.stride *= 2;
            }
            walk.grids.push(grid);
            walk.count += 1;
            let next = walk.grids.len() as u128 * walk.stride;
            if solutions.pass(&mut walk.count, next, budget)? == Step::NotYet {
                return Err(Error::OutOfBudget);
            }
        }
        Ok(Some(walk))
    }

    fn at(&self, index: u128) -> Result<Grid, Error> {
        let milestone = self.grids[(index / self.stride) as usize].clone();
        let Some(distance) = (index % self.stride).checked_sub(1) else { return Ok(milestone) };
        let mut solutions =
            Solver::new().enumerate_span(&self.puzzle, &Span::new().after(milestone))?;
        solutions.pass(&mut 0, distance, &mut Budget::new())?;
        Ok(solutions.next_within(&mut Budget::new())?.settled()?.expect("the walk came this way"))
    }
}

impl Sampler {
    /// One solution.
    ///
    /// # Errors
    ///
    /// [`Error::NoStack`].
    pub fn draw<R: Rng + ?Sized>(&self, rng: &mut R) -> Result<Grid, Error> {
        match &self.0 {
            Method::Census(weights) => Ok(weights.draw(rng)),
            Method::Walk(walk) => {
                Ok(walk.twins.shuffle(&walk.at(rng.random_range(0..walk.count))?, rng))
            }
        }
    }
}

impl Distribution<Grid> for Sampler {
    fn sample<R: Rng + ?Sized>(&self, rng: &mut R) -> Grid {
        self.draw(rng).unwrap_or_else(|error| panic!("{error}"))
    }
}

impl fmt::Debug for Sampler {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sampler").finish_non_exhaustive()
    }
}
