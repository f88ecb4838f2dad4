//! Counting a variant's solutions by a search that remembers the counts of *remainders*. A remainder is all
//! that the rest of a search depends on: the open cells' candidates, and the digits of the fixed cells that
//! share a rule with an open one. Different fillings of the same cells often leave the same.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask16x32, u16x32, u64x8};

use super::board::{Board, VariantBoard};
use super::propagators::{BLOCK, Block, BlockCells, InBlocks, Sizes};
use super::{BoardKind, Guess, Problem, strategy};
use crate::model::{Index, set_of};
use crate::runtime::{Budget, Error, simd};

/// They stay in the cache. Sixteen times as many save few guesses, and take longer.
const SLOTS: usize = 1 << 12;

/// 2⁶⁴ over the golden ratio. A library's hash may differ between machines, and steps must not.
const SCRAMBLER: u64 = 0x9e37_79b9_7f4a_7c15;

/// A smaller remainder is as quickly counted again.
const MIN_OPEN_CELLS: usize = 8;

pub(crate) struct Remainders {
    board: VariantBoard<u16>,
    level: Level,
    /// The cells of each rule that is more than a pair or a difference.
    rules: Vec<BlockCells>,
    /// The latest remainder with each hash, and its number of solutions.
    known: Vec<(Block<u16>, u64)>,
    guesses: Vec<Guess>,
}

struct Remainder {
    masks: Block<u16>,
    slot: usize,
    is_known: bool,
    /// The cell to guess in the endgame.
    cell: Index,
}

impl Remainders {
    pub fn suits(problem: &Problem) -> bool {
        matches!(strategy(problem).board, BoardKind::SmallVariant)
            && problem.shape().area() <= BLOCK
    }

    /// `None` if it is seen at once that there is no solution.
    pub fn new(problem: &Problem) -> Option<Self> {
        let network = problem.small_network();
        Some(Self {
            board: VariantBoard::load_small(problem)?,
            level: simd::level(),
            rules: network.checked_cells().map(set_of).collect(),
            known: vec![([0; BLOCK], 0); SLOTS],
            guesses: Vec::new(),
        })
    }

    /// Adds the solutions below a path to `count`, until that reaches `limit` or the budget runs out.
    pub fn count_below(
        &mut self,
        path: &[Guess],
        count: &mut u64,
        limit: u64,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        let Some((&Guess { cell, digit }, rest)) = path.split_first() else {
            self.guesses.clear();
            return self.count(count, limit, budget);
        };
        // The path comes from another board, which may have inferred less or more.
        if self.board.digit(cell) == Some(digit) {
            return self.count_below(rest, count, limit, budget);
        } else if !self.board.place(cell, digit) {
            return Ok(());
        }
        let outcome = self.count_below(rest, count, limit, budget);
        self.board.undo();
        outcome
    }

    fn count(&mut self, count: &mut u64, limit: u64, budget: &mut Budget) -> Result<(), Error> {
        if self.board.open_cells() == 0 {
            *count += 1;
            return Ok(());
        }
        let remainder = dispatch!(self.level, simd => self.remainder(simd));
        if remainder.is_known {
            let (_, known) = self.known[remainder.slot];
            *count += known;
            if known > 0 {
                self.board.note_solution();
            }
            return Ok(());
        }
        let before = *count;
        let start = self.guesses.len();
        if self.board.is_in_endgame() {
            let cell = remainder.cell;
            self.guesses
                .extend(self.board.candidates(cell).iter().map(|digit| Guess { cell, digit }));
        } else {
            self.board.split(&mut self.guesses);
        }
        for index in start..self.guesses.len() {
            budget.pay(1 + self.board.take_steps())?;
            let Guess { cell, digit } = self.guesses[index];
            if self.board.place(cell, digit) {
                let outcome = self.count(count, limit, budget);
                self.board.undo();
                if outcome.is_err() || *count >= limit {
                    return outcome;
                }
            }
        }
        self.guesses.truncate(start);
        if self.board.open_cells() >= MIN_OPEN_CELLS {
            self.known[remainder.slot] = (remainder.masks, *count - before);
        }
        Ok(())
    }

    #[cfg_attr(optimized, inline(always))]
    fn remainder<S: Simd>(&self, simd: S) -> Remainder {
        let block = self.board.first_block();
        let Sizes { open, beyond_two } = u16::sizes(simd, block);
        let mut bound = 0;
        for &cells in &self.rules {
            bound |= select_unpredictable(cells & open != 0, cells, 0);
        }
        let none = u16x32::splat(simd, 0);
        let mut masks = [0; BLOCK];
        let mut mixed = none;
        for (part, masks) in masks.as_chunks_mut().0.iter_mut().enumerate() {
            let matters = u64::from(((open | bound) >> (32 * part)) as u32);
            let own = u16x32::load_array_ref(simd, &block.as_chunks().0[part]);
            let kept = mask16x32::from_bitmask(simd, matters).select(own, none);
            mixed = mixed * 0x2f35 + kept;
            *masks = kept.to_array();
        }
        let words: u64x8<S> = mixed.bitcast();
        let hash = words.to_array().iter().fold(0, |hash: u64, word| hash.rotate_left(7) ^ word);
        let slot = (hash.wrapping_mul(SCRAMBLER) >> (u64::BITS - SLOTS.ilog2())) as usize;
        let is_known = self.board.open_cells() >= MIN_OPEN_CELLS
            && u16::differences(simd, &self.known[slot].0, &masks) == 0;

        // The sooner a rule's cells are all fixed, the more remainders agree.
        let cells = if open & bound != 0 { open & bound } else { open };
        let cells = if cells & !beyond_two != 0 { cells & !beyond_two } else { cells };
        Remainder { masks, slot, is_known, cell: cells.trailing_zeros() as Index }
    }
}
