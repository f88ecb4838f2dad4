//! `enumerate`

use std::time::Instant;

use clap::Args;
use itertools::Itertools;
use sudoku_chain::{
    Budget, Format, Grid, Order, Puzzle, Shape, Shard, Solver, Span, Style, Symbols,
};

use super::Run;
use crate::fault::Fault;
use crate::input::Input;
use crate::interrupt;
use crate::options::{GridFormat, Resources, WalkOptions};
use crate::report::{Out, Status, fail};
use crate::stream::Streamed;
use crate::task::Task;

/// Print every solution of each puzzle, as it is found
#[derive(Args)]
#[command(after_help = "Examples:
  sudoku-chain enumerate --empty | head
  sudoku-chain enumerate --empty --skip 1000000000000000000000 -n 1")]
pub struct Enumerate {
    /// Stop after N solutions of each puzzle
    #[arg(short = 'n', long, value_name = "N")]
    limit: Option<u128>,

    /// Start at index N, from 0, of the lex order
    #[arg(long, value_name = "N")]
    skip: Option<u128>,

    /// Start after this solution, such as the last line of an interrupted run
    #[arg(long, value_name = "GRID")]
    after: Option<String>,

    /// Take part I, from 1, of N contiguous parts of the lex order
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,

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

impl Enumerate {
    pub fn run(self) -> Status {
        if self.has_span() && self.walk.order.is_some_and(|order| order != Order::Lex) {
            return fail("--skip, --after and --shard follow the lex order; leave out --order");
        }
        let (solver, cancel) =
            (&self.walk.apply(self.resources.solver()).keep_stats(self.stats), interrupt::catch());
        Run::new(&self.input, self.format.chosen, solver).stream_each(|task, out| {
            let (budget, mut streamed) =
                (self.resources.budget_from_now().cancel_on(cancel.clone()), Streamed::default());
            interrupt::while_streaming(|| {
                match self.enumerate(solver, task, budget, &mut streamed, out) {
                    Err(Fault::OutOfTime) if interrupt::is_requested() => {
                        out.note(
                            task.origin,
                            format_args!("interrupted; {}", self.how_to_continue(task, &streamed)),
                        );
                        out.raise(Status::Interrupted);
                        let _ = out.send();
                        Ok(())
                    }
                    outcome => outcome,
                }
            })
        })
    }

    fn has_span(&self) -> bool {
        self.skip.is_some() || self.after.is_some() || self.shard.is_some()
    }

    fn enumerate(
        &self,
        solver: &Solver,
        task: &Task,
        budget: Budget,
        streamed: &mut Streamed,
        out: &mut Out,
    ) -> Result<(), Fault> {
        let start = Instant::now();
        let mut solutions = if self.has_span() {
            let mut span = Span::new().skip(self.skip.unwrap_or(0));
            if let Some(text) = &self.after {
                span = span.after(task.read_grid("--after", text)?);
            }
            if let Some(shard) = self.shard {
                span = span.shard(shard);
            }
            solver.clone().budget(budget.clone()).enumerate_span(&task.puzzle, &span)?
        } else {
            solver.enumerate(&task.puzzle)?
        };
        let limit = self.limit.unwrap_or(u128::MAX);
        let outcome = streamed.stream(task, limit, budget, out, &mut solutions);
        out.stats(task, &solutions, start);
        outcome?;
        if streamed.count == 0
            && limit > 0
            && (!self.has_span() || solver.solve(&task.puzzle)?.is_none())
        {
            out.note_no_solution(task);
        }
        Ok(())
    }

    /// The command that prints the rest of this puzzle's solutions.
    fn how_to_continue(&self, task: &Task, streamed: &Streamed) -> String {
        let (shape, symbols) = (task.puzzle.shape(), &task.style.symbols);
        let is_lex = self
            .walk
            .order
            .map_or(self.has_span() || shape.side() <= 9, |order| order == Order::Lex);
        if !is_lex {
            return "only --order lex can be continued".into();
        }
        let mut words = vec!["sudoku-chain".into(), "enumerate".into()];
        let mut option = |name: &str, value: Option<String>| {
            words.extend(value.map(|value| format!("{name}={value}")))
        };
        option("--box", (shape != Shape::CLASSIC).then(|| shape.to_string()));
        option("--symbols", self.input.symbols());
        option(
            "--format",
            (task.style.format != Format::Line || is_decimal(symbols))
                .then(|| task.style.format.name().into()),
        );
        option("--shard", self.shard.map(|shard| shard.to_string()));
        option("--limit", self.limit.map(|limit| (limit - streamed.count).to_string()));
        let last = streamed.last.clone().map(|grid: Grid| one_line(&grid.into(), symbols));
        option("--skip", self.skip.filter(|_| last.is_none()).map(|skip| skip.to_string()));
        option("--after", last.or(self.after.clone()));
        let puzzle = one_line(&task.puzzle, symbols);
        words.extend(match self.input.is_blank_grid() {
            true => vec!["--empty".into()],
            false if puzzle.starts_with('-') => vec!["--".into(), puzzle],
            false => vec![puzzle],
        });
        let quoted = words.iter().map(|word| {
            match word.split_once('=').filter(|_| word.starts_with("--")) {
                Some((name, value)) => format!("{name}={}", quote(value)),
                None => quote(word),
            }
        });
        let which = if self.input.is_blank_grid() {
            "continue"
        } else {
            "any later puzzles are left out; continue this one"
        };
        format!("{which} with\n  {}", quoted.format(" "))
    }
}

fn quote(word: &str) -> String {
    shlex::try_quote(word).map_or(word.into(), String::from)
}

fn is_decimal(symbols: &Symbols) -> bool {
    *symbols == Symbols::decimal()
}

/// A puzzle as one argument, which is read back with the same symbols.
fn one_line(puzzle: &Puzzle, symbols: &Symbols) -> String {
    let format =
        if is_decimal(symbols) && !puzzle.has_marks() { Format::Rows } else { Format::Line };
    let mut text = Vec::new();
    Style::new(format, symbols.clone()).write_puzzle(puzzle, &mut text);
    String::from_utf8_lossy(&text).lines().join(" ")
}
