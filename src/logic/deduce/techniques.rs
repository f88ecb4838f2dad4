//! Finding the next step.

use super::{Deduction, Technique};
use crate::logic::patterns::{Fish, Set};
use crate::logic::sheet::{Removals, Sheet};
use crate::model::{Cell, DigitSet};

pub(super) fn easiest(sheet: &Sheet) -> Option<Deduction> {
    // Boxes first, where people look first.
    let units = || sheet.other_units().chain(sheet.rows()).chain(sheet.columns());
    let step =
        |technique, unit: Option<usize>, cells: Vec<Cell>, digits: DigitSet, removed: Removals| {
            let unit = unit.map(|unit| sheet.name(unit));
            Deduction { technique, rule: None, unit, cells, digits, removed }
        };
    let naked_single = || {
        let (cell, digit) = sheet.naked_single()?;
        Some(step(Technique::NakedSingle, None, vec![cell], digit.into(), Vec::new()))
    };
    let hidden_single = |unit| {
        let (cell, digit) = sheet.hidden_single(unit)?;
        Some(step(Technique::HiddenSingle, Some(unit), vec![cell], digit.into(), Vec::new()))
    };
    let locked = |unit| {
        let Fish { digit, removed, .. } = sheet.locked_candidates(unit).next()?;
        let cells = sheet.cells(unit, sheet.places(unit, digit)).collect();
        Some(step(Technique::LockedCandidates, Some(unit), cells, digit.into(), removed))
    };
    let set = |technique, find: &dyn Fn(usize) -> Option<Set>| {
        let Set { unit, places, digits, removed } = units().find_map(find)?;
        Some(step(technique, Some(unit), sheet.cells(unit, places).collect(), digits, removed))
    };
    naked_single()
        .or_else(|| units().find_map(hidden_single))
        .or_else(|| units().find_map(locked))
        .or_else(|| set(Technique::NakedPair, &|unit| sheet.naked_sets(unit, 2).next()))
        .or_else(|| set(Technique::HiddenPair, &|unit| sheet.hidden_sets(unit, 2).next()))
        .or_else(|| set(Technique::NakedTriple, &|unit| sheet.naked_sets(unit, 3).next()))
        .or_else(|| set(Technique::HiddenTriple, &|unit| sheet.hidden_sets(unit, 3).next()))
}
