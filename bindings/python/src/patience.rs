//! Waiting for another thread without the GIL. Python runs signal handlers only on its main thread, and only
//! when it is asked to, so long work goes elsewhere while the caller keeps asking.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

#[cfg(unix)]
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;
use sudoku_chain::Budget;

#[cfg(unix)]
use crate::ctrl_c::Listener;

/// The time between looks for Ctrl-C.
const INTERVAL: Duration = Duration::from_millis(50);

/// How the calling thread learns of Ctrl-C. Only the main one attaches to the interpreter for it, since
/// a daemon thread could find that shutting down.
enum Watch {
    MainThread,
    #[cfg(unix)]
    Listening(Listener),
    Deaf,
}

pub struct Patience {
    watch: Watch,
    cancel: Arc<AtomicBool>,
    looked: Instant,
    /// What a signal handler raised.
    interruption: Option<PyErr>,
}

impl Watch {
    fn for_this_thread(py: Python) -> PyResult<Self> {
        let threading = py.import("threading")?;
        let main = threading.call_method0("main_thread")?.getattr("ident")?;
        if main.eq(threading.call_method0("get_ident")?)? {
            return Ok(Self::MainThread);
        }
        #[cfg(unix)]
        if let Some(listener) = Listener::new(py)? {
            return Ok(Self::Listening(listener));
        }
        Ok(Self::Deaf)
    }

    fn interruption(&self) -> Option<PyErr> {
        match self {
            Self::MainThread => Python::try_attach(|py| py.check_signals())?.err(),
            #[cfg(unix)]
            Self::Listening(listener) => {
                listener.has_heard().then(|| PyKeyboardInterrupt::new_err(()))
            }
            Self::Deaf => None,
        }
    }
}

impl Patience {
    pub fn new(py: Python) -> PyResult<Self> {
        let watch = Watch::for_this_thread(py)?;
        Ok(Self { watch, cancel: Arc::default(), looked: Instant::now(), interruption: None })
    }

    /// A budget that ends at the deadline, or at an interruption.
    pub fn budget(&self, deadline: Option<Instant>) -> Budget {
        let budget = Budget::new().cancel_on(Arc::clone(&self.cancel));
        match deadline {
            Some(deadline) => budget.deadline(deadline),
            None => budget,
        }
    }

    /// The next message, even after an interruption, or `None` if the other thread is gone.
    pub fn receive<T>(&mut self, receiver: &Receiver<T>) -> Option<T> {
        loop {
            if self.interruption.is_none() && self.looked.elapsed() >= INTERVAL {
                self.interruption = self.watch.interruption();
                self.cancel.store(self.interruption.is_some(), Ordering::Relaxed);
                self.looked = Instant::now();
            }
            match receiver.recv_timeout(INTERVAL) {
                Err(RecvTimeoutError::Timeout) => {}
                message => return message.ok(),
            }
        }
    }

    /// Raises any interruption.
    pub fn end(self) -> PyResult<()> {
        self.interruption.map_or(Ok(()), Err)
    }
}
