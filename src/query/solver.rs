//! Every method of [`Solver`]: first its options, then the questions. Their work is in the other files.

use std::borrow::Borrow;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use rand::Rng;
use rand::rngs::ChaCha8Rng;

use super::batch::{self, Job, Outlet};
use super::bookmark::Bookmark;
use super::estimate::{self, Estimate};
use super::forecast::{self, Forecast};
use super::inquiry::Inquiry;
use super::options::{Engine, Options, Order};
use super::sample::{self, Sampler};
use super::seek::{Origin, seek};
use super::setter::{
    CandidateCount, Contradiction, Explanation, Generator, Recipe, Verdict, candidates, check,
    clues, explain, generate,
};
use super::setter::{NumberCount, Symmetry, rate, rules};
use super::solutions::Solutions;
use super::span::{self, Span};
use super::tally::tally;
use super::total::Count;
use super::trace::{self, Trace};
use super::walk::Walk;
use super::{between, count, unread};
use crate::engine::{Compiler, Problem};
use crate::format::Unread;
use crate::logic::{Difficulty, Rated, RatingSteps};
use crate::model::{Cell, Grid, OpenRule, Puzzle, Rule, Ruleless};
use crate::runtime::{Budget, Error, Part};
use crate::symmetry::{Canonical, Move};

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
    Solutions(Walk::new(Options::default(), Problem::new(puzzle.borrow())))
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
/// [`Error::NoStack`]. One that counts can give [`Error::NoMemory`]. Methods list what else they can give.
#[derive(Clone, Debug, Default)]
pub struct Solver {
    options: Options,
    budget: Budget,
    compiler: Arc<Compiler>,
}

/// # Options
impl Solver {
    /// A solver with the default of every option.
    pub fn new() -> Self {
        Self::default()
    }

    /// The order of solutions. By default [`enumerate`](Self::enumerate) takes [`Order::Lex`] up
    /// to 9×9 and [`Order::Any`] above, and [`solve`](Self::solve) takes [`Order::Any`].
    #[must_use]
    pub fn order(self, order: Order) -> Self {
        Self { options: Options { order: Some(order), ..self.options }, ..self }
    }

    /// The way that the chain is walked. The default is [`Engine::Auto`].
    #[must_use]
    pub fn engine(self, engine: Engine) -> Self {
        Self { options: Options { engine, ..self.options }, ..self }
    }

    /// Whether the last band, or the end of it, may be filled as a block, which is the default.
    /// Without it every guess is made by a link. The sequence is the same.
    #[must_use]
    pub fn last_band_as_block(self, last_band: bool) -> Self {
        Self { options: Options { last_band, ..self.options }, ..self }
    }

    /// Whether enumerations count their steps, for [`Solutions::stats`]. By default they do not,
    /// since it slows them.
    #[must_use]
    pub fn keep_stats(self, keeps_stats: bool) -> Self {
        Self { options: Options { keeps_stats, ..self.options }, ..self }
    }

    /// The seed of whatever is random, 0 by default. Within a release, the same seed gives the
    /// same results.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { options: Options { seed, ..self.options }, ..self }
    }

    /// The budget of each question: every call starts with a fresh copy. Iterators are not bound
    /// by it, since `next` could not say that it ran out; they have `next_within`.
    #[must_use]
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// The most threads to use; 0, the default, means one for each core. No answer depends on it.
    /// Under a limit such as `ulimit -v`, fewer may be used.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { options: Options { threads: NonZeroUsize::new(threads), ..self.options }, ..self }
    }

    /// One of the seed's independent streams of random numbers. With one for each puzzle, numbered from 1 as in the
    /// command, results are the same on any thread.
    pub fn rng(&self, stream: u64) -> ChaCha8Rng {
        self.options.rng(stream)
    }

    #[inline]
    fn inquiry(&self) -> Inquiry<'_> {
        Inquiry::new(self.options, self.budget.clone(), &self.compiler)
    }

    #[inline]
    fn compile(&self, puzzle: &Puzzle) -> Problem {
        self.compiler.compile(puzzle)
    }

    fn walk(&self, options: Options, puzzle: &Puzzle) -> Result<Walk, Error> {
        options.check_engine(puzzle.shape())?;
        Ok(Walk::new(options, self.compile(puzzle)))
    }
}

/// # Solutions
impl Solver {
    /// Every solution of a puzzle, lazily. No search happens before the first is asked for.
    ///
    /// # Errors
    ///
    /// [`Error::RelayTooLarge`].
    pub fn enumerate(&self, puzzle: &Puzzle) -> Result<Solutions, Error> {
        self.walk(self.options, puzzle).map(Solutions)
    }

    /// The solutions in a span, in lexicographic order whatever the solver's. Finding its ends
    /// happens now, on the solver's budget.
    ///
    /// # Errors
    ///
    /// [`Error::NotASolution`], [`Error::OutOfBudget`], [`Error::NoStack`] or
    /// [`Error::RelayTooLarge`]. A [distinct](Span::distinct) span can also give
    /// [`Error::TooSymmetric`], and what [`canonical`](Self::canonical) can.
    pub fn enumerate_span(&self, puzzle: &Puzzle, span: &Span) -> Result<Solutions, Error> {
        span::walk(&mut self.inquiry(), &self.compile(puzzle), span).map(Solutions)
    }

    /// The solutions that were left when a bookmark was taken, in lexicographic order whatever the
    /// solver's. That needs no counting.
    ///
    /// # Errors
    ///
    /// [`Error::RelayTooLarge`].
    pub fn resume(&self, bookmark: &Bookmark) -> Result<Solutions, Error> {
        let mut walk = self.walk(self.options.with_order(Order::Lex), bookmark.puzzle())?;
        walk.move_to(bookmark.rest());
        Ok(Solutions(walk))
    }

    /// The first solution in the solver's order, or `None` if there is provably none.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfBudget`], [`Error::NoStack`] or [`Error::RelayTooLarge`].
    pub fn solve(&self, puzzle: &Puzzle) -> Result<Option<Grid>, Error> {
        match (self.options.order.unwrap_or(Order::Any), self.options.engine) {
            (Order::Any, Engine::Auto) => self.inquiry().solve(&self.compile(puzzle)),
            (order, _) => {
                self.walk(self.options.with_order(order), puzzle)?.next(&mut self.budget.clone())
            }
        }
    }

    /// As [`solve`](Self::solve) for each puzzle, in order, on all of this solver's threads.
    ///
    /// ```
    /// use sudoku_chain::{Puzzle, Solver};
    ///
    /// let puzzles: [Puzzle; 2] = ["12..34..21..43..".parse()?, "11..............".parse()?];
    /// let solved = Solver::new().solve_many(&puzzles);
    /// assert!(matches!(solved[..], [Ok(Some(_)), Ok(None)]));
    /// # Ok::<(), sudoku_chain::ReadError>(())
    /// ```
    pub fn solve_many(
        &self,
        puzzles: impl IntoIterator<Item = impl Borrow<Puzzle>>,
    ) -> Vec<Result<Option<Grid>, Error>> {
        batch::map(self.options.thread_count(), puzzles, |puzzle| self.solve(puzzle))
    }

    /// The walk that [`enumerate`](Self::enumerate) makes, event by event. Every guess is a link's,
    /// even in the last band.
    ///
    /// ```
    /// use sudoku_chain::{Event, Solver};
    ///
    /// let mut trace = Solver::new().trace(&"12..34..21..43..".parse()?)?;
    /// let solutions = trace.by_ref().filter(|event| matches!(event, Event::Solution(_)));
    /// assert_eq!(solutions.count(), 4);
    /// assert_eq!(trace.position().stats().guesses, 6);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::RelayTooLarge`].
    pub fn trace(&self, puzzle: &Puzzle) -> Result<Trace, Error> {
        trace::trace(self.options, self.compile(puzzle))
    }

    /// Runs `work` on every job, on this solver's threads, and hands the output to `sink` in the
    /// order of the jobs.
    ///
    /// Jobs come in groups, and the jobs in hand are finished even while the next group is slow to
    /// come; [`Reader::groups`](crate::Reader::groups) makes such groups. `work` adds its results
    /// to a *parcel* of any type, through an [`Outlet`]. `sink` must leave each parcel empty, as
    /// it may be used again, and stops the batch by returning `Break`.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use sudoku_chain::{Outlet, Puzzle, Solver};
    ///
    /// let puzzles: Vec<Puzzle> = vec!["12..34..21..43..".parse()?, "11..............".parse()?];
    /// let (solver, mut counts) = (Solver::new(), Vec::new());
    /// solver.batch(
    ///     [puzzles],
    ///     |puzzle, parcel: &mut Outlet<Vec<_>>| parcel.push(solver.count(&puzzle).unwrap().at_least()),
    ///     |parcel| {
    ///         counts.append(parcel);
    ///         ControlFlow::Continue(())
    ///     },
    /// );
    /// assert_eq!(counts, [4, 0]);
    /// # Ok::<(), sudoku_chain::ReadError>(())
    /// ```
    pub fn batch<J: Job, P: Default + Send>(
        &self,
        groups: impl IntoIterator<Item = Vec<J>>,
        work: impl Fn(J, &mut Outlet<P>) + Sync,
        mut sink: impl FnMut(&mut P) -> ControlFlow<()> + Send,
    ) {
        batch::batch(self.options.thread_count(), &mut groups.into_iter(), &work, None, &mut sink);
    }

    /// As [`batch`](Self::batch), but a result reaches `sink` within a moment even if the next job
    /// never ends. That takes one more thread, which mostly sleeps.
    ///
    /// `append` moves all that is in its second parcel to the end of its first, as `Vec::append` does.
    pub fn batch_promptly<J: Job, P: Default + Send>(
        &self,
        groups: impl IntoIterator<Item = Vec<J>>,
        work: impl Fn(J, &mut Outlet<P>) + Sync,
        append: fn(&mut P, &mut P),
        mut sink: impl FnMut(&mut P) -> ControlFlow<()> + Send,
    ) {
        batch::batch(
            self.options.thread_count(),
            &mut groups.into_iter(),
            &work,
            Some(append),
            &mut sink,
        );
    }
}

/// # Counts, indices and samples
impl Solver {
    /// The number of solutions. A classic 6×6, 8×8 or 9×9 is counted without visiting them, in seconds, or
    /// tens of them at worst. So is one with a few local rules, or with rules that only say which cells differ.
    /// Other puzzles, and the classic engines, walk. A number that does not fit is `Count::Limited(u128::MAX)`.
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
        let count = match self.options.engine {
            Engine::Auto => count::count(&mut self.inquiry(), &self.compile(puzzle), limit)?,
            _ => tally(self.options, &self.compile(puzzle), limit, &mut self.budget.clone())?,
        };
        Ok(count.capped(limit))
    }

    /// One part of the work of a [count](Self::count), whatever the engine. The parts' numbers add up to the
    /// whole, and their times to little more than its own. Unlike a shard, a part is no stretch of the
    /// sequence, and holds only within one release.
    ///
    /// ```
    /// use sudoku_chain::{Part, Puzzle, RuleKind, Shape, Solver};
    ///
    /// let puzzle = Puzzle::empty(Shape::new(2, 3)?).with_rules([RuleKind::AntiKing.into()])?;
    /// let mut sum = 0;
    /// for number in 1..=3 {
    ///     sum += Solver::new().count_part(&puzzle, Part::new(number, 3)?)?.at_least();
    /// }
    /// assert_eq!(Solver::new().count(&puzzle)?.exact(), Some(sum));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count_part(&self, puzzle: &Puzzle, part: Part) -> Result<Count, Error> {
        let mut inquiry = self.inquiry();
        let (counting, budget) = inquiry.counting();
        counting.part(&self.compile(puzzle), part, budget)
    }

    /// What a count would have come to, and in what time, that was [interrupted](Count::Interrupted) with
    /// `counted` solutions after `elapsed`. It takes under a second of its own, whatever the solver's budget,
    /// and gives `None` if that is too short or too few random descents reach a solution.
    pub fn forecast(&self, puzzle: &Puzzle, counted: u128, elapsed: Duration) -> Option<Forecast> {
        let mut inquiry = Inquiry::new(self.options, forecast::budget(elapsed), &self.compiler);
        forecast::forecast(&mut inquiry, &self.compile(puzzle), counted, elapsed)
    }

    /// The number of solutions in a span, whatever the engine. The counts of a puzzle's shards add up to the whole.
    ///
    /// The shards are those that are enumerated. Those of a classic 9×9 are equal shares of the whole
    /// count, so none is quicker to count than the whole. To divide the work, use [`count_part`](Self::count_part).
    ///
    /// # Errors
    ///
    /// As for [`enumerate_span`](Self::enumerate_span), but a spent budget gives [`Count::Interrupted`].
    pub fn count_span(&self, puzzle: &Puzzle, span: &Span) -> Result<Count, Error> {
        self.count_span_up_to(puzzle, span, u128::MAX)
    }

    /// As [`count_span`](Self::count_span), but stops at `limit`.
    pub fn count_span_up_to(
        &self,
        puzzle: &Puzzle,
        span: &Span,
        limit: u128,
    ) -> Result<Count, Error> {
        let count = span::count(&mut self.inquiry(), &self.compile(puzzle), span, limit);
        Ok(count.or_else(|error| Count::so_far(0, Err(error)))?.capped(limit))
    }

    /// A quick estimate of the number of solutions, from random descents with the solver's seed.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfReach`] if the puzzle has many solutions but too few descents reach one,
    /// [`Error::OutOfBudget`] or [`Error::NoStack`].
    pub fn estimate(&self, puzzle: &Puzzle) -> Result<Estimate, Error> {
        estimate::estimate(&mut self.inquiry(), &self.compile(puzzle))
    }

    /// The solution at an index, from 0, of the lexicographic sequence, or `None` past its end.
    ///
    /// ```
    /// use sudoku_chain::{Puzzle, Shape, Solver};
    ///
    /// let (solver, empty) = (Solver::new(), Puzzle::empty(Shape::CLASSIC));
    /// let grid = solver.solution_at(&empty, 10u128.pow(21))?.unwrap();
    /// assert_eq!(solver.rank(&empty, &grid)?, 10u128.pow(21));
    /// # Ok::<(), sudoku_chain::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::OutOfBudget`] or [`Error::NoStack`].
    pub fn solution_at(&self, puzzle: &Puzzle, index: u128) -> Result<Option<Grid>, Error> {
        seek(&mut self.inquiry(), &self.compile(puzzle), Origin::Start { total: None }, index)
    }

    /// The index, from 0, of a solution in the lexicographic sequence.
    ///
    /// # Errors
    ///
    /// [`Error::NotASolution`], [`Error::OutOfBudget`], [`Error::OutOfReach`] or [`Error::NoStack`].
    pub fn rank(&self, puzzle: &Puzzle, grid: &Grid) -> Result<u128, Error> {
        between::rank(&mut self.inquiry(), &self.compile(puzzle), grid)
    }

    /// A sampler of a puzzle's solutions, or `None` if it has none. Making it costs about one
    /// [count](Self::count), and a draw then takes microseconds at 9×9.
    ///
    /// ```
    /// use sudoku_chain::rand::{SeedableRng, rngs::ChaCha8Rng};
    /// use sudoku_chain::{Puzzle, Shape, Solver};
    ///
    /// let sampler = Solver::new().sampler(&Puzzle::empty(Shape::CLASSIC))?.unwrap();
    /// let mut rng = ChaCha8Rng::seed_from_u64(7);
    /// assert_ne!(sampler.draw(&mut rng)?, sampler.draw(&mut rng)?);
    /// # Ok::<(), sudoku_chain::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::OutOfReach`] if no method would be ready within about a quarter of an hour, and then give
    /// a grid in half a minute;
    /// [`Error::OutOfBudget`] or [`Error::NoStack`].
    pub fn sampler(&self, puzzle: &Puzzle) -> Result<Option<Sampler>, Error> {
        sample::sampler(&mut self.inquiry(), &self.compile(puzzle))
    }

    /// As [`sampler`](Self::sampler), but each grid comes from a random search of its own. The grids are
    /// independent and varied, but not uniform. It needs no count, so nothing is out of its reach.
    pub fn approximate_sampler(&self, puzzle: &Puzzle) -> Result<Option<Sampler>, Error> {
        sample::approximate(&mut self.inquiry(), &self.compile(puzzle))
    }
}

/// # Symmetry
impl Solver {
    /// A puzzle's minlex form, a move that reaches it, and its automorphisms. `Puzzle::from` takes a grid.
    ///
    /// Under rules, only the moves that keep them count, and digits are renamed only if no rule tells them apart.
    ///
    /// ```
    /// use sudoku_chain::{Puzzle, Solver};
    ///
    /// let puzzle: Puzzle = "12..34..21..43..".parse()?;
    /// let canonical = Solver::new().canonical(&puzzle)?;
    /// assert_eq!(canonical.form().to_string(), "........12343412");
    /// assert_eq!(&canonical.reached_by().apply(&puzzle)?, canonical.form());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::HasMarks`], [`Error::SideTooLarge`], [`Error::RulesTooSymmetric`] or [`Error::OutOfBudget`].
    pub fn canonical(&self, puzzle: &Puzzle) -> Result<Canonical, Error> {
        self.compile(puzzle).canonical_of(puzzle, &mut self.budget.clone())
    }

    /// An equivalent puzzle, by a uniformly random [move](Move) among those that keep its rules.
    ///
    /// ```
    /// use sudoku_chain::{Puzzle, RuleKind, Solver};
    ///
    /// let solver = Solver::new();
    /// let puzzle = "12..............".parse::<Puzzle>()?.with_rules([RuleKind::Diagonal.into()])?;
    /// let disguised = solver.shuffle(&puzzle, &mut solver.rng(1))?;
    /// assert_eq!(solver.canonical(&disguised)?.form(), solver.canonical(&puzzle)?.form());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Under rules, [`Error::SideTooLarge`] or [`Error::OutOfBudget`].
    pub fn shuffle<R: Rng + ?Sized>(&self, puzzle: &Puzzle, rng: &mut R) -> Result<Puzzle, Error> {
        let chosen = match Ruleless::prove(puzzle) {
            Some(_) => Move::random(puzzle.shape(), rng),
            None => self.compile(puzzle).moves(&mut self.budget.clone())?.random(rng),
        };
        chosen.apply(puzzle)
    }
}

/// # Setting puzzles
impl Solver {
    /// Whether a puzzle has exactly one solution.
    ///
    /// ```
    /// use sudoku_chain::{Solver, Verdict};
    ///
    /// let (solver, mut puzzle) = (Solver::new(), "12..34..21..43..".parse()?);
    /// let Verdict::Multiple(wanted, _) = solver.check(&puzzle)? else { unreachable!() };
    /// for cell in solver.clues_for(&puzzle, &wanted, 10)?.unwrap() {
    ///     puzzle.set(cell, Some(wanted.digit(cell)));
    /// }
    /// assert_eq!(solver.check(&puzzle)?, Verdict::Unique(wanted));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn check(&self, puzzle: &Puzzle) -> Result<Verdict, Error> {
        check::check(&mut self.inquiry(), puzzle)
    }

    /// Whether a puzzle can be answered though these rules were not read. That is so if there are
    /// none, or if it has exactly one solution without them.
    ///
    /// # Errors
    ///
    /// [`Error::Unread`] if it cannot, besides the [usual ones](Solver#errors).
    #[inline]
    pub fn check_unread(&self, puzzle: &Puzzle, unread: &Unread) -> Result<(), Error> {
        if unread.is_empty() {
            return Ok(());
        }
        unread::check(&mut self.inquiry(), puzzle, unread)
    }

    /// The reason for the verdict that [`check`](Self::check) gave this puzzle. Finding it may take
    /// far longer than the verdict did.
    ///
    /// # Errors
    ///
    /// [`Error::WrongVerdict`], besides the [usual ones](Solver#errors).
    pub fn explain(&self, puzzle: &Puzzle, verdict: &Verdict) -> Result<Explanation, Error> {
        explain::explain(&mut self.inquiry(), puzzle, verdict)
    }

    /// A minimal set of givens and rules that contradict each other, or `None` if the puzzle has a solution.
    pub fn contradiction(&self, puzzle: &Puzzle) -> Result<Option<Contradiction>, Error> {
        check::contradiction(&mut self.inquiry(), puzzle)
    }

    /// The puzzle with, as its pencil marks, the digits that each cell takes in some solution, or
    /// `None` if it has no solution. That takes at most one search for each candidate.
    pub fn candidates(&self, puzzle: &Puzzle) -> Result<Option<Puzzle>, Error> {
        let marks = candidates::candidates(&mut self.inquiry(), &self.compile(puzzle))?;
        Ok(marks.map(|marks| puzzle.with_all_marks(marks)))
    }

    /// The exact number of solutions behind each candidate that has any, by cell and then by digit.
    pub fn candidate_counts(&self, puzzle: &Puzzle) -> Result<Vec<CandidateCount>, Error> {
        candidates::candidate_counts(&mut self.inquiry(), &self.compile(puzzle))
    }

    /// The numbers that can stand in an open rule, and leave the puzzle a solution, ascending.
    ///
    /// ```
    /// use sudoku_chain::Solver;
    ///
    /// let puzzle = "1...............".parse()?;
    /// assert_eq!(Solver::new().candidates_of(&puzzle, &"cage ? r1c2 r1c3".parse()?)?, [5, 6, 7]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::UnsuitableRule`], besides the [usual ones](Solver#errors).
    pub fn candidates_of(&self, puzzle: &Puzzle, rule: &OpenRule) -> Result<Vec<i32>, Error> {
        rules::candidates_of(&mut self.inquiry(), puzzle, rule)
    }

    /// As [`candidates_of`](Self::candidates_of), with the exact number of solutions that each leaves.
    pub fn candidate_counts_of(
        &self,
        puzzle: &Puzzle,
        rule: &OpenRule,
    ) -> Result<Vec<NumberCount>, Error> {
        rules::candidate_counts_of(&mut self.inquiry(), puzzle, rule)
    }

    /// Cells whose digits in `solution`, as further clues, make it the only one, or `None` if more
    /// than `most` were needed. None of them is redundant, though a smaller set may exist.
    ///
    /// # Errors
    ///
    /// [`Error::NotASolution`], besides the [usual ones](Solver#errors).
    pub fn clues_for(
        &self,
        puzzle: &Puzzle,
        solution: &Grid,
        most: usize,
    ) -> Result<Option<Vec<Cell>>, Error> {
        clues::clues_for(&mut self.inquiry(), puzzle, solution, most)
    }

    /// The givens that could each be left out, though perhaps not together.
    ///
    /// # Errors
    ///
    /// [`Error::NoSolution`] or [`Error::NotUnique`], besides the [usual ones](Solver#errors).
    pub fn redundant_clues(&self, puzzle: &Puzzle) -> Result<Vec<Cell>, Error> {
        clues::redundant_clues(&mut self.inquiry(), puzzle)
    }

    /// The rules that could each be left out, though perhaps not together.
    ///
    /// # Errors
    ///
    /// [`Error::NoSolution`] or [`Error::NotUnique`], besides the [usual ones](Solver#errors).
    pub fn redundant_rules(&self, puzzle: &Puzzle) -> Result<Vec<Rule>, Error> {
        rules::redundant_rules(&mut self.inquiry(), puzzle)
    }

    /// The puzzle without redundant rules. They are tried in their order, and those about the whole grid last.
    ///
    /// # Errors
    ///
    /// [`Error::NoSolution`] or [`Error::NotUnique`], besides the [usual ones](Solver#errors).
    pub fn minimize_rules(&self, puzzle: &Puzzle) -> Result<Puzzle, Error> {
        rules::minimize_rules(&mut self.inquiry(), puzzle)
    }

    /// The puzzle without redundant givens. They are tried in reading order.
    ///
    /// # Errors
    ///
    /// [`Error::NoSolution`] or [`Error::NotUnique`], besides the [usual ones](Solver#errors).
    pub fn minimize(&self, puzzle: &Puzzle) -> Result<Puzzle, Error> {
        self.minimize_keeping(puzzle, Symmetry::None)
    }

    /// As [`minimize`](Self::minimize), but givens that a symmetry pairs go or stay together. None is added, so
    /// the result may lack the symmetry if the puzzle does.
    pub fn minimize_keeping(&self, puzzle: &Puzzle, symmetry: Symmetry) -> Result<Puzzle, Error> {
        clues::minimize(&mut self.inquiry(), puzzle, symmetry)
    }

    /// How hard a puzzle is for a person, on the scale of Sudoku Explainer 1.2.1. Logic starts from any pencil marks.
    /// Under variant rules, steps by those rules and chains through them are fitted into that scale.
    ///
    /// ```
    /// use sudoku_chain::{Difficulty, Solver};
    ///
    /// let puzzle = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
    /// let rated = Solver::new().rate(&puzzle)?;
    /// assert_eq!(rated.to_string(), "1.2 hidden single in a box");
    /// assert_eq!(rated.rating.difficulty(), Difficulty::Easy);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::NoSolution`], [`Error::NotUnique`], and [`Error::SideTooLarge`] or [`Error::NoRating`]
    /// above 36×36, besides the [usual ones](Solver#errors).
    pub fn rate(&self, puzzle: &Puzzle) -> Result<Rated, Error> {
        self.rating_steps(puzzle)?.rated()
    }

    /// The difficulty of a puzzle's [rating](Self::rate). It needs no chains, and so is quicker.
    pub fn difficulty(&self, puzzle: &Puzzle) -> Result<Difficulty, Error> {
        rate::difficulty(&mut self.inquiry(), puzzle)
    }

    /// The steps behind [`rate`](Self::rate), lazily. They share one budget.
    pub fn rating_steps(&self, puzzle: &Puzzle) -> Result<RatingSteps, Error> {
        rate::steps(self.inquiry(), puzzle)
    }

    /// A generator of puzzles. The grids that it starts from are exactly uniform at 4×4, and without variant rules
    /// at 6×6, 8×8 and 9×9. Elsewhere they are varied. Each puzzle gets this solver's budget.
    ///
    /// ```
    /// use sudoku_chain::rand::{SeedableRng, rngs::ChaCha8Rng};
    /// use sudoku_chain::{Recipe, Shape, Solver, Symmetry, Verdict};
    ///
    /// let recipe = Recipe::new(Shape::new(2, 3)?).symmetry(Symmetry::Rotate180);
    /// let generator = Solver::new().generator(&recipe)?;
    /// let (puzzle, solution) = generator.draw(&mut ChaCha8Rng::seed_from_u64(7))?;
    /// assert_eq!(Solver::new().check(&puzzle)?, Verdict::Unique(solution));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::ImpossibleRecipe`], and those of [`rate`](Self::rate) for a rating that such puzzles do not have.
    pub fn generator(&self, recipe: &Recipe) -> Result<Generator, Error> {
        generate::generator(self.options, self.budget.clone(), Arc::clone(&self.compiler), recipe)
    }
}
