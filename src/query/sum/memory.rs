//! What the sums of one question have learnt, for those that follow.

use std::sync::Mutex;

use rustc_hash::FxHashMap;

use crate::engine::Problem;
use crate::engine::bands::counting::TopWeights;
use crate::model::{Numbers, Ruleless};
use crate::runtime::lock;

const MAX_COUNTS: usize = 1 << 16;

#[derive(Default)]
pub(in crate::query) struct Memory {
    pub(super) top_weights: Mutex<TopWeights>,
    /// The counts of givens without rules.
    counts: Mutex<FxHashMap<Numbers, u128>>,
}

impl Memory {
    pub(super) fn count_of(&self, problem: &Problem) -> Option<u128> {
        lock(&self.counts).get(bare_givens(problem)?).copied()
    }

    pub(super) fn remember(&self, problem: &Problem, count: u128) {
        let mut counts = lock(&self.counts);
        if let Some(givens) = bare_givens(problem).filter(|_| counts.len() < MAX_COUNTS) {
            counts.insert(givens.clone(), count);
        }
    }
}

/// The givens, if they are all that a problem says.
pub(super) fn bare_givens(problem: &Problem) -> Option<&Numbers> {
    let is_bare = Ruleless::prove(problem).is_some() && !problem.marks().has_pencil_marks();
    is_bare.then(|| problem.marks().numbers())
}
