//! A weighted sum with a fixed total.
//!
//! The least and the greatest sum leave some slack, and no digit can use more than that. Cells that
//! must differ cannot all be at their least, which leaves less. The last open cells are solved exactly.

use super::{DeadEnd, Domains, Index, Mask, Narrowing, Propagator};

/// Up to so many pairs of digits are tried for the last three cells.
const MAX_TRIED: usize = 40;

/// Cells of one weight that must all differ.
pub(crate) struct Term {
    pub weight: i64,
    pub cells: Vec<Index>,
}

pub(crate) struct Linear {
    cells: Vec<Index>,
    terms: Vec<Term>,
    total: i64,
}

/// An open cell of the term with this number.
#[derive(Clone, Copy, Default)]
struct Open<M> {
    cell: Index,
    mask: M,
    weight: i64,
    term: usize,
}

/// The least and the greatest of a sum.
#[derive(Clone, Copy, Default)]
struct Bounds(i64, i64);

impl Bounds {
    #[inline]
    fn add(&mut self, weight: i64, Self(least, greatest): Self) {
        let (least, greatest) = if weight > 0 { (least, greatest) } else { (greatest, least) };
        *self = Self(self.0 + weight * least, self.1 + weight * greatest);
    }

    /// How far digits of this weight may rise above their least, and fall below their greatest.
    #[inline]
    fn slack(self, total: i64, weight: i64) -> (i64, i64) {
        let (over, under) = (total - self.0, self.1 - total);
        match weight {
            1 => (over, under),
            -1 => (under, over),
            2.. => (over / weight, under / weight),
            _ => (under / -weight, over / -weight),
        }
    }
}

/// The open cells of a term, packed as low and as high as they go.
struct Packing<M> {
    low: M,
    high: M,
    bounds: Bounds,
}

impl Term {
    #[inline]
    fn pack<M: Mask>(&self, domains: &Domains<M>) -> Result<Packing<M>, DeadEnd> {
        let open =
            || self.cells.iter().map(|&cell| domains.get(cell)).filter(|mask| !mask.is_fixed());
        let union = open().fold(M::NONE, |union, mask| union | mask);
        let mut packing = Packing { low: M::NONE, high: M::NONE, bounds: Bounds(0, 0) };
        for mask in open() {
            let upward = union & !packing.low & !M::below(mask.least());
            let downward = union & !packing.high & M::below(mask.greatest() + 1);
            if upward.is_empty() || downward.is_empty() {
                return Err(DeadEnd);
            }
            packing.low |= M::digit(upward.least());
            packing.high |= M::digit(downward.greatest());
            packing.bounds.add(1, Bounds(upward.least(), downward.greatest()));
        }
        Ok(packing)
    }
}

impl Linear {
    /// No cell is in two terms, and no weight is 0.
    pub fn new(terms: Vec<Term>, total: i64) -> Self {
        Self { cells: terms.iter().flat_map(|term| &term.cells).copied().collect(), terms, total }
    }

    fn trim<M: Mask>(&self, rest: i64, loose: Bounds, domains: &mut Domains<M>) -> Narrowing {
        let mut tight = Bounds::default();
        domains.spare.supported.clear();
        for term in &self.terms {
            let Packing { low, high, bounds } = term.pack(domains)?;
            tight.add(term.weight, bounds);
            domains.spare.supported.extend([low, high]);
        }
        if !(tight.0..=tight.1).contains(&rest) {
            return Err(DeadEnd);
        }
        for (number, Term { weight, cells }) in self.terms.iter().enumerate() {
            let ((rise, fall), (own_rise, own_fall)) =
                (tight.slack(rest, *weight), loose.slack(rest, *weight));
            let [low, high] = [0, 1].map(|end| domains.spare.supported[2 * number + end]);
            let reach = smear(low, rise, M::shifted_up) & smear(high, fall, M::shifted_down);
            for &cell in cells {
                let mask = domains.get(cell);
                if !mask.is_fixed() {
                    let own = M::range(mask.greatest() - own_fall, mask.least() + own_rise);
                    domains.keep(cell, reach & own)?;
                }
            }
        }
        Ok(())
    }
}

/// The digits that lie up to so many steps from one of these.
#[inline]
fn smear<M: Mask>(mut digits: M, steps: i64, shift: impl Fn(M, u32) -> M) -> M {
    let (steps, mut done) = (steps.min(M::MAX_DIGITS as i64) as u32, 0);
    while done < steps {
        let step = (done + 1).min(steps - done);
        (digits, done) = (digits | shift(digits, step), done + step);
    }
    digits
}

impl<M: Mask> Open<M> {
    /// The candidate that makes up this much.
    #[inline]
    fn making(&self, rest: i64) -> M {
        self.mask
            & match self.weight {
                1 | -1 => M::digit(rest * self.weight),
                weight if rest % weight == 0 => M::digit(rest / weight),
                _ => M::NONE,
            }
    }

    /// This cell, once another holds a digit.
    #[inline]
    fn beside(self, other: &Self, digit: M) -> Self {
        Self { mask: if self.term == other.term { self.mask & !digit } else { self.mask }, ..self }
    }
}

/// The candidates of two cells that make up this much together.
#[inline]
fn solve_two<M: Mask>(a: Open<M>, b: Open<M>, rest: i64) -> [M; 2] {
    a.mask.digits().fold([M::NONE; 2], |[all_a, all_b], digit| {
        let other = b.beside(&a, M::digit(digit)).making(rest - a.weight * digit);
        if other.is_empty() { [all_a, all_b] } else { [all_a | M::digit(digit), all_b | other] }
    })
}

fn solve_three<M: Mask>([a, b, c]: [Open<M>; 3], rest: i64) -> [M; 3] {
    a.mask.digits().fold([M::NONE; 3], |all, digit| {
        let own = M::digit(digit);
        let [b, c] = solve_two(b.beside(&a, own), c.beside(&a, own), rest - a.weight * digit);
        if b.is_empty() { all } else { [all[0] | own, all[1] | b, all[2] | c] }
    })
}

impl<M: Mask> Propagator<M> for Linear {
    fn cells(&self) -> &[Index] {
        &self.cells
    }

    fn narrow(&self, domains: &mut Domains<M>) -> Narrowing {
        let (mut rest, mut loose) = (self.total, Bounds::default());
        let (mut last, mut count) = ([Open::default(); 4], 0);
        for (term, &Term { weight, ref cells }) in self.terms.iter().enumerate() {
            for &cell in cells {
                let mask = domains.get(cell);
                if mask.is_fixed() {
                    rest -= weight * mask.least();
                } else {
                    loose.add(weight, Bounds(mask.least(), mask.greatest()));
                    last[count % 4] = Open { cell, mask, weight, term };
                    count += 1;
                }
            }
        }
        let [a, b, c, _] = last;
        let kept = match count {
            _ if !(loose.0..=loose.1).contains(&rest) => return Err(DeadEnd),
            0 => return Ok(()),
            1 => &[a.making(rest)][..],
            2 => &solve_two(a, b, rest),
            3 if a.mask.len() * b.mask.len() <= MAX_TRIED => &solve_three([a, b, c], rest),
            _ => return self.trim(rest, loose, domains),
        };
        last.iter().zip(kept).try_for_each(|(open, &digits)| domains.keep(open.cell, digits))
    }
}
