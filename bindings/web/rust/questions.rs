//! The questions that have one answer.

use std::time::Duration;

use js_sys::Error;
use serde_json::json;
use sudoku_chain::{self as sc, Answer, Budget, Count, Difficulty, Recipe};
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

    /// In decimal, with a `+` after a lower bound.
    pub fn count(&self, own: &Puzzle, limit: u128) -> Result<String, Error> {
        self.0
            .count_up_to(&own.puzzle, limit)
            .map(|count: Count| count.to_string())
            .map_err(unanswered)
    }

    pub fn rank(&self, own: &Puzzle, numbers: &[u8]) -> Result<u128, Error> {
        self.0.rank(&own.puzzle, &own.grid(numbers)?).map_err(unanswered)
    }

    pub fn sample(&self, own: &Puzzle) -> Result<Option<Vec<u8>>, Error> {
        let Some(sampler) = self.0.sampler(&own.puzzle).map_err(unanswered)? else {
            return Ok(None);
        };
        let grid = sampler.draw_within(&mut self.0.rng(1), &mut self.1.clone());
        Ok(Some(grid.map_err(unanswered)?.as_slice().into()))
    }

    /// The answer as JSON, and its sentence.
    pub fn check(&self, own: &Puzzle) -> Result<Vec<String>, Error> {
        let verdict = self.0.check(&own.puzzle).map_err(unanswered)?;
        let explanation = self.0.explain(&own.puzzle, &verdict).map_err(unanswered)?;
        let sentence = explanation.describe(&own.symbols);
        Ok(vec![Answer::from(explanation).to_string(), sentence])
    }

    /// Each cell's digits, or `null` if there is no solution.
    pub fn candidates(&self, own: &Puzzle) -> Result<String, Error> {
        let found = self.0.candidates(&own.puzzle).map_err(unanswered)?;
        let marks =
            found.map(|found| Vec::from_iter(found.shape().cells().map(|cell| found.marks(cell))));
        Ok(json!(marks).to_string())
    }

    /// Cell, digit and count, the last in decimal.
    pub fn candidate_counts(&self, own: &Puzzle) -> Result<String, Error> {
        let counts = self.0.candidate_counts(&own.puzzle).map_err(unanswered)?;
        let rows =
            counts.iter().map(|one| (own.index(one.cell), one.digit, one.solutions.to_string()));
        Ok(json!(Vec::from_iter(rows)).to_string())
    }

    pub fn rate(&self, own: &Puzzle) -> Result<String, Error> {
        Ok(Answer::from(self.0.rate(&own.puzzle).map_err(unanswered)?).to_string())
    }

    /// A puzzle under the shape and the rules of another.
    pub fn generate(
        &self,
        like: &Puzzle,
        difficulty: Option<String>,
        symmetry: &str,
    ) -> Result<Puzzle, Error> {
        let mut recipe = Recipe::like(&like.puzzle).symmetry(symmetry.parse().map_err(invalid)?);
        if let Some(name) = difficulty {
            recipe = recipe.rating(name.parse::<Difficulty>().map_err(invalid)?.ratings());
        }
        let made =
            self.0.generator(&recipe).and_then(|generator| generator.draw(&mut self.0.rng(1)));
        Ok(like.like(made.map_err(unanswered)?.0))
    }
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
