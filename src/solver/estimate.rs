//! Estimating a count by random descents, after Donald Knuth. A descent's weight is the product of
//! its numbers of choices, or 0 if it fails, and its mean is the number of solutions.
//!
//! One weight varies wildly, so descents go as a crowd, row by row: from time to time the light ones are dropped
//! and the heavy ones split, which keeps the mean. Independent crowds give the interval.

use std::f64::consts::LN_10;
use std::fmt;
use std::ops::RangeInclusive;

use itertools::Itertools;
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::Inquiry;
use super::{Count, Solver};
use crate::board::{Board, GeneralBoard, NineBoard};
use crate::budget::Budget;
use crate::error::Error;
use crate::grid::{Cell, DigitSet, Puzzle, Shape, Unit};
use crate::parallel;

/// The number of crowds, and Student's t for a 95% interval from so many.
const CROWDS: u64 = 32;
const T_95: f64 = 2.04;

/// A crowd has this many descents, divided by the cells.
const CROWD_CELLS: usize = 1 << 15;

/// Up to so many solutions are counted instead, since descents seldom find so few.
const FEW: u128 = 1 << 10;

/// With at most so many candidates, a descent tries them all and chooses among those that fit.
const LOOK_AHEAD: usize = 3;

/// About how many solutions a puzzle has, with a 95% confidence interval.
///
/// The figures are logarithms, since a 25×25 has more solutions than an `f64` holds. `Display`
/// writes `~1.48e8 (95% interval 1.45e8 to 1.51e8)`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    log10: f64,
    margin: f64,
}

impl Estimate {
    /// A crowd's estimate is a long product, and so about log-normal. Its mean and interval by
    /// Cox's method allow for the rare heavy crowds that a plain average has not met.
    fn from_crowds(logs: &[f64]) -> Option<Self> {
        let living = logs.iter().filter(|log| log.is_finite()).collect_vec();
        let (count, share) = (living.len() as f64, living.len() as f64 / logs.len() as f64);
        let mean = living.iter().copied().sum::<f64>() / count;
        let variance = living.iter().map(|&log| (log - mean).powi(2)).sum::<f64>() / (count - 1.0);
        let error = (variance + 1.0 - share) / count + variance.powi(2) / (2.0 * (count - 1.0));
        let log = mean + variance / 2.0 + share.ln();
        (share >= 0.25).then(|| Self { log10: log / LN_10, margin: T_95 * error.sqrt() / LN_10 })
    }

    /// The decimal logarithm of the estimate; negative infinity where there is no solution.
    pub fn log10(self) -> f64 {
        self.log10
    }

    /// The decimal logarithms of the interval's ends. They are equal where the count is exact.
    pub fn log10_interval(self) -> RangeInclusive<f64> {
        self.log10 - self.margin..=self.log10 + self.margin
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (low, high) = self.log10_interval().into_inner();
        let [middle, low, high] = [self.log10, low, high].map(scientific);
        write!(f, "~{middle} (95% interval {low} to {high})")
    }
}

/// Three significant digits, or a whole number below 1,000.
fn scientific(log10: f64) -> String {
    if log10 < 2.9997 {
        return format!("{:.0}", 10f64.powf(log10));
    }
    // From 9.995 up, the digits would round to 10.00.
    let exponent = (log10 - 0.9995f64.log10()).floor();
    format!("{:.2}e{exponent}", 10f64.powf(log10 - exponent))
}

impl Solver {
    /// A quick estimate of the number of solutions, from random descents with the solver's seed.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfReach`] if the puzzle has many solutions but too few descents reach one,
    /// [`Error::OutOfBudget`] or [`Error::NoStack`].
    pub fn estimate(&self, puzzle: &Puzzle) -> Result<Estimate, Error> {
        let exact = |count: u128| Estimate { log10: (count as f64).log10(), margin: 0.0 };
        let mut inquiry = Inquiry::new(self);
        let (reduced, factor) = puzzle.without_twins();
        match inquiry.count(&reduced, FEW)? {
            Count::Exact(count) => return Ok(exact(count.saturating_mul(factor))),
            count => count.settled()?,
        };
        let size = (CROWD_CELLS / puzzle.blanks().count()).max(16);
        let streams = (0..CROWDS).collect_vec();
        let logs =
            parallel::map(&streams, self.thread_count(), &mut inquiry.budget, |&stream, budget| {
                let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
                rng.set_stream(stream);
                log_count(puzzle, size, &mut rng, budget)
            });
        let logs: Vec<f64> = logs.into_iter().collect::<Option<_>>().ok_or(Error::OutOfBudget)?;
        match Estimate::from_crowds(&logs) {
            None if puzzle.shape() == Shape::CLASSIC => inquiry.exact(puzzle).map(exact),
            estimate => estimate.ok_or(Error::OutOfReach),
        }
    }
}

/// The count to within a small factor, as a rule, for choosing between methods.
pub(super) fn rough_count(puzzle: &Puzzle, budget: &mut Budget) -> f64 {
    log_count(puzzle, 32, &mut ChaCha8Rng::seed_from_u64(0), budget).map_or(0.0, f64::exp)
}

/// The natural logarithm of one crowd's estimate, or `None` if the budget runs out.
fn log_count(
    puzzle: &Puzzle,
    size: usize,
    rng: &mut ChaCha8Rng,
    budget: &mut Budget,
) -> Option<f64> {
    budget.spend(1).then_some(())?;
    match puzzle.shape() {
        Shape::CLASSIC => descend(NineBoard::load(puzzle), size, rng, budget),
        _ => descend(GeneralBoard::load(puzzle), size, rng, budget),
    }
}

fn descend<B: Board + Clone>(
    start: Option<B>,
    size: usize,
    rng: &mut ChaCha8Rng,
    budget: &mut Budget,
) -> Option<f64> {
    let Some(start) = start else { return Some(f64::NEG_INFINITY) };
    let shape = start.shape();
    let (mut boards, mut logs) = (vec![start; size], vec![0.0; size]);
    for row in (0..shape.side() as u8).map(|row| shape.cells_of(Unit::Row(row))) {
        for (board, log) in boards.iter_mut().zip(&mut logs) {
            budget.spend(shape.side() as u64).then_some(())?;
            while f64::is_finite(*log)
                && let open = row.clone().filter(|&cell| board.digit(cell).is_none())
                && let Some(cell) = open.min_by_key(|&cell| board.candidates(cell).len())
            {
                *log += (guess(board, cell, rng) as f64).ln();
            }
        }
        let mean = log_mean(&logs);
        if !mean.is_finite() {
            return Some(f64::NEG_INFINITY);
        }
        let weights = logs.iter().map(|log| (log - mean).exp()).collect_vec();
        if weights.iter().map(|weight| weight * weight).sum::<f64>() > 2.0 * size as f64 {
            resample(&mut boards, &weights, rng);
            logs.fill(mean);
        }
    }
    Some(log_mean(&logs))
}

/// Fills a cell at random, and returns how many digits there were to choose from, or 0 on failure.
fn guess(board: &mut impl Board, cell: Cell, rng: &mut ChaCha8Rng) -> usize {
    let mut digits = board.candidates(cell);
    if digits.len() <= LOOK_AHEAD {
        let fits = |&digit: &_| board.place(cell, digit).then(|| board.undo()).is_some();
        digits = digits.iter().filter(fits).collect::<DigitSet>();
    }
    let is_placed = digits.choose(rng).is_some_and(|digit| board.place(cell, digit));
    board.forget_history();
    if is_placed { digits.len() } else { 0 }
}

/// Gives each board, on average, as many copies as its weight. The weights' mean is 1.
fn resample<B: Clone>(boards: &mut Vec<B>, weights: &[f64], rng: &mut ChaCha8Rng) {
    let (size, mut due) = (boards.len(), rng.random::<f64>());
    for (board, weight) in std::mem::take(boards).into_iter().zip(weights) {
        due += weight;
        boards.extend(std::iter::repeat_n(board, (due as usize).min(size) - boards.len()));
    }
}

/// The logarithm of the mean of the numbers with these logarithms.
fn log_mean(logs: &[f64]) -> f64 {
    let greatest = logs.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    let sum: f64 =
        logs.iter().filter(|log| log.is_finite()).map(|log| (log - greatest).exp()).sum();
    greatest + (sum / logs.len() as f64).ln()
}
