//! A chain supposes a candidate, and follows singles and premises to a contradiction. Its value grows with
//! the logarithm of its weight, which is about the number of thoughts in it.

use std::cmp::Reverse;
use std::sync::Arc;

use itertools::Itertools;

use super::VariantSteps;
use crate::engine::reasoner::{Cause, Proof};
use crate::engine::{Basis, Guess, Premise};
use crate::logic::rating::step::Instance;
use crate::logic::rating::{Rating, RatingStep};
use crate::logic::sheet::Sheet;
use crate::model::Index;
use crate::runtime::{Budget, Error};

const LEAST: Rating = Rating::from_tenths(45);
const GREATEST: Rating = Rating::from_tenths(94);
const TENTHS_A_DOUBLING: f64 = 8.0;

/// The budget's steps that all nested chains of a puzzle may take, which is some seconds.
const MAX_NESTED_STEPS: u64 = 1 << 18;

#[derive(Default)]
pub(super) struct Chains {
    /// The value of the hardest so far. No chain within it can raise the rating, so any will do.
    hardest: Rating,
    /// The guesses that the latest search refuted, with the lightest last.
    refuted: Vec<(Rating, Guess)>,
    /// The number of candidates at that search, which tells whether anything has changed since.
    searched_at: usize,
    nested_steps: u64,
}

fn weight_of_premise(premise: &Premise) -> f64 {
    let of_cells = premise.cells.len() as f64 / 4.0;
    match premise.basis {
        Basis::Unit(_) => 1.0,
        Basis::Sight(_) => 2.0,
        Basis::Rule(_) => 1.0 + of_cells,
        Basis::Total(..) | Basis::Leftovers(_) | Basis::Uncrossed => 2.0 + of_cells,
    }
}

/// Each link weighs 1. A premise weighs only once, since it is then in mind.
fn weight(proof: &Proof, premises: &[Premise]) -> f64 {
    let of_premises =
        proof.premises().unique().map(|premise| weight_of_premise(&premises[premise]));
    let of_links = proof.inferences.iter().map(|inference| match &inference.cause {
        Cause::Refuted(inner) => weight(inner, premises),
        Cause::Single(_) | Cause::Premise(_) => 1.0,
    });
    of_premises.chain(of_links).sum()
}

impl VariantSteps {
    /// A chain that is easier than a bound, and no harder than it needs to be.
    pub(super) fn chain(
        &mut self,
        sheet: &Sheet,
        bound: Rating,
        budget: &mut Budget,
    ) -> Result<Option<RatingStep>, Error> {
        if bound < LEAST {
            return Ok(None);
        }
        if let Some(step) = self.known_chain(sheet, bound.min(self.chains.hardest)) {
            return Ok(Some(step));
        }
        let guesses = self.guesses(sheet);
        let candidates = sheet.blanks().map(|cell| sheet.marks(cell).len()).sum();
        if self.chains.searched_at != candidates {
            self.chains.searched_at = candidates;
            self.search(&guesses, budget)?;
        }
        match self.chains.refuted.last() {
            Some(&(lightest, _)) if lightest <= bound => {
                self.chains.hardest = self.chains.hardest.max(lightest);
                Ok(self.known_chain(sheet, lightest))
            }
            None if bound >= Rating::BEYOND => self.nested_chain(sheet, guesses, budget),
            _ => Ok(None),
        }
    }

    fn value(&self, proof: &Proof) -> Rating {
        let doublings = (weight(proof, &self.phrases.premises) / 3.0).log2().max(0.0);
        Rating::from_tenths(LEAST.tenths() + (TENTHS_A_DOUBLING * doublings) as u8).min(GREATEST)
    }

    fn search(&mut self, guesses: &[Guess], budget: &mut Budget) -> Result<(), Error> {
        let mut refuted = Vec::new();
        for &guess in guesses {
            refuted.extend(self.reasoner.refute(guess).map(|proof| (self.value(&proof), guess)));
            budget.pay(1 + self.reasoner.take_steps())?;
        }
        refuted.sort_by_key(|&(value, guess)| Reverse((value, guess.cell, guess.digit)));
        self.chains.refuted = refuted;
        Ok(())
    }

    /// One from the latest search that is still of use, and within a bound.
    fn known_chain(&mut self, sheet: &Sheet, bound: Rating) -> Option<RatingStep> {
        while let Some((_, guess)) = self.chains.refuted.pop_if(|(value, _)| *value <= bound) {
            let is_open = sheet.marks(sheet.shape.cell(guess.cell.into())).contains(guess.digit);
            let Some(proof) = is_open.then(|| self.reasoner.refute(guess)).flatten() else {
                continue;
            };
            let value = self.value(&proof);
            if value <= bound {
                return Some(self.chain_step(sheet, proof, "chain through rules", value));
            }
        }
        None
    }

    /// Guesses in cells with few candidates are tried first, since their end tells most.
    fn nested_chain(
        &mut self,
        sheet: &Sheet,
        mut guesses: Vec<Guess>,
        budget: &mut Budget,
    ) -> Result<Option<RatingStep>, Error> {
        guesses.sort_by_key(|guess| sheet.marks(sheet.shape.cell(guess.cell.into())).len());
        for guess in guesses {
            if self.chains.nested_steps > MAX_NESTED_STEPS {
                break;
            }
            let proof = self.reasoner.refute_by_nesting(guess);
            let steps = self.reasoner.take_steps();
            self.chains.nested_steps += steps;
            budget.pay(1 + steps)?;
            if let Some(proof) = proof {
                self.chains.hardest = GREATEST;
                let doublings = (weight(&proof, &self.phrases.premises) / 32.0).log2().max(0.0);
                let value = Rating::from_tenths(Rating::BEYOND.tenths() + (3.0 * doublings) as u8);
                return Ok(Some(self.chain_step(sheet, proof, "nested chains", value)));
            }
        }
        Ok(None)
    }

    fn chain_step(
        &self,
        sheet: &Sheet,
        proof: Proof,
        technique: &'static str,
        value: Rating,
    ) -> RatingStep {
        let phrases = Arc::clone(&self.phrases);
        let rule = proof.premises().rev().find_map(|premise| self.phrases.rule(premise));
        let removed = vec![(sheet.shape.cell(proof.guess.cell.into()), proof.guess.digit.into())];
        let instance = Instance::removing(removed, move |words| phrases.chain(&proof, words));
        instance.expect("it takes a candidate").into_step(technique, value).by(rule)
    }

    /// The candidates that could be refuted.
    fn guesses(&self, sheet: &Sheet) -> Vec<Guess> {
        let of_cell = |cell| {
            let right = self.solution.as_ref().map(|solution| solution.digit(cell));
            let index = sheet.shape.index(cell) as Index;
            let wrong = sheet.marks(cell).iter().filter(move |&digit| Some(digit) != right);
            wrong.map(move |digit| Guess { cell: index, digit })
        };
        sheet.blanks().flat_map(of_cell).collect_vec()
    }
}
