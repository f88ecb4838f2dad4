//! Which vector instructions the kernels run on. It is chosen at run time, and never changes a result.

use fearless_simd::Level;

#[cfg(not(test))]
#[inline]
pub(crate) fn level() -> Level {
    Level::new()
}

#[cfg(test)]
pub(crate) use forced::{level, on_every_level};

#[cfg(test)]
mod forced {
    use std::cell::Cell;

    use super::Level;

    thread_local!(static FORCED: Cell<Option<Level>> = const { Cell::new(None) });

    pub fn level() -> Level {
        FORCED.get().unwrap_or_else(Level::new)
    }

    /// What `work` gives on the portable path, which it must also give on all that this CPU has.
    pub fn on_every_level<T: PartialEq>(work: impl Fn() -> T) -> T {
        let best = Level::new();
        let mut others = vec![Level::baseline(), best];
        #[cfg(target_arch = "x86_64")]
        others.extend(itertools::chain(
            best.as_sse4_2().map(Level::Sse4_2),
            best.as_avx2().map(Level::Avx2),
        ));
        FORCED.set(Some(Level::fallback()));
        let portable = work();
        for level in others {
            FORCED.set(Some(level));
            assert!(work() == portable, "{level:?} differs from the portable path");
        }
        FORCED.set(None);
        portable
    }
}
