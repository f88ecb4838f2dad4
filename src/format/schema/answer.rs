//! Answers. Members are written in the order in which they stand here.

use serde::{Deserialize, Serialize};

use super::{EditionRecord, Layers, PuzzleRecord, Rows};
use crate::model::{Cell, Digit, DigitSet, Grid, Puzzle, Rule};

type Status = &'static str;

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub(crate) enum AnswerRecord {
    Status {
        status: Status,
    },
    /// One of many solutions of the puzzle with this number.
    Solution {
        #[serde(flatten)]
        grid: PuzzleRecord,
        puzzle: usize,
    },
    Edition(EditionRecord),
    Canonical {
        #[serde(flatten)]
        form: PuzzleRecord,
        automorphisms: u128,
    },
    Count {
        status: Status,
        count: u128,
    },
    Estimate {
        log10: f64,
        log10_interval: [f64; 2],
        status: Status,
    },
    Rank {
        status: Status,
        index: u128,
    },
    Candidates {
        status: Status,
        count: u128,
        candidates: Vec<CandidateRecord>,
    },
    Numbers {
        status: Status,
        numbers: Vec<NumberRecord>,
    },
    Unique {
        clues: usize,
        #[serde(skip_serializing_if = "Option::is_none")]
        redundant: Option<Vec<Cell>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        redundant_rules: Option<Vec<Rule>>,
        solution: Rows,
        #[serde(skip_serializing_if = "Option::is_none")]
        solution_layers: Option<Layers>,
        status: Status,
    },
    Multiple {
        add: Option<Vec<ClueRecord>>,
        differing: Vec<Cell>,
        solutions: [Rows; 2],
        #[serde(skip_serializing_if = "Option::is_none")]
        solution_layers: Option<[Layers; 2]>,
        status: Status,
    },
    None {
        contradiction: Vec<Cell>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        contradicting_rules: Vec<String>,
        status: Status,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        suspect_rules: Vec<String>,
        suspects: Vec<Cell>,
    },
    Deduced {
        #[serde(flatten)]
        reached: PuzzleRecord,
        hardest: Option<String>,
        reason: Option<String>,
        status: Status,
        steps: Vec<StepRecord>,
    },
    Rated {
        status: Status,
        rating: f64,
        difficulty: &'static str,
        hardest: &'static str,
        #[serde(skip_serializing_if = "Option::is_none")]
        steps: Option<Vec<RatingStepRecord>>,
    },
    Event {
        step: u64,
        #[serde(flatten)]
        event: EventRecord,
        depth: usize,
        filled: usize,
        puzzle: usize,
    },
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct ClueRecord {
    pub cell: Cell,
    pub digit: Digit,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct CandidateRecord {
    pub cell: Cell,
    pub digit: Digit,
    pub count: u128,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct NumberRecord {
    pub number: i32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<u128>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct StepRecord {
    pub cells: Vec<Cell>,
    pub digits: DigitSet,
    pub removed: Vec<RemovalRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule: Option<String>,
    pub technique: String,
    pub text: String,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct RatingStepRecord {
    pub rating: f64,
    pub technique: &'static str,
    pub placed: Option<ClueRecord>,
    pub removed: Vec<RemovalRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule: Option<String>,
    pub text: String,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct RemovalRecord {
    pub cell: Cell,
    pub digits: DigitSet,
}

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
pub(crate) enum EventRecord {
    Wake { cell: Cell, candidates: DigitSet },
    Place(ClueRecord),
    Reject(ClueRecord),
    Force(ClueRecord),
    Undo { cell: Cell },
    Success { link: usize },
    Failure { link: usize },
    Scout { solvable: bool },
    Solution { grid: Rows },
}

/// What is left of a lexicographic sequence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct BookmarkRecord {
    pub puzzle: Puzzle,
    /// The solution at which the rest starts, unless that is the first.
    pub start: Option<Grid>,
    /// Whether `start` itself was handed over.
    pub start_is_done: bool,
    /// The first solution that is left out.
    pub end: Option<Grid>,
    pub is_finished: bool,
}
