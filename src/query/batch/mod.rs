//! Many puzzles on many threads, with results in input order and memory bounded.
//!
//! The calling thread reads groups of jobs. Workers claim [`runs`] of neighbouring jobs from the
//! [pipeline](crate::runtime::pipeline), and whoever has just added to it writes what is due to the [`output`].

mod outlet;
mod output;
mod runs;

use std::borrow::Borrow;
use std::ops::ControlFlow;
use std::thread;
use std::time::Duration;

use crossbeam_channel::{Receiver, RecvTimeoutError, bounded};
use itertools::Itertools;

pub use self::outlet::Outlet;
use self::output::{Append, Delivery, Output};
use self::runs::{MAX_RUN, Run, Runs};
use crate::format::Entry;
use crate::model::Puzzle;
use crate::runtime::permits::AtWork;
use crate::runtime::pipeline::{Jobs, Lead, Stopped, pipeline};
use crate::runtime::{Instant, memory};

/// How long a run of jobs should take: long enough to hide the locks, short enough to share well.
const RUN_TIME: Duration = Duration::from_micros(500);

/// The groups that may wait for a worker.
const WAITING_GROUPS: usize = 4;

/// The runs, beyond one for each thread, that may wait for an earlier one, and the parcels of each.
const WAITING_RUNS: usize = 64;
const WAITING_PARCELS: usize = 16;

/// The longest that a prompt batch holds back a result.
const FLUSH_INTERVAL: Duration = Duration::from_millis(20);

/// An item of a [batch](crate::Solver::batch).
pub trait Job: Send {
    /// The puzzle that will be worked on, if any. A large one waits until there are stacks for it.
    fn puzzle(&self) -> Option<&Puzzle>;
}

impl Job for Puzzle {
    fn puzzle(&self) -> Option<&Puzzle> {
        Some(self)
    }
}

impl Job for Entry {
    fn puzzle(&self) -> Option<&Puzzle> {
        Some(&self.puzzle)
    }
}

impl<J: Job, E: Send> Job for Result<J, E> {
    fn puzzle(&self) -> Option<&Puzzle> {
        self.as_ref().ok()?.puzzle()
    }
}

struct Batch<'a, J, P> {
    jobs: Jobs<Runs<J>, Delivery<P>>,
    waiting_groups: Receiver<Vec<J>>,
    output: Output<'a, P>,
    work: &'a (dyn Fn(J, &mut Outlet<P>) + Sync),
    append: Option<Append<P>>,
}

/// With `append`, no result waits for a later job.
pub(super) fn batch<J: Job, P: Default + Send>(
    threads: usize,
    groups: &mut dyn Iterator<Item = Vec<J>>,
    work: &(dyn Fn(J, &mut Outlet<P>) + Sync),
    append: Option<Append<P>>,
    sink: &mut (dyn FnMut(&mut P) -> ControlFlow<()> + Send),
) {
    let (group_sender, waiting_groups) = bounded(WAITING_GROUPS);
    let lead =
        Lead { jobs: WAITING_RUNS + threads.min(MAX_RUN), results_of_a_job: WAITING_PARCELS };
    let (jobs, results) = pipeline(Runs::new(waiting_groups.clone()), lead);
    let batch = &Batch { jobs, waiting_groups, output: Output::new(results, sink), work, append };
    thread::scope(move |scope| {
        // The flusher runs until all copies of this are dropped.
        let (keeps_flushing, flushing) = bounded::<()>(0);
        let flush = move || {
            let _guard = StopOnPanic(batch);
            while flushing.recv_timeout(FLUSH_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                batch.output.flush();
            }
        };
        let is_held_back = append.is_some()
            && (memory::max_workers() == 1
                || thread::Builder::new().spawn_scoped(scope, flush).is_err());
        let max_run = if is_held_back { 1 } else { MAX_RUN };

        let mut own_run_length = 1;
        let mut job_count = 0;
        let mut workers = 0;
        for group in groups {
            job_count += group.len();
            while threads > 1 && workers < threads.min(job_count) {
                let keeps_flushing = keeps_flushing.clone();
                let worker = move || {
                    let _keeps_flushing = keeps_flushing;
                    batch.serve(&mut 1, max_run, true);
                };
                // With fewer threads than wished for, the batch is only slower.
                let Ok(_) = thread::Builder::new().spawn_scoped(scope, worker) else { break };
                workers += 1;
            }
            group_sender.send(group).expect("the batch holds a receiver");
            if workers == 0 {
                batch.serve(&mut own_run_length, max_run, false);
            }
            if batch.output.is_stopped() {
                break;
            }
        }
        drop(group_sender);
    });
}

impl<J: Job, P: Default + Send> Batch<'_, J, P> {
    /// Works until no job is waiting, or with `waits` until none will come.
    fn serve(&self, run_length: &mut usize, max_run: usize, waits: bool) {
        let _guard = StopOnPanic(self);
        let mut parcel = P::default();
        let mut serve_one = || {
            let claim = self.jobs.claim(|runs| runs.take(*run_length, waits))?;
            let Some((Run { jobs, stacks }, results)) = claim else { return Ok(false) };
            let start = Instant::now();
            let at_work = AtWork::begin();
            let mut outlet = Outlet::new(&self.output, results, &mut parcel, self.append)?;
            for job in jobs.into_iter().take_while(|_| !self.output.is_stopped()) {
                (self.work)(job, &mut outlet);
                outlet.end_job();
            }
            drop((stacks, at_work));
            *run_length = match start.elapsed() < RUN_TIME {
                true => max_run.min(2 * *run_length),
                false => run_length.div_ceil(2),
            };
            outlet.finish().map(|()| true)
        };
        loop {
            match serve_one() {
                Ok(true) => {}
                Ok(false) => return,
                Err(Stopped) => return self.stop(),
            }
        }
    }

    /// Frees all who wait: workers for their turn, and the calling thread for room.
    fn stop(&self) {
        self.output.stop();
        self.waiting_groups.try_iter().for_each(drop);
    }
}

struct StopOnPanic<'b, 'a, J: Job, P: Default + Send>(&'b Batch<'a, J, P>);

impl<J: Job, P: Default + Send> Drop for StopOnPanic<'_, '_, J, P> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.stop();
        }
    }
}

/// The result of `work` for each puzzle, in order.
pub(super) fn map<T: Send>(
    threads: usize,
    puzzles: impl IntoIterator<Item = impl Borrow<Puzzle>>,
    work: impl Fn(&Puzzle) -> T + Sync,
) -> Vec<T> {
    let groups = puzzles.into_iter().map(|puzzle| puzzle.borrow().clone()).chunks(MAX_RUN);
    let mut results = Vec::new();
    let work = |puzzle, parcel: &mut Outlet<Vec<T>>| parcel.push(work(&puzzle));
    batch(threads, &mut groups.into_iter().map(Vec::from_iter), &work, None, &mut |parcel| {
        results.append(parcel);
        ControlFlow::Continue(())
    });
    results
}
