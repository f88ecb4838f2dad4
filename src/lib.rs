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
//!
//! [`enumerate`] and [`deduce`] need no options. Every other question is a method of a [`Solver`],
//! which holds the options.
//!
//! | To | Use |
//! |---|---|
//! | read puzzles in any form | `str::parse`, [`Reader`] |
//! | write them | `Display`, [`Style`], [`Picture`] |
//! | solve or count | [`Solver::solve`], [`Solver::count`], [`Solver::estimate`] |
//! | pause, time out or cancel | [`Budget`], [`Solutions::next_within`] |
//! | jump, resume or share out | [`Solver::solution_at`], [`Solver::rank`], [`Span`] |
//! | draw uniformly | [`Solver::sampler`] |
//! | check or make puzzles | [`Solver::check`], [`Solver::candidates`], [`Solver::generator`] |
//! | see the chain work | [`Solver::trace`] |
//! | use all cores on many puzzles | [`Solver::batch`] |
//!
//! # Words
//!
//! A *cell* holds a *digit*, from 1 to the grid's *side*, which is written as a *symbol*. A *unit* is
//! a row, a column or a box. A *puzzle* has *givens*, also called clues, and *blanks*, which *pencil
//! marks* may narrow. A *grid* is complete. A *link* is the coroutine that tries one cell's
//! *candidates*, and a *scout* tells a lost chain whether a solution lies ahead.
//!
//! # Threads
//!
//! [`Solutions`], [`Trace`], [`Deductions`] and [`Reader`] hold suspended coroutines, so they are not
//! `Send`, and an [`Outlet`] stays with its job. All other types are `Send` and `Sync`. To move an
//! enumeration to another thread, send its last grid and use [`Span::after`].
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | `cli`, the default | the command. A library wants `default-features = false` |
//! | `plot` | `Plot`, a picture of a walk |
//! | `serde` | `Serialize` and `Deserialize` for [`Grid`] and [`Puzzle`], in the form of [`Format::Json`] |
//!
//! # Targets
//!
//! The crate needs `std`, threads, and a target on which [corosensei] can switch stacks, which rules
//! out WebAssembly. It is tested on x86-64 Linux. Vector instructions are chosen at run time, and a
//! portable path gives the same results.
//!
//! # What stays the same between releases
//!
//! The API, the lexicographic order with its indices and shards, and the reading of everything that
//! was written. [`Order::Any`], [`Order::Random`], seeded results, the steps of a search or of
//! [`deduce`], and the wording of messages repeat on every machine, but only within a release.
//! Methods that take a generator take one of `rand` 0.10.

// Each module uses only those that docs/how-it-works.md lists above it. Start with this one.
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

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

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
