//! The number of ways to fill one band, for given classes of its three boxes.
//!
//! A filling is a choice of row sets for each box that gives every row all nine digits. Sixteen
//! classes of the first box are counted at once, one in each lane. No count exceeds 1,728.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u16x16};
use itertools::Itertools;

use super::class::Class;
use super::stack::ClassIndex;
use crate::engine::bands::{Mask, Partition};
use crate::runtime::{Error, memory, simd};

pub(super) const LANES: usize = 16;

/// One count in each lane.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Counts(pub [u16; LANES]);

/// Row sets by their place among those that a box can have.
type RowsIndex = u16;

pub(super) struct FillCounts {
    /// For each class of the first box, its row sets; likewise for the third.
    first: Vec<Vec<RowsIndex>>,
    third: Vec<Vec<RowsIndex>>,
    /// For each class of the second box, the pairs of those row sets that complete one of its own.
    ends: Vec<Range<usize>>,
    pairs: Vec<[RowsIndex; 2]>,
    /// How many row sets each box can have.
    sizes: [usize; 3],
    /// The fillings that each counted one stands for, where rows can trade places.
    pub factor: u32,
}

/// The pairs of a band's rows that have the same candidates.
pub(super) fn alike_rows(marks: &[[Mask; 9]; 3]) -> Vec<(usize, usize)> {
    (0..3).tuple_combinations().filter(|&(a, b)| marks[a] == marks[b]).collect()
}

/// The orders that rows can stand in, given the pairs that are alike.
pub(super) fn row_orders(alike: &[(usize, usize)]) -> u32 {
    [1, 2, 6, 6][alike.len()]
}

impl FillCounts {
    pub fn new(marks: &[[Mask; 9]; 3], classes: [&[Class]; 3]) -> Result<Self, Error> {
        let alike = alike_rows(marks);
        let is_sorted =
            |rows: &Partition| alike.iter().all(|&(a, b)| rows.parts()[a] < rows.parts()[b]);
        let mut listed = [const { Vec::new() }; 3];
        let mut indices = [[None; Partition::COUNT]; 3];
        let [first, second, third]: [Vec<Vec<RowsIndex>>; 3] = [0, 1, 2].map(|place| {
            let mut index = |rows: Partition| {
                *indices[place][rows.index()].get_or_insert_with(|| {
                    listed[place].push(rows);
                    listed[place].len() as RowsIndex - 1
                })
            };
            let kept = |class: &Class| {
                class.rows().into_iter().filter(|rows| place < 2 || is_sorted(rows))
            };
            classes[place].iter().map(|class| kept(class).map(&mut index).collect()).collect()
        });
        let both = |[a, c]: &[Partition; 2]| Some([indices[0][a.index()]?, indices[2][c.index()]?]);
        let ends_of = |rows: &Partition| rows.completions().iter().filter_map(both).collect_vec();
        let ends = listed[1].iter().map(ends_of).collect_vec();
        let pairs_of = |rows: &RowsIndex| &*ends[usize::from(*rows)];
        let mut pairs =
            memory::table(second.iter().flatten().map(|rows| pairs_of(rows).len()).sum())?;
        let of_class = |class: &Vec<RowsIndex>| {
            let start = pairs.len();
            class.iter().for_each(|rows| pairs.extend_from_slice(pairs_of(rows)));
            start..pairs.len()
        };
        let (ends, sizes) =
            (second.iter().map(of_class).collect(), listed.each_ref().map(Vec::len));
        Ok(Self { first, third, ends, pairs, sizes, factor: row_orders(&alike) })
    }

    /// The number of classes of the second box, and of the third.
    pub fn class_counts(&self) -> (usize, usize) {
        (self.ends.len(), self.third.len())
    }

    /// For each of the first box's row sets, a 1 in the lanes whose class has it.
    pub fn lanes(&self, classes: impl Iterator<Item = ClassIndex>) -> Vec<Counts> {
        let mut lanes = vec![Counts::default(); self.sizes[0]];
        for (lane, class) in classes.enumerate() {
            self.first[usize::from(class)]
                .iter()
                .for_each(|&rows| lanes[usize::from(rows)].0[lane] = 1);
        }
        lanes
    }

    /// Appends the counts for one class of the second box and every class of the third.
    pub fn extend(&self, lanes: &[Counts], second: usize, counts: &mut Vec<Counts>) {
        dispatch!(simd::level(), simd => self.extend_with(simd, lanes, second, counts));
    }

    #[cfg_attr(optimized, inline(always))]
    fn extend_with<S: Simd>(
        &self,
        simd: S,
        lanes: &[Counts],
        second: usize,
        counts: &mut Vec<Counts>,
    ) {
        // First by the third box's row sets, which many of its classes share.
        let mut by_rows = vec![Counts::default(); self.sizes[2]];
        for &[first, third] in &self.pairs[self.ends[second].clone()] {
            let sum = &mut by_rows[usize::from(third)];
            sum.0 = (sum.load(simd) + lanes[usize::from(first)].load(simd)).to_array();
        }
        let start = counts.len();
        counts.resize(start + self.third.len(), Counts::default());
        for (count, class) in counts[start..].iter_mut().zip(&self.third) {
            let none = u16x16::splat(simd, 0);
            let sum = class.iter().fold(
                none,
                #[inline(always)]
                |sum, &rows| sum + by_rows[usize::from(rows)].load(simd),
            );
            count.0 = sum.to_array();
        }
    }
}

impl Counts {
    #[cfg_attr(optimized, inline(always))]
    pub fn load<S: Simd>(&self, simd: S) -> u16x16<S> {
        u16x16::load_array_ref(simd, &self.0)
    }
}
