//! The steps of a trail that its contradiction rests on.
//!
//! No propagator states its reasons. Each reads only its own cells, so its reason is found by giving the
//! earlier losses of those cells back, for as long as it still takes what it must.

use super::trail::{Loss, Origin, Position, Trail};
use crate::engine::Guess;
use crate::engine::propagators::Mask;
use crate::model::{Digit, DigitSet, Index};

#[derive(Clone)]
pub(crate) struct Proof {
    pub guess: Guess,
    pub inferences: Vec<Inference>,
    pub failure: Failure,
}

impl Proof {
    /// Those that it uses, in order, without those of any proof within it.
    pub fn premises(&self) -> impl DoubleEndedIterator<Item = usize> {
        let used = self.inferences.iter().filter_map(|inference| match inference.cause {
            Cause::Premise(premise) => Some(premise),
            _ => None,
        });
        used.chain(if let Failure::Premise(broken) = self.failure { Some(broken) } else { None })
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Failure {
    NoCandidate(Index),
    Premise(usize),
}

#[derive(Clone)]
pub(crate) struct Inference {
    pub cause: Cause,
    /// Those that the proof needs.
    pub effects: Vec<Effect>,
}

#[derive(Clone)]
pub(crate) enum Cause {
    /// A cell has one digit left, which leaves its peers.
    Single(Guess),
    Premise(usize),
    Refuted(Proof),
}

#[derive(Clone, Copy)]
pub(crate) struct Effect {
    pub cell: Index,
    pub lost: DigitSet,
    /// The one digit that is left, if one is.
    pub left: Option<Digit>,
}

/// Some digits of the loss at a place in the trail.
pub(super) type Need<M> = (usize, M);

impl<M: Mask> Trail<M> {
    /// The proof for the guess at `start`, and what it needs of the losses before that.
    pub fn prove(
        &mut self,
        guess: Guess,
        failure: Failure,
        start: Position,
    ) -> (Proof, Vec<Need<M>>) {
        let final_masks = self.masks.clone();
        let mut needed = vec![M::NONE; self.losses.len()];
        let mut end = self.losses.len();
        match failure {
            Failure::NoCandidate(cell) => self.need_cell(cell, &mut needed),
            Failure::Premise(premise) => self.need_reason(premise, None, &mut needed),
        }
        let mut inferences = Vec::new();
        for step in (start.steps + 1..self.steps.len()).rev() {
            let first = self.steps[step].first_loss;
            let (earlier, own) = needed[..end].split_at_mut(first);
            let mut taken = Vec::new();
            let mut effects = Vec::new();
            for (&Loss { cell, digits }, &need) in self.losses[first..end].iter().zip(&*own) {
                let mask = &mut self.masks[usize::from(cell)];
                if !need.is_empty() {
                    taken.push(Loss { cell, digits: need });
                    effects.push(Effect { cell, lost: need.to_set(), left: mask.to_set().only() });
                }
                *mask |= digits;
            }
            end = first;
            if !taken.is_empty() {
                inferences.push(Inference { cause: self.cause(step, &taken, earlier), effects });
            }
        }
        inferences.reverse();
        self.masks = final_masks;
        let needs = needed[..start.losses].iter().copied().enumerate();
        (Proof { guess, inferences, failure }, needs.filter(|(_, need)| !need.is_empty()).collect())
    }

    /// Marks what a step needs of the losses before it, which the masks must stand at.
    fn cause(&mut self, step: usize, taken: &[Loss<M>], needed: &mut [M]) -> Cause {
        match self.steps[step].origin {
            Origin::Guess => unreachable!("a further guess leaves the trail again"),
            Origin::Single(cell) => {
                self.need_cell(cell, needed);
                let digit = self.masks[usize::from(cell)].to_set().only().expect("it is a single");
                Cause::Single(Guess { cell, digit })
            }
            Origin::Premise(premise) => {
                self.need_reason(premise, Some(taken), needed);
                Cause::Premise(premise)
            }
            Origin::Refuted(ref proof, ref needs) => {
                needs.iter().for_each(|&(place, digits)| needed[place] |= digits);
                Cause::Refuted(Proof::clone(proof))
            }
        }
    }

    fn need_cell(&self, cell: Index, needed: &mut [M]) {
        for (loss, need) in self.losses.iter().zip(needed).filter(|(loss, _)| loss.cell == cell) {
            *need = loss.digits;
        }
    }

    /// Marks the losses without which a premise would not take `taken`, or without those would not fail.
    /// The latest are given back first, since they rest on the most.
    fn need_reason(&mut self, premise: usize, taken: Option<&[Loss<M>]>, needed: &mut [M]) {
        let before = self.masks.clone();
        for (place, need) in needed.iter_mut().enumerate().rev() {
            let Loss { cell, digits } = self.losses[place];
            let spare = digits & !*need;
            if spare.is_empty()
                || !self.premises.all[premise].cells.contains(&cell)
                || self.gives_back(premise, taken, cell, spare)
            {
                continue;
            }
            for digit in spare.digits().map(M::digit) {
                if digit == spare || !self.gives_back(premise, taken, cell, digit) {
                    *need |= digit;
                }
            }
        }
        self.masks = before;
    }

    /// Gives a cell some digits back, if the premise does without their loss.
    fn gives_back(
        &mut self,
        premise: usize,
        taken: Option<&[Loss<M>]>,
        cell: Index,
        digits: M,
    ) -> bool {
        self.masks[usize::from(cell)] |= digits;
        let holds = match (self.left_by(premise), taken) {
            (Err(_), _) => true,
            (Ok(_), None) => false,
            (Ok(left), Some(taken)) => {
                taken.iter().all(|loss| !left[usize::from(loss.cell)].meets(loss.digits))
            }
        };
        if !holds {
            self.masks[usize::from(cell)] &= !digits;
        }
        holds
    }
}
