//! Exactly uniform solutions: from a sum, from the [milestones](super::milestones) of one walk, by
//! [rejection](super::rejection) or [by class](super::by_class). Where all are out of reach, there are approximate ones.

use std::fmt;

use rand::distr::Distribution;
use rand::prelude::*;

use super::by_class::{ByClass, ByClassPlan};
use super::count::steps_to_walk;
use super::descent::rough_count;
use super::inquiry::Inquiry;
use super::milestones::Milestones;
use super::options::{Options, Order};
use super::rejection::{self, Rejection};
use super::walk::Walk;
use crate::engine::bands::counting::AnyGrid;
use crate::engine::{Plan, Problem, Weights};
use crate::model::{Classic, Grid};
use crate::runtime::{Budget, Error};

/// A method that takes more steps before its first grid is out of reach: those take a quarter of an hour.
const MAX_STEPS: f64 = (1u64 << 33) as f64;

/// A puzzle with so few solutions is listed, whatever another method would cost.
const ALWAYS_LISTED: f64 = 2048.0;

/// Methods are compared by what so many draws would cost.
const USUAL_DRAWS: f64 = 256.0;

const STEPS_A_DRAW: u64 = 16;
const STEPS_A_BLANK_DRAW: f64 = 256.0;

/// Draws solutions of one puzzle, each independently and, unless it is
/// [approximate](crate::Solver::approximate_sampler), exactly uniformly. See [`Solver::sampler`](crate::Solver::sampler).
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
    Rejection(Box<Rejection>),
    ByClass(Box<ByClass>),
    /// A random search for each grid. The problem has a solution.
    Approximate(Problem),
}

/// The steps before the first draw, and those of each.
#[derive(Clone, Copy)]
pub(super) struct Cost {
    pub start: f64,
    pub draw: f64,
}

impl Cost {
    pub fn usual(self) -> f64 {
        self.start + USUAL_DRAWS * self.draw
    }

    pub fn is_within_reach(self) -> bool {
        self.start + self.draw <= MAX_STEPS
    }
}

/// A way to draw from a sum, which is yet to be done.
pub(super) enum Summing {
    Blank(AnyGrid),
    Plan(Plan),
}

impl Summing {
    pub fn of(problem: &Problem, rival: f64, budget: &mut Budget) -> Result<Option<Self>, Error> {
        if let Some(any) = Classic::prove(problem).and_then(AnyGrid::of) {
            return Ok(Some(Self::Blank(any)));
        }
        Ok(Plan::new(problem, rival, budget)?
            .map(Self::Plan)
            .filter(|sum| sum.cost().is_within_reach()))
    }

    pub fn cost(&self) -> Cost {
        match self {
            Self::Blank(_) => Cost { start: 0.0, draw: STEPS_A_BLANK_DRAW },
            Self::Plan(plan) => {
                Cost { start: plan.steps() as f64, draw: plan.steps_a_draw() as f64 }
            }
        }
    }

    /// `None` if there is no solution.
    pub fn sampler(self, inquiry: &mut Inquiry) -> Result<Option<Sampler>, Error> {
        let method = match self {
            Self::Blank(any) => Some(Method::Blank(any)),
            Self::Plan(plan) => {
                plan.weights(inquiry.options.thread_count(), &mut inquiry.budget)?.map(Method::Sum)
            }
        };
        Ok(method.map(Sampler))
    }
}

/// `None` if the puzzle has no solution.
pub(super) fn sampler(inquiry: &mut Inquiry, problem: &Problem) -> Result<Option<Sampler>, Error> {
    if let Some(any) = Classic::prove(problem).and_then(AnyGrid::of) {
        return Ok(Some(Sampler(Method::Blank(any))));
    }
    let size = rough_count(problem, &mut inquiry.budget)?;
    let (fixed, factor) = problem.without_symmetry();
    let walked = size / factor as f64;
    if walked <= ALWAYS_LISTED
        && let Some(walk) = Milestones::new(problem, ALWAYS_LISTED as u128, &mut inquiry.budget)?
    {
        return Ok(Sampler::of_walk(walk));
    }
    let walk = steps_to_walk(problem, size);
    // An estimate that has just proved too low sets no bound.
    let rival = if walked <= ALWAYS_LISTED { f64::INFINITY } else { walk };
    let summing = Summing::of(problem, rival, &mut inquiry.budget)?;
    let rival = summing.as_ref().map_or(walk, |summing| walk.min(summing.cost().usual()));
    let rejection = rejection::cheapest(problem, size, rival, &mut inquiry.budget)?;
    let rival = rejection.as_ref().map_or(rival, |plan| plan.cost.usual());
    if let Some(plan) = ByClassPlan::new(inquiry, problem, rival)? {
        return Ok(plan
            .prepare(inquiry)?
            .map(|by_class| Sampler(Method::ByClass(by_class.into()))));
    } else if let Some(plan) = rejection {
        return Ok(plan
            .prepare(inquiry)?
            .map(|rejection| Sampler(Method::Rejection(rejection.into()))));
    }
    // The estimate may be far too low, so a walk gets no more time than the sum would take.
    let affordable = match &summing {
        Some(Summing::Plan(plan)) if plan.beats_any_walk() => 0.0,
        Some(summing) => summing.cost().start,
        None => MAX_STEPS,
    };
    let most = affordable / steps_to_walk(&fixed, 1.0);
    if walked < most
        && let Some(walk) = Milestones::new(problem, most as u128, &mut inquiry.budget)?
    {
        return Ok(Sampler::of_walk(walk));
    }
    summing.ok_or(Error::OutOfReach)?.sampler(inquiry)
}

/// `None` if the puzzle has no solution.
pub(super) fn approximate(
    inquiry: &mut Inquiry,
    problem: &Problem,
) -> Result<Option<Sampler>, Error> {
    Ok(inquiry.is_solvable(problem)?.then(|| Sampler(Method::Approximate(problem.clone()))))
}

impl Sampler {
    fn of_walk(walk: Milestones) -> Option<Self> {
        (!walk.is_empty()).then(|| Self(Method::Walk(walk.into())))
    }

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
    /// An approximate draw cannot pause: it takes no heed of steps, and is lost if it is cancelled or its time runs out.
    pub fn draw_within<R: Rng + ?Sized>(
        &self,
        rng: &mut R,
        budget: &mut Budget,
    ) -> Result<Grid, Error> {
        budget.pay(STEPS_A_DRAW)?;
        match &self.0 {
            Method::Blank(any) => Ok(any.draw(rng)),
            Method::Sum(weights) => Ok(weights.draw(rng)),
            Method::Walk(walk) => walk.draw(rng),
            Method::ByClass(by_class) => by_class.draw(rng),
            Method::Rejection(rejection) => loop {
                if let Some(grid) = rejection.attempt(rng)? {
                    return Ok(grid);
                }
                budget.pay(STEPS_A_DRAW)?;
            },
            Method::Approximate(problem) => {
                let options = Options { seed: rng.next_u64(), ..Options::default() };
                let mut walk = Walk::new(options.with_order(Order::Random), problem.clone());
                Ok(budget.without_pauses(|budget| walk.next(budget))?.expect("it has a solution"))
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
