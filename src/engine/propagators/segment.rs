//! A total over a segment of a line, whose ends the digits themselves decide. This serves where there
//! are too many [cases](super::cases) to list, and knows only each cell's least and greatest digit.

use std::ops::Range;

use itertools::iproduct;

use super::domains::Spare;
use super::{Domains, Index, Mask, Narrowing, Propagator};

pub(crate) struct SegmentSum {
    pub cells: Vec<Index>,
    pub total: i64,
    pub ends: Ends,
    /// How far a digit's number is above its value.
    pub shift: i64,
}

pub(crate) enum Ends {
    /// It starts with the first cell, which holds its length.
    Counted,
    /// It lies between the least and the greatest, which differ from all others.
    Extremes,
}

impl<M: Mask> Propagator<M> for SegmentSum {
    fn cells(&self) -> &[Index] {
        &self.cells
    }

    fn narrow(&self, domains: &mut Domains<M>) -> Narrowing {
        domains.support_none(&self.cells);
        let (owner, Spare { supported, .. }) = domains.split();
        let get = &owner;
        let masks = || self.cells.iter().map(|&cell| get(cell));
        let places = 0..self.cells.len();
        match self.ends {
            Ends::Counted => {
                let lengths = get(self.cells[0]).raised_by(-self.shift);
                for length in (lengths & M::below(places.end as i64 + 1)).digits() {
                    let case =
                        |place| if place == 0 { M::digit(length + self.shift) } else { !M::NONE };
                    self.support(
                        0..length as usize,
                        |at| get(self.cells[at]) & case(at),
                        supported,
                    );
                }
            }
            Ends::Extremes => {
                // So many different digits leave only so much room at either end.
                let count = places.end;
                let union = masks().fold(M::NONE, |all, mask| all | mask);
                let spare = union.len().saturating_sub(count);
                let lows = masks().map(M::greatest).chain(union.digits().nth(spare)).min();
                let highs = masks().map(M::least).chain(union.digits().nth(count - 1)).max();
                let (low, high) = (M::below(lows.unwrap_or(0) + 1), !M::below(highs.unwrap_or(0)));
                let holding = |digits: M| {
                    places.clone().filter(move |&place| get(self.cells[place]).meets(digits))
                };
                let inner = M::range(union.least() + 1, union.greatest() - 1);
                for (least, greatest) in
                    iproduct!(holding(low), holding(high)).filter(|(a, b)| a != b)
                {
                    let case = |place| match place {
                        _ if place == least => low,
                        _ if place == greatest => high,
                        _ => inner,
                    };
                    let between = least.min(greatest) + 1..least.max(greatest);
                    self.support(between, |at| get(self.cells[at]) & case(at), supported);
                }
            }
        }
        drop(owner);
        domains.keep_supported(&self.cells)
    }

    fn cost(&self, domains: &Domains<M>) -> u64 {
        let open = self.cells.iter().filter(|&&cell| !domains.get(cell).is_fixed()).count();
        let cases = match self.ends {
            Ends::Counted => domains.get(self.cells[0]).len(),
            Ends::Extremes => (open + 1).pow(2),
        };
        (4 * cases * self.cells.len()) as u64
    }
}

impl SegmentSum {
    /// Adds the candidates of one case, if its segment can make the total.
    fn support<M: Mask>(
        &self,
        segment: Range<usize>,
        case: impl Fn(usize) -> M,
        supported: &mut [M],
    ) {
        let total = self.total + self.shift * segment.len() as i64;
        let rise = total - segment.clone().map(|place| case(place).least()).sum::<i64>();
        let fall = segment.clone().map(|place| case(place).greatest()).sum::<i64>() - total;
        if rise < 0 || fall < 0 || (0..supported.len()).any(|place| case(place).is_empty()) {
            return;
        }
        for (place, supported) in supported.iter_mut().enumerate() {
            let mask = case(place);
            let within_slack = M::range(mask.greatest() - fall, mask.least() + rise);
            *supported |= if segment.contains(&place) { mask & within_slack } else { mask };
        }
    }
}
