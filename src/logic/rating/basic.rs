//! Singles, locked candidates, sets and fish. A *direct* form fills the hidden single that its pattern
//! would leave, and removes nothing else.

use std::mem::discriminant;

use itertools::Itertools;

use super::step::Instance;
use crate::logic::patterns::{Fish, Set};
use crate::logic::sheet::Sheet;
use crate::logic::words::Words;
use crate::model::{Cell, Digit, all};

/// Regions and windows count as boxes.
pub(super) fn boxes(sheet: &Sheet) -> impl Iterator<Item = usize> {
    sheet.other_units().filter(|&unit| !sheet.name(unit).is_line())
}

pub(super) fn lines(sheet: &Sheet) -> impl Iterator<Item = usize> {
    units(sheet).filter(|&unit| sheet.name(unit).is_line())
}

/// In the order in which they are scanned.
pub(super) fn units(sheet: &Sheet) -> impl Iterator<Item = usize> + Clone + use<> {
    sheet.other_units().chain(sheet.columns()).chain(sheet.rows())
}

/// A larger naked set would leave a smaller hidden one.
pub(super) fn allows_naked_set(sheet: &Sheet, unit: usize, size: usize) -> bool {
    2 * size <= sheet.rests[unit].lacking.len()
}

pub(super) fn allows_hidden_set(sheet: &Sheet, unit: usize, size: usize) -> bool {
    2 * size < sheet.rests[unit].lacking.len()
}

pub(super) fn naked_sets(sheet: &Sheet, size: usize) -> impl Iterator<Item = Set> {
    let units = units(sheet).filter(move |&unit| allows_naked_set(sheet, unit, size));
    units.flat_map(move |unit| sheet.naked_sets(unit, size))
}

pub(super) fn hidden_sets(sheet: &Sheet, size: usize) -> impl Iterator<Item = Set> {
    let units = units(sheet).filter(move |&unit| allows_hidden_set(sheet, unit, size));
    units.flat_map(move |unit| sheet.hidden_sets(unit, size))
}

pub(super) fn all_fish(sheet: &Sheet, size: usize) -> impl Iterator<Item = Fish> {
    [sheet.columns(), sheet.rows()].into_iter().flat_map(move |lines| sheet.fish_in(lines, size))
}

pub(super) fn full_house(sheet: &Sheet) -> Option<Instance> {
    units(sheet).find_map(|unit| {
        let (cell, name) = (sheet.only_cell(unit, sheet.rests[unit].blanks)?, sheet.name(unit));
        Some(Instance::placing(cell, sheet.marks(cell).only()?, move |_| {
            format!("the last blank of {name}")
        }))
    })
}

pub(super) fn hidden_single(
    sheet: &Sheet,
    mut units: impl Iterator<Item = usize>,
) -> Option<Instance> {
    units.find_map(|unit| {
        let ((cell, digit), name) = (sheet.hidden_single(unit)?, sheet.name(unit));
        Some(Instance::placing(cell, digit, move |words| words.hidden_single(digit, name)))
    })
}

pub(super) fn naked_single(sheet: &Sheet) -> Option<Instance> {
    let (cell, digit) = sheet.naked_single()?;
    Some(Instance::placing(cell, digit, |_| Words::NAKED_SINGLE.into()))
}

pub(super) fn locked(sheet: &Sheet, units: impl Iterator<Item = usize>) -> Option<Instance> {
    let Fish { digit, bases, removed, .. } =
        units.flat_map(|unit| sheet.locked_candidates(unit)).next()?;
    Instance::removing(removed, locked_reason(sheet, bases[0], digit))
}

fn locked_reason(sheet: &Sheet, unit: usize, digit: Digit) -> impl Fn(Words) -> String + use<> {
    let (cells, name) =
        (sheet.cells(unit, sheet.places(unit, digit)).collect_vec(), sheet.name(unit));
    move |words| words.locked(&cells, digit.into(), name)
}

/// The single is in another unit of the same kind as the first.
pub(super) fn direct_locked(sheet: &Sheet, units: impl Iterator<Item = usize>) -> Option<Instance> {
    units.flat_map(|unit| sheet.locked_candidates(unit)).find_map(
        |Fish { digit, bases, removed, .. }| {
            let is_alike = |&other: &usize| {
                discriminant(&sheet.name(other)) == discriminant(&sheet.name(bases[0]))
            };
            let mut others =
                removed.iter().flat_map(|&(cell, _)| sheet.units.of(cell)).filter(is_alike);
            others.find_map(|other| {
                let left = sheet
                    .cells(other, sheet.places(other, digit))
                    .filter(|&cell| removed.iter().all(|&(loser, _)| loser != cell));
                let cell = left.exactly_one().ok()?;
                Some(direct(sheet, (cell, digit), other, locked_reason(sheet, bases[0], digit)))
            })
        },
    )
}

fn direct(
    sheet: &Sheet,
    (cell, digit): (Cell, Digit),
    unit: usize,
    reason: impl Fn(Words) -> String + Send + Sync + 'static,
) -> Instance {
    let name = sheet.name(unit);
    Instance::placing(cell, digit, move |words| {
        format!("{}, since {}", words.hidden_single(digit, name), reason(words))
    })
}

pub(super) fn naked_set(sheet: &Sheet, size: usize) -> Option<Instance> {
    let Set { unit, places, digits, removed } = naked_sets(sheet, size).next()?;
    let (cells, name) = (sheet.cells(unit, places).collect_vec(), sheet.name(unit));
    Instance::removing(removed, move |words| words.naked_set(&cells, digits, name))
}

pub(super) fn hidden_set(sheet: &Sheet, size: usize) -> Option<Instance> {
    let set = hidden_sets(sheet, size).next()?;
    let reason = hidden_reason(sheet, &set);
    Instance::removing(set.removed, reason)
}

fn hidden_reason(
    sheet: &Sheet,
    &Set { unit, places, digits, .. }: &Set,
) -> impl Fn(Words) -> String + use<> {
    let (cells, name) = (sheet.cells(unit, places).collect_vec(), sheet.name(unit));
    move |words| words.hidden_set(&cells, digits, name)
}

pub(super) fn direct_hidden_set(sheet: &Sheet, size: usize) -> Option<Instance> {
    units(sheet).flat_map(|unit| sheet.hidden_sets(unit, size)).find_map(|set| {
        let single = |digit| {
            Some((sheet.only_cell(set.unit, sheet.places(set.unit, digit) & !set.places)?, digit))
        };
        let single = sheet.rests[set.unit].lacking.iter().find_map(single)?;
        Some(direct(sheet, single, set.unit, hidden_reason(sheet, &set)))
    })
}

pub(super) fn fish(sheet: &Sheet, size: usize) -> Option<Instance> {
    let Fish { digit, bases, covers, removed } = all_fish(sheet, size).next()?;
    let [bases, covers] =
        [bases, covers].map(|units| units.into_iter().map(|unit| sheet.name(unit)).collect_vec());
    Instance::removing(removed, move |words| {
        format!("{} take the {} of {}", all(&bases), words.all(digit), all(&covers))
    })
}
