//! The step that a variant rule gives.

use std::iter::zip;

use itertools::Itertools;

use super::{Deduction, Impasse, Technique};
use crate::engine::RulesApart;
use crate::logic::sheet::Sheet;
use crate::model::{DigitSet, Puzzle};

pub(super) fn step(
    puzzle: &Puzzle,
    sheet: &Sheet,
    rules: &RulesApart,
) -> Result<Option<Deduction>, Impasse> {
    if !puzzle.has_rules() {
        return Ok(None);
    }
    let rule = |place| puzzle.rules().nth(place).expect("it is one of the puzzle's");
    let before = sheet.shape.cells().map(|cell| sheet.candidates(cell)).collect_vec();
    let mut after = before.clone();
    let applied = rules.narrow(&mut after).map_err(|place| {
        let (name, cell) = (rule(place).kind.name(), rule(place).anchor());
        Impasse::Rule { place, name, cell }
    });
    Ok(applied?.map(|place| {
        let lost = zip(before, after).map(|(before, after)| before - after);
        let removed = zip(sheet.shape.cells(), lost).filter(|(_, lost)| !lost.is_empty());
        Deduction {
            technique: Technique::Rule,
            rule: Some(rule(place).clone()),
            unit: None,
            cells: Vec::new(),
            digits: DigitSet::EMPTY,
            removed: removed.collect(),
        }
    }))
}
