//! Uniform solutions from the sum's own terms: draw each stack's term in proportion to the
//! solutions that have it, then one of each term's choices, then one of each band's fillings.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use rand::distr::weighted::WeightedIndex;
use rand::prelude::*;

use super::Plan;
use super::fill_counts::LANES;
use super::stack::{ClassIndex, Term};
use super::sum::{Sum, Totals};
use crate::engine::bands::{Band, Partition};
use crate::model::{Grid, Numbers, Shape};
use crate::runtime::{Budget, Error, lock};

/// The most running totals that are kept: 64 MiB. Between them, a draw sums again.
const MAX_TOTALS: usize = 1 << 23;

/// The most rows of counts that are kept from one draw to the next.
const MAX_ROWS: usize = 1 << 15;

type Row = Arc<[u16]>;

pub(crate) struct Weights {
    sum: Sum,
    orbits: WeightedIndex<u128>,
    /// For each batch of orbits, the running totals over the outer stack.
    running: Vec<Vec<Totals>>,
    stride: usize,
    rows: Mutex<HashMap<(usize, ClassIndex, ClassIndex), Row>>,
}

impl Plan {
    /// All that drawing needs, or `None` if there is no solution. It costs one count.
    pub fn weights(self, threads: usize, budget: &mut Budget) -> Result<Option<Weights>, Error> {
        let sum = Sum::new(self)?;
        let stride = 1 + sum.orbits.len() * sum.plan.stacks[1].terms.len() / MAX_TOTALS;
        let running: Option<Vec<_>> =
            sum.run(&sum.batches(), stride, threads, budget)?.into_iter().collect();
        let running = running.ok_or(Error::OutOfBudget)?;
        let totals = running.iter().flat_map(|batch| batch.last().copied().unwrap_or_default());
        let weights = totals
            .zip(&sum.orbits)
            .map(|(total, orbit)| u128::from(total) * u128::from(orbit.weight));
        Ok(WeightedIndex::new(weights).ok().map(|orbits| Weights {
            sum,
            orbits,
            running,
            stride,
            rows: Mutex::default(),
        }))
    }
}

impl Weights {
    pub fn draw<R: Rng + ?Sized>(&self, rng: &mut R) -> Grid {
        let Plan { marks, is_transposed, stacks, interchangeable, .. } = &self.sum.plan;
        let mut columns = [[0; 9]; 3];
        for (stack, term) in stacks.iter().zip(self.draw_terms(rng)) {
            let choice: &[Partition; 3] =
                stack.choices(term).choose(rng).expect("a term has choices");
            for (band, partition) in columns.iter_mut().zip(choice) {
                band[3 * stack.place..][..3].copy_from_slice(&partition.parts());
            }
        }
        let mut numbers = Vec::with_capacity(81);
        for (band, columns) in columns.iter().enumerate() {
            let candidates =
                marks.band(band).map(|row| std::array::from_fn(|c| row[c] & columns[c]));
            let fillings = Band(candidates).fillings();
            numbers.extend(fillings.iter().choose(rng).expect("the term has weight").numbers());
        }
        let cell = |index| if *is_transposed { index % 9 * 9 + index / 9 } else { index };
        let numbers = Numbers::collect(Shape::CLASSIC, (0..81).map(|index| numbers[cell(index)]));
        interchangeable.shuffle(&Grid::from_solved(numbers), rng)
    }

    fn draw_terms<R: Rng + ?Sized>(&self, rng: &mut R) -> [&Term; 3] {
        let [lanes, outer, inner] = &self.sum.plan.stacks;
        let index = self.orbits.sample(rng);
        let (running, lane) = (&self.running[index / LANES], index % LANES);
        let mut point = rng.random_range(0..running[running.len() - 1][lane]);
        let passed = running.partition_point(|totals| totals[lane] <= point);
        point -= running[..passed].last().map_or(0, |totals| totals[lane]);

        let first = &lanes.terms[self.sum.orbits[index].term];
        for second in &outer.terms[passed * self.stride..] {
            let [top, middle, bottom] =
                [0, 1, 2].map(|band| self.row(band, first.classes[band], second.classes[band]));
            for third in &inner.terms {
                let [a, b, c] = third.classes.map(usize::from);
                let fillings = u64::from(top[a]) * u64::from(middle[b]) * u64::from(bottom[c]);
                match point.checked_sub(u64::from(second.weight * third.weight) * fillings) {
                    Some(rest) => point = rest,
                    None => return [first, second, third],
                }
            }
        }
        unreachable!("the terms add up to their total")
    }

    /// A band's numbers of fillings, for two classes and each class of its third box.
    fn row(&self, band: usize, first: ClassIndex, second: ClassIndex) -> Row {
        let rows = || lock(&self.rows);
        if let Some(row) = rows().get(&(band, first, second)) {
            return Arc::clone(row);
        }
        let (fill_counts, mut counts) = (&self.sum.bands[band], Vec::new());
        fill_counts.extend(&fill_counts.lanes([first].into_iter()), second.into(), &mut counts);
        let (row, mut rows): (Row, _) = (counts.iter().map(|counts| counts.0[0]).collect(), rows());
        if rows.len() < MAX_ROWS {
            rows.insert((band, first, second), Arc::clone(&row));
        }
        row
    }
}
