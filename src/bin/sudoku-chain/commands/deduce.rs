//! `deduce`

use clap::Args;
use itertools::Itertools;
use sudoku_chain::{Answer, Conclusion, Deduction, Ending, Format, deduce};

use crate::fault::Fault;
use crate::formats::PuzzleFormat;
use crate::input::Input;
use crate::options::Resources;
use crate::output::Output;
use crate::report::Out;
use crate::run::Run;
use crate::status::{Status, fail};
use crate::task::Task;
use crate::writing::Writing;

/// Solve by basic logic alone, step by step, under any rules
#[derive(Args)]
#[command(after_help = "Example:\n  sudoku-chain deduce sunday.txt")]
pub struct Deduce {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    format: PuzzleFormat,
    #[command(flatten)]
    resources: Resources,
}

impl Deduce {
    pub fn run(self) -> Status {
        let writing = Writing::new(&self.format, &self.input.shape);
        if self.format.grids.chosen() == Some(Format::Svg) {
            return fail(
                "a picture cannot hold the steps; `candidates --format svg` draws pencil marks",
            );
        }
        let run = Run::new(&self.input, Output::Marks(writing), &self.resources);
        run.answer_each(|_, task, out| {
            let mut deductions = deduce(&task.puzzle);
            let budget = self.resources.budget_from(task.started);
            let in_time = |step| if budget.is_expired() { Err(Fault::OutOfTime) } else { Ok(step) };
            let steps: Vec<_> = deductions.by_ref().map(in_time).try_collect()?;
            let conclusion = deductions.conclusion();
            writing.check_marks(&conclusion.reached).map_err(Fault::Failed)?;
            report(task, &steps, &conclusion, out);
            Ok(())
        })
    }
}

fn report(task: &Task, steps: &[Deduction], conclusion: &Conclusion, out: &mut Out) {
    let Conclusion { ending, reached, hardest, .. } = conclusion;
    let symbols = &task.style.symbols;
    if task.style.format == Format::Json {
        out.json(Answer::deduced(steps, conclusion, symbols));
    } else {
        steps.iter().for_each(|step| out.line(step.describe(symbols)));
        task.style.write_puzzle(reached, &mut out.text);
        let reason = ending.reason(symbols).map_or_else(String::new, |reason| reason + "; ");
        let technique = match hardest {
            _ if *ending == Ending::Stuck => "`rate` goes further".into(),
            Some(name) => format!("hardest technique: {name}"),
            None => "no technique was used".into(),
        };
        out.line(format_args!("{} - {reason}{technique}", ending.name()));
    }
    if *ending != Ending::Solved {
        out.raise(Status::Negative);
        out.note_clash(task);
    }
}
