//! The board for any rules. It runs a [network](Network) of propagators until none has more to say,
//! and [learns](super::impact) from its guesses which cells to guess first.
//!
//! Propagators narrow the candidates and tell nobody. After each tier of them, one pass over the grid
//! finds the cells that have changed, which is far cheaper than a test at every removal.

use std::iter::zip;
use std::mem;
use std::sync::Arc;

use fearless_simd::dispatch;

use super::impact::Impacts;
use super::{Board, Branching, matching};
use crate::engine::network::Network;
use crate::engine::propagators::{DeadEnd, Domains, Mask, Meter, Narrowing};
use crate::engine::{Guess, Problem};
use crate::model::{Digit, DigitSet, Grid, Index, Marks, Numbers, Shape};

/// The cells that are compared together. A grid is padded to a multiple with fixed cells.
const STRIDE: usize = 32;

#[derive(Clone)]
pub(crate) struct VariantBoard<M> {
    network: Arc<Network<M>>,
    domains: Domains<M>,
    /// The candidates whose consequences are drawn or due. Between placements they are the domains'.
    seen: Vec<M>,
    /// For each tier, the propagators with a cell that has changed since they last ran.
    due: Vec<u64>,
    /// What `seen` held before each of its changes.
    trail: Vec<(Index, M)>,
    checkpoints: Vec<Checkpoint>,
    open_cells: usize,
    /// The candidates that the latest placement removed.
    removed: u32,
    /// The rule that was last seen not to be entailed. It most likely still is not.
    binding_rule: usize,
    meter: Meter,
    impacts: Impacts,
}

/// How things stood before a placement.
#[derive(Clone, Copy)]
struct Checkpoint {
    trail: usize,
    state_trail: usize,
    open_cells: usize,
}

impl VariantBoard<u16> {
    pub fn load_small(problem: &Problem) -> Option<Self> {
        Self::load(problem.small_network(), problem.marks())
    }
}

impl VariantBoard<u128> {
    pub fn load_large(problem: &Problem) -> Option<Self> {
        Self::load(problem.large_network(), problem.marks())
    }
}

impl<M: Mask> VariantBoard<M> {
    /// `None` if it is seen at once that there is no solution.
    fn load(network: Arc<Network<M>>, marks: &Marks) -> Option<Self> {
        let shape = marks.shape();
        let padded = |mut masks: Vec<M>| {
            masks.resize(shape.area().next_multiple_of(STRIDE), M::digit(1));
            masks
        };
        let masks = shape.indices().map(|cell| M::from_set(marks.get(cell))).collect();
        let mut board = Self {
            domains: Domains::new(padded(masks), network.state_count).ok()?,
            seen: padded(vec![M::NONE; shape.area()]),
            due: network.tiers.iter().map(|tier| tier.all()).collect(),
            trail: Vec::new(),
            checkpoints: Vec::new(),
            open_cells: shape.area(),
            removed: 0,
            binding_rule: 0,
            meter: Meter::new(shape),
            impacts: Impacts::new(shape, |cell| network.constraints_on(cell)),
            network,
        };
        board.propagate().ok()?;
        board.forget_history();
        Some(board)
    }

    /// As [`Board::place`], for all cells at once. It also takes the time for [matching], which
    /// refutes the pigeonholes that a search never would.
    pub fn narrow_to(&mut self, marks: &Marks) -> bool {
        let units = Arc::clone(&self.network.units);
        self.attempt(|board| {
            for cell in marks.shape().indices() {
                board.domains.keep(cell, M::from_set(marks.get(cell)))?;
            }
            board.propagate()?;
            loop {
                let changes = board.trail.len();
                (0..units.len()).try_for_each(|unit| board.match_up(units.members(unit)))?;
                board.propagate()?;
                if board.trail.len() == changes {
                    return Ok(());
                }
            }
        })
    }

    #[inline]
    pub fn open_cells(&self) -> usize {
        self.open_cells
    }

    /// Whether every way to fill the rows, columns and boxes obeys the other rules too.
    pub fn are_rules_entailed(&mut self) -> bool {
        let rules = &self.network.rules;
        let mut order = (self.binding_rule..rules.len()).chain(0..self.binding_rule);
        let binding = order.find(|&rule| !rules[rule].is_entailed(&self.domains));
        self.binding_rule = binding.unwrap_or(self.binding_rule);
        binding.is_none()
    }

    fn match_up(&mut self, cells: &[Index]) -> Narrowing {
        let before: Vec<_> = cells.iter().map(|&cell| self.domains.get(cell).to_set()).collect();
        let kept = matching::supported(&before).ok_or(DeadEnd)?;
        zip(cells, kept).try_for_each(|(&cell, kept)| self.domains.keep(cell, M::from_set(kept)))
    }

    #[inline]
    fn attempt(&mut self, narrow: impl FnOnce(&mut Self) -> Narrowing) -> bool {
        self.checkpoints.push(Checkpoint {
            trail: self.trail.len(),
            state_trail: self.domains.state_changes(),
            open_cells: self.open_cells,
        });
        self.removed = 0;
        self.meter.refuel();
        let fits = narrow(self).is_ok();
        if !fits {
            self.due.fill(0);
            self.undo();
        }
        fits
    }

    fn propagate(&mut self) -> Narrowing {
        loop {
            dispatch!(self.domains.level, _ => self.spread_changes())?;
            let Some(tier) = self.due.iter().position(|&due| due != 0) else { return Ok(()) };
            let due = mem::take(&mut self.due[tier]);
            self.network.tiers[tier].run(due, &mut self.domains, &mut self.meter)?;
        }
    }

    /// Takes each change to the cell's peers and pairs, and wakes its propagators, until none is left.
    #[inline(always)]
    fn spread_changes(&mut self) -> Narrowing {
        let Self { network, domains, seen, due, trail, open_cells, removed, meter, .. } = self;
        let mut may_have_changed = true;
        while mem::take(&mut may_have_changed) {
            meter.charge(seen.len() as u64);
            for start in (0..seen.len()).step_by(STRIDE) {
                let mut changed = differences(&domains.masks[start..], &seen[start..]);
                while changed != 0 {
                    let cell = start + changed.trailing_zeros() as usize;
                    let mask = domains.masks[cell];
                    let before = mem::replace(&mut seen[cell], mask);
                    trail.push((cell as Index, before));
                    *removed += (before & !mask).len() as u32;
                    if mask.is_fixed() {
                        *open_cells -= 1;
                        domains.keep_in_all(&network.peers[cell], !mask)?;
                        may_have_changed = true;
                    }
                    for (other, supports) in &network.arcs[cell] {
                        domains.keep(*other, supports.of(mask))?;
                        may_have_changed = true;
                    }
                    for &(tier, bits) in &network.watchers[cell] {
                        due[tier as usize] |= bits;
                    }
                    changed &= changed - 1;
                }
            }
        }
        Ok(())
    }
}

/// A bit for each of the first cells that differs.
#[inline(always)]
fn differences<M: Mask>(a: &[M], b: &[M]) -> u32 {
    let pairs = zip(&a[..STRIDE], &b[..STRIDE]).enumerate();
    pairs.fold(0, |bits, (bit, (a, b))| bits | u32::from(a != b) << bit)
}

impl<M: Mask> Board for VariantBoard<M> {
    fn shape(&self) -> Shape {
        self.network.units.shape()
    }

    fn open_cell(&self, branching: Branching) -> Option<Index> {
        let cell = match branching {
            _ if self.open_cells == 0 => return None,
            Branching::ReadingOrder => self.seen.iter().position(|mask| !mask.is_fixed())?,
            Branching::MostConstrained => {
                dispatch!(self.domains.level, _ => self.impacts.best_cell(&self.seen))?.1
            }
        };
        Some(cell as Index)
    }

    fn split(&self, guesses: &mut Vec<Guess>) {
        let units = &*self.network.units;
        let best = dispatch!(self.domains.level, _ => {
            let (rival, cell) = self.impacts.best_cell(&self.seen)?;
            Some((cell as Index, self.impacts.best_places(&self.seen, units, rival)))
        });
        match best {
            Some((_, Some((unit, digit)))) => {
                let digit = Digit::from_index(digit);
                let cells = units.members(unit).iter().copied();
                let places = cells.filter(|&cell| self.candidates(cell).contains(digit));
                guesses.extend(places.map(|cell| Guess { cell, digit }));
            }
            Some((cell, None)) => {
                guesses.extend(self.candidates(cell).iter().map(|digit| Guess { cell, digit }));
            }
            None => {}
        }
    }

    fn candidates(&self, cell: Index) -> DigitSet {
        self.seen[usize::from(cell)].to_set()
    }

    fn place(&mut self, cell: Index, digit: Digit) -> bool {
        let fits = self.attempt(|board| {
            board.domains.keep(cell, M::from_set(digit.into()))?;
            board.propagate()
        });
        self.impacts.note(cell.into(), digit.index(), fits.then_some(self.removed));
        fits
    }

    fn undo(&mut self) {
        let checkpoint = self.checkpoints.pop().expect("there is a placement to undo");
        for (cell, before) in self.trail.drain(checkpoint.trail..).rev() {
            self.seen[usize::from(cell)] = before;
        }
        self.domains.masks.copy_from_slice(&self.seen);
        self.domains.undo_states(checkpoint.state_trail);
        self.open_cells = checkpoint.open_cells;
    }

    #[inline]
    fn take_steps(&mut self) -> u64 {
        self.meter.take_steps()
    }

    fn forget_history(&mut self) {
        self.trail.clear();
        self.checkpoints.clear();
        self.domains.forget_state_changes();
    }

    fn grid(&self) -> Grid {
        let numbers = self.seen[..self.shape().area()].iter().map(|mask| mask.least() as u8);
        Grid::from_solved(Numbers::collect(self.shape(), numbers))
    }
}
