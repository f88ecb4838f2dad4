//! Writing reports to the two streams, and keeping the status of the run.

use std::io::{self, ErrorKind, Write};
use std::mem;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use sudoku_chain::{Booklet, Unread};

use crate::interrupt;
use crate::meter::Meter;
use crate::pictures::Pictures;
use crate::report::{Message, Report};
use crate::status::{Status, fail};

/// It is shared with the thread that sees to signals.
pub struct Printer(Arc<Mutex<Streams>>);

struct Streams {
    status: Status,
    meter: Option<Meter>,
    pictures: Pictures,
    /// The unread rules that were noted last. A heading may give them to a million puzzles.
    noted: Unread,
}

impl Printer {
    pub fn new(booklet: Option<Booklet>) -> Self {
        let streams = Arc::new(Mutex::new(Streams {
            status: Status::Done,
            meter: Meter::start(),
            pictures: Pictures::new(booklet),
            noted: Unread::NONE,
        }));
        interrupt::catch(Arc::clone(&streams), |streams| _ = streams.finish());
        Self(streams)
    }

    /// Prints a report and empties it. If the run is then over, so is the process: other threads may
    /// be on puzzles that never end, or waiting for input.
    pub fn print(&self, report: &mut Report) {
        self.lock().print(report);
    }

    /// Prints the pictures, if there are any.
    pub fn finish(self) -> Status {
        self.lock().finish()
    }

    fn lock(&self) -> MutexGuard<'_, Streams> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Streams {
    fn print(&mut self, report: &mut Report) {
        self.pictures.take_from(report);
        let messages = self.lines_of(mem::take(&mut report.messages));
        let print = || write(&report.text, &messages);
        let written = match &self.meter {
            Some(meter) => meter.around(report, !messages.is_empty(), print),
            None => print(),
        };
        if self.check(written).is_break() {
            self.status.exit();
        }
        self.status = self.status.max(report.status);
        if report.is_last || self.status == Status::Interrupted || interrupt::is_due() {
            self.finish().exit();
        }
        report.text.clear();
        *report = Report { text: mem::take(&mut report.text), ..Report::default() };
    }

    fn finish(&mut self) -> Status {
        self.meter = None;
        let document = mem::take(&mut self.pictures).finish();
        self.status = self.status.max(document.status);
        let messages = self.lines_of(document.messages);
        let _ = self.check(write(&document.text, &messages));
        self.status
    }

    fn lines_of(&mut self, messages: Vec<Message>) -> String {
        let mut lines = String::new();
        for Message { text, unread } in messages {
            if !unread.is_empty() {
                if unread == self.noted {
                    continue;
                }
                self.noted = unread;
            }
            lines += &text;
            lines.push('\n');
        }
        lines
    }

    fn check(&mut self, written: io::Result<()>) -> ControlFlow<()> {
        let Err(error) = written else { return ControlFlow::Continue(()) };
        self.meter = None;
        if error.kind() != ErrorKind::BrokenPipe {
            self.status = fail(format_args!("cannot write the output: {error}"));
        }
        ControlFlow::Break(())
    }
}

fn write(text: &[u8], messages: &str) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    widen_pipe(&stdout, text.len());
    stdout.write_all(text)?;
    stdout.flush()?;
    let _ = io::stderr().write_all(messages.as_bytes());
    Ok(())
}

/// Once output comes in bulk. With the usual 64 KiB, a writer and its reader mostly wait for each other.
#[cfg(target_os = "linux")]
fn widen_pipe(stdout: &io::StdoutLock, length: usize) {
    const BULK: usize = 1 << 15;
    const PIPE_BYTES: usize = 1 << 19;
    static ONCE: std::sync::Once = std::sync::Once::new();
    if length >= BULK {
        // It fails if the output is no pipe, or the user may have no more, and then only speed is lost.
        ONCE.call_once(|| _ = rustix::pipe::fcntl_setpipe_size(stdout, PIPE_BYTES));
    }
}

#[cfg(not(target_os = "linux"))]
fn widen_pipe(_: &io::StdoutLock, _: usize) {}
