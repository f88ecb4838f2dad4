//! Unique loops: cells that all hold the same two digits, with an odd and an even one in each unit that they
//! touch. If they held nothing else, the two digits could swap.

use itertools::Itertools;

use super::basic::{allows_hidden_set, allows_naked_set};
use super::extras::{Extras, MAX_SET};
use super::step::Instance;
use super::table::Found;
use crate::logic::sheet::Sheet;
use crate::model::{Cell, DigitSet, Places, all};
use crate::runtime::{Budget, Error};

pub(super) fn unique_loop(sheet: &Sheet, budget: &mut Budget) -> Found {
    let parities = vec![0; sheet.units.len()];
    let mut search =
        Search { sheet, budget, pair: DigitSet::EMPTY, ring: Vec::new(), parities, best: None };
    for cell in sheet.blanks().filter(|&cell| sheet.marks(cell).len() == 2) {
        search.pair = sheet.marks(cell);
        search.add(cell, ODD, (0, DigitSet::EMPTY))?;
    }
    Ok(search.best.map(|(_, instance)| instance))
}

const ODD: u8 = 1;
const BOTH: u8 = 3;

struct Search<'a> {
    sheet: &'a Sheet,
    budget: &'a mut Budget,
    pair: DigitSet,
    /// It starts with its first cell that has no extras.
    ring: Vec<Cell>,
    /// For each unit, which kinds of cell the ring has there.
    parities: Vec<u8>,
    /// With its type.
    best: Option<(u8, Instance)>,
}

impl Search<'_> {
    /// Takes a cell into a ring that has so many cells with these extras, and goes on in every way.
    fn add(
        &mut self,
        cell: Cell,
        parity: u8,
        (holders, extras): (usize, DigitSet),
    ) -> Result<(), Error> {
        let (sheet, own) = (self.sheet, self.sheet.marks(cell) - self.pair);
        let (holders, extras) = (holders + usize::from(!own.is_empty()), extras | own);
        let has_a_type = holders <= 2 || extras.only().is_some();
        let is_found_earlier =
            own.is_empty() && self.ring.first().is_some_and(|&first| cell < first);
        let is_too_long = self
            .best
            .as_ref()
            .is_some_and(|(_, best)| usize::from(best.extra) < length_value(self.ring.len() + 1));
        if !has_a_type
            || is_found_earlier
            || is_too_long
            || sheet.units.of(cell).any(|unit| self.parities[unit] & parity != 0)
        {
            return Ok(());
        }
        self.budget.pay(1)?;
        self.ring.push(cell);
        sheet.units.of(cell).for_each(|unit| self.parities[unit] ^= parity);
        let mut touched = self.ring.iter().flat_map(|&cell| sheet.units.of(cell));
        if let Some(unit) = touched.find(|&unit| self.parities[unit] != BOTH) {
            let places = self
                .pair
                .iter()
                .fold(Places::MAX, |places, digit| places & sheet.places(unit, digit));
            for next in sheet.cells(unit, places) {
                if !self.ring.contains(&next) {
                    self.add(next, BOTH ^ self.parities[unit], (holders, extras))?;
                }
            }
        } else {
            self.judge();
        }
        sheet.units.of(cell).for_each(|unit| self.parities[unit] ^= parity);
        self.ring.pop();
        Ok(())
    }

    fn judge(&mut self) {
        let (sheet, pair, cells) =
            (self.sheet, self.pair, self.ring.iter().copied().sorted().collect_vec());
        let held = sheet.removals(cells.iter().copied(), sheet.shape.digits() - pair);
        let extras = &Extras { held, ring: Some((cells, pair)) };
        let mut instances = vec![(1, extras.type_1(sheet)), (2, extras.type_2(sheet))];
        for place @ (unit, _) in extras.common_units(sheet).filter(|_| extras.held.len() == 2) {
            let sizes = (extras.digits().len()..=MAX_SET).filter(|_| extras.digits().len() > 1);
            for size in sizes.take_while(|&size| allows_naked_set(sheet, unit, size)) {
                instances.push((
                    3,
                    extras.type_3(sheet, place, size).map(|naked| naked.adding(size - 1)),
                ));
                instances.push((
                    3,
                    hidden_type_3(sheet, extras, pair, place, size)
                        .map(|hidden| hidden.adding(size - 2)),
                ));
            }
            instances.push((4, type_4(sheet, extras, pair, place)));
        }
        let length = length_value(self.ring.len());
        let found = instances
            .into_iter()
            .filter_map(|(kind, instance)| Some((kind, instance?.adding(length))));
        self.best = self
            .best
            .take()
            .into_iter()
            .chain(found)
            .min_by_key(|(kind, instance)| (instance.extra, *kind));
    }
}

fn length_value(cells: usize) -> usize {
    match cells {
        ..=4 => 0,
        5..=6 => 1,
        7..=8 => 2,
        _ => 5,
    }
}

/// The holders count as one cell, in a hidden set that has the pair and no extra.
fn hidden_type_3(
    sheet: &Sheet,
    extras: &Extras,
    pair: DigitSet,
    (unit, holders): (usize, Places),
    size: usize,
) -> Option<Instance> {
    let merged = |places: Places| {
        if places & holders == 0 {
            places
        } else {
            places & !holders | 1 << holders.trailing_zeros()
        }
    };
    let lacking = sheet.rests[unit].lacking - extras.digits() - pair;
    let own = pair.iter().fold(0, |places, digit| places | merged(sheet.places(unit, digit)));
    let mut sets =
        lacking.iter().combinations(size - 2).filter(|_| allows_hidden_set(sheet, unit, size));
    sets.find_map(|others| {
        let places = others.iter().fold(own, |places, &digit| places | sheet.places(unit, digit));
        let (digits, name) = (pair | others.into_iter().collect(), sheet.name(unit));
        let cells = (places.count_ones() as usize == size)
            .then(|| sheet.cells(unit, places & !holders).collect_vec())?;
        extras.instance(
            3,
            sheet.removals(cells.iter().copied(), sheet.shape.digits() - digits),
            move |words| {
                format!(
                    "; that leaves only one of them and {} for the {} of {name}",
                    all(&cells),
                    words.all(digits)
                )
            },
        )
    })
}

/// One digit of the pair lies only in the holders, so they lose the other.
fn type_4(
    sheet: &Sheet,
    extras: &Extras,
    pair: DigitSet,
    (unit, holders): (usize, Places),
) -> Option<Instance> {
    let (locked, name) =
        (pair.iter().find(|&digit| sheet.places(unit, digit) == holders)?, sheet.name(unit));
    extras.instance(4, sheet.removals(extras.cells(), pair - locked.into()), move |words| {
        format!("; and one of them is the {} of {name}", words.all(locked))
    })
}
