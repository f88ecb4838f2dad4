//! Which cells must differ, by any rule or by several together. Such cells *see* each other.

use itertools::Itertools;

use super::constraint::Constraint;
use crate::engine::propagators::Sight;
use crate::model::{Digit, Index, ones};

pub(crate) struct Differ {
    /// The words of one cell's row.
    width: usize,
    bits: Vec<u64>,
}

impl Differ {
    pub fn new<'a>(area: usize, constraints: impl Iterator<Item = &'a Constraint>) -> Self {
        let width = area.div_ceil(64);
        let (mut differ, mut equal) = (Self { width, bits: vec![0; area * width] }, Vec::new());
        for constraint in constraints {
            match constraint {
                Constraint::AllDifferent(cells) => {
                    for (place, &a) in cells.iter().enumerate() {
                        cells[..place].iter().for_each(|&b| differ.add(a, b));
                    }
                }
                &Constraint::Pair([a, b], ref rows) if a != b => {
                    let mut rows = rows.iter().zip((0..).map(Digit::from_index));
                    if rows.clone().all(|(row, digit)| !row.contains(digit)) {
                        differ.add(a, b);
                    } else if rows.all(|(&row, digit)| (row - digit.into()).is_empty()) {
                        equal.extend([(a, b), (b, a)]);
                    }
                }
                _ => {}
            }
        }
        for (a, b) in equal {
            let seen: Vec<_> = differ.peers(a).filter(|&peer| peer != b).collect();
            seen.into_iter().for_each(|peer| differ.add(b, peer));
        }
        differ
    }

    fn add(&mut self, a: Index, b: Index) {
        for (from, to) in [(a, b), (b, a)].map(|(from, to)| (usize::from(from), usize::from(to))) {
            self.bits[from * self.width + to / 64] |= 1 << (to % 64);
        }
    }

    pub fn sees(&self, a: Index, b: Index) -> bool {
        self.bits[usize::from(a) * self.width + usize::from(b) / 64] >> (b % 64) & 1 == 1
    }

    pub fn peers(&self, cell: Index) -> impl Iterator<Item = Index> {
        let words = self.bits[usize::from(cell) * self.width..][..self.width].iter().zip(0..);
        words.flat_map(|(&word, number): (_, Index)| {
            ones(word).map(move |bit| 64 * number + bit as Index)
        })
    }

    pub fn is_distinct(&self, cells: &[Index]) -> bool {
        cells.iter().enumerate().all(|(place, &a)| cells[..place].iter().all(|&b| self.sees(a, b)))
    }

    /// The cells in groups that must differ, the largest that are easily found first.
    pub fn groups(&self, cells: &[Index]) -> Vec<Vec<Index>> {
        let (mut left, mut groups) = (cells.to_vec(), Vec::new());
        while !left.is_empty() {
            let grow = |&seed: &Index| {
                left.iter().fold(vec![seed], |mut group, &cell| {
                    group.extend(group.iter().all(|&own| self.sees(own, cell)).then_some(cell));
                    group
                })
            };
            let largest = left.iter().take(16).map(grow).max_by_key(Vec::len).unwrap_or_default();
            left.retain(|cell| !largest.contains(cell));
            groups.push(largest);
        }
        groups
    }

    /// Who sees what of a group from outside. A group of more than 128 cells is seen by none.
    pub fn sight(&self, cells: &[Index]) -> Sight {
        let mut seen = vec![0u128; 64 * self.width];
        for (place, &cell) in cells.iter().enumerate().filter(|_| cells.len() <= 128) {
            self.peers(cell).for_each(|peer| seen[usize::from(peer)] |= 1 << place);
        }
        cells.iter().for_each(|&cell| seen[usize::from(cell)] = 0);
        let sees_several = |&(places, _): &(u128, Index)| places & places.wrapping_sub(1) != 0;
        let viewers =
            seen.into_iter().zip(0..).filter(sees_several).sorted_unstable().collect_vec();
        let views = || viewers.chunk_by(|a, b| a.0 == b.0);
        let unseen = |view: &[(u128, Index)]| {
            let places = view[0].0;
            cells
                .iter()
                .zip(0..)
                .filter(move |(_, place)| places >> place & 1 == 0)
                .map(|(&cell, _)| cell)
        };
        Sight {
            cells: cells.to_vec(),
            viewers: views().map(|view| view.iter().map(|&(_, viewer)| viewer)).collect(),
            unseen: views().map(unseen).collect(),
        }
    }
}
