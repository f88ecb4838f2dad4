//! One stack's ways to fill its columns. Its upper two boxes and its lower two meet only through the digits
//! that the upper half of each column holds, so each choice of those is one *term*.

use std::ops::Range;

use itertools::{Itertools, iproduct};

use super::{BANDS, Masks, Minirows};
use crate::model::ones;

/// A set of digits for each column, a byte each.
pub(super) type ColumnSets = u32;

/// Two digits for each column of a box, and the minirows with which its candidates allow them. Each of
/// those fills the box in one way.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub sets: ColumnSets,
    pub minirows: Minirows,
}

/// A choice for both boxes of a half, by their indices.
pub(super) type Pair = [u16; 2];

pub(super) struct Term {
    /// How many terms it stands for, which differ by the order of alike columns.
    pub weight: u32,
    /// For each half, its pairs.
    pairs: [Range<usize>; 2],
}

pub(super) struct Stack {
    pub boxes: [Vec<Choice>; BANDS],
    /// The orders of the columns that leave all candidates as they are.
    pub orders: Vec<Vec<usize>>,
    pub terms: Vec<Term>,
    pairs: [Vec<(ColumnSets, Pair)>; 2],
}

impl Stack {
    pub fn new(marks: &Masks, place: usize) -> Self {
        let (width, start) = (marks.width, place * marks.width);
        let boxes = std::array::from_fn(|band| choices(marks, band, place));
        let is_alike = |a, b| marks.cells.iter().all(|row| row[start + a] == row[start + b]);
        let keeps_marks =
            |order: &Vec<usize>| order.iter().enumerate().all(|(a, &b)| is_alike(a, b));
        let orders = (0..width).permutations(width).filter(keeps_marks).collect_vec();
        let alike = (0..width).tuple_combinations().filter(|&(a, b)| is_alike(a, b)).collect_vec();
        let is_sorted = |sets: [u8; 4]| alike.iter().all(|&(a, b)| sets[a] <= sets[b]);

        let full =
            (0..width).map(|column| (marks.shape.digits().bits() as u32) << (8 * column)).sum();
        let pairs = [(0, 0), (2, full)].map(|(band, complement): (usize, ColumnSets)| {
            let mut pairs = disjoint_pairs(&boxes, band)
                .map(|(sets, pair)| (sets ^ complement, pair))
                .filter(|(sets, _)| is_sorted(sets.to_le_bytes()))
                .collect_vec();
            pairs.sort_unstable();
            pairs
        });
        let [upper, lower] = pairs.each_ref().map(|pairs| runs(pairs));
        let both =
            upper.merge_join_by(lower, |a, b| a.0.cmp(&b.0)).filter_map(|either| either.both());
        let terms = both.map(|((sets, upper), (_, lower))| {
            let unchanged = orders.iter().filter(|order| reordered(sets, order) == sets).count();
            Term { weight: (orders.len() / unchanged) as u32, pairs: [upper, lower] }
        });
        Self { terms: terms.collect(), boxes, orders, pairs }
    }

    /// A term's choices for the two boxes of a half.
    #[inline]
    pub fn choices(&self, term: &Term, half: usize) -> impl ExactSizeIterator<Item = [&Choice; 2]> {
        let pairs = self.pairs[half][term.pairs[half].clone()].iter();
        pairs.map(move |(_, pair)| [0, 1].map(|i| &self.boxes[2 * half + i][usize::from(pair[i])]))
    }

    /// The minirows with which a band's box can be filled.
    pub fn minirows(&self, band: usize) -> Minirows {
        self.boxes[band].iter().fold(0, |all, choice| all | choice.minirows)
    }
}

pub(super) fn reordered(sets: ColumnSets, order: &[usize]) -> ColumnSets {
    order.iter().enumerate().map(|(to, from)| (sets >> (8 * from) & 0xff) << (8 * to)).sum()
}

fn choices(marks: &Masks, band: usize, place: usize) -> Vec<Choice> {
    let Some([upper, lower]) = marks.cells.get(2 * band..2 * band + 2) else {
        return vec![Choice { sets: 0, minirows: 1 }];
    };
    // For each digit, the minirows that put it in this box's upper row.
    let above = |digit: usize| -> Minirows {
        let is_above = |set: &u8| usize::from(set >> digit & 1) != place;
        marks.minirows.iter().positions(is_above).map(|index| 1 << index).sum()
    };
    let above = (0..marks.shape.side()).map(above).collect_vec();
    let mut choices = vec![Choice { sets: 0, minirows: Minirows::MAX }];
    for column in 0..marks.width {
        let [upper, lower] = [upper, lower].map(|row| row[place * marks.width + column]);
        let fits = |a: usize, b: usize| match upper >> a & lower >> b & 1 {
            0 => 0,
            _ => above[a] & !above[b],
        };
        let further = |Choice { sets, minirows }| {
            let used = sets.to_le_bytes().into_iter().fold(0, |used, set| used | set);
            let unused = ones(u64::from((upper | lower) & !used)).collect_vec();
            unused.into_iter().tuple_combinations().map(move |(a, b)| Choice {
                sets: sets | (1 << a | 1 << b) << (8 * column),
                minirows: minirows & (fits(a, b) | fits(b, a)),
            })
        };
        choices =
            choices.into_iter().flat_map(further).filter(|choice| choice.minirows != 0).collect();
    }
    choices
}

fn disjoint_pairs(
    boxes: &[Vec<Choice>; BANDS],
    band: usize,
) -> impl Iterator<Item = (ColumnSets, Pair)> {
    let [first, second] =
        [band, band + 1].map(|band| boxes[band].iter().map(|choice| choice.sets).zip(0..));
    iproduct!(first, second)
        .filter(|((a, _), (b, _))| a & b == 0)
        .map(|((a, i), (b, j))| (a | b, [i, j]))
}

/// Each different sets, and where its pairs lie.
fn runs(pairs: &[(ColumnSets, Pair)]) -> impl Iterator<Item = (ColumnSets, Range<usize>)> {
    pairs.chunk_by(|a, b| a.0 == b.0).scan(0, |end, run| {
        *end += run.len();
        Some((run[0].0, *end - run.len()..*end))
    })
}
