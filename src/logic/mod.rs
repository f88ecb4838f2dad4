//! Solving as people do, one step at a time. [`deduce`] takes the basic [`patterns`] to any puzzle, and
//! [`rating`] takes those and far harder ones to a puzzle with one solution.

mod deduce;
mod patterns;
mod rating;
mod sheet;
mod words;

pub use deduce::{Conclusion, Deduction, Deductions, Ending, Impasse, Technique, deduce};
pub use rating::{Difficulty, Rated, Rating, RatingStep, RatingSteps};
pub(crate) use rating::{Reach, is_classic, is_on_the_scale};
