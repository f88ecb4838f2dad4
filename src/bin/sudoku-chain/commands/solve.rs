//! `solve`

use std::time::Instant;

use clap::Args;
use sudoku_chain::{Error, Grid, Order, Solver};

use crate::formats::GridFormat;
use crate::input::Input;
use crate::options::{Resources, WalkOptions};
use crate::output::Output;
use crate::report::Out;
use crate::run::Run;
use crate::status::Status;
use crate::task::Task;

/// Print one solution of each puzzle, or `no solution`
#[derive(Args)]
#[command(after_help = "Example:\n  sudoku-chain solve puzzles.csv --format line")]
pub struct Solve {
    /// Print the chain's steps, guesses, depth and time to standard error
    #[arg(long)]
    stats: bool,

    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    walk: WalkOptions,
    #[command(flatten)]
    format: GridFormat,
    #[command(flatten)]
    resources: Resources,
}

impl Solve {
    pub fn run(self) -> Status {
        let run = Run::new(&self.input, Output::Solutions(&self.format), &self.resources);
        run.solving(|solver| self.walk.apply(solver)).answer_each(|solver, task, out| {
            let solution = if self.stats {
                self.solve_on_chain(solver, task, out)
            } else {
                solver.solve(&task.puzzle)
            };
            match solution? {
                Some(grid) => out.grid(task, &grid),
                None => out.no_solution(task),
            }
            Ok(())
        })
    }

    /// `Solver::solve` may do without a chain, and then has no steps to show.
    fn solve_on_chain(
        &self,
        solver: &Solver,
        task: &Task,
        out: &mut Out,
    ) -> Result<Option<Grid>, Error> {
        let (start, order) = (Instant::now(), self.walk.order.unwrap_or(Order::Any));
        let mut solutions = solver.clone().order(order).keep_stats(true).enumerate(&task.puzzle)?;
        let step = solutions.next_within(&mut self.resources.budget_from(task.started));
        out.stats(task, &solutions, start);
        step?.settled()
    }
}
