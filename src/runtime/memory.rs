//! Living within a limit such as `ulimit -v`. A heap that runs out ends the process, so threads
//! are rationed, and a large table is asked for only if there is room.

use std::fs;
use std::sync::{LazyLock, Mutex};

use super::Error;

/// The address space to allow for a worker. glibc reserves 64 MiB for each thread's heap, and
/// there may be two more threads for each worker: one that helps it, and one that mostly sleeps.
const WORKER_BYTES: usize = 200 << 20;

/// What a table must leave free for all the small allocations.
const HEADROOM: usize = 16 << 20;

/// Linux's names for each limit, and for the use that counts against it.
const LIMITED: [(&str, &str); 2] = [("Max address space", "VmSize:"), ("Max data size", "VmData:")];

static FIRST_ROOM: LazyLock<Option<usize>> = LazyLock::new(room);

/// The bytes that were free when this was first asked, or `None` if there is no limit.
pub(crate) fn allowance() -> Option<usize> {
    *FIRST_ROOM
}

/// How many threads may work at once.
pub(crate) fn max_workers() -> usize {
    allowance().map_or(usize::MAX, |bytes| (bytes / WORKER_BYTES).max(1))
}

/// An empty vector with room for `length` items, unless that would leave too little.
pub(crate) fn table<T>(length: usize) -> Result<Vec<T>, Error> {
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _alone = allowance().map(|_| ONE_AT_A_TIME.lock());
    let needed = length.saturating_mul(size_of::<T>()).saturating_add(HEADROOM);
    if allowance().is_some() && room().is_some_and(|bytes| bytes < needed) {
        return Err(Error::NoMemory);
    }
    let mut table = Vec::new();
    table.try_reserve_exact(length).map_err(|_| Error::NoMemory)?;
    Ok(table)
}

/// The bytes that are free now, or `None` if no limit is known.
fn room() -> Option<usize> {
    let limits = fs::read_to_string("/proc/self/limits").ok()?;
    let room_under = |(limit, used)| {
        let limit = number_after(limit, &limits)?;
        let kibibytes = number_after(used, &fs::read_to_string("/proc/self/status").ok()?)?;
        Some(limit.saturating_sub(kibibytes << 10))
    };
    LIMITED.into_iter().filter_map(room_under).min()
}

fn number_after(name: &str, text: &str) -> Option<usize> {
    text.split_once(name)?.1.split_whitespace().next()?.parse().ok()
}
