//! The sums that count without visiting, behind one face.

use rand::Rng;

use super::bands::counting as bands;
use super::{Counter, Problem, cover, minirows, narrowed, strategy};
use crate::model::{DifferencesOnly, Grid};
use crate::runtime::{Budget, Error, Part};

pub(crate) enum Plan {
    Bands(Box<bands::Plan>),
    Minirows(Box<minirows::Plan>),
    Covers(Box<cover::Plan>),
}

pub(crate) enum Weights {
    Bands(Box<bands::Weights>),
    Minirows(Box<minirows::Weights>),
    Covers(Box<cover::Weights>),
}

impl Plan {
    /// `None` if the problem has no sum, is seen to have no solution, or would take more steps to plan than a
    /// `rival` method takes in all.
    pub fn new(problem: &Problem, rival: f64, budget: &mut Budget) -> Result<Option<Self>, Error> {
        if strategy(problem).counter.always_sums() {
            return Ok(narrowed(problem).and_then(|rest| match strategy(&rest).counter {
                Counter::Bands(rest) => Some(Self::Bands(bands::Plan::new(rest).into())),
                Counter::Minirows(rest) => Some(Self::Minirows(minirows::Plan::new(rest).into())),
                Counter::Small | Counter::Walk => None,
            }));
        }
        // The marks are not narrowed: templates do as much, and pencil marks would hide symmetry.
        let Some(proof) = DifferencesOnly::prove(problem).filter(|_| cover::suits(problem.shape()))
        else {
            return Ok(None);
        };
        let steps = (rival as u64).min(u64::MAX / 2);
        match budget.lend(steps, |budget| cover::Plan::new(proof, steps, budget)) {
            Ok(plan) => Ok(plan.map(Box::new).map(Self::Covers)),
            // It is an error only if more than the loan has run out.
            Err(Error::OutOfBudget) => budget.pay(1).map(|()| None),
            Err(error) => Err(error),
        }
    }

    /// About how many steps the sum takes.
    pub fn steps(&self) -> u64 {
        match self {
            Self::Bands(plan) => plan.steps(),
            Self::Minirows(plan) => plan.steps(),
            Self::Covers(plan) => plan.steps(),
        }
    }

    /// Covers cost less for each solution than a walk does, however tight the rules.
    pub fn beats_any_walk(&self) -> bool {
        matches!(self, Self::Covers(_))
    }

    /// About how many steps a draw takes.
    pub fn steps_a_draw(&self) -> u64 {
        match self {
            Self::Bands(_) => 1 << 9,
            Self::Minirows(_) => 1 << 12,
            Self::Covers(plan) => (1 << 6) + plan.steps_a_draw(),
        }
    }

    /// Adds a part of the solutions to `count`: if the budget runs out, those counted so far.
    pub fn count(
        self,
        count: &mut u128,
        part: Part,
        threads: usize,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        match self {
            Self::Bands(plan) => plan.count(count, part, threads, budget),
            // It is too short to divide.
            Self::Minirows(plan) if part.is_first() => plan.count(count, threads, budget),
            Self::Minirows(_) => Ok(()),
            Self::Covers(plan) => plan.count(count, part, threads, budget),
        }
    }

    /// All that drawing needs, or `None` if there is no solution. It costs one count.
    pub fn weights(self, threads: usize, budget: &mut Budget) -> Result<Option<Weights>, Error> {
        Ok(match self {
            Self::Bands(plan) => plan.weights(threads, budget)?.map(Box::new).map(Weights::Bands),
            Self::Minirows(plan) => {
                plan.weights(threads, budget)?.map(Box::new).map(Weights::Minirows)
            }
            Self::Covers(plan) => plan.weights(threads, budget)?.map(Box::new).map(Weights::Covers),
        })
    }
}

impl Weights {
    pub fn draw<R: Rng + ?Sized>(&self, rng: &mut R) -> Grid {
        match self {
            Self::Bands(weights) => weights.draw(rng),
            Self::Minirows(weights) => weights.draw(rng),
            Self::Covers(weights) => weights.draw(rng),
        }
    }
}
