//! Cutting groups of jobs into runs, each of which one worker does.

use std::collections::VecDeque;
use std::mem;

use crossbeam_channel::Receiver;

use super::Job;
use crate::chain::Reservation;
use crate::model::Shape;

pub(super) const MAX_RUN: usize = 512;

pub(super) struct Runs<J> {
    groups: Receiver<Vec<J>>,
    /// What is left of the latest group.
    jobs: VecDeque<J>,
}

pub(super) struct Run<J> {
    pub jobs: Vec<J>,
    pub stacks: Option<Reservation>,
}

impl<J: Job> Runs<J> {
    pub fn new(groups: Receiver<Vec<J>>) -> Self {
        Self { groups, jobs: VecDeque::new() }
    }

    /// Up to `most` small jobs, or one large one.
    pub fn take(&mut self, most: usize, waits: bool) -> Option<Run<J>> {
        while self.jobs.is_empty() {
            let group = if waits { self.groups.recv().ok() } else { self.groups.try_recv().ok() };
            self.jobs = group?.into();
        }
        // Stacks are reserved in turn. A later run could otherwise hold them while it waits to write,
        // and an earlier one wait for them.
        let stacks = large_shape(&self.jobs[0]).map(|shape| Reservation::wait_for(shape.area()));
        let small = self.jobs.iter().take(most).take_while(|&job| large_shape(job).is_none());
        let length = small.count().max(1);
        let jobs = match length == self.jobs.len() {
            true => mem::take(&mut self.jobs).into(),
            false => self.jobs.drain(..length).collect(),
        };
        Some(Run { jobs, stacks })
    }
}

fn large_shape(job: &impl Job) -> Option<Shape> {
    Some(job.puzzle()?.shape()).filter(|shape| shape.area() > Shape::CLASSIC.area())
}
