//! Which propagators a change to a cell wakes.

use std::iter::zip;

use fearless_simd::prelude::*;
use fearless_simd::{mask64x8, u64x8};

use super::tier::Tier;
use crate::engine::propagators::{BLOCK, BlockCells, Mask};
use crate::model::{Shape, ones};

/// So many tiers are woken by one vector. Few networks have more.
const GROUP: usize = 8;

/// For each tier of a group, a bit for each of its propagators.
pub(crate) type Due = [u64; GROUP];

pub(crate) struct Watchers(Vec<Group>);

struct Group {
    /// For each block, the cells that wake any of its propagators.
    watched: Vec<BlockCells>,
    woken_by: Vec<Due>,
}

impl Watchers {
    /// Of each tier, those that `chosen` gives the bits of.
    pub(super) fn new<M: Mask>(
        shape: Shape,
        tiers: &[Tier<M>],
        chosen: impl Fn(&Tier<M>) -> u64,
    ) -> Self {
        let group = |tiers: &[Tier<M>]| {
            let mut watched = vec![0; shape.area().div_ceil(BLOCK)];
            let mut woken_by = vec![Due::default(); shape.area()];
            for (number, tier) in tiers.iter().enumerate() {
                for place in ones(chosen(tier)) {
                    for &cell in tier.propagators[place].cells() {
                        let cell = usize::from(cell);
                        watched[cell / BLOCK] |= 1 << (cell % BLOCK);
                        woken_by[cell][number] |= 1 << place;
                    }
                }
            }
            Group { watched, woken_by }
        };
        Self(tiers.chunks(GROUP).map(group).collect())
    }

    /// Whether any of these cells of the first block wakes a propagator.
    #[inline]
    pub fn watch_any(&self, cells: BlockCells) -> bool {
        self.0.iter().any(|group| group.watched[0] & cells != 0)
    }

    pub fn none_due(&self) -> Vec<Due> {
        vec![Due::default(); self.0.len()]
    }

    /// The first tier in which any are due, and those, which are then due no more.
    #[cfg_attr(optimized, inline(always))]
    pub fn take_first<S: Simd>(simd: S, due: &mut [Due]) -> Option<(usize, u64)> {
        for (group, due) in due.iter_mut().enumerate() {
            let words = u64x8::load_array_ref(simd, due);
            if let Some(place) = ones(words.simd_ne(0).to_bitmask()).next() {
                let first = due[place];
                // A narrower store would stall the next load.
                let is_first = mask64x8::from_bitmask(simd, 1 << place);
                *due = is_first.select(u64x8::splat(simd, 0), words).to_array();
                return Some((GROUP * group + place, first));
            }
        }
        None
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn wake<S: Simd>(&self, simd: S, block: usize, cells: BlockCells, due: &mut [Due]) {
        for (group, due) in zip(&self.0, due) {
            let mut woken = u64x8::load_array_ref(simd, due);
            for cell in ones(cells & group.watched[block]) {
                woken |= u64x8::load_array_ref(simd, &group.woken_by[BLOCK * block + cell]);
            }
            *due = woken.to_array();
        }
    }
}
