//! `enumerate`

use clap::Args;
use sudoku_chain::{Error, Solver};

use super::Run;
use crate::input::{Input, Task};
use crate::options::{GridFormat, Resources, WalkOptions};
use crate::report::{Out, Status};
use crate::stream::{Ending, stream};

/// Print every solution of each puzzle, as it is found
#[derive(Args)]
#[command(after_help = "Example:\n  sudoku-chain enumerate --empty | head")]
pub struct Enumerate {
    /// Stop after N solutions of each puzzle
    #[arg(short = 'n', long, value_name = "N")]
    limit: Option<u128>,

    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    walk: WalkOptions,
    #[command(flatten)]
    format: GridFormat,
    #[command(flatten)]
    resources: Resources,
}

impl Enumerate {
    pub fn run(self) -> Status {
        let solver = &self.walk.apply(self.resources.solver());
        let run = Run { input: &self.input, format: self.format.chosen(), solver };
        run.stream_each(|task, out| self.enumerate(solver, task, out))
    }

    fn enumerate(&self, solver: &Solver, task: &Task, out: &mut Out) -> Result<(), Error> {
        let mut solutions = solver.enumerate(&task.puzzle)?;
        let limit = self.limit.unwrap_or(u128::MAX);
        if stream(task, limit, self.resources.budget(), out, |budget| {
            solutions.next_within(budget)
        })? == Ending::Barren
        {
            out.note_barren(task);
        }
        Ok(())
    }
}
