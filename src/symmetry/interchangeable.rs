//! Digits that a puzzle does not tell apart. Permuting them turns solutions into solutions.

use std::iter::zip;

use rand::prelude::*;

use crate::model::{Digit, DigitSet, Grid, Marks, Shape, Units};

/// The sets of two or more digits that no rule tells apart, and that every cell allows all or none of.
#[derive(Clone, Default)]
pub(crate) struct Interchangeable(Vec<DigitSet>);

impl Interchangeable {
    /// The rules must treat all digits alike.
    pub fn among(marks: &Marks) -> Self {
        let mut sets = Self(vec![marks.shape().digits()]);
        for cell in marks.shape().indices() {
            sets.tell_apart(marks.get(cell));
        }
        sets
    }

    /// Notes that some cell allows just these digits.
    pub fn tell_apart(&mut self, digits: DigitSet) {
        let is_cut = |&set: &DigitSet| ![set, DigitSet::EMPTY].contains(&(set & digits));
        if self.0.iter().any(is_cut) {
            let halves = self.0.iter().flat_map(|&set| [set & digits, set - digits]);
            self.0 = halves.filter(|set| set.len() > 1).collect();
        }
    }

    pub fn sets(&self) -> &[DigitSet] {
        &self.0
    }

    /// A digit and those that can take its place.
    pub fn with(&self, digit: Digit) -> DigitSet {
        self.0.iter().copied().find(|set| set.contains(digit)).unwrap_or(digit.into())
    }

    /// A solution with each set permuted uniformly at random.
    pub fn shuffle<R: Rng + ?Sized>(&self, grid: &Grid, rng: &mut R) -> Grid {
        let mut labels: Vec<u8> = (0..=grid.shape().digit_count() as u8).collect();
        for &set in &self.0 {
            let mut shuffled: Vec<_> = set.iter().collect();
            shuffled.shuffle(rng);
            for (old, new) in zip(set, shuffled) {
                labels[usize::from(old.get())] = new.get();
            }
        }
        grid.renamed(&labels)
    }

    /// Renames the digits of these numbers to the least that they can be, from the first on.
    pub fn rename_to_least(&self, numbers: &mut [u8]) {
        for &set in &self.0 {
            let mut unused = set.iter().map(Digit::get);
            let mut names = [None; Shape::MAX_SIDE + 1];
            for number in numbers
                .iter_mut()
                .filter(|number| Digit::new(**number).is_some_and(|digit| set.contains(digit)))
            {
                let name = &mut names[usize::from(*number)];
                *name = name.or_else(|| unused.next());
                *number = name.expect("there is a name for each digit");
            }
        }
    }

    /// In how many ways these digits can be renamed.
    pub fn renamings(&self, digits: DigitSet) -> u128 {
        let of_set = |&set: &DigitSet| (set - digits).len() as u128 + 1..=set.len() as u128;
        self.0.iter().flat_map(of_set).product()
    }

    /// Fills in the first unit that lacks just one of the sets. It gives the number of solutions
    /// that each of those left then stands for, up to `u128::MAX`.
    pub fn break_symmetry(&self, units: &Units, marks: &mut Marks) -> u128 {
        for unit in 0..units.len() {
            let cells = units.members(unit).iter().copied();
            let given = cells.clone().filter_map(|cell| marks.given(cell)).collect();
            let missing = marks.shape().digits() - given;
            if !self.0.contains(&missing) {
                continue;
            }
            let blanks: Vec<_> = cells.filter(|&cell| marks.given(cell).is_none()).collect();
            let allows_all = |&cell: &_| marks.get(cell) & missing == missing;
            if blanks.len() == missing.len() && blanks.iter().all(allows_all) {
                for (cell, digit) in zip(blanks, missing) {
                    marks.set(cell, digit.into());
                }
                return (1..=missing.len() as u128).fold(1, u128::saturating_mul);
            }
        }
        1
    }
}

/// A new number for each from 0 to `greatest`, all different, in which each pair's first becomes its second.
/// The pairs must allow that.
pub(crate) fn renaming(greatest: usize, pairs: impl Iterator<Item = (u8, u8)>) -> Vec<u8> {
    let mut names: Vec<u8> = (0..=greatest as u8).collect();
    for (old, new) in pairs {
        let holder = names.iter().position(|&name| name == new).expect("each name is held");
        names.swap(old.into(), holder);
    }
    names
}
