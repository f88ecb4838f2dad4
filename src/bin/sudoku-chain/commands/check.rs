//! `check`

use clap::Args;
use sudoku_chain::{Error, Explanation, Format, Puzzle, Solver, Verdict};

use crate::formats::LineFormat;
use crate::input::Input;
use crate::options::Resources;
use crate::output::Output;
use crate::run::Run;
use crate::status::Status;

/// Say whether each puzzle is `unique`, `multiple` or `none`, and why
#[derive(Args)]
#[command(after_help = "Example:\n  sudoku-chain check sunday.txt --redundant")]
pub struct Check {
    /// For a unique puzzle, also name the clues and the rules that could each be left out
    #[arg(long)]
    redundant: bool,

    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    format: LineFormat,
    #[command(flatten)]
    resources: Resources,
}

impl Check {
    pub fn run(mut self) -> Status {
        self.input.checks_solutions = true;
        let run = Run::new(&self.input, Output::Answers(self.format.chosen()), &self.resources);
        run.answer_each(|solver, task, out| {
            let solver = &self.resources.for_one_puzzle(solver, task.started);
            let verdict = solver.check(&task.puzzle)?;
            let reason = self.explain(solver, &task.puzzle, &verdict);
            let reason = reason.map_err(|error| out.unanswered(task.origin, &error.into()));
            match (task.style.format, reason, verdict.name()) {
                (Format::Json, Ok(reason), _) => out.json(reason),
                (Format::Json, Err(_), _) => out.json(&verdict),
                (_, Ok(reason), word) => {
                    out.line(format_args!("{word} - {}", reason.describe(&task.style.symbols)))
                }
                (_, Err(unknown), word) => {
                    out.line(format_args!("{word} - the reason is {unknown}"))
                }
            }
            if !matches!(verdict, Verdict::Unique(_)) {
                out.raise(Status::Negative);
                out.note_clash(task);
            }
            Ok(())
        })
    }

    fn explain(
        &self,
        solver: &Solver,
        puzzle: &Puzzle,
        verdict: &Verdict,
    ) -> Result<Explanation, Error> {
        let explanation = solver.explain(puzzle, verdict)?;
        Ok(match verdict {
            Verdict::Unique(_) if self.redundant => {
                let explanation = explanation.with_redundant(solver.redundant_clues(puzzle)?);
                explanation.with_redundant_rules(solver.redundant_rules(puzzle)?)
            }
            _ => explanation,
        })
    }
}
