//! Uniform solutions from one walk of the sequence, which keeps some of them and walks on from those.

use rand::prelude::*;

use super::walk::Walk;
use crate::engine::Problem;
use crate::model::Grid;
use crate::runtime::{Budget, Error};
use crate::symmetry::Interchangeable;

/// The most cells in all the grids that a walk keeps.
const MAX_CELLS: usize = 1 << 24;

/// Every `stride`th solution of a puzzle, whose solutions are the user's but for the order of
/// interchangeable digits.
pub(super) struct Milestones {
    problem: Problem,
    interchangeable: Interchangeable,
    grids: Vec<Grid>,
    stride: u128,
    count: u128,
}

impl Milestones {
    /// `None` if there are more than `most` solutions to walk.
    pub fn new(problem: &Problem, most: u128, budget: &mut Budget) -> Result<Option<Self>, Error> {
        let room = (MAX_CELLS / problem.shape().area()).next_multiple_of(2);
        Self::walk(problem, most, room, budget)
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub fn draw<R: Rng + ?Sized>(&self, rng: &mut R) -> Result<Grid, Error> {
        let grid = self.at(rng.random_range(0..self.count))?;
        Ok(self.interchangeable.shuffle(&grid, rng))
    }

    /// `room`, the most grids that are kept, is even.
    fn walk(
        problem: &Problem,
        most: u128,
        room: usize,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Error> {
        let interchangeable = problem.interchangeable();
        let (problem, _) = problem.without_symmetry();
        let mut solutions = Walk::after(&problem, None);
        let mut walk = Self { problem, interchangeable, grids: Vec::new(), stride: 1, count: 0 };
        while let Some(grid) = solutions.next(budget)? {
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
            solutions.pass(&mut walk.count, next, budget)?.settled()?;
        }
        Ok(Some(walk))
    }

    fn at(&self, index: u128) -> Result<Grid, Error> {
        let milestone = self.grids[(index / self.stride) as usize].clone();
        let Some(distance) = (index % self.stride).checked_sub(1) else { return Ok(milestone) };
        let mut solutions = Walk::after(&self.problem, Some(&milestone));
        solutions.pass(&mut 0, distance, &mut Budget::new())?;
        Ok(solutions.next(&mut Budget::new())?.expect("the walk came this way"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::oracle::{Case, flat};

    #[test]
    fn thinned_milestones_still_reach_every_index() {
        let case = Case::planted(2, 3, 29, 4);
        let (problem, _) = Problem::new(&case.puzzle()).without_symmetry();
        let expected = Case::from_puzzle(&problem.to_puzzle()).solutions();
        let walk = Milestones::walk(&problem, u128::MAX, 6, &mut Budget::new()).unwrap().unwrap();
        assert!(walk.stride >= 8 && walk.grids.len() <= 6, "a stride of {}", walk.stride);
        assert!((0..walk.count).map(|index| flat(walk.at(index).unwrap())).eq(expected));
    }
}
