//! What loops and graves share. Without some *extra* candidates the puzzle would have no single solution,
//! so one of the extras is true.

use itertools::Itertools;

use super::step::Instance;
use crate::logic::patterns::tight_choices;
use crate::logic::sheet::{Removals, Sheet};
use crate::logic::words::Words;
use crate::model::{Cell, DigitSet, Places, all, listed};

/// No larger set is looked for. At 9×9 there is none.
pub(super) const MAX_SET: usize = 7;

#[derive(Clone)]
pub(super) struct Extras {
    /// Each cell that has some, in reading order.
    pub held: Vec<(Cell, DigitSet)>,
    /// The loop and its two digits, or `None` for a grave.
    pub ring: Option<(Vec<Cell>, DigitSet)>,
}

impl Extras {
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        self.held.iter().map(|&(cell, _)| cell)
    }

    pub fn digits(&self) -> DigitSet {
        self.held.iter().flat_map(|&(_, digits)| digits).collect()
    }

    /// The units that hold all the cells, with their places there.
    pub fn common_units<'a>(&'a self, sheet: &'a Sheet) -> impl Iterator<Item = (usize, Places)> {
        let own = sheet.units.of(self.held[0].0).collect_vec();
        own.into_iter().rev().filter_map(|unit| {
            let seat = |cell| {
                sheet
                    .units
                    .seats(sheet.shape.index(cell))
                    .iter()
                    .find(|seat| usize::from(seat.unit) == unit)
            };
            Some((unit, self.cells().map(|cell| Some(1 << seat(cell)?.place)).sum::<Option<_>>()?))
        })
    }

    /// `more` goes on from saying that one of the extras is true.
    pub fn instance(
        &self,
        kind: u8,
        removed: Removals,
        more: impl Fn(Words) -> String + Send + Sync + 'static,
    ) -> Option<Instance> {
        let Self { held, ring } = (!removed.is_empty()).then(|| self.clone())?;
        Instance::removing(removed, move |words| {
            let ways =
                held.iter().map(|&(cell, digits)| format!("{cell} is {}", words.any(digits)));
            let danger = match &ring {
                Some((cells, pair)) => format!("{} could swap their {}", all(cells), words.all(*pair)),
                None => "each blank would have two candidates, each twice in every unit, which never gives one solution".into(),
            };
            format!("{}, or else {danger}{} (type {kind})", listed(ways, "or"), more(words))
        })
    }

    /// One cell has extras, and keeps only them.
    pub fn type_1(&self, sheet: &Sheet) -> Option<Instance> {
        let &[(cell, digits)] = &self.held[..] else { return None };
        self.instance(1, vec![(cell, sheet.marks(cell) - digits)], |_| String::new())
    }

    /// There is one extra digit, which the cells that see all its holders lose.
    pub fn type_2(&self, sheet: &Sheet) -> Option<Instance> {
        let digit = self.digits().only()?;
        let sees_all = |&cell: &Cell| {
            sheet.marks(cell).contains(digit) && self.cells().all(|holder| sheet.sees(cell, holder))
        };
        self.instance(2, sheet.removals(sheet.blanks().filter(sees_all), digit.into()), |_| {
            String::new()
        })
    }

    /// The holders count as one cell with the extras, which is part of a naked set.
    pub fn type_3(
        &self,
        sheet: &Sheet,
        (unit, holders): (usize, Places),
        size: usize,
    ) -> Option<Instance> {
        let first = holders.trailing_zeros() as usize;
        let marks =
            sheet.marks_in(unit).enumerate().map(|(place, marks)| match holders >> place & 1 {
                0 => marks.bits(),
                _ if place == first => self.digits().bits(),
                _ => 0,
            });
        let mut sets =
            tight_choices(marks, size).into_iter().filter(|(places, _)| places & holders != 0);
        sets.find_map(|(places, digits)| {
            let (digits, name) = (DigitSet::from_bits(digits), sheet.name(unit));
            let others = sheet.cells(unit, sheet.rests[unit].blanks & !places & !holders);
            let cells = sheet.cells(unit, places & !holders).collect_vec();
            self.instance(3, sheet.removals(others, digits), move |words| {
                format!("; with {}, they take the {} of {name}", all(&cells), words.all(digits))
            })
        })
    }
}
