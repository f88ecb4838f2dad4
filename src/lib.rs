//! Every solution of a Sudoku, lazily and in order, from a chain of coroutines.
//!
//! ```
//! use sudoku_chain::{Puzzle, enumerate};
//!
//! let puzzle: Puzzle = "12..34..21..43..".parse()?;
//! for solution in enumerate(puzzle) {
//!     println!("{solution}");
//! }
//! # Ok::<(), sudoku_chain::ReadError>(())
//! ```

mod chain;

mod band;
mod batch;
mod board;
mod budget;
mod census;
mod error;
mod grid;
mod logic;
mod parallel;
mod progress;
mod scout;
mod setter;
mod simd;
mod solver;
mod text;
mod trace;

#[cfg(test)]
extern crate self as sudoku_chain;
#[cfg(test)]
#[path = "../tests/support/oracle.rs"]
mod oracle;

pub use batch::{Job, Outlet};
pub use budget::{Budget, Step};
pub use chain::{Event, Stats};
pub use error::Error;
pub use grid::{
    Cell, Clash, Digit, DigitSet, Digits, Grid, GridError, Puzzle, Shape, Symbols, Unit,
};
pub use logic::{Conclusion, Deduction, Deductions, Ending, Impasse, Technique, deduce};
pub use progress::Progress;
pub use setter::{CandidateCount, Contradiction, Generator, Recipe, Symmetry, Verdict};
pub use solver::{
    Count, Engine, Estimate, Order, Sampler, Shard, Solutions, Solver, Span, enumerate,
};
pub use text::{Entry, Format, Picture, ReadError, Reader, Style};
#[cfg(feature = "plot")]
pub use trace::Plot;
pub use trace::{CellState, Position, Trace};
