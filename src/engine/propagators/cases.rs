//! A list of cases, of which one must hold. A case allows each cell some digits: a cage has one for
//! each set of digits with its total, and a sandwich one for each filling and place.
//!
//! Sixteen cases are tried at once, in the lanes of a vector. The loops over lanes have no branches,
//! which lets the compiler turn each into a few instructions.

use std::array;
use std::iter::zip;
use std::sync::Arc;

use fearless_simd::dispatch;

use super::different::{Tally, leaves};
use super::{DeadEnd, Domains, Index, Mask, Narrowing, Propagator, Sight, State};
use crate::model::DigitSet;

const LANES: usize = 16;

pub(super) type Lanes<M> = [M; LANES];

pub(crate) struct Cases<M> {
    pub cells: Vec<Index>,
    pub table: Arc<CaseTable<M>>,
    /// If the cells must differ, which rules out more.
    pub distinct: Option<Sight>,
    /// In a long table, which blocks of sixteen may still have a live case. Block b has bit b mod 64.
    pub live_blocks: Option<State>,
}

pub(crate) struct CaseTable<M> {
    /// For each sixteen cases, what they allow each cell. A spare lane allows nothing.
    allowed: Vec<Lanes<M>>,
    /// For each sixteen cases, the digits that cells which differ are then sure to hold.
    held: Vec<Lanes<M>>,
}

impl<M: Mask> CaseTable<M> {
    /// From case after case, each of `width` cells.
    pub fn new(width: usize, cases: &[DigitSet]) -> Self {
        let blocks = cases.len().div_ceil(LANES * width);
        let mut table = Self {
            allowed: vec![[M::NONE; LANES]; blocks * width],
            held: vec![[M::NONE; LANES]; blocks],
        };
        for (number, case) in cases.chunks(width).enumerate() {
            let (block, lane) = (number / LANES, number % LANES);
            for (place, &digits) in case.iter().enumerate() {
                table.allowed[block * width + place][lane] = M::from_set(digits);
                let confined = case.iter().filter(|&&other| (other - digits).is_empty());
                if (place == 0 || case[place - 1] != digits)
                    && digits.len() <= width
                    && confined.count() >= digits.len()
                {
                    table.held[block][lane] |= M::from_set(digits);
                }
            }
        }
        table
    }

    pub fn blocks(&self) -> usize {
        self.held.len()
    }
}

impl<M: Mask> Propagator<M> for Cases<M> {
    fn cells(&self) -> &[Index] {
        &self.cells
    }

    fn narrow(&self, domains: &mut Domains<M>) -> Narrowing {
        dispatch!(domains.level, _ => self.narrow_in_lanes(domains))
    }

    fn cost(&self, _: &Domains<M>) -> u64 {
        let table = 4 * size_of::<M>() * self.table.allowed.len();
        table as u64 + self.distinct.as_ref().map_or(0, Sight::cost_of_lock)
    }
}

impl<M: Mask> Cases<M> {
    #[inline(always)]
    fn narrow_in_lanes(&self, domains: &mut Domains<M>) -> Narrowing {
        let width = self.cells.len();
        let were_live = self.live_blocks.map_or(u64::MAX, |state| domains.state(state));
        let Domains { masks, spare, .. } = &mut *domains;
        if spare.lanes.len() < width {
            spare.lanes.resize(width, [[M::NONE; LANES]; 2]);
        }
        let rows = &mut spare.lanes[..width];
        let mut held = [!M::NONE; LANES];
        let mut are_live = 0;
        let blocks = zip(self.table.allowed.chunks_exact(width), &self.table.held);
        for (block, (allowed, own)) in blocks.enumerate() {
            let bit = 1 << (block % 64);
            if were_live & bit == 0 {
                continue;
            }
            let mut live = [!M::NONE; LANES];
            for ([trial, _], (allowed, &cell)) in zip(&mut *rows, zip(allowed, &self.cells)) {
                let mask = masks[usize::from(cell)];
                *trial = array::from_fn(|lane| allowed[lane] & mask);
                live = array::from_fn(|lane| live[lane] & M::all_if(!trial[lane].is_empty()));
            }
            if live == [M::NONE; LANES] {
                continue;
            }
            if self.distinct.is_some() {
                live = apply_singles(rows, own, live);
                held = array::from_fn(|lane| held[lane] & (own[lane] | !live[lane]));
            }
            let earlier = M::all_if(are_live != 0);
            are_live |= bit;
            for [trial, supported] in &mut *rows {
                *supported =
                    array::from_fn(|lane| supported[lane] & earlier | trial[lane] & live[lane]);
            }
        }
        if are_live == 0 {
            return Err(DeadEnd);
        }
        let mut fixed = M::NONE;
        for ([_, supported], &cell) in zip(&*rows, &self.cells) {
            let kept = supported.iter().fold(M::NONE, |all, &digits| all | digits);
            let mask = &mut masks[usize::from(cell)];
            if !mask.meets(kept) {
                return Err(DeadEnd);
            }
            *mask &= kept;
            fixed |= kept.if_fixed();
        }
        let held = held.iter().fold(!fixed, |all, &digits| all & digits);
        if let Some(state) = self.live_blocks {
            domains.set_state(state, are_live);
        }
        self.distinct.as_ref().map_or(Ok(()), |sight| sight.lock(held, domains))
    }
}

/// Applies naked and hidden singles within each case, and gives the lanes that are still live.
#[inline(always)]
fn apply_singles<M: Mask>(
    rows: &mut [[Lanes<M>; 2]],
    held: &Lanes<M>,
    mut live: Lanes<M>,
) -> Lanes<M> {
    let [mut once, mut twice, mut fixed, mut clashing] = [[M::NONE; LANES]; 4];
    for [trial, _] in &*rows {
        for lane in 0..LANES {
            clashing[lane] |= fixed[lane] & trial[lane].if_fixed();
            let tally = Tally { once: once[lane], twice: twice[lane], fixed: fixed[lane] };
            Tally { once: once[lane], twice: twice[lane], fixed: fixed[lane] } =
                tally.with(trial[lane]);
        }
    }
    let hidden: Lanes<M> = array::from_fn(|lane| held[lane] & !twice[lane]);
    live = array::from_fn(|lane| {
        live[lane] & M::all_if((held[lane] & !once[lane] | clashing[lane]).is_empty())
    });
    for [trial, _] in rows {
        *trial = array::from_fn(|lane| leaves(trial[lane], fixed[lane], hidden[lane]));
        live = array::from_fn(|lane| live[lane] & M::all_if(!trial[lane].is_empty()));
    }
    live
}
