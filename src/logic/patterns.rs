//! The basic patterns, which `deduce` and the rating share. Each counts only if it fills a cell or removes
//! a candidate.

use std::ops::Range;

use itertools::Itertools;

use super::sheet::{Removals, Sheet};
use crate::model::{Cell, Digit, DigitSet, Places, ones};

/// Some digits that must go into as many cells of a unit.
pub(super) struct Set {
    pub unit: usize,
    pub places: Places,
    pub digits: DigitSet,
    pub removed: Removals,
}

/// A digit's places in some units, the bases, all lie in as many others, the covers. With one of each,
/// these are locked candidates.
pub(super) struct Fish {
    pub digit: Digit,
    pub bases: Vec<usize>,
    pub covers: Vec<usize>,
    pub removed: Removals,
}

impl Sheet {
    pub fn other_units(&self) -> Range<usize> {
        self.units.others()
    }

    pub fn rows(&self) -> Range<usize> {
        self.units.rows()
    }

    pub fn columns(&self) -> Range<usize> {
        self.units.columns()
    }

    pub fn naked_single(&self) -> Option<(Cell, Digit)> {
        self.blanks().find_map(|cell| Some((cell, self.marks(cell).only()?)))
    }

    #[inline]
    pub fn hidden_single(&self, unit: usize) -> Option<(Cell, Digit)> {
        self.rests[unit]
            .lacking
            .iter()
            .find_map(|digit| Some((self.only_cell(unit, self.places(unit, digit))?, digit)))
    }

    #[inline]
    pub fn only_cell(&self, unit: usize, places: Places) -> Option<Cell> {
        let is_one = places != 0 && places & (places - 1) == 0;
        is_one.then(|| self.cell(unit, places.trailing_zeros() as usize))
    }

    pub fn locked_candidates(&self, unit: usize) -> impl Iterator<Item = Fish> {
        self.rests[unit].lacking.iter().flat_map(move |digit| {
            let cells = self.cells(unit, self.places(unit, digit));
            let others = cells.clone().take(1).flat_map(|first| self.units.of(first));
            others.filter_map(move |other| {
                let holds_all =
                    other != unit && cells.clone().all(|cell| self.units.of(cell).contains(&other));
                holds_all.then(|| self.fish(digit, &[unit], &[other]))?
            })
        })
    }

    /// X-wings and larger fish, whose bases are among the rows or among the columns.
    pub fn fish_in(&self, lines: Range<usize>, size: usize) -> impl Iterator<Item = Fish> {
        let (first, across) = (lines.start, self.shape.row_count() - lines.start);
        self.shape.digits().iter().flat_map(move |digit| {
            let places = lines.clone().map(|line| self.places(line, digit));
            tight_choices(places, size).into_iter().filter_map(move |(bases, covers)| {
                let [bases, covers] = [(bases, first), (covers, across)]
                    .map(|(set, start)| ones(set).map(|line| start + line).collect_vec());
                self.fish(digit, &bases, &covers)
            })
        })
    }

    fn fish(&self, digit: Digit, bases: &[usize], covers: &[usize]) -> Option<Fish> {
        let covered = covers.iter().flat_map(|&cover| self.cells(cover, self.places(cover, digit)));
        let outside = covered.filter(|&cell| !self.lies_in(cell, bases));
        let removed = self.removals(outside, digit.into());
        (!removed.is_empty()).then(|| Fish {
            digit,
            bases: bases.into(),
            covers: covers.into(),
            removed,
        })
    }

    #[inline]
    pub fn lies_in(&self, cell: Cell, units: &[usize]) -> bool {
        self.units.of(cell).any(|unit| units.contains(&unit))
    }

    /// The marks of a unit's cells.
    pub fn marks_in(&self, unit: usize) -> impl Iterator<Item = DigitSet> {
        (0..self.shape.unit_size()).map(move |place| self.marks(self.cell(unit, place)))
    }

    pub fn naked_sets(&self, unit: usize, size: usize) -> impl Iterator<Item = Set> {
        let choices = tight_choices(self.marks_in(unit).map(DigitSet::bits), size);
        choices.into_iter().filter_map(move |(places, digits)| {
            let (digits, others) = (DigitSet::from_bits(digits), self.rests[unit].blanks & !places);
            let removed = self.removals(self.cells(unit, others), digits);
            (!removed.is_empty()).then_some(Set { unit, places, digits, removed })
        })
    }

    pub fn hidden_sets(&self, unit: usize, size: usize) -> impl Iterator<Item = Set> {
        let choices = tight_choices(self.places_in(unit).iter().copied(), size);
        choices.into_iter().filter_map(move |(digits, places)| {
            let digits = DigitSet::from_bits(digits);
            let removed = self.removals(self.cells(unit, places), self.shape.digits() - digits);
            (!removed.is_empty()).then_some(Set { unit, places, digits, removed })
        })
    }
}

/// Each way to choose `size` sets, of two or more members each, that have only `size` members between them:
/// which are chosen, and their union.
pub(super) fn tight_choices(sets: impl Iterator<Item = u128>, size: usize) -> Vec<(u128, u128)> {
    let is_within = |set: u128, most| (0..most).fold(set, |set, _| set & set.wrapping_sub(1)) == 0;
    let sets = sets
        .enumerate()
        .filter(|&(_, set)| !is_within(set, 1) && is_within(set, size))
        .collect_vec();
    let mut choices = Vec::new();
    choose(&sets, size, (0, 0), &|union| is_within(union, size), &mut choices);
    choices.retain(|&(_, union)| !is_within(union, size - 1));
    choices
}

fn choose(
    sets: &[(usize, u128)],
    count: usize,
    so_far: (u128, u128),
    fits: &impl Fn(u128) -> bool,
    choices: &mut Vec<(u128, u128)>,
) {
    if count == 0 {
        return choices.push(so_far);
    }
    for (place, &(index, set)) in
        sets.iter().enumerate().take((sets.len() + 1).saturating_sub(count))
    {
        if fits(so_far.1 | set) {
            choose(
                &sets[place + 1..],
                count - 1,
                (so_far.0 | 1 << index, so_far.1 | set),
                fits,
                choices,
            );
        }
    }
}
