//! `count`

use clap::Args;
use sudoku_chain::{Count, Solver};

use super::Run;
use crate::fault::Fault;
use crate::input::Input;
use crate::options::{EngineOption, LineFormat, Resources, Seed};
use crate::report::{Out, Status};
use crate::task::Task;

/// Print the number of solutions of each puzzle; `N+` where counting stopped at N
#[derive(Args)]
#[command(after_help = "Examples:
  sudoku-chain count --empty
  sudoku-chain count puzzles.txt --limit 2")]
pub struct CountSolutions {
    /// Stop at N solutions; 2 tells whether a puzzle is unique
    #[arg(short = 'n', long, value_name = "N")]
    limit: Option<u128>,

    /// Give a quick estimate with a 95% interval instead
    #[arg(long, conflicts_with_all = ["limit", "engine"])]
    estimate: bool,

    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    engine: EngineOption,
    #[command(flatten)]
    format: LineFormat,
    #[command(flatten)]
    resources: Resources,
}

impl CountSolutions {
    pub fn run(self) -> Status {
        let solver = &self.resources.solver().engine(self.engine.engine).seed(self.seed.get());
        Run::new(&self.input, self.format.chosen(), solver).answer_each(|task, out| {
            if self.estimate {
                return estimate(solver, task, out);
            }
            let count = solver.count_up_to(&task.puzzle, self.limit.unwrap_or(u128::MAX))?;
            match count {
                Count::Interrupted(_) => _ = out.unanswered(task.origin, &Fault::OutOfTime),
                Count::Limited(_) if self.limit.is_none() => out.note(
                    task.origin,
                    "the count overflows 2¹²⁸ - 1, so this is only a lower bound; try --estimate",
                ),
                Count::Exact(0) => out.note_clash(task),
                Count::Exact(_) | Count::Limited(_) => {}
            }
            out.answer(task, count);
            Ok(())
        })
    }
}

fn estimate(solver: &Solver, task: &Task, out: &mut Out) -> Result<(), Fault> {
    let advice = "too few random descents reached a solution; count --timeout gives a lower bound";
    let estimate = solver.estimate(&task.puzzle).map_err(|error| Fault::advising(error, advice))?;
    out.note_clash(task);
    out.answer(task, estimate);
    Ok(())
}
