//! One walk of the chain over a stretch of a problem's sequence. It visits every solution, and knows
//! nothing of counting.

use std::cell::Cell;
use std::ops::{Bound, RangeBounds};
use std::rc::Rc;

use super::chains::ChainPlan;
use super::options::{Options, Order};
use crate::chain::{Block, Chain, Stats};
use crate::engine::Problem;
use crate::model::Grid;
use crate::runtime::{Budget, Error, Step};
use crate::symmetry::Least;

const TOP_UP_STEPS: u64 = 256;
const TOP_UP_GRIDS: usize = 32;

pub(super) struct Walk {
    pub options: Options,
    pub problem: Problem,
    /// Leaves out the solutions that have a lesser image. The order must then be lexicographic.
    pub least: Option<Box<Least>>,
    /// Solutions that are found and wait to be handed over.
    pub block: Block,
    state: State,
    /// The solutions that come after those of earlier blocks.
    rest: Stretch,
    /// How many solutions the chain has put into the block.
    found: u128,
    /// How many of those the chain has yet to pass, since it is a copy that started over.
    behind: u128,
    stats: Option<Rc<Cell<Stats>>>,
}

enum State {
    Unstarted,
    /// `has_arrived` once it has reached the rest.
    Walking {
        chain: Box<dyn Chain>,
        has_arrived: bool,
    },
    Finished,
}

/// A part of the lexicographic sequence.
pub(super) struct Stretch {
    pub start: Bound<Grid>,
    /// The first solution that is left out.
    pub end: Option<Grid>,
}

impl Stretch {
    /// All that follows a solution, or the whole sequence.
    pub fn after(grid: Option<&Grid>) -> Self {
        Self { start: grid.cloned().map_or(Bound::Unbounded, Bound::Excluded), end: None }
    }

    /// The solution at its start, even if that is left out.
    pub fn first(&self) -> Option<&Grid> {
        match &self.start {
            Bound::Included(grid) | Bound::Excluded(grid) => Some(grid),
            Bound::Unbounded => None,
        }
    }
}

impl Walk {
    /// The whole sequence. The engine must suit the problem.
    pub fn new(options: Options, problem: Problem) -> Self {
        Self {
            options,
            problem,
            least: None,
            block: Block::default(),
            state: State::Unstarted,
            rest: Stretch::after(None),
            found: 0,
            behind: 0,
            stats: options.keeps_stats.then(Rc::default),
        }
    }

    /// The lexicographic sequence by the `auto` engine, after a solution or from its start.
    pub fn after(problem: &Problem, grid: Option<&Grid>) -> Self {
        let whole = Self::new(Options::default().with_order(Order::Lex), problem.clone());
        Self { rest: Stretch::after(grid), ..whole }
    }

    /// Goes on with a new chain, over a stretch or over nothing. The order must be lexicographic.
    pub fn move_to(&mut self, stretch: Option<Stretch>) {
        if let Some(stats) = &self.stats {
            stats.update(|old| Stats { depth: 0, ..old });
        }
        self.block = Block::default();
        self.state = State::Finished;
        if let Some(Stretch { mut start, end }) = stretch {
            if let (Bound::Included(grid), Some(least)) = (&start, &mut self.least)
                && !least.allows(grid.as_slice())
            {
                start = Bound::Excluded(grid.clone());
            }
            self.state = State::Unstarted;
            self.rest = Stretch { start, end };
        }
    }

    /// What is not handed over yet, or `None` if that is known to be nothing.
    pub fn rest(&self) -> Option<Stretch> {
        let start =
            self.block.last_taken().cloned().map_or(self.rest.start.clone(), Bound::Excluded);
        (!self.is_finished() || !self.block.is_empty())
            .then(|| Stretch { start, end: self.rest.end.clone() })
    }

    pub fn end(&self) -> Option<&Grid> {
        self.rest.end.as_ref()
    }

    pub fn order(&self) -> Order {
        self.options.order_for(self.problem.shape())
    }

    /// Whether the block holds all that is left.
    pub fn is_finished(&self) -> bool {
        matches!(self.state, State::Finished)
    }

    #[inline]
    pub fn found(&self) -> u128 {
        self.found
    }

    pub fn handed_over(&self) -> u128 {
        self.found - self.block.grids().len() as u128
    }

    pub fn stats(&self) -> Option<Stats> {
        self.stats.as_deref().map(Cell::get)
    }

    #[inline]
    pub fn next_within(&mut self, budget: &mut Budget) -> Result<Step<Grid>, Error> {
        Ok(self.ready(budget)?.map(|()| self.block.pop().expect("the block is ready")))
    }

    /// The next solution, with a spent budget as an error.
    pub fn next(&mut self, budget: &mut Budget) -> Result<Option<Grid>, Error> {
        self.next_within(budget)?.settled()
    }

    /// `Found` once the block holds a solution, and handing it over is paid for.
    #[inline]
    pub fn ready(&mut self, budget: &mut Budget) -> Result<Step<()>, Error> {
        if self.block.is_empty() {
            return self.refill(budget);
        }
        Ok(if budget.spend(1) { Step::Found(()) } else { Step::NotYet })
    }

    /// Passes over solutions until `passed` reaches `goal`, which gives `Found`.
    pub fn pass(
        &mut self,
        passed: &mut u128,
        goal: u128,
        budget: &mut Budget,
    ) -> Result<Step<()>, Error> {
        while *passed < goal {
            if self.block.is_empty() {
                match self.refill(budget)? {
                    Step::Found(()) => {}
                    halt => return Ok(halt),
                }
            }
            let wanted = usize::try_from(goal - *passed).unwrap_or(usize::MAX);
            *passed += self.block.take(wanted).len() as u128;
        }
        Ok(Step::Found(()))
    }

    /// Walks until the block, which must be empty, holds a solution.
    pub fn refill(&mut self, budget: &mut Budget) -> Result<Step<()>, Error> {
        if let State::Unstarted = self.state {
            self.state = self.begin();
        }
        if let Some(last) = self.block.clear() {
            self.rest.start = Bound::Excluded(last);
        }
        while self.block.is_empty() {
            self.block.clear();
            let State::Walking { chain, .. } = &mut self.state else { return Ok(Step::Finished) };
            match chain.walk(&mut self.block, budget)? {
                Step::Found(()) => self.trim_block(),
                Step::Finished => self.state = State::Finished,
                Step::NotYet => return Ok(Step::NotYet),
            }
        }
        // Every grid has checked its rows, columns and boxes. Checking more than one of a block
        // against the problem would make an unoptimised stream too slow.
        debug_assert!(self.problem.is_solved_by(&self.block.grids()[0]));
        self.found += self.block.grids().len() as u128;
        Ok(Step::Found(()))
    }

    /// Adds to a block that is ready whatever the next few steps find, since handing over each solution
    /// by itself costs a tenth of the time.
    pub fn top_up(&mut self, budget: &mut Budget) {
        let before = self.block.grids().len();
        let State::Walking { chain, .. } = &mut self.state else { return };
        // The end, or an error, is met again by the next walk.
        budget.lend(TOP_UP_STEPS, |budget| {
            while self.block.grids().len() < TOP_UP_GRIDS
                && matches!(chain.walk(&mut self.block, budget), Ok(Step::Found(())))
            {}
        });
        self.trim_block();
        self.found += (self.block.grids().len() - before) as u128;
    }

    fn begin(&self) -> State {
        let from = self.rest.first().cloned();
        let has_arrived = from.is_none();
        let observer = self.stats.clone().map(|stats| Box::new(stats) as _);
        let plan = ChainPlan { options: self.options, problem: &self.problem, from, observer };
        let chain = match &self.least {
            Some(least) => plan.distinct_chain(Least::clone(least), self.rest.end.clone()),
            None => plan.chain(),
        };
        chain.map_or(State::Finished, |chain| State::Walking { chain, has_arrived })
    }

    #[inline]
    fn trim_block(&mut self) {
        if self.behind > 0 {
            let wanted = usize::try_from(self.behind).unwrap_or(usize::MAX);
            self.behind -= self.block.take(wanted).len() as u128;
        }
        if let State::Walking { has_arrived: has_arrived @ false, .. } = &mut self.state {
            *has_arrived = true;
            let due = (self.rest.start.as_ref(), Bound::Unbounded);
            self.block.take(self.block.grids().partition_point(|grid| !due.contains(grid)));
        }
        if let Some(end) = &self.rest.end {
            let kept = self.block.grids().partition_point(|grid| grid < end);
            if kept < self.block.grids().len() {
                self.block.truncate(kept);
                self.state = State::Finished;
            }
        }
    }
}

/// Coroutines cannot be copied, so the copy has a new chain.
impl Clone for Walk {
    fn clone(&self) -> Self {
        let mut copy = Self::new(self.options, self.problem.clone());
        copy.least.clone_from(&self.least);
        copy.found = self.handed_over();
        if self.order() == Order::Lex || self.rest().is_none() {
            copy.move_to(self.rest());
        } else {
            copy.behind = copy.found;
        }
        copy
    }
}
