//! A weighted sum with a fixed total.
//!
//! The least and the greatest sum leave some slack, and no digit can use more than that. Cells that
//! must differ cannot all be at their least, which leaves less. The last open cells are solved exactly.

use std::hint::select_unpredictable;
use std::iter::{repeat_n, zip};

use super::domains::Spare;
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
    /// For each cell, its weight and the number of its term.
    places: Vec<(i64, usize)>,
    terms: usize,
    total: i64,
    ample_slack: i64,
}

/// An open cell of the term with this number.
#[derive(Clone, Copy, Default)]
pub(super) struct Open<M> {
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
        let (least, greatest) =
            select_unpredictable(weight > 0, (least, greatest), (greatest, least));
        *self = Self(self.0 + weight * least, self.1 + weight * greatest);
    }

    /// How far digits of this weight may rise above their least, and fall below their greatest.
    #[inline]
    fn slack(self, total: i64, weight: i64) -> (i64, i64) {
        let (over, under) = (total - self.0, self.1 - total);
        let (rise, fall) = select_unpredictable(weight > 0, (over, under), (under, over));
        match weight.abs() {
            1 => (rise, fall),
            size => (rise / size, fall / size),
        }
    }
}

/// The candidates of a term's open cells, and the digits that they hold when packed as low and as high as they go.
#[derive(Clone, Copy, Default)]
pub(super) struct Packing<M> {
    union: M,
    low: M,
    high: M,
}

impl Linear {
    /// No cell is in two terms, and no weight is 0.
    pub fn new(terms: Vec<Term>, total: i64, digit_count: usize) -> Self {
        let heaviest = terms.iter().map(|term| term.weight.abs()).fold(0, i64::max);
        let packed = |term: &Term| {
            term.weight.abs() * (term.cells.len() * (term.cells.len() - 1) / 2) as i64
        };
        let ample_slack =
            heaviest * (digit_count as i64 - 2) + terms.iter().map(packed).sum::<i64>();
        let numbered = terms.iter().enumerate();
        let places =
            numbered.flat_map(|(number, term)| repeat_n((term.weight, number), term.cells.len()));
        Self {
            cells: terms.iter().flat_map(|term| &term.cells).copied().collect(),
            places: places.collect(),
            terms: terms.len(),
            total,
            ample_slack,
        }
    }
}

/// Narrows open cells that must make up `rest`. Each loop goes over them all, since one for each term would
/// end with a mispredicted branch.
fn trim<M: Mask>(
    open: &[Open<M>],
    packings: &mut [Packing<M>],
    rest: i64,
    loose: Bounds,
    masks: &mut [M],
) -> Narrowing {
    let mut tight = Bounds::default();
    for &Open { mask, weight, term, .. } in open {
        let Packing { union, low, high } = &mut packings[term];
        let upward = *union & !*low & !M::below(mask.least());
        let downward = *union & !*high & M::below(mask.greatest() + 1);
        if upward.is_empty() || downward.is_empty() {
            return Err(DeadEnd);
        }
        *low |= upward ^ upward.without_least();
        *high |= M::digit(downward.greatest());
        tight.add(weight, Bounds(upward.least(), downward.greatest()));
    }
    if !(tight.0..=tight.1).contains(&rest) {
        return Err(DeadEnd);
    }
    for &Open { cell, mask, weight, term } in open {
        let Packing { low, high, .. } = packings[term];
        let (rise, fall) = tight.slack(rest, weight);
        let (own_rise, own_fall) = loose.slack(rest, weight);
        let reach = M::range(high.least() - fall, low.greatest() + rise);
        let reach = reach & (low | M::all_if(rise > 0)) & (high | M::all_if(fall > 0));
        let kept = mask & reach & M::range(mask.greatest() - own_fall, mask.least() + own_rise);
        if kept.is_empty() {
            return Err(DeadEnd);
        }
        masks[usize::from(cell)] = kept;
    }
    Ok(())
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
    if a.weight.abs() != 1 || b.weight.abs() != 1 {
        return solve_two_by_trying(a, b, rest);
    }
    // The digits have this sum if the weights agree, and else this difference.
    let total = rest * a.weight;
    if a.weight == b.weight {
        let halves = if a.term == b.term && total % 2 == 0 { M::digit(total / 2) } else { M::NONE };
        let kept = a.mask & b.mask.taken_from(total) & !halves;
        return [kept, kept.taken_from(total)];
    }
    let kept = a.mask & b.mask.raised_by(total);
    [kept, kept.raised_by(-total)]
}

fn solve_two_by_trying<M: Mask>(a: Open<M>, b: Open<M>, rest: i64) -> [M; 2] {
    a.mask.digits().fold([M::NONE; 2], |[all_a, all_b], digit| {
        let other = b.beside(&a, M::digit(digit)).making(rest - a.weight * digit);
        if other.is_empty() { [all_a, all_b] } else { [all_a | M::digit(digit), all_b | other] }
    })
}

fn solve_three<M: Mask>([a, b, c]: [Open<M>; 3], rest: i64) -> [M; 3] {
    a.mask.digits().fold([M::NONE; 3], |all, digit| {
        let own = M::digit(digit);
        let [b, c] = solve_two(b.beside(&a, own), c.beside(&a, own), rest - a.weight * digit);
        [all[0] | own & M::all_if(!b.is_empty()), all[1] | b, all[2] | c]
    })
}

impl<M: Mask> Propagator<M> for Linear {
    fn cells(&self) -> &[Index] {
        &self.cells
    }

    fn narrow(&self, domains: &mut Domains<M>) -> Narrowing {
        let Domains { masks, spare: Spare { open, packings, .. }, .. } = domains;
        if open.len() < self.cells.len() {
            open.resize(self.cells.len(), Open::default());
        }
        packings.clear();
        packings.resize(self.terms, Packing::default());
        let mut all = Bounds::default();
        let mut fixed = 0;
        let mut count = 0;
        // Whether a cell is fixed is too hard to predict to ask.
        for (&cell, &(weight, term)) in zip(&self.cells, &self.places) {
            let mask = masks[usize::from(cell)];
            let is_open = !mask.is_fixed();
            all.add(weight, Bounds(mask.least(), mask.greatest()));
            fixed += select_unpredictable(is_open, 0, weight * mask.least());
            packings[term].union |= mask & M::all_if(is_open);
            open[count] = Open { cell, mask, weight, term };
            count += usize::from(is_open);
        }
        let rest = self.total - fixed;
        let loose = Bounds(all.0 - fixed, all.1 - fixed);
        let open = &open[..count];
        let kept = match *open {
            _ if !(loose.0..=loose.1).contains(&rest) => return Err(DeadEnd),
            [] => return Ok(()),
            [a] => &[a.making(rest)][..],
            [a, b] => &solve_two(a, b, rest),
            [a, b, c] if a.mask.len() * b.mask.len() <= MAX_TRIED => &solve_three([a, b, c], rest),
            // Packing seldom takes up so much slack.
            _ if (rest - loose.0).min(loose.1 - rest) > self.ample_slack => return Ok(()),
            _ => return trim(open, packings, rest, loose, masks),
        };
        if kept[0].is_empty() {
            return Err(DeadEnd);
        }
        zip(open, kept).for_each(|(open, &digits)| masks[usize::from(open.cell)] = digits);
        Ok(())
    }
}
