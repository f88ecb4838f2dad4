//! Jobs in, results out in the order of the jobs, in bounded memory. All work on threads goes through it.
//!
//! Each job that a worker claims gets a channel for its results, and these channels go through another
//! in the order of the claims. Both the jobs and each one's results are limited, so a worker that is too far
//! ahead waits.
//!
//! ```text
//!             claim     +-- worker --> [ r r r end ] --+
//!   jobs  ------------> +-- worker --> [ r end ] ------+--> results
//!                       +-- worker --> [ r r ...       +
//! ```

use std::sync::Mutex;
use std::time::Duration;

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, TryRecvError, bounded, unbounded};

/// How far the workers may be ahead of whoever takes the results.
pub(crate) struct Lead {
    pub jobs: usize,
    pub results_of_a_job: usize,
}

/// `None` ends a job, or all jobs. A channel that closes without it has lost its worker.
type Message<T> = Option<T>;

/// The workers' end.
pub(crate) struct Jobs<S, R> {
    source: Mutex<S>,
    /// Only an unbounded channel drops what it holds with its receiver, which frees the workers who wait.
    order: Sender<Message<Receiver<Message<R>>>>,
    /// One for each job in `order`, to limit them.
    tickets: Sender<()>,
    results_of_a_job: usize,
}

/// Where the results of one job go.
pub(crate) struct JobResults<R>(Sender<Message<R>>);

/// The end at which all results come out.
pub(crate) struct Results<R> {
    order: Receiver<Message<Receiver<Message<R>>>>,
    tickets: Receiver<()>,
    job: Option<Receiver<Message<R>>>,
    is_finished: bool,
}

pub(crate) enum Received<R> {
    Result(R),
    NotYet,
    Finished,
    /// A worker has given up or panicked, so results are missing from here on.
    Broken,
}

/// Nobody takes results any more.
pub(crate) struct Stopped;

pub(crate) fn pipeline<S, R>(source: S, lead: Lead) -> (Jobs<S, R>, Results<R>) {
    let (order_in, order) = unbounded();
    let (tickets_in, tickets) = bounded(lead.jobs);
    let jobs = Jobs {
        source: Mutex::new(source),
        order: order_in,
        tickets: tickets_in,
        results_of_a_job: lead.results_of_a_job,
    };
    (jobs, Results { order, tickets, job: None, is_finished: false })
}

impl<S, R> Jobs<S, R> {
    /// The job that `take` gets from the source, if it gets one.
    pub fn claim<J>(
        &self,
        take: impl FnOnce(&mut S) -> Option<J>,
    ) -> Result<Option<(J, JobResults<R>)>, Stopped> {
        // The lock keeps the channels in the order of the jobs.
        let mut source = self.source.lock().map_err(|_| Stopped)?;
        let Some(job) = take(&mut source) else { return Ok(None) };
        let (sender, receiver) = bounded(self.results_of_a_job + 1);
        self.tickets.send(()).map_err(|_| Stopped)?;
        self.order.send(Some(receiver)).map_err(|_| Stopped)?;
        Ok(Some((job, JobResults(sender))))
    }

    /// Says that the source has no more.
    pub fn finish(&self) -> Result<(), Stopped> {
        self.order.send(None).map_err(|_| Stopped)
    }
}

impl<R> JobResults<R> {
    pub fn send(&self, result: R) -> Result<(), Stopped> {
        self.0.send(Some(result)).map_err(|_| Stopped)
    }

    pub fn finish(self) -> Result<(), Stopped> {
        self.0.send(None).map_err(|_| Stopped)
    }
}

impl<R> Results<R> {
    /// The next result, if it has come. With `patience` it waits about so long for it.
    pub fn receive(&mut self, patience: Option<Duration>) -> Received<R> {
        while !self.is_finished {
            match &self.job {
                Some(job) => match receive(job, patience) {
                    Ok(Some(result)) => return Received::Result(result),
                    Ok(None) => self.job = None,
                    Err(halt) => return halt,
                },
                None => match receive(&self.order, patience) {
                    Ok(Some(job)) => {
                        let _ = self.tickets.try_recv();
                        self.job = Some(job);
                    }
                    Ok(None) => self.is_finished = true,
                    Err(halt) => return halt,
                },
            }
            // Many jobs without a result must not keep a caller from its budget.
            if patience.is_some() && self.job.is_none() && !self.is_finished {
                return Received::NotYet;
            }
        }
        Received::Finished
    }
}

fn receive<T, R>(channel: &Receiver<T>, patience: Option<Duration>) -> Result<T, Received<R>> {
    match patience {
        Some(patience) => channel.recv_timeout(patience).map_err(|error| match error {
            RecvTimeoutError::Timeout => Received::NotYet,
            RecvTimeoutError::Disconnected => Received::Broken,
        }),
        None => channel.try_recv().map_err(|error| match error {
            TryRecvError::Empty => Received::NotYet,
            TryRecvError::Disconnected => Received::Broken,
        }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_later_job_learns_that_nobody_takes_its_results() {
        let (jobs, results) = pipeline(0..2, Lead { jobs: 2, results_of_a_job: 1 });
        let claim = || jobs.claim(Iterator::next).ok().flatten().unwrap().1;
        let [first, second] = [claim(), claim()];
        assert!(second.send(()).is_ok());
        drop(results);
        assert!(first.send(()).is_err());
        assert!(second.send(()).is_err());
    }
}
