//! The process's stacks for links: a pool, since a fresh one costs as much as a hard puzzle, and a
//! cap, since each takes two of the limited memory mappings and running out of those is fatal.

use std::io;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Condvar, LazyLock, Mutex, MutexGuard, PoisonError};

use corosensei::stack::DefaultStack;

use crate::runtime::{lock, memory};

/// A panic with a backtrace needs 24 KiB; unoptimised vector kernels need far more.
const STACK_BYTES: usize = if cfg!(optimized) { 64 << 10 } else { 256 << 10 };

/// Idle stacks beyond this many go back to the system.
const MAX_IDLE: usize = 4096;

/// Stacks leave the pool so many at a time, to keep threads off its lock.
const HANDFUL: usize = 16;

/// Past a few stacks, this much address space must stay free: a heap that runs out aborts the
/// process, where a stack that cannot be had is only an error.
const HEADROOM: usize = 8 << 20;
const WITHOUT_HEADROOM: usize = 81;

/// The most stacks that may exist at once. An eighth of the mappings is left to everything else.
static CAP: LazyLock<AtomicUsize> = LazyLock::new(|| {
    const LINUX_DEFAULT: usize = 65_530;
    let setting = std::fs::read_to_string("/proc/sys/vm/max_map_count").ok();
    let mappings = setting.and_then(|text| text.trim().parse().ok()).unwrap_or(LINUX_DEFAULT);
    AtomicUsize::new(mappings / 8 * 7 / 2)
});

/// Lowers the number of stacks that the links of this process may have between them.
///
/// Each takes two memory mappings, and by default they may use seven eighths of those that the system
/// allows. An iterator past the limit gets [`Error::NoStack`](crate::Error::NoStack), and a
/// [batch](crate::Solver::batch) waits its turn.
pub fn limit_stacks(max: usize) {
    CAP.fetch_min(max, Relaxed);
}

struct Pool {
    idle: Vec<DefaultStack>,
    existing: usize,
    reserved: usize,
}

static POOL: Mutex<Pool> = Mutex::new(Pool { idle: Vec::new(), existing: 0, reserved: 0 });
static RESERVATION_ENDED: Condvar = Condvar::new();

fn pool() -> MutexGuard<'static, Pool> {
    lock(&POOL)
}

#[cfg(test)]
pub(super) fn existing() -> usize {
    pool().existing
}

/// One chain's stacks that are not in use. They return to the pool when it is dropped.
#[derive(Default)]
pub(super) struct Spares(Vec<DefaultStack>);

impl Spares {
    pub fn take(&mut self) -> io::Result<DefaultStack> {
        if let Some(stack) = self.0.pop() {
            return Ok(stack);
        }
        let mut pool = pool();
        if let Some(stack) = pool.idle.pop() {
            let kept = pool.idle.len().saturating_sub(HANDFUL - 1);
            self.0.extend(pool.idle.drain(kept..));
            return Ok(stack);
        }
        let cap = CAP.load(Relaxed);
        if pool.existing >= cap {
            let cause = format!("all {cap} that the limit on memory mappings allows are in use");
            return Err(io::Error::new(io::ErrorKind::OutOfMemory, cause));
        }
        if pool.existing % HANDFUL == HANDFUL - 1 && pool.existing > WITHOUT_HEADROOM {
            drop(DefaultStack::new(HEADROOM)?);
        }
        DefaultStack::new(STACK_BYTES).inspect(|_| pool.existing += 1)
    }

    pub fn put(&mut self, stack: DefaultStack) {
        self.0.push(stack);
    }
}

impl Drop for Spares {
    fn drop(&mut self) {
        if self.0.is_empty() {
            return;
        }
        let mut pool = pool();
        let surplus = (pool.idle.len() + self.0.len()).saturating_sub(MAX_IDLE);
        pool.idle.extend(self.0.drain(surplus..));
        pool.existing -= surplus;
        self.0.clear();
    }
}

/// A share of the cap. Work that reserves before it starts waits its turn instead of failing.
pub(crate) struct Reservation(usize);

impl Reservation {
    /// Blocks until a chain of so many links fits beside the other reservations, or is alone.
    pub fn wait_for(links: usize) -> Self {
        let stacks = links + HANDFUL;
        // Under a limit on memory, the threads' heaps may take the larger part.
        let affordable = memory::allowance().map_or(usize::MAX, |bytes| bytes / 4 / STACK_BYTES);
        let cap = || CAP.load(Relaxed).min(affordable);
        let crowded = |pool: &mut Pool| pool.reserved > 0 && pool.reserved + stacks > cap();
        let waited = RESERVATION_ENDED.wait_while(pool(), crowded);
        waited.unwrap_or_else(PoisonError::into_inner).reserved += stacks;
        Self(stacks)
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        pool().reserved -= self.0;
        RESERVATION_ENDED.notify_all();
    }
}
