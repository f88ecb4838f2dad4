//! What logic finds, and the sentences that say it.

use std::fmt;

use itertools::Itertools;

use crate::logic::words::Words;
use crate::model::{Cell, Digit, DigitSet, Rule, Symbols, Unit, all, named};

/// A way of reasoning. Those that [`deduce`](crate::deduce) tries first compare less; that order is
/// fixed, and is no scale of difficulty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Technique {
    /// One variant rule rules out some candidates.
    Rule,
    /// A cell has one candidate left.
    NakedSingle,
    /// A digit has one place left in a unit.
    HiddenSingle,
    /// A digit's places in one unit all lie in another, so it leaves the rest of that.
    LockedCandidates,
    /// Two cells of a unit have only two digits between them, so those leave its other cells.
    NakedPair,
    /// Two digits have only two places in a unit, so other digits leave those cells.
    HiddenPair,
    /// As a naked pair, with three.
    NakedTriple,
    /// As a hidden pair, with three.
    HiddenTriple,
}

named!(Technique {
    NakedSingle = "naked-single",
    HiddenSingle = "hidden-single",
    LockedCandidates = "locked-candidates",
    NakedPair = "naked-pair",
    HiddenPair = "hidden-pair",
    NakedTriple = "naked-triple",
    HiddenTriple = "hidden-triple",
    Rule = "rule",
});

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name().replace('-', " "))
    }
}

/// One step of logic: `digits` must go into `cells`, or a `rule` removes candidates. `Display` writes
/// it as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Deduction {
    /// How it was found.
    pub technique: Technique,
    /// The variant rule that gives it. Such a step has no unit, cells or digits.
    pub rule: Option<Rule>,
    /// The unit in which it was seen. A naked single needs none.
    pub unit: Option<Unit>,
    /// The cells, in reading order.
    pub cells: Vec<Cell>,
    /// The digits.
    pub digits: DigitSet,
    /// The candidates that it rules out, unless it fills a cell.
    pub removed: Vec<(Cell, DigitSet)>,
}

impl Deduction {
    /// The cell that a single fills, and its digit.
    pub fn placed(&self) -> Option<(Cell, Digit)> {
        self.cells.iter().copied().exactly_one().ok().zip(self.digits.only())
    }

    /// The sentence, in any symbols.
    pub fn describe(&self, symbols: &Symbols) -> String {
        let (Self { cells, digits, removed, .. }, words) = (self, Words(symbols));
        if let Some(rule) = &self.rule {
            return format!("{}: {}", words.losses(removed), rule.brief());
        }
        let reason = match (self.technique, self.unit) {
            (_, None) => Words::NAKED_SINGLE.into(),
            (Technique::LockedCandidates, Some(unit)) => words.locked(cells, *digits, unit),
            (Technique::NakedPair | Technique::NakedTriple, Some(unit)) => {
                words.naked_set(cells, *digits, unit)
            }
            (Technique::HiddenPair | Technique::HiddenTriple, Some(unit)) => {
                words.hidden_set(cells, *digits, unit)
            }
            (_, Some(unit)) => words.hidden_single(*digits, unit),
        };
        if let Some((cell, digit)) = self.placed() {
            return format!("{cell} is {}: {reason}", words.all(digit));
        }
        let lost = removed.iter().flat_map(|&(_, digits)| digits).collect();
        format!(
            "{} cannot be {}: {reason}",
            all(removed.iter().map(|(cell, _)| cell)),
            words.any(lost)
        )
    }
}

impl fmt::Display for Deduction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.describe(&Symbols::standard()))
    }
}
