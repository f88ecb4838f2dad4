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

    pub(crate) fn set_fraction(&self, fraction: f32) {
        self.0.fraction.store(fraction.to_bits(), Relaxed);
    }

    pub(crate) fn add_steps(&self, steps: u64) {
        self.0.steps.fetch_add(steps, Relaxed);
    }
}
