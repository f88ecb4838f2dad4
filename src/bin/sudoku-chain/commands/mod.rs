//! The commands, and the two ways in which they go through their input.

mod candidates;
mod check;
mod convert;
mod count;
mod deduce;
mod enumerate;
mod generate;
mod manual;
mod minimize;
mod rank;
mod sample;
mod solve;
mod trace;
mod watch;

use clap::Subcommand;
use sudoku_chain::{Format, Job, Solver};

use crate::fault::Fault;
use crate::input::{Input, Item};
use crate::printer::Printer;
use crate::report::{Out, Status, fail};
use crate::task::Task;

#[derive(Subcommand)]
pub enum Command {
    Enumerate(enumerate::Enumerate),
    Solve(solve::Solve),
    Count(count::CountSolutions),
    Rank(rank::Rank),
    Sample(sample::Sample),
    Check(check::Check),
    Candidates(candidates::Candidates),
    Deduce(deduce::Deduce),
    Generate(generate::Generate),
    Minimize(minimize::Minimize),
    Convert(convert::Convert),
    Trace(trace::Trace),
    Watch(watch::Watch),
    Completions(manual::Completions),
    Man(manual::Man),
}

impl Command {
    pub fn run(self) -> Status {
        match self {
            Self::Enumerate(command) => command.run(),
            Self::Solve(command) => command.run(),
            Self::Count(command) => command.run(),
            Self::Rank(command) => command.run(),
            Self::Sample(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Candidates(command) => command.run(),
            Self::Deduce(command) => command.run(),
            Self::Generate(command) => command.run(),
            Self::Minimize(command) => command.run(),
            Self::Convert(command) => command.run(),
            Self::Trace(command) => command.run(),
            Self::Watch(command) => command.run(),
            Self::Completions(command) => command.run(),
            Self::Man(command) => command.run(),
        }
    }
}

/// A command's input, and how to work through it.
struct Run<'a> {
    input: &'a Input,
    format: Option<Format>,
    solver: &'a Solver,
    shows_marks: bool,
}

impl<'a> Run<'a> {
    fn new(input: &'a Input, format: Option<Format>, solver: &'a Solver) -> Self {
        Self { input, format, solver, shows_marks: false }
    }

    /// Unless a format is chosen, pencil marks get one that a person can read.
    fn showing_marks(self) -> Self {
        Self { shows_marks: self.format.is_none(), ..self }
    }

    /// Gives exactly one result for each puzzle: its answer, or `unknown` or `error` in its place.
    fn answer_each(self, answer: impl Fn(&Task, &mut Out) -> Result<(), Fault> + Sync) -> Status {
        self.each(|item, out| match item {
            Ok(mut task) => {
                if self.shows_marks && matches!(task.style.format, Format::Line | Format::Csv) {
                    task.style.format = Format::Boxed;
                }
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
            if let Some((origin, _)) = place.filter(|&(origin, format)| {
                origin.number > 1 && !matches!(format, Format::Json | Format::Svg)
            }) {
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

    fn each(&self, work: impl Fn(Item, &mut Out) + Sync) -> Status {
        if let Err(message) = self.input.check() {
            return fail(message);
        }
        in_order(self.solver, self.input.items(self.format), work)
    }
}

/// Works on the jobs on all threads, and prints what each reports in the order of the jobs.
fn in_order<J: Job>(
    solver: &Solver,
    groups: impl Iterator<Item = Vec<J>>,
    work: impl Fn(J, &mut Out) + Sync,
) -> Status {
    let mut printer = Printer::new();
    let work = |job, out: &mut Out| {
        work(job, out);
        out.puzzles += 1;
    };
    solver.batch(groups, work, |report| printer.print(report));
    printer.finish()
}
