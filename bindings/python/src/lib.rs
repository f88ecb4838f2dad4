//! The native half of the Python package. It is private: the Python half checks arguments, makes
//! arrays and holds the documentation. A grid crosses between them as the bytes of its numbers.

mod bulk;
mod chain;
#[cfg(unix)]
mod ctrl_c;
mod errors;
mod generate;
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
        bulk::{canonical_many, count_many, rate_many, sample, solve_many},
        chain::Chain,
        generate::{generate, generate_arrays},
        puzzle::Puzzle,
        questions::{
            candidate_counts, candidate_counts_of, candidates, candidates_of, canonical, check,
            count, deduce, estimate, minimize, minimize_rules, rank, rate, redundant_clues,
            redundant_rules, shuffle, solve,
        },
        read::read,
        solver::Solver,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
