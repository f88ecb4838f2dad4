//! All that follows from a guess, breadth first, so that each loss has a short derivation.

use std::collections::VecDeque;
use std::iter::zip;

use super::proof::{Failure, Need, Proof};
use crate::engine::Guess;
use crate::engine::network::Premises;
use crate::engine::propagators::{DeadEnd, Domains, Mask, Meter};
use crate::model::{Digit, Index, Shape};

/// About the operations that looking for a premise's losses takes, beside its own.
const COST_OF_A_CALL: u64 = 64;

pub(super) struct Trail<M> {
    pub premises: Premises<M>,
    pub are_quiet: Vec<bool>,
    /// For each cell, digits that are known not to fail as a first guess.
    pub harmless: Vec<M>,
    /// The candidates at the end of the trail.
    pub masks: Vec<M>,
    pub losses: Vec<Loss<M>>,
    pub steps: Vec<Step<M>>,
    pub meter: Meter,
    /// Where a premise runs, on a copy of the masks.
    domains: Domains<M>,
    waiting: VecDeque<Due>,
    are_waiting: Vec<bool>,
}

#[derive(Clone, Copy)]
pub(super) struct Loss<M> {
    pub cell: Index,
    pub digits: M,
}

pub(super) struct Step<M> {
    pub origin: Origin<M>,
    /// Its losses run from here to those of the next.
    pub first_loss: usize,
}

pub(super) enum Origin<M> {
    Guess,
    /// A cell has one digit left, which leaves its peers.
    Single(Index),
    Premise(usize),
    /// A further guess fails, given these earlier losses.
    Refuted(Box<Proof>, Vec<Need<M>>),
}

#[derive(Clone, Copy)]
enum Due {
    Single(Index),
    Premise(u32),
}

/// A place in the trail.
#[derive(Clone, Copy)]
pub(super) struct Position {
    pub steps: usize,
    pub losses: usize,
}

impl<M: Mask> Trail<M> {
    pub fn new(shape: Shape, premises: Premises<M>) -> Self {
        let masks = vec![M::from_set(shape.digits()); shape.area()];
        Self {
            are_quiet: vec![false; premises.all.len()],
            harmless: vec![M::NONE; shape.area()],
            are_waiting: vec![false; premises.all.len()],
            domains: Domains::new(masks.clone(), premises.state_count).ok().expect("it has digits"),
            premises,
            masks,
            losses: Vec::new(),
            steps: Vec::new(),
            meter: Meter::new(shape),
            waiting: VecDeque::new(),
        }
    }

    pub fn position(&self) -> Position {
        Position { steps: self.steps.len(), losses: self.losses.len() }
    }

    pub fn go_back(&mut self, position: Position) {
        self.steps.truncate(position.steps);
        for Loss { cell, digits } in self.losses.drain(position.losses..) {
            self.masks[usize::from(cell)] |= digits;
        }
        for due in self.waiting.drain(..) {
            if let Due::Premise(premise) = due {
                self.are_waiting[premise as usize] = false;
            }
        }
    }

    /// What a premise would leave of the masks.
    pub fn left_by(&mut self, premise: usize) -> Result<&[M], DeadEnd> {
        self.domains.masks.copy_from_slice(&self.masks);
        self.domains.undo_states(0);
        self.meter.refuel();
        self.meter.charge(COST_OF_A_CALL);
        self.meter.run(&*self.premises.propagators[premise], &mut self.domains)?;
        Ok(&self.domains.masks)
    }

    pub fn lost_to(&mut self, premise: usize) -> Result<impl Iterator<Item = (Index, M)>, DeadEnd> {
        self.left_by(premise)?;
        let changed = if self.masks == self.domains.masks { &[] } else { &self.masks[..] };
        let lost = zip(changed, &self.domains.masks).map(|(&before, &after)| before ^ after);
        Ok(zip(0.., lost).filter(|(_, digits)| !digits.is_empty()))
    }

    pub fn assume(&mut self, Guess { cell, digit }: Guess) -> Result<(), Failure> {
        self.begin(Origin::Guess);
        self.take(cell, !M::from_set(digit.into()))?;
        self.follow()
    }

    /// Takes each candidate that fails as a further guess, until none does. Proofs take longer than the search.
    pub fn refute_all(&mut self, keeps_proofs: bool) -> Result<(), Failure> {
        let area = self.masks.len();
        let mut harmless = vec![M::NONE; area];
        let mut unchanged = 0;
        for cell in (0..area).cycle() {
            unchanged += 1;
            if unchanged > area {
                break;
            }
            for number in self.masks[cell].digits() {
                let mask = self.masks[cell];
                if mask.is_fixed() || !(mask & !harmless[cell]).meets(M::digit(number)) {
                    continue;
                }
                let guess =
                    Guess { cell: cell as Index, digit: Digit::from_index(number as usize - 1) };
                let start = self.position();
                let Err(failure) = self.assume(guess) else {
                    note_singles(&self.masks, &mut harmless);
                    self.go_back(start);
                    continue;
                };
                let proved = keeps_proofs.then(|| self.prove(guess, failure, start));
                self.go_back(start);
                unchanged = 0;
                harmless.fill(M::NONE);
                self.begin(
                    proved.map_or(Origin::Guess, |(own, needs)| Origin::Refuted(own.into(), needs)),
                );
                self.take(guess.cell, M::digit(number))?;
                self.follow()?;
            }
        }
        Ok(())
    }

    fn follow(&mut self) -> Result<(), Failure> {
        let mut lost = Vec::new();
        while let Some(due) = self.waiting.pop_front() {
            match due {
                Due::Single(cell) => {
                    self.begin(Origin::Single(cell));
                    let digit = self.masks[usize::from(cell)];
                    for place in 0..self.premises.peers[cell.into()].len() {
                        self.take(self.premises.peers[cell.into()][place], digit)?;
                    }
                }
                Due::Premise(premise) => {
                    let premise = premise as usize;
                    self.are_waiting[premise] = false;
                    lost.extend(self.lost_to(premise).map_err(|_| Failure::Premise(premise))?);
                    if !lost.is_empty() {
                        self.begin(Origin::Premise(premise));
                        lost.drain(..).try_for_each(|(cell, digits)| self.take(cell, digits))?;
                    }
                }
            }
        }
        Ok(())
    }

    fn begin(&mut self, origin: Origin<M>) {
        self.steps.push(Step { origin, first_loss: self.losses.len() });
    }

    #[inline]
    fn take(&mut self, cell: Index, digits: M) -> Result<(), Failure> {
        let mask = &mut self.masks[usize::from(cell)];
        let digits = digits & *mask;
        if digits.is_empty() {
            return Ok(());
        }
        *mask &= !digits;
        self.losses.push(Loss { cell, digits });
        if mask.is_empty() {
            return Err(Failure::NoCandidate(cell));
        }
        if mask.is_fixed() {
            self.waiting.push_back(Due::Single(cell));
        }
        for &premise in &self.premises.watchers[cell.into()] {
            let is_waiting = &mut self.are_waiting[premise as usize];
            if !*is_waiting && !self.premises.all[premise as usize].is_among_peers() {
                *is_waiting = true;
                self.waiting.push_back(Due::Premise(premise));
            }
        }
        Ok(())
    }
}

/// Adds the digit of each cell that has just one left. After a guess that did not fail, no such digit can fail
/// as a guess of its own.
pub(super) fn note_singles<M: Mask>(masks: &[M], harmless: &mut [M]) {
    let singles = zip(harmless, masks).filter(|(_, mask)| mask.is_fixed());
    singles.for_each(|(digits, &mask)| *digits |= mask);
}
