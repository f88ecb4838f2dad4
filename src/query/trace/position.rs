//! The board as a trace's events leave it. The chain itself may be some steps ahead.

use std::sync::Arc;

use crate::chain::{Event, Outcome, Stats};
use crate::model::{Cell, Digit, DigitSet, Puzzle, Shape, Units};

/// What a cell holds during a walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellState {
    /// The puzzle gives this digit.
    Given(Digit),
    /// A link holds this digit.
    Guessed(Digit),
    /// The givens and guesses force this digit.
    Forced(Digit),
    /// No peer holds any of these digits yet.
    Open(DigitSet),
}

/// A link that has woken at least once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LinkState {
    /// The cell that it took when it last woke.
    pub cell: Cell,
    /// The digit that it holds.
    pub digit: Option<Digit>,
    /// The digits that it has yet to try.
    pub untried: DigitSet,
    /// What it last yielded, unless it has not yielded since it woke or was resumed.
    pub yielded: Option<Outcome>,
}

/// The board and the counters at one moment of a [`Trace`](super::Trace).
#[derive(Clone, Debug)]
pub struct Position {
    puzzle: Puzzle,
    units: Arc<Units>,
    givens: usize,
    /// For each cell, its digit if it is guessed or forced.
    states: Vec<Option<CellState>>,
    /// Those cells, in the order of their filling.
    trail: Vec<Cell>,
    chain: Vec<LinkState>,
    active: Option<usize>,
    stats: Stats,
    solutions: u64,
}

impl Position {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let (givens, states) = (puzzle.givens().count(), vec![None; puzzle.shape().area()]);
        Self {
            puzzle: puzzle.clone(),
            units: puzzle.units(),
            givens,
            states,
            trail: Vec::new(),
            chain: Vec::new(),
            active: None,
            stats: Stats::default(),
            solutions: 0,
        }
    }

    pub(super) fn apply(&mut self, event: &Event) {
        self.follow_link(event);
        self.stats.note(event);
        let shape = self.shape();
        let mut fill = |cell, state| {
            self.states[shape.index(cell)] = Some(state);
            self.trail.push(cell);
        };
        match *event {
            Event::Place { cell, digit } => fill(cell, CellState::Guessed(digit)),
            Event::Force { cell, digit } => fill(cell, CellState::Forced(digit)),
            Event::Undo { cell } => {
                let start =
                    self.trail.iter().rposition(|&filled| filled == cell).expect("it was placed");
                self.trail.drain(start..).for_each(|cell| self.states[shape.index(cell)] = None);
            }
            Event::Solution(_) => self.solutions += 1,
            _ => {}
        }
    }

    /// The links that hold a digit are the first, so their number tells which one acts.
    fn follow_link(&mut self, event: &Event) {
        let (chain, mut link) = (&mut self.chain, self.stats.depth);
        match *event {
            Event::Wake { cell, candidates } => {
                let woken = LinkState { cell, digit: None, untried: candidates, yielded: None };
                chain.resize(chain.len().max(link + 1), woken);
                chain[link] = woken;
            }
            Event::Place { digit, .. } => {
                chain[link].untried.remove(digit);
                chain[link].digit = Some(digit);
            }
            Event::Reject { digit, .. } => chain[link].untried.remove(digit),
            Event::Undo { .. } => {
                link -= 1;
                (chain[link].digit, chain[link].yielded) = (None, None);
            }
            Event::Success { .. } => {
                link -= 1;
                chain[link].yielded = Some(Outcome::Success);
            }
            Event::Failure { .. } => {
                (chain[link].untried, chain[link].yielded) =
                    (DigitSet::EMPTY, Some(Outcome::Failure))
            }
            Event::Force { .. } | Event::Scout { .. } | Event::Solution(_) => return,
        }
        self.active = Some(link);
    }

    /// Every link that has woken, from the first on.
    pub fn link_states(&self) -> &[LinkState] {
        &self.chain
    }

    /// The place among the [link states](Self::link_states) of the link that acted last.
    pub fn active_link(&self) -> Option<usize> {
        self.active
    }

    /// The shape of the grid.
    pub fn shape(&self) -> Shape {
        self.puzzle.shape()
    }

    /// What a cell holds. Panics if the cell is outside the grid.
    pub fn cell(&self, cell: Cell) -> CellState {
        self.filling(cell).unwrap_or_else(|| {
            let peers = self.units.of(cell).flat_map(|unit| self.units.cells(unit));
            let taken = peers.filter_map(|peer| match self.filling(peer)? {
                CellState::Given(digit) | CellState::Guessed(digit) | CellState::Forced(digit) => {
                    Some(digit)
                }
                CellState::Open(_) => None,
            });
            CellState::Open(self.puzzle.marks(cell) - taken.collect())
        })
    }

    fn filling(&self, cell: Cell) -> Option<CellState> {
        self.puzzle.given(cell).map(CellState::Given).or(self.states[self.shape().index(cell)])
    }

    /// The cell and digit of each link that holds one, from the first link on.
    pub fn links(&self) -> impl Iterator<Item = (Cell, Digit)> {
        self.trail.iter().filter_map(|&cell| match self.filling(cell)? {
            CellState::Guessed(digit) => Some((cell, digit)),
            _ => None,
        })
    }

    /// The number of cells that hold a digit, givens included.
    pub fn filled(&self) -> usize {
        self.givens + self.trail.len()
    }

    /// The number of solutions so far.
    pub fn solutions(&self) -> u64 {
        self.solutions
    }

    /// The counters.
    pub fn stats(&self) -> Stats {
        self.stats
    }
}
