//! What to guess, learnt from the guesses so far: impact-based search, after Philippe Refalo.
//!
//! Each candidate has a *share*: how much of the search is expected to be left once it is placed. That
//! is nothing after a dead end, and else less the more candidates the placement removed. The cell whose
//! shares add up to least goes first, or the digit whose places in a unit do. All is in integers, so every
//! machine picks alike.

use std::array;

use crate::engine::propagators::Mask;
use crate::model::{Shape, Units};

/// The digits that are looked at together.
const LANES: usize = 16;

const WHOLE: u32 = 1 << 16;

/// A new outcome counts for one part in so many.
const MEMORY: u32 = 4;

#[derive(Clone)]
pub(super) struct Impacts {
    /// A guess that removes so many candidates is expected to leave half.
    halving: u32,
    /// For each cell, those of its digits, in so many blocks.
    shares: Vec<[u32; LANES]>,
    blocks: usize,
}

impl Impacts {
    /// Until more is known, a cell in more constraints is expected to leave less.
    pub fn new(shape: Shape, constraints: impl Fn(usize) -> usize) -> Self {
        let blocks = shape.digit_count().div_ceil(LANES);
        let share = |block| [5 * WHOLE / (5 + constraints(block / blocks) as u32); LANES];
        let shares = (0..shape.area() * blocks).map(share).collect();
        Self { halving: shape.area() as u32 / 2, shares, blocks }
    }

    /// Learns that a guess removed so many candidates, or with `None` that it failed.
    #[inline]
    pub fn note(&mut self, cell: usize, digit: usize, removed: Option<u32>) {
        let outcome = removed.map_or(0, |removed| WHOLE * self.halving / (self.halving + removed));
        let share = &mut self.shares[cell * self.blocks + digit / LANES][digit % LANES];
        // A share is never 0, which stands for a digit that is no candidate.
        *share = (*share * (MEMORY - 1) + outcome).div_ceil(MEMORY);
    }

    /// The shares of a block of a cell's digits, with 0 for those that are not open.
    #[inline(always)]
    fn open<M: Mask>(&self, cell: usize, block: usize, mask: M) -> [u32; LANES] {
        let digits = (mask ^ mask.if_fixed()).shifted_down((block * LANES) as u32);
        let digits = digits.to_set().bits() as u32;
        let shares = &self.shares[cell * self.blocks + block];
        array::from_fn(|lane| if digits & 1 << lane != 0 { shares[lane] } else { 0 })
    }

    /// The open cell that is expected to leave least, after that amount. The first among equals.
    #[inline(always)]
    pub fn best_cell<M: Mask>(&self, masks: &[M]) -> Option<(u32, usize)> {
        let mut best = u64::MAX;
        for (cell, &mask) in masks.iter().enumerate().filter(|(_, mask)| !mask.is_fixed()) {
            let mut sum = 0;
            for block in 0..self.blocks {
                sum += self.open(cell, block, mask).iter().sum::<u32>();
            }
            best = best.min(u64::from(sum) << 32 | cell as u64);
        }
        (best < u64::MAX).then_some(((best >> 32) as u32, best as u32 as usize))
    }

    /// The unit and digit whose places are expected to leave least, if that is less than `rival`.
    #[inline(always)]
    pub fn best_places<M: Mask>(
        &self,
        masks: &[M],
        units: &Units,
        mut rival: u32,
    ) -> Option<(usize, usize)> {
        let mut best = None;
        for unit in 0..units.len() {
            for block in 0..self.blocks {
                let mut sums = [0; LANES];
                for &cell in units.members(unit) {
                    let shares = self.open(cell.into(), block, masks[usize::from(cell)]);
                    sums = array::from_fn(|lane| sums[lane] + shares[lane]);
                }
                let least = sums.iter().fold(u32::MAX, |least, sum| least.min(sum.wrapping_sub(1)));
                if least < rival - 1 {
                    rival = least + 1;
                    best = sums
                        .iter()
                        .position(|&sum| sum == rival)
                        .map(|lane| (unit, block * LANES + lane));
                }
            }
        }
        best
    }
}
