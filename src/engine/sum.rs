//! The two sums that count without visiting, behind one face.

use rand::Rng;

use super::bands::counting as bands;
use super::{Counter, Problem, minirows, narrowed, strategy};
use crate::model::Grid;
use crate::runtime::{Budget, Error};

pub(crate) enum Plan {
    Bands(Box<bands::Plan>),
    Minirows(Box<minirows::Plan>),
}

pub(crate) enum Weights {
    Bands(Box<bands::Weights>),
    Minirows(Box<minirows::Weights>),
}

impl Plan {
    /// The plan for what propagation leaves of a problem that has a sum, or `None` if there is no solution.
    pub fn new(problem: &Problem) -> Option<Self> {
        Some(match strategy(&narrowed(problem)?).counter {
            Counter::Bands(rest) => Self::Bands(bands::Plan::new(rest).into()),
            Counter::Minirows(rest) => Self::Minirows(minirows::Plan::new(rest).into()),
            Counter::Walk => unreachable!("narrowing keeps the constraints"),
        })
    }

    /// About how many steps the sum takes.
    pub fn steps(&self) -> u64 {
        match self {
            Self::Bands(plan) => plan.steps(),
            Self::Minirows(plan) => plan.steps(),
        }
    }

    /// Adds the solutions to `count`: if the budget runs out, those counted so far.
    pub fn count(self, count: &mut u128, threads: usize, budget: &mut Budget) -> Result<(), Error> {
        match self {
            Self::Bands(plan) => plan.count(count, threads, budget),
            Self::Minirows(plan) => plan.count(count, threads, budget),
        }
    }

    /// All that drawing needs, or `None` if there is no solution. It costs one count.
    pub fn weights(self, threads: usize, budget: &mut Budget) -> Result<Option<Weights>, Error> {
        Ok(match self {
            Self::Bands(plan) => plan.weights(threads, budget)?.map(Box::new).map(Weights::Bands),
            Self::Minirows(plan) => {
                plan.weights(threads, budget)?.map(Box::new).map(Weights::Minirows)
            }
        })
    }
}

impl Weights {
    pub fn draw<R: Rng + ?Sized>(&self, rng: &mut R) -> Grid {
        match self {
            Self::Bands(weights) => weights.draw(rng),
            Self::Minirows(weights) => weights.draw(rng),
        }
    }
}
