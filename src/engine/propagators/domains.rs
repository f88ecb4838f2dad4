//! Each cell's candidates, as propagators narrow them, and what those remember.

use fearless_simd::Level;

use super::cases::Lanes;
use super::linear::{Open, Packing};
use super::scan::Step;
use super::{Flood, Mask};
use crate::model::Index;
use crate::runtime::simd;

/// The number of a word that one propagator owns. It starts with all bits set.
#[derive(Clone, Copy)]
pub(crate) struct State(pub usize);

/// The candidates allow no solution.
pub(crate) struct DeadEnd;

pub(crate) type Narrowing = Result<(), DeadEnd>;

#[derive(Clone)]
pub(crate) struct Domains<M> {
    /// None is empty when a propagator sees them.
    pub masks: Vec<M>,
    pub level: Level,
    states: Vec<u64>,
    /// What the states held before each of their changes.
    state_trail: Vec<(State, u64)>,
    /// Lent to whichever propagator runs, so that none allocates.
    pub(super) spare: Spare<M>,
}

#[derive(Clone, Default)]
pub(super) struct Spare<M> {
    /// For each cell of a constraint, the candidates for which a way is found.
    pub supported: Vec<M>,
    /// For each cell, what some cases leave it, and what all so far have.
    pub lanes: Vec<[Lanes<M>; 2]>,
    /// The open cells of a sum, and its terms.
    pub open: Vec<Open<M>>,
    pub packings: Vec<Packing<M>>,
    pub steps: Vec<Step<M>>,
    pub numbers: [Vec<u32>; 4],
    /// For each cell of the alternatives that are being tried, its candidates, and those that any has left it.
    pub trials: Vec<[M; 2]>,
    pub flood: Flood,
}

impl<M: Mask> Domains<M> {
    pub fn new(masks: Vec<M>, state_count: usize) -> Result<Self, DeadEnd> {
        if masks.contains(&M::NONE) {
            return Err(DeadEnd);
        }
        Ok(Self {
            masks,
            level: simd::level(),
            states: vec![u64::MAX; state_count],
            state_trail: Vec::new(),
            spare: Spare::default(),
        })
    }

    #[inline]
    pub(super) fn state(&self, state: State) -> u64 {
        self.states[state.0]
    }

    #[inline]
    pub(super) fn set_state(&mut self, state: State, word: u64) {
        let before = std::mem::replace(&mut self.states[state.0], word);
        if before != word {
            self.state_trail.push((state, before));
        }
    }

    #[inline]
    pub fn state_changes(&self) -> usize {
        self.state_trail.len()
    }

    /// Takes back all but the first so many changes of state.
    #[inline]
    pub fn undo_states(&mut self, kept: usize) {
        for (state, before) in self.state_trail.drain(kept..).rev() {
            self.states[state.0] = before;
        }
    }

    pub fn forget_state_changes(&mut self) {
        self.state_trail.clear();
    }

    pub fn are_fixed(&self, cells: &[Index]) -> bool {
        cells.iter().rev().all(|&cell| self.get(cell).is_fixed())
    }

    #[inline]
    pub fn get(&self, cell: Index) -> M {
        self.masks[usize::from(cell)]
    }

    /// The digits that any of these cells may take.
    #[inline]
    pub fn union(&self, cells: &[Index]) -> M {
        cells.iter().fold(M::NONE, |union, &cell| union | self.get(cell))
    }

    /// Takes all other candidates from a cell. Whether that changes it is too hard to predict to ask.
    #[inline]
    pub fn keep(&mut self, cell: Index, digits: M) -> Narrowing {
        let mask = &mut self.masks[usize::from(cell)];
        if !mask.meets(digits) {
            return Err(DeadEnd);
        }
        *mask &= digits;
        Ok(())
    }

    #[inline]
    pub fn keep_in_all(&mut self, cells: &[Index], digits: M) -> Narrowing {
        cells.iter().try_for_each(|&cell| self.keep(cell, digits))
    }

    /// Starts a search for the candidates that these cells can keep.
    #[inline]
    pub(super) fn support_none(&mut self, cells: &[Index]) {
        self.spare.supported.clear();
        self.spare.supported.resize(cells.len(), M::NONE);
    }

    /// The candidates of all cells, beside the room to work in.
    #[inline]
    pub(super) fn split(&mut self) -> (impl Fn(Index) -> M, &mut Spare<M>) {
        (|cell| self.masks[usize::from(cell)], &mut self.spare)
    }

    /// Ends that search.
    #[inline]
    pub(super) fn keep_supported(&mut self, cells: &[Index]) -> Narrowing {
        (0..cells.len()).try_for_each(|place| self.keep(cells[place], self.spare.supported[place]))
    }
}
