//! Matching: a unit's cells must take its digits one each, so a candidate that is in no such
//! pairing can go. That covers naked and hidden subsets of every size. The method is Jean-Charles
//! Régin's, for the all-different constraint.

use crate::model::{Digit, DigitSet};

/// The candidates of each cell that are in some pairing, or `None` if there is no pairing.
pub(super) fn supported(cells: &[DigitSet]) -> Option<Vec<DigitSet>> {
    let digits = pairing(cells)?;
    // A cell can take another digit if the digits that it displaces in turn lead back to its own.
    let mut reach = cells.to_vec();
    for (via, &digit) in digits.iter().enumerate() {
        let onward = reach[via];
        reach.iter_mut().filter(|set| set.contains(digit)).for_each(|set| *set |= onward);
    }
    let leading_to = |own: Digit| -> DigitSet {
        digits.iter().zip(&reach).filter(|(_, set)| set.contains(own)).map(|(&d, _)| d).collect()
    };
    Some(cells.iter().zip(&digits).map(|(&cell, &own)| cell & leading_to(own)).collect())
}

/// A different digit for each cell. Each new cell searches breadth first for a free digit.
fn pairing(cells: &[DigitSet]) -> Option<Vec<Digit>> {
    let mut digits: Vec<Digit> = Vec::with_capacity(cells.len());
    let (mut holder, mut wanted_by) = ([0; u128::BITS as usize], [0; u128::BITS as usize]);
    let (mut taken, mut queue) = (DigitSet::EMPTY, Vec::new());
    for new in 0..cells.len() {
        let (mut seen, mut next, mut cell) = (DigitSet::EMPTY, 0, new);
        queue.clear();
        let mut digit = loop {
            if let Some(free) = (cells[cell] - taken).first() {
                break free;
            }
            for digit in cells[cell] - seen {
                wanted_by[digit.index()] = cell;
                queue.push(holder[digit.index()]);
            }
            seen |= cells[cell];
            (cell, next) = (*queue.get(next)?, next + 1);
        };
        taken.insert(digit);
        while cell != new {
            holder[digit.index()] = cell;
            digit = std::mem::replace(&mut digits[cell], digit);
            cell = wanted_by[digit.index()];
        }
        holder[digit.index()] = new;
        digits.push(digit);
    }
    Some(digits)
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use rand::prelude::*;
    use rand::rngs::ChaCha8Rng;

    use super::*;

    #[test]
    fn the_candidates_kept_are_those_of_some_permutation() {
        let rng = &mut ChaCha8Rng::seed_from_u64(1);
        for _ in 0..500 {
            let mut random = || DigitSet::from_bits(rng.random_range(0..64));
            let cells = [(); 6].map(|()| random());
            let permutations = (0..6).map(Digit::from_index).permutations(6);
            let expected = permutations
                .filter(|digits| cells.iter().zip(digits).all(|(cell, &d)| cell.contains(d)))
                .map(|digits| digits.into_iter().map(DigitSet::from).collect_vec())
                .reduce(|all, more| all.iter().zip(more).map(|(&a, b)| a | b).collect());
            assert_eq!(supported(&cells), expected);
        }
    }
}
