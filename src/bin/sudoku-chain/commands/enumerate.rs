//! `enumerate`

use std::sync::Arc;
use std::time::Instant;

use clap::Args;
use sudoku_chain::{Budget, Error, Order, Shard, Solutions, Solver, Span, enumerate};

use crate::fault::Fault;
use crate::formats::GridFormat;
use crate::input::Input;
use crate::interrupt;
use crate::options::{Resources, WalkOptions};
use crate::output::Output;
use crate::report::Out;
use crate::resume::{Continuation, Start, Stop};
use crate::run::Run;
use crate::status::{Status, fail};
use crate::stream::Streamed;
use crate::task::Task;

/// Print every solution of each puzzle, as it is found
#[derive(Args)]
#[command(
    args_override_self = true,
    after_help = "Examples:
  sudoku-chain enumerate --empty | head
  sudoku-chain enumerate --empty --skip 1000000000000000000000 -n 1"
)]
pub struct Enumerate {
    /// Stop after N solutions of each puzzle
    #[arg(short = 'n', long, value_name = "N")]
    limit: Option<u128>,

    /// Start at index N, from 0, of the lex order. Above 9×9 it needs --order lex
    #[arg(long, value_name = "N")]
    skip: Option<u128>,

    /// Start after this solution, in lex order. Above 9×9 it needs --order lex, and so did the run
    /// that it continues
    #[arg(long, value_name = "GRID")]
    after: Option<String>,

    /// Take part I, from 1, of N contiguous parts of the lex order
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,

    /// Only the least solution of each kind, under the moves that keep the puzzle, in lex order
    #[arg(long)]
    distinct: bool,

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
    #[command(flatten)]
    start: Start,
}

impl Enumerate {
    pub fn run(mut self) -> Status {
        self.start.has_after = self.after.is_some();
        let has_span = self.distinct
            || self.skip.is_some()
            || self.shard.is_some()
            || self.common_after().is_some();
        if (has_span || self.after.is_some())
            && self.walk.order.is_some_and(|order| order != Order::Lex)
        {
            return fail(
                "--skip, --after, --shard and --distinct follow the lex order; leave out --order",
            );
        }
        let continuation = Arc::new(self.continuation());
        let when_idle = Arc::clone(&continuation);
        interrupt::leave_to_work(move || when_idle.between_puzzles());
        let stop =
            |task: &Task, streamed, out: &mut Out| self.stop(&continuation, task, streamed, out);
        let resumed = |task: &Task| Streamed { count: self.start.printed(task), last: None };
        let run = Run::new(&self.input, Output::Solutions(&self.format), &self.resources)
            .solving(|solver| self.walk.apply(solver).keep_stats(self.stats))
            .starting(&self.start);
        let status = run.stream_each_or(
            |solver, task, out| {
                let mut streamed = resumed(task);
                match self.enumerate(solver, task, &mut streamed, out) {
                    Err(Fault::OutOfTime) => stop(task, streamed, out),
                    outcome => outcome?,
                }
                Ok(())
            },
            |task, out| stop(task, resumed(task), out),
        );
        self.start.check_reached().map_or_else(fail, |()| status)
    }

    /// Says how to continue a puzzle whose time ran out, or that a signal stopped.
    fn stop(&self, continuation: &Continuation, task: &Task, streamed: Streamed, out: &mut Out) {
        let (stop, status) = match interrupt::is_requested() {
            true => (Stop::Interrupted, Status::Interrupted),
            false => (Stop::TimedOut, Status::TimedOut),
        };
        let last = streamed.last.map(|grid| task.grid_argument(&grid));
        let after = last.as_deref().or(self.own_after(task)).filter(|_| self.is_lex(task));
        out.note(task.origin, continuation.within(task, stop, streamed.count, after));
        out.raise(status);
        let _ = out.send();
    }

    /// Whether the order is lex, with or without a place to start from.
    fn is_lex(&self, task: &Task) -> bool {
        let order = self.walk.order.unwrap_or_else(|| enumerate(&task.puzzle).order());
        order == Order::Lex || self.distinct || self.shard.is_some()
    }

    fn continuation(&self) -> Continuation {
        let mut continuation = Continuation::new(&self.input, &self.start, self.limit.is_some());
        if let Some(seed) = self.walk.drawn_seed() {
            continuation.add("--seed", seed);
        }
        if let Some(grid) = self.common_after() {
            continuation.add("--later-after", grid);
        }
        continuation
    }

    /// The `--after` that is for this puzzle alone.
    fn own_after(&self, task: &Task) -> Option<&str> {
        self.after.as_deref().filter(|_| self.start.is_at(task.origin.number))
    }

    /// The `--after` that is for every other puzzle.
    fn common_after(&self) -> Option<&str> {
        match self.start.at_puzzle {
            Some(_) => self.start.later_after.as_deref(),
            None => self.after.as_deref(),
        }
    }

    fn enumerate(
        &self,
        solver: &Solver,
        task: &Task,
        streamed: &mut Streamed,
        out: &mut Out,
    ) -> Result<(), Fault> {
        if interrupt::is_requested() {
            return Err(Fault::OutOfTime);
        }
        let start = Instant::now();
        let mut budget = interrupt::ending(self.resources.budget_from(task.started));
        let span = self.span(task)?;
        let within = |budget: &Budget| solver.clone().budget(budget.clone());
        let mut solutions = match &span {
            Some(span) => within(&budget).enumerate_span(&task.puzzle, span)?,
            None => solver.enumerate(&task.puzzle)?,
        };
        if streamed.count > 0 && self.own_after(task).is_none() {
            // On the clock, each run would time out where the last one did.
            budget.excluding(|| pass_over(streamed.count, &mut solutions))?;
        }
        let limit = self.limit.unwrap_or(u128::MAX);
        if self.stats {
            let outcome = streamed.stream(task, limit, budget.clone(), out, &mut solutions);
            out.stats(task, &solutions, start);
            outcome?;
        } else {
            streamed.stream(task, limit, budget.clone(), out, &mut solutions.in_parallel())?;
        }
        if streamed.count == 0
            && limit > 0
            && (span.is_none() || within(&budget).solve(&task.puzzle)?.is_none())
        {
            out.note_no_solution(task);
        }
        Ok(())
    }

    /// The part of the lex order that is wanted of a puzzle, if any is named.
    fn span(&self, task: &Task) -> Result<Option<Span>, Fault> {
        let (after, skip) = match self.own_after(task) {
            Some(grid) => (Some(grid), None),
            None => (self.common_after(), self.skip),
        };
        if after.is_none() && skip.is_none() && self.shard.is_none() && !self.distinct {
            return Ok(None);
        }
        if !self.is_lex(task) {
            return Err(Fault::Failed(OTHER_ORDER.into()));
        }
        let mut span = Span::new().skip(skip.unwrap_or(0));
        if let Some(text) = after {
            span = span.after(task.read_grid("--after", text)?);
        }
        if let Some(shard) = self.shard {
            span = span.shard(shard);
        }
        Ok(Some(span.distinct(self.distinct)))
    }
}

const OTHER_ORDER: &str = "--skip and --after name a place in the lex order, which is not the \
    default at this size; give --order lex to this run, and to any that it continues";

/// Finds so many solutions again, unless a signal comes first.
fn pass_over(count: u128, solutions: &mut Solutions) -> Result<(), Error> {
    let mut budget = interrupt::ending(Budget::new());
    for _ in 0..count {
        if solutions.next_within(&mut budget)?.settled()?.is_none() {
            break;
        }
    }
    Ok(())
}
