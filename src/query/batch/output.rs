//! The end of a batch's pipeline. It has no thread of its own: whoever has added a parcel writes all that are due.

use std::mem;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use crate::runtime::lock;
use crate::runtime::pipeline::{Received, Results, Stopped};

/// Moves the second parcel's contents to the end of the first.
pub(in crate::query) type Append<P> = fn(&mut P, &mut P);

/// The results of a run's finished jobs, where they can be reached while its next job goes on. `true` if
/// there are any.
pub(super) type Finished<P> = Arc<Mutex<(P, bool)>>;

pub(super) enum Delivery<P> {
    /// A run of a prompt batch begins with this.
    Finished(Finished<P>),
    Parcel(P),
}

/// [`Output`] without the lifetime of its sink, which keeps [`Outlet`](super::Outlet) to one.
pub(super) trait Writer<P> {
    /// Writes the parcels that are due, and gives an empty one.
    fn write_due(&self) -> Result<P, Stopped>;
}

pub(super) struct Output<'a, P> {
    /// `None` once the batch has stopped. Workers who wait to send then find their channels closed.
    open: Mutex<Option<Open<'a, P>>>,
    is_stopped: AtomicBool,
}

struct Open<'a, P> {
    results: Results<Delivery<P>>,
    sink: &'a mut (dyn FnMut(&mut P) -> ControlFlow<()> + Send),
    /// That of the run whose turn it is, or of an earlier one, which is then empty.
    finished: Option<Finished<P>>,
    spare: Vec<P>,
}

impl<'a, P: Default> Output<'a, P> {
    pub fn new(
        results: Results<Delivery<P>>,
        sink: &'a mut (dyn FnMut(&mut P) -> ControlFlow<()> + Send),
    ) -> Self {
        let open = Open { results, sink, finished: None, spare: Vec::new() };
        Self { open: Mutex::new(Some(open)), is_stopped: AtomicBool::new(false) }
    }

    /// Also writes what the run whose turn it is has finished. Its worker writes each parcel that it
    /// sends before it finishes more, so nothing overtakes.
    pub fn flush(&self) {
        let _ = self.while_open(|open| {
            open.write_due()?;
            let Some(finished) = &open.finished else { return ControlFlow::Continue(()) };
            let (mut parcel, has_any) = mem::take(&mut *lock(finished));
            if has_any { (open.sink)(&mut parcel) } else { ControlFlow::Continue(()) }
        });
    }

    pub fn stop(&self) {
        let _ = self.while_open(|_| ControlFlow::<(), ()>::Break(()));
    }

    #[inline]
    pub fn is_stopped(&self) -> bool {
        self.is_stopped.load(Ordering::Relaxed)
    }

    fn while_open<T>(
        &self,
        action: impl FnOnce(&mut Open<P>) -> ControlFlow<(), T>,
    ) -> Result<T, Stopped> {
        let mut open = lock(&self.open);
        let is_sound = !self.open.is_poisoned();
        let result =
            open.as_mut().filter(|_| is_sound).and_then(|open| action(open).continue_value());
        if result.is_none() {
            *open = None;
            self.is_stopped.store(true, Ordering::Relaxed);
        }
        result.ok_or(Stopped)
    }
}

impl<P: Default> Writer<P> for Output<'_, P> {
    fn write_due(&self) -> Result<P, Stopped> {
        self.while_open(|open| {
            open.write_due()?;
            ControlFlow::Continue(open.spare.pop().unwrap_or_default())
        })
    }
}

impl<P> Open<'_, P> {
    fn write_due(&mut self) -> ControlFlow<()> {
        loop {
            match self.results.receive(None) {
                Received::Result(Delivery::Finished(finished)) => self.finished = Some(finished),
                Received::Result(Delivery::Parcel(mut parcel)) => {
                    (self.sink)(&mut parcel)?;
                    self.spare.push(parcel);
                }
                Received::NotYet | Received::Finished => return ControlFlow::Continue(()),
                Received::Broken => return ControlFlow::Break(()),
            }
        }
    }
}
