//! Rules as an editor would have made them. The tools are tried on no others, and read some otherwise.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use itertools::{Itertools, chain};

use super::Loss;
use crate::model::{Cell, Rule, RuleKind::*};

/// Rules with the same solutions, of which each says something, a set names each cell once, and
/// no two quads have the same cells.
pub(super) fn plainly(rules: Vec<Rule>) -> Vec<Rule> {
    let mut plain: Vec<Rule> = Vec::new();
    let mut quads: HashMap<Vec<Cell>, usize> = HashMap::new();
    for mut rule in rules {
        match &rule.kind {
            Distinct | Cage(0) | Renban | Nabner => {
                rule.cells = rule.cells.into_iter().unique().collect();
            }
            Between if let [first, inner @ .., last] = &rule.cells[..] => {
                rule.cells = chain!([first], inner.iter().unique(), [last]).copied().collect();
            }
            Quad(digits) => {
                rule.cells.sort();
                let position = *quads.entry(rule.cells.clone()).or_insert(plain.len());
                if let Some(Rule { kind: Quad(earlier), .. }) = plain.get_mut(position) {
                    merge(earlier, digits);
                    continue;
                }
            }
            _ => {}
        }
        if !always_holds(&rule) {
            plain.push(rule);
        }
    }
    plain
}

/// Lists each digit as often as either list does.
fn merge(digits: &mut Vec<u8>, others: &[u8]) {
    let mut spare = digits.iter().copied().counts();
    for &digit in others {
        match spare.get_mut(&digit) {
            Some(count @ 1..) => *count -= 1,
            _ => digits.push(digit),
        }
    }
}

fn always_holds(rule: &Rule) -> bool {
    match rule.kind {
        Renban | Nabner => rule.cells.len() == 1,
        Between | Zipper | Lockout(0) => rule.cells.len() == 2,
        Whisper(0) | Modular(1) | SameValues { parts: 1 } => true,
        _ => false,
    }
}

/// A tool has room for one clue of a kind at a place, and drops any other. So a clue that repeats
/// an earlier one is left out, and one that differs is refused.
pub(super) fn one_clue_a_place(
    rules: Vec<Rule>,
    place: impl Fn(&Rule) -> Option<Vec<Cell>>,
) -> Result<Vec<Rule>, Loss> {
    let mut clues = HashMap::new();
    let mut kept = Vec::new();
    for rule in rules {
        if let Some(place) = place(&rule) {
            match clues.entry((rule.kind.name(), place)) {
                Entry::Vacant(clue) => _ = clue.insert(rule.kind.clone()),
                Entry::Occupied(clue) if *clue.get() == rule.kind => continue,
                Entry::Occupied(_) => return Err(Loss::SecondClue(rule)),
            }
        }
        kept.push(rule);
    }
    Ok(kept)
}

/// The place of an outside clue. A sandwich is the same from either end.
pub(super) fn outside_place(rule: &Rule) -> Option<Vec<Cell>> {
    let cells = rule.cells.iter().copied();
    match rule.kind {
        XSum(_) | Skyscraper(_) | NumberedRoom(_) | HiddenSkyscraper(_) | FullRank(_)
        | TiedRank(_) => Some(cells.collect()),
        Sandwich(_) => Some(rule.cells.clone().min(cells.rev().collect())),
        _ => None,
    }
}
