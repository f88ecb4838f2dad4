//! The jobs that wait for a worker, in a queue of bounded length.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::{Job, MAX_RUN};
use crate::chain::Reservation;
use crate::model::Shape;

/// The feeder waits while so many jobs are queued, until half of them are gone.
const CAPACITY: usize = 8 * MAX_RUN;

/// What a job above 9×9 counts as, for its memory.
const LARGE_WEIGHT: usize = 16;

pub(super) struct Queue<J> {
    state: Mutex<State<J>>,
    filled: Condvar,
    drained: Condvar,
}

struct State<J> {
    jobs: VecDeque<J>,
    weight: usize,
    next_turn: u64,
    closed: bool,
}

/// A run's place in the output, and the stacks that it may use.
pub(super) struct Claim {
    pub turn: u64,
    _stacks: Option<Reservation>,
}

fn is_large(job: &impl Job) -> bool {
    job.puzzle().is_some_and(|puzzle| puzzle.shape().side() > Shape::CLASSIC.side())
}

fn weight(job: &impl Job) -> usize {
    if is_large(job) { LARGE_WEIGHT } else { 1 }
}

impl<J: Job> Queue<J> {
    pub fn new() -> Self {
        let state = State { jobs: VecDeque::new(), weight: 0, next_turn: 0, closed: false };
        Self { state: Mutex::new(state), filled: Condvar::new(), drained: Condvar::new() }
    }

    fn lock(&self) -> MutexGuard<'_, State<J>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn push(&self, group: Vec<J>) {
        let added: usize = group.iter().map(weight).sum();
        let mut state = self.lock();
        if state.weight >= CAPACITY {
            let waited = self.drained.wait_while(state, |state| state.weight > CAPACITY / 2);
            state = waited.unwrap_or_else(PoisonError::into_inner);
        }
        if !state.closed {
            state.jobs.extend(group);
            state.weight += added;
            self.filled.notify_all();
        }
    }

    /// Moves the next run into `run`: up to `most` small jobs, or one large one.
    pub fn claim(&self, most: usize, wait: bool, run: &mut Vec<J>) -> Option<Claim> {
        let is_idle = |state: &mut State<J>| wait && state.jobs.is_empty() && !state.closed;
        let mut state =
            self.filled.wait_while(self.lock(), is_idle).unwrap_or_else(PoisonError::into_inner);
        let first = state.jobs.front()?;
        // Reserved under the lock, hence in turn: a later run could otherwise hold the stacks
        // while it waits to write, and an earlier one wait for them.
        let large = first.puzzle().filter(|_| is_large(first));
        let stacks = large.map(|puzzle| Reservation::wait_for(puzzle.shape().area()));
        let small = state.jobs.iter().take(most).take_while(|&job| !is_large(job)).count();
        run.extend(state.jobs.drain(..small.max(1)));
        let before = state.weight;
        state.weight -= if small == 0 { LARGE_WEIGHT } else { small };
        if before > CAPACITY / 2 && state.weight <= CAPACITY / 2 {
            self.drained.notify_all();
        }
        state.next_turn += 1;
        Some(Claim { turn: state.next_turn - 1, _stacks: stacks })
    }

    /// No more jobs will come.
    pub fn close(&self) {
        self.lock().closed = true;
        self.filled.notify_all();
    }

    /// Closes the queue and drops the jobs in it.
    pub fn abandon(&self) {
        let mut state = self.lock();
        state.jobs.clear();
        (state.weight, state.closed) = (0, true);
        self.filled.notify_all();
        self.drained.notify_all();
    }

    pub fn is_closed(&self) -> bool {
        self.lock().closed
    }
}
