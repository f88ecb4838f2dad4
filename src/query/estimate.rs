//! An estimate with its interval, from independent crowds of [random descents](super::descent).

use std::f64::consts::LN_10;
use std::fmt;
use std::ops::RangeInclusive;

use itertools::Itertools;

use super::count;
use super::descent::log_count;
use super::inquiry::Inquiry;
use super::total::Count;
use crate::engine::{Problem, strategy};
use crate::model::HasRules;
use crate::runtime::{Error, threads};

/// The number of crowds, and Student's t for a 95% interval from so many.
const CROWDS: u64 = 32;
const T_95: f64 = 2.04;

/// A crowd has this many descents, divided by the cells.
const CROWD: usize = 1 << 15;
const QUICK_CROWD: usize = 1 << 13;
const MIN_QUICK_CROWDS: usize = 4;

/// Up to so many solutions are counted instead, since descents seldom find so few.
const MAX_COUNTED: u128 = 1 << 10;
const MAX_COUNTED_AT_LAST: u128 = 1 << 22;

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
        let count = living.len() as f64;
        let share = count / logs.len() as f64;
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
pub(super) fn scientific(log10: f64) -> String {
    if log10 < 2.9997 {
        return format!("{:.0}", 10f64.powf(log10));
    }
    // From 9.995 up, the digits would round to 10.00.
    let exponent = (log10 - 0.9995f64.log10()).floor();
    format!("{:.2}e{exponent}", 10f64.powf(log10 - exponent))
}

pub(super) fn estimate(inquiry: &mut Inquiry, problem: &Problem) -> Result<Estimate, Error> {
    let exact = |count: u128| Estimate { log10: (count as f64).log10(), margin: 0.0 };
    let (fixed, factor) = problem.without_symmetry();
    match count::count(inquiry, &fixed, MAX_COUNTED)? {
        Count::Exact(count) => return Ok(exact(count.saturating_mul(factor))),
        count => count.settled()?,
    };
    let logs: Vec<f64> = crowds(inquiry, problem, CROWD).into_iter().try_collect()?;
    if let Some(estimate) = Estimate::from_crowds(&logs) {
        return Ok(estimate);
    } else if strategy(problem).counter.always_sums() {
        return count::exact(inquiry, problem).map(exact);
    } else if problem.rule_set().iter().next().is_none() {
        return Err(Error::OutOfReach);
    }
    // Descents fail where solutions are scarce, and those may be few enough to count.
    let count = count::count(inquiry, &fixed, MAX_COUNTED_AT_LAST)?.settled()?;
    Ok(exact(count.ok_or(Error::OutOfReach)?.saturating_mul(factor)))
}

/// From smaller crowds, and from as many as the budget lasts for. `None` if too few reach a solution.
pub(super) fn quick(inquiry: &mut Inquiry, problem: &Problem) -> Option<Estimate> {
    let logs = crowds(inquiry, problem, QUICK_CROWD).into_iter().flatten().collect_vec();
    let living = logs.iter().filter(|log| log.is_finite()).count();
    Estimate::from_crowds(&logs).filter(|_| living >= MIN_QUICK_CROWDS)
}

/// The logarithm of each crowd's estimate.
fn crowds(inquiry: &mut Inquiry, problem: &Problem, crowd: usize) -> Vec<Result<f64, Error>> {
    let size = (crowd / problem.marks().blanks().count().max(1)).max(16);
    let streams = (0..CROWDS).collect_vec();
    let options = inquiry.options;
    threads::map(&streams, options.thread_count(), &mut inquiry.budget, |&stream, budget| {
        log_count(problem, size, &mut options.rng(stream), budget)
    })
}
