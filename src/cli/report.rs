//! What the command says: results on standard output, all else on standard error, and a status.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::ops::ControlFlow;
use std::process::ExitCode;

use itertools::Itertools;
use serde_json::json;
use sudoku_chain::{Error, Format, Grid, Outlet, Puzzle};

use crate::input::{Origin, Task};
use crate::interrupt;
use crate::meter::Meter;

/// How a run went. The greatest status of any puzzle wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Done,
    /// The answer is no: no solution, not unique, or not solved.
    Negative,
    TimedOut,
    Failed,
    /// By Ctrl-C. The process ends as soon as this is printed.
    Interrupted,
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(match status {
            Status::Done => 0,
            Status::Negative => 1,
            Status::Failed => 2,
            Status::TimedOut => 3,
            Status::Interrupted => interrupt::STATUS,
        })
    }
}

/// Prints a message for a fault that ends the run.
pub fn fail(message: impl Display) -> Status {
    // There is nowhere left to report a failure to write to standard error.
    let _ = writeln!(io::stderr(), "error: {message}");
    Status::Failed
}

/// The output of one or more puzzles, on its way to be printed in order.
#[derive(Default)]
pub struct Report {
    pub text: Vec<u8>,
    /// How many puzzles end in it.
    pub puzzles: usize,
    messages: String,
    status: Status,
    /// Whether the run ends here.
    pub is_last: bool,
}

pub type Out<'a> = Outlet<'a, Report>;

impl Report {
    fn write(&self) -> io::Result<()> {
        let mut stdout = io::stdout().lock();
        stdout.write_all(&self.text)?;
        stdout.flush()?;
        let _ = io::stderr().write_all(self.messages.as_bytes());
        Ok(())
    }

    pub fn line(&mut self, line: impl Display) {
        writeln!(self.text, "{line}").expect("a vector takes every write");
    }

    /// Adds members to the JSON object on the last line.
    pub fn extend_object(&mut self, members: serde_json::Value) {
        self.text.truncate(self.text.len() - "}\n".len());
        self.line(format_args!(",{}", &members.to_string()[1..]));
    }

    pub fn raise(&mut self, status: Status) {
        self.status = self.status.max(status);
    }

    pub fn note(&mut self, origin: Origin, message: impl Display) {
        self.messages += &format!("note: {origin}: {message}\n");
    }

    pub fn error(&mut self, message: impl Display) {
        self.messages += &format!("error: {message}\n");
        self.raise(Status::Failed);
    }

    /// Starts a puzzle's one result, apart from the result before it.
    #[inline]
    pub fn begin_result(&mut self, origin: Origin, format: Format) {
        if origin.number > 1 && format.is_multiline() {
            self.text.push(b'\n');
        }
    }

    #[inline]
    pub fn grid(&mut self, task: &Task, grid: &Grid) {
        task.style.write_grid(grid, &mut self.text);
    }

    pub fn puzzle(&mut self, task: &Task, puzzle: &Puzzle) {
        task.style.write_puzzle(puzzle, &mut self.text);
        if !task.style.format.keeps_marks_of(puzzle) {
            self.note(
                task.origin,
                "this format loses the pencil marks; --format line or json keeps them",
            );
        }
    }

    /// A result without a grid.
    pub fn word(&mut self, format: Format, word: &str) {
        match format {
            Format::Json => self.line(json!({ "status": word })),
            _ => self.line(word),
        }
    }

    pub fn no_solution(&mut self, task: &Task) {
        self.word(task.style.format, "no solution");
        self.raise(Status::Negative);
        self.note_clash(task);
    }

    /// As [`Self::no_solution`], where standard output is for grids only.
    pub fn note_barren(&mut self, task: &Task) {
        self.note(task.origin, "no solution");
        self.raise(Status::Negative);
        self.note_clash(task);
    }

    /// Names the givens that clash, if any do.
    pub fn note_clash(&mut self, task: &Task) {
        if let Some(clash) = task.puzzle.clash() {
            match task
                .puzzle
                .other_fitting_shapes()
                .map(|shape| format!("--box {shape}"))
                .join(" or ")
            {
                boxes if boxes.is_empty() => self.note(task.origin, clash),
                boxes => self.note(task.origin, format_args!("{clash}; {boxes} would fit")),
            }
        }
    }

    /// The message and status for a question that was not answered, and the word that stands in.
    pub fn unanswered(&mut self, origin: Origin, fault: &Fault) -> &'static str {
        match fault {
            Fault::OutOfTime => {
                self.note(origin, "timed out; allow more with --timeout");
                self.raise(Status::TimedOut);
                "unknown"
            }
            Fault::Failed(message) => {
                self.error(format_args!("{origin}: {message}"));
                "error"
            }
        }
    }
}

/// Why one puzzle got no answer.
pub enum Fault {
    OutOfTime,
    Failed(String),
}

impl Fault {
    /// With what to try instead, should the question be out of reach.
    pub fn advising(error: Error, advice: &str) -> Self {
        match error {
            Error::OutOfReach | Error::NotUnique | Error::NoSuchPuzzle { .. } => {
                Self::Failed(format!("{error}; {advice}"))
            }
            error => error.into(),
        }
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        match error {
            Error::OutOfBudget => Self::OutOfTime,
            error => Self::Failed(error.to_string()),
        }
    }
}

/// Prints reports and keeps the status of the run.
pub struct Printer {
    pub status: Status,
    meter: Option<Meter>,
}

impl Printer {
    pub fn new() -> Self {
        Self { status: Status::Done, meter: Meter::start() }
    }

    /// Prints a report and empties it. `Break` means that nothing more can be written.
    pub fn print(&mut self, report: &mut Report) -> ControlFlow<()> {
        let written = match &self.meter {
            Some(meter) => {
                meter.around(report.puzzles, !report.messages.is_empty(), || report.write())
            }
            None => report.write(),
        };
        if let Err(error) = written {
            if error.kind() != ErrorKind::BrokenPipe {
                self.meter = None;
                self.status = fail(format_args!("cannot write the output: {error}"));
            }
            return ControlFlow::Break(());
        }
        if report.status == Status::Interrupted {
            interrupt::exit();
        }
        self.status = self.status.max(report.status);
        if report.is_last {
            return ControlFlow::Break(());
        }
        report.text.clear();
        *report = Report { text: std::mem::take(&mut report.text), ..Report::default() };
        ControlFlow::Continue(())
    }
}
