//! How many solutions a puzzle has.

use std::fmt;

use super::{BARE_STEPS, Order, Solver};
use crate::board::{Board, NineBoard, Search};
use crate::budget::{Budget, Step};
use crate::error::Error;
use crate::grid::Puzzle;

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

    fn after(step: Step<()>, count: u128) -> Self {
        match step {
            Step::Found(()) => Self::Limited(count),
            Step::Finished => Self::Exact(count),
            Step::NotYet => Self::Interrupted(count),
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
    /// The number of solutions.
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
        let mut budget = self.budget.clone();
        if self.may_search_bare(puzzle) {
            match budget.lend(BARE_STEPS, |part| count_bare::<NineBoard>(puzzle, limit, part)) {
                Count::Interrupted(_) => {}
                count => return Ok(count),
            }
        }
        let mut count = 0;
        let step = self.clone().order(Order::Any).enumerate(puzzle)?.pass(
            &mut count,
            limit,
            &mut budget,
        )?;
        Ok(Count::after(step, count))
    }
}

fn count_bare<B: Board>(puzzle: &Puzzle, limit: u128, budget: &mut Budget) -> Count {
    let Some(board) = B::load(puzzle) else { return Count::Exact(0) };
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
