//! Ctrl-C, or a scheduler's request to stop. Every command then ends on a whole result.
//!
//! Most just stop printing. One that has more to say, such as how to continue, [leaves that to its
//! work](leave_to_work), whose budgets the signal [ends](ending).

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};
use sudoku_chain::Budget;

const POLL: Duration = Duration::from_millis(100);

/// A signal this soon after the first is the same request: GNU `timeout` sends two.
const ECHO: Duration = Duration::from_secs(1);

/// What shells report for a process that Ctrl-C ended.
const EXIT_CODE: i32 = 130;

static IS_REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static IS_CTRL_C: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Set where the work sees to a signal. It gives the message for one that comes while none is owed.
static FAREWELL: OnceLock<Box<dyn Fn() -> String + Send + Sync>> = OnceLock::new();

/// Work that is taken on and not yet printed.
static OWED: AtomicUsize = AtomicUsize::new(0);

/// From now on a signal is a request to stop, and a later one ends the process. Whoever writes holds the lock of
/// `output`, so that `finish` comes between two results.
pub fn catch<T: Send + 'static>(output: Arc<Mutex<T>>, finish: fn(&mut T)) {
    let next_kills = Arc::new(AtomicBool::new(false));
    let armed = Arc::clone(&next_kills);
    // If any of this fails, signals keep their default, which only ends the process less tidily.
    if thread::Builder::new().spawn(move || watch(&armed, &output, finish)).is_ok() {
        let _ = flag::register(SIGINT, Arc::clone(&IS_CTRL_C));
        for signal in [SIGINT, SIGTERM] {
            let _ = flag::register_conditional_default(signal, Arc::clone(&next_kills))
                .and_then(|_| flag::register(signal, Arc::clone(&IS_REQUESTED)));
        }
    }
}

pub fn leave_to_work(farewell: impl Fn() -> String + Send + Sync + 'static) {
    FAREWELL.get_or_init(|| Box::new(farewell));
}

pub fn is_requested() -> bool {
    IS_REQUESTED.load(Ordering::Relaxed)
}

/// Whether a signal has come that no work will see to.
pub fn is_due() -> bool {
    is_requested() && FAREWELL.get().is_none()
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

/// A shell stops its loop only if a command has died by Ctrl-C.
pub fn exit() -> ! {
    if IS_CTRL_C.load(Ordering::Relaxed) {
        let _ = low_level::emulate_default_handler(SIGINT);
    }
    std::process::exit(EXIT_CODE)
}

/// Ends the process if nothing else does, as while a search goes on or input is awaited.
fn watch<T>(next_kills: &AtomicBool, output: &Mutex<T>, finish: fn(&mut T)) {
    while !is_requested() {
        thread::sleep(POLL);
    }
    let requested = Instant::now();
    let is_idle = || is_due() || OWED.load(Ordering::SeqCst) == 0;
    loop {
        thread::sleep(POLL);
        next_kills.store(requested.elapsed() >= ECHO, Ordering::SeqCst);
        // A write that is stuck holds the lock.
        let Some(mut output) = output.try_lock().ok().filter(|_| is_idle()) else { continue };
        let message = FAREWELL.get().map(|farewell| farewell()).unwrap_or_default();
        if is_idle() {
            next_kills.store(true, Ordering::SeqCst);
            finish(&mut output);
            let _ = io::stderr().write_all(message.as_bytes());
            exit();
        }
    }
}
