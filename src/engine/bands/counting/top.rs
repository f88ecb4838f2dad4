//! Counting where only the top band has givens, as on the way to an index of the empty grid.
//!
//! The ways to complete a top band depend only on its columns' digit sets, and not on the names of
//! the digits or the order of boxes and columns. That leaves 44 kinds, as Bertram Felgenhauer,
//! Frazer Jarvis and Ed Russell found. Each kind is counted when it is first met.

use std::collections::HashMap;

use itertools::{Itertools, iproduct};

use super::stack::Stack;
use super::{Masks, Plan};
use crate::engine::Problem;
use crate::engine::bands::{ALL_DIGITS, Band, Partition};
use crate::model::{Classic, Marks, Numbers, Shape};
use crate::runtime::{Budget, Error, Part};

/// The bands that are weighed in one step, and about the steps that counting one kind takes.
const BANDS_A_STEP: u64 = 8;
const STEPS_A_KIND: u64 = 4_500;
const KIND_COUNT: u64 = 44;

/// For each digit, its column within a box.
pub(super) type Columns = [u8; 9];

/// How many digits have each triple of columns in the three boxes, in two bits each.
pub(super) type Pattern = u64;

/// The fillings of a puzzle's top band.
pub(crate) struct TopBand(
    /// The band as a stack of the transposed grid, so that each class lists column sets.
    Stack,
);

/// The completions of each pattern met so far.
#[derive(Default)]
pub(crate) struct TopWeights {
    completions: HashMap<Pattern, u64>,
    kinds: u64,
}

impl TopBand {
    /// `None` unless the rest of the 9×9 is blank, without pencil marks.
    pub fn of(problem: Classic<Problem>) -> Option<Self> {
        let marks = Masks::of(problem);
        let is_blank = marks.0[3..].as_flattened().iter().all(|&digits| digits == ALL_DIGITS);
        is_blank.then(|| Self(Stack::new(&marks.transposed(), 0)))
    }

    /// About how many steps counting takes.
    pub fn steps(&self, weights: &TopWeights) -> u64 {
        let Stack { terms, classes, .. } = &self.0;
        let bands = terms.iter().map(|term| {
            (0..3)
                .map(|place| classes[place][usize::from(term.classes[place])].len() as u64)
                .product::<u64>()
        });
        let bands: u64 = bands.sum();
        bands / BANDS_A_STEP + bands.min(KIND_COUNT.saturating_sub(weights.kinds)) * STEPS_A_KIND
    }

    /// Adds the solutions to `count`: if the budget runs out, those counted so far.
    pub fn count(
        &self,
        count: &mut u128,
        weights: &mut TopWeights,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        for term in &self.0.terms {
            let weight = u128::from(term.weight * self.0.factor);
            let [left, middle, right] = [0, 1, 2].map(|place| {
                let class = self.0.classes[place][usize::from(term.classes[place])];
                class.rows().into_iter().map(|sets| (sets, columns_of(sets))).collect_vec()
            });
            for (a, b) in iproduct!(&left, &middle) {
                budget.pay(1 + right.len() as u64 / BANDS_A_STEP)?;
                for c in &right {
                    let completions = match weights.completions.get(&pattern([a.1, b.1, c.1])) {
                        Some(&known) => known,
                        None => weights.learn([a.0, b.0, c.0], budget)?,
                    };
                    *count += weight * u128::from(completions);
                }
            }
        }
        Ok(())
    }
}

impl TopWeights {
    /// Counts the completions of one band, and notes them for every pattern of its kind.
    fn learn(&mut self, boxes: [Partition; 3], budget: &mut Budget) -> Result<u64, Error> {
        let fillings = Band::with_columns(boxes).fillings();
        let filling = fillings.iter().next().expect("the sets came from a filling");
        let givens = Numbers::collect(Shape::CLASSIC, filling.numbers());
        let problem = Problem::ruleless(Marks::of_givens(givens));
        let problem = Classic::prove(&problem).expect("it was made so");
        let interchangeable = problem.interchangeable();
        let plan = Plan::best_order(Masks::of(problem), false, interchangeable);
        let mut count = 0;
        plan.count(&mut count, Part::WHOLE, 1, budget)?;
        let completions = count as u64;

        self.completions.extend(patterns_like(boxes).map(|pattern| (pattern, completions)));
        self.kinds += 1;
        Ok(completions)
    }
}

/// The pattern of a band under each of the 1,296 orders of its boxes and their columns.
pub(super) fn patterns_like(boxes: [Partition; 3]) -> impl Iterator<Item = Pattern> {
    let orders = || (0..3).permutations(3);
    iproduct!(orders(), orders(), orders(), orders()).map(move |(places, a, b, c)| {
        pattern([(0, a), (1, b), (2, c)].map(|(place, order)| {
            columns_of(boxes[places[place]]).map(|column| order[usize::from(column)] as u8)
        }))
    })
}

pub(super) fn columns_of(sets: Partition) -> Columns {
    let [_, middle, right] = sets.parts();
    std::array::from_fn(|digit| (middle >> digit & 1) as u8 + 2 * (right >> digit & 1) as u8)
}

#[inline]
pub(super) fn pattern([left, middle, right]: [Columns; 3]) -> Pattern {
    (0..9).map(|digit| 1 << (2 * (9 * left[digit] + 3 * middle[digit] + right[digit]))).sum()
}
