//! One long question on several threads.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::budget::Budget;

/// A pool for each number of threads, so that the long questions of a batch share one.
static POOLS: Mutex<BTreeMap<usize, Arc<ThreadPool>>> = Mutex::new(BTreeMap::new());

fn pool(threads: usize) -> Option<Arc<ThreadPool>> {
    let mut pools = POOLS.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(pool) = pools.get(&threads) {
        return Some(Arc::clone(pool));
    }
    let pool = Arc::new(ThreadPoolBuilder::new().num_threads(threads).build().ok()?);
    pools.insert(threads, Arc::clone(&pool));
    Some(pool)
}

/// The result of `work` for each part, in order. A budget of steps keeps the work on one thread,
/// so that it runs out at the same place on every run.
pub(crate) fn map<P: Sync, T: Send>(
    parts: &[P],
    threads: usize,
    budget: &mut Budget,
    work: impl Fn(&P, &mut Budget) -> T + Sync,
) -> Vec<T> {
    let done = AtomicUsize::new(0);
    let work = |part, budget: &mut Budget| {
        let result = work(part, budget);
        // The last part reports 0, which means that no count is running.
        let done = (done.fetch_add(1, Ordering::Relaxed) + 1) % parts.len();
        budget.report_fraction(done as f32 / parts.len() as f32);
        result
    };
    let shared = budget.shared().filter(|_| threads > 1 && parts.len() > 1);
    match shared.and_then(|shared| Some((shared, pool(threads)?))) {
        Some((shared, pool)) => pool.install(|| {
            parts.par_iter().with_max_len(1).map(|part| work(part, &mut shared.clone())).collect()
        }),
        None => parts.iter().map(|part| work(part, budget)).collect(),
    }
}
