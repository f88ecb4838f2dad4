//! Cutting a count of covers into *tasks*, by their first templates. Templates that a symmetry of the problem
//! maps to each other have equally many covers, so one of each orbit is taken, with a weight. The next is
//! taken likewise, under the maps that keep the first.

use std::sync::Arc;

use itertools::Itertools;
use rand::prelude::*;
use rand::rngs::ChaCha8Rng;

use super::Cells;
use super::count::{Landmarks, coverage, steps_to_sift, within};
use super::templates::Covering;
use crate::engine::Problem;
use crate::model::{DifferencesOnly, Shape, UnitsOnly, ones};
use crate::runtime::{Budget, Error, Part, threads};
use crate::symmetry::Group;

/// So many tasks share out evenly. Symmetry is worth more, up to the limit.
const ENOUGH_TASKS: usize = 1 << 10;
const MAX_TASKS: usize = 1 << 17;

/// A task that lacks no more templates is not cut.
const MIN_LACKING: u32 = 4;

const PROBES: usize = 8;

pub(crate) struct Plan {
    pub(super) shape: Shape,
    pub(super) covering: Covering,
    pub(super) landmarks: Landmarks,
    pub(super) tasks: Vec<Task>,
    steps: u64,
}

#[derive(Clone)]
pub(super) struct Task {
    /// Its templates, each with the group under which it stands for its orbit.
    pub path: Vec<(Cells, Arc<Group>)>,
    pub open: Cells,
    /// The maps that keep the problem and each of those templates.
    group: Arc<Group>,
    /// The free digits that have no template yet.
    free: u32,
    /// The ways to choose templates like these, and digits for them.
    choices: u128,
}

impl Task {
    /// The solutions that each of its covers stands for.
    pub fn weight(&self) -> u128 {
        self.choices * (1..=u128::from(self.free)).product::<u128>()
    }
}

/// One template of each orbit under a group, and the size of the orbit.
struct Orbits {
    group: Arc<Group>,
    firsts: Vec<(Cells, usize)>,
}

impl Plan {
    /// `None` if there are too many templates, or more than can be listed in so many steps.
    pub fn new(
        problem: DifferencesOnly<Problem>,
        steps: u64,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Error> {
        let Ok(covering) = Covering::new(&problem, steps.try_into().unwrap_or(usize::MAX)) else {
            return Ok(None);
        };
        budget.pay(covering.templates.len() as u64 / 4)?;
        let group = match problem.canonical(budget) {
            Ok(canonical) => canonical.group(),
            Err(Error::OutOfBudget) => return Err(Error::OutOfBudget),
            Err(_) => Group::trivial(),
        };
        let irregular =
            if problem.marks().has_pencil_marks() || UnitsOnly::prove(&*problem).is_none() {
                covering.cells
            } else if covering.free.is_empty() {
                0
            } else {
                // A free template could leave the givens of two digits.
                covering.anchored_cells()
            };
        let root = Task {
            path: Vec::new(),
            open: covering.cells,
            group: group.into(),
            free: covering.free.len() as u32,
            choices: 1,
        };
        let added = covering.cells & Cells::MAX << problem.shape().area();
        let landmarks = Landmarks { first_row: covering.first_row, added, irregular };
        let mut plan =
            Self { shape: problem.shape(), covering, landmarks, tasks: vec![root], steps: 0 };
        while plan.cut_tasks(budget)? {}
        plan.steps = plan.probe(budget)?;
        Ok(Some(plan))
    }

    /// About how many steps the count takes.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Adds a part of the solutions to `count`: if the budget runs out, those counted so far.
    pub fn count(
        &self,
        count: &mut u128,
        part: Part,
        threads: usize,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        let counts = self.run(&part.select(&self.tasks), threads, budget);
        *count += counts.iter().map(|(count, _)| count).sum::<u128>();
        counts.into_iter().try_for_each(|(_, outcome)| outcome)
    }

    /// The solutions that each task stands for, and whether the budget lasted for them all.
    pub(super) fn run(
        &self,
        tasks: &[&Task],
        threads: usize,
        budget: &mut Budget,
    ) -> Vec<(u128, Result<(), Error>)> {
        threads::map(tasks, threads, budget, |task, budget| {
            let mut count = 0;
            let outcome = budget.pay(steps_to_sift(&self.covering.templates)).and_then(|()| {
                let templates = self.templates(task);
                self.landmarks.add_covers(&mut count, task.weight(), task.open, &templates, budget)
            });
            (count, outcome)
        })
    }

    pub(super) fn templates(&self, task: &Task) -> Vec<Cells> {
        within(task.open, &self.covering.templates)
    }

    /// Cuts those that are worth it by one more template, and says whether there were any.
    fn cut_tasks(&mut self, budget: &mut Budget) -> Result<bool, Error> {
        let are_too_few = self.tasks.len() < ENOUGH_TASKS;
        let mut tasks = Vec::new();
        let mut is_any_cut = false;
        for task in &self.tasks {
            let lacking = (task.open & self.covering.first_row).count_ones();
            if lacking > MIN_LACKING && (are_too_few || task.group.len() > 1) {
                tasks.extend(self.cut(task, budget)?);
                is_any_cut = true;
            } else {
                tasks.push(task.clone());
            }
            if tasks.len() > MAX_TASKS {
                return Ok(false);
            }
        }
        self.tasks = tasks;
        Ok(is_any_cut)
    }

    /// By the template of one cell, or of the next free digit if that has fewer orbits.
    fn cut(&self, task: &Task, budget: &mut Budget) -> Result<Vec<Task>, Error> {
        let templates = self.templates(task);
        budget.pay(steps_to_sift(&self.covering.templates) + templates.len() as u64 / 8)?;
        let anchored = self.covering.anchored_cells();
        let mut orbits = self.orbits_through_a_cell(task, &templates, budget)?;
        let mut free_digits = task.free;
        if task.free > 0 && orbits.group.len() < task.group.len() {
            let free = templates.iter().copied().filter(|template| template & anchored == 0);
            let firsts = task.group.orbits(self.shape, free, budget)?;
            if firsts.len() <= orbits.firsts.len() {
                orbits = Orbits { group: Arc::clone(&task.group), firsts };
                free_digits = 1;
            }
        }
        let mut tasks = Vec::new();
        for (template, size) in orbits.firsts {
            let is_free = template & anchored == 0;
            let digits = if is_free { free_digits } else { 1 };
            if digits > 0 {
                tasks.push(Task {
                    path: [&task.path[..], &[(template, Arc::clone(&orbits.group))]].concat(),
                    open: task.open ^ template,
                    group: self.keeping(&orbits.group, template, size, budget)?,
                    free: task.free - u32::from(is_free),
                    choices: task.choices * size as u128 * u128::from(digits),
                });
            }
        }
        Ok(tasks)
    }

    fn orbits_through_a_cell(
        &self,
        task: &Task,
        templates: &[Cells],
        budget: &mut Budget,
    ) -> Result<Orbits, Error> {
        let counts = coverage(templates);
        let cells = task.group.orbits(self.shape, ones(task.open).map(|cell| 1 << cell), budget)?;
        // The fewer places a cell can be mapped to, the more maps keep it.
        let work = |&(cell, size): &(Cells, usize)| counts[cell.ilog2() as usize] as usize * size;
        let (cell, size) = cells.into_iter().min_by_key(work).expect("a cell is open");
        let group = self.keeping(&task.group, cell, size, budget)?;
        let through = templates.iter().copied().filter(|template| template & cell != 0);
        Ok(Orbits { firsts: group.orbits(self.shape, through, budget)?, group })
    }

    /// The maps of a group that keep some cells, whose orbit has this size.
    fn keeping(
        &self,
        group: &Arc<Group>,
        cells: Cells,
        orbit: usize,
        budget: &mut Budget,
    ) -> Result<Arc<Group>, Error> {
        Ok(match orbit {
            1 => Arc::clone(group),
            _ => group.keeping(self.shape, cells, orbit, budget)?.into(),
        })
    }

    fn probe(&self, budget: &mut Budget) -> Result<u64, Error> {
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        let probed = self.tasks.sample(&mut rng, PROBES).collect_vec();
        let mut choose = |count: usize| rng.random_range(0..count as u32) as usize;
        let mut steps = 0.0;
        for task in &probed {
            let sifting = steps_to_sift(&self.covering.templates);
            budget.pay(sifting)?;
            steps += sifting as f64
                + self.landmarks.probe(task.open, &self.templates(task), &mut choose);
        }
        Ok((steps * self.tasks.len() as f64 / probed.len().max(1) as f64) as u64)
    }
}
