//! The ways in which a command goes through its input: on all threads, and printing in order.

use std::ops::ControlFlow;
use std::time::Instant;

use sudoku_chain::{Error, Format, Job, Outlet, Solver};

use crate::fault::Fault;
use crate::input::{Input, Item, Unreadable, place_of};
use crate::interrupt;
use crate::options::Resources;
use crate::output::Output;
use crate::printer::Printer;
use crate::report::{Out, Report};
use crate::resume::Start;
use crate::status::{Status, fail};
use crate::task::Task;

/// A command's input, and how to work through it.
pub struct Run<'a> {
    input: &'a Input,
    output: Output<'a>,
    resources: &'a Resources,
    solver: Solver,
    start: Option<&'a Start>,
}

impl<'a> Run<'a> {
    pub fn new(input: &'a Input, output: Output<'a>, resources: &'a Resources) -> Self {
        Self { input, output, resources, solver: resources.solver(), start: None }
    }

    /// With the command's own options for the solver.
    pub fn solving(self, change: impl FnOnce(Solver) -> Solver) -> Self {
        Self { solver: change(self.solver), ..self }
    }

    /// Leaves out what an earlier run has printed.
    pub fn starting(self, start: &'a Start) -> Self {
        Self { start: Some(start), ..self }
    }

    /// Checks the options, and opens the output.
    fn printer(&self) -> Result<Printer, String> {
        self.input.check()?;
        Ok(Printer::new(self.output.booklet()?))
    }

    /// Settles a task's format, and refuses it if part of its puzzle would be lost or passed over.
    #[inline]
    fn admit(&self, task: &mut Task, out: &mut Report) -> Result<(), Fault> {
        task.style.format = self.output.format_for(task).map_err(Fault::Failed)?;
        match self.output {
            _ if task.unread.is_empty() => Ok(()),
            Output::Copies(writing) if writing.settles_unread(task) => Ok(()),
            Output::Copies(writing) => match self.check_unread(task, out) {
                Err(Error::Unread { .. } | Error::OutOfBudget) => {
                    task.style.format = writing.format_with_unread(task).map_err(Fault::Failed)?;
                    Ok(())
                }
                outcome => Ok(outcome?),
            },
            _ => Ok(self.check_unread(task, out)?),
        }
    }

    fn check_unread(&self, task: &mut Task, out: &mut Report) -> Result<(), Error> {
        task.started = Some(Instant::now());
        self.in_time_left(task).check_unread(&task.puzzle, &task.unread)?;
        out.note_unread(task.origin, &task.unread);
        Ok(())
    }

    fn in_time_left(&self, task: &Task) -> Solver {
        self.solver.clone().budget(interrupt::ending(self.resources.budget_from(task.started)))
    }

    /// Asks a question on what the check of unread rules, if there was one, has left of the time.
    #[inline]
    fn ask<T>(&self, task: &Task, question: impl FnOnce(&Solver) -> T) -> T {
        match task.started {
            None => question(&self.solver),
            Some(_) => question(&self.in_time_left(task)),
        }
    }

    /// Gives exactly one result for each puzzle: its answer, or `unknown` or `error` in its place.
    pub fn answer_each(
        self,
        answer: impl Fn(&Solver, &Task, &mut Out) -> Result<(), Fault> + Sync,
    ) -> Status {
        self.each(|item, out| match item {
            Ok(mut task) => {
                let admitted = self.admit(&mut task, out);
                out.begin_result(task.origin, task.style.format);
                let question = |solver: &Solver| answer(solver, &task, out);
                if let Err(fault) = admitted.and_then(|()| self.ask(&task, question)) {
                    out.stand_in(&task, &fault);
                }
            }
            Err(unreadable) => keep_place(&unreadable, out),
        })
    }

    /// As `answer_each`, but only where `is_wanted` says so of what `examine` finds. Only that runs on all threads.
    pub fn answer_some<T: Send>(
        self,
        examine: impl Fn(&Solver, &Task) -> Result<T, Fault> + Sync,
        mut is_wanted: impl FnMut(&T) -> bool + Send,
        answer: impl Fn(&Solver, &Task, &mut Report) -> Result<(), Fault> + Sync,
    ) -> Status {
        let printer = match self.printer() {
            Ok(printer) => printer,
            Err(message) => return fail(message),
        };
        let work = |item: Item<'a>| -> Result<_, Box<Unreadable>> {
            let mut notes = Report::default();
            notes.notes_on(&item);
            let mut task = item?;
            let admitted = self.admit(&mut task, &mut notes);
            let found = admitted.and_then(|()| self.ask(&task, |solver| examine(solver, &task)));
            Ok((task, notes, found))
        };
        let groups = self.input.items(self.output.chosen());
        concluding_in_order(&self.solver, printer, groups, work, |examined, out| match examined {
            Ok((task, mut notes, found)) => {
                out.append(&mut notes);
                if found.as_ref().is_ok_and(|found| !is_wanted(found)) {
                    return;
                }
                out.begin_result(task.origin, task.style.format);
                // The wait for its turn is not the puzzle's own time.
                if let Err(fault) = found.and_then(|_| answer(&self.solver, &task, out)) {
                    out.stand_in(&task, &fault);
                }
            }
            Err(unreadable) => keep_place(&unreadable, out),
        })
    }

    /// Gives any number of grids for each puzzle, and nothing else but a line between puzzles.
    pub fn stream_each(
        self,
        stream: impl Fn(&Solver, &Task, &mut Out) -> Result<(), Fault> + Sync,
    ) -> Status {
        self.stream_each_or(stream, |task, out| _ = out.unanswered(task.origin, &Fault::OutOfTime))
    }

    /// As `stream_each`, with what to say of a puzzle whose time runs out, perhaps before its stream begins.
    pub fn stream_each_or(
        self,
        stream: impl Fn(&Solver, &Task, &mut Out) -> Result<(), Fault> + Sync,
        out_of_time: impl Fn(&Task, &mut Out) + Sync,
    ) -> Status {
        self.each(|item, out| {
            if let Some((origin, format)) = place_of(&item) {
                self.start.inspect(|start| start.begin(origin.number));
                let has_heading =
                    origin.number > 1 && !matches!(format, Format::Json | Format::Svg);
                if has_heading && !self.start.is_some_and(|start| start.is_within(origin.number)) {
                    out.line(format_args!("# puzzle {}", origin.number));
                }
            }
            match item {
                Ok(mut task) => {
                    let admitted = self.admit(&mut task, out);
                    let question = |solver: &Solver| stream(solver, &task, out);
                    match admitted.and_then(|()| self.ask(&task, question)) {
                        Ok(()) => {}
                        Err(Fault::OutOfTime) => out_of_time(&task, out),
                        Err(fault) => _ = out.unanswered(task.origin, &fault),
                    }
                }
                Err(unreadable) => out.error(&unreadable.message),
            }
        })
    }

    fn each(&self, work: impl Fn(Item, &mut Out) + Sync) -> Status {
        let printer = match self.printer() {
            Ok(printer) => printer,
            Err(message) => return fail(message),
        };
        let work = |item: Item, out: &mut Out| {
            out.notes_on(&item);
            work(item, out);
        };
        let groups = self.input.items(self.output.chosen());
        match self.start {
            Some(start) => in_order(&self.solver, printer, start.select(groups), work),
            None => in_order(&self.solver, printer, groups, work),
        }
    }
}

fn keep_place(unreadable: &Unreadable, out: &mut Report) {
    out.error(&unreadable.message);
    if let Some((origin, format)) = unreadable.place {
        out.begin_result(origin, format);
        out.word(format, "error");
    }
}

/// Works on the jobs on all threads, and prints what each reports in the order of the jobs.
pub fn in_order<J: Job>(
    solver: &Solver,
    printer: Printer,
    groups: impl Iterator<Item = Vec<J>>,
    work: impl Fn(J, &mut Out) + Sync,
) -> Status {
    let work = |job, out: &mut Out| {
        work(job, out);
        out.puzzles += 1;
        if out.is_long() || out.status == Status::Interrupted {
            let _ = out.send();
        }
    };
    let groups = groups.inspect(|group| interrupt::owe(group.len()));
    solver.batch_promptly(groups, work, Report::append, |report| {
        let puzzles = report.puzzles;
        printer.print(report);
        interrupt::settle(puzzles);
        ControlFlow::Continue(())
    });
    printer.finish()
}

/// Works on the jobs on all threads, and then reports on each in the order of the jobs, one at a time.
fn concluding_in_order<J: Job, T: Send>(
    solver: &Solver,
    printer: Printer,
    groups: impl Iterator<Item = Vec<J>>,
    work: impl Fn(J) -> T + Sync,
    mut conclude: impl FnMut(T, &mut Report) + Send,
) -> Status {
    let mut report = Report::default();
    let work = |job, results: &mut Outlet<Vec<_>>| results.push(work(job));
    solver.batch_promptly(groups, work, Vec::append, |results| {
        for result in results.drain(..) {
            conclude(result, &mut report);
            report.puzzles += 1;
            if report.is_full() {
                printer.print(&mut report);
            }
        }
        printer.print(&mut report);
        ControlFlow::Continue(())
    });
    printer.finish()
}
