//! What a count comes to.

use std::fmt;

use crate::runtime::{Error, Part};

/// A number of solutions. `Display` marks one that is not final with a `+`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Count {
    /// There are exactly so many.
    Exact(u128),
    /// Counting stopped at the limit that was asked for, or at `u128::MAX`. There are at least so many.
    Limited(u128),
    /// The budget ran out. There are at least so many.
    Interrupted(u128),
}

impl Count {
    /// The number, if it is final.
    pub fn exact(self) -> Option<u128> {
        if let Self::Exact(count) = self { Some(count) } else { None }
    }

    /// The number of solutions that are known to exist.
    pub fn at_least(self) -> u128 {
        let (Self::Exact(count) | Self::Limited(count) | Self::Interrupted(count)) = self;
        count
    }

    /// The word for it in JSON: `exact`, `limited` or `unknown`.
    pub fn status(self) -> &'static str {
        match self {
            Self::Exact(_) => "exact",
            Self::Limited(_) => "limited",
            Self::Interrupted(_) => "unknown",
        }
    }

    /// The number if it is final, with an interruption as an error.
    pub(super) fn settled(self) -> Result<Option<u128>, Error> {
        if let Self::Interrupted(_) = self { Err(Error::OutOfBudget) } else { Ok(self.exact()) }
    }

    /// The count of a search that stops at `limit`.
    pub(super) fn up_to(limit: u128, count: u128) -> Self {
        if count < limit { Self::Exact(count) } else { Self::Limited(limit) }
    }

    /// The count of work that may have run out of budget.
    pub(super) fn so_far(count: u128, outcome: Result<(), Error>) -> Result<Self, Error> {
        match outcome {
            Ok(()) => Ok(Self::Exact(count)),
            Err(Error::OutOfBudget) => Ok(Self::Interrupted(count)),
            Err(error) => Err(error),
        }
    }

    pub(super) fn map(self, change: impl FnOnce(u128) -> u128) -> Self {
        match self {
            Self::Exact(count) => Self::Exact(change(count)),
            Self::Limited(count) => Self::Limited(change(count)),
            Self::Interrupted(count) => Self::Interrupted(change(count)),
        }
    }

    /// What is reported of a count that may have gone past its limit.
    pub(super) fn capped(self, limit: u128) -> Self {
        if self.at_least() >= limit { Self::Limited(limit) } else { self }
    }

    /// With a lower bound from earlier work, should this have been interrupted before it came as far.
    pub(super) fn knowing(self, seen: u128) -> Self {
        if let Self::Interrupted(count) = self { Self::Interrupted(count.max(seen)) } else { self }
    }

    /// A part's share of a count that every part has made.
    pub(super) fn undivided(self, part: Part) -> Self {
        match self {
            Self::Interrupted(_) if !part.is_whole() => Self::Interrupted(0),
            count => count.map(|count| if part.is_first() { count } else { 0 }),
        }
    }

    pub(super) fn plus(self, other: Self) -> Self {
        let sum = self.at_least().saturating_add(other.at_least());
        match (self, other) {
            (Self::Interrupted(_), _) | (_, Self::Interrupted(_)) => Self::Interrupted(sum),
            (Self::Exact(_), Self::Exact(_)) if sum < u128::MAX => Self::Exact(sum),
            _ => Self::Limited(sum),
        }
    }

    pub(super) fn times(self, factor: u128) -> Self {
        let product = self.at_least().saturating_mul(factor);
        match self {
            Self::Exact(_) if product < u128::MAX => Self::Exact(product),
            Self::Exact(_) | Self::Limited(_) => Self::Limited(product),
            Self::Interrupted(_) => Self::Interrupted(product),
        }
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.at_least().fmt(f)?;
        if self.exact().is_none() { f.write_str("+") } else { Ok(()) }
    }
}
