//! The sum itself, for sixteen orbits of the lane stack at a time.

use std::sync::Mutex;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u32x8};
use itertools::Itertools;

use super::CYCLES_A_STEP;
use super::fill_counts::{Counts, FillCounts, LANES};
use super::plan::{Plan, inner_cycles};
use super::stack::{ClassIndex, Orbit};
use crate::runtime::{Budget, Error, Part, lock, memory, simd, threads};

/// A sum of fewer steps is not worth waking threads for.
const PARALLEL_STEPS: u64 = 20_000;

/// A number of solutions in each lane. With one stack's column sets fixed, even the empty grid has
/// fewer than 2⁵⁷.
pub(super) type Totals = [u64; LANES];

/// For each band, the counts for every class of its second box and of its third. With dense pencil
/// marks each takes up to 90 MB.
type Tables = [Vec<Counts>; 3];

pub(super) struct Sum {
    pub plan: Plan,
    pub bands: [FillCounts; 3],
    pub orbits: Vec<Orbit>,
    /// For each class of the inner stack's top box, the classes below it, repeated by weight.
    inner: Vec<Vec<[ClassIndex; 2]>>,
}

impl Plan {
    /// Adds a part of the solutions to `count`: if the budget runs out, those counted so far.
    pub fn count(
        self,
        count: &mut u128,
        part: Part,
        threads: usize,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        let sum = Sum::new(self)?;
        let orbits = part.select(&sum.batches()).into_iter().copied().collect_vec();
        let batches = sum.run(&orbits, usize::MAX, threads, budget)?;
        let parts = orbits.iter().zip(&batches).flat_map(|(orbits, batch)| {
            let totals = batch.as_ref().and_then(|running| running.last()).into_iter().flatten();
            orbits
                .iter()
                .zip(totals)
                .map(|(orbit, &total)| u128::from(orbit.weight) * u128::from(total))
        });
        *count += parts.sum::<u128>() * sum.factor();
        if batches.iter().all(Option::is_some) { Ok(()) } else { Err(Error::OutOfBudget) }
    }
}

impl Sum {
    pub fn new(plan: Plan) -> Result<Self, Error> {
        let [lanes, _, inner_stack] = &plan.stacks;
        let [top, middle, bottom] = [0, 1, 2].map(|band| {
            FillCounts::new(
                &plan.marks.band(band),
                plan.stacks.each_ref().map(|stack| &*stack.classes[band]),
            )
        });
        let bands = [top?, middle?, bottom?];
        let mut inner = vec![Vec::new(); inner_stack.classes[0].len()];
        for term in &inner_stack.terms {
            let [top, middle, bottom] = term.classes;
            inner[usize::from(top)]
                .extend(std::iter::repeat_n([middle, bottom], term.weight as usize));
        }
        Ok(Self { orbits: lanes.orbits(&plan.interchangeable), plan, bands, inner })
    }

    /// The solutions that each counted one stands for.
    fn factor(&self) -> u128 {
        let stacks = self.plan.stacks.iter().map(|stack| stack.factor);
        stacks.chain(self.bands.iter().map(|band| band.factor)).map(u128::from).product()
    }

    pub fn batches(&self) -> Vec<&[Orbit]> {
        self.orbits.chunks(LANES).collect()
    }

    /// For each batch of orbits, the running totals after every `stride` terms of the outer stack
    /// and after the last, or `None` if the budget ran out.
    pub fn run(
        &self,
        batches: &[&[Orbit]],
        stride: usize,
        threads: usize,
        budget: &mut Budget,
    ) -> Result<Vec<Option<Vec<Totals>>>, Error> {
        let wanted =
            if self.plan.steps() < PARALLEL_STEPS { 1 } else { threads.min(batches.len()) };
        // As many threads work as there is memory for.
        let mut spare = vec![self.tables()?];
        spare.extend((1..wanted).map_while(|_| self.tables().ok()));
        let (threads, spare) = (spare.len(), Mutex::new(spare));
        let spare = || lock(&spare);
        Ok(threads::map(batches, threads, budget, |orbits, budget| {
            let mut tables = spare().pop().expect("there are tables for each thread");
            let running = self.batch(orbits, stride, &mut tables, budget);
            spare().push(tables);
            running
        }))
    }

    fn tables(&self) -> Result<Tables, Error> {
        let [top, middle, bottom] = self.bands.each_ref().map(|band| {
            let (height, width) = band.class_counts();
            memory::table(height * width)
        });
        Ok([top?, middle?, bottom?])
    }

    fn batch(
        &self,
        orbits: &[Orbit],
        stride: usize,
        tables: &mut Tables,
        budget: &mut Budget,
    ) -> Option<Vec<Totals>> {
        let [first, outer, inner] = &self.plan.stacks;
        for (band, table) in tables.iter_mut().enumerate() {
            let (height, width) = self.bands[band].class_counts();
            budget.pay(1).ok()?;
            let lanes = self.bands[band]
                .lanes(orbits.iter().map(|orbit| first.terms[orbit.term].classes[band]));
            table.clear();
            for class in 0..height {
                budget.pay(1 + width as u64 / 8).ok()?;
                self.bands[band].extend(&lanes, class, table);
            }
        }
        let (mut running, mut totals) = (Vec::new(), [0; LANES]);
        for terms in outer.terms.chunks(stride) {
            for term in terms {
                budget.pay(1 + inner_cycles(inner) / CYCLES_A_STEP).ok()?;
                let rows = [0, 1, 2].map(|band| {
                    let width = inner.classes[band].len();
                    &tables[band][usize::from(term.classes[band]) * width..][..width]
                });
                let sums = dispatch!(simd::level(), simd => self.inner_sum(simd, rows));
                totals
                    .iter_mut()
                    .zip(sums)
                    .for_each(|(total, sum)| *total += sum * u64::from(term.weight));
            }
            running.push(totals);
        }
        Some(running)
    }

    /// The sum over the inner stack of the product of the three bands' counts. A product of two
    /// counts needs 32 bits, so the even and the odd lanes are multiplied apart.
    #[cfg_attr(optimized, inline(always))]
    fn inner_sum<S: Simd>(&self, simd: S, [top, middle, bottom]: [&[Counts]; 3]) -> Totals {
        let mut sums = [[0; LANES / 2]; 2];
        for (top, below) in top.iter().zip(&self.inner) {
            let mut products = [u32x8::splat(simd, 0); 2];
            for &[b, c] in below {
                let (b, c) =
                    (halves(simd, &middle[usize::from(b)]), halves(simd, &bottom[usize::from(c)]));
                products = [products[0] + b[0] * c[0], products[1] + b[1] * c[1]];
            }
            let top = halves(simd, top);
            for half in 0..2 {
                let (top, products) = (top[half].to_array(), products[half].to_array());
                for lane in 0..LANES / 2 {
                    sums[half][lane] += u64::from(top[lane]) * u64::from(products[lane]);
                }
            }
        }
        std::array::from_fn(|lane| sums[lane % 2][lane / 2])
    }
}

/// The even lanes and the odd ones, widened.
#[cfg_attr(optimized, inline(always))]
fn halves<S: Simd>(simd: S, counts: &Counts) -> [u32x8<S>; 2] {
    let pairs: u32x8<S> = counts.load(simd).bitcast();
    let (low, high) = (pairs & 0xffff, pairs >> 16);
    if cfg!(target_endian = "little") { [low, high] } else { [high, low] }
}
