//! Ctrl-C, or a scheduler's request to stop, while grids stream: end on a whole grid.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

/// What shells report for a process that Ctrl-C ended.
pub const STATUS: u8 = 130;
const POLL: Duration = Duration::from_millis(100);

static IS_REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static STREAMS: AtomicUsize = AtomicUsize::new(0);

/// From now on the first signal sets the flag that is returned, and a second ends the process.
pub fn catch() -> Arc<AtomicBool> {
    let flag = || Arc::clone(&IS_REQUESTED);
    // If any of this fails, signals keep their default, which only ends the process less tidily.
    if std::thread::Builder::new().spawn(exit_when_idle).is_ok() {
        for signal in [SIGINT, SIGTERM] {
            let _ = flag::register_conditional_default(signal, flag())
                .and_then(|_| flag::register(signal, flag()));
        }
    }
    flag()
}

pub fn is_requested() -> bool {
    IS_REQUESTED.load(Ordering::Relaxed)
}

/// Runs a stream that will itself see to an interruption.
pub fn while_streaming<T>(stream: impl FnOnce() -> T) -> T {
    STREAMS.fetch_add(1, Ordering::SeqCst);
    let result = stream();
    STREAMS.fetch_sub(1, Ordering::SeqCst);
    result
}

pub fn exit() -> ! {
    std::process::exit(STATUS.into())
}

/// No stream sees the flag while the command waits for input.
fn exit_when_idle() {
    while !is_requested() {
        std::thread::sleep(POLL);
    }
    loop {
        std::thread::sleep(POLL);
        let _no_half_written_grid = io::stdout().lock();
        if STREAMS.load(Ordering::SeqCst) == 0 {
            exit();
        }
    }
}
