//! One long question on several threads.
//!
//! No thread outlives its question, and the caller always works too. So a forked child, or a process
//! that may start no more threads, is only slower.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{iter, thread};

use super::Budget;
use super::permits::{AtWork, Permit};
use super::pipeline::{Lead, Received, pipeline};
use super::progress::Share;

/// For data that a panic cannot leave half changed.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The result of `work` for each part, in order. A budget of steps keeps the work on one thread,
/// so that it runs out at the same place on every run.
pub(crate) fn map<P: Sync, T: Send>(
    parts: &[P],
    threads: usize,
    budget: &mut Budget,
    work: impl Fn(&P, &mut Budget) -> T + Sync,
) -> Vec<T> {
    let lead = Lead { jobs: parts.len(), results_of_a_job: 1 };
    let (jobs, mut results) = pipeline(parts.iter(), lead);
    let do_next = |budget: &mut Budget| {
        let (part, results) = jobs.claim(Iterator::next).ok()??;
        results.send(work(part, budget)).and_then(|()| results.finish()).ok()
    };
    share_out(parts.len(), threads, budget, &do_next);
    let next = || match results.receive(None) {
        Received::Result(result) => Some(result),
        Received::NotYet | Received::Finished | Received::Broken => None,
    };
    iter::from_fn(next).collect()
}

/// Calls `do_next` until it gives `None`, here and on any threads that come free meanwhile.
fn share_out(
    part_count: usize,
    threads: usize,
    budget: &mut Budget,
    do_next: &(dyn Fn(&mut Budget) -> Option<()> + Sync),
) {
    let _at_work = AtWork::begin();
    let done = AtomicUsize::new(0);
    let outer = budget.share.take();
    let is_outermost = outer.is_none();
    let mut whole = outer.or_else(|| budget.progress.as_ref().map(Share::whole).map(Box::new));
    let share = whole.as_mut().map(|whole| Box::new(whole.divide(part_count)));
    let do_and_report = |budget: &mut Budget| {
        budget.share.clone_from(&share);
        do_next(budget)?;
        done.fetch_add(1, Relaxed);
        budget.share.take().into_iter().for_each(|rest| rest.report());
        Some(())
    };
    thread::scope(|scope| {
        let mut workers = 1;
        loop {
            while done.load(Relaxed) + workers < part_count
                && let Some(permit) = Permit::take(threads)
                && let Some(mut copy) = budget.shared()
                && let Ok(_) = thread::Builder::new().spawn_scoped(scope, move || {
                    let _permit = permit;
                    while do_and_report(&mut copy).is_some() {}
                })
            {
                workers += 1;
            }
            if do_and_report(budget).is_none() {
                break;
            }
        }
    });
    budget.share = whole;
    if let Some(whole) = budget.share.take_if(|_| is_outermost) {
        whole.end_count();
    }
}
