//! Whether a rule makes sense on a grid. All that reads a puzzle's rules relies on this.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::error::{Fault, RuleError};
use super::{Layout, Rule, RuleKind};
use crate::model::Shape;

/// What the rules of one puzzle may come to.
pub(super) const MAX_RULES: usize = Rule::MAX_COUNT;
pub(super) const MAX_CELLS: usize = 100_000;
pub(super) const MAX_NUMBERS: usize = 4_000_000;

/// The most combinations that a closure is asked about.
pub(super) const MAX_TABULATED: usize = 1 << 20;

/// The most cells of a line. A rule about every two of its cells has at most `Shape::MAX_SIDE`.
const MAX_LINE: usize = 1024;

const MAX_WEIGHT: i64 = 1_000_000;
const MAX_CIRCLE: i64 = 6;

/// A line that is cut into runs is followed through every partial total.
const MAX_RUN_TOTAL: i64 = 500;

/// Checks the limits on all rules together, and reads no further than those.
pub(super) fn within_limits(rules: impl Iterator<Item = Rule>) -> Result<Vec<Rule>, RuleError> {
    let (mut cells, mut numbers) = (0, 0);
    let check = |(index, rule): (usize, Rule)| {
        (cells, numbers) = (cells + rule.cells.len(), numbers + rule.kind.numbers().len());
        if index >= MAX_RULES || cells > MAX_CELLS || numbers > MAX_NUMBERS {
            return Err(RuleError::new(&rule, Fault::TooMany));
        }
        Ok(rule)
    };
    rules.enumerate().map(check).collect()
}

impl Rule {
    /// The most rules that a puzzle may have.
    pub const MAX_COUNT: usize = 10_000;

    /// `boxed` is the puzzle's shape before any `latin`.
    pub(super) fn check(&self, layout: &Layout, boxed: Shape) -> Result<(), RuleError> {
        (self.check_numbers(layout.shape.digit_count()))
            .and_then(|()| self.check_cells(layout.shape))
            .and_then(|()| self.check_layout(layout, boxed))
            .map_err(|fault| RuleError::new(self, fault))
    }

    fn check_numbers(&self, digit_count: usize) -> Result<(), Fault> {
        use RuleKind::*;
        let numbers = self.kind.numbers();
        let within = |numbers: &[i64], least, most| {
            let outlier = numbers.iter().find(|number| !(least..=most).contains(*number));
            outlier.map_or(Ok(()), |&found| Err(Fault::Range { found, least, most }))
        };
        match &self.kind {
            Quad(digits) if digits.is_empty() => {
                Err(Fault::NumberCount { found: 0, expected: "its digits" })
            }
            Pairs(_) | AllPairs(_) | NumberedRoom(_) | Quad(_) | Table(_) => {
                let outlier =
                    numbers.iter().find(|&&number| !(1..=digit_count as i64).contains(&number));
                outlier.map_or(Ok(()), |&number| Err(Fault::NoDigit(number)))
            }
            Sum(_) => Ok(()),
            WeightedSum { weights, .. } if weights.len() != self.cells.len() => {
                let expected = "a total, and then no weights or one for each cell";
                Err(Fault::NumberCount { found: numbers.len(), expected })
            }
            WeightedSum { .. } => within(&numbers[1..], -MAX_WEIGHT, MAX_WEIGHT),
            Arrow { .. } => within(&numbers, 1, MAX_CIRCLE),
            SumLine(_) | SumLoop(_) => within(&numbers, 1, MAX_RUN_TOTAL),
            Ratio(_) | NoRatio(_) | Modular(_) => within(&numbers, 1, Shape::MAX_SIDE as i64),
            SameValues { .. } => within(&numbers, 1, MAX_LINE as i64),
            _ => within(&numbers, 0, i32::MAX.into()),
        }
    }

    fn check_cells(&self, shape: Shape) -> Result<(), Fault> {
        use RuleKind::*;
        let found = self.cells.len();
        let (counts, step) = self.cell_counts(shape.unit_size());
        if !counts.contains(&found) || !found.is_multiple_of(step) {
            let expected = match counts.into_inner() {
                (0, 0) => "none".into(),
                (least, most) if least == most => least.to_string(),
                (least, _) if found < least => format!("at least {least}"),
                (_, most) if found > most => format!("at most {most}"),
                _ => format!("a multiple of {step}"),
            };
            return Err(Fault::CellCount { found, expected });
        }
        if let Some(&cell) = self.cells.iter().find(|&&cell| !shape.contains(cell)) {
            return Err(Fault::Outside { cell, side: shape.side() });
        }
        match &self.kind {
            Table(digits) if !digits.len().is_multiple_of(found) => {
                Err(Fault::NumberCount { found: digits.len(), expected: "rows of a digit a cell" })
            }
            Region | Sandwich(_) | SumLoop(_) | Quad(_) | CountingCircles => {
                self.cells.iter().duplicates().next().map_or(Ok(()), |&c| Err(Fault::Repeated(c)))
            }
            _ => Ok(()),
        }
    }

    /// How many cells it may name, and what their number is a multiple of.
    fn cell_counts(&self, unit_size: usize) -> (RangeInclusive<usize>, usize) {
        use RuleKind::*;
        let counts = match &self.kind {
            NonConsecutive | NoRatio(_) | NoXv => return (0..=MAX_CELLS, 2),
            &SameValues { parts } => return (parts as usize..=MAX_LINE, parts as usize),
            Latin | MainDiagonal | AntiDiagonal | Diagonal | Windoku | DisjointGroups
            | AntiKnight | AntiKing | GlobalEntropy | GlobalMod => 0..=0,
            Region => unit_size..=unit_size,
            Difference(_) | Ratio(_) => 2..=2,
            &Arrow { circle } => circle as usize + 1..=MAX_LINE,
            Nabner | AllPairs(_) | Sandwich(_) => 2..=Shape::MAX_SIDE,
            DoubleArrow | Zipper | RegionSum | Thermo | SlowThermo | Whisper(_) | Palindrome
            | Modular(_) | Entropic | Pairs(_) | Between | Lockout(_) => 2..=MAX_LINE,
            Distinct
            | Cage(_)
            | Sum(_)
            | Renban
            | ColumnIndex
            | RowIndex
            | BoxIndex
            | NumberedRoom(_)
            | XSum(_)
            | Skyscraper(_)
            | SumLine(_)
            | SumLoop(_)
            | Quad(_)
            | CountingCircles
            | Table(_)
            | WeightedSum { .. } => 1..=MAX_LINE,
        };
        (counts, 1)
    }

    fn check_layout(&self, layout: &Layout, boxed: Shape) -> Result<(), Fault> {
        use RuleKind::*;
        let side = layout.shape.side();
        match self.kind {
            Entropic | GlobalEntropy | GlobalMod if side != 9 => Err(Fault::NeedsNine),
            Windoku | DisjointGroups | BoxIndex => match layout.boxes() {
                boxes if !boxes.has_boxes() => Err(Fault::NeedsBoxes(side)),
                boxes if boxed.has_boxes() && boxes != boxed => Err(Fault::LosesBoxes(boxed)),
                _ => Ok(()),
            },
            RegionSum => match self.cells.iter().find(|&&cell| layout.region_of(cell).is_none()) {
                Some(&cell) => Err(Fault::NoRegion(cell)),
                None => Ok(()),
            },
            _ => Ok(()),
        }
    }
}
