//! `trace`

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PathBufValueParser, TypedValueParser};
use sudoku_chain::{Answer, Budget, Event, Format, Plot, Position, Solver};

use crate::fault::Fault;
use crate::files::FileId;
use crate::input::Input;
use crate::interrupt;
use crate::options::{Resources, WalkOptions};
use crate::output::Output;
use crate::report::Out;
use crate::run::Run;
use crate::status::{Status, fail};
use crate::task::Task;

const SVG_START: &[u8] = b"<svg";

/// Print the chain's steps as JSON Lines, or plot its progress
#[derive(Args)]
#[command(after_help = "Examples:
  sudoku-chain trace --empty --size 4 -n 1
  sudoku-chain trace hard.txt --engine plain --plot walk.svg")]
pub struct Trace {
    /// Stop after N solutions of each puzzle
    #[arg(short = 'n', long, value_name = "N")]
    limit: Option<u64>,

    /// Draw one puzzle's progress and guesses instead, as far as the walk comes
    #[arg(long, value_name = "FILE.svg", value_parser = PathBufValueParser::new().try_map(for_svg))]
    plot: Option<PathBuf>,

    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    walk: WalkOptions,
    #[command(flatten)]
    resources: Resources,
}

/// Any name will do that does not promise another kind of picture.
fn for_svg(path: PathBuf) -> Result<PathBuf, &'static str> {
    let others = ["png", "jpg", "jpeg", "gif", "bmp", "tif", "tiff", "webp", "pdf", "eps"];
    match path.extension() {
        Some(ending) if others.iter().any(|other| ending.eq_ignore_ascii_case(other)) => {
            Err("a plot is drawn only as SVG; end the name in .svg")
        }
        _ => Ok(path),
    }
}

impl Trace {
    pub fn run(self) -> Status {
        if let Some(path) = &self.plot {
            if let Err(message) = self.check_replaceable(path) {
                return fail(format_args!("--plot: {} {message}", path.display()));
            }
            interrupt::leave_to_work(String::new);
        }
        let run = Run::new(&self.input, Output::Answers(Format::Json), &self.resources);
        run.solving(|solver| self.walk.apply(solver)).stream_each(|solver, task, out| {
            let budget = interrupt::ending(self.resources.budget_from(task.started));
            match &self.plot {
                Some(_) if task.origin.number > 1 => {
                    Err(Fault::Failed("--plot draws only one puzzle".into()))
                }
                Some(path) => self.plot(solver, task, budget, path, out),
                None => self.follow(solver, task, budget, out, |event, position, out| {
                    out.json(Answer::event(event, position, task.origin.number));
                }),
            }
        })
    }

    /// A plot replaces only a picture, so that a slip among the arguments costs no file.
    fn check_replaceable(&self, path: &Path) -> Result<(), &'static str> {
        if FileId::of_path(path).is_some_and(|file| self.input.source_in(file).is_some()) {
            return Err("is also an input; name another file");
        }
        let mut start = Vec::new();
        if path.is_file() {
            let read = |file: File| file.take(SVG_START.len() as u64).read_to_end(&mut start);
            File::open(path).and_then(read).map_err(|_| "exists, and cannot be read")?;
        }
        if !start.is_empty() && start != SVG_START {
            return Err("exists, and is no plot; remove it, or name another file");
        }
        Ok(())
    }

    /// Hands each event to `take`, until the walk, the limit or the output comes to an end.
    fn follow(
        &self,
        solver: &Solver,
        task: &Task,
        mut budget: Budget,
        out: &mut Out,
        mut take: impl FnMut(&Event, &Position, &mut Out),
    ) -> Result<(), Fault> {
        let mut trace = solver.trace(&task.puzzle)?;
        while Some(trace.position().solutions()) != self.limit {
            match trace.next_within(&mut budget)?.settled()? {
                Some(event) => take(&event, trace.position(), out),
                None if trace.position().solutions() == 0 => {
                    out.note_no_solution(task);
                    break;
                }
                None => break,
            }
            if out.is_full() && budget.excluding(|| out.send()).is_break() {
                break;
            }
        }
        Ok(())
    }

    fn plot(
        &self,
        solver: &Solver,
        task: &Task,
        budget: Budget,
        path: &Path,
        out: &mut Out,
    ) -> Result<(), Fault> {
        let unwritable = |error| Fault::Failed(format!("cannot write {}: {error}", path.display()));
        // A bad name fails before the walk, and an earlier plot stays until this one is drawn.
        let _open = File::options().create(true).append(true).open(path).map_err(unwritable)?;
        let mut plot = Plot::new(&task.puzzle);
        let outcome = self.follow(solver, task, budget, out, |event, position, _| {
            plot.record(event, position);
        });
        if !matches!(outcome, Err(Fault::Failed(_))) {
            fs::write(path, plot.to_svg(&task.style.symbols)).map_err(unwritable)?;
        }
        outcome
    }
}
