//! Uniform solutions from the count's own terms: draw a task in proportion to its solutions, find one of its
//! covers by counting again, and undo what symmetry saved.

use std::iter::zip;

use itertools::Itertools;
use rand::distr::weighted::WeightedIndex;
use rand::prelude::*;

use super::count::{choices, within};
use super::{Cells, Plan};
use crate::model::{Grid, Numbers, ones};
use crate::runtime::{Budget, Error};

pub(crate) struct Weights {
    plan: Plan,
    /// The solutions that each task stands for.
    counts: Vec<u128>,
    tasks: WeightedIndex<u128>,
}

impl Plan {
    /// All that drawing needs, or `None` if there is no solution. It costs one count.
    pub fn weights(self, threads: usize, budget: &mut Budget) -> Result<Option<Weights>, Error> {
        let counts = self.run(&self.tasks.iter().collect_vec(), threads, budget);
        let counts: Vec<u128> =
            counts.into_iter().map(|(count, outcome)| outcome.map(|()| count)).try_collect()?;
        let tasks = WeightedIndex::new(&counts).ok();
        Ok(tasks.map(|tasks| Weights { plan: self, counts, tasks }))
    }

    /// About how many steps a draw takes.
    pub fn steps_a_draw(&self) -> u64 {
        self.steps() / self.tasks.len().max(1) as u64
    }
}

impl Weights {
    pub fn draw<R: Rng + ?Sized>(&self, rng: &mut R) -> Grid {
        let Plan { shape, covering, tasks, .. } = &self.plan;
        let number = self.tasks.sample(rng);
        let task = &tasks[number];
        let index = rng.random_range(0..self.counts[number] / task.weight());
        let mut cover = self.cover_at(index, task.open, self.plan.templates(task));
        for (template, group) in task.path.iter().rev() {
            cover.push(*template);
            let map = group.random(rng);
            cover.iter_mut().for_each(|template| *template = map.apply(*shape, *template));
        }

        let mut free = covering.free.iter().collect_vec();
        free.shuffle(rng);
        let digit_of = |template: &Cells| {
            let anchor = covering.anchors.iter().find(|(_, cells)| cells & template != 0);
            anchor.map(|&(digit, _)| digit).or_else(|| free.pop()).expect("it has a digit")
        };
        let mut numbers = [0; Cells::BITS as usize];
        for (digit, &template) in zip(cover.iter().map(digit_of), &cover) {
            ones(template).for_each(|cell| numbers[cell] = digit.get());
        }
        Grid::from_solved(Numbers::collect(*shape, numbers))
    }

    fn cover_at(&self, mut index: u128, mut open: Cells, mut templates: Vec<Cells>) -> Vec<Cells> {
        let mut cover = Vec::new();
        while open != 0 {
            for template in choices(open, &templates) {
                let rest = open ^ template;
                let others = within(rest, &templates);
                let mut count = 0;
                let outcome = self.plan.landmarks.add_covers(
                    &mut count,
                    1,
                    rest,
                    &others,
                    &mut Budget::new(),
                );
                outcome.expect("the budget has no limit");
                if index < count {
                    cover.push(template);
                    open = rest;
                    templates = others;
                    break;
                }
                index -= count;
            }
        }
        cover
    }
}
