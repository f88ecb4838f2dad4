//! `solve`

use clap::Args;

use super::Run;
use crate::input::Input;
use crate::options::{GridFormat, Resources, WalkOptions};
use crate::report::Status;

/// Print one solution of each puzzle, or `no solution`
#[derive(Args)]
#[command(after_help = "Example:\n  sudoku-chain solve puzzles.csv --format line")]
pub struct Solve {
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
        let solver = &self.walk.apply(self.resources.solver());
        Run { input: &self.input, format: self.format.chosen(), solver }.answer_each(|task, out| {
            match solver.solve(&task.puzzle)? {
                Some(grid) => out.grid(task, &grid),
                None => out.no_solution(task),
            }
            Ok(())
        })
    }
}
