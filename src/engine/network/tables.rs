//! The sets of digits and the cases that satisfy a rule. Those that could be too many give `None`.

use itertools::{Itertools, iproduct, repeat_n};

use super::constraint::{Relation, numbers_where};
use crate::model::{Digit, DigitSet, Shape};

/// The most sets that a propagator goes through, and the most steps to list them.
const MAX_SETS: usize = 600;
const MAX_STEPS: usize = 20_000;

const MAX_CASES: usize = 4096;

pub(super) fn only(number: i64) -> DigitSet {
    Digit::from_index(number as usize - 1).into()
}

/// The digit with a value, if the shape has it.
pub(super) fn valued(shape: Shape, value: i64) -> DigitSet {
    shape.digit_of(value).into_iter().collect()
}

pub(super) fn all(digit_count: usize) -> DigitSet {
    numbers_where(digit_count, |_| true)
}

pub(super) fn listed_pairs(shape: Shape, pairs: &[[u8; 2]]) -> Relation {
    let mut rows = vec![DigitSet::EMPTY; shape.digit_count()];
    for &[a, b] in pairs {
        rows[usize::from(a) + shape.shift() as usize - 1] |= valued(shape, b.into());
    }
    rows.into()
}

/// The sets of `size` digits from a pool. Given those chosen so far, ascending, and how many are
/// lacking, `onward` says which digits may follow, or `None` if no set starts so.
fn sets(
    pool: DigitSet,
    size: usize,
    onward: impl Fn(DigitSet, usize, DigitSet) -> Option<DigitSet>,
) -> Option<Vec<DigitSet>> {
    let (mut found, mut open) = (Vec::new(), vec![(DigitSet::EMPTY, pool)]);
    for _ in 0..MAX_STEPS {
        let Some((chosen, pool)) = open.pop() else { return Some(found) };
        let lacking = size - chosen.len();
        match onward(chosen, lacking, pool).filter(|pool| pool.len() >= lacking) {
            Some(_) if lacking == 0 && found.len() == MAX_SETS => break,
            Some(_) if lacking == 0 => found.push(chosen),
            Some(pool) => {
                open.extend(pool.iter().map(|d| (chosen | d.into(), pool & DigitSet::above(d))))
            }
            None => {}
        }
    }
    None
}

pub(crate) fn sets_with_total(pool: DigitSet, size: usize, total: i64) -> Option<Vec<DigitSet>> {
    fn sum(digits: impl Iterator<Item = Digit>) -> i64 {
        digits.map(|digit| i64::from(digit.get())).sum()
    }
    sets(pool, size, |chosen, lacking, pool| {
        let least = sum(pool.iter().take(lacking));
        let most = sum(pool.iter().skip(pool.len().checked_sub(lacking)?));
        (least..=most).contains(&(total - sum(chosen.iter()))).then_some(pool)
    })
}

/// The sets in which every two digits are related, one way or the other. `None` too if a digit may repeat.
pub(super) fn sets_of_pairs(rows: &[DigitSet], size: usize) -> Option<Vec<DigitSet>> {
    let (pool, allows) = (all(rows.len()), |a: Digit, b| rows[a.index()].contains(b));
    if size < 3 || pool.iter().any(|digit| allows(digit, digit)) {
        return None;
    }
    sets(pool, size, |chosen, _, pool| {
        let is_related = |&b: &Digit| chosen.iter().all(|a| allows(a, b) || allows(b, a));
        Some(pool.iter().filter(is_related).collect())
    })
}

/// Where the cell at the place `pointer` holds v, the v-th of `length` cells holds `digit`.
pub(super) fn pointing(shape: Shape, length: usize, pointer: usize, value: u8) -> Vec<DigitSet> {
    let case = |target: usize| {
        let mut case = vec![shape.digits(); length];
        case[pointer] = valued(shape, target as i64 + 1);
        case[target] = case[target] & valued(shape, value.into());
        case
    };
    (0..length).flat_map(case).collect()
}

/// Two ends and then so many inner cells, each of which need only suit the ends.
pub(super) fn by_ends(
    digit_count: usize,
    inner: usize,
    allows: impl Fn(&[i64]) -> bool,
) -> Vec<DigitSet> {
    let ends =
        iproduct!(1..=digit_count as i64, 1..=digit_count as i64).filter(|&(a, z)| allows(&[a, z]));
    let case = |(a, z)| {
        let suiting = numbers_where(digit_count, |digit| allows(&[a, digit, z]));
        [only(a), only(z)].into_iter().chain(repeat_n(suiting, inner))
    };
    ends.flat_map(case).collect()
}

/// An X-sum on so many cells that must differ.
pub(crate) fn x_sum(shape: Shape, length: usize, total: i64) -> Option<Vec<DigitSet>> {
    let mut cases = Vec::new();
    for count in 1..=length.min(*shape.values().end() as usize) {
        let first = valued(shape, count as i64);
        let others = shape.digits() - first;
        let rest = total - count as i64 + shape.shift() * (count as i64 - 1);
        for set in sets_with_total(others, count - 1, rest)? {
            cases.push(first);
            cases.extend(repeat_n(set, count - 1).chain(repeat_n(others - set, length - count)));
        }
    }
    (cases.len() <= MAX_CASES * length).then_some(cases)
}

pub(crate) fn sandwich(shape: Shape, length: usize, total: i64) -> Option<Vec<DigitSet>> {
    let digit_count = shape.digit_count();
    let crusts = (1..=digit_count as i64).tuple_combinations();
    let mut cases = Vec::new();
    for (low, high) in crusts.filter(|(low, high)| high - low + 1 >= length as i64) {
        let pool = numbers_where(digit_count, |digit| low < digit && digit < high);
        for size in 0..=length - 2 {
            let sets = sets_with_total(pool, size, total + shape.shift() * size as i64)?;
            for (set, before, (a, b)) in
                iproduct!(sets, 0..=length - 2 - size, [(low, high), (high, low)])
            {
                cases.extend(repeat_n(pool - set, before).chain([only(a)]));
                cases.extend(repeat_n(set, size).chain([only(b)]));
                cases.extend(repeat_n(pool - set, length - 2 - size - before));
                if cases.len() > MAX_CASES * length {
                    return None;
                }
            }
        }
    }
    Some(cases)
}
