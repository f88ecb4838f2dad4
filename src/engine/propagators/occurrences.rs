//! How often digits occur among some cells.

use super::{DeadEnd, Domains, Index, Mask, Narrowing, Propagator, Sight};

/// In how many cells a digit is fixed, and in how many it is a candidate.
#[inline]
fn count<M: Mask>(cells: &[Index], digit: M, domains: &Domains<M>) -> (usize, usize) {
    cells.iter().map(|&cell| domains.get(cell)).fold((0, 0), |(sure, possible), mask| {
        (sure + usize::from(mask == digit), possible + usize::from(mask.meets(digit)))
    })
}

fn cost_of_counting(cells: &[Index], digits: usize) -> u64 {
    (4 * digits * (cells.len() + digits)) as u64
}

/// The digits of the cells that are fixed.
#[inline]
fn fixed<M: Mask>(cells: &[Index], domains: &Domains<M>) -> M {
    let masks = cells.iter().map(|&cell| domains.get(cell));
    masks.fold(M::NONE, |fixed, mask| if mask.is_fixed() { fixed | mask } else { fixed })
}

/// A digit occurs from `least` to `most` times.
fn occur<M: Mask>(
    cells: &[Index],
    digit: M,
    (least, most): (usize, usize),
    domains: &mut Domains<M>,
) -> Narrowing {
    let kept = match count(cells, digit, domains) {
        (sure, possible) if sure > most || possible < least => return Err(DeadEnd),
        (sure, possible) if sure < possible && possible == least => digit,
        (sure, possible) if sure < possible && sure == most => !digit,
        _ => return Ok(()),
    };
    for &cell in cells {
        if domains.get(cell).meets(digit) && domains.get(cell) != digit {
            domains.keep(cell, kept)?;
        }
    }
    Ok(())
}

/// Each digit occurs at least so often, and at most so often.
pub(crate) struct Contains<M> {
    pub cells: Vec<Index>,
    pub wanted: Vec<(M, (usize, usize))>,
    pub sight: Sight,
}

impl<M: Mask> Propagator<M> for Contains<M> {
    fn cells(&self) -> &[Index] {
        &self.cells
    }

    fn narrow(&self, domains: &mut Domains<M>) -> Narrowing {
        let mut missing = 0;
        let mut lacking = M::NONE;
        for &(digit, times) in &self.wanted {
            occur(&self.cells, digit, times, domains)?;
        }
        for &(digit, (times, _)) in &self.wanted {
            let short = times.saturating_sub(count(&self.cells, digit, domains).0);
            missing += short;
            lacking |= digit & M::all_if(short > 0);
        }
        let open = self.cells.iter().filter(|&&cell| !domains.get(cell).is_fixed()).count();
        if missing > open {
            return Err(DeadEnd);
        }
        for &cell in self.cells.iter().filter(|_| missing == open) {
            if !domains.get(cell).is_fixed() {
                domains.keep(cell, lacking)?;
            }
        }
        self.sight.lock(lacking, domains)
    }

    fn cost(&self, _: &Domains<M>) -> u64 {
        cost_of_counting(&self.cells, self.wanted.len()) + self.sight.cost_of_lock()
    }
}

/// Equal parts hold the same digits equally often.
pub(crate) struct SameDigits {
    pub cells: Vec<Index>,
    pub part: usize,
}

impl<M: Mask> Propagator<M> for SameDigits {
    fn cells(&self) -> &[Index] {
        &self.cells
    }

    fn narrow(&self, domains: &mut Domains<M>) -> Narrowing {
        let parts = || self.cells.chunks(self.part);
        let shared = parts().fold(!M::NONE, |shared, part| shared & domains.union(part));
        domains.keep_in_all(&self.cells, shared)?;
        for digit in fixed(&self.cells, domains).digits().map(M::digit) {
            let counts = parts().map(|part| count(part, digit, domains));
            let times = counts.fold((0, usize::MAX), |(l, m), (s, p)| (l.max(s), m.min(p)));
            parts().try_for_each(|part| occur(part, digit, times, domains))?;
        }
        Ok(())
    }

    fn cost(&self, domains: &Domains<M>) -> u64 {
        cost_of_counting(&self.cells, domains.union(&self.cells).len())
    }
}

/// A digit v occurs v times or not at all, so the digits that occur add up to the number of cells.
pub(crate) struct Circles {
    pub cells: Vec<Index>,
    /// The same cells, in groups that must differ.
    pub groups: Vec<Vec<Index>>,
    /// How far a digit's number is above its value.
    pub shift: i64,
}

impl<M: Mask> Propagator<M> for Circles {
    fn cells(&self) -> &[Index] {
        &self.cells
    }

    fn narrow(&self, domains: &mut Domains<M>) -> Narrowing {
        let shift = self.shift;
        domains.keep_in_all(&self.cells, !M::below(1 + shift))?;
        let has_room = |&value: &i64| {
            let digit = M::digit(value + shift);
            self.groups.iter().filter(|group| domains.union(group).meets(digit)).count() as i64
                >= value
        };
        // These sets hold values.
        let roomy = domains.union(&self.cells).raised_by(-shift).digits().filter(has_room);
        let possible = roomy.fold(M::NONE, |all, value| all | M::digit(value));
        let mut held = fixed(&self.cells, domains).raised_by(-shift);
        let optional = possible & !held;
        let rest = self.cells.len() as i64 - held.digits().sum::<i64>();
        let mut usable = held & possible;
        for value in optional.digits() {
            let others = optional & !M::digit(value);
            if may_add_up(others, rest - value) {
                usable |= M::digit(value);
            }
            if !may_add_up(others, rest) {
                held |= M::digit(value);
            }
        }
        domains.keep_in_all(&self.cells, usable.raised_by(shift))?;
        held.digits().try_for_each(|value| {
            occur(&self.cells, M::digit(value + shift), (value as usize, value as usize), domains)
        })
    }

    fn cost(&self, domains: &Domains<M>) -> u64 {
        cost_of_counting(&self.cells, domains.union(&self.cells).len())
    }
}

/// Whether some of these digits add up to a total, or that is too large to tell.
fn may_add_up(digits: impl Mask, total: i64) -> bool {
    let sums = digits.digits().fold(1u128, |sums, digit| sums | sums.unbounded_shl(digit as u32));
    total >= 128 || total >= 0 && sums >> total & 1 == 1
}

/// The first cell's value is the number of different digits in the others.
pub(crate) struct CountDistinct {
    pub cells: Vec<Index>,
    /// So many of them are known to differ.
    pub least: usize,
    pub shift: i64,
}

impl<M: Mask> Propagator<M> for CountDistinct {
    fn cells(&self) -> &[Index] {
        &self.cells
    }

    fn narrow(&self, domains: &mut Domains<M>) -> Narrowing {
        let (&counter, cells) = self.cells.split_first().expect("it has a counter");
        let held = fixed(cells, domains);
        let masks = || cells.iter().map(|&cell| domains.get(cell));
        let apart =
            masks().fold((held, held.len()), |(taken, count), mask| match mask.meets(taken) {
                true => (taken, count),
                false => (taken | mask, count + 1),
            });
        let if_all_new = held.len() + masks().filter(|mask| mask.meets(!held)).count();
        let most = if_all_new.min(domains.union(cells).len());
        let number = |count: usize| count as i64 + self.shift;
        let counts = domains.get(counter) & M::range(number(apart.1.max(self.least)), number(most));
        let kept = match counts {
            _ if counts == M::digit(number(held.len())) => held,
            _ if counts == M::digit(number(if_all_new)) => !held,
            _ => !M::NONE,
        };
        for &cell in cells {
            if domains.get(cell).meets(!held) {
                domains.keep(cell, kept)?;
            }
        }
        domains.keep(counter, counts)
    }
}
