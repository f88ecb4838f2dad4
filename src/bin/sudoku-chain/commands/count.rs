//! `count`

use clap::Args;
use sudoku_chain::{Count, Shard, Solver, Span};

use crate::fault::Fault;
use crate::formats::LineFormat;
use crate::input::Input;
use crate::interrupt;
use crate::options::{EngineOption, Resources, Seed};
use crate::output::Output;
use crate::report::Out;
use crate::run::Run;
use crate::status::Status;
use crate::task::Task;

/// Print the number of solutions of each puzzle; `N+` where counting stopped at N
#[derive(Args)]
#[command(after_help = "Examples:
  sudoku-chain count --empty
  sudoku-chain count --empty --size 6 --distinct
  sudoku-chain count puzzles.txt --limit 2")]
pub struct CountSolutions {
    /// Stop at N solutions; 2 tells whether a puzzle is unique
    #[arg(short = 'n', long, value_name = "N")]
    limit: Option<u128>,

    /// Count up to the moves that keep the puzzle; for the empty grid, the essentially different ones
    #[arg(long, conflicts_with = "engine")]
    distinct: bool,

    /// Count part I, from 1, of N parts that add up to the whole
    #[arg(long, value_name = "I/N", conflicts_with = "engine")]
    shard: Option<Shard>,

    /// Give a quick estimate with a 95% interval instead
    #[arg(long, conflicts_with_all = ["limit", "engine", "distinct", "shard"])]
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
        let mut budget = self.resources.budget();
        if !self.estimate {
            interrupt::leave_to_work(|| "note: interrupted\n".into());
            budget = interrupt::ending(budget);
        }
        let span = self.span();
        let limit = self.limit.unwrap_or(u128::MAX);
        let run = Run::new(&self.input, Output::Answers(self.format.chosen()), &self.resources)
            .solving(|solver| {
                solver.engine(self.engine.engine).seed(self.seed.get()).budget(budget)
            });
        run.answer_each(|solver, task, out| {
            let count = match &span {
                _ if self.estimate => return estimate(solver, task, out),
                Some(span) => solver.count_span_up_to(&task.puzzle, span, limit)?,
                None => solver.count_up_to(&task.puzzle, limit)?,
            };
            out.answer(task, count);
            match count {
                Count::Interrupted(_) if interrupt::is_requested() => {
                    out.note(task.origin, "interrupted, so this is only a lower bound. A count cannot resume, so cut a long one into many parts with --shard");
                    out.raise(Status::Interrupted);
                }
                Count::Interrupted(_) => _ = out.unanswered(task.origin, &Fault::OutOfTime),
                Count::Limited(_) if self.limit.is_none() => out.note(
                    task.origin,
                    "the count overflows 2¹²⁸ - 1, so this is only a lower bound; try --estimate",
                ),
                Count::Exact(0) => out.note_clash(task),
                Count::Exact(_) | Count::Limited(_) => {}
            }
            Ok(())
        })
    }

    fn span(&self) -> Option<Span> {
        let whole = self.distinct.then(|| Span::new().distinct(true));
        let Some(shard) = self.shard else { return whole };
        Some(whole.unwrap_or_default().shard(shard))
    }
}

fn estimate(solver: &Solver, task: &Task, out: &mut Out) -> Result<(), Fault> {
    let advice = "too few random descents reached a solution; count --timeout gives a lower bound";
    let estimate = solver.estimate(&task.puzzle).map_err(|error| Fault::advising(error, advice))?;
    out.note_clash(task);
    out.answer(task, estimate);
    Ok(())
}
