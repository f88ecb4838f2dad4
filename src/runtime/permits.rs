//! The count of threads at work, so that a batch and its long questions share the cores.

use std::cell::Cell;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

static WORKING: AtomicUsize = AtomicUsize::new(0);

/// More would only wait for the one thread that takes their results.
const MAX_PRODUCERS: usize = 32;

thread_local!(static IS_COUNTED: Cell<bool> = const { Cell::new(false) });

/// A place among the working threads.
pub(crate) struct Permit;

impl Permit {
    pub(super) fn take(threads: usize) -> Option<Self> {
        let one_more = |working| (working < threads).then_some(working + 1);
        WORKING.fetch_update(Relaxed, Relaxed, one_more).ok().map(|_| Self)
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        WORKING.fetch_sub(1, Relaxed);
    }
}

/// Places for threads that work while this one waits for them, as far as there are any.
pub(crate) fn for_producers(threads: usize) -> Vec<Permit> {
    let _at_work = AtWork::begin();
    std::iter::from_fn(|| Permit::take(threads.saturating_add(1))).take(MAX_PRODUCERS).collect()
}

/// Counts this thread as working, once however often it is asked, until it is dropped.
pub(crate) struct AtWork(Option<Permit>);

impl AtWork {
    pub fn begin() -> Self {
        Self(if IS_COUNTED.replace(true) { None } else { Permit::take(usize::MAX) })
    }
}

impl Drop for AtWork {
    fn drop(&mut self) {
        IS_COUNTED.set(self.0.is_none());
    }
}
