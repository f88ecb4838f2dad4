//! The questions that can be asked of a puzzle. [`solver`] shows them all; the other files answer
//! them, through an [`inquiry`] that runs one [`walk`] of the chain or many.

mod solver;

mod answer;
mod batch;
mod between;
mod bookmark;
mod by_class;
mod chains;
mod count;
mod descent;
mod distinct;
mod estimate;
mod forecast;
mod inquiry;
mod milestones;
mod options;
mod parallel;
mod reader;
mod rejection;
mod sample;
mod seek;
mod setter;
mod shard;
mod solutions;
mod span;
mod sum;
mod tally;
mod total;
mod trace;
mod unread;
mod walk;

pub use answer::Answer;
pub use batch::{Job, Outlet};
pub use bookmark::Bookmark;
pub use estimate::Estimate;
pub use forecast::Forecast;
pub use options::{Engine, Order};
pub use parallel::ParallelSolutions;
pub use reader::Reader;
pub use sample::Sampler;
pub use setter::{
    CandidateCount, Contradiction, Drawn, Explanation, Generator, NumberCount, PuzzleKind, Recipe,
    Symmetry, Verdict,
};
pub use shard::Shard;
pub use solutions::Solutions;
pub use solver::{Solver, enumerate};
pub use span::Span;
pub use total::Count;
#[cfg(feature = "plot")]
pub use trace::Plot;
pub use trace::{CellState, LinkState, Position, Trace};
