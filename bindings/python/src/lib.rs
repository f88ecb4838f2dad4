//! The native half of the Python package. It is private: the Python half checks arguments, makes
//! arrays and holds the documentation. A grid crosses between them as the bytes of its numbers.

mod bulk;
mod chain;
#[cfg(unix)]
mod ctrl_c;
mod errors;
mod patience;
mod puzzle;
mod questions;
mod read;
mod solver;
mod worker;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        bulk::{canonical_many, count_many, generate, rate_many, sample, solve_many},
        chain::Chain,
        puzzle::Puzzle,
        questions::{
            candidate_counts, candidates, canonical, check, count, deduce, estimate, minimize,
            rank, rate, shuffle, solve,
        },
        read::read,
        solver::Solver,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
