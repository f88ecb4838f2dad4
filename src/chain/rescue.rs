//! Getting a lost chain out of a barren subtree, without repeating or missing a solution.
//!
//! The *floor* is the least depth below which no solution has been seen or promised yet. Links
//! beyond it have emitted nothing, so they can be released and woken again later. A chain that is
//! lost releases them and asks a scout about the board at the floor. If that is barren the chain
//! turns back. Otherwise the floor rises by one, so every question brings the chain forward.

use super::link::Outcome;
use crate::board::Board;
use crate::budget::Budget;
use crate::grid::Grid;
use crate::scout::{Scout, Verdict};

pub(super) struct Rescue {
    patience: u64,
    /// Failures since the last solution or verdict.
    failures: u64,
    floor: usize,
    scout: Option<Box<Scout>>,
    /// The latest witness. It answers again for as long as the board agrees with it.
    witness: Option<Grid>,
}

impl Rescue {
    pub fn new(patience: Option<u32>) -> Self {
        let patience = patience.map_or(u64::MAX, u64::from);
        Self { patience, failures: 0, floor: 0, scout: None, witness: None }
    }

    #[inline]
    pub fn note(&mut self, outcome: Outcome, depth: usize) {
        match outcome {
            Outcome::Success => self.floor = self.floor.min(depth),
            Outcome::Failure => self.failures += 1,
        }
    }

    #[inline]
    pub fn note_solution(&mut self) {
        (self.failures, self.floor) = (0, usize::MAX);
    }

    #[inline]
    pub fn is_lost(&self) -> bool {
        self.failures >= self.patience
    }

    #[inline]
    pub fn is_asking(&self, depth: usize) -> bool {
        self.is_lost() && depth == self.floor
    }

    /// The verdict on the board at the floor, or `None` if the budget ran out first.
    pub fn ask(&mut self, board: &impl Board, budget: &mut Budget) -> Option<Verdict> {
        if self.scout.is_none() {
            let remainder = board.remainder();
            match self.witness.take_if(|witness| remainder.is_solved_by(witness)) {
                Some(witness) => return Some(self.accept(Verdict::Witness(witness))),
                None => self.scout = Some(Box::new(Scout::new(remainder))),
            }
        }
        let verdict = self.scout.as_mut()?.work(budget)?;
        Some(self.accept(verdict))
    }

    fn accept(&mut self, verdict: Verdict) -> Verdict {
        (self.failures, self.scout) = (0, None);
        if let Verdict::Witness(grid) = &verdict {
            self.floor += 1;
            self.witness = Some(grid.clone());
        }
        verdict
    }
}
