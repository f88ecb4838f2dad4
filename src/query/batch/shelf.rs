//! Where a worker leaves finished results while it starts the next job, which may never end.

use std::mem;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Moves the second parcel's contents to the end of the first.
pub(in crate::query) type Append<P> = fn(&mut P, &mut P);

#[derive(Default)]
pub(super) struct Shelf<P>(Mutex<Contents<P>>);

#[derive(Default)]
struct Contents<P> {
    parcel: P,
    /// `None` while the parcel is empty.
    turn: Option<u64>,
}

impl<P: Default> Shelf<P> {
    fn lock(&self) -> MutexGuard<'_, Contents<P>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Empties `parcel` onto the shelf.
    pub fn add(&self, turn: u64, parcel: &mut P, append: Append<P>) {
        let mut shelf = self.lock();
        append(&mut shelf.parcel, parcel);
        shelf.turn = Some(turn);
    }

    /// Empties the shelf into the front of `parcel`.
    pub fn take_back(&self, parcel: &mut P, append: Append<P>) {
        let mut shelf = self.lock();
        if shelf.turn.take().is_some() {
            append(&mut shelf.parcel, parcel);
            mem::swap(&mut shelf.parcel, parcel);
        }
    }

    /// What is on the shelf, if it belongs to this turn.
    pub fn collect(&self, turn: u64) -> Option<P> {
        let mut shelf = self.lock();
        shelf.turn.take_if(|own| *own == turn)?;
        Some(mem::take(&mut shelf.parcel))
    }
}
