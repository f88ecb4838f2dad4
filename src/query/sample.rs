//! Exactly uniform solutions: from a sum, from one walk of the sequence, or by drawing solutions
//! without the rules until one obeys them.

use std::fmt;

use rand::distr::Distribution;
use rand::prelude::*;

use super::count::STEPS_A_SOLUTION;
use super::descent::rough_count;
use super::inquiry::Inquiry;
use super::walk::Walk;
use crate::engine::bands::counting::AnyGrid;
use crate::engine::{Counter, Plan, Problem, Weights, strategy};
use crate::model::{Grid, HasRules};
use crate::runtime::{Budget, Error};
use crate::symmetry::Interchangeable;

/// A walk of more solutions than this is out of reach: it would take many minutes.
const MAX_WALKED: u128 = 1 << 30;

/// The most cells in all the grids that a walk keeps.
const MAX_CELLS: usize = 1 << 24;

/// A puzzle with so few solutions is listed, whatever a sum would cost.
const ALWAYS_LISTED: u128 = 1 << 11;

/// So few solutions under rules are walked, however many classic ones the rules keep.
const ALWAYS_WALKED: f64 = 1e5;

/// The classic solutions that may be drawn, on average, for one that obeys the rules.
const MAX_TRIES: f64 = 1e6;

const STEPS_A_DRAW: u64 = 16;

/// Draws solutions of one puzzle, each independently and exactly uniformly. See
/// [`Solver::sampler`](crate::Solver::sampler).
///
/// It is a [`Distribution`] of the `rand` crate, version 0.10, and threads can share it.
///
/// # Panics
///
/// The methods of `Distribution` panic where [`draw`](Self::draw) returns an error.
pub struct Sampler(Method);

enum Method {
    Blank(AnyGrid),
    Sum(Weights),
    Walk(Box<Milestones>),
    /// A sampler of the puzzle without its rules, and the puzzle, which has a solution.
    Rejection(Box<Sampler>, Problem),
}

/// Every `stride`th solution of a puzzle, whose solutions are the user's but for the order of
/// interchangeable digits.
struct Milestones {
    problem: Problem,
    interchangeable: Interchangeable,
    grids: Vec<Grid>,
    stride: u128,
    count: u128,
}

/// `None` if the puzzle has no solution.
pub(super) fn sampler(inquiry: &mut Inquiry, problem: &Problem) -> Result<Option<Sampler>, Error> {
    let plan = match strategy(problem).counter {
        Counter::Bands(classic) if let Some(any) = AnyGrid::of(classic) => {
            return Ok(Some(Sampler(Method::Blank(any))));
        }
        Counter::Bands(_) | Counter::Minirows(_) => match Plan::new(problem) {
            None => return Ok(None),
            plan => plan,
        },
        Counter::Walk if let Some(sampler) = by_rejection(inquiry, problem)? => {
            return Ok(Some(sampler));
        }
        Counter::Walk => None,
    };
    let affordable =
        plan.as_ref().map(|plan| u128::from(plan.steps() / STEPS_A_SOLUTION).max(ALWAYS_LISTED));
    let most = affordable.unwrap_or(MAX_WALKED);
    let budget = &mut inquiry.budget;
    let room = (MAX_CELLS / problem.shape().area()).next_multiple_of(2);
    if let Some(walk) = Milestones::walk(problem, most, room, budget)? {
        return Ok((walk.count > 0).then(|| Sampler(Method::Walk(Box::new(walk)))));
    }
    let weights = plan.ok_or(Error::OutOfReach)?.weights(inquiry.options.thread_count(), budget)?;
    Ok(weights.map(|weights| Sampler(Method::Sum(weights))))
}

/// `None` unless the rules seem to keep many solutions, and a fair share of the classic ones.
fn by_rejection(inquiry: &mut Inquiry, problem: &Problem) -> Result<Option<Sampler>, Error> {
    let classic = Problem::ruleless(problem.marks().clone());
    let max_tries = match strategy(&classic).counter {
        Counter::Bands(_) => MAX_TRIES,
        // Each of these draws takes longer.
        Counter::Minirows(_) => MAX_TRIES / 20.0,
        Counter::Walk => return Ok(None),
    };
    let [kept, all] = [problem, &classic].map(|problem| rough_count(problem, &mut inquiry.budget));
    // A draw costs about as much as walking to some tens of solutions, and many draws may be wanted.
    let tries = all / kept.max(1.0);
    if tries > max_tries || kept < (tries * 1024.0).clamp(ALWAYS_WALKED, MAX_WALKED as f64) {
        return Ok(None);
    }
    let rejection = |classic| Sampler(Method::Rejection(Box::new(classic), problem.clone()));
    Ok(sampler(inquiry, &classic)?.map(rejection))
}

impl Milestones {
    /// `None` if there are, or seem to be, more than `most` solutions to walk. `room`, the most grids
    /// that are kept, is even.
    fn walk(
        problem: &Problem,
        most: u128,
        room: usize,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Error> {
        let interchangeable = problem.interchangeable();
        let (problem, _) = problem.without_symmetry();
        if rough_count(&problem, budget) > most as f64 {
            return Ok(None);
        }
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

impl Sampler {
    /// One solution.
    ///
    /// # Errors
    ///
    /// [`Error::NoStack`].
    pub fn draw<R: Rng + ?Sized>(&self, rng: &mut R) -> Result<Grid, Error> {
        self.draw_within(rng, &mut Budget::new())
    }

    /// One solution, unless the budget runs out first. Under rules a draw can take a second.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfBudget`] or [`Error::NoStack`]. To call it again gives the same grid as one call would have.
    pub fn draw_within<R: Rng + ?Sized>(
        &self,
        rng: &mut R,
        budget: &mut Budget,
    ) -> Result<Grid, Error> {
        budget.pay(STEPS_A_DRAW)?;
        match &self.0 {
            Method::Blank(any) => Ok(any.draw(rng)),
            Method::Sum(weights) => Ok(weights.draw(rng)),
            Method::Walk(walk) => {
                Ok(walk.interchangeable.shuffle(&walk.at(rng.random_range(0..walk.count))?, rng))
            }
            Method::Rejection(classic, problem) => loop {
                let grid = classic.draw(rng)?;
                if problem.rule_set().allow(&grid) {
                    return Ok(grid);
                }
                budget.pay(STEPS_A_DRAW)?;
            },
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::oracle::{Case, flat};

    #[test]
    fn thinned_milestones_still_reach_every_index() {
        let case = Case::planted(2, 3, 29, 4);
        let (problem, _) = Problem::new(&case.puzzle()).without_symmetry();
        let expected = Case::from_puzzle(&problem.to_puzzle()).solutions();
        let walk = Milestones::walk(&problem, MAX_WALKED, 6, &mut Budget::new()).unwrap().unwrap();
        assert!(walk.stride >= 8 && walk.grids.len() <= 6, "a stride of {}", walk.stride);
        assert!((0..walk.count).map(|index| flat(walk.at(index).unwrap())).eq(expected));
    }
}
