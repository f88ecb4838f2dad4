//! A rule whose number is yet to be chosen.

use std::fmt;
use std::str::FromStr;

use super::error::{Fault, RuleError};
use super::{Rule, RuleKind};
use crate::model::Shape;

/// The greatest number that is tried.
const MAX_NUMBER: i64 = 10_000;

/// A rule with `?` in place of one number, such as `cage ? r1c1 r1c2`.
///
/// [`Solver::candidates_of`](crate::Solver::candidates_of) tells which numbers can stand there.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct OpenRule {
    /// With 1 for the number.
    sample: Rule,
    before: String,
    after: String,
}

impl OpenRule {
    /// The rule with this number.
    ///
    /// # Errors
    ///
    /// If such a rule takes no such number.
    pub fn with(&self, number: i32) -> Result<Rule, RuleError> {
        format!("{}{number}{}", self.before, self.after).parse()
    }

    /// Each number that could matter in a shape, ascending, with its rule. No total passes that of the greatest
    /// digits. A cage's 0 is no total.
    pub(crate) fn choices(
        &self,
        shape: Shape,
    ) -> Result<impl Iterator<Item = (i32, Rule)>, RuleError> {
        let weight = match &self.sample.kind {
            RuleKind::WeightedSum { weights, .. } => {
                weights.iter().map(|&weight| i64::from(weight).abs()).sum()
            }
            _ => self.sample.cells.len().max(1) as i64,
        };
        let reach = weight.saturating_mul(*shape.values().end());
        if reach > MAX_NUMBER {
            return Err(RuleError::new(self, Fault::TooManyNumbers(MAX_NUMBER)));
        }
        let numbers = -reach as i32..=reach as i32;
        let rules = numbers.filter_map(|number| Some((number, self.with(number).ok()?)));
        Ok(rules.filter(|(_, rule)| rule.kind != RuleKind::Cage(0)))
    }
}

impl FromStr for OpenRule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let is_gap = |c: char| c.is_whitespace() || c == ',';
        let is_word = |(before, after): &(&str, &str)| {
            before.ends_with(is_gap) && after.chars().next().is_none_or(is_gap)
        };
        let parts = text.split_once('?').filter(is_word).filter(|(_, after)| !after.contains('?'));
        let (before, after) = parts.ok_or_else(|| RuleError::new(&text, Fault::NotOpen))?;
        let sample = format!("{before}1{after}").parse();
        let sample = sample.map_err(|error: RuleError| error.quoting(&text))?;
        Ok(Self { sample, before: before.into(), after: after.into() })
    }
}

impl fmt::Display for OpenRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}?{}", self.before, self.after)
    }
}
