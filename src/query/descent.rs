//! Estimating a count by random descents, after Donald Knuth. A descent's weight is the product of
//! its numbers of choices, or 0 if it fails, and its mean is the number of solutions.
//!
//! One weight varies wildly, so descents go as a crowd, row by row: from time to time the light ones
//! are dropped and the heavy ones split, which keeps the mean. That is sequential Monte Carlo, with resampling.

use itertools::Itertools;
use rand::prelude::*;
use rand::rngs::ChaCha8Rng;

use crate::engine::board::Board;
use crate::engine::{Problem, load};
use crate::model::{DigitSet, Index};
use crate::runtime::{Budget, Error};

/// With at most so many candidates, a descent tries them all and chooses among those that fit.
const LOOK_AHEAD: usize = 3;

/// The count to within a small factor, as a rule, for choosing between methods.
pub(super) fn rough_count(problem: &Problem, budget: &mut Budget) -> Result<f64, Error> {
    log_count(problem, 32, &mut ChaCha8Rng::seed_from_u64(0), budget).map(f64::exp)
}

/// The natural logarithm of one crowd's estimate.
pub(super) fn log_count(
    problem: &Problem,
    size: usize,
    rng: &mut ChaCha8Rng,
    budget: &mut Budget,
) -> Result<f64, Error> {
    budget.pay(1)?;
    let Some(start) = load(problem) else { return Ok(f64::NEG_INFINITY) };
    let mut boards = vec![start; size];
    let mut logs = vec![0.0; size];
    for row in problem.shape().rows() {
        for (board, log) in boards.iter_mut().zip(&mut logs) {
            budget.pay(row.len() as u64)?;
            while f64::is_finite(*log)
                && let open = row
                    .clone()
                    .map(|cell| cell as Index)
                    .filter(|&cell| board.digit(cell).is_none())
                && let Some(cell) = open.min_by_key(|&cell| board.candidates(cell).len())
            {
                *log += (guess(&mut **board, cell, rng) as f64).ln();
                budget.pay(board.take_steps())?;
            }
        }
        let mean = log_mean(&logs);
        if !mean.is_finite() {
            return Ok(f64::NEG_INFINITY);
        }
        let weights = logs.iter().map(|log| (log - mean).exp()).collect_vec();
        if weights.iter().map(|weight| weight * weight).sum::<f64>() > 2.0 * size as f64 {
            resample(&mut boards, &weights, rng);
            logs.fill(mean);
        }
    }
    Ok(log_mean(&logs))
}

/// Fills a cell at random, and returns how many digits there were to choose from, or 0 on failure.
fn guess(board: &mut dyn Board, cell: Index, rng: &mut ChaCha8Rng) -> usize {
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
    let size = boards.len();
    let mut due = rng.random::<f64>();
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
