//! What to guess, learnt from the guesses so far: impact-based search, after Philippe Refalo.
//!
//! Each candidate has a *share*: how much of the search is expected to be left once it is placed. That
//! is nothing after a dead end, and else less the more candidates the placement removed. The cell whose
//! shares add up to least goes first, or the digit whose places in a unit do. All is in integers, so every
//! machine picks alike.

use fearless_simd::prelude::*;
use fearless_simd::{mask32x16, u32x16};

use crate::engine::propagators::{BLOCK, Block, Mask};
use crate::model::{Shape, Units, ones};

/// The digits that are looked at together.
const LANES: usize = 16;

const WHOLE: u32 = 1 << 16;

/// A new outcome counts for one part in so many.
const MEMORY: u32 = 4;

#[derive(Clone)]
pub(super) struct Impacts {
    /// A guess that removes so many candidates is expected to leave half.
    halving: u32,
    /// For each cell, those of its digits, in so many parts.
    shares: Vec<[u32; LANES]>,
    parts: usize,
}

impl Impacts {
    /// Until more is known, a cell in more constraints is expected to leave less.
    pub fn new(shape: Shape, constraints: impl Fn(usize) -> usize) -> Self {
        let parts = shape.digit_count().div_ceil(LANES);
        let share = |part| [5 * WHOLE / (5 + constraints(part / parts) as u32); LANES];
        let shares = (0..shape.area() * parts).map(share).collect();
        Self { halving: (shape.area() as u32 / 2).max(1), shares, parts }
    }

    /// Learns that a guess removed so many candidates, or with `None` that it failed.
    #[inline]
    pub fn note(&mut self, cell: usize, digit: usize, removed: Option<u32>) {
        let outcome = removed.map_or(0, |removed| WHOLE * self.halving / (self.halving + removed));
        let share = &mut self.shares[cell * self.parts + digit / LANES][digit % LANES];
        // A share is never 0, which stands for a digit that is no candidate.
        *share = (*share * (MEMORY - 1) + outcome).div_ceil(MEMORY);
    }

    /// The shares of some of a cell's digits, with 0 for those that are not open.
    #[cfg_attr(optimized, inline(always))]
    fn open<S: Simd, M: Mask>(&self, simd: S, cell: usize, part: usize, mask: M) -> u32x16<S> {
        let digits = (mask ^ mask.if_fixed()).shifted_down((part * LANES) as u32);
        let is_open = mask32x16::from_bitmask(simd, u64::from(digits.to_set().bits() as u16));
        let shares = u32x16::load_array_ref(simd, &self.shares[cell * self.parts::<M>() + part]);
        is_open.select(shares, u32x16::splat(simd, 0))
    }

    #[inline(always)]
    fn parts<M: Mask>(&self) -> usize {
        if M::MAX_DIGITS <= LANES { 1 } else { self.parts }
    }

    /// The open cell that is expected to leave least, after that amount. The first among equals.
    #[cfg_attr(optimized, inline(always))]
    pub fn best_cell<S: Simd, M: Mask>(
        &self,
        simd: S,
        blocks: &[Block<M>],
    ) -> Option<(u32, usize)> {
        let mut best = u64::MAX;
        for (number, block) in blocks.iter().enumerate() {
            for place in ones(M::sizes(simd, block).open) {
                let cell = BLOCK * number + place;
                let mut sum = 0;
                for part in 0..self.parts::<M>() {
                    sum += self.open(simd, cell, part, block[place]).reduce_sum();
                }
                best = best.min(u64::from(sum) << 32 | cell as u64);
            }
        }
        (best < u64::MAX).then_some(((best >> 32) as u32, best as u32 as usize))
    }

    /// The unit and digit whose places are expected to leave least, if that is less than `rival`.
    #[cfg_attr(optimized, inline(always))]
    pub fn best_places<S: Simd, M: Mask>(
        &self,
        simd: S,
        masks: &[M],
        units: &Units,
        mut rival: u32,
    ) -> Option<(usize, usize)> {
        let mut best = None;
        for unit in 0..units.len() {
            for part in 0..self.parts::<M>() {
                let mut sums = u32x16::splat(simd, 0);
                for cell in units.members(unit).iter().map(|&cell| usize::from(cell)) {
                    sums += self.open(simd, cell, part, masks[cell]);
                }
                // A digit without open places wraps round to the greatest.
                if (sums - 1).simd_lt(rival - 1).any_true() {
                    rival = (sums - 1).reduce_min() + 1;
                    let lane = sums.simd_eq(rival).to_bitmask().trailing_zeros();
                    best = Some((unit, part * LANES + lane as usize));
                }
            }
        }
        best
    }
}
