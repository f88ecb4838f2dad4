//! What the command says: results on standard output, all else on standard error, and a status.

use std::fmt::Display;
use std::io::Write;
use std::mem;
use std::time::Instant;

use sudoku_chain::{Answer, Format, Outlet, Picture, Solutions, Stats, Unread};

use crate::fault::Fault;
use crate::input::Item;
use crate::interrupt;
use crate::options::fitting_boxes;
use crate::pictures::Exhibit;
use crate::status::Status;
use crate::task::{Origin, Task};

const PARCEL_BYTES: usize = 1 << 16;

/// A line for standard error.
pub struct Message {
    pub text: String,
    /// The unread rules that it is the note on. They are not noted twice in a row.
    pub unread: Unread,
}

/// The output of one or more puzzles, on its way to be printed in order.
#[derive(Default)]
pub struct Report {
    pub text: Vec<u8>,
    /// How many puzzles end in it.
    pub puzzles: usize,
    /// How many grids of a stream it holds.
    pub grids: u64,
    pub pictures: Vec<Exhibit>,
    pub messages: Vec<Message>,
    pub status: Status,
    /// Whether the run ends here.
    pub is_last: bool,
}

pub type Out<'a> = Outlet<'a, Report>;

impl Report {
    /// Whether it is time to send this parcel on.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.text.len() >= PARCEL_BYTES || !self.pictures.is_empty()
    }

    /// Whether one puzzle's report is too long to wait for the hundreds that may share its parcel.
    #[inline]
    pub fn is_long(&self) -> bool {
        self.text.len() >= PARCEL_BYTES / 8
    }

    /// Moves a later report to the end of this one.
    pub fn append(&mut self, later: &mut Self) {
        self.text.append(&mut later.text);
        self.puzzles += mem::take(&mut later.puzzles);
        self.grids += mem::take(&mut later.grids);
        self.raise(mem::take(&mut later.status));
        self.is_last |= mem::take(&mut later.is_last);
        if !later.messages.is_empty() || !later.pictures.is_empty() {
            self.messages.append(&mut later.messages);
            self.pictures.append(&mut later.pictures);
        }
    }

    pub fn line(&mut self, line: impl Display) {
        writeln!(self.text, "{line}").expect("a vector takes every write");
    }

    #[inline]
    pub fn json(&mut self, answer: impl Into<Answer>) {
        answer.into().write_line(&mut self.text);
    }

    /// A result of one line: its data in JSON, and else its words.
    #[inline]
    pub fn answer<T: Display + Into<Answer>>(&mut self, task: &Task, result: T) {
        match task.style.format {
            Format::Json => self.json(result),
            _ => self.line(result),
        }
    }

    pub fn raise(&mut self, status: Status) {
        self.status = self.status.max(status);
    }

    fn say(&mut self, text: String) {
        self.messages.push(Message { text, unread: Unread::NONE });
    }

    pub fn note(&mut self, origin: Origin, message: impl Display) {
        self.say(note(origin, message));
    }

    /// For a puzzle that is answered in spite of them.
    pub fn note_unread(&mut self, origin: Origin, unread: &Unread) {
        if !unread.is_empty() {
            self.messages
                .push(Message { text: note(origin, unread.note()), unread: unread.clone() });
        }
    }

    /// What the user should know about how a puzzle was read.
    #[inline]
    pub fn notes_on(&mut self, item: &Item) {
        if let Ok(Task { origin, notes, .. }) = item {
            notes.iter().for_each(|note| self.note(*origin, note));
        }
    }

    pub fn error(&mut self, message: impl Display) {
        self.say(format!("error: {message}"));
        self.raise(Status::Failed);
    }

    /// Starts a puzzle's one result, apart from the result before it.
    #[inline]
    pub fn begin_result(&mut self, origin: Origin, format: Format) {
        if origin.number > 1 && format.is_multiline() {
            self.text.push(b'\n');
        }
    }

    pub fn stats(&mut self, task: &Task, solutions: &Solutions, start: Instant) {
        if let Some(Stats { steps, guesses, greatest_depth, scouts, .. }) = solutions.stats() {
            self.say(format!(
                "stats: {}: steps {steps}, guesses {guesses}, depth {greatest_depth}, scouts {scouts}, time {:.2?}",
                task.origin,
                start.elapsed()
            ));
        }
    }

    /// A result without a grid.
    pub fn word(&mut self, format: Format, word: &'static str) {
        match format {
            Format::Json => self.json(Answer::status(word)),
            Format::Svg => self.picture(Picture::words(word)),
            _ => self.line(word),
        }
    }

    pub fn no_solution(&mut self, task: &Task) {
        self.word(task.style.format, "no solution");
        self.raise(Status::Negative);
        self.note_clash(task);
    }

    /// As [`Self::no_solution`], where standard output is for grids only.
    pub fn note_no_solution(&mut self, task: &Task) {
        self.note(task.origin, "no solution");
        self.raise(Status::Negative);
        self.note_clash(task);
    }

    /// Names the givens that clash or break a rule, if any do.
    pub fn note_clash(&mut self, task: &Task) {
        if let Some(clash) = task.puzzle.clash() {
            match fitting_boxes(&task.puzzle) {
                boxes if boxes.is_empty() => self.note(task.origin, clash),
                boxes => self.note(task.origin, format_args!("{clash}; {boxes} would fit")),
            }
        } else if let Some(breach) = task.puzzle.breach() {
            self.note(task.origin, breach);
        }
    }

    /// The result of a question that was not answered.
    pub fn stand_in(&mut self, task: &Task, fault: &Fault) {
        let word = self.unanswered(task.origin, fault);
        self.word(task.style.format, word);
    }

    /// The message and status for a question that was not answered, and the word that stands in.
    pub fn unanswered(&mut self, origin: Origin, fault: &Fault) -> &'static str {
        match fault {
            Fault::OutOfTime if interrupt::is_requested() => {
                self.note(origin, "interrupted");
                self.raise(Status::Interrupted);
                "unknown"
            }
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

fn note(origin: Origin, message: impl Display) -> String {
    format!("note: {origin}: {message}")
}
