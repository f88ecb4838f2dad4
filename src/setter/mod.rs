//! The questions of someone who sets or checks puzzles. All are answered by repeated solving.

mod candidates;
mod check;
mod clues;
mod generate;

pub use candidates::CandidateCount;
pub use check::{Contradiction, Verdict};
pub use generate::{Generator, Recipe, Symmetry};
