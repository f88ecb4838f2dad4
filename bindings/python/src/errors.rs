//! The library's errors as Python's.

use std::fmt::Display;

use pyo3::PyErr;
use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyTimeoutError, PyValueError};
use sudoku_chain::{Error, Forecast};

pub fn invalid(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

pub fn out_of_time(forecast: Option<Forecast>) -> PyErr {
    let outlook = forecast.map(|forecast| format!("; {forecast}")).unwrap_or_default();
    PyTimeoutError::new_err(format!("the time ran out before the answer was known{outlook}"))
}

pub fn samples_out_of_reach() -> PyErr {
    PyRuntimeError::new_err(
        "uniform samples are out of reach; approximate=True gives varied ones that are not uniform",
    )
}

pub fn unanswered(error: Error) -> PyErr {
    match error {
        Error::OutOfBudget => out_of_time(None),
        Error::NoStack(_) => PyMemoryError::new_err(error.to_string()),
        Error::NoMemory => PyMemoryError::new_err(
            "not enough memory for so many grids, or for the tables that count them",
        ),
        Error::OutOfReach | Error::NoSuchPuzzle { .. } => {
            PyRuntimeError::new_err(error.to_string())
        }
        Error::Unread { .. } => {
            invalid(format_args!("{error}; ignore_unread=True answers all the same"))
        }
        _ => invalid(error),
    }
}
