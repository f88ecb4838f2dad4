//! The sum over the minirows of all bands. A stack's counts form a table, with a row for the minirows of the
//! upper two bands and a column for those of the lower two. Each term adds an outer product to it.

use std::collections::HashMap;
use std::iter::zip;

use fearless_simd::dispatch;
use itertools::{Itertools, iproduct};

use super::stack::{Stack, Term};
use super::{MAX_MINIROWS, Masks, Minirow};
use crate::engine::Problem;
use crate::model::ones;
use crate::model::{Digit, Ruleless};
use crate::runtime::{Budget, Error, memory, simd, threads};
use crate::symmetry::Interchangeable;

/// A table for each stack.
pub(super) type Tables = [Vec<u32>; 2];

/// The terms that are added together, while a row of the table is in the cache.
const BATCH: usize = 16;

/// The products that count as one step of a budget, and the steps that one pair of choices takes.
const PRODUCTS_A_STEP: usize = 2048;
const PAIRS_A_STEP: usize = 2;

/// A sum of fewer steps is not worth waking a thread for.
const PARALLEL_STEPS: u64 = 20_000;

pub(crate) struct Plan {
    pub(super) marks: Masks,
    pub(super) stacks: [Stack; 2],
    /// The rows and the columns of a table.
    pub(super) halves: [Half; 2],
    pub(super) interchangeable: Interchangeable,
}

/// The minirows of two bands that are counted.
pub(super) struct Half {
    /// Each with the number that it stands for, which differ by interchangeable digits.
    pub listed: Vec<([Minirow; 2], u32)>,
    /// Where any two minirows are in that list. Those that are not have the place after its end.
    places: Vec<[u16; MAX_MINIROWS]>,
}

impl Half {
    /// Of those with the same `kind`, only the first is listed.
    fn new<K: std::hash::Hash + Eq>(
        stacks: &[Stack; 2],
        band: usize,
        kind: impl Fn([Minirow; 2]) -> K,
    ) -> Self {
        let [first, second] = [band, band + 1]
            .map(|band| ones(stacks[0].minirows(band) & stacks[1].minirows(band)).collect_vec());
        let (mut listed, mut kinds) = (Vec::new(), HashMap::new());
        for minirows in iproduct!(first, second).map(<[_; 2]>::from) {
            let place = *kinds.entry(kind(minirows)).or_insert(listed.len());
            listed.resize(kinds.len(), (minirows, 0));
            listed[place].1 += 1;
        }
        let mut places = vec![[listed.len() as u16; _]; MAX_MINIROWS];
        zip(&listed, 0..).for_each(|(&([a, b], _), place)| places[a][b] = place);
        Self { listed, places }
    }
}

impl Plan {
    /// The more that propagation has narrowed the marks, the better.
    pub fn new(problem: Ruleless<Problem>) -> Self {
        let marks = Masks::of(problem);
        let interchangeable = problem.interchangeable();
        let stacks = [0, 1].map(|place| Stack::new(&marks, place));
        let alike =
            problem.shape().digits().iter().map(|digit| interchangeable.with(digit).first());
        let alike = alike.map(|first| first.map_or(0, Digit::index)).collect_vec();
        // How many of each set of interchangeable digits lie in neither minirow, in either, and in both.
        let orbit = |minirows: [Minirow; 2]| -> u128 {
            let [a, b] = minirows.map(|index| usize::from(marks.minirows[index]));
            let place = |digit: usize| 4 * alike[digit] + (a >> digit & 1) + 2 * (b >> digit & 1);
            (0..alike.len()).map(|digit| 1 << (4 * place(digit))).sum()
        };
        let halves = [Half::new(&stacks, 0, orbit), Half::new(&stacks, 2, |minirows| minirows)];
        Self { marks, stacks, halves, interchangeable }
    }

    /// About how many steps the sum takes.
    pub fn steps(&self) -> u64 {
        let of_stack =
            |stack: &Stack| stack.terms.iter().map(|term| self.steps_for(stack, term)).sum::<u64>();
        self.stacks.iter().map(of_stack).sum()
    }

    fn steps_for(&self, stack: &Stack, term: &Term) -> u64 {
        let pairs = stack.choices(term, 0).len() + stack.choices(term, 1).len();
        let [height, width] = self.size();
        (1 + pairs / PAIRS_A_STEP + height * width / PRODUCTS_A_STEP) as u64
    }

    fn size(&self) -> [usize; 2] {
        self.halves.each_ref().map(|half| half.listed.len())
    }

    /// Adds the solutions to `count`: if the budget runs out, those counted so far.
    pub fn count(
        &self,
        count: &mut u128,
        threads: usize,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        let (tables, outcome) = self.tables(threads, budget)?;
        *count +=
            (0..self.size()[0]).map(|row| u128::from(self.row_total(&tables, row))).sum::<u128>();
        outcome
    }

    /// The solutions with a row's minirows and those of each column.
    pub(super) fn products(&self, tables: &Tables, row: usize) -> impl Iterator<Item = u64> {
        let width = self.size()[1];
        let [left, right] = tables.each_ref().map(|table| &table[row * width..][..width]);
        zip(left, right).map(|(&left, &right)| u64::from(left) * u64::from(right))
    }

    /// The solutions with any of the minirows that a row stands for.
    pub(super) fn row_total(&self, tables: &Tables, row: usize) -> u64 {
        u64::from(self.halves[0].listed[row].1) * self.products(tables, row).sum::<u64>()
    }

    /// Both stacks' tables, and whether the budget lasted for all their terms.
    pub(super) fn tables(
        &self,
        threads: usize,
        budget: &mut Budget,
    ) -> Result<(Tables, Result<(), Error>), Error> {
        let threads = if self.steps() < PARALLEL_STEPS { 1 } else { threads };
        let tables = threads::map(&self.stacks, threads, budget, |stack, budget| {
            let [height, width] = self.size();
            let mut table = memory::table(height * width)?;
            table.resize(height * width, 0);
            let outcome = self.add_terms(stack, &mut table, budget);
            Ok((table, outcome))
        });
        let [left, right]: [Result<_, Error>; 2] = tables.try_into().expect("there are two stacks");
        let ((left, first), (right, second)) = (left?, right?);
        Ok(([left, right], first.and(second)))
    }

    fn add_terms(
        &self,
        stack: &Stack,
        table: &mut [u32],
        budget: &mut Budget,
    ) -> Result<(), Error> {
        let [height, width] = self.size();
        let mut fillings = [height, width].map(|length| vec![vec![0; length + 1]; BATCH]);
        for terms in stack.terms.chunks(BATCH).take_while(|_| width > 0) {
            budget.pay(terms.iter().map(|term| self.steps_for(stack, term)).sum())?;
            for (half, fillings) in fillings.iter_mut().enumerate() {
                zip(terms, fillings)
                    .for_each(|(term, counts)| self.count_half(stack, term, half, counts));
            }
            let [upper, lower] = &fillings;
            dispatch!(simd::level(), _ => {
                for (row, sums) in table.chunks_exact_mut(width).enumerate() {
                    for (term, (upper, lower)) in zip(terms, zip(upper, lower)) {
                        let factor = term.weight * upper[row];
                        if factor > 0 {
                            zip(&mut *sums, lower).for_each(|(sum, count)| *sum += factor * count);
                        }
                    }
                }
            });
        }
        Ok(())
    }

    /// The ways to fill half a stack within a term, for each of its listed minirows.
    fn count_half(&self, stack: &Stack, term: &Term, half: usize, counts: &mut [u32]) {
        counts.fill(0);
        let mut seconds = Vec::with_capacity(16);
        for [first, second] in stack.choices(term, half) {
            seconds.splice(.., ones(second.minirows));
            for places in ones(first.minirows).map(|first| &self.halves[half].places[first]) {
                seconds.iter().for_each(|&second| counts[usize::from(places[second])] += 1);
            }
        }
    }
}
