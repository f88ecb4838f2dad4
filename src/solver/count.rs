//! How many solutions a puzzle has, by the cheapest of three methods: a bare search for a few, a
//! walk of the chain, and at 9×9 the census, which visits none.

use std::fmt;

use super::estimate::rough_count;
use super::inquiry::BARE_STEPS;
use super::{Engine, Inquiry, Solver};
use crate::board::{Board, NineBoard, Search, narrowed};
use crate::budget::{Budget, Step};
use crate::census::{Plan, TopBand};
use crate::error::Error;
use crate::grid::{Puzzle, Shape};

/// About what walking to one solution of a 9×9 costs.
pub(super) const STEPS_A_SOLUTION: u64 = 2;

const QUICK_STEPS: u64 = 400_000;

enum Method {
    Sum(Box<Plan>),
    Top(Box<TopBand>),
}

/// A number of solutions. `Display` marks one that is not final with a `+`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Count {
    /// There are exactly so many.
    Exact(u128),
    /// Counting stopped at the limit that was asked for. There are at least so many.
    Limited(u128),
    /// The budget ran out. There are at least so many.
    Interrupted(u128),
}

impl Count {
    /// The number, if it is final.
    pub fn exact(self) -> Option<u128> {
        if let Self::Exact(count) = self { Some(count) } else { None }
    }

    /// The number of solutions that are known to exist.
    pub fn at_least(self) -> u128 {
        let (Self::Exact(count) | Self::Limited(count) | Self::Interrupted(count)) = self;
        count
    }

    /// The number if it is final, with an interruption as an error.
    pub(crate) fn settled(self) -> Result<Option<u128>, Error> {
        if let Self::Interrupted(_) = self { Err(Error::OutOfBudget) } else { Ok(self.exact()) }
    }

    fn times(self, factor: u128) -> Self {
        let product = self.at_least().saturating_mul(factor);
        match self {
            Self::Exact(_) if product < u128::MAX => Self::Exact(product),
            Self::Exact(_) | Self::Limited(_) => Self::Limited(product),
            Self::Interrupted(_) => Self::Interrupted(product),
        }
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.at_least().fmt(f)?;
        if self.exact().is_none() { f.write_str("+") } else { Ok(()) }
    }
}

impl Solver {
    /// The number of solutions. At 9×9 they are not visited, so any puzzle of givens takes seconds,
    /// or tens of them at worst. Other shapes, and the classic engines, walk the sequence.
    ///
    /// ```
    /// use sudoku_chain::{Count, Puzzle, Shape, Solver};
    ///
    /// let count = Solver::new().count(&Puzzle::empty(Shape::CLASSIC))?;
    /// assert_eq!(count, Count::Exact(6_670_903_752_021_072_936_960));
    /// # Ok::<(), sudoku_chain::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::NoStack`] or [`Error::RelayTooLarge`].
    pub fn count(&self, puzzle: &Puzzle) -> Result<Count, Error> {
        self.count_up_to(puzzle, u128::MAX)
    }

    /// As [`count`](Self::count), but stops at `limit`. A limit of 2 tells whether a puzzle is
    /// unique.
    pub fn count_up_to(&self, puzzle: &Puzzle, limit: u128) -> Result<Count, Error> {
        let count = match self.engine {
            Engine::Auto => Inquiry::new(self).count(puzzle, limit)?,
            _ => self.tally(puzzle, limit, &mut self.budget.clone())?,
        };
        Ok(if count.at_least() >= limit { Count::Limited(limit) } else { count })
    }
}

impl Inquiry<'_> {
    /// Counts up to `limit`, or past it where that costs no more.
    pub fn count(&mut self, puzzle: &Puzzle, limit: u128) -> Result<Count, Error> {
        if puzzle.shape() != Shape::CLASSIC {
            return self.walk(puzzle, limit);
        }
        let seen = match self.budget.lend(BARE_STEPS, |part| count_bare(puzzle, limit, part)) {
            Count::Interrupted(seen) => seen,
            count => return Ok(count),
        };
        let count = if limit <= BARE_STEPS.into() {
            self.walk(puzzle, limit)
        } else {
            self.count_many(puzzle, limit)
        };
        count.map(|count| {
            if let Count::Interrupted(more) = count {
                Count::Interrupted(more.max(seen))
            } else {
                count
            }
        })
    }

    /// The number of solutions, or an error if the budget runs out.
    pub fn exact(&mut self, puzzle: &Puzzle) -> Result<u128, Error> {
        self.count(puzzle, u128::MAX)?.settled()?.ok_or(Error::OutOfReach)
    }

    fn walk(&mut self, puzzle: &Puzzle, limit: u128) -> Result<Count, Error> {
        let (reduced, factor) = puzzle.without_twins();
        let solver = self.solver.clone().engine(Engine::Auto);
        Ok(solver.tally(&reduced, limit.div_ceil(factor), &mut self.budget)?.times(factor))
    }

    fn count_many(&mut self, puzzle: &Puzzle, limit: u128) -> Result<Count, Error> {
        let Some(rest) = narrowed(puzzle) else { return Ok(Count::Exact(0)) };
        let (reduced, factor) = puzzle.without_twins();
        let weights = self.top_weights.get_or_insert_default();
        let (steps, method) =
            match TopBand::of(&reduced).map(|top| (top.steps(weights), Box::new(top))) {
                // Even planning the sum would take a good part of that.
                Some((steps, top)) if steps <= QUICK_STEPS => (steps, Method::Top(top)),
                top => {
                    let plan = Box::new(Plan::new(&rest));
                    let cheaper = top.filter(|&(steps, _)| steps < plan.steps());
                    cheaper.map_or((plan.steps(), Method::Sum(plan)), |(steps, top)| {
                        (steps, Method::Top(top))
                    })
                }
            };

        // The estimate may be far too low, so a walk gets no more time than the census would take.
        let affordable = u128::from(steps / STEPS_A_SOLUTION) * factor;
        if limit <= affordable || rough_count(puzzle, &mut self.budget) < affordable as f64 {
            match self.walk(puzzle, limit.min(affordable))? {
                Count::Limited(_) if affordable < limit => {}
                count => return Ok(count),
            }
        }
        let finish = |sum: Result<u128, u128>| sum.map_or_else(Count::Interrupted, Count::Exact);
        Ok(match method {
            Method::Top(top) => {
                finish(top.count(self.top_weights.get_or_insert_default(), &mut self.budget))
                    .times(factor)
            }
            Method::Sum(plan) => finish(plan.count(self.solver.thread_count(), &mut self.budget)),
        })
    }
}

fn count_bare(puzzle: &Puzzle, limit: u128, budget: &mut Budget) -> Count {
    let Some(board) = NineBoard::load(puzzle) else { return Count::Exact(0) };
    let mut search = Search::new(board);
    for count in 0..limit {
        match search.advance(budget) {
            Step::Found(_) => {}
            Step::Finished => return Count::Exact(count),
            Step::NotYet => return Count::Interrupted(count),
        }
    }
    Count::Limited(limit)
}
