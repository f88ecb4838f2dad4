//! The limits on all rules of one puzzle together.

use super::Rule;
use super::error::{Fault, RuleError};

pub(super) const MAX_RULES: usize = Rule::MAX_COUNT;
pub(super) const MAX_CELLS: usize = 100_000;
pub(super) const MAX_NUMBERS: usize = 4_000_000;

/// Of rules within rules.
pub(super) const MAX_DEPTH: usize = 32;

/// An automaton is written out for each cell that it reads.
pub(super) const MAX_UNROLLED: usize = 1 << 24;

/// Checks the limits on all rules together, and reads no further than those.
pub(super) fn within_limits(rules: impl Iterator<Item = Rule>) -> Result<Vec<Rule>, RuleError> {
    let mut tally = RuleTally::default();
    rules.map(|rule| tally.add(&rule).map(|()| rule)).collect()
}

/// What some rules come to.
#[derive(Default)]
pub(crate) struct RuleTally {
    rules: usize,
    cells: usize,
    numbers: usize,
    unrolled: usize,
}

impl RuleTally {
    /// Fails past the limits of one puzzle.
    pub fn add(&mut self, rule: &Rule) -> Result<(), RuleError> {
        self.add_within(rule, 0).map_err(|fault| RuleError::of(rule, fault))
    }

    /// Reads and adds a rule. Its patterns are compiled only for as long as the limits hold.
    pub fn read(&mut self, words: &str) -> Result<Rule, RuleError> {
        Rule::read(words, 0, self)
    }

    pub(super) fn add_within(&mut self, rule: &Rule, depth: usize) -> Result<(), Fault> {
        let moves = rule.kind.automaton().map_or(0, |automaton| automaton.move_count());
        self.rules += 1;
        self.cells += rule.cells.len();
        self.numbers += rule.kind.numbers().len() + moves;
        self.unrolled = self
            .unrolled
            .saturating_add(moves.saturating_mul(rule.cells.len() + rule.kind.cuts().len()));
        if self.rules > MAX_RULES || self.cells > MAX_CELLS || self.numbers > MAX_NUMBERS {
            return Err(Fault::TooMany);
        } else if self.unrolled > MAX_UNROLLED {
            return Err(Fault::LongAutomata);
        } else if depth > MAX_DEPTH {
            return Err(Fault::TooDeep);
        }
        rule.kind.inner().iter().try_for_each(|inner| self.add_within(inner, depth + 1))
    }
}

impl Rule {
    /// The most rules that a puzzle may have.
    pub const MAX_COUNT: usize = 10_000;

    /// The most levels of rules within a rule.
    pub const MAX_DEPTH: usize = MAX_DEPTH;

    /// Parses the rules of one puzzle. Unlike `str::parse` on each, it stops as soon as they pass their limits.
    pub fn parse_all(
        rules: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Vec<Self>, RuleError> {
        let mut tally = RuleTally::default();
        rules.into_iter().map(|words| tally.read(words.as_ref())).collect()
    }
}
