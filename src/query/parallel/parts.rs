//! Cutting a stretch of the lexicographic order into parts, by fixing its first open cells. Where the cuts
//! fall depends on timing, and never shows in the sequence.

use std::ops::Bound;

use crate::engine::Branches;
use crate::query::options::Options;
use crate::query::walk::{Stretch, Walk};
use crate::runtime::Budget;
use crate::symmetry::Least;

/// The first parts have as many candidates as so many blank cells.
const FIRST_CELLS: usize = 8;

/// A part grows by this share of its size, and shrinks by twice that.
const GROWTH: usize = 32;

pub(super) struct Parts {
    options: Options,
    least: Option<Box<Least>>,
    stretch: Stretch,
    /// It stands at the branch that comes next, unless `is_finished`.
    branches: Branches,
    is_finished: bool,
    /// The most candidates that a part may have.
    max_size: usize,
}

impl Parts {
    pub fn new(walk: &Walk, stretch: Stretch) -> Option<Self> {
        Some(Self {
            options: walk.options,
            least: walk.least.clone(),
            branches: Branches::between(&walk.problem, stretch.first(), stretch.end.as_ref())?,
            stretch,
            is_finished: false,
            max_size: FIRST_CELLS * walk.problem.shape().digit_count(),
        })
    }

    /// The next part as a walk that has not begun, a little larger than the last or smaller. `None` at
    /// the end, or when the budget is cancelled.
    pub fn next(&mut self, is_larger: bool, budget: &mut Budget) -> Option<Walk> {
        let step = 1 + self.max_size / GROWTH;
        self.max_size = match is_larger {
            true => self.max_size.saturating_add(step),
            false => self.max_size.saturating_sub(2 * step),
        };
        while !self.is_finished {
            let candidates = self.branches.candidates();
            let is_wanted =
                self.least.as_mut().is_none_or(|least| least.allows(candidates.leading_givens()));
            let is_split = is_wanted
                && candidates.open_candidates() > self.max_size
                && self.branches.split(budget).ok()?.is_some();
            let part = (is_wanted && !is_split).then(|| self.walk());
            self.is_finished = !self.branches.advance();
            if part.is_some() {
                return part;
            }
        }
        None
    }

    fn walk(&self) -> Walk {
        let has_start = self.stretch.first().is_some_and(|grid| self.branches.contains(grid));
        let start = if has_start { self.stretch.start.clone() } else { Bound::Unbounded };
        let end = self.stretch.end.clone().filter(|grid| self.branches.contains(grid));
        let mut walk = Walk::new(self.options, self.branches.problem());
        walk.least.clone_from(&self.least);
        walk.move_to(Some(Stretch { start, end }));
        walk
    }
}
