//! The questions that have one answer.

use std::time::Duration;

use js_sys::Error;
use serde_json::{Value, json};
use sudoku_chain::{self as sc, Budget, Count, Estimate, Part, Span};
use wasm_bindgen::prelude::*;
use web_time::Instant;

use crate::puzzle::Puzzle;
use crate::{invalid, unanswered};

#[wasm_bindgen]
pub struct Solver(pub(crate) sc::Solver, pub(crate) Budget);

#[wasm_bindgen]
impl Solver {
    #[wasm_bindgen(constructor)]
    pub fn new(
        seconds: Option<f64>,
        seed: u64,
        order: Option<String>,
        engine: &str,
    ) -> Result<Self, Error> {
        let budget = budget(seconds)?;
        let mut solver = sc::Solver::new().seed(seed).budget(budget.clone());
        if let Some(order) = order {
            solver = solver.order(order.parse().map_err(invalid)?);
        }
        Ok(Self(solver.engine(engine.parse().map_err(invalid)?), budget))
    }

    /// Why the puzzle's unread rules forbid an answer, if they do.
    pub fn refusal(&self, own: &Puzzle) -> Result<Option<String>, Error> {
        match self.0.check_unread(&own.puzzle, &own.unread) {
            Ok(()) => Ok(None),
            Err(sc::Error::Unread { reason, .. }) => Ok(Some(reason)),
            Err(error) => Err(unanswered(error)),
        }
    }

    pub fn solve(&self, own: &Puzzle) -> Result<Option<Vec<u8>>, Error> {
        Ok(self.0.solve(&own.puzzle).map_err(unanswered)?.map(|grid| grid.as_slice().into()))
    }

    /// As JSON, with the number in decimal. `part` is empty, or its number and the number of parts.
    pub fn count(
        &self,
        own: &Puzzle,
        limit: u128,
        part: &[u32],
        distinct: bool,
    ) -> Result<String, Error> {
        let started = Instant::now();
        let count = match *part {
            [number, count] => {
                Part::new(number, count).and_then(|part| self.0.count_part(&own.puzzle, part))
            }
            _ => self.0.count_span_up_to(&own.puzzle, &Span::new().distinct(distinct), limit),
        };
        let count = count.map_err(unanswered)?;
        let mut answer =
            json!({ "value": count.at_least().to_string(), "isExact": count.exact().is_some() });
        if let Count::Interrupted(counted) = count
            && limit == u128::MAX
            && !distinct
            && let Some(forecast) = self.0.forecast(&own.puzzle, counted, started.elapsed())
        {
            answer["forecast"] = json!({
                "estimate": described(forecast.estimate),
                "seconds": forecast.seconds,
                "text": forecast.to_string(),
            });
        }
        Ok(answer.to_string())
    }

    pub fn estimate(&self, own: &Puzzle) -> Result<String, Error> {
        Ok(described(self.0.estimate(&own.puzzle).map_err(unanswered)?).to_string())
    }

    pub fn canonical(&self, own: &Puzzle) -> Result<Puzzle, Error> {
        let canonical = self.0.canonical(&own.puzzle).map_err(unanswered)?;
        Ok(moved(own, canonical.form().clone()))
    }

    pub fn shuffle(&self, own: &Puzzle) -> Result<Puzzle, Error> {
        Ok(moved(own, self.0.shuffle(&own.puzzle, &mut self.0.rng(1)).map_err(unanswered)?))
    }

    pub fn rank(&self, own: &Puzzle, numbers: &[u8]) -> Result<u128, Error> {
        self.0.rank(&own.puzzle, &own.grid(numbers)?).map_err(unanswered)
    }

    pub fn sample(&self, own: &Puzzle, approximate: bool) -> Result<Option<Vec<u8>>, Error> {
        let sampler = match approximate {
            true => self.0.approximate_sampler(&own.puzzle),
            false => self.0.sampler(&own.puzzle),
        };
        let sampler = sampler.map_err(|error| match error {
            sc::Error::OutOfReach => invalid(
                "uniform samples are out of reach; approximate: true gives varied ones that are not uniform",
            ),
            error => unanswered(error),
        });
        let Some(sampler) = sampler? else { return Ok(None) };
        let grid = sampler.draw_within(&mut self.0.rng(1), &mut self.1.clone());
        Ok(Some(grid.map_err(unanswered)?.as_slice().into()))
    }
}

/// A logarithm of no solutions is `null`.
fn described(estimate: Estimate) -> Value {
    let (low, high) = estimate.log10_interval().into_inner();
    json!({ "log10": estimate.log10(), "log10Interval": [low, high] })
}

/// Unread rules speak of the cells as they stood.
fn moved(own: &Puzzle, image: sc::Puzzle) -> Puzzle {
    let mut moved = own.like(image);
    moved.forget_unread();
    moved
}

pub fn budget(seconds: Option<f64>) -> Result<Budget, Error> {
    let Some(seconds) = seconds.filter(|&seconds| seconds != f64::INFINITY) else {
        return Ok(Budget::new());
    };
    let time = Duration::try_from_secs_f64(seconds)
        .map_err(|_| invalid("timeout must be 0 or more seconds"))?;
    // All calls of one question share it.
    Ok(Instant::now().checked_add(time).map_or_else(Budget::new, |end| Budget::new().deadline(end)))
}
