//! Why words are no rule, or a rule does not suit a puzzle.

use std::fmt::Display;

use super::automaton::{MAX_MOVES, MAX_STATES};
use super::limits::{MAX_CELLS, MAX_DEPTH, MAX_NUMBERS, MAX_RULES, MAX_UNROLLED};
use super::pattern;
use super::validate::MAX_TABULATED;
use crate::model::custom::ShapeFault;
use crate::model::{Cell, Shape, counted, excerpt};

/// Why a [`Rule`](super::Rule) could not be read, or added to a puzzle. The message quotes the rule.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the rule {rule:?} {fault}")]
pub struct RuleError {
    rule: String,
    fault: Fault,
}

impl RuleError {
    pub(super) fn new(rule: &impl Display, fault: Fault) -> Self {
        Self { rule: excerpt(&rule.to_string()), fault }
    }

    /// The same fault, as that of other words.
    pub(crate) fn quoting(self, rule: &impl Display) -> Self {
        Self::new(rule, self.fault)
    }

    /// For a rule that may be too deep to write out.
    pub(super) fn of(rule: &super::Rule, fault: Fault) -> Self {
        if rule.kind.inner().is_empty() {
            Self::new(rule, fault)
        } else {
            Self::new(&rule.brief(), fault)
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Fault {
    #[error("is unknown")]
    Unknown,
    #[error("has {found:?} as word {place}, expected {expected}")]
    Word { place: usize, found: String, expected: &'static str },
    #[error("has {} before its cells, expected {expected}", counted(*found, "number"))]
    NumberCount { found: usize, expected: &'static str },
    #[error("has {0}, expected no negative number")]
    Negative(i32),
    #[error("has {found}, expected a number from {least} to {most}")]
    Range { found: i64, least: i64, most: i64 },
    #[error("has {0}, which is no digit of the grid")]
    NoDigit(i64),
    #[error("names {}, expected {expected}", counted(*found, "cell"))]
    CellCount { found: usize, expected: String },
    #[error("names {cell}, which is outside the {rows}×{columns} grid")]
    Outside { cell: Cell, rows: usize, columns: usize },
    #[error("binds {0}, which is a hole")]
    Hole(Cell),
    #[error("{0}")]
    Shape(#[from] ShapeFault),
    #[error("makes a shape that has no room for the given or the marks of {0}")]
    NoRoom(Cell),
    #[error("needs {0}")]
    Needs(&'static str),
    #[error("cannot stand within another rule")]
    Nested,
    #[error("has brackets that do not pair up, or words outside them")]
    Brackets,
    #[error("nests more than {MAX_DEPTH} deep")]
    TooDeep,
    #[error("needs {expected} at character {place} of its pattern")]
    Pattern { place: usize, expected: &'static str },
    #[error(
        "passes a pattern's limits of {} digits once repeats are written out, {} levels and {MAX_MOVES} moves",
        pattern::MAX_LENGTH,
        pattern::MAX_DEPTH
    )]
    LargePattern,
    #[error("passes an automaton's limits of {MAX_STATES} states and {MAX_MOVES} moves")]
    LargeAutomaton,
    #[error("passes a puzzle's limit of {MAX_UNROLLED} for its automata's moves times their cells")]
    LongAutomata,
    #[error("needs one ? in place of a number")]
    NotOpen,
    #[error("leaves numbers beyond {0} to try")]
    TooManyNumbers(i64),
    #[error("is not among the puzzle's")]
    Absent,
    #[error("is part of the puzzle's shape")]
    OfShape,
    #[error("names {0} twice")]
    Repeated(Cell),
    #[error("needs boxes, and a side of {0} has none")]
    NeedsBoxes(usize),
    #[error("needs the boxes of {0}, which latin takes away")]
    LosesBoxes(Shape),
    #[error("passes {0}, which under latin must lie in exactly one region")]
    NoRegion(Cell),
    #[error("has more than {MAX_TABULATED} combinations of digits to try")]
    TooManyCombinations,
    #[error(
        "passes a puzzle's limits of {MAX_RULES} rules, with {MAX_CELLS} cells and {MAX_NUMBERS} numbers in all"
    )]
    TooMany,
}
