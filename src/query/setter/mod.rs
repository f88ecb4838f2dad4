//! The questions of someone who sets or checks puzzles. Most are answered by repeated solving.

pub(super) mod candidates;
pub(super) mod check;
pub(super) mod clues;
pub(super) mod explain;
pub(super) mod generate;
pub(super) mod rate;
pub(super) mod rules;
mod symmetry;

pub use candidates::CandidateCount;
pub use check::{Contradiction, Verdict};
pub use explain::Explanation;
pub use generate::{Drawn, Generator, PuzzleKind, Recipe};
pub use rules::NumberCount;
pub use symmetry::Symmetry;
