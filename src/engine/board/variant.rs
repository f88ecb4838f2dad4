//! The board for any rules. It runs a [network](Network) of propagators until none has more to say,
//! and [learns](super::impact) from its guesses which cells to guess first.
//!
//! Propagators narrow the candidates and tell nobody. After each tier of them, one pass over the grid
//! finds the cells that have changed, which is far cheaper than a test at every removal.
//!
//! In the *endgame*, when few cells are open, a wrong guess costs less than the inference that would avoid
//! it. There only a cell that becomes fixed wakes anything, and only what is needed to check the rules.
//! That holds only while solutions keep coming: after a run of dead ends, all inference is back.

use std::array;
use std::iter::zip;
use std::sync::Arc;

use fearless_simd::{Simd, dispatch};

use super::impact::Impacts;
use super::{Board, Branching, matching};
use crate::engine::network::{Due, Network, Watchers};
use crate::engine::propagators::{
    BLOCK, Block, BlockCells, DeadEnd, Domains, Mask, Meter, Narrowing, Sizes,
};
use crate::engine::{Guess, Problem};
use crate::model::{Digit, DigitSet, Grid, Index, Marks, Numbers, Shape, ones};

/// The endgame has at most so many open cells, and at most half of all.
const MAX_ENDGAME_CELLS: usize = 40;

/// So many dead ends without a solution suspend the endgame.
const MAX_DEAD_ENDS: u32 = 16;

#[derive(Clone)]
pub(crate) struct VariantBoard<M: Mask> {
    network: Arc<Network<M>>,
    /// The candidates between placements.
    settled: Vec<Block<M>>,
    /// Those that a placement is narrowing, and as they were when their consequences were last drawn.
    domains: Domains<M>,
    seen: Vec<Block<M>>,
    /// The propagators with a cell that has changed since they last ran.
    due: Vec<Due>,
    /// Where `settled` has changed, and what it held there, in runs of [`M::SAVED`](Mask) cells.
    trail: Vec<Index>,
    saved: Vec<M>,
    checkpoints: Vec<Checkpoint>,
    open_cells: usize,
    /// The most open cells of the endgame.
    endgame_cells: usize,
    /// Since the latest solution.
    dead_ends: u32,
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

#[derive(Clone, Copy, PartialEq)]
enum Inference {
    Full,
    Endgame,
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
        let mut settled = vec![[M::digit(1); BLOCK]; shape.area().div_ceil(BLOCK)];
        let mut seen = settled.clone();
        for cell in shape.indices() {
            settled.as_flattened_mut()[usize::from(cell)] = M::from_set(marks.get(cell));
            seen.as_flattened_mut()[usize::from(cell)] = M::NONE;
        }
        let mut due = network.watchers.none_due();
        zip(due.as_flattened_mut(), &network.tiers).for_each(|(due, tier)| *due = tier.all());
        let mut board = Self {
            domains: Domains::new(settled.as_flattened().to_vec(), network.state_count).ok()?,
            settled,
            seen,
            due,
            trail: Vec::new(),
            saved: Vec::new(),
            checkpoints: Vec::new(),
            open_cells: shape.area(),
            endgame_cells: MAX_ENDGAME_CELLS.min(shape.area() / 2),
            dead_ends: 0,
            binding_rule: 0,
            meter: Meter::new(shape),
            impacts: Impacts::new(shape, |cell| network.constraints_on[cell]),
            network,
        };
        board.propagate(Inference::Full).ok()?;
        board.settled.copy_from_slice(&board.seen);
        board.forget_history();
        Some(board)
    }

    /// As [`Board::place`], for all cells at once. It also takes the time for [matching], which
    /// refutes the pigeonholes that a search never would.
    pub fn narrow_to(&mut self, marks: &Marks) -> bool {
        self.begin();
        let outcome = self.narrow_and_match(marks);
        self.end(outcome).is_some()
    }

    #[inline]
    pub fn open_cells(&self) -> usize {
        self.open_cells
    }

    #[inline]
    pub fn is_in_endgame(&self) -> bool {
        self.open_cells <= self.endgame_cells && self.dead_ends < MAX_DEAD_ENDS
    }

    /// For a search that knows of solutions without placing their digits.
    #[inline]
    pub fn note_solution(&mut self) {
        self.dead_ends = 0;
    }

    #[inline]
    pub(in crate::engine) fn first_block(&self) -> &Block<M> {
        &self.settled[0]
    }

    #[inline]
    pub(super) fn network(&self) -> &Network<M> {
        &self.network
    }

    /// Whether every way to fill the rows, columns and boxes obeys the other rules too. It may be asked
    /// only right after loading or placing.
    pub fn are_rules_entailed(&mut self) -> bool {
        let rules = &self.network.rules;
        let mut order = (self.binding_rule..rules.len()).chain(0..self.binding_rule);
        let binding = order.find(|&rule| !rules[rule].is_entailed(&self.domains));
        self.binding_rule = binding.unwrap_or(self.binding_rule);
        binding.is_none()
    }

    fn narrow_and_match(&mut self, marks: &Marks) -> Narrowing {
        let units = Arc::clone(&self.network.units);
        for cell in marks.shape().indices() {
            self.domains.keep(cell, M::from_set(marks.get(cell)))?;
        }
        loop {
            self.propagate(Inference::Full)?;
            (0..units.len()).try_for_each(|unit| self.match_up(units.members(unit)))?;
            if self.domains.masks == self.seen.as_flattened() {
                return Ok(());
            }
        }
    }

    fn match_up(&mut self, cells: &[Index]) -> Narrowing {
        let before: Vec<_> = cells.iter().map(|&cell| self.domains.get(cell).to_set()).collect();
        let kept = matching::supported(&before).ok_or(DeadEnd)?;
        zip(cells, kept).try_for_each(|(&cell, kept)| self.domains.keep(cell, M::from_set(kept)))
    }

    #[inline]
    fn begin(&mut self) {
        self.checkpoints.push(Checkpoint {
            trail: self.trail.len(),
            state_trail: self.domains.state_changes(),
            open_cells: self.open_cells,
        });
        self.meter.refuel();
        dispatch!(self.domains.level, _ => {
            let blocks = zip(self.domains.masks.as_chunks_mut().0, &mut self.seen);
            for ((masks, seen), settled) in zip(blocks, &self.settled) {
                *masks = *settled;
                *seen = *settled;
            }
        });
    }

    /// Settles a placement and gives the number of candidates that it removed, or takes it back.
    #[inline]
    fn end(&mut self, outcome: Narrowing) -> Option<u32> {
        if outcome.is_err() {
            self.due.fill(Due::default());
            self.undo();
            return None;
        }
        dispatch!(self.domains.level, _ => {
            let mut removed = 0;
            let settled = self.settled.as_flattened_mut().chunks_exact_mut(M::SAVED);
            let runs = zip(settled, self.seen.as_flattened().chunks_exact(M::SAVED));
            for (run, (before, after)) in runs.enumerate() {
                let lost: u16 = zip(&*before, after).map(|(&a, &b)| (a ^ b).len() as u16).sum();
                if lost > 0 {
                    self.trail.push((run * M::SAVED) as Index);
                    self.saved.extend_from_slice(before);
                    before.copy_from_slice(after);
                    removed += u32::from(lost);
                }
            }
            Some(removed)
        })
    }

    fn propagate(&mut self, inference: Inference) -> Narrowing {
        dispatch!(self.domains.level, simd => loop {
            if self.spread_changes(simd, inference)? {
                continue;
            }
            let Some((tier, due)) = Watchers::take_first(simd, &mut self.due) else { return Ok(()) };
            self.network.tiers[tier].run(due, &mut self.domains, &mut self.meter)?;
        })
    }

    /// Takes each change to the cell's peers and pairs, and wakes its propagators. It says whether
    /// that may have changed more.
    #[inline(always)]
    fn spread_changes<S: Simd>(&mut self, simd: S, inference: Inference) -> Result<bool, DeadEnd> {
        let Self { network, domains, seen, due, open_cells, meter, .. } = self;
        let mut may_have_changed = false;
        meter.charge(domains.masks.len() as u64);
        let block_count = seen.len();
        for (number, seen) in seen.iter_mut().enumerate() {
            let blocks = domains.masks.as_chunks_mut().0;
            let changed = M::differences(simd, &blocks[number], seen);
            if changed == 0 {
                continue;
            }
            let fixed = M::place_singles(simd, &network.peers, blocks, number, changed)?;
            *open_cells -= fixed.count_ones() as usize;
            let (waking, watchers) = match inference {
                Inference::Full => (M::differences(simd, &blocks[number], seen), &network.watchers),
                Inference::Endgame => (fixed, &network.checkers),
            };
            *seen = blocks[number];
            watchers.wake(simd, number, waking, due);
            let paired = waking & network.paired[number];
            for cell in ones(paired) {
                for (other, supports) in &network.arcs[BLOCK * number + cell] {
                    domains.masks[usize::from(*other)] &= supports.of(seen[cell]);
                }
            }
            may_have_changed |= paired != 0 || block_count > 1;
        }
        Ok(may_have_changed)
    }

    /// The first of the cells that `chosen` picks from each block.
    #[inline(always)]
    fn first_cell(&self, chosen: impl Fn(Sizes) -> BlockCells) -> Option<usize> {
        dispatch!(self.domains.level, simd => {
            for (number, block) in self.settled.iter().enumerate() {
                if let Some(cell) = ones(chosen(M::sizes(simd, block))).next() {
                    return Some(BLOCK * number + cell);
                }
            }
            None
        })
    }
}

impl<M: Mask> Board for VariantBoard<M> {
    fn shape(&self) -> Shape {
        self.network.units.shape()
    }

    #[inline]
    fn open_cell(&self, branching: Branching) -> Option<Index> {
        let first = || self.first_cell(|sizes| sizes.open);
        let cell = match branching {
            _ if self.open_cells == 0 => return None,
            Branching::ReadingOrder => first()?,
            Branching::MostConstrained if self.is_in_endgame() => {
                self.first_cell(|sizes| sizes.open & !sizes.beyond_two).or_else(first)?
            }
            Branching::MostConstrained => {
                dispatch!(self.domains.level, simd => self.impacts.best_cell(simd, &self.settled))?
                    .1
            }
        };
        Some(cell as Index)
    }

    fn split(&self, guesses: &mut Vec<Guess>) {
        let units = &*self.network.units;
        let masks = self.settled.as_flattened();
        let best = if self.is_in_endgame() {
            self.open_cell(Branching::MostConstrained).map(|cell| (cell, None))
        } else {
            dispatch!(self.domains.level, simd => {
                let (rival, cell) = self.impacts.best_cell(simd, &self.settled)?;
                Some((cell as Index, self.impacts.best_places(simd, masks, units, rival)))
            })
        };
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

    #[inline]
    fn candidates(&self, cell: Index) -> DigitSet {
        self.settled.as_flattened()[usize::from(cell)].to_set()
    }

    fn place(&mut self, cell: Index, digit: Digit) -> bool {
        let inference = if self.is_in_endgame() { Inference::Endgame } else { Inference::Full };
        self.begin();
        self.domains.masks[usize::from(cell)] &= M::from_set(digit.into());
        let outcome = self.propagate(inference);
        let removed = self.end(outcome);
        if inference == Inference::Full {
            self.impacts.note(cell.into(), digit.index(), removed);
        }
        match removed {
            None => self.dead_ends = self.dead_ends.saturating_add(1),
            Some(_) if self.open_cells == 0 => self.note_solution(),
            Some(_) => {}
        }
        removed.is_some()
    }

    #[inline]
    fn undo(&mut self) {
        let checkpoint = self.checkpoints.pop().expect("there is a placement to undo");
        dispatch!(self.domains.level, _ => {
            let saved = self.saved[checkpoint.trail * M::SAVED..].chunks_exact(M::SAVED);
            for (&start, saved) in zip(&self.trail[checkpoint.trail..], saved) {
                self.settled.as_flattened_mut()[start.into()..][..M::SAVED].copy_from_slice(saved);
            }
        });
        self.trail.truncate(checkpoint.trail);
        self.saved.truncate(checkpoint.trail * M::SAVED);
        self.domains.undo_states(checkpoint.state_trail);
        self.open_cells = checkpoint.open_cells;
    }

    #[inline]
    fn take_steps(&mut self) -> u64 {
        self.meter.take_steps()
    }

    fn forget_history(&mut self) {
        self.trail.clear();
        self.saved.clear();
        self.checkpoints.clear();
        self.domains.forget_state_changes();
    }

    fn grid(&self) -> Grid {
        let shape = self.shape();
        let number = |mask: &M| mask.least() as u8;
        Grid::from_solved(match &self.settled[..] {
            [block] => dispatch!(self.domains.level, _ => {
                let mut numbers: [u8; BLOCK] = array::from_fn(|cell| number(&block[cell]));
                numbers[shape.area()..].fill(0);
                Numbers::padded(shape, &numbers)
            }),
            blocks => Numbers::collect(shape, blocks.as_flattened().iter().map(number)),
        })
    }
}
