//! Dividing work among machines.

use std::str::FromStr;

use itertools::Itertools;

use super::Error;

/// One of so many parts of the *work* of a count, written as `2/8`. See
/// [`Solver::count_part`](crate::Solver::count_part).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Part {
    /// It is the work from `start / count` to `end / count`.
    start: u64,
    end: u64,
    count: u64,
}

impl Part {
    pub(crate) const WHOLE: Self = Self { start: 0, end: 1, count: 1 };

    /// Part `number`, from 1, of `count`.
    pub fn new(number: u32, count: u32) -> Result<Self, Error> {
        if !(1..=count).contains(&number) {
            return Err(Error::NoSuchPart);
        }
        Ok(Self { start: u64::from(number) - 1, end: number.into(), count: count.into() })
    }

    pub(crate) fn is_whole(self) -> bool {
        self.end - self.start == self.count
    }

    /// Whether it does the work that is not divided.
    pub(crate) fn is_first(self) -> bool {
        self.start == 0
    }

    /// How many parts like it make the whole, at most.
    pub(crate) fn count(self) -> usize {
        self.count as usize
    }

    /// Its own of some items, each of which goes whole to one part.
    pub(crate) fn select<T>(self, items: &[T]) -> Vec<&T> {
        let shares = self.divide(items).into_iter();
        shares.filter(|(_, part)| part.is_first()).map(|(item, _)| item).collect()
    }

    /// The items that it has a share in, and that share. Neighbours, which tend to be alike, go to different parts.
    pub(crate) fn divide<T>(self, items: &[T]) -> Vec<(&T, Self)> {
        if self.is_whole() {
            return items.iter().map(|item| (item, Self::WHOLE)).collect();
        }
        let order = (0..items.len()).sorted_by_key(|index| index.reverse_bits());
        let share = |(index, place): (usize, u64)| {
            let scaled = |edge: u64| {
                (edge * items.len() as u64).saturating_sub(place * self.count).min(self.count)
            };
            let part = Self { start: scaled(self.start), end: scaled(self.end), ..self };
            (part.start < part.end).then_some((&items[index], part))
        };
        order.zip(0..).filter_map(share).collect()
    }
}

impl FromStr for Part {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (number, count) = number_of_count(text).ok_or(Error::NoSuchPart)?;
        Self::new(number, count)
    }
}

/// The two numbers of `2/8`.
pub(crate) fn number_of_count(text: &str) -> Option<(u32, u32)> {
    let (number, count) = text.split_once('/')?;
    Some((number.parse().ok()?, count.parse().ok()?))
}
