//! The questions that can be asked of a puzzle, and the [`Solver`] that holds their options.

mod count;
mod engine;
mod estimate;
mod fork;
mod inquiry;
mod sample;
mod seek;
mod solutions;
mod span;
mod tally;

use std::borrow::Borrow;
use std::num::NonZeroUsize;

pub use count::Count;
pub use engine::{Engine, Order};
pub use estimate::Estimate;
pub(crate) use inquiry::Inquiry;
pub use sample::Sampler;
pub use solutions::Solutions;
pub use span::{Shard, Span};

use crate::budget::Budget;
use crate::error::Error;
use crate::grid::{Grid, Puzzle};

/// Every solution of a puzzle, lazily.
///
/// Up to 9×9 the order is lexicographic: cells in reading order, digits ascending. That is a
/// guarantee, in every release. Larger grids come in [`Order::Any`]. [`Solver`] has the options.
///
/// ```
/// use sudoku_chain::{Puzzle, enumerate};
///
/// let puzzle: Puzzle = "12..34..21..43..".parse()?;
/// let solutions: Vec<String> = enumerate(puzzle).map(|grid| grid.to_string()).collect();
/// assert_eq!(solutions[..2], ["1234341221434321", "1234342121434312"]);
/// # Ok::<(), sudoku_chain::ReadError>(())
/// ```
pub fn enumerate(puzzle: impl Borrow<Puzzle>) -> Solutions {
    Solutions::new(Solver::new(), puzzle.borrow().clone())
}

/// The options for questions about puzzles, and the questions themselves.
///
/// A solver holds no search state. Build one, share it between threads, and ask it anything.
///
/// ```
/// use std::time::Duration;
/// use sudoku_chain::{Budget, Count, Puzzle, Shape, Solver};
///
/// let solver = Solver::new().budget(Budget::new().time(Duration::from_secs(60)));
/// let puzzle = Puzzle::empty(Shape::new(2, 2)?);
/// assert_eq!(solver.count(&puzzle)?, Count::Exact(288));
/// assert!(solver.solve(&puzzle)?.is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Any question can give [`Error::OutOfBudget`] if the solver has a [budget](Self::budget), and
/// [`Error::NoStack`]. Methods list what else they can give.
#[derive(Clone, Debug)]
pub struct Solver {
    order: Option<Order>,
    engine: Engine,
    last_band: bool,
    keeps_stats: bool,
    seed: u64,
    budget: Budget,
    threads: Option<NonZeroUsize>,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// A solver with the default of every option.
    pub fn new() -> Self {
        Self {
            order: None,
            engine: Engine::Auto,
            last_band: true,
            keeps_stats: false,
            seed: 0,
            budget: Budget::new(),
            threads: None,
        }
    }

    /// The order of solutions. By default [`enumerate`](Self::enumerate) takes [`Order::Lex`] up
    /// to 9×9 and [`Order::Any`] above, and [`solve`](Self::solve) takes [`Order::Any`].
    #[must_use]
    pub fn order(self, order: Order) -> Self {
        Self { order: Some(order), ..self }
    }

    /// The way that the chain is walked. The default is [`Engine::Auto`].
    #[must_use]
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Whether the last three rows of a 9×9 may be filled as a block, which is the default.
    /// Without it every guess is made by a link. The sequence is the same.
    #[must_use]
    pub fn last_band_as_block(self, last_band: bool) -> Self {
        Self { last_band, ..self }
    }

    /// Whether enumerations count their steps, for [`Solutions::stats`]. By default they do not,
    /// and pay nothing.
    #[must_use]
    pub fn keep_stats(self, keeps_stats: bool) -> Self {
        Self { keeps_stats, ..self }
    }

    /// The seed of whatever is random, 0 by default. Within a release, the same seed gives the
    /// same results.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The budget of each question: every call starts with a fresh copy. Iterators are not bound
    /// by it, since `next` could not say that it ran out; they have `next_within`.
    #[must_use]
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// The most threads to use; 0, the default, means one for each core. No answer depends on it.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: NonZeroUsize::new(threads), ..self }
    }

    pub(crate) fn thread_count(&self) -> usize {
        self.threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, usize::from)
    }

    /// Every solution of a puzzle, lazily. No search happens before the first is asked for.
    ///
    /// # Errors
    ///
    /// [`Error::RelayTooLarge`].
    pub fn enumerate(&self, puzzle: &Puzzle) -> Result<Solutions, Error> {
        self.check_engine(puzzle)?;
        Ok(Solutions::new(self.clone(), puzzle.clone()))
    }

    /// The first solution in the solver's order, or `None` if there is provably none.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfBudget`], [`Error::NoStack`] or [`Error::RelayTooLarge`].
    pub fn solve(&self, puzzle: &Puzzle) -> Result<Option<Grid>, Error> {
        match (self.order.unwrap_or(Order::Any), self.engine) {
            (Order::Any, Engine::Auto) => Inquiry::new(self).solve(puzzle),
            (order, _) => self
                .clone()
                .order(order)
                .enumerate(puzzle)?
                .next_within(&mut self.budget.clone())?
                .settled(),
        }
    }
}
