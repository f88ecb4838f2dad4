//! Sums that are tighter together than apart. Three little killers side by side put up to seven cells
//! into one box, where they cannot all be high, though each line alone could.

use itertools::{Itertools, chain};

use super::constraint::Equation;
use crate::model::Units;

/// The sums that are looked at, and the most that are merged into one.
const MAX_TRIED: usize = 32;
const MAX_MERGED: usize = 6;

/// The tightest of those that are found by adding, to each sum, the next that leaves least slack.
pub(super) fn merged(units: &Units, given: &[&Equation]) -> Vec<Equation> {
    let sums =
        given.iter().copied().filter(|sum| is_spread(units, sum)).take(MAX_TRIED).collect_vec();
    let mut found = Vec::new();
    for (&seed, end) in sums.iter().cartesian_product([End::Low, End::High]) {
        let (mut whole, own) = (seed.clone(), end.slack(units, &[seed]));
        for _ in 1..MAX_MERGED {
            let is_apart = |sum: &&&Equation| {
                sum.terms.iter().all(|term| whole.terms.binary_search(term).is_err())
            };
            let trials =
                sums.iter().filter(is_apart).map(|&sum| (end.slack(units, &[&whole, sum]), sum));
            let Some((slack, best)) = trials.min_by_key(|&(slack, _)| slack) else { break };
            whole =
                Equation::new(chain(&whole.terms, &best.terms).copied(), whole.total + best.total);
            if slack < own {
                found.push((slack, whole.clone()));
            }
        }
    }
    found
        .into_iter()
        .sorted()
        .map(|(_, sum)| sum)
        .unique()
        .take(units.shape().digit_count())
        .collect()
}

/// Whether it is a plain sum of three or more cells that no one unit holds.
fn is_spread(units: &Units, Equation { terms, .. }: &Equation) -> bool {
    let holds_all = |unit: usize| terms.iter().all(|(cell, _)| units.members(unit).contains(cell));
    terms.len() > 2
        && terms.iter().all(|&(_, weight)| weight == 1)
        && !units.seats(terms[0].0.into()).iter().any(|seat| holds_all(seat.unit.into()))
}

#[derive(Clone, Copy)]
enum End {
    Low,
    High,
}

impl End {
    /// About how far the total of some sums is from the least or the greatest that their cells can
    /// make, going by rows, by columns or by boxes. It only chooses sums, and prunes nothing.
    fn slack(self, units: &Units, sums: &[&Equation]) -> i64 {
        let (mut taken, mut least, mut mirror) = (vec![0; units.len()], [0; 3], 0);
        for &(cell, _) in sums.iter().flat_map(|sum| &sum.terms) {
            for (seat, least) in units.seats(cell.into()).iter().zip(&mut least) {
                taken[usize::from(seat.unit)] += 1;
                *least += taken[usize::from(seat.unit)];
            }
            mirror += units.shape().digit_count() as i64 + 1;
        }
        let (least, total) =
            (least.into_iter().fold(0, i64::max), sums.iter().map(|sum| sum.total).sum::<i64>());
        match self {
            Self::Low => total - least,
            Self::High => mirror - least - total,
        }
    }
}
