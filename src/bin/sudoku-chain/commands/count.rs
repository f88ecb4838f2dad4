//! `count`

use std::time::Instant;

use clap::Args;
use sudoku_chain::{Count, Engine, Part, Shard, Solver, Span};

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
  sudoku-chain count --empty --rule anti-knight
  sudoku-chain count --empty --size 6 --distinct
  sudoku-chain count puzzles.txt --limit 2")]
pub struct CountSolutions {
    /// Stop at N solutions; 2 tells whether a puzzle is unique
    #[arg(short = 'n', long, value_name = "N")]
    limit: Option<u128>,

    /// Count up to the moves that keep the puzzle; for the empty grid, the essentially different ones
    #[arg(long, conflicts_with = "engine")]
    distinct: bool,

    /// Do part I, from 1, of N parts of the work; their counts add up to the whole
    #[arg(long, value_name = "I/N", conflicts_with_all = ["limit", "engine", "distinct", "shard"])]
    part: Option<Part>,

    /// Count the solutions that `enumerate --shard I/N` prints
    #[arg(long, value_name = "I/N", conflicts_with = "engine")]
    shard: Option<Shard>,

    /// Give a quick estimate with a 95% interval instead
    #[arg(long, conflicts_with_all = ["limit", "engine", "distinct", "part", "shard"])]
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
        // A forecast is of the whole sequence, and of the tuned engine's methods.
        let is_foreseeable =
            span.is_none() && self.limit.is_none() && self.engine.engine == Engine::Auto;
        let run = Run::new(&self.input, Output::Answers(self.format.chosen()), &self.resources)
            .solving(|solver| {
                solver.engine(self.engine.engine).seed(self.seed.get()).budget(budget)
            });
        run.answer_each(|solver, task, out| {
            let started = is_foreseeable.then(Instant::now);
            let count = match (&span, self.part) {
                _ if self.estimate => return estimate(solver, task, out),
                (Some(span), _) => solver.count_span_up_to(&task.puzzle, span, limit)?,
                (None, Some(part)) => solver.count_part(&task.puzzle, part)?,
                (None, None) => solver.count_up_to(&task.puzzle, limit)?,
            };
            out.answer(task, count);
            match count {
                Count::Interrupted(counted) => {
                    let forecast = |started: Instant| {
                        solver.forecast(&task.puzzle, counted, started.elapsed())
                    };
                    if let Some(forecast) = started.and_then(forecast) {
                        out.note(task.origin, forecast);
                    }
                    self.note_unfinished(task, out);
                }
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

    fn note_unfinished(&self, task: &Task, out: &mut Out) {
        if interrupt::is_requested() {
            let parts = if self.distinct { "--shard" } else { "--part" };
            out.note(task.origin, format_args!("interrupted, so this is only a lower bound. A count cannot resume, so cut a long one into many parts with {parts}"));
            out.raise(Status::Interrupted);
        } else {
            out.unanswered(task.origin, &Fault::OutOfTime);
        }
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
