//! Choosing whether to transpose, and which stack takes which role. The wrong choice can cost
//! twenty times the right one.

use itertools::Itertools;

use super::fill_counts::{LANES, alike_rows, row_orders};
use super::stack::Stack;
use super::{CYCLES_A_STEP, Masks};
use crate::engine::Problem;
use crate::model::Classic;
use crate::symmetry::Interchangeable;

pub(crate) struct Plan {
    pub(super) marks: Masks,
    pub(super) is_transposed: bool,
    /// The lane stack, the outer and the inner.
    pub(super) stacks: [Stack; 3],
    pub(super) interchangeable: Interchangeable,
    cycles: u64,
}

impl Plan {
    /// The more that propagation has narrowed the marks, the better.
    pub fn new(problem: Classic<Problem>) -> Self {
        let marks = Masks::of(problem);
        let interchangeable = problem.interchangeable();
        let [upright, transposed] =
            [(marks, false), (marks.transposed(), true)].map(|(marks, is_transposed)| {
                Self::best_order(marks, is_transposed, interchangeable.clone())
            });
        std::cmp::min_by_key(upright, transposed, |plan| plan.cycles)
    }

    pub(super) fn best_order(
        marks: Masks,
        is_transposed: bool,
        interchangeable: Interchangeable,
    ) -> Self {
        let mut stacks = [0, 1, 2].map(|place| Stack::new(&marks, place));
        let cost = |order: &[usize]| {
            cycles(&marks, [0, 1, 2].map(|role| &stacks[order[role]]), &interchangeable)
        };
        let orders = (0..3).permutations(3).map(|order| (cost(&order), order));
        let (cycles, order) = orders.min().expect("there are six orders");
        stacks.sort_by_key(|stack| order.iter().position(|&place| place == stack.place));
        Self { marks, is_transposed, stacks, interchangeable, cycles }
    }

    /// About how many steps the sum takes.
    pub fn steps(&self) -> u64 {
        self.cycles / CYCLES_A_STEP
    }
}

fn cycles(
    marks: &Masks,
    [lanes, outer, inner]: [&Stack; 3],
    interchangeable: &Interchangeable,
) -> u64 {
    let permutations: usize = interchangeable.sets().iter().flat_map(|set| 1..=set.len()).product();
    // Some terms are their own images, so there are more orbits than division gives.
    let orbits = (3 * lanes.terms.len()).div_ceil(2 * permutations).min(lanes.terms.len());
    let fill_counts = (0..3).map(|band| {
        let rows =
            |stack: &Stack| stack.classes[band].iter().map(|class| class.len()).sum::<usize>();
        let work = 32 * rows(outer) + outer.classes[band].len() * rows(inner);
        work / row_orders(&alike_rows(&marks.band(band))) as usize
    });
    let fill_counts = fill_counts.sum::<usize>() as u64;
    orbits.div_ceil(LANES) as u64 * (fill_counts + outer.terms.len() as u64 * inner_cycles(inner))
}

/// The cycles of one pass over the inner stack.
pub(super) fn inner_cycles(inner: &Stack) -> u64 {
    (2 * inner.terms.len() + 12 * inner.classes[0].len()) as u64
}
