//! `count`

use clap::Args;
use sudoku_chain::{Count, Error, Format};

use super::Run;
use crate::input::Input;
use crate::options::{EngineOption, LineFormat, Resources};
use crate::report::Status;

/// Print the number of solutions of each puzzle; `N+` where counting stopped at N
#[derive(Args)]
#[command(after_help = "Example:\n  sudoku-chain count puzzles.txt --limit 2")]
pub struct CountSolutions {
    /// Stop at N solutions; 2 tells whether a puzzle is unique
    #[arg(short = 'n', long, value_name = "N")]
    limit: Option<u128>,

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
        let solver = &self.engine.apply(self.resources.solver());
        Run { input: &self.input, format: self.format.chosen(), solver }.answer_each(|task, out| {
            let count = solver.count_up_to(&task.puzzle, self.limit.unwrap_or(u128::MAX))?;
            let status = match count {
                Count::Exact(_) => "exact",
                Count::Limited(_) => "limited",
                Count::Interrupted(_) => out.unanswered(task.origin, &Error::OutOfBudget),
            };
            if count == Count::Exact(0) {
                out.note_clash(task);
            }
            match task.style.format {
                Format::Json => out
                    .line(format_args!(r#"{{"status":"{status}","count":{}}}"#, count.at_least())),
                _ => out.line(count),
            }
            Ok(())
        })
    }
}
