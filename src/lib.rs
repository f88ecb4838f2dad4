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
//! # Start here
//!
//! Most programs need only these names. `docs/library.md` in the repository shows them at work.
//!
//! | Name | Is |
//! |---|---|
//! | [`Puzzle`] | givens and any variant rules. Parse one from text |
//! | [`enumerate`] | its solutions, as the iterator [`Solutions`] |
//! | [`Grid`] | one solution |
//! | [`Solver`] | every other question, such as [`count`](Solver::count), and the options for them |
//! | [`Reader`] | the puzzles of a file |
//!
//! # By task
//!
//! | To | Use |
//! |---|---|
//! | read puzzles in any form | `str::parse`, [`Reader`] |
//! | write them | `Display`, [`Style`], [`Picture`] |
//! | add columns to a data set | [`Reader::records`] |
//! | add variant rules | [`Puzzle::with_parsed_rules`], [`Rule`] |
//! | solve or count | [`Solver::solve`], [`Solver::count`], [`Solver::estimate`] |
//! | pause, time out or cancel | [`Budget`], [`Solutions::next_within`] |
//! | jump, resume or share out | [`Solver::solution_at`], [`Solver::rank`], [`Span`], [`Bookmark`] |
//! | draw uniformly | [`Solver::sampler`] |
//! | work up to symmetry | [`Solver::canonical`], [`Classes`], [`Move`], [`Span::distinct`] |
//! | check or make puzzles | [`Solver::check`], [`Solver::candidates`], [`Solver::generator`] |
//! | rate and explain them | [`Solver::rate`], [`Solver::rating_steps`], [`deduce`] |
//! | see the chain work | [`Solver::trace`] |
//! | use all cores on one sequence | [`Solutions::in_parallel`] |
//! | use all cores on many puzzles | [`Solver::solve_many`], [`Solver::batch`] |
//! | store or send results | serde on [`Grid`] and [`Puzzle`]; [`Answer`] |
//!
//! # Words
//!
//! A *cell* holds a *digit*, from 1 to the grid's *side*, which is written as a *symbol*. A *unit* is
//! a row, a column, a box, or another group that holds every digit once. A *puzzle* has *givens*, also
//! called clues, *blanks*, which *pencil marks* may narrow, and perhaps variant *rules*. A *grid* is
//! complete. A *link* is the coroutine that tries one cell's *candidates*, and a *scout* tells a lost
//! chain whether a solution lies ahead.
//!
//! # Threads
//!
//! [`Solutions`], [`ParallelSolutions`], [`Trace`], [`Deductions`], [`Reader`] and [`Records`] hold suspended
//! coroutines or any source, so they are not `Send`, and an [`Outlet`] stays with its job. All other types are `Send` and
//! `Sync`. To move an enumeration to another thread, send its [bookmark](Solutions::try_bookmark).
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | `cli`, the default | the command. A library wants `default-features = false` |
//! | `pdf` | `Booklet`, pictures on numbered pages |
//! | `plot` | `Plot`, a picture of a walk |
//!
//! # Speed in a debug build
//!
//! Unoptimised, the vector code is about a hundred times slower. This in your `Cargo.toml` gives full
//! speed, and leaves your own code as it is:
//!
//! ```toml
//! [profile.dev.package."*"]
//! opt-level = 3
//! debug-assertions = false
//! ```
//!
//! # Targets
//!
//! The crate needs `std`, and either a target on which corosensei can switch stacks, or WebAssembly. There a link
//! is a generator, and all work stays on one thread. It is tested on x86-64 Linux and on `wasm32-unknown-unknown`,
//! and compiles for aarch64 Linux. Vector instructions are chosen at run time, and a portable path gives the same results.
//!
//! # What stays the same between releases
//!
//! The API, the lexicographic order with its indices and shards, and the reading of everything that
//! was written. [`Order::Any`], [`Order::Random`], seeded results, the steps of a search or of
//! [`deduce`], and the wording of messages repeat on every machine, but only within a release.

#![forbid(unsafe_code)]

// The whole idea is in this one.
mod chain;

// docs/how-it-works.md gives each folder's job, and what it must never know.
mod engine;
mod format;
mod logic;
mod model;
mod query;
mod runtime;
mod symmetry;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Library;
#[cfg(doctest)]
#[doc = include_str!("../docs/custom.md")]
struct Custom;

#[cfg(test)]
extern crate self as sudoku_chain;
#[cfg(test)]
#[path = "../tests/support/oracle.rs"]
mod oracle;
#[cfg(test)]
#[path = "../tests/support/rules.rs"]
mod random_rules;

#[cfg(not(target_family = "wasm"))]
pub use chain::limit_stacks;
pub use chain::{Event, Outcome, Stats};
#[cfg(feature = "pdf")]
pub use format::{Booklet, Paper};
pub use format::{
    Columns, Credits, Edition, Entry, Field, Form, Format, Picture, ReadError, Record, Records,
    Style, Unread, WriteError,
};
pub use logic::{
    Conclusion, Deduction, Deductions, Difficulty, Ending, Impasse, Rated, Rating, RatingStep,
    RatingSteps, Technique, deduce,
};
pub use model::{
    Automaton, Breach, Cell, Clash, Digit, DigitSet, Digits, Grid, GridError, Layer, NameError,
    OpenRule, Pattern, Puzzle, Rule, RuleError, RuleKind, Shape, Symbols, Unit,
};
#[cfg(feature = "plot")]
pub use query::Plot;
pub use query::{
    Answer, Bookmark, CandidateCount, CellState, Contradiction, Count, Drawn, Engine, Estimate,
    Explanation, Forecast, Generator, Job, LinkState, NumberCount, Order, Outlet,
    ParallelSolutions, Position, PuzzleKind, Reader, Recipe, Sampler, Shard, Solutions, Solver,
    Span, Symmetry, Trace, Verdict, enumerate,
};
/// The version of `rand` whose generators [`Sampler`] and [`Generator`] take. It comes with
/// `rngs::ChaCha8Rng`, which a seed sets.
pub use rand;
pub use runtime::{Budget, Error, Part, Progress, Step};
pub use symmetry::{Canonical, Classes, Move};
