//! A stretch of the lexicographic sequence: a shard of it, what follows a grid, or both, and perhaps only
//! its distinct solutions.

use std::ops::Bound;

use super::between::count_between;
use super::count::{self, exact};
use super::distinct::Distinct;
use super::inquiry::Inquiry;
use super::options::{Engine, Order};
use super::seek::{Origin, seek};
use super::shard::{Cutting, Shard};
use super::tally::tally_walk;
use super::total::Count;
use super::walk::{Stretch, Walk};
use crate::engine::Problem;
use crate::model::{Classic, Grid};
use crate::runtime::Error;

/// A stretch of the lexicographic sequence, for [`Solver::enumerate_span`](crate::Solver::enumerate_span)
/// and [`Solver::count_span`](crate::Solver::count_span). It starts as the whole.
///
/// ```
/// use sudoku_chain::{Puzzle, Shape, Shard, Solver, Span};
///
/// let (solver, empty) = (Solver::new(), Puzzle::empty(Shape::CLASSIC));
/// let part = Span::new().shard(Shard::new(2, 8)?);
/// let mut solutions = solver.enumerate_span(&empty, &part)?;
/// let last_seen = solutions.next().unwrap();
///
/// // Another thread, or another run, carries on from the last grid.
/// let mut resumed = solver.enumerate_span(&empty, &part.after(last_seen))?;
/// assert_eq!(resumed.next(), solutions.next());
/// # Ok::<(), sudoku_chain::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Span {
    shard: Option<Shard>,
    after: Option<Grid>,
    skip: u128,
    is_distinct: bool,
}

impl Span {
    /// The whole sequence.
    pub fn new() -> Self {
        Self::default()
    }

    /// Only the solutions in this shard of the whole sequence.
    #[must_use]
    pub fn shard(self, shard: Shard) -> Self {
        Self { shard: Some(shard), ..self }
    }

    /// Only the solutions after this one. That needs no counting.
    #[must_use]
    pub fn after(self, grid: Grid) -> Self {
        Self { after: Some(grid), ..self }
    }

    /// Without the first `count` of the solutions that the other options leave.
    #[must_use]
    pub fn skip(self, count: u128) -> Self {
        Self { skip: count, ..self }
    }

    /// Whether to take only each solution that is the least among its images, under the [moves](crate::Move) that keep the
    /// puzzle. Those of the empty puzzle are the essentially different grids.
    ///
    /// They come from [`Engine::Auto`](crate::Engine::Auto) whatever the solver's, have shards of their own, and are skipped by walking.
    /// To resume, use [`after`](Self::after): they need not have a bookmark.
    ///
    /// ```
    /// use sudoku_chain::{Count, Puzzle, Shape, Solver, Span};
    ///
    /// let (solver, empty) = (Solver::new(), Puzzle::empty(Shape::new(2, 3)?));
    /// assert_eq!(solver.enumerate_span(&empty, &Span::new().distinct(true))?.count(), 49);
    /// assert_eq!(solver.count_span(&empty, &Span::new().distinct(true))?, Count::Exact(49));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn distinct(self, is_distinct: bool) -> Self {
        Self { is_distinct, ..self }
    }
}

/// A walk that stands at the start of a span.
pub(super) fn walk(inquiry: &mut Inquiry, problem: &Problem, span: &Span) -> Result<Walk, Error> {
    let engine = if span.is_distinct { Engine::Auto } else { inquiry.options.engine };
    let options = inquiry.options.with_order(Order::Lex).with_engine(engine);
    options.check_engine(problem.shape())?;
    let mut walk = Walk::new(options, problem.clone());
    if span.is_distinct {
        walk.least = Distinct::of(inquiry, problem)?.least(inquiry)?;
    }
    let cutting = match (&mut walk.least, span.shard) {
        (Some(least), Some(_)) => Cutting::distinct(inquiry, problem, least)?,
        (None, Some(_)) if is_cut_by_index(problem) => Cutting::Indices(exact(inquiry, problem)?),
        _ => Cutting::Cells,
    };
    let skip = if walk.least.is_some() { 0 } else { span.skip };
    walk.move_to(locate(inquiry, problem, &Span { skip, ..span.clone() }, &cutting)?);
    walk.pass(&mut 0, span.skip - skip, &mut inquiry.budget)?.settled()?;
    Ok(walk)
}

/// Counts a span's solutions up to `limit`, or past it where that costs no more.
pub(super) fn count(
    inquiry: &mut Inquiry,
    problem: &Problem,
    span: &Span,
    limit: u128,
) -> Result<Count, Error> {
    let unskipped = &Span { skip: 0, ..span.clone() };
    let limit = limit.saturating_add(span.skip);
    let count = match (span.shard.filter(|shard| !shard.is_whole()), &span.after) {
        (None, None) if span.is_distinct => {
            Distinct::of(inquiry, problem)?.count(inquiry, limit)?
        }
        (None, None) => count::count(inquiry, problem, limit)?,
        _ if span.is_distinct => {
            tally_walk(walk(inquiry, problem, unskipped)?, limit, &mut inquiry.budget)?
        }
        _ if !is_cut_by_index(problem) => {
            let stretch = locate(inquiry, problem, unskipped, &Cutting::Cells)?;
            count_between(inquiry, problem, stretch, limit)?
        }
        (Some(shard), None) => {
            let total = exact(inquiry, problem)?;
            let [start, end] = shard.ends();
            Count::Exact(
                end.map_or(total, |end| end.of(total)) - start.map_or(0, |start| start.of(total)),
            )
        }
        (_, Some(_)) => {
            let stretch = walk(inquiry, problem, unskipped)?.rest();
            count_between(inquiry, problem, stretch, limit)?
        }
    };
    Ok(count.map(|count| count.saturating_sub(span.skip)))
}

/// This asks for the rules and not for the counter: cuts must not move when counting improves.
fn is_cut_by_index(problem: &Problem) -> bool {
    Classic::prove(problem).is_some()
}

/// Finds the ends of a span, or `None` if it is seen to be empty.
fn locate(
    inquiry: &mut Inquiry,
    problem: &Problem,
    span: &Span,
    cutting: &Cutting,
) -> Result<Option<Stretch>, Error> {
    if span.after.as_ref().is_some_and(|grid| !problem.is_solved_by(grid)) {
        return Err(Error::NotASolution);
    }
    let Stretch { mut start, mut end } = Stretch::after(span.after.as_ref());
    let [first, last] = span.shard.map_or([None; 2], Shard::ends);
    if let Some(place) = last {
        end = cutting.cut(inquiry, problem, place)?;
    }
    if let Some(place) = first {
        let Some(first) = cutting.cut(inquiry, problem, place)? else { return Ok(None) };
        if span.after.as_ref() < Some(&first) {
            start = Bound::Included(first);
        }
    }
    if span.skip > 0 {
        let landing = match &start {
            Bound::Unbounded => seek(inquiry, problem, Origin::Start { total: None }, span.skip)?,
            Bound::Included(grid) => seek(inquiry, problem, Origin::After(grid), span.skip - 1)?,
            Bound::Excluded(grid) => seek(inquiry, problem, Origin::After(grid), span.skip)?,
        };
        let Some(landing) = landing else { return Ok(None) };
        start = Bound::Included(landing);
    }
    Ok(Some(Stretch { start, end }))
}
