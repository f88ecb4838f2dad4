//! Reasons for a person: what one [premise](Premise) takes from some candidates, and the [`proof`] that a
//! candidate is wrong, which a [`trail`] of consequences finds.

mod proof;
mod trail;

use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

pub(crate) use self::proof::{Cause, Effect, Failure, Inference, Proof};
use self::trail::{Trail, note_singles};
use super::network::{Premise, Premises};
use super::propagators::Mask;
use super::{Guess, Problem};
use crate::model::{DigitSet, HasRules, Index};

/// The candidates that each cell loses.
pub(crate) type Losses = Vec<(Index, DigitSet)>;

pub(crate) trait Reasoner: Send + Sync + UnwindSafe + RefUnwindSafe {
    fn premises(&self) -> Arc<[Premise]>;

    /// Takes in the candidates that a cell has now. The puzzle must still have a solution.
    fn narrow(&mut self, cell: Index, candidates: DigitSet);

    /// Whether a premise is known to take nothing.
    fn is_quiet(&self, premise: usize) -> bool;

    /// What a premise would take.
    fn losses(&mut self, premise: usize) -> Losses;

    /// The proof that a guess leads to a contradiction, if its consequences show that.
    fn refute(&mut self, guess: Guess) -> Option<Proof>;

    /// The same, where the consequences take in what further guesses refute.
    fn refute_by_nesting(&mut self, guess: Guess) -> Option<Proof>;

    /// The budget's steps for the work since the last call.
    fn take_steps(&mut self) -> u64;
}

/// One for all digits in all cells.
pub(crate) fn of(problem: &Problem) -> Box<dyn Reasoner> {
    fn new<M: Mask + UnwindSafe>(problem: &Problem) -> Box<dyn Reasoner> {
        let premises = Premises::<M>::new(problem.rule_set(), problem.units());
        Box::new(Trail::new(problem.shape(), premises))
    }
    if problem.shape().digit_count() <= u16::MAX_DIGITS {
        new::<u16>(problem)
    } else {
        new::<u128>(problem)
    }
}

impl<M: Mask + UnwindSafe> Reasoner for Trail<M> {
    fn premises(&self) -> Arc<[Premise]> {
        Arc::clone(&self.premises.all)
    }

    fn narrow(&mut self, cell: Index, candidates: DigitSet) {
        let cell = usize::from(cell);
        let mask = M::from_set(candidates);
        if std::mem::replace(&mut self.masks[cell], mask) != mask {
            self.harmless.fill(M::NONE);
            for &premise in &self.premises.watchers[cell] {
                self.are_quiet[premise as usize] = false;
            }
        }
    }

    fn is_quiet(&self, premise: usize) -> bool {
        self.are_quiet[premise]
    }

    fn losses(&mut self, premise: usize) -> Losses {
        let lost = self.lost_to(premise).ok().expect("the puzzle has a solution");
        let losses: Losses = lost.map(|(cell, digits)| (cell, digits.to_set())).collect();
        self.are_quiet[premise] = losses.is_empty();
        losses
    }

    fn refute(&mut self, guess: Guess) -> Option<Proof> {
        if self.harmless[usize::from(guess.cell)].meets(M::from_set(guess.digit.into())) {
            return None;
        }
        let start = self.position();
        let proof = self.assume(guess).err().map(|failure| self.prove(guess, failure, start).0);
        if proof.is_none() {
            note_singles(&self.masks, &mut self.harmless);
        }
        self.go_back(start);
        proof
    }

    fn refute_by_nesting(&mut self, guess: Guess) -> Option<Proof> {
        let start = self.position();
        let nest = |trail: &mut Self, keeps_proofs| {
            trail.go_back(start);
            trail.assume(guess).and_then(|()| trail.refute_all(keeps_proofs)).err()
        };
        let failure = nest(self, false).and_then(|_| nest(self, true));
        let proof = failure.map(|failure| self.prove(guess, failure, start).0);
        self.go_back(start);
        proof
    }

    fn take_steps(&mut self) -> u64 {
        self.meter.take_steps()
    }
}
