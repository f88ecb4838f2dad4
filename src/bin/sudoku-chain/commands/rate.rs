//! `rate`

use clap::Args;
use sudoku_chain::{Answer, Error, Format, Solver};

use crate::fault::Fault;
use crate::formats::LineFormat;
use crate::input::Input;
use crate::options::Resources;
use crate::output::Output;
use crate::report::Out;
use crate::run::Run;
use crate::status::Status;
use crate::task::Task;

/// Print each puzzle's rating on Sudoku Explainer's scale, and its hardest technique
#[derive(Args)]
#[command(after_help = "Examples:
  sudoku-chain rate puzzles.txt
  sudoku-chain rate sunday.txt --steps")]
pub struct Rate {
    /// Explain each step first
    #[arg(long)]
    steps: bool,

    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    format: LineFormat,
    #[command(flatten)]
    resources: Resources,
}

impl Rate {
    pub fn run(self) -> Status {
        let run = Run::new(&self.input, Output::Answers(self.format.chosen()), &self.resources);
        run.answer_each(|solver, task, out| {
            match self.rate(solver, task, out) {
                Err(Error::NoSolution) => out.no_solution(task),
                Err(Error::NotUnique) => {
                    out.word(task.style.format, "multiple");
                    out.note(task.origin, "only a puzzle with one solution has a rating");
                    out.raise(Status::Negative);
                }
                outcome => return outcome.map_err(Fault::from),
            }
            Ok(())
        })
    }

    fn rate(&self, solver: &Solver, task: &Task, out: &mut Out) -> Result<(), Error> {
        let (mut steps, symbols) = (solver.rating_steps(&task.puzzle)?, &task.style.symbols);
        if self.steps && task.style.format == Format::Json {
            let all = steps.by_ref().collect::<Result<Vec<_>, _>>()?;
            out.json(Answer::rated(steps.rated()?, &all, symbols));
            return Ok(());
        } else if self.steps {
            for step in steps.by_ref() {
                let step = step?;
                // The indent leaves the rating as the only line that starts with a number.
                out.line(format_args!(
                    "  {} {} - {}",
                    step.rating,
                    step.technique,
                    step.describe(symbols)
                ));
                let _ = out.send();
            }
        }
        out.answer(task, steps.rated()?);
        Ok(())
    }
}
