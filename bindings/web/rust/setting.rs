//! A setter's questions.

use js_sys::Error;
use serde_json::json;
use sudoku_chain::{Answer, Difficulty, Recipe};
use wasm_bindgen::prelude::*;

use crate::puzzle::Puzzle;
use crate::questions::Solver;
use crate::{invalid, unanswered};

#[wasm_bindgen]
impl Solver {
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

    pub fn candidates_of(&self, own: &Puzzle, rule: &str) -> Result<Vec<i32>, Error> {
        self.0.candidates_of(&own.puzzle, &rule.parse().map_err(invalid)?).map_err(unanswered)
    }

    /// Number and count, the latter in decimal.
    pub fn candidate_counts_of(&self, own: &Puzzle, rule: &str) -> Result<String, Error> {
        let counts = self.0.candidate_counts_of(&own.puzzle, &rule.parse().map_err(invalid)?);
        let counts = counts.map_err(unanswered)?;
        let rows = counts.iter().map(|one| (one.number, one.solutions.to_string()));
        Ok(json!(Vec::from_iter(rows)).to_string())
    }

    pub fn redundant_clues(&self, own: &Puzzle) -> Result<Vec<usize>, Error> {
        Ok(own.indices(&self.0.redundant_clues(&own.puzzle).map_err(unanswered)?))
    }

    pub fn redundant_rules(&self, own: &Puzzle) -> Result<Vec<String>, Error> {
        let rules = self.0.redundant_rules(&own.puzzle).map_err(unanswered)?;
        Ok(rules.iter().map(ToString::to_string).collect())
    }

    pub fn minimize(&self, own: &Puzzle, symmetry: &str) -> Result<Puzzle, Error> {
        let least = self.0.minimize_keeping(&own.puzzle, symmetry.parse().map_err(invalid)?);
        Ok(own.like(least.map_err(unanswered)?))
    }

    pub fn minimize_rules(&self, own: &Puzzle) -> Result<Puzzle, Error> {
        Ok(own.like(self.0.minimize_rules(&own.puzzle).map_err(unanswered)?))
    }

    pub fn rate(&self, own: &Puzzle) -> Result<String, Error> {
        Ok(Answer::from(self.0.rate(&own.puzzle).map_err(unanswered)?).to_string())
    }

    pub fn rating_steps(&self, own: &Puzzle) -> Result<String, Error> {
        let mut steps = self.0.rating_steps(&own.puzzle).map_err(unanswered)?;
        let all = steps.by_ref().collect::<Result<Vec<_>, _>>().map_err(unanswered)?;
        Ok(Answer::rated(steps.rated().map_err(unanswered)?, &all, &own.symbols).to_string())
    }

    pub fn generate(
        &self,
        draft: &Puzzle,
        kinds: Vec<String>,
        difficulty: Option<String>,
        symmetry: &str,
    ) -> Result<Puzzle, Error> {
        let mut recipe =
            Recipe::completing(&draft.puzzle).symmetry(symmetry.parse().map_err(invalid)?);
        for kind in kinds {
            recipe = recipe.kind(kind.parse().map_err(invalid)?);
        }
        if let Some(name) = difficulty {
            recipe = recipe.rating(name.parse::<Difficulty>().map_err(invalid)?.ratings());
        }
        let made =
            self.0.generator(&recipe).and_then(|generator| generator.draw(&mut self.0.rng(1)));
        Ok(draft.like(made.map_err(unanswered)?.0))
    }
}
