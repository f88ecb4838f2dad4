//! One step toward a rating, and the sentence that explains it.

use std::fmt;
use std::sync::Arc;

use super::Rating;
use crate::logic::sheet::Removals;
use crate::logic::words::Words;
use crate::model::{Cell, Digit, DigitSet, Rule, Symbols};

/// Most steps are never read, so their words wait until they are.
type Reason = Arc<dyn Fn(Words) -> String + Send + Sync>;

/// One step of [`Solver::rating_steps`](crate::Solver::rating_steps). It fills a cell or removes
/// candidates. `Display` writes it as a sentence, after its rating and technique.
#[derive(Clone)]
pub struct RatingStep {
    /// The technique's name, such as `X-wing`.
    pub technique: &'static str,
    /// How hard this step is.
    pub rating: Rating,
    /// The cell that it fills, and the digit.
    pub placed: Option<(Cell, Digit)>,
    /// The candidates that it rules out, unless it fills a cell.
    pub removed: Vec<(Cell, DigitSet)>,
    /// The variant rule that gives it, or that a chain breaks.
    pub rule: Option<Rule>,
    /// What those cells keep, where that is the shorter to say.
    kept: Vec<(Cell, DigitSet)>,
    reason: Reason,
}

/// What a technique finds.
pub(super) struct Instance {
    /// The tenths that this instance adds to the technique's least value.
    pub extra: u8,
    placed: Option<(Cell, Digit)>,
    removed: Removals,
    reason: Reason,
}

impl Instance {
    pub fn placing(
        cell: Cell,
        digit: Digit,
        reason: impl Fn(Words) -> String + Send + Sync + 'static,
    ) -> Self {
        Self {
            extra: 0,
            placed: Some((cell, digit)),
            removed: Vec::new(),
            reason: Arc::new(reason),
        }
    }

    /// `None` if nothing is removed.
    #[inline]
    pub fn removing(
        removed: Removals,
        reason: impl Fn(Words) -> String + Send + Sync + 'static,
    ) -> Option<Self> {
        (!removed.is_empty()).then(|| Self {
            extra: 0,
            placed: None,
            removed,
            reason: Arc::new(reason),
        })
    }

    pub fn adding(self, extra: usize) -> Self {
        Self { extra: self.extra + extra as u8, ..self }
    }

    pub fn into_step(self, technique: &'static str, least: Rating) -> RatingStep {
        let Self { extra, placed, removed, reason } = self;
        RatingStep {
            technique,
            rating: Rating::from_tenths(least.tenths() + extra),
            placed,
            removed,
            rule: None,
            kept: Vec::new(),
            reason,
        }
    }
}

impl RatingStep {
    pub(super) fn by(self, rule: Option<&Rule>) -> Self {
        Self { rule: rule.cloned(), ..self }
    }

    pub(super) fn keeping(self, kept: Vec<(Cell, DigitSet)>) -> Self {
        let count =
            |marks: &[(Cell, DigitSet)]| marks.iter().map(|(_, set)| set.len()).sum::<usize>();
        if count(&kept) <= count(&self.removed) { Self { kept, ..self } } else { self }
    }

    /// What it finds and why, in any symbols.
    pub fn describe(&self, symbols: &Symbols) -> String {
        let (words, reason) = (Words(symbols), (self.reason)(Words(symbols)));
        match self.placed {
            Some((cell, digit)) => format!("{cell} is {}: {reason}", words.all(digit)),
            None if !self.kept.is_empty() => format!("{}: {reason}", words.remains(&self.kept)),
            None => format!("{}: {reason}", words.losses(&self.removed)),
        }
    }
}

impl fmt::Display for RatingStep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} - {}", self.rating, self.technique, self.describe(&Symbols::standard()))
    }
}

impl fmt::Debug for RatingStep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("RatingStep").field(&self.to_string()).finish()
    }
}
