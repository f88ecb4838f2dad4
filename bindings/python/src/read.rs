//! Puzzles from text.

use std::ffi::CString;
use std::path::PathBuf;

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyUserWarning, PyValueError};
use pyo3::prelude::*;
use sudoku_chain::{Entry, ReadError, Reader, Shape, Unread};

use crate::errors::invalid;
use crate::puzzle::{BoxSize, Puzzle, parsed};
use crate::solver::Solver;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Hints {
    side: Option<usize>,
    box_size: Option<BoxSize>,
    rules: Vec<String>,
    symbols: Option<String>,
    form: Option<String>,
    file_name: Option<PathBuf>,
}

impl Hints {
    fn reader(self, text: &[u8]) -> PyResult<Reader<'_>> {
        // The reader's own check would hold the GIL, and know nothing of the time-out.
        let mut reader = Reader::new(text).ignore_unread(true).rules(parsed(&self.rules)?);
        if let Some(side) = self.side {
            reader = reader.side(side);
        }
        if let Some((rows, columns)) = self.box_size {
            reader = reader.shape(Shape::new(rows, columns).map_err(invalid)?);
        }
        if let Some(symbols) = self.symbols {
            reader = reader.symbols(symbols.parse().map_err(invalid)?);
        }
        if let Some(form) = self.form {
            reader = reader.form(form.parse().map_err(invalid)?);
        }
        if let Some(name) = self.file_name {
            reader = reader.file_name(name);
        }
        Ok(reader)
    }
}

/// Up to `limit` items of a text: each a puzzle, or the message of an error. The reader's notes
/// become warnings. Without a solver, unread rules are kept and not checked.
#[pyfunction]
pub fn read(
    py: Python,
    solver: Option<&Solver>,
    text: &[u8],
    hints: Hints,
    limit: usize,
) -> PyResult<Vec<Py<PyAny>>> {
    let item = |reading: Result<Entry, ReadError>| {
        py.check_signals()?;
        let mut entry = match reading {
            Ok(entry) => entry,
            Err(error) => return error.to_string().into_py_any(py),
        };
        let line = entry.line;
        match solver.map(|solver| settle_unread(py, solver, &mut entry)) {
            Some(Err(error)) if error.is_instance_of::<PyValueError>(py) => {
                return format!("line {line}: {}", error.value(py)).into_py_any(py);
            }
            Some(Err(error)) => return Err(error),
            Some(Ok(())) | None => {}
        }
        for note in &entry.notes {
            warn(py, &format!("line {line}: {note}"))?;
        }
        Puzzle::from(entry).into_py_any(py)
    };
    hints.reader(text)?.take(limit).map(item).collect()
}

/// Drops the unread rules if the caller said to. Otherwise they must not change the answer.
fn settle_unread(py: Python, solver: &Solver, entry: &mut Entry) -> PyResult<()> {
    solver.check_unread(py, &entry.puzzle, &entry.unread)?;
    if solver.ignores_unread {
        entry.unread = Unread::NONE;
    } else if !entry.unread.is_empty() {
        entry.notes.push(entry.unread.note());
    }
    Ok(())
}

fn warn(py: Python, message: &str) -> PyResult<()> {
    PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(message.replace('\0', " "))?, 2)
}
