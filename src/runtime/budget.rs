//! How much work a search may do before it pauses. Only the pause depends on the budget: what a
//! search finds, and in what order, never does.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::progress::Share;
use super::{Error, Instant, Progress};

/// Steps between looks at the clock and the cancel flag.
const POLL_INTERVAL: u64 = 128;

/// A limit on a search, in steps, in time, by a cancel flag, or by any mix of them.
///
/// A budget is used up as the search goes on, so one budget can cover many calls. A step is one
/// hop of the chain, one solution handed over, or about as much other work. Steps are the same
/// on every run and machine.
///
/// ```
/// use std::time::Duration;
/// use sudoku_chain::{Budget, Puzzle, Shape, Step, enumerate};
///
/// let mut solutions = enumerate(Puzzle::empty(Shape::CLASSIC));
/// assert_eq!(solutions.next_within(&mut Budget::new().steps(3))?, Step::NotYet);
///
/// let mut a_minute = Budget::new().time(Duration::from_secs(60));
/// assert!(matches!(solutions.next_within(&mut a_minute)?, Step::Found(_)));
/// # Ok::<(), sudoku_chain::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Budget {
    /// Steps that may be taken without another look at the limits.
    credit: u64,
    /// Steps left beyond the credit.
    steps: Option<u64>,
    time: Option<Duration>,
    started: Option<Instant>,
    cancel: Option<Arc<AtomicBool>>,
    pub(super) progress: Option<Progress>,
    pub(super) share: Option<Box<Share>>,
}

impl Budget {
    /// A budget without limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Allows this many steps from now on.
    #[must_use]
    pub fn steps(self, steps: u64) -> Self {
        Self { credit: 0, steps: Some(steps), ..self }
    }

    /// Allows this much time, counted from the first step.
    #[must_use]
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), started: None, ..self.without_credit() }
    }

    /// Allows time until an instant, which every copy of this budget then shares.
    #[must_use]
    pub fn deadline(self, deadline: Instant) -> Self {
        let now = Instant::now();
        Self { started: Some(now), ..self.time(deadline.saturating_duration_since(now)) }
    }

    /// Ends the budget when `flag` is set, from any thread.
    #[must_use]
    pub fn cancel_on(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancel: Some(flag), ..self.without_credit() }
    }

    /// Lets another thread see how far the work has come.
    #[must_use]
    pub fn report_to(self, progress: Progress) -> Self {
        Self { progress: Some(progress), ..self }
    }

    /// Whether the time is up or the cancel flag is set, so that more steps would not help.
    pub fn is_expired(&self) -> bool {
        self.cancel.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed))
            || self.time.zip(self.started).is_some_and(|(time, start)| start.elapsed() >= time)
    }

    /// Runs `wait` with this budget's clock stopped, for time that is not spent on the search.
    /// Copies of the budget are not affected.
    pub fn excluding<T>(&mut self, wait: impl FnOnce() -> T) -> T {
        let Some(started) = &mut self.started else { return wait() };
        let stopped = Instant::now();
        let result = wait();
        *started += stopped.elapsed();
        result
    }

    /// Whether it runs out by itself.
    pub(crate) fn is_limited(&self) -> bool {
        self.steps.is_some() || self.time.is_some()
    }

    fn without_credit(self) -> Self {
        Self { credit: 0, steps: self.steps.map(|left| left + self.credit), ..self }
    }

    /// Pays for work about to be done, or returns `false` if nothing is left. Work that costs
    /// more than is left may still be done, so that any budget above nothing makes progress.
    #[inline]
    pub(crate) fn spend(&mut self, steps: u64) -> bool {
        match self.credit.checked_sub(steps) {
            Some(credit) => self.credit = credit,
            None => return self.renew(steps),
        }
        true
    }

    /// As [`Self::spend`], for work that cannot pause.
    #[inline]
    pub(crate) fn pay(&mut self, steps: u64) -> Result<(), Error> {
        if self.spend(steps) { Ok(()) } else { Err(Error::OutOfBudget) }
    }

    /// A copy for another thread, on the same clock, or `None` since steps cannot be shared.
    pub(crate) fn shared(&mut self) -> Option<Self> {
        self.start_clock();
        self.steps.is_none().then(|| self.clone().without_credit())
    }

    /// Runs `work` within the time and until the cancel flag, for work that could not carry on after a pause.
    pub(crate) fn without_pauses<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let steps = self.steps.take();
        let credit = std::mem::take(&mut self.credit);
        let result = work(self);
        self.steps = steps;
        self.credit = credit;
        result
    }

    /// Runs `work` on at most `most` of the steps that are left.
    #[inline]
    pub(crate) fn lend<T>(&mut self, most: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let left = self.steps.map(|left| left + self.credit);
        let lent = left.map_or(most, |left| left.min(most));
        self.credit = self.credit.min(lent);
        self.steps = Some(lent - self.credit);
        let result = work(self);
        self.steps = left.zip(self.steps).map(|(left, unused)| left - lent + unused);
        result
    }

    /// Without a limit on time, the clock is never read.
    fn start_clock(&mut self) {
        if self.time.is_some() {
            self.started.get_or_insert_with(Instant::now);
        }
    }

    #[cold]
    fn renew(&mut self, steps: u64) -> bool {
        self.start_clock();
        let left = self.steps.map(|left| left + self.credit);
        if left == Some(0) || self.is_expired() {
            // Credit that stayed would let small payments pass after the end.
            self.credit = 0;
            self.steps = left;
            return false;
        }
        if let Some(progress) = &self.progress {
            progress.add_steps(steps + POLL_INTERVAL);
        }
        let left = left.map(|left| left.saturating_sub(steps));
        self.credit = left.map_or(POLL_INTERVAL, |left| left.min(POLL_INTERVAL));
        self.steps = left.map(|left| left - self.credit);
        true
    }
}

/// Where a search stands when a call with a [`Budget`] returns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step<T> {
    /// The next result.
    Found(T),
    /// There are no more results. This is proved, never a guess.
    Finished,
    /// The budget ran out. Call again to carry on from the same place.
    NotYet,
}

impl<T> Step<T> {
    /// The same step with its result transformed.
    #[inline]
    pub fn map<U>(self, transform: impl FnOnce(T) -> U) -> Step<U> {
        match self {
            Self::Found(result) => Step::Found(transform(result)),
            Self::Finished => Step::Finished,
            Self::NotYet => Step::NotYet,
        }
    }

    /// The result or its proved absence, with `NotYet` as [`Error::OutOfBudget`].
    pub fn settled(self) -> Result<Option<T>, Error> {
        match self {
            Self::Found(result) => Ok(Some(result)),
            Self::Finished => Ok(None),
            Self::NotYet => Err(Error::OutOfBudget),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn after_a_refusal_no_smaller_payment_passes() {
        let flag = Arc::new(AtomicBool::new(false));
        let mut budget = Budget::new().cancel_on(Arc::clone(&flag));
        assert!(budget.spend(1));
        flag.store(true, Ordering::Relaxed);
        assert!(!budget.spend(POLL_INTERVAL + 1));
        assert!(!budget.spend(1));
    }
}
