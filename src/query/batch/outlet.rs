//! Output in turn. The worker whose turn it is writes straight to the sink; others park their
//! parcels, and wait once too many are parked.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Deref, DerefMut};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::{fmt, mem};

use super::shelf::{Append, Shelf};

const MAX_PARKED: usize = 128;

/// Where a job of a [batch](crate::Solver::batch) puts its results. It dereferences to the parcel
/// being filled, which is sent on by itself soon after the job ends.
pub struct Outlet<'a, P> {
    parcel: P,
    turn: u64,
    post: &'a dyn Post<P>,
    /// Where earlier results of this turn lie, if they are not in the parcel.
    shelf: Option<(Arc<Shelf<P>>, Append<P>)>,
}

impl<'a, P: Default> Outlet<'a, P> {
    pub(super) fn new(post: &'a dyn Post<P>, append: Option<Append<P>>) -> Self {
        let shelf = append.map(|append| (post.new_shelf(), append));
        Self { parcel: P::default(), turn: 0, post, shelf }
    }

    /// Sends the parcel on now, so that a job with much output runs in flat memory. It may wait
    /// for earlier jobs. `Break` means that the batch has stopped, and so should the job.
    pub fn send(&mut self) -> ControlFlow<()> {
        self.send_all(false)
    }

    pub(super) fn post(&self) -> &'a dyn Post<P> {
        self.post
    }

    pub(super) fn begin(&mut self, turn: u64) {
        self.turn = turn;
    }

    pub(super) fn end(&mut self) -> ControlFlow<()> {
        self.send_all(true)
    }

    /// Leaves the results so far where [`Turns::collect`] can reach them.
    pub(super) fn shelve(&mut self) {
        if let Some((shelf, append)) = &self.shelf {
            shelf.add(self.turn, &mut self.parcel, *append);
        }
    }

    fn send_all(&mut self, ends_turn: bool) -> ControlFlow<()> {
        if let Some((shelf, append)) = &self.shelf {
            shelf.take_back(&mut self.parcel, *append);
        }
        self.post.send(self.turn, &mut self.parcel, ends_turn)
    }
}

impl<P> Deref for Outlet<'_, P> {
    type Target = P;

    fn deref(&self) -> &P {
        &self.parcel
    }
}

impl<P> DerefMut for Outlet<'_, P> {
    fn deref_mut(&mut self) -> &mut P {
        &mut self.parcel
    }
}

impl<P> fmt::Debug for Outlet<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Outlet").finish_non_exhaustive()
    }
}

/// [`Turns`] without the lifetime of its sink, which keeps [`Outlet`] to one.
pub(super) trait Post<P> {
    fn send(&self, turn: u64, parcel: &mut P, ends_turn: bool) -> ControlFlow<()>;
    fn new_shelf(&self) -> Arc<Shelf<P>>;
    fn stop(&self);
    fn is_stopped(&self) -> bool;
}

type Sink<'a, P> = &'a mut (dyn FnMut(&mut P) -> ControlFlow<()> + Send);

pub(super) struct Turns<'a, P> {
    state: Mutex<State<'a, P>>,
    advanced: Condvar,
    stopped: AtomicBool,
}

struct State<'a, P> {
    sink: Sink<'a, P>,
    current: u64,
    /// By turn and then by arrival; the flag marks a turn's last parcel.
    parked: BTreeMap<(u64, u64), (P, bool)>,
    arrivals: u64,
    shelves: Vec<Arc<Shelf<P>>>,
}

impl<'a, P> Turns<'a, P> {
    pub fn new(sink: Sink<'a, P>) -> Self {
        let state =
            State { sink, current: 0, parked: BTreeMap::new(), arrivals: 0, shelves: Vec::new() };
        Self { state: Mutex::new(state), advanced: Condvar::new(), stopped: AtomicBool::new(false) }
    }

    fn lock(&self) -> MutexGuard<'_, State<'a, P>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<P: Default> Turns<'_, P> {
    /// Writes what the worker whose turn it is has shelved. That worker's next parcel needs the
    /// lock, and so cannot overtake.
    pub fn collect(&self) {
        let mut state = self.lock();
        if !self.is_stopped()
            && let Some(mut parcel) =
                state.shelves.iter().find_map(|shelf| shelf.collect(state.current))
            && (state.sink)(&mut parcel).is_break()
        {
            self.stopped.store(true, Ordering::Relaxed);
            self.advanced.notify_all();
        }
    }
}

impl<P> State<'_, P> {
    /// Writes a parcel of the current turn, and then whatever was parked behind it.
    fn deliver(&mut self, parcel: &mut P, ends_turn: bool) -> ControlFlow<()> {
        (self.sink)(parcel)?;
        self.current += u64::from(ends_turn);
        while let Some(next) = self.parked.first_entry().filter(|next| next.key().0 == self.current)
        {
            let (mut parcel, ends_turn) = next.remove();
            (self.sink)(&mut parcel)?;
            self.current += u64::from(ends_turn);
        }
        ControlFlow::Continue(())
    }
}

impl<P: Default> Post<P> for Turns<'_, P> {
    fn send(&self, turn: u64, parcel: &mut P, ends_turn: bool) -> ControlFlow<()> {
        let must_wait = |state: &mut State<P>| {
            state.current != turn && state.parked.len() >= MAX_PARKED && !self.is_stopped()
        };
        let mut state = self
            .advanced
            .wait_while(self.lock(), must_wait)
            .unwrap_or_else(PoisonError::into_inner);
        if self.is_stopped() {
            return ControlFlow::Break(());
        }
        if state.current != turn {
            state.arrivals += 1;
            let key = (turn, state.arrivals);
            state.parked.insert(key, (mem::take(parcel), ends_turn));
            return ControlFlow::Continue(());
        }
        let was_full = state.parked.len() >= MAX_PARKED;
        let flow = state.deliver(parcel, ends_turn);
        if flow.is_break() {
            self.stopped.store(true, Ordering::Relaxed);
        }
        if was_full {
            self.advanced.notify_all();
        }
        flow
    }

    fn new_shelf(&self) -> Arc<Shelf<P>> {
        let shelf = Arc::default();
        self.lock().shelves.push(Arc::clone(&shelf));
        shelf
    }

    fn stop(&self) {
        let _no_missed_wakeup = self.lock();
        self.stopped.store(true, Ordering::Relaxed);
        self.advanced.notify_all();
    }

    fn is_stopped(&self) -> bool {
        self.stopped.load(Ordering::Relaxed)
    }
}
