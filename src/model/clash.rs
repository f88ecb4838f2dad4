//! Givens that are seen to be wrong without any search.

use std::fmt;

use itertools::Itertools;

use super::{Cell, Digit, DigitSet, Puzzle, Rule, Unit};

/// Two givens with the same digit in one unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clash {
    /// The two cells, in reading order.
    pub cells: [Cell; 2],
    /// The digit that both hold.
    pub digit: Digit,
    /// A unit that they share.
    pub unit: Unit,
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { cells: [first, second], unit, .. } = self;
        write!(f, "{first} and {second} hold the same symbol in {unit}")
    }
}

/// Givens that break a variant rule by themselves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Breach {
    /// The cells, in reading order.
    pub cells: Vec<Cell>,
    /// The rule.
    pub rule: Rule,
}

impl fmt::Display for Breach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the rule {:?} is broken by {}", self.rule.brief(), self.cells.iter().join(" "))
    }
}

impl Puzzle {
    /// The first two givens that repeat a digit within a unit, if any do.
    pub fn clash(&self) -> Option<Clash> {
        let units = self.units();
        let mut seen = vec![DigitSet::EMPTY; units.len()];
        for (second, digit) in self.givens() {
            for unit in units.of(second) {
                let seen = &mut seen[unit];
                if seen.contains(digit) {
                    let first = units.cells(unit).find(|&cell| self[cell] == digit.get())?;
                    return Some(Clash { cells: [first, second], digit, unit: units.name(unit) });
                }
                seen.insert(digit);
            }
        }
        self.shape().short_units().find_map(|unit| {
            let cells = self.shape().cells_of(unit).filter(|&cell| self[cell] != 0);
            let second = cells.clone().duplicates_by(|&cell| self[cell]).next()?;
            let first = cells.clone().find(|&cell| self[cell] == self[second])?;
            Some(Clash { cells: [first, second], digit: self.given(first)?, unit })
        })
    }

    /// The first cells that a variant rule binds together, that are all given, and that break it.
    pub fn breach(&self) -> Option<Breach> {
        let layout = self.layout();
        self.rules().find_map(|rule| {
            let is_broken = |cells: &Vec<Cell>| {
                let value = |&cell: &Cell| i64::from(self[cell]) - layout.shape.shift();
                cells.iter().all(|&cell| self[cell] != 0)
                    && !rule.allows(&layout, cells, &cells.iter().map(value).collect_vec())
            };
            let cells = layout.groups(rule).into_iter().find(is_broken)?;
            Some(Breach { cells: cells.into_iter().sorted().dedup().collect(), rule: rule.clone() })
        })
    }
}
