//! An enumeration that any thread, or a forked child, may carry on. What a call finds but cannot return stays
//! for the next, so a time-out or Ctrl-C loses nothing.

use std::collections::VecDeque;
use std::io::Read;
use std::sync::{Mutex, MutexGuard, PoisonError, TryLockError};
use std::thread;
use std::time::{Duration, Instant};

use numpy::PyReadwriteArray1;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use sudoku_chain::{Error, Grid, Order, Span};

use crate::errors::{invalid, unanswered};
use crate::patience::Patience;
use crate::puzzle::Puzzle;
use crate::questions::span;
use crate::solver::{Solver, deadline_in, in_time};
use crate::worker::{Plan, Reply, Request, Worker};

/// The time between looks at whether another thread is done with the chain.
const TURN: Duration = Duration::from_micros(200);

#[pyclass(frozen, module = "sudoku_chain._native")]
pub struct Chain {
    #[pyo3(get)]
    is_lex: bool,
    area: usize,
    deadline: Option<Instant>,
    state: Mutex<State>,
    /// The last grid that was handed over. It is apart, so that a signal handler can pickle during a search.
    last: Mutex<Vec<u8>>,
}

struct State {
    plan: Plan,
    is_lex: bool,
    worker: Option<Worker>,
    has_ended: bool,
    /// Numbers that are found, and not yet handed over.
    waiting: VecDeque<u8>,
    /// How many have been handed over.
    handed: usize,
    /// How many a new worker will find again.
    repeated: usize,
}

#[pymethods]
impl Chain {
    #[new]
    fn new(
        solver: &Solver,
        own: &Puzzle,
        skip: Option<u128>,
        after: Option<&[u8]>,
        shard: Option<(u32, u32)>,
        distinct: bool,
    ) -> PyResult<Self> {
        let mut part = span(shard, distinct)?;
        let order = solver.options.enumerate(&own.puzzle).map_err(unanswered)?.order();
        // A shard and the distinct solutions have no other order.
        let is_lex = order == Order::Lex || part != Span::new();
        if !is_lex && (skip.is_some() || after.is_some()) {
            return Err(invalid(
                "skip and after need order='lex', which is not the default at this size; \
                 give it to the run that they continue too",
            ));
        }
        part = part.skip(skip.unwrap_or(0));
        if let Some(numbers) = after {
            let grid = Some(own.grid(numbers)?).filter(|grid| own.puzzle.is_solved_by(grid));
            part = part.after(grid.ok_or_else(|| invalid(Error::NotASolution))?);
        }
        let span = (skip.is_some() || part != Span::new()).then_some(part);
        let plan = Plan { solver: solver.options.clone(), puzzle: own.puzzle.clone(), span };
        let (waiting, last) = Default::default();
        let state =
            State { plan, is_lex, worker: None, has_ended: false, waiting, handed: 0, repeated: 0 };
        Ok(Self {
            is_lex,
            area: own.puzzle.shape().area(),
            deadline: solver.deadline,
            state: state.into(),
            last,
        })
    }

    fn next<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyBytes>>> {
        let mut numbers = vec![0; self.area];
        let length = self.hand_over(py, &mut numbers, self.deadline)?;
        Ok((length > 0).then(|| PyBytes::new(py, &numbers)))
    }

    /// Fills an array with as many grids as it holds or are left, and gives their number.
    fn fill(
        &self,
        py: Python,
        mut array: PyReadwriteArray1<u8>,
        timeout: Option<f64>,
    ) -> PyResult<usize> {
        let deadline = self.deadline.into_iter().chain(deadline_in(timeout)).min();
        Ok(self.hand_over(py, array.as_slice_mut()?, deadline)? / self.area)
    }

    /// The last grid that was handed over, or nothing.
    fn last(&self) -> Vec<u8> {
        self.last_mut().clone()
    }
}

impl Chain {
    fn last_mut(&self) -> MutexGuard<'_, Vec<u8>> {
        self.last.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits for any other thread's call, but not past the deadline or Ctrl-C.
    fn state(&self, py: Python, deadline: Option<Instant>) -> PyResult<MutexGuard<'_, State>> {
        loop {
            match self.state.try_lock() {
                Ok(state) => return Ok(state),
                Err(TryLockError::Poisoned(error)) => return Ok(error.into_inner()),
                Err(TryLockError::WouldBlock) => py.detach(|| thread::sleep(TURN)),
            }
            py.check_signals()?;
            in_time(deadline)?;
        }
    }

    fn hand_over(&self, py: Python, out: &mut [u8], deadline: Option<Instant>) -> PyResult<usize> {
        let state = &mut *self.state(py, deadline)?;
        if !state.has_ended || !state.waiting.is_empty() {
            in_time(deadline)?;
        }
        let mut length = state.take_waiting(out);
        let mut outcome = Ok(());
        if length < out.len()
            && !state.has_ended
            && state.worker.is_none()
            && state.handed + length == 0
        {
            length = py.detach(|| state.take_all_at_once(out));
        }
        if length < out.len() && !state.has_ended {
            let last = self.last();
            outcome = Patience::new(py).and_then(|patience| {
                py.detach(|| state.search(out, &mut length, &last, patience, deadline))
            });
        }
        // A signal that is pending would be raised as soon as this returns, and take the grids with it.
        if let Err(error) = outcome.and_then(|()| py.check_signals()) {
            let later = std::mem::take(&mut state.waiting);
            state
                .waiting
                .try_reserve(length + later.len())
                .map_err(|_| unanswered(Error::NoMemory))?;
            state.waiting.extend(out[..length].iter().chain(&later));
            return Err(error);
        }
        if length > 0 {
            state.handed += length;
            out[length - self.area..length].clone_into(&mut self.last_mut());
        }
        Ok(length)
    }
}

impl State {
    fn take_waiting(&mut self, out: &mut [u8]) -> usize {
        let length = self.waiting.len().min(out.len());
        self.waiting.read_exact(&mut out[..length]).expect("so many are waiting");
        length
    }

    /// Fills `out` if the whole sequence is short enough to need no worker.
    fn take_all_at_once(&mut self, out: &mut [u8]) -> usize {
        if let Some(all) = self.plan.at_once() {
            self.waiting = all.into();
            self.has_ended = true;
        }
        self.take_waiting(out)
    }

    /// Goes on filling `out` from `length`. Nothing may be waiting.
    fn search(
        &mut self,
        out: &mut [u8],
        length: &mut usize,
        last: &[u8],
        mut patience: Patience,
        deadline: Option<Instant>,
    ) -> PyResult<()> {
        let worker = self.worker_after(last, &out[..*length])?;
        worker.ask(Request {
            wanted: self.repeated + out.len() - *length,
            budget: patience.budget(deadline),
        });
        let ending = loop {
            match patience.receive(&worker.replies) {
                Some(Reply::Numbers(chunk)) => {
                    let (old, new) = chunk.split_at(self.repeated.min(chunk.len()));
                    let (now, later) = new.split_at(new.len().min(out.len() - *length));
                    out[*length..][..now.len()].copy_from_slice(now);
                    (*length, self.repeated) = (*length + now.len(), self.repeated - old.len());
                    self.waiting.extend(later);
                }
                Some(Reply::End(ending)) => break ending.map_err(unanswered),
                None => break Err(PyRuntimeError::new_err("the chain's thread has failed")),
            }
        };
        self.has_ended = matches!(ending, Ok(true));
        if self.has_ended {
            worker.stop()
        } else {
            self.worker = Some(worker)
        }
        patience.end().and(ending.map(drop))
    }

    /// The worker, which is new at first and in a forked child. It goes on after the `last` grid handed over, and
    /// then after `in_hand`.
    fn worker_after(&mut self, last: &[u8], in_hand: &[u8]) -> PyResult<Worker> {
        match self.worker.take() {
            Some(worker) if worker.is_here() => return Ok(worker),
            Some(worker) => worker.stop(),
            None => {}
        }
        let (mut plan, shape) = (self.plan.clone(), self.plan.puzzle.shape());
        let last = in_hand.rchunks(shape.area()).next().unwrap_or(last);
        // No other order can start from a grid, so it is walked again.
        self.repeated = if self.is_lex { 0 } else { self.handed + in_hand.len() };
        if self.is_lex
            && let Ok(last) = Grid::from_slice(shape, last)
        {
            plan.span = Some(plan.span.unwrap_or_default().skip(0).after(last));
        }
        Ok(Worker::start(plan)?)
    }
}

impl Drop for State {
    fn drop(&mut self) {
        if let Some(worker) = self.worker.take() {
            worker.stop();
        }
    }
}
