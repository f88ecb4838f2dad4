//! Printing a sequence of grids: in large writes when they come fast, at once when they do not.

use std::time::{Duration, Instant};

use sudoku_chain::{Answer, Budget, Error, Format, Grid, ParallelSolutions, Solutions, Step};

use crate::report::Out;
use crate::task::Task;

/// The longest that a grid waits for others to fill its parcel.
const PATIENCE: Duration = Duration::from_millis(20);

/// Steps between looks at the clock.
const SLICE: u64 = 2048;

/// A sequence that lends its grids, one or more at a time.
pub trait Grids {
    fn next_grids(&mut self, budget: &mut Budget) -> Result<Step<&[Grid]>, Error>;
}

impl Grids for Solutions {
    #[inline]
    fn next_grids(&mut self, budget: &mut Budget) -> Result<Step<&[Grid]>, Error> {
        self.next_block_within(budget)
    }
}

impl Grids for ParallelSolutions {
    #[inline]
    fn next_grids(&mut self, budget: &mut Budget) -> Result<Step<&[Grid]>, Error> {
        self.next_block_within(budget)
    }
}

/// How far a stream came.
#[derive(Default)]
pub struct Streamed {
    pub count: u128,
    pub last: Option<Grid>,
}

impl Streamed {
    /// Prints grids from `source` until the sequence, the limit or the output comes to an end.
    pub fn stream(
        &mut self,
        task: &Task,
        limit: u128,
        budget: Budget,
        out: &mut Out,
        source: &mut impl Grids,
    ) -> Result<(), Error> {
        let mut budget = budget.steps(SLICE);
        let mut last_sent = Instant::now();
        while self.count < limit {
            let is_due = match source.next_grids(&mut budget)? {
                Step::Found(grids) => {
                    let grids = &grids[..(limit - self.count).min(grids.len() as u128) as usize];
                    grids.iter().for_each(|grid| print(task, grid, out));
                    self.count += grids.len() as u128;
                    out.grids += grids.len() as u64;
                    match (&mut self.last, grids.last()) {
                        (Some(last), Some(grid)) => last.clone_from(grid),
                        (last, grid) => *last = grid.cloned(),
                    }
                    out.is_full()
                }
                Step::Finished => break,
                Step::NotYet if budget.is_expired() => return Err(Error::OutOfBudget),
                Step::NotYet => {
                    budget = budget.steps(SLICE);
                    last_sent.elapsed() >= PATIENCE
                }
            };
            if is_due {
                if budget.excluding(|| out.send()).is_break() {
                    break;
                }
                last_sent = Instant::now();
            }
        }
        Ok(())
    }
}

#[inline]
fn print(task: &Task, grid: &Grid, out: &mut Out) {
    // JSON has no line between puzzles, so each object says which one it solves.
    if task.style.format == Format::Json {
        return out.json(Answer::solution(&task.puzzle, grid, task.origin.number));
    }
    out.grid(task, grid);
    if task.style.format.is_multiline() {
        out.text.push(b'\n');
    }
}
