//! Ctrl-C for searches off the main thread, which Python never tells.
//!
//! While there are any, a handler stands in for Python's own. It counts the presses and passes each on. It is
//! put in place anew for each search, since notebooks and prompts set theirs before every cell.

#![expect(
    unsafe_code,
    reason = "no library can take a signal back after Python has set its handler"
)]

use std::ffi::c_int;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::{mem, ptr};

use pyo3::prelude::*;

static PRESSES: AtomicUsize = AtomicUsize::new(0);

/// How many searches are listening, and the action to put back after the last.
static LISTENERS: Mutex<(usize, Option<libc::sigaction>)> = Mutex::new((0, None));

pub struct Listener {
    presses: usize,
}

impl Listener {
    /// `None` if the program has a handler of its own, and so may want its searches to finish.
    pub fn new(py: Python) -> PyResult<Option<Self>> {
        let signal = py.import("signal")?;
        let handler = signal.call_method1("getsignal", (libc::SIGINT,))?;
        if !handler.is(signal.getattr("default_int_handler")?) {
            return Ok(None);
        }
        let (count, replaced) = &mut *LISTENERS.lock().unwrap_or_else(PoisonError::into_inner);
        *count += 1;
        let current = exchange(None);
        if current.sa_sigaction != own_handler() {
            let mut own = current;
            own.sa_sigaction = own_handler();
            own.sa_flags &= !libc::SA_SIGINFO;
            *replaced = Some(exchange(Some(&own)));
        }
        Ok(Some(Self { presses: PRESSES.load(Ordering::Relaxed) }))
    }

    pub fn has_heard(&self) -> bool {
        PRESSES.load(Ordering::Relaxed) != self.presses
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        let (count, replaced) = &mut *LISTENERS.lock().unwrap_or_else(PoisonError::into_inner);
        *count -= 1;
        if *count == 0 && exchange(None).sa_sigaction == own_handler() {
            exchange(replaced.as_ref());
        }
    }
}

fn own_handler() -> libc::sighandler_t {
    extern "C" fn count_and_pass_on(_: c_int) {
        PRESSES.fetch_add(1, Ordering::Relaxed);
        // SAFETY: Python documents this as safe in a signal handler, and without the GIL.
        unsafe { pyo3::ffi::PyErr_SetInterrupt() }
    }
    count_and_pass_on as extern "C" fn(c_int) as libc::sighandler_t
}

/// Gives the action for Ctrl-C, and sets any new one.
fn exchange(new: Option<&libc::sigaction>) -> libc::sigaction {
    // SAFETY: zeros are a valid `sigaction`, and both pointers are valid or null. A new action is one that was
    // in place before, or has the handler above, which takes one argument and is safe at any moment.
    unsafe {
        let mut old = mem::zeroed();
        libc::sigaction(libc::SIGINT, new.map_or(ptr::null(), ptr::from_ref), &mut old);
        old
    }
}
