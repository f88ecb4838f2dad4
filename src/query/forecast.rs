//! What a count that ran out of time would have come to.

use std::fmt;
use std::time::Duration;

use super::count::steps_to_walk;
use super::estimate::{self, Estimate, scientific};
use super::inquiry::Inquiry;
use super::sum::Sum;
use crate::engine::Problem;
use crate::runtime::{Budget, Part};

/// A forecast may take half as long as its count did, within these bounds.
const MIN_TIME: Duration = Duration::from_millis(200);
const MAX_TIME: Duration = Duration::from_millis(800);

/// A count that has done less than this share may have been preparing a sum, and so shows no pace.
const MIN_SHARE: f64 = 1e-3;

/// Few sums take longer to prepare.
const MAX_PLANNING: Duration = Duration::from_secs(2);

/// About what a step takes on a current machine.
const SECONDS_A_STEP: f64 = 1.3e-7;

/// An estimate of an unfinished count, and of its time. See [`Solver::forecast`](crate::Solver::forecast).
///
/// `Display` writes `there are about 5.52e17 solutions, and counting them all would take about 3 hours`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Forecast {
    /// The number of solutions.
    pub estimate: Estimate,
    /// The seconds that the whole count would take, if that can be told. They may be infinite.
    pub seconds: Option<f64>,
}

pub(super) fn budget(elapsed: Duration) -> Budget {
    Budget::new().time((elapsed / 2).clamp(MIN_TIME, MAX_TIME))
}

pub(super) fn forecast(
    inquiry: &mut Inquiry,
    problem: &Problem,
    counted: u128,
    elapsed: Duration,
) -> Option<Forecast> {
    let estimate = estimate::quick(inquiry, problem)?;
    let share = 10f64.powf((counted as f64).log10() - estimate.log10()).min(1.0);
    let at_this_pace = (counted > 0).then(|| elapsed.as_secs_f64() / share);
    if share >= MIN_SHARE {
        return Some(Forecast { estimate, seconds: at_this_pace });
    }
    let (counting, budget) = inquiry.counting();
    let walk = steps_to_walk(problem, 10f64.powf(estimate.log10()));
    let seconds = match Sum::cheapest(counting, problem, walk, Part::WHOLE, budget) {
        Ok(Some(sum)) if sum.steps() < walk => {
            let seconds = sum.steps() * SECONDS_A_STEP / counting.options.thread_count() as f64;
            Some(seconds.max(elapsed.as_secs_f64()))
        }
        Ok(_) => at_this_pace,
        Err(_) => at_this_pace.filter(|_| elapsed >= MAX_PLANNING),
    };
    Some(Forecast { estimate, seconds })
}

impl fmt::Display for Forecast {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "there are about {} solutions", scientific(self.estimate.log10()))?;
        match self.seconds {
            Some(seconds) => write!(f, ", and counting them all would take {}", in_words(seconds)),
            None => Ok(()),
        }
    }
}

fn in_words(seconds: f64) -> String {
    const UNITS: [(&str, f64); 5] = [
        ("years", 31_557_600.0),
        ("days", 86_400.0),
        ("hours", 3_600.0),
        ("minutes", 60.0),
        ("seconds", 1.0),
    ];
    match UNITS.iter().find(|(_, length)| seconds >= 2.0 * length) {
        _ if seconds.is_infinite() => "far too long".into(),
        Some((unit, length)) => format!("about {} {unit}", scientific((seconds / length).log10())),
        None => "a second or two".into(),
    }
}
