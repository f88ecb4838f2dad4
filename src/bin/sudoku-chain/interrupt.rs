//! Ctrl-C, or a scheduler's request to stop, while grids stream or a count runs: end on a whole result.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGABRT, SIGINT, SIGTERM};
use signal_hook::flag;
use sudoku_chain::Budget;

use crate::status::Status;

const POLL: Duration = Duration::from_millis(100);

/// A signal this soon after the first is the same request: GNU `timeout` sends two.
const ECHO: Duration = Duration::from_secs(1);

static IS_REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Work that is taken on and not yet printed. It will itself see to an interruption.
static OWED: AtomicUsize = AtomicUsize::new(0);

/// From now on a signal is a request to stop, and a later one ends the process. If no
/// work is owed then, the process ends with the message that `farewell` gives.
pub fn catch(farewell: impl Fn() -> String + Send + 'static) {
    let next_kills = Arc::new(AtomicBool::new(false));
    let armed = Arc::clone(&next_kills);
    // If any of this fails, signals keep their default, which only ends the process less tidily.
    if thread::Builder::new().spawn(move || exit_when_idle(&armed, farewell)).is_ok() {
        for signal in [SIGINT, SIGTERM] {
            let _ = flag::register_conditional_default(signal, Arc::clone(&next_kills))
                .and_then(|_| flag::register(signal, Arc::clone(&IS_REQUESTED)));
        }
    }
}

/// A heap that runs out says so and aborts, which this turns into the status of an error.
pub fn fail_on_abort() {
    let always = Arc::new(AtomicBool::new(true));
    let _ = flag::register_conditional_shutdown(SIGABRT, Status::Failed.code().into(), always);
}

pub fn is_requested() -> bool {
    IS_REQUESTED.load(Ordering::Relaxed)
}

/// A budget that a signal ends too.
pub fn ending(budget: Budget) -> Budget {
    budget.cancel_on(Arc::clone(&IS_REQUESTED))
}

pub fn owe(jobs: usize) {
    OWED.fetch_add(jobs, Ordering::SeqCst);
}

pub fn settle(jobs: usize) {
    OWED.fetch_sub(jobs, Ordering::SeqCst);
}

/// No work sees the flag while the command waits for input.
fn exit_when_idle(next_kills: &AtomicBool, farewell: impl Fn() -> String) {
    while !is_requested() {
        thread::sleep(POLL);
    }
    let (requested, is_idle) = (Instant::now(), || OWED.load(Ordering::SeqCst) == 0);
    loop {
        thread::sleep(POLL);
        next_kills.store(requested.elapsed() >= ECHO, Ordering::SeqCst);
        // A write that is stuck holds the lock, so it is only asked for when idle.
        if is_idle() {
            let _nothing_more_is_printed = io::stdout().lock();
            let message = farewell();
            if is_idle() {
                let _ = io::stderr().write_all(message.as_bytes());
                Status::Interrupted.exit();
            }
        }
    }
}
