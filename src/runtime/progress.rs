//! A view of long work from another thread.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

/// How far the work on a [`Budget`](crate::Budget) has come. Clones show the same figures.
///
/// ```
/// use sudoku_chain::{Budget, Progress, Puzzle, Shape, Solver};
///
/// let progress = Progress::new();
/// let solver = Solver::new().budget(Budget::new().report_to(progress.clone()));
/// solver.solve(&Puzzle::empty(Shape::with_side(25)?))?;
/// assert!(progress.steps() > 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<Figures>);

#[derive(Debug, Default)]
struct Figures {
    steps: AtomicU64,
    /// The bits of an `f32`; 0 while no count is running.
    fraction: AtomicU32,
}

impl Progress {
    /// Nothing done yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// About how many steps have been taken. Very quick questions may add none.
    pub fn steps(&self) -> u64 {
        self.0.steps.load(Relaxed)
    }

    /// The share, from 0 to 1, that is done of the long count that reported last, if one is running.
    pub fn fraction(&self) -> Option<f64> {
        let fraction = f32::from_bits(self.0.fraction.load(Relaxed));
        (fraction > 0.0).then_some(fraction.into())
    }

    fn set_fraction(&self, fraction: f32) {
        self.0.fraction.store(fraction.to_bits(), Relaxed);
    }

    pub(crate) fn add_steps(&self, steps: u64) {
        self.0.steps.fetch_add(steps, Relaxed);
    }
}

/// The share of a running count that some work has yet to report. Work within work divides it further, so
/// the count's fraction only rises.
#[derive(Clone, Debug)]
pub(super) struct Share {
    progress: Progress,
    /// What all work of the count has reported, in the units of `size`.
    done: Arc<AtomicU64>,
    size: u64,
}

impl Share {
    const WHOLE: u64 = 1 << 62;

    pub fn whole(progress: &Progress) -> Self {
        Self { progress: progress.clone(), done: Arc::default(), size: Self::WHOLE }
    }

    /// One of so many equal parts. They take all that it has.
    pub fn divide(&mut self, parts: usize) -> Self {
        Self { size: std::mem::take(&mut self.size) / parts.max(1) as u64, ..self.clone() }
    }

    pub fn report(self) {
        let done = self.done.fetch_add(self.size, Relaxed) + self.size;
        self.progress.set_fraction(done as f32 / Self::WHOLE as f32);
    }

    pub fn end_count(self) {
        self.progress.set_fraction(0.0);
    }
}
