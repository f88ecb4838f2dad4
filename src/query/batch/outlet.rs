//! A job's way to the output of its batch.

use std::ops::{ControlFlow, Deref, DerefMut};
use std::sync::Arc;
use std::{fmt, mem};

use super::output::{Append, Delivery, Finished, Writer};
use crate::runtime::lock;
use crate::runtime::pipeline::{JobResults, Stopped};

/// Where a job of a [batch](crate::Solver::batch) puts its results. It dereferences to the parcel
/// being filled, which is sent on by itself soon after the job ends.
pub struct Outlet<'a, P> {
    parcel: &'a mut P,
    results: JobResults<Delivery<P>>,
    writer: &'a dyn Writer<P>,
    /// In a prompt batch, the results of earlier jobs lie here and not in the parcel.
    finished: Option<(Finished<P>, Append<P>)>,
}

impl<'a, P: Default> Outlet<'a, P> {
    pub(super) fn new(
        writer: &'a dyn Writer<P>,
        results: JobResults<Delivery<P>>,
        parcel: &'a mut P,
        append: Option<Append<P>>,
    ) -> Result<Self, Stopped> {
        let finished = append.map(|append| (Finished::default(), append));
        if let Some((finished, _)) = &finished {
            results.send(Delivery::Finished(Arc::clone(finished)))?;
        }
        Ok(Self { parcel, results, writer, finished })
    }

    /// Sends the parcel on now, so that a job with much output runs in flat memory. It may wait
    /// for earlier jobs. `Break` means that the batch has stopped, and so should the job.
    pub fn send(&mut self) -> ControlFlow<()> {
        match self.post().and_then(|()| self.writer.write_due()) {
            Ok(empty) => {
                *self.parcel = empty;
                ControlFlow::Continue(())
            }
            Err(Stopped) => ControlFlow::Break(()),
        }
    }

    pub(super) fn end_job(&mut self) {
        if let Some((finished, append)) = &self.finished {
            let (parcel, has_any) = &mut *lock(finished);
            if mem::replace(has_any, true) {
                append(parcel, self.parcel);
            } else {
                mem::swap(parcel, self.parcel);
            }
        }
    }

    pub(super) fn finish(mut self) -> Result<(), Stopped> {
        self.post()?;
        self.results.finish()?;
        *self.parcel = self.writer.write_due()?;
        Ok(())
    }

    fn post(&mut self) -> Result<(), Stopped> {
        let mut parcel = mem::take(self.parcel);
        if let Some((finished, append)) = &self.finished
            && let (mut earlier, true) = mem::take(&mut *lock(finished))
        {
            append(&mut earlier, &mut parcel);
            parcel = earlier;
        }
        self.results.send(Delivery::Parcel(parcel))
    }
}

impl<P> Deref for Outlet<'_, P> {
    type Target = P;

    fn deref(&self) -> &P {
        self.parcel
    }
}

impl<P> DerefMut for Outlet<'_, P> {
    fn deref_mut(&mut self) -> &mut P {
        self.parcel
    }
}

impl<P> fmt::Debug for Outlet<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Outlet").finish_non_exhaustive()
    }
}
