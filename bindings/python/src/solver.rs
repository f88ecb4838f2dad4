//! The options of one call, and how its question is asked.

use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{panic, thread};

use pyo3::prelude::*;
use sudoku_chain::{self as sc, Budget, Error, Unread};

use crate::errors::{invalid, unanswered};
use crate::patience::Patience;

/// Most questions take less than starting a thread does, so each is first tried for so long on the caller's.
const TRIAL: Duration = Duration::from_millis(1);

#[pyclass(frozen, module = "sudoku_chain._native")]
pub struct Solver {
    pub options: sc::Solver,
    pub deadline: Option<Instant>,
    pub ignores_unread: bool,
}

#[pymethods]
impl Solver {
    #[new]
    #[pyo3(signature = (timeout, threads, seed, order, engine, ignores_unread))]
    fn new(
        timeout: Option<f64>,
        threads: usize,
        seed: u64,
        order: Option<&str>,
        engine: &str,
        ignores_unread: bool,
    ) -> PyResult<Self> {
        let mut options =
            sc::Solver::new().threads(threads).seed(seed).engine(engine.parse().map_err(invalid)?);
        if let Some(order) = order {
            options = options.order(order.parse().map_err(invalid)?);
        }
        Ok(Self { options, deadline: deadline_in(timeout), ignores_unread })
    }

    pub fn check_time(&self) -> PyResult<()> {
        in_time(self.deadline)
    }
}

/// A time too long to reckon with never comes.
pub fn deadline_in(seconds: Option<f64>) -> Option<Instant> {
    Instant::now().checked_add(Duration::try_from_secs_f64(seconds?).ok()?)
}

pub fn in_time(deadline: Option<Instant>) -> PyResult<()> {
    match deadline {
        Some(deadline) if deadline <= Instant::now() => Err(unanswered(Error::OutOfBudget)),
        _ => Ok(()),
    }
}

impl Solver {
    /// Raises if the unread rules could change an answer, unless the caller ignores them.
    pub fn check_unread(&self, py: Python, puzzle: &sc::Puzzle, unread: &Unread) -> PyResult<()> {
        if self.ignores_unread || unread.is_empty() {
            return Ok(());
        }
        // Many quick checks would each end within their trial.
        self.check_time()?;
        self.ask(py, |solver, _| solver.check_unread(puzzle, unread))
    }

    /// Asks without the GIL, until the deadline or Ctrl-C. The question may be asked twice.
    pub fn ask<T: Send>(
        &self,
        py: Python,
        question: impl Fn(&sc::Solver, &Budget) -> Result<T, Error> + Sync,
    ) -> PyResult<T> {
        let within =
            |budget: Budget| question(&self.options.clone().budget(budget.clone()), &budget);
        match py.detach(|| within(Budget::new().deadline(Instant::now() + TRIAL))) {
            Err(Error::OutOfBudget) => {}
            answer => return answer.map_err(unanswered),
        }
        let mut patience = Patience::new(py)?;
        py.detach(|| {
            let (is_working, has_ended) = mpsc::channel::<()>();
            let budget = patience.budget(self.deadline);
            thread::scope(|scope| {
                let work = thread::Builder::new()
                    .spawn_scoped(scope, || (within(budget), drop(is_working)).0)?;
                patience.receive(&has_ended);
                let answer = work.join().unwrap_or_else(|panic| panic::resume_unwind(panic));
                patience.end().and(answer.map_err(unanswered))
            })
        })
    }
}
