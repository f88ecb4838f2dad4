//! The WebAssembly half of the JavaScript package. It is private: lib/ wraps it in plain values. A grid crosses as
//! the bytes of its numbers, and an answer with many parts as JSON.

mod editing;
mod line;
mod puzzle;
mod questions;
mod sequences;
mod setting;

use std::fmt::Display;

use js_sys::Error;

fn invalid(error: impl Display) -> Error {
    Error::new(&error.to_string())
}

fn unanswered(error: sudoku_chain::Error) -> Error {
    if !matches!(error, sudoku_chain::Error::OutOfBudget) {
        return invalid(error);
    }
    let error = Error::new("the time ran out before the answer was known");
    error.set_name("TimeoutError");
    error
}
