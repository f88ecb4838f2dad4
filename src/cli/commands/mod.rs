//! The commands, and the two ways in which they go through their input.

mod convert;
mod count;
mod enumerate;
mod rank;
mod sample;
mod solve;

use clap::Subcommand;
use sudoku_chain::{Format, Solver};

use crate::input::{Input, Item, Task};
use crate::report::{Fault, Out, Printer, Status, fail};

#[derive(Subcommand)]
pub enum Command {
    Enumerate(enumerate::Enumerate),
    Solve(solve::Solve),
    Count(count::CountSolutions),
    Rank(rank::Rank),
    Sample(sample::Sample),
    Convert(convert::Convert),
}

impl Command {
    pub fn run(self) -> Status {
        match self {
            Self::Enumerate(command) => command.run(),
            Self::Solve(command) => command.run(),
            Self::Count(command) => command.run(),
            Self::Rank(command) => command.run(),
            Self::Sample(command) => command.run(),
            Self::Convert(command) => command.run(),
        }
    }
}

/// A command's input, and how to work through it.
struct Run<'a> {
    input: &'a Input,
    format: Option<Format>,
    solver: &'a Solver,
}

impl Run<'_> {
    /// Gives exactly one result for each puzzle: its answer, or `unknown` or `error` in its place.
    fn answer_each(self, answer: impl Fn(&Task, &mut Out) -> Result<(), Fault> + Sync) -> Status {
        self.each(|item, out| match item {
            Ok(task) => {
                out.begin_result(task.origin, task.style.format);
                if let Err(error) = answer(&task, out) {
                    let word = out.unanswered(task.origin, &error);
                    out.word(task.style.format, word);
                }
            }
            Err(unreadable) => {
                out.error(&unreadable.message);
                if let Some((origin, format)) = unreadable.place {
                    out.begin_result(origin, format);
                    out.word(format, "error");
                }
            }
        })
    }

    /// Gives any number of grids for each puzzle, and nothing else but a line between puzzles.
    fn stream_each(self, stream: impl Fn(&Task, &mut Out) -> Result<(), Fault> + Sync) -> Status {
        self.each(|item, out| {
            let place = item
                .as_ref()
                .map_or_else(|bad| bad.place, |task| Some((task.origin, task.style.format)));
            if let Some((origin, _)) =
                place.filter(|&(origin, format)| origin.number > 1 && format != Format::Json)
            {
                out.line(format_args!("# puzzle {}", origin.number));
            }
            match item {
                Ok(task) => {
                    if let Err(error) = stream(&task, out) {
                        out.unanswered(task.origin, &error);
                    }
                }
                Err(unreadable) => out.error(&unreadable.message),
            }
        })
    }

    fn each(self, work: impl Fn(Item, &mut Out) + Sync) -> Status {
        if let Err(message) = self.input.check() {
            return fail(message);
        }
        let mut printer = Printer::new();
        let work = |item, out: &mut Out| {
            work(item, out);
            out.puzzles += 1;
        };
        self.solver.batch(self.input.items(self.format), work, |report| printer.print(report));
        printer.status
    }
}
