//! From each kind of result to its record in the schema.

use std::fmt;

use serde::Serialize;

use super::estimate::Estimate;
use super::setter::explain::Reason;
use super::setter::{CandidateCount, Contradiction, Explanation, NumberCount, Verdict};
use super::total::Count;
use super::trace::Position;
use crate::chain::Event;
use crate::format::Edition;
use crate::format::schema::{
    AnswerRecord, CandidateRecord, ClueRecord, EditionRecord, EventRecord, Layers, NumberRecord,
    PuzzleRecord, RatingStepRecord, RemovalRecord, StepRecord, write_json,
};
use crate::logic::{Conclusion, Deduction, Rated, RatingStep};
use crate::model::{Cell, DigitSet, Grid, Puzzle, Rule, Symbols};
use crate::symmetry::Canonical;

/// A result as data: the object that the command prints with `--format json`.
///
/// It is `Serialize`, and `Display` writes it as JSON on one line. The manual's page on commands
/// lists each answer's members; later releases may add more.
///
/// ```
/// use sudoku_chain::{Answer, Solver};
///
/// let count = Solver::new().count(&"12..34..21..43..".parse()?)?;
/// assert_eq!(Answer::from(count).to_string(), r#"{"status":"exact","count":4}"#);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct Answer(AnswerRecord);

impl Answer {
    /// A result that is only a status, such as `no solution`.
    pub fn status(status: &'static str) -> Self {
        Self(AnswerRecord::Status { status })
    }

    /// One of the solutions of a puzzle, which has this `number` in its batch.
    pub fn solution(puzzle: &Puzzle, solution: &Grid, number: usize) -> Self {
        Self(AnswerRecord::Solution {
            grid: PuzzleRecord::of(&puzzle.filled(solution)),
            puzzle: number,
        })
    }

    /// A puzzle beside its solution.
    pub fn generated(puzzle: &Puzzle, solution: &Grid) -> Self {
        Self(AnswerRecord::Edition(EditionRecord::of(&Edition::new(puzzle).solution(solution))))
    }

    /// A solution's index.
    pub fn rank(index: u128) -> Self {
        Self(AnswerRecord::Rank { status: "ranked", index })
    }

    /// How a puzzle's `count` solutions divide among its candidates.
    pub fn candidate_counts(count: u128, counts: &[CandidateCount]) -> Self {
        let record = |&CandidateCount { cell, digit, solutions }| CandidateRecord {
            cell,
            digit,
            count: solutions,
        };
        let candidates = counts.iter().map(record).collect();
        Self(AnswerRecord::Candidates { status: "exact", count, candidates })
    }

    /// The numbers that an open rule can take.
    pub fn numbers(numbers: &[i32]) -> Self {
        let numbers = numbers.iter().map(|&number| NumberRecord { number, count: None });
        Self(AnswerRecord::Numbers { status: "exact", numbers: numbers.collect() })
    }

    /// The same, with the solutions that each leaves.
    pub fn number_counts(counts: &[NumberCount]) -> Self {
        let record =
            |&NumberCount { number, solutions }| NumberRecord { number, count: Some(solutions) };
        Self(AnswerRecord::Numbers {
            status: "exact",
            numbers: counts.iter().map(record).collect(),
        })
    }

    /// The steps of logic and their end, with sentences in these symbols.
    pub fn deduced(steps: &[Deduction], conclusion: &Conclusion, symbols: &Symbols) -> Self {
        let record = |step: &Deduction| StepRecord {
            cells: step.cells.clone(),
            digits: step.digits,
            removed: removals(&step.removed),
            rule: step.rule.as_ref().map(Rule::to_string),
            technique: step.technique.to_string(),
            text: step.describe(symbols),
        };
        Self(AnswerRecord::Deduced {
            reached: PuzzleRecord::of(&conclusion.reached),
            hardest: conclusion.hardest.map(|technique| technique.to_string()),
            reason: conclusion.ending.reason(symbols),
            status: conclusion.ending.name(),
            steps: steps.iter().map(record).collect(),
        })
    }

    /// A rating and its steps, with sentences in these symbols.
    pub fn rated(rated: Rated, steps: &[RatingStep], symbols: &Symbols) -> Self {
        let record = |step: &RatingStep| RatingStepRecord {
            rating: step.rating.into(),
            technique: step.technique,
            placed: step.placed.map(|(cell, digit)| ClueRecord { cell, digit }),
            removed: removals(&step.removed),
            rule: step.rule.as_ref().map(Rule::to_string),
            text: step.describe(symbols),
        };
        Self::rated_with(rated, Some(steps.iter().map(record).collect()))
    }

    fn rated_with(rated: Rated, steps: Option<Vec<RatingStepRecord>>) -> Self {
        Self(AnswerRecord::Rated {
            status: rated.status(),
            rating: rated.rating.into(),
            difficulty: rated.rating.difficulty().name(),
            hardest: rated.hardest,
            steps,
        })
    }

    /// An event and the position after it, in the trace of the puzzle with this `number`.
    pub fn event(event: &Event, position: &Position, number: usize) -> Self {
        let event = match *event {
            Event::Wake { cell, candidates } => EventRecord::Wake { cell, candidates },
            Event::Place { cell, digit } => EventRecord::Place(ClueRecord { cell, digit }),
            Event::Reject { cell, digit } => EventRecord::Reject(ClueRecord { cell, digit }),
            Event::Force { cell, digit } => EventRecord::Force(ClueRecord { cell, digit }),
            Event::Undo { cell } => EventRecord::Undo { cell },
            Event::Success { link } => EventRecord::Success { link },
            Event::Failure { link } => EventRecord::Failure { link },
            Event::Scout { solvable } => EventRecord::Scout { solvable },
            Event::Solution(ref grid) => EventRecord::Solution { grid: grid.into() },
        };
        let (stats, filled) = (position.stats(), position.filled());
        Self(AnswerRecord::Event {
            step: stats.steps,
            event,
            depth: stats.depth,
            filled,
            puzzle: number,
        })
    }

    /// Appends the JSON and a newline.
    pub fn write_line(&self, out: &mut Vec<u8>) {
        write_json(self, out);
    }
}

fn removals(removed: &[(Cell, DigitSet)]) -> Vec<RemovalRecord> {
    removed.iter().map(|&(cell, digits)| RemovalRecord { cell, digits }).collect()
}

impl From<Rated> for Answer {
    fn from(rated: Rated) -> Self {
        Self::rated_with(rated, None)
    }
}

impl From<Count> for Answer {
    fn from(count: Count) -> Self {
        Self(AnswerRecord::Count { status: count.status(), count: count.at_least() })
    }
}

/// The form, with the number of automorphisms.
impl From<&Canonical> for Answer {
    fn from(canonical: &Canonical) -> Self {
        let (form, automorphisms) =
            (PuzzleRecord::of(canonical.form()), canonical.automorphism_count());
        Self(AnswerRecord::Canonical { form, automorphisms })
    }
}

impl From<Estimate> for Answer {
    fn from(estimate: Estimate) -> Self {
        let log10_interval = estimate.log10_interval().into_inner().into();
        Self(AnswerRecord::Estimate { log10: estimate.log10(), log10_interval, status: "estimate" })
    }
}

/// The verdict alone.
impl From<&Verdict> for Answer {
    fn from(verdict: &Verdict) -> Self {
        Self::status(verdict.name())
    }
}

impl From<Explanation> for Answer {
    fn from(explanation: Explanation) -> Self {
        Self(match explanation.0 {
            Reason::Unique { solution, clues, redundant, redundant_rules, .. } => {
                AnswerRecord::Unique {
                    clues,
                    redundant,
                    redundant_rules,
                    solution: (&solution).into(),
                    solution_layers: Layers::of(solution.numbers()),
                    status: "unique",
                }
            }
            Reason::Multiple { solutions, differing, clues } => {
                let clue = |cell| ClueRecord { cell, digit: solutions[0].digit(cell) };
                let add = clues.map(|cells| cells.into_iter().map(clue).collect());
                let [first, second] = solutions.each_ref().map(|grid| Layers::of(grid.numbers()));
                let solution_layers = first.zip(second).map(Into::into);
                let solutions = solutions.each_ref().map(Into::into);
                AnswerRecord::Multiple {
                    add,
                    differing,
                    solutions,
                    solution_layers,
                    status: "multiple",
                }
            }
            Reason::None { contradiction, .. } => {
                let Contradiction { givens, rules, suspects, suspect_rules } = contradiction;
                let words = |rules: Vec<Rule>| rules.iter().map(Rule::to_string).collect();
                AnswerRecord::None {
                    contradiction: givens,
                    contradicting_rules: words(rules),
                    status: "none",
                    suspect_rules: words(suspect_rules),
                    suspects,
                }
            }
        })
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}
